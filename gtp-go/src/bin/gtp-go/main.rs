//! The `gtp-go` program. Each subcommand has a module with its `Arguments` and its `run`.

mod bench;
mod gtp;
mod katago;
mod model;
mod networks;
mod options;
mod problem;
mod review;

use std::env;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use common::model::Phrasebook;
use common::protocol::exit_with;

use crate::options::Options;

static WORDS: Phrasebook = common::phrasebook!();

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
    /// Answer KataGo's JSON queries, for KaTrain and the like; takes KataGo's options
    Analysis(katago::Analysis),
    /// Speak GTP with KataGo's options and config files
    Gtp(katago::Gtp),
    /// Print the version, for programs that check the path to KataGo
    Version,
    /// Measure the search's speed
    Bench(bench::Arguments),
    /// List the larger networks, download one, or choose the default
    Networks(networks::Arguments),
    /// Find the mistakes in games; --visits and --move-time limit the first of three looks at a move
    Review(review::Arguments),
    /// Solve life-and-death problems: the first move, the main line and the result
    Problem(problem::Arguments),
}

fn main() -> ExitCode {
    env_logger::init();
    let outcome = run(command_line());
    outcome.map_or_else(|error| exit_with("gtp-go", error.as_ref(), 1), |()| ExitCode::SUCCESS)
}

fn command_line() -> CommandLine {
    let has_katagos_form = env::args_os().skip(1).any(|word| word == "analysis" || word == "gtp");
    if !has_katagos_form {
        return CommandLine::parse();
    }
    // A GUI puts the subcommand first, so every option must be allowed after it.
    let command = CommandLine::command().mut_args(|option| option.global(true));
    let matches = command.get_matches_from(env::args_os().map(katago::with_two_dashes));
    CommandLine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

fn run(CommandLine { task, options }: CommandLine) -> Result<()> {
    match task {
        None => gtp::run(&options),
        Some(Task::Analysis(arguments)) => katago::analysis(&arguments, &options),
        Some(Task::Gtp(arguments)) => katago::gtp(&arguments, &options),
        Some(Task::Version) => katago::version(),
        Some(Task::Bench(arguments)) => bench::run(&arguments, &options),
        Some(Task::Networks(arguments)) => networks::run(&arguments, &options),
        Some(Task::Review(arguments)) => review::run(&arguments, &options),
        Some(Task::Problem(arguments)) => problem::run(&arguments, &options),
    }
}
