//! Other programs as players, over GTP, the text protocol, NBoard's or Gomocup's.

mod awake;
mod clocks;
mod fault;
mod gomocup;
mod gtp;
mod launch;
mod nboard;
mod pipes;
mod process;
pub mod watchdog;

use std::time::Duration;

use common::clock::{Clock, TimeControl};
use common::model::{Message, Phrasebook, Seat, Table};
use common::text::printable;

pub use self::awake::Moment;
pub use self::fault::Fault;
pub use self::launch::Launch;
use self::watchdog::Watchdog;

static WORDS: Phrasebook = common::phrasebook!();

/// A request for a move.
#[derive(Clone, Copy)]
pub struct Request {
    /// Whose move it is.
    pub seat: Seat,
    /// Whether dead stones must be captured before a pass.
    pub clean_up: bool,
    /// The game's kind of clock.
    pub control: TimeControl,
    /// The seat's clock.
    pub clock: Clock,
    /// What a move may take beyond its clock, for the pipes and the scheduler.
    pub grace: Duration,
}

impl Request {
    /// The longest that the move may take, if a clock runs.
    fn time_limit(self) -> Option<Duration> {
        self.clock.allowance().map(|time| time + self.grace)
    }
}

/// Whether a line is nothing but a legal move or a resignation.
fn is_move(table: &dyn Table, line: &str) -> bool {
    let text = line.trim();
    let is_word = !text.is_empty() && !text.contains(' ');
    is_word && (text.eq_ignore_ascii_case("resign") || table.fork().play(text).is_ok())
}

fn expected_line(example: &str) -> Message {
    WORDS.say("expected-line").with("example", example)
}

/// A running engine. It is told the moves that it has missed whenever it is asked something.
trait Engine: Send {
    /// The first exchange, which shows that the program has started and speaks the protocol.
    fn greet(&mut self, table: &dyn Table) -> Result<(), Fault>;

    /// Forgets the last game.
    fn new_game(&mut self, table: &dyn Table, control: TimeControl) -> Result<(), Fault>;

    /// Its move or `resign`, as it wrote that, and the time that it took.
    fn generate(
        &mut self,
        table: &dyn Table,
        request: Request,
    ) -> Result<(String, Duration), Fault>;

    /// The answer to a GTP command about the position, or `None` if it cannot give one.
    fn query(&mut self, _table: &dyn Table, _command: &str) -> Result<Option<String>, Fault> {
        Ok(None)
    }
}

/// An engine that is started when it is needed, and again after any fault.
pub struct Client {
    launch: Launch,
    watchdog: Watchdog,
    engine: Option<Box<dyn Engine>>,
    control: TimeControl,
    /// Whether the running engine has ever answered.
    is_greeted: bool,
    /// Whether the running engine has been set up for the game in hand.
    is_prepared: bool,
}

impl Client {
    /// A client whose engine is not running yet.
    pub fn new(launch: Launch, watchdog: &Watchdog) -> Client {
        let (watchdog, control) = (watchdog.clone(), TimeControl::Unlimited);
        Client { launch, watchdog, engine: None, control, is_greeted: false, is_prepared: false }
    }

    /// Starts the program, unless it is running.
    pub fn start(&mut self) -> Result<(), Fault> {
        if self.engine.is_none() {
            self.engine = Some(self.launch.start(&self.watchdog)?);
            (self.is_greeted, self.is_prepared) = (false, false);
        }
        Ok(())
    }

    /// Ends the program.
    pub fn stop(&mut self) {
        self.engine = None;
    }

    /// Has the next table that it is shown taken as a new game, with this clock.
    pub fn forget_game(&mut self, control: TimeControl) {
        (self.control, self.is_prepared) = (control, false);
    }

    /// Starts the program and sets it up for the game, as far as that is still to do.
    pub fn prepare(&mut self, table: &dyn Table) -> Result<(), Fault> {
        self.converse(table, |_| Ok(()))
    }

    /// Its move or `resign`, as it wrote that, and the time that it took.
    pub fn generate(
        &mut self,
        table: &dyn Table,
        request: Request,
    ) -> Result<(String, Duration), Fault> {
        let (mv, taken) = self.converse(table, |engine| engine.generate(table, request))?;
        Ok((printable(&mv), taken))
    }

    /// The answer to a GTP command about the position, or `None` if it cannot give one.
    pub fn query(&mut self, table: &dyn Table, command: &str) -> Result<Option<String>, Fault> {
        self.converse(table, |engine| engine.query(table, command))
    }

    fn converse<T>(
        &mut self,
        table: &dyn Table,
        ask: impl FnOnce(&mut dyn Engine) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.start()?;
        // A fault drops the engine, which ends its program.
        let mut engine = self.engine.take().expect("it has been started");
        if !self.is_greeted {
            engine.greet(table).map_err(|fault| Fault::CannotStart(Box::new(fault)))?;
            self.is_greeted = true;
        }
        if !self.is_prepared {
            engine.new_game(table, self.control)?;
        }
        let answer = ask(&mut *engine)?;
        (self.engine, self.is_prepared) = (Some(engine), true);
        Ok(answer)
    }
}
