//! Other programs as players, over GTP, the text protocol or NBoard's.

mod gtp;
mod nboard;
mod process;
pub mod watchdog;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use common::Color;
use common::clock::{Clock, TimeControl};

use self::gtp::Gtp;
use self::nboard::NBoard;
pub use self::process::Fault;
use self::process::Process;
use self::watchdog::Watchdog;
use crate::table::{Kind, Table};

/// How to start an engine and what to expect of it.
#[derive(Clone, Debug)]
pub struct Launch {
    program: PathBuf,
    arguments: Vec<String>,
    /// The depth to set, if it speaks NBoard's protocol.
    nboard_depth: Option<u32>,
    /// The longest wait for an answer that no clock limits.
    patience: Duration,
}

impl Launch {
    /// Splits a command line as a shell would. `nboard:` before it, or `-nboard` in it, chooses
    /// that protocol. A bare name is first looked for beside this program.
    pub fn new(command: &str, game: Kind, nboard_depth: u32, patience: Duration) -> Result<Launch> {
        let line = command.strip_prefix("nboard:").unwrap_or(command);
        // On Windows a backslash is a part of a path, not an escape.
        let literal = if cfg!(windows) { line.replace('\\', "\\\\") } else { line.to_owned() };
        let words =
            shlex::split(&literal).with_context(|| format!("unbalanced quotes in {command}"))?;
        let [program, arguments @ ..] = &words[..] else { bail!("an engine's command is empty") };
        let is_nboard = line != command
            || arguments.iter().any(|word| word.trim_start_matches('-') == "nboard");
        if is_nboard && game != Kind::Reversi {
            bail!("NBoard's protocol is for reversi only");
        }
        let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
        let beside = std::env::current_exe().ok().map(|own| own.with_file_name(file));
        let beside =
            beside.filter(|path| path.is_file() && !program.contains(std::path::is_separator));
        Ok(Launch {
            program: beside.unwrap_or_else(|| program.into()),
            arguments: arguments.to_vec(),
            nboard_depth: is_nboard.then_some(nboard_depth),
            patience,
        })
    }

    /// Starts the program. Only one that cannot be run at all is an error here.
    pub fn start(&self, watchdog: &Watchdog) -> Result<Box<dyn Engine>> {
        let process = Process::spawn(&self.program, &self.arguments, self.patience, watchdog)
            .with_context(|| format!("cannot run {}", self.program.display()))?;
        Ok(match self.nboard_depth {
            Some(depth) => Box::new(NBoard::new(process, depth)),
            None => Box::new(Gtp::new(process)),
        })
    }
}

/// A request for a move.
#[derive(Clone, Copy)]
pub struct Request {
    pub color: Color,
    /// Whether dead stones must be captured before a pass.
    pub clean_up: bool,
    pub control: TimeControl,
    pub clock: Clock,
    /// What a move may take beyond its clock, for the pipes and the scheduler.
    pub grace: Duration,
}

impl Request {
    /// When the flag falls for a move that starts now.
    fn deadline(self) -> Option<Instant> {
        self.clock.allowance().map(|time| Instant::now() + time + self.grace)
    }
}

/// A running engine. It is told the moves that it has missed whenever it is asked something.
pub trait Engine: Send {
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
