//! The `gtp-go` program: its options, and the engine on standard input and output.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand, value_parser};
use common::Seconds;
use common::go::{Rules, Size};
use common::protocol::{check_outputs, exit_with, print, read_file, serve, write_file};
use common::report::progress_bar;
use gtp_go::engine::{Engine, Level, Settings};
use gtp_go::net::{Description, Network, Precision};
use gtp_go::{bench, review};

/// A Go engine that speaks GTP on standard input and output. Type `help` there for its commands.
#[derive(Parser)]
#[command(version)]
struct Options {
    #[command(subcommand)]
    task: Option<Task>,
    /// A KataGo network (.bin.gz or .txt.gz) in place of the built-in one
    #[arg(long, global = true, value_name = "FILE", env = "GTP_GO_MODEL")]
    model: Option<std::ffi::OsString>,
    /// The network's arithmetic: i16 is faster, f32 exact [default: i16 on x86, else f32]
    #[arg(long, global = true, value_name = "i16|f32")]
    precision: Option<Precision>,
    /// Search threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// 1 suits a beginner, 10 is full strength
    #[arg(long, value_name = "1..10", default_value = "10")]
    level: Level,
    /// What each move loses on its way to the clock; raise it for a server [default: 0.02]
    #[arg(long, value_name = "SECONDS")]
    lag: Option<Seconds>,
    /// The most time for one move [default: 2, if there is no clock and no --visits]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = Seconds::positive)]
    move_time: Option<Duration>,
    /// The most visits for one move
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    visits: Option<u32>,
    /// chinese, japanese, korean, aga, new-zealand or tromp-taylor
    #[arg(long, global = true, value_name = "NAME", default_value = "chinese")]
    rules: Rules,
    /// With one thread and --visits, the same input then gives the same output
    #[arg(long, global = true, value_name = "N")]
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
        /// Do without AVX-512
        #[arg(long)]
        avx2: bool,
    },
    /// Find a game's mistakes; by default with 600 visits, or at most 2 seconds, for each move
    Review {
        /// The game's SGF file
        game: PathBuf,
        /// Write the game here, with win rates and better lines added
        #[arg(long, value_name = "OUT")]
        sgf: Option<PathBuf>,
        /// Write a page here, with graphs and diagrams
        #[arg(long, value_name = "OUT")]
        html: Option<PathBuf>,
    },
}

fn board_size(text: &str) -> Result<Size> {
    Ok(Size::new(text.parse()?)?)
}

fn main() -> ExitCode {
    env_logger::init();
    let outcome = run(Options::parse());
    outcome.map_or_else(|error| exit_with("gtp-go", error.as_ref(), 1), |()| ExitCode::SUCCESS)
}

fn run(options: Options) -> Result<()> {
    // An empty variable is how many launchers spell an unset one.
    let description = match options.model.filter(|path| !path.is_empty()).map(PathBuf::from) {
        Some(path) => {
            Description::open(&path).with_context(|| format!("cannot load {}", path.display()))?
        }
        None => Description::built_in(),
    };
    let network = Network::with_precision(description, options.precision.unwrap_or_default());
    let threads = options.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
    let threads = threads.unwrap_or(Settings::default().threads);
    log::info!("network {}, {threads} threads", network.name());

    if let Some(Task::Bench { size, seconds, avx2 }) = options.task {
        let heading = format!("network {}\nsize {size}\nthreads {threads}", network.name());
        let report = bench::run(network, bench::level(avx2), size, threads, seconds);
        return Ok(print(format_args!("{heading}\n{report}\n"))?);
    }
    let settings = Settings {
        rules: options.rules,
        level: options.level,
        lag: options.lag.map_or(Settings::default().lag, |Seconds(lag)| lag),
        move_time: options.move_time,
        visits: options.visits,
        threads,
        memory: (options.memory as usize).saturating_mul(1 << 20),
        seed: options.seed,
        ponder: options.ponder,
        resign: !options.no_resign,
        capture_dead: options.capture_dead,
        lenient: options.lenient,
        live_graphics: None,
    };
    if let Some(Task::Review { game, sgf, html }) = &options.task {
        return review(network, settings, game, [sgf.as_deref(), html.as_deref()]);
    }
    serve(&mut Engine::new(network, settings), io::stdin(), io::stdout().lock())
        .context("cannot reply")
}

fn review(
    network: Network,
    settings: Settings,
    game: &Path,
    [sgf, html]: [Option<&Path>; 2],
) -> Result<()> {
    let unreadable = || format!("cannot load {}", game.display());
    let bytes = read_file(game).with_context(unreadable)?;
    check_outputs(game, [sgf, html].into_iter().flatten())?;

    let (report, document) =
        review::review(network, settings, &bytes, progress_bar()).with_context(unreadable)?;

    print(report.summary(false))?;
    let save = |path: &Path, text: String| {
        write_file(path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    };
    sgf.map_or(Ok(()), |path| save(path, document.to_string()))?;
    html.map_or(Ok(()), |path| save(path, report.html()))
}
