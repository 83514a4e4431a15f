//! Fits the Gomoku evaluation in rounds: the weights so far play themselves, new weights are fitted
//! to those games, and they take over if they win a match against the old.

mod fit;
mod games;
mod labels;
mod slopes;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::value_parser;
use reversi_proto::gomoku::Weights;

use crate::shards::{self, write_whole};

const GAMES_PER_SHARD: usize = 100;
/// One game in this many is not fitted, so that the losses show how well the fit carries over.
const HELD_OUT_PART: usize = 50;

#[derive(clap::Args)]
pub struct Options {
    /// The run's folder; what is finished there is kept. The result is its weights.bin
    #[arg(long, default_value = "runs/gomoku")]
    work: PathBuf,
    /// Go on from these weights [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Start from random weights
    #[arg(long, conflicts_with = "start")]
    from_scratch: bool,
    /// Stop after this round
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u16).range(1..))]
    rounds: u16,
    /// Each round's games, in hundreds
    #[arg(long, default_value_t = 400, value_parser = value_parser!(u32).range(1..))]
    shards: u32,
    /// The positions searched for each move
    #[arg(long, default_value_t = 5000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many rounds' games each fit uses
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    memory: u16,
    /// How often each fit goes through its games
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    epochs: u16,
    /// The pairs of games in each round's match
    #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    pairs: u32,
}

pub fn train(options: &Options) -> Result<()> {
    let mut best = match &options.start {
        Some(path) => load(path)?,
        None if options.from_scratch => fit::untrained(),
        None => Weights::built_in(),
    };
    let mut files: Vec<Vec<PathBuf>> = Vec::new();
    for round in 1..=u64::from(options.rounds) {
        let folder = options.work.join(format!("round-{round}"));
        let kept = folder.join("weights.bin");
        let seed = shards::seed(&best.to_bytes(), round);
        let play = |shard| games::play(&best, options.nodes, GAMES_PER_SHARD, seed ^ shard << 32);
        // A finished round keeps the games that it has, so that later ones can be made longer.
        let count = if kept.exists() { shards::count(&folder) } else { options.shards.into() };
        files.push(shards::fill(&folder, 0..count, |n| games::encode(&play(n)))?);
        if !kept.exists() {
            let mut games = Vec::new();
            for path in files.iter().rev().take(options.memory.into()).flatten() {
                games.extend(read(path, games::decode)?);
            }
            let (held_out, games) = games.split_at(games.len() / HELD_OUT_PART);
            let is_first = options.from_scratch && round == 1;
            let rate = if is_first { fit::FIRST_RATE } else { fit::LATER_RATE };
            let fitted = fit::fit(games, &best, options.epochs.into(), rate);
            let [value, order] = fit::losses(held_out, &fitted);
            let score = games::contest([&fitted, &best], options.nodes, options.pairs, !seed);
            eprintln!(
                "round {round}: held-out losses {value:.4} and {order:.3}; it scores {:.1}% against the last",
                100.0 * score
            );
            write_whole(&kept, &if score > 0.5 { fitted } else { best }.to_bytes())?;
        }
        best = load(&kept)?;
        write_whole(&options.work.join("weights.bin"), &best.to_bytes())?;
    }
    Ok(())
}

fn load(path: &Path) -> Result<Weights> {
    read(path, |bytes| Ok(Weights::from_bytes(bytes)?))
}

fn read<T>(path: &Path, decode: impl Fn(&[u8]) -> Result<T>) -> Result<T> {
    let decoded = fs::read(path).map_err(Into::into).and_then(|bytes| decode(&bytes));
    decoded.with_context(|| format!("cannot load {}", path.display()))
}
