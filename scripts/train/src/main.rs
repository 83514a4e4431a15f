//! Makes the training data for the engines' built-in evaluations.

mod go;
mod shards;

use clap::Parser;

/// Makes the training data for the engines' built-in evaluations.
#[derive(Parser)]
#[command(version)]
enum Task {
    /// Plays Go games with a teacher network and records its opinion of every position
    GoData(go::Options),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::GoData(options) => go::generate(&options),
    }
}
