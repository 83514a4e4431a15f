//! The options that every engine of the text protocol has, and running one with them.

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Duration;

use clap::value_parser;
use common::Seconds;
use common::grid::GridGame;
use common::protocol;

use crate::clicks::Clicking;
use crate::commands::{Hosted, Served};
use crate::engine::{Engine, Settings};

/// How strongly and how fast to play.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Play {
    /// 1 suits a beginner, 10 is full strength
    #[arg(long, value_name = "1..10", default_value_t = 10, value_parser = value_parser!(u8).range(1..=10))]
    level: u8,
    /// The most time for one move [default: 2, if there is no clock and no other limit]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = Seconds::positive)]
    move_time: Option<Duration>,
    /// With one thread and a limit that is not time, the same input then gives the same output
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Play {
    /// The settings that these options give.
    pub fn settings(self) -> Settings {
        Settings {
            move_time: self.move_time,
            level: self.level.into(),
            seed: self.seed,
            ..Settings::default()
        }
    }
}

/// The limits of an alpha-beta search.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Searching {
    /// The most moves to look ahead, short of the endgame
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(1..=100))]
    pub depth: Option<u32>,
    /// The size of the transposition table
    #[arg(long, global = true, value_name = "MB", default_value_t = 64, value_parser = value_parser!(u32).range(1..=65_536))]
    hash: u32,
}

impl Searching {
    /// The table's size in bytes.
    pub fn table_bytes(self) -> usize {
        (self.hash as usize).saturating_mul(1 << 20)
    }
}

/// How much of the machine a search uses.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Cores {
    /// Think on the opponent's time
    #[arg(long)]
    pub ponder: bool,
    /// Search threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Cores {
    /// The number of threads.
    pub fn threads(self) -> NonZeroUsize {
        let chosen = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        chosen.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

/// How a board game's moves are written.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Board {
    /// For GoGui: a step is two one-point moves, lift and drop
    #[arg(long)]
    clicks: bool,
}

impl Board {
    /// As [`serve`], by clicks if they were asked for.
    pub fn serve<P: Served<Game: GridGame>>(self, player: P, settings: Settings) -> io::Result<()> {
        if self.clicks { serve(Clicking::new(player), settings) } else { serve(player, settings) }
    }
}

/// Speaks the text protocol on standard input and output.
pub fn serve(player: impl Hosted, settings: Settings) -> io::Result<()> {
    protocol::serve(&mut Engine::new(player, settings), io::stdin(), io::stdout().lock())
}

/// Starts the log, runs the program of this name, and reports its failure.
pub fn main(name: &str, run: impl FnOnce() -> io::Result<()>) -> ExitCode {
    env_logger::init();
    run().map_or_else(|error| protocol::exit_with(name, &error, 1), |()| ExitCode::SUCCESS)
}
