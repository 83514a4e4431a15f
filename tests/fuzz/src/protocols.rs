//! The real engines behind their protocols: they answer every line, and are still there afterwards.

use std::io::Cursor;
use std::num::NonZeroUsize;
use std::time::Duration;

use common::cat_mouse::CatMouse;
use common::games::gomoku::{Position, Rule, Size};
use common::games::klotski::{Klotski, LAYOUTS, Metric};
use common::games::race::{Kind, Race};
use common::games::{chinese_checkers, halma};
use common::model::Message;
use common::protocol::{Service, serve};
use common::wheel::Wheel;
use gtp_go::net::{Description, Network};
use reversi_proto::engine::{Engine, Settings};
use reversi_proto::folk::clicks::Clicking;
use reversi_proto::folk::double_step::{Costs, Racer};
use reversi_proto::folk::jungle::{self, Hunter};
use reversi_proto::folk::klotski::Solver;
use reversi_proto::folk::nim::Bouton;
use reversi_proto::folk::race::Runner;
use reversi_proto::folk::retrograde::Retrograde;
use reversi_proto::folk::watermelon::Encloser;
use reversi_proto::gomoku::{self, Gomoku};
use reversi_proto::reversi::{Reversi, Weights};
use reversi_proto::strategy::Strategy;

const TABLE_BYTES: usize = 1 << 16;
const MOVE_TIME: Duration = Duration::from_millis(1);
/// Fewer than the engines read ahead, so that the last line's interrupt reaches every search.
const MOST_LINES: usize = 100;

/// GTP and the text protocol. The first byte chooses the engine.
pub fn gtp(bytes: &[u8]) {
    let Some((choice, commands)) = bytes.split_first() else { return };
    let racer = || Racer::new(Costs::TUNED, TABLE_BYTES).expect("the table is small");
    match choice {
        b'r' => converse(engine(reversi()), commands),
        b'n' => converse(engine(Bouton::<false>), commands),
        b'm' => converse(engine(Bouton::<true>), commands),
        b'c' => converse(engine(Retrograde::<CatMouse>::default()), commands),
        b'w' => converse(engine(Retrograde::<Wheel>::default()), commands),
        b'd' => converse(engine(racer()), commands),
        b'k' => converse(engine(Clicking::new(racer())), commands),
        b'h' => converse(engine(klotski()), commands),
        b'j' => converse(engine(jungle()), commands),
        b'x' => converse(engine(watermelon()), commands),
        b's' => converse(engine(race(chinese_checkers::start(3, true))), commands),
        b'a' => converse(engine(race(halma::start(8, 2))), commands),
        _ => converse(go(), commands),
    }
}

/// NBoard's protocol.
pub fn nboard(bytes: &[u8]) {
    let mut output = Vec::new();
    let input = script(bytes, "ping last\n");
    reversi_proto::nboard::serve(&mut engine(reversi()), input, &mut output).expect("it is memory");
    let output = String::from_utf8(output).expect("replies are UTF-8");
    assert!(output.ends_with("pong last\n") && !output.lines().any(str::is_empty), "{output}");
}

/// Gomocup's protocol. Every line of its answer must be one that a manager knows.
pub fn gomocup(bytes: &[u8]) {
    // These would end it, or let it claim much of this machine.
    let is_harmless = |line: &&[u8]| {
        let line = String::from_utf8_lossy(line).to_ascii_lowercase();
        !["end", "hash_size", "thread_num"].iter().any(|word| line.contains(word))
    };
    let lines: Vec<_> = bytes.split(|&byte| byte == b'\n').filter(is_harmless).collect();
    let input = script(&lines.join(&b'\n'), "DONE\nABOUT\n");
    let start = Position::new(Rule::Freestyle, Size::USUAL);
    let player = Gomoku::new(start, gomoku::Weights::built_in(), TABLE_BYTES);
    let mut output = Vec::new();
    gomoku::gomocup::serve(engine(player.expect("the table is small")), input, &mut output)
        .expect("it is memory");
    let output = String::from_utf8(output).expect("replies are UTF-8");
    assert!(output.lines().last().is_some_and(|line| line.starts_with("name=")), "{output}");
    let is_point = |word: &str| {
        word.split_once(',').is_some_and(|(x, y)| {
            [x, y].iter().all(|n| n.parse::<usize>().is_ok_and(|n| n < Size::MOST))
        })
    };
    for line in output.lines() {
        let starts = ["ERROR ", "UNKNOWN ", "MESSAGE ", "INFO ", "FORBID ", "name="];
        let is_known = ["OK", "SWAP"].contains(&line) || starts.iter().any(|s| line.starts_with(s));
        assert!(is_known || line.split(' ').all(is_point), "{line:?}");
    }
}

