//! The `gomoku-proto` program.

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread::available_parallelism;

use boyi_engine::launch;
use clap::Parser;
use common::games::gomoku::Position;

/// An engine for Gomoku and Renju. It speaks a GTP-like protocol on standard input and output; type
/// `help` there.
#[derive(Parser)]
#[command(name = "gomoku-proto", version)]
struct Options {
    #[command(flatten)]
    engine: boyi_gomoku::launch::Options,
    /// Open each game with Swap2
    #[arg(long)]
    swap2: bool,
}

fn main() -> ExitCode {
    let Options { engine, swap2 } = Options::parse();
    launch::main(env!("CARGO_BIN_NAME"), || {
        let start = match swap2 {
            true => Position::swap2(engine.rule, engine.size).map_err(io::Error::other)?,
            false => Position::new(engine.rule, engine.size),
        };
        let player = engine.player(start, available_parallelism().unwrap_or(NonZeroUsize::MIN))?;
        launch::serve(player, engine.settings())
    })
}
