//! The options that set up the engine, whatever its task.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use common::Seconds;
use common::go::Rules;
use gtp_go::engine::{Level, Settings};
use gtp_go::net::{Network, Precision};

use crate::model;

#[derive(Args)]
pub struct Options {
    /// A KataGo network's file (.bin.gz or .txt.gz), a name from `gtp-go networks`, or builtin
    #[arg(long, global = true, value_name = "FILE", env = "GTP_GO_MODEL")]
    pub model: Option<OsString>,
    /// The network's arithmetic: i16 is faster, f32 exact [default: i16 on x86, else f32]
    #[arg(long, global = true, value_name = "i16|f32")]
    pub precision: Option<Precision>,
    /// Search threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// 1 suits a beginner, 10 is full strength
    #[arg(long, value_name = "1..10", default_value = "10")]
    pub level: Level,
    /// What each move loses on its way to the clock; raise it for a server [default: 0.02]
    #[arg(long, value_name = "SECONDS")]
    pub lag: Option<Seconds>,
    /// The most time for one move [default: 2, if there is no clock and no --visits]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = Seconds::positive)]
    pub move_time: Option<Duration>,
    /// The most visits for one move
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub visits: Option<u32>,
    /// japanese, korean, aga, new-zealand, tromp-taylor, ing and others [default: chinese]
    #[arg(long, global = true, value_name = "NAME")]
    pub rules: Option<Rules>,
    /// With one thread and --visits, the same input then gives the same output
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// The most memory for the search tree and the cache
    #[arg(
        long,
        value_name = "MB",
        default_value_t = Settings::DEFAULT_MEGABYTES as u32,
        value_parser = value_parser!(u32).range(1..=65_536)
    )]
    pub memory: u32,
    /// Think on the opponent's time
    #[arg(long)]
    pub ponder: bool,
    /// Play lost games to the end
    #[arg(long)]
    pub no_resign: bool,
    /// Capture dead stones before passing, for servers that count the board as it stands
    #[arg(long)]
    pub capture_dead: bool,
    /// Write each move's win rate to standard error, for gtp2ogs to post in the game's chat
    #[arg(long)]
    pub chat: bool,
    /// Let `play` accept moves that break the rules on ko or suicide
    #[arg(long)]
    pub lenient: bool,
    /// The reply to `name`; Lizzie shows scores only if it starts with KataGo
    #[arg(long, value_name = "TEXT")]
    pub name: Option<String>,
    /// Write PASS, and the side to move after `loadsgf`, as GNU Go does; Kigo needs both
    #[arg(long)]
    pub gnugo: bool,
}

impl Options {
    /// The network that `--model` and `--precision` ask for.
    pub fn network(&self) -> Result<Network> {
        model::load(self.model.as_deref(), self.precision)
    }

    pub fn settings(&self) -> Settings {
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        Settings {
            rules: self.rules.unwrap_or(Settings::default().rules),
            level: self.level,
            lag: self.lag.map_or(Settings::default().lag, |Seconds(lag)| lag),
            move_time: self.move_time,
            visits: self.visits,
            threads: threads.unwrap_or(Settings::default().threads),
            memory: (self.memory as usize).saturating_mul(1 << 20),
            seed: self.seed,
            ponder: self.ponder,
            resign: !self.no_resign,
            capture_dead: self.capture_dead,
            lenient: self.lenient,
            live_graphics: None,
        }
    }
}