fn converse(mut service: impl Service, commands: &[u8]) {
    let mut output = Vec::new();
    serve(&mut service, script(commands, "# interrupt\n7 name\n"), &mut output)
        .expect("it is memory");
    let output = String::from_utf8(output).expect("replies are UTF-8");
    assert!(output.ends_with("=7 Boyi\n\n"), "{output}");
    for reply in output.split_terminator("\n\n") {
        let has_blank = reply.lines().any(|line| line.trim().is_empty());
        assert!(reply.starts_with(['=', '?']) && !has_blank, "{reply:?}");
    }
}

/// The lines and then `ending`, without any that would quit, or name a file of this machine.
fn script(bytes: &[u8], ending: &str) -> Cursor<Vec<u8>> {
    let is_harmless = |line: &&[u8]| {
        // The engines drop some characters, so a name could be written with those inside it.
        let plain: String =
            line.iter().filter(|byte| byte.is_ascii_graphic()).map(|&b| char::from(b)).collect();
        *line == b"printsgf"
            || !["printsgf", "load", "save", "quit"].iter().any(|word| plain.contains(word))
    };
    let lines = bytes.split(|&byte| byte == b'\n').filter(is_harmless).take(MOST_LINES);
    Cursor::new(lines.chain([ending.as_bytes()]).collect::<Vec<_>>().join(&b'\n'))
}

fn engine<P: Strategy>(player: P) -> Engine<P> {
    let (move_time, depth, seed) = (Some(MOVE_TIME), Some(2), Some(1));
    Engine::new(player, Settings { move_time, depth, seed, ..Settings::default() })
}

fn klotski() -> Solver {
    Solver::new(Klotski::new(LAYOUTS[0].tray(), Metric::Line))
}

fn jungle() -> Hunter {
    Hunter::new(jungle::Weights::TUNED, NonZeroUsize::MIN, TABLE_BYTES).expect("the table is small")
}

fn watermelon() -> Encloser {
    Encloser::new(None, NonZeroUsize::MIN, TABLE_BYTES).expect("the table is small")
}

fn race<K: Kind>(start: Result<Race<K>, Message>) -> Runner<K> {
    let start = start.expect("the set-up exists");
    Runner::new(start, NonZeroUsize::MIN, TABLE_BYTES).expect("the table is small")
}

fn reversi() -> Reversi {
    Reversi::new(Weights::built_in(), NonZeroUsize::MIN, TABLE_BYTES).expect("the table is small")
}

/// On a small board.
fn go() -> gtp_go::engine::Engine {
    let (network, settings) = tiny_go();
    let mut engine = gtp_go::engine::Engine::new(network, settings);
    engine.start_from(common::go::Board::new(common::go::Size::new(5).expect("it is a size")));
    engine
}

/// A tiny network of random weights, and settings under which no search can last.
pub fn tiny_go() -> (Network, gtp_go::engine::Settings) {
    let network = Description::read(&include_bytes!("../seeds/network/format-8.txt")[..]);
    let settings = gtp_go::engine::Settings {
        visits: Some(2),
        threads: NonZeroUsize::MIN,
        memory: TABLE_BYTES,
        seed: Some(1),
        live_graphics: Some(false),
        ..Default::default()
    };
    (Network::new(network.expect("the seed is a network")), settings)
}
