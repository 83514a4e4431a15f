//! Gomocup's protocol, which Piskvork speaks, with Yixin-Board's extensions.
//!
//! A command that is refused gets `ERROR` and changes nothing.

mod game;
mod info;
mod syntax;
mod think;

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::time::Instant;

use boyi_engine::engine::Engine;
use boyi_engine::strategy::Strategy;
use common::games::gomoku::{Point, Rule, Size};
use common::model::Stop;
use common::protocol::{Input, Line, MAX_LINE_BYTES, unless_closed};

use self::game::{Game, written};
use self::info::{Info, TABLE_POWER};
use self::syntax::{Item, List, Request};
use self::think::Swap2;
use crate::Gomoku;
use crate::launch::MOST_THREADS;

const ABOUT: &str = concat!(
    r#"name="Boyi", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="The Boyi project", country="""#
);

/// Where replies go. After a failure nothing more is written.
struct Output<W> {
    writer: W,
    outcome: io::Result<()>,
}

impl<W: Write> Output<W> {
    fn say(&mut self, line: impl Display) {
        if self.outcome.is_ok() {
            let written = self.writer.write_all(format!("{line}\n").as_bytes());
            self.outcome = written.and_then(|()| self.writer.flush());
        }
    }
}

/// What the lines before have begun.
enum Expecting {
    Command,
    /// More points, or `DONE`. A fault is reported only then.
    Points(List, Result<Vec<Item>, String>),
    FileName,
}

/// The engine, as the protocol calls it.
struct Brain<W> {
    engine: Engine<Gomoku>,
    /// The size of the table, unless `INFO` says otherwise.
    usual_bytes: usize,
    info: Info,
    game: Option<Game>,
    expecting: Expecting,
    /// When the present command came.
    asked: Instant,
    /// Whether the last change to the game was the engine's own move.
    has_moved: bool,
    out: Output<W>,
}

/// Answers the commands of `source` in order, until `END` or the end of input. Either of those, or
/// `yxstop`, ends a search at once. The engine's options are the first values of the `INFO` keys.
pub fn serve(
    mut engine: Engine<Gomoku>,
    source: impl Read + Send + 'static,
    writer: impl Write,
) -> io::Result<()> {
    let input = Input::spawn(source.chain(&b"\nEND\n"[..]), syntax::is_interrupt)?;
    let (settings, player) = (engine.settings, engine.player());
    let mut info = Info::new(player.start().rule(), settings.move_time, player.threads.get());
    (info.depth, info.nodes, info.ponders) = (settings.depth, player.most_nodes, settings.ponder);
    let mut brain = Brain {
        usual_bytes: player.table_bytes(),
        engine,
        info,
        game: None,
        expecting: Expecting::Command,
        asked: Instant::now(),
        has_moved: false,
        out: Output { writer, outcome: Ok(()) },
    };
    for line in input.lines() {
        if syntax::request(syntax::trim(&line.text)) == Ok(Request::End) {
            break;
        } else if let Err(why) = brain.read(&line, input.signals.on_interrupt(line.number)) {
            brain.out.say(format_args!("ERROR {why}"));
        }
        let stop = input.signals.on_input(line.number);
        if brain.out.outcome.is_err() {
            break;
        } else if brain.info.ponders && brain.has_moved && !stop.requested() {
            brain.ponder(stop);
        }
    }
    unless_closed(brain.out.outcome)
}

fn joined(points: &[Point]) -> String {
    points.iter().copied().map(written).collect::<Vec<_>>().join(" ")
}

impl<W: Write> Brain<W> {
    fn read(&mut self, line: &Line, stop: Stop<'_>) -> Result<(), String> {
        let text = if line.cut { "?" } else { syntax::trim(&line.text) };
        let request = syntax::request(text);
        match (std::mem::replace(&mut self.expecting, Expecting::Command), request) {
            (Expecting::FileName, _) => self.out.say("UNKNOWN command"),
            (expecting, Ok(Request::Info(key, value))) => {
                self.expecting = expecting;
                self.info.set(key, syntax::number(value));
            }
            (Expecting::Points(list, items), _) => self.read_points(list, items, text, stop)?,
            _ if line.cut => return Err(format!("line longer than {MAX_LINE_BYTES} bytes")),
            _ if text.is_empty() => {}
            (_, Ok(request)) => self.obey(request, stop)?,
            (_, Err(expected)) => return Err(format!("expected {expected}")),
        }
        Ok(())
    }

    fn game(&self) -> Result<Game, String> {
        self.game.clone().ok_or_else(|| "START must come first".to_owned())
    }

