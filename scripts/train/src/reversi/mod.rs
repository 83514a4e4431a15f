//! Fits Reversi's tables in rounds: the weights so far play themselves, and new weights are
//! fitted to those games. Knowledge spreads backwards from the solved endgames.

mod errors;
mod fit;
pub mod network;
mod samples;
mod selfplay;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use reversi_proto::reversi::{Errors, Reversi, Weights};

use self::selfplay::Style;
use crate::shards::{self, write_whole};

const GAMES_PER_SHARD: usize = 500;

struct Round {
    shards: u64,
    style: Style,
    /// How many rounds' games the fit uses, this one's included.
    memory: usize,
}

/// The rounds that lead from zero weights to fair ones.
const FIRST_ROUNDS: [Round; 6] = [
    Round { shards: 40, style: Style { depth: 1, solved_empties: 10, trust: 0.0 }, memory: 1 },
    Round { shards: 60, style: Style { depth: 2, solved_empties: 12, trust: 0.05 }, memory: 1 },
    Round { shards: 80, style: Style { depth: 3, solved_empties: 13, trust: 0.1 }, memory: 1 },
    Round { shards: 160, style: Style { depth: 4, solved_empties: 14, trust: 0.15 }, memory: 2 },
    Round { shards: 200, style: Style { depth: 4, solved_empties: 14, trust: 0.2 }, memory: 2 },
    Round { shards: 200, style: Style { depth: 5, solved_empties: 15, trust: 0.2 }, memory: 3 },
];

/// Every round after those, and every round that goes on from given weights.
const LATER_ROUND: Round =
    Round { shards: 400, style: Style { depth: 6, solved_empties: 14, trust: 0.2 }, memory: 12 };

#[derive(clap::Args)]
pub struct Options {
    /// The run's folder; what is finished there is kept. The result is its weights.bin
    #[arg(long, default_value = "runs/reversi")]
    work: PathBuf,
    /// Go on from these weights, in place of starting from zero
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Stop after this round
    #[arg(long, default_value_t = FIRST_ROUNDS.len() as u8, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// Play this percentage of the games, and measure ProbCut on as few positions, for a trial
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    percent: u64,
}

pub fn train(options: &Options) -> Result<()> {
    // Until the errors are measured they are so large that ProbCut never cuts.
    let unmeasured = Errors { midgame: [100.0; _], endgame: [100.0; _] };
    let (start, first_rounds) = match &options.start {
        Some(path) => (load(path)?, &[][..]),
        None => (Weights::new(&unmeasured, []), &FIRST_ROUNDS[..]),
    };
    let rounds = first_rounds.iter().chain(std::iter::repeat(&LATER_ROUND));
    let mut weights = start.clone();
    let mut shard_files: Vec<Vec<PathBuf>> = Vec::new();
    for (number, round) in (1..=u64::from(options.rounds)).zip(rounds) {
        let folder = options.work.join(format!("round-{number}"));
        shard_files.push(shards::fill(
            &folder,
            0..(round.shards * options.percent).div_ceil(100),
            |shard| {
                // Other numbers than a run from zero has, so that the games open differently.
                let seed = u64::from(options.start.is_some()) << 63 | number << 32 | shard;
                samples::encode(&selfplay::play(
                    &mut player(&weights),
                    round.style,
                    GAMES_PER_SHARD,
                    seed,
                ))
            },
        )?);
        weights = made_once(&folder.join("weights.bin"), || {
            let files = shard_files[shard_files.len().saturating_sub(round.memory)..].concat();
            let fitted = fit::fit(&samples::read(&files)?, &start, &weights);
            eprintln!("round {number}: {fitted}");
            Ok(Weights::new(&start.errors(), fitted.weights))
        })?;
    }

    let last = options.work.join(format!("round-{}", options.rounds)).join("calibrated.bin");
    let weights = made_once(&last, || {
        let positions = samples::read(&shard_files[shard_files.len() - 1])?;
        let errors = errors::measure(&weights, &positions, options.percent);
        Ok(weights.with_errors(&errors))
    })?;
    let result = options.work.join("weights.bin");
    write_whole(&result, weights.as_bytes())?;
    eprintln!("wrote {}", result.display());
    Ok(())
}

/// A player with a table so small that it stays in the cache.
fn player(weights: &Weights) -> Reversi {
    Reversi::new(weights.clone(), NonZeroUsize::MIN, 1 << 20).expect("a megabyte can be had")
}

fn made_once(path: &Path, make: impl FnOnce() -> Result<Weights>) -> Result<Weights> {
    if !path.exists() {
        write_whole(path, make()?.as_bytes())?;
    }
    load(path)
}

fn load(path: &Path) -> Result<Weights> {
    let read = || anyhow::Ok(Weights::from_bytes(&fs::read(path)?)?);
    read().with_context(|| format!("cannot load {}", path.display()))
}
