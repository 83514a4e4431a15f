//! The `gtp-go` program: its options, and the engine on standard input and output.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand, value_parser};
use common::go::{Rules, Size};
use common::protocol::{Seconds, serve};
use gtp_go::bench;
use gtp_go::engine::{Engine, Settings};
use gtp_go::net::{Description, Network};

/// A Go engine that speaks GTP on standard input and output. Type `help` there for its commands.
#[derive(Parser)]
#[command(version)]
struct Options {
    #[command(subcommand)]
    task: Option<Task>,
    /// A KataGo network (.bin.gz or .txt.gz) in place of the built-in one
    #[arg(long, global = true, value_name = "FILE", env = "GTP_GO_MODEL")]
    model: Option<std::ffi::OsString>,
    /// Search threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most time for one move [default: 2, if there is no clock and no --visits]
    #[arg(long, value_name = "SECONDS", value_parser = Seconds::positive)]
    move_time: Option<Duration>,
    /// The most visits for one move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    visits: Option<u32>,
    /// chinese, japanese, korean, aga, new-zealand or tromp-taylor
    #[arg(long, value_name = "NAME", default_value = "chinese")]
    rules: Rules,
    /// With one thread and --visits, the same input then gives the same output
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The most memory for the search tree and the cache
    #[arg(
        long,
        value_name = "MB",
        default_value_t = Settings::DEFAULT_MEGABYTES as u32,
        value_parser = value_parser!(u32).range(1..=65_536)
    )]
    memory: u32,
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
    /// Play lost games to the end
    #[arg(long)]
    no_resign: bool,
    /// Capture dead stones before passing, for servers that count the board as it stands
    #[arg(long)]
    capture_dead: bool,
    /// Let `play` accept moves that break the ko rule
    #[arg(long)]
    lenient: bool,
}

#[derive(Subcommand)]
enum Task {
    /// Measure the search's speed
    Bench {
        /// The board's size
        #[arg(long, value_name = "N", default_value = "19", value_parser = board_size)]
        size: Size,
        /// How long to search
        #[arg(long, default_value = "5", value_parser = Seconds::positive)]
        seconds: Duration,
    },
}

fn board_size(text: &str) -> Result<Size> {
    Ok(Size::new(text.parse()?)?)
}

fn main() -> ExitCode {
    env_logger::init();
    match run(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("gtp-go: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: Options) -> Result<()> {
    // An empty variable is how many launchers spell an unset one.
    let description = match options.model.filter(|path| !path.is_empty()).map(PathBuf::from) {
        Some(path) => {
            Description::open(&path).with_context(|| format!("cannot load {}", path.display()))?
        }
        None => Description::built_in(),
    };
    let network = Network::new(description);
    let threads = options.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
    let threads = threads.unwrap_or(Settings::default().threads);
    log::info!("network {}, {threads} threads", network.name());

    if let Some(Task::Bench { size, seconds }) = options.task {
        let heading = format!("network {}\nsize {size}\nthreads {threads}", network.name());
        let report = bench::run(network, size, threads, seconds);
        return Ok(writeln!(io::stdout(), "{heading}\n{report}")?);
    }
    let settings = Settings {
        rules: options.rules,
        move_time: options.move_time,
        visits: options.visits,
        threads,
        memory: (options.memory as usize).saturating_mul(1 << 20),
        seed: options.seed,
        ponder: options.ponder,
        resign: !options.no_resign,
        capture_dead: options.capture_dead,
        lenient: options.lenient,
    };
    serve(&mut Engine::new(network, settings), io::stdin(), io::stdout().lock())
        .context("cannot reply")
}
