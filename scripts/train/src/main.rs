//! Makes the engines' built-in evaluations, or the data for them.

mod double_step;
mod go;
mod gomoku;
mod jungle;
mod race;
mod reversi;
mod reversi_book;
mod shards;

use std::path::PathBuf;

use clap::{Parser, Subcommand};

/// Makes the engines' built-in evaluations, or the data for them. Stop it at any time: the same
/// command goes on from there.
#[derive(Parser)]
#[command(version)]
struct Options {
    #[command(subcommand)]
    task: Task,
    /// Threads [default: one for each core]
    #[arg(long, global = true)]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Task {
    /// Play Go games with a teacher network and record its opinion of some positions
    GoData(go::Options),
    /// Print a Go network's layers as JSON, for PyTorch to run
    GoLayers { network: PathBuf },
    /// Fit Reversi's tables by self-play
    Reversi(reversi::Options),
    /// Fit the network that corrects Reversi's tables, by self-play
    ReversiNetwork(reversi::network::Options),
    /// Fit the Gomoku evaluation by self-play
    Gomoku(gomoku::Options),
    /// Grow the Reversi opening book
    ReversiBook(reversi_book::Options),
    /// Tune the Double-step evaluation by matches; this one does not resume
    DoubleStep(double_step::Options),
    /// Fit the Jungle evaluation to its own games; this one does not resume
    Jungle(jungle::Options),
    /// Tune the evaluation of Chinese checkers or Halma by matches; this one does not resume
    Race(race::Options),
}

fn main() -> anyhow::Result<()> {
    let Options { task, threads } = Options::parse();
    rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build_global()?;
    match task {
        Task::GoData(options) => go::generate(&options),
        Task::GoLayers { network } => go::print_layers(&network),
        Task::Reversi(options) => reversi::train(&options),
        Task::ReversiNetwork(options) => reversi::network::train(&options),
        Task::Gomoku(options) => gomoku::train(&options),
        Task::ReversiBook(options) => reversi_book::grow(&options),
        Task::DoubleStep(options) => double_step::tune(&options),
        Task::Jungle(options) => jungle::tune(&options),
        Task::Race(options) => race::tune(&options),
    }
}
