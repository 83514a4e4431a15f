//! The `reversi-proto` program: its options, and the engine on standard input and output.

mod bench;
mod review;
mod solve;

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand, value_parser};
use common::protocol;
use reversi_proto::engine::{Engine, Settings};
use reversi_proto::launch::{Play, Searching};
use reversi_proto::nboard;
use reversi_proto::reversi::{Book, Reversi, Weights};
use reversi_proto::review::{DEFAULT_DEPTH, Effort};

/// A Reversi engine. It speaks a GTP-like protocol on standard input and output (type `help`
/// there), or NBoard's if the first line is `nboard 2`.
#[derive(Parser)]
#[command(version)]
struct Options {
    #[command(subcommand)]
    task: Option<Task>,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    searching: Searching,
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
    /// Search the opening too, in place of playing from the book
    #[arg(long)]
    no_book: bool,
    /// Search threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Evaluation weights from the training tool, in place of the built-in ones
    #[arg(long, global = true, value_name = "FILE")]
    weights: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Task {
    /// Measure the search's speed
    Bench,
    /// Solve the positions of an .obf file; exit with 1 if a score differs from the file's
    Solve {
        /// Lines such as `BOARD X; A2:+38;`
        file: PathBuf,
    },
    /// Find each move's loss in discs; by default at depth 14, which is exact from 22 empty squares
    Review(review::Options),
}

fn main() -> ExitCode {
    env_logger::init();
    run(Options::parse())
        .unwrap_or_else(|error| protocol::exit_with("reversi-proto", error.as_ref(), 2))
}

fn run(options: Options) -> Result<ExitCode> {
    let weights = match &options.weights {
        Some(path) => (|| anyhow::Ok(Weights::from_bytes(&protocol::read_file(path)?)?))()
            .with_context(|| format!("cannot load {}", path.display()))?,
        None => Weights::built_in(),
    };
    let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let threads = options.threads.and_then(|n| NonZeroUsize::new(n.into())).unwrap_or_else(cores);
    let mut player = Reversi::new(weights, threads, options.searching.table_bytes())?;

    match options.task {
        Some(Task::Bench) => bench::run(&mut player, io::stdout())?,
        Some(Task::Solve { file }) if !solve::run(&mut player, &file, io::stdout())? => {
            return Ok(ExitCode::FAILURE);
        }
        Some(Task::Solve { .. }) => {}
        Some(Task::Review(review)) => {
            let depth = options.searching.depth.unwrap_or(DEFAULT_DEPTH);
            review::run(
                &mut player,
                &review,
                Effort { depth, time: options.play.settings().move_time },
            )?;
        }
        None => {
            let player = if options.no_book { player } else { player.with_book(Book::built_in()) };
            let (depth, ponder) = (options.searching.depth, options.ponder);
            serve(&mut Engine::new(player, Settings { depth, ponder, ..options.play.settings() }))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The first line that is not blank chooses the protocol, and is then served like any other.
fn serve(engine: &mut Engine<Reversi>) -> io::Result<()> {
    const LOOK_AHEAD: u64 = 4096;
    let (mut input, mut first) = (BufReader::new(io::stdin()).take(LOOK_AHEAD), Vec::new());
    while first.trim_ascii().is_empty() && input.read_until(b'\n', &mut first)? > 0 {}
    let is_nboard = nboard::is_greeting(&String::from_utf8_lossy(&first));
    let input = Cursor::new(first).chain(input.into_inner());
    if is_nboard {
        nboard::serve(engine, input, io::stdout())
    } else {
        protocol::serve(engine, input, io::stdout())
    }
}
