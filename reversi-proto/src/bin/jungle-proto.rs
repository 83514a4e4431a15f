//! The `jungle-proto` program.

use std::io;
use std::process::ExitCode;

use clap::Parser;
use reversi_proto::engine::Settings;
use reversi_proto::folk::jungle::{Hunter, Weights};
use reversi_proto::launch::{self, Cores, Play, Searching};

/// A Jungle engine. It speaks a GTP-like protocol on standard input and output; type `help` there.
#[derive(Parser)]
#[command(name = "jungle-proto", version)]
struct Options {
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    cores: Cores,
}

fn main() -> ExitCode {
    let Options { play, searching, cores } = Options::parse();
    launch::main(env!("CARGO_BIN_NAME"), || {
        let player = Hunter::new(Weights::TUNED, cores.threads(), searching.table_bytes());
        let settings = Settings { depth: searching.depth, ponder: cores.ponder, ..play.settings() };
        launch::serve(player.map_err(io::Error::other)?, settings)
    })
}
