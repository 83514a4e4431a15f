//! The `reversi-proto` program: its options, and the engine on standard input and output.

mod archives;
mod bench;
mod eval;
mod games;
mod problems;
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

use self::problems::Allowance;

/// The version of what `--json` prints.
const JSON_FORMAT: u32 = 1;

/// The JSON of a file's games, up to the first of them.
fn json_opening() -> String {
    format!(r#"{{"format":{JSON_FORMAT},"games":["#)
}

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
    /// Solve the positions of an .obf file; exit with 1 if a proven score differs from the file's
    Solve(solve::Options),
    /// Score the best moves of each position in an .obf file; by default at depth 14
    Eval(eval::Options),
    /// List the games of a file, with their players and openings
    Games(games::Options),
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

    let (depth, time) = (options.searching.depth, options.play.settings().move_time);
    let (allowance, out) = (Allowance { depth, time }, io::stdout());
    let is_sound = match options.task {
        Some(Task::Bench) => bench::run(&mut player, allowance, out).map(|()| true)?,
        Some(Task::Solve(solve)) => solve::run(&mut player, &solve, allowance, out)?,
        Some(Task::Eval(eval)) => {
            let depth = depth.or(time.is_none().then_some(DEFAULT_DEPTH));
            eval::run(&mut player, &eval, Allowance { depth, time }, out).map(|()| true)?
        }
        Some(Task::Games(games)) => games::run(&games, out)?,
        Some(Task::Review(review)) => {
            let effort = Effort { depth: depth.unwrap_or(DEFAULT_DEPTH), time };
            review::run(&mut player, &review, effort)?
        }
        None => {
            let player = if options.no_book { player } else { player.with_book(Book::built_in()) };
            let settings = Settings { depth, ponder: options.ponder, ..options.play.settings() };
            serve(&mut Engine::new(player, settings)).map(|()| true)?
        }
    };
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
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
