//! The command line that the races' programs share.

use std::io;
use std::process::ExitCode;

use boyi_engine::engine::Settings;
use boyi_engine::launch::{self, Cores, Play, Searching};
use common::games::race::{Kind, Race};
use common::model::Message;
use common::protocol;

use super::{Greedy, Runner};

/// As for any other bad option.
const USAGE_ERROR: u8 = 2;

/// How a race's engine plays.
#[derive(Clone, Copy, Debug, clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    cores: Cores,
    /// Make the move that leaves the least way to go, at any level or depth. A yardstick for matches
    #[arg(long)]
    greedy: bool,
}

impl Options {
    /// Runs the program of this name from a start, or says why there is none.
    pub fn run<K: Kind>(self, name: &str, start: Result<Race<K>, Message>) -> ExitCode {
        let Options { play, searching, cores, greedy } = self;
        let settings = Settings { depth: searching.depth, ponder: cores.ponder, ..play.settings() };
        match start {
            Err(cause) => protocol::exit_with(name, &cause, USAGE_ERROR),
            Ok(start) if greedy => launch::main(name, || launch::serve(Greedy(start), settings)),
            Ok(start) => launch::main(name, || {
                let runner = Runner::new(start, cores.threads(), searching.table_bytes());
                launch::serve(runner.map_err(io::Error::other)?, settings)
            }),
        }
    }
}
