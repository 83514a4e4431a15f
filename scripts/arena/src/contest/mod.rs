//! A match: its options, its schedule, and the threads that play it.

mod folder;
mod openings;
mod referee;
mod statistics;
mod summary;

use std::path::PathBuf;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use common::Seconds;
use common::clock::TimeControl;
use common::protocol::remark;
use indicatif::{ProgressBar, ProgressStyle};

use self::folder::{Folder, GameResult, Terms};
use self::referee::Referee;
use self::statistics::Sprt;
use self::summary::Summary;
use crate::choice::Choice;
use crate::client::Launch;
use crate::client::watchdog::Watchdog;
use crate::session::Timing;
use crate::time_control;

/// Play a match between two engines; the same command resumes it
#[derive(clap::Args)]
pub struct MatchOptions {
    #[command(flatten)]
    choice: Choice,
    /// A command line; put `nboard:` before it for NBoard's protocol. Results are from its view
    engine_a: String,
    /// Its opponent's
    engine_b: String,
    /// Games in all; each opening is played twice, with colours swapped
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Games at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// The folder for the games [default: one in arena-matches, named by the options]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// In seconds: 60 (absolute), 60+1 (Fischer), 60+30/10 (Canadian) or 60+3x10 (byo-yomi)
    #[arg(long, value_name = "CLOCK", value_parser = |text: &str| time_control::parse(text).map(|_| text.to_owned()))]
    time: Option<String>,
    /// What a move may take beyond its clock
    #[arg(long, value_name = "SECONDS", default_value = "0.05")]
    grace: Seconds,
    /// The longest wait for an answer that no clock limits
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = Seconds::positive)]
    timeout: Duration,
    /// A file with an opening on each line, in place of random ones
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Moves in a random opening [default: 6 in Reversi, otherwise 2]
    #[arg(long, value_name = "N", conflicts_with = "openings", value_parser = value_parser!(u16).range(..=i64::from(openings::MAX_LENGTH)))]
    opening_moves: Option<u16>,
    /// Chooses the random openings, or the order of the file's
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Play only the Kth of N equal parts of the match
    #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = parse_shard)]
    shard: (u32, u32),
    /// The depth that engines on NBoard's protocol are set to
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u32).range(1..=100))]
    nboard_depth: u32,
    #[command(flatten)]
    output: Output,
}

