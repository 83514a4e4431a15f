//! The `chinesecheckers-proto` program.

use std::process::ExitCode;

use clap::Parser;
use common::games::chinese_checkers;
use reversi_proto::folk::race;

/// A Chinese checkers engine. It speaks a GTP-like protocol on standard input and output; type `help` there.
#[derive(Parser)]
#[command(name = "chinesecheckers-proto", version)]
struct Options {
    /// How many play
    #[arg(long, value_name = "2|3|4|6", default_value_t = 2)]
    players: usize,
    /// The piece hopped over may be any distance away, with the landing as far behind it
    #[arg(long)]
    long_hops: bool,
    #[command(flatten)]
    engine: race::Options,
}

fn main() -> ExitCode {
    let Options { players, long_hops, engine } = Options::parse();
    engine.run(env!("CARGO_BIN_NAME"), chinese_checkers::start(players, long_hops))
}
