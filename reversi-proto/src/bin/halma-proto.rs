//! The `halma-proto` program.

use std::process::ExitCode;

use clap::Parser;
use common::games::halma;
use reversi_proto::folk::race;

/// A Halma engine. It speaks a GTP-like protocol on standard input and output; type `help` there.
#[derive(Parser)]
#[command(name = "halma-proto", version)]
struct Options {
    /// The side of the board
    #[arg(long, value_name = "8|10|16", default_value_t = 16)]
    size: usize,
    /// How many play; four need the largest board
    #[arg(long, value_name = "2|4", default_value_t = 2)]
    players: usize,
    #[command(flatten)]
    engine: race::Options,
}

fn main() -> ExitCode {
    let Options { size, players, engine } = Options::parse();
    engine.run(env!("CARGO_BIN_NAME"), halma::start(size, players))
}
