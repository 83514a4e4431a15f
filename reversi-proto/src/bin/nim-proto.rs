//! The `nim-proto` program.

use std::process::ExitCode;

use clap::Parser;
use reversi_proto::folk::nim::Bouton;
use reversi_proto::launch::{self, Play, serve};

/// A perfect Nim engine. It speaks a GTP-like protocol on standard input and output; type `help` there.
#[derive(Parser)]
#[command(name = "nim-proto", version)]
struct Options {
    #[command(flatten)]
    play: Play,
    /// Whoever takes the last stone loses
    #[arg(long)]
    misere: bool,
}

fn main() -> ExitCode {
    let Options { play, misere } = Options::parse();
    launch::main(env!("CARGO_BIN_NAME"), || {
        if misere {
            serve(Bouton::<true>, play.settings())
        } else {
            serve(Bouton::<false>, play.settings())
        }
    })
}
