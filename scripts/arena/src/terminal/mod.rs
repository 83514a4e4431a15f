//! `arena play`: people against engines or each other, in the terminal.

mod board;
mod canvas;
mod counting;
mod dialogue;
mod screen;
mod tray;
mod typing;
pub(crate) mod wording;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use common::clock::TimeControl;
use common::model::{LanguageOption, Message, Phrasebook, Seat, Table, Variant};
use common::protocol::{read_file, remark};
use common::text::plain;

use self::dialogue::{Dialogue, Next};
use self::screen::Screen;
use crate::choice::Choice;
use crate::client::watchdog::Watchdog;
use crate::client::{Client, Launch};
use crate::plainly::Plainly;
use crate::session::{Occupant, Session, Timing};
use crate::time_control;

const PATIENCE: Duration = Duration::from_secs(600);
const NBOARD_DEPTH: u32 = 8;
/// What an engine's move may take beyond its clock. A friendly game is not decided by a busy machine.
const GRACE: Duration = Duration::from_secs(1);
/// The options that choose a game's start, and so cannot go with a position or a file.
const STARTS: [&str; 3] = ["handicap", "deal", "layout"];

static WORDS: Phrasebook = common::phrasebook!();

/// Play in the terminal, against engines or each other
#[derive(clap::Args)]
#[command(mut_arg("deal", |deal| deal.num_args(0..=1).default_missing_value(random_deal())))]
pub struct Options {
    #[command(flatten)]
    choice: Choice,
    /// An engine's command line [default: ours]
    engine: Option<String>,
    /// The seats that people take: a colour, several with commas, or both or all; Black moves first
    #[arg(long = "as", value_name = "black|white|both", default_value = "black", value_parser = People::read)]
    people: People,
    /// Our engine's level: 1 suits a beginner, 10 is full strength
    #[arg(long, value_name = "1..10", value_parser = level)]
    level: Option<u8>,
    /// Start from this position, written as the command `position` shows it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    load: Option<PathBuf>,
    /// Each seat's seconds: 600, 600+5 (Fischer), 600+30/10 (Canadian) or 600+3x30 (byo-yomi)
    #[arg(long, value_name = "CLOCK", value_parser = Plainly(time_control::parse))]
    time: Option<TimeControl>,
    #[command(flatten)]
    language: LanguageOption,
}

/// The seats that people take.
#[derive(Clone)]
enum People {
    All,
    In(Vec<Seat>),
}

impl People {
    fn read(text: &str) -> Result<People, Message> {
        let text = plain(text).to_lowercase();
        if ["both", "all", "双方", "全部"].contains(&text.trim()) {
            return Ok(People::All);
        }
        let seats = text.split([',', '、']).map(|colour| Seat::read_typed(colour, Seat::MOST));
        seats.collect::<Result<_, _>>().map(People::In).map_err(|_| WORDS.say("expected-seats"))
    }

    fn seats(&self, count: usize) -> Result<Vec<Seat>, Message> {
        let People::In(seats) = self else { return Ok(Seat::all(count).collect()) };
        match seats.iter().find(|seat| seat.index() >= count) {
            Some(seat) => {
                Err(WORDS.say("no-seat").about("side", seat.name()).count("seats", count))
            }
            None => Ok(Seat::all(count).filter(|seat| seats.contains(seat)).collect()),
        }
    }
}

fn level(text: &str) -> Result<u8, &'static str> {
    let level = plain(text).trim().parse().ok();
    level.filter(|level| (1..=10).contains(level)).ok_or("expected a number from 1 to 10")
}

/// The number of one of Nim's deals.
fn random_deal() -> String {
    rand::random_range(1..=common::nim::DEALS).to_string()
}

/// Plays until the people leave.
pub fn run(options: &Options) -> Result<()> {
    let language = options.language.get();
    let explain = |why: Message| anyhow!(why.text(language));
    let translate = |error: anyhow::Error| error.downcast().map_or_else(|other| other, explain);
    let chosen = options.choice.variant().map_err(translate)?;
    let (mut variant, mut start) = options.start(chosen).map_err(explain)?;
    if let Some(doubt) = options.choice.doubt() {
        remark(doubt.text(language));
    }
    let people = options.people.seats(start.seats()).map_err(explain)?;

    let at_full_strength = options.engine.clone().unwrap_or_else(|| variant.engine_command());
    let strength = options.level.map(|level| format!(" --level {level}")).unwrap_or_default();
    let command = format!("{at_full_strength}{strength}");
    let launch =
        |command| Launch::new(command, &variant, NBOARD_DEPTH, PATIENCE).map_err(translate);
    let (opponent, adviser) = (launch(&command)?, launch(&at_full_strength)?);
    let watchdog = Watchdog::start().context("cannot start the watchdog")?;
    let occupant = |seat| match people.contains(&seat) {
        true => Occupant::Person,
        false => Occupant::Engine(Client::new(opponent.clone(), &watchdog)),
    };
    let timing = options.time.map_or(Timing::UNLIMITED, |control| Timing { control, grace: GRACE });

    let mut screen = Screen::new(language)?;
    loop {
        let occupants = Seat::all(start.seats()).map(occupant).collect();
        let dialogue = Dialogue {
            variant: &variant,
            people: &people,
            engine: &command,
            control: timing.control,
            session: Session::new(start.fork(), occupants, timing),
            adviser: Client::new(adviser.clone(), &watchdog),
            screen: &mut screen,
        };
        match dialogue.run()? {
            Next::Leave => return Ok(()),
            // A loaded game starts again from its first move.
            Next::NewGame => start.truncate(0),
            Next::Deal => {
                variant = variant.with("deal", &random_deal())?;
                start = variant.table()?;
            }
        }
    }
}

impl Options {
    /// The game as it stands when the people sit down. A file may name other options.
    fn start(&self, variant: Variant) -> Result<(Variant, Box<dyn Table>), Message> {
        let is_set_up = self.position.is_some() || self.load.is_some();
        if is_set_up && let Some(name) = STARTS.iter().find(|name| variant.chosen(name).is_some()) {
            return Err(WORDS.say("two-starts").with("option", name));
        }
        if let Some(path) = &self.load {
            let bytes = read_file(path).map_err(|cause| Message::of_error(&cause));
            let refusal =
                |why| WORDS.say("cannot-load").with("file", path.display()).about("why", why);
            return bytes.and_then(|bytes| variant.load(&bytes)).map_err(refusal);
        }
        let mut table = variant.table()?;
        if let Some(text) = &self.position {
            let refusal = |why| WORDS.say("not-a-position").about("why", why);
            table.set_position(&plain(text)).map_err(refusal)?;
        }
        Ok((variant, table))
    }
}