    fn obey(&mut self, request: Request<'_>, stop: Stop<'_>) -> Result<(), String> {
        (self.asked, self.has_moved) = (Instant::now(), false);
        match request {
            Request::About => self.out.say(ABOUT),
            Request::Start((columns, rows)) => {
                self.start(Size::new(columns, rows).map_err(|why| why.to_string())?);
            }
            Request::Restart => self.start(self.game()?.size),
            Request::Begin if self.game()?.stone_count() > 0 => {
                return Err("BEGIN needs an empty board".to_owned());
            }
            Request::Begin => self.reply(self.game()?, 1, stop)?,
            Request::Best(lines) => {
                self.reply(self.game()?, lines.clamp(1, Point::INDICES), stop)?
            }
            Request::Turn(pair) => {
                let mut game = self.game()?;
                game.place(pair).and_then(|()| self.reply(game, 1, stop))?;
            }
            Request::Play(pair) => self.answer(self.game()?, &[self.game()?.point(pair)?])?,
            Request::TakeBack(pair) => {
                let mut game = self.game()?;
                game.take_back(pair).map(|()| self.game = Some(game))?;
                self.out.say("OK");
            }
            Request::List(list, rest) => self.read_points(list, Ok(Vec::new()), rest, stop)?,
            Request::Balance(is_pair, target) => {
                let points = self.balance(&self.game()?, (is_pair, target), 1, stop)?;
                self.answer(self.game()?, &points)?;
            }
            Request::Swap2Step => self.swap2_step(stop)?,
            Request::ShowForbidden => self.show_forbidden(),
            Request::ShowInfo => {
                self.out.say(format_args!("MESSAGE INFO MAX_THREAD_NUM {MOST_THREADS}"));
                self.out.say(format_args!("MESSAGE INFO MAX_HASH_SIZE {TABLE_POWER}"));
            }
            Request::ClearTable => {
                let player = self.engine.player();
                player.replace_table(player.table_bytes()).map_err(|why| why.to_string())?;
            }
            Request::UnbarAll => self.engine.player().barred.clear(),
            Request::Unknown(true) => self.expecting = Expecting::FileName,
            Request::Unknown(false) => self.out.say("UNKNOWN command"),
            Request::Stop | Request::End | Request::Info(..) => {}
        }
        Ok(())
    }

    /// Yixin-Board starts anew before every position, so this keeps the table.
    fn start(&mut self, size: Size) {
        self.game = Some(Game::new(size));
        self.info.refill();
        self.out.say("OK");
    }

    /// Takes up `game`, and moves in it.
    fn reply(&mut self, game: Game, lines: usize, stop: Stop<'_>) -> Result<(), String> {
        let point = self.choose(&game, lines, stop)?;
        self.answer(game, &[point])
    }

    /// Takes up `game` with these stones added, and names them.
    fn answer(&mut self, mut game: Game, points: &[Point]) -> Result<(), String> {
        points.iter().try_for_each(|point| game.place(point.cell()))?;
        self.out.say(joined(points));
        (self.game, self.has_moved) = (Some(game), true);
        self.info.spend(self.asked);
        Ok(())
    }

    fn read_points(
        &mut self,
        list: List,
        so_far: Result<Vec<Item>, String>,
        text: &str,
        stop: Stop<'_>,
    ) -> Result<(), String> {
        let (more, is_done) = syntax::items(text);
        let items = so_far.and_then(|mut items| {
            items.extend(more.ok_or("expected a point or DONE")?);
            let most = Size::MOST * Size::MOST;
            if items.len() > most { Err(format!("more than {most} points")) } else { Ok(items) }
        });
        if !is_done {
            self.expecting = Expecting::Points(list, items);
            return Ok(());
        }
        self.asked = Instant::now();
        match list {
            List::Unknown => self.out.say("UNKNOWN command"),
            List::BoardAndMove => {
                self.reply(Game::from_fields(self.game()?.size, &items?)?, 1, stop)?
            }
            List::Board => self.game = Some(Game::from_fields(self.game()?.size, &items?)?),
            List::Swap2 => self.swap2_board(&items?, stop)?,
            List::Bar | List::Unbar => {
                let game = self.game()?;
                let points: Result<Vec<_>, _> =
                    items?.iter().map(|&(p, _)| game.point(p)).collect();
                let (points, barred) = (points?, &mut self.engine.player().barred);
                barred.retain(|point| !points.contains(point));
                barred.extend(points.iter().filter(|_| list == List::Bar));
            }
        }
        Ok(())
    }

    fn swap2_board(&mut self, items: &[Item], stop: Stop<'_>) -> Result<(), String> {
        let mut game = Game::new(self.game()?.size);
        items.iter().try_for_each(|&(pair, _)| game.place(pair))?;
        match self.swap2(&game, stop)? {
            Swap2::Places(points) => self.answer(game, &points)?,
            Swap2::TakesBlack => {
                self.out.say("SWAP");
                self.game = Some(game);
                self.info.spend(self.asked);
            }
        }
        Ok(())
    }

    /// Yixin-Board's Swap2, which places the stones itself.
    fn swap2_step(&mut self, stop: Stop<'_>) -> Result<(), String> {
        let game = self.game()?;
        let choice = game.stone_count() / 2;
        match self.swap2(&game, stop)? {
            Swap2::TakesBlack => self.out.say(format_args!("MESSAGE SWAP2 SWAP{choice} YES")),
            Swap2::Places(points) if points.len() == 1 => {
                self.out.say(format_args!("MESSAGE SWAP2 SWAP{choice} NO"));
            }
            Swap2::Places(points) => {
                for (number, (x, y)) in
                    (game.stone_count() + 1..).zip(points.iter().map(|p| p.cell()))
                {
                    self.out.say(format_args!("MESSAGE SWAP2 MOVE{number} {x} {y}"));
                }
            }
        }
        Ok(())
    }

    fn show_forbidden(&mut self) {
        let board = self.game.as_ref().filter(|_| self.info.rule == Rule::Renju).map(Game::board);
        let forbidden = board.iter().flat_map(|b| b.empties().filter(|&p| b.foul(p).is_some()));
        let digits: String =
            forbidden.map(Point::cell).map(|(x, y)| format!("{x:02}{y:02}")).collect();
        self.out.say(format_args!("FORBID {digits}."));
    }
}