/// Sum up the games in one or more match folders
#[derive(clap::Args)]
pub struct ReportOptions {
    /// Folders of one match, or of matches that differ only in their openings
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
struct Output {
    /// Test whether A's lead is ELO0 or ELO1, with 5% errors; a match stops once that is decided
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// End the output with the result as one line of JSON
    #[arg(long)]
    json: bool,
}

fn parse_shard(text: &str) -> Result<(u32, u32)> {
    let (part, parts) = text.split_once('/').context("expected K/N, such as 2/4")?;
    let (part, parts) = (part.parse()?, parts.parse()?);
    ensure!((1..=parts).contains(&part), "K must be from 1 to N");
    Ok((part, parts))
}

/// What the threads of a match share.
struct Schedule {
    /// The games still to be started, the next one last.
    waiting: Vec<u32>,
    summary: Summary,
}

/// Plays the games of a match that its folder lacks, and sums them all up.
pub fn run_match(options: &MatchOptions) -> Result<()> {
    let MatchOptions { choice, shard: (part, parts), output, .. } = options;
    let variant = &choice.variant()?;
    ensure!(variant.table()?.seats() == 2, "a match needs a game for two");
    let engines = [options.engine_a.clone(), options.engine_b.clone()];
    let launch =
        |command| Launch::new(command, variant.entry(), options.nboard_depth, options.timeout);
    let launches = [launch(&engines[0])?, launch(&engines[1])?];
    let openings = openings::Openings::new(
        variant,
        options.openings.as_deref(),
        options.opening_moves,
        options.seed,
    )?;
    let control = options
        .time
        .as_deref()
        .map_or(Ok(TimeControl::Unlimited), time_control::parse)
        .map_err(anyhow::Error::msg)?;
    let (time, nboard_depth) = (options.time.clone(), options.nboard_depth);
    let terms = Terms {
        choice: choice.clone(),
        engines,
        time,
        nboard_depth,
        openings: openings.fingerprint(),
    };

    let watchdog = Watchdog::start().context("cannot start the watchdog")?;
    let timing = Timing { control, grace: options.grace.0 };
    let referee = || Referee::new(&terms, variant, &launches, timing, &watchdog);
    // A mistyped command is found before any file is made.
    let mut referees = vec![referee()];
    referees[0].start_engines()?;
    referees.resize_with(options.jobs.into(), referee);

    let folder = Folder::create(options.out.as_deref(), &terms)?;
    let is_ours = |number: &u32| *number <= options.games && (number - 1) / 2 % parts == part - 1;
    let results: Vec<GameResult> =
        folder.results()?.into_iter().filter(|result| is_ours(&result.number)).collect();
    let is_played =
        |number: &u32| results.binary_search_by_key(number, |result| result.number).is_ok();
    let waiting: Vec<u32> =
        (1..=options.games).rev().filter(is_ours).filter(|n| !is_played(n)).collect();
    if !results.is_empty() {
        remark(format_args!("{} games are already in {}", results.len(), folder.path().display()));
    }

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left, {msg}")?;
    let progress = ProgressBar::new(waiting.len() as u64).with_style(style);
    let mut summary = Summary::new(output.sprt);
    results.iter().for_each(|result| summary.add(0, result));
    let schedule = Mutex::new(Schedule { waiting, summary });
    let locked = || schedule.lock().expect("another game's thread panicked");
    let next = || {
        let mut schedule = locked();
        progress.set_message(schedule.summary.tally());
        let is_decided = schedule.summary.is_decided();
        // The second game of a pair is played even if the first has decided the test.
        schedule.waiting.pop_if(|number| number.is_multiple_of(2) || !is_decided)
    };
    let work = |mut referee: Referee<'_>| -> Result<()> {
        while let Some(number) = next() {
            let (result, record) = referee.play(number, &openings.for_pair((number - 1) / 2)?)?;
            folder.save(&result, record)?;
            locked().summary.add(0, &result);
            progress.inc(1);
        }
        Ok(())
    };
    thread::scope(|scope| {
        let stop_all = |_: &anyhow::Error| locked().waiting.clear();
        let start = |referee| scope.spawn(move || work(referee).inspect_err(stop_all));
        let threads: Vec<_> = referees.into_iter().map(start).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a game's thread panicked"))
    })?;
    progress.finish_and_clear();

    remark(format_args!("The games are in {}", folder.path().display()));
    locked().summary.print(&terms, output.json)
}

/// Sums up match folders.
pub fn run_report(options: &ReportOptions) -> Result<()> {
    // Games with the same openings and number are the same game, whichever folder they are in.
    let mut matches: Vec<(Terms, Vec<GameResult>)> = Vec::new();
    for path in &options.folders {
        let (folder, terms) = Folder::open(path)?;
        if let Some((first, _)) = matches.first() {
            let comparable = Terms { openings: first.openings.clone(), ..terms.clone() };
            let (a, b) = (options.folders[0].display(), path.display());
            ensure!(
                comparable == *first,
                "{a} and {b} hold matches between other engines or under other conditions"
            );
        }
        match matches.iter_mut().find(|(known, _)| *known == terms) {
            Some((_, results)) => results.extend(folder.results()?),
            None => matches.push((terms, folder.results()?)),
        }
    }
    let mut summary = Summary::new(options.output.sprt);
    for (number, (_, results)) in matches.iter_mut().enumerate() {
        results.sort_by_key(|result| result.number);
        results.dedup_by_key(|result| result.number);
        results.iter().for_each(|result| summary.add(number, result));
    }
    summary.print(&matches[0].0, options.output.json)
}
