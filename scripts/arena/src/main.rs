//! The `arena` program: its subcommands, and nothing else.

use std::process::ExitCode;

use arena::{client, contest, terminal, web};
use clap::Parser;
use common::protocol::exit_with;

/// Refereed matches between board-game engines, and play against one in the terminal.
#[derive(Parser)]
#[command(name = "arena", version)]
enum Task {
    /// Play a match between engines; the same command resumes it
    Match(Box<contest::MatchOptions>),
    /// Play a round robin of named engines; the same command resumes it
    Tournament(Box<contest::TournamentOptions>),
    /// Sum up the games in one or more match folders
    Report(contest::ReportOptions),
    /// Play in the terminal, against engines or each other
    Play(Box<terminal::Options>),
    /// Play every game on a board in the browser
    Serve(web::Options),
    /// List the games, a line for each: its name here, its number of seats, and our engine
    Games,
    /// Ends the engines of an arena that has died
    #[command(hide = true)]
    Watchdog,
}

fn main() -> ExitCode {
    env_logger::init();
    let outcome = match Task::parse() {
        Task::Match(options) => contest::run_match(&options),
        Task::Tournament(options) => contest::run_tournament(&options),
        Task::Report(options) => contest::run_report(&options),
        Task::Play(options) => terminal::run(&options),
        Task::Serve(options) => web::run(&options),
        Task::Games => arena::choice::list_games(),
        Task::Watchdog => {
            client::watchdog::serve();
            Ok(())
        }
    };
    outcome.map_or_else(|error| exit_with("arena", error.as_ref(), 1), |()| ExitCode::SUCCESS)
}
