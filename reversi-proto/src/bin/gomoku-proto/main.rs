//! The `gomoku-proto` program.

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread::available_parallelism;

use boyi_engine::launch;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser};
use common::games::gomoku::Position;
use common::games::gomoku::records::Reading;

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
    #[command(subcommand)]
    job: Option<Job>,
}

#[derive(clap::Subcommand)]
enum Job {
    Review(boyi_gomoku::review::Options),
}

fn main() -> ExitCode {
    let matches = Options::command().get_matches();
    let Options { engine, swap2, job } =
        Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    launch::main(env!("CARGO_BIN_NAME"), || {
        let start = match swap2 {
            true => Position::swap2(engine.rule, engine.size).map_err(io::Error::other)?,
            false => Position::new(engine.rule, engine.size),
        };
        let reading = Reading::like(&start);
        let mut player =
            engine.player(start, available_parallelism().unwrap_or(NonZeroUsize::MIN))?;
        match job {
            None => launch::serve(player, engine.settings()),
            Some(Job::Review(review)) => {
                let overrules = matches.value_source("rule") == Some(ValueSource::CommandLine);
                review.run(&mut player, Reading { overrules, ..reading }, engine.settings())
            }
        }
    })
}
