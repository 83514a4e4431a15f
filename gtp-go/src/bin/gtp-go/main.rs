//! The `gtp-go` program. Each subcommand has a module with its `Arguments` and its `run`.

mod bench;
mod gtp;
mod model;
mod options;
mod review;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use common::protocol::exit_with;

use crate::options::Options;

/// A Go engine that speaks GTP on standard input and output. Type `help` there for its commands.
#[derive(Parser)]
#[command(version)]
struct CommandLine {
    #[command(subcommand)]
    task: Option<Task>,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Task {
    /// Measure the search's speed
    Bench(bench::Arguments),
    /// Find the mistakes in games; --visits and --move-time limit the first of three looks at a move
    Review(review::Arguments),
}

fn main() -> ExitCode {
    env_logger::init();
    let outcome = run(CommandLine::parse());
    outcome.map_or_else(|error| exit_with("gtp-go", error.as_ref(), 1), |()| ExitCode::SUCCESS)
}

fn run(CommandLine { task, options }: CommandLine) -> Result<()> {
    match task {
        None => gtp::run(&options),
        Some(Task::Bench(arguments)) => bench::run(&arguments, &options),
        Some(Task::Review(arguments)) => review::run(&arguments, &options),
    }
}
