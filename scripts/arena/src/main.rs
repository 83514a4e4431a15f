//! The `arena` program: refereed matches between any engines, and play in the terminal.
//!
//! [`contest`] and [`play`] use [`engine`] to talk to programs and [`table`] to know the rules.

mod contest;
mod engine;
mod play;
mod table;
mod time_control;

use std::process::ExitCode;

use clap::Parser;
use common::protocol::exit_with;

/// Refereed matches between board-game engines, and play against one in the terminal.
#[derive(Parser)]
#[command(name = "arena", version)]
enum Task {
    /// Play a match between two engines; the same command resumes it
    Match(Box<contest::MatchOptions>),
    /// Sum up the games in one or more match folders
    Report(contest::ReportOptions),
    /// Play against an engine in the terminal
    Play(play::Options),
    /// Ends the engines of an arena that has died
    #[command(hide = true)]
    Watchdog,
}

fn main() -> ExitCode {
    env_logger::init();
    let outcome = match Task::parse() {
        Task::Match(options) => contest::run_match(&options),
        Task::Report(options) => contest::run_report(&options),
        Task::Play(options) => play::run(&options),
        Task::Watchdog => {
            engine::watchdog::serve();
            Ok(())
        }
    };
    outcome.map_or_else(|error| exit_with("arena", error.as_ref(), 1), |()| ExitCode::SUCCESS)
}
