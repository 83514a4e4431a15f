//! The `pbrain-boyi` program.

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use boyi_engine::engine::Engine;
use boyi_gomoku::gomocup;
use clap::Parser;
use common::games::gomoku::Position;
use common::protocol::exit_with;

/// An engine for Gomoku and Renju. It speaks Gomocup's protocol on standard input and output, for
/// Piskvork and Yixin-Board, whose settings replace these options.
#[derive(Parser)]
#[command(name = "pbrain-boyi", version)]
struct Options {
    #[command(flatten)]
    engine: boyi_gomoku::launch::Options,
    /// Yixin-Board passes this
    #[arg(long, hide = true)]
    force_utf8: bool,
}

/// No log is kept: Piskvork reads standard error as well, and would take a line for a move.
fn main() -> ExitCode {
    let options = Options::parse().engine;
    let player = options.player(Position::new(options.rule, options.size), NonZeroUsize::MIN);
    let engine = player.map(|player| Engine::new(player, options.settings()));
    let outcome =
        engine.and_then(|engine| gomocup::serve(engine, io::stdin(), io::stdout().lock()));
    outcome
        .map_or_else(|error| exit_with(env!("CARGO_BIN_NAME"), &error, 1), |()| ExitCode::SUCCESS)
}
