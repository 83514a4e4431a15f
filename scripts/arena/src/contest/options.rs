//! The command lines of `match` and `report`, and the part that a tournament shares with them.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use common::Seconds;
use common::model::{Language, LanguageOption};

use super::openings;
use super::schedule::Shard;
use super::statistics::Sprt;
use crate::choice::Choice;
use crate::plainly::Plainly;
use crate::time_control;

/// The most games of one match.
pub const MAX_GAMES: i64 = 10_000_000;

/// Play a match between engines; the same command resumes it
#[derive(clap::Args)]
pub struct MatchOptions {
    #[command(flatten)]
    pub(super) choice: Choice,
    /// A command line for each seat: A, B and so on. `nboard:` or `gomocup:` before one names its protocol
    #[arg(required = true, value_name = "ENGINE")]
    pub(super) engines: Vec<String>,
    /// Games in all; each opening is played once for each seat [default: 100, in whole rounds]
    #[arg(long, value_name = "N", value_parser = Plainly(value_parser!(u32).range(1..=MAX_GAMES)))]
    pub(super) games: Option<u32>,
    /// The folder for the games [default: one in arena-matches, named by the options]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Play only the Kth of N equal parts of the match
    #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = Plainly(parse_shard))]
    pub(super) shard: Shard,
    #[command(flatten)]
    pub(super) play: PlayOptions,
    #[command(flatten)]
    pub(super) output: Output,
}

/// How the games are played.
#[derive(clap::Args)]
pub struct PlayOptions {
    /// Games at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = Plainly(value_parser!(u16).range(1..=1024)))]
    pub jobs: u16,
    /// In seconds: 60 (absolute), 60+1 (Fischer), 60+30/10 (Canadian) or 60+3x10 (byo-yomi)
    #[arg(long, value_name = "CLOCK", value_parser = Plainly(checked_clock))]
    pub time: Option<String>,
    /// What a move may take beyond its clock
    #[arg(long, value_name = "SECONDS", default_value = "0.05", value_parser = Plainly(str::parse::<Seconds>))]
    pub grace: Seconds,
    /// The longest wait for an answer that no clock limits
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = Plainly(Seconds::positive))]
    pub timeout: Duration,
    /// A file with an opening on each line, in place of random ones
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// Moves in a random opening [default: the game's own, such as 6 in Reversi and 2 in Go]
    #[arg(long, value_name = "N", conflicts_with = "openings", value_parser = Plainly(value_parser!(u16).range(..=i64::from(openings::MAX_LENGTH))))]
    pub opening_moves: Option<u16>,
    /// Chooses the random openings, or the order of the file's
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = Plainly(str::parse::<u64>))]
    pub seed: u64,
    /// The depth that engines on NBoard's protocol are set to
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = Plainly(value_parser!(u32).range(1..=100)))]
    pub nboard_depth: u32,
}

/// Sum up the games in one or more match folders
#[derive(clap::Args)]
pub struct ReportOptions {
    /// Folders of one match, or of matches that differ only in their openings
    #[arg(required = true, value_name = "DIR")]
    pub(super) folders: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) output: Output,
}

/// How a match is summed up.
#[derive(clap::Args)]
pub struct Output {
    /// Test whether A's lead is ELO0 or ELO1, with 5% errors; a match stops once that is decided
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = Plainly(str::parse::<Sprt>))]
    pub sprt: Option<Sprt>,
    /// End the output with the result as one line of JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    lang: LanguageOption,
}

impl Output {
    /// Scripts read a match's summary, so in a pipe it does not follow the locale.
    pub fn language(&self) -> Language {
        if io::stdout().is_terminal() {
            self.lang.get()
        } else {
            self.lang.chosen().unwrap_or_default()
        }
    }
}

/// A clock stays text, since that is one of a match's terms.
fn checked_clock(text: &str) -> Result<String, String> {
    time_control::parse(text).map(|_| text.to_owned())
}

fn parse_shard(text: &str) -> Result<Shard> {
    let (part, parts) = text.split_once('/').context("expected K/N, such as 2/4")?;
    let (part, parts) = (part.parse()?, parts.parse()?);
    ensure!((1..=parts).contains(&part), "K must be from 1 to N");
    Ok(Shard { part, parts })
}
