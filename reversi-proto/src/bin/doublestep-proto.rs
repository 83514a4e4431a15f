//! The `doublestep-proto` program.

use std::io;
use std::process::ExitCode;

use clap::Parser;
use reversi_proto::engine::Settings;
use reversi_proto::folk::double_step::{Costs, Racer};
use reversi_proto::launch::{self, Board, Play, Searching};

/// A Double-step engine. It speaks a GTP-like protocol on standard input and output; type `help` there.
#[derive(Parser)]
#[command(name = "doublestep-proto", version)]
struct Options {
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    board: Board,
    /// Only race: make the turn that leaves the fewest steps to go. A yardstick for matches
    #[arg(long, conflicts_with = "depth")]
    greedy: bool,
}

fn main() -> ExitCode {
    let Options { play, searching, board, greedy } = Options::parse();
    let (costs, depth) =
        if greedy { (Costs::RACE_ONLY, Some(1)) } else { (Costs::TUNED, searching.depth) };
    launch::main(env!("CARGO_BIN_NAME"), || {
        let player = Racer::new(costs, searching.table_bytes()).map_err(io::Error::other)?;
        board.serve(player, Settings { depth, ..play.settings() })
    })
}
