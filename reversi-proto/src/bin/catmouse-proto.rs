//! The `catmouse-proto` program.

use std::process::ExitCode;

use clap::Parser;
use common::cat_mouse::CatMouse;
use reversi_proto::folk::retrograde::Retrograde;
use reversi_proto::launch::{self, Board, Play};

/// A perfect Cat-and-mouse engine. It speaks a GTP-like protocol on standard input and output; type `help` there.
#[derive(Parser)]
#[command(name = "catmouse-proto", version)]
struct Options {
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    board: Board,
}

fn main() -> ExitCode {
    let Options { play, board } = Options::parse();
    launch::main(env!("CARGO_BIN_NAME"), || {
        board.serve(Retrograde::<CatMouse>::default(), play.settings())
    })
}
