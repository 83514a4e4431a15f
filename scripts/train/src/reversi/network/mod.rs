//! Fits the Reversi network in rounds: the weights so far play themselves, and their network goes
//! on learning from those games. The tables are then fitted to what it misses.

mod fit;
mod floats;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use reversi_proto::reversi::Weights;

use super::samples::Sample;
use super::selfplay::{self, Style};
use super::{GAMES_PER_SHARD, errors, load, made_once, player, samples};
use crate::shards::{self, write_whole};

/// One shard in this many is not fitted, so that the errors show how well the fit carries over.
const HELD_OUT_PART: usize = 100;
const TRUST: f32 = 0.25;

#[derive(clap::Args)]
pub struct Options {
    /// The run's folder; what is finished there is kept. The result is its weights.bin
    #[arg(long, default_value = "runs/reversi-network")]
    work: PathBuf,
    /// Go on from these weights, with a new network if they have none [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Stop after this round
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    rounds: u16,
    /// Each round's games, in shards of 500
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(2..))]
    shards: u32,
    /// The depth of the games' searches
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(1..=20))]
    depth: u32,
    /// With this many empty squares or fewer, positions are solved
    #[arg(long, default_value_t = 13, value_parser = value_parser!(u32).range(..=24))]
    solved: u32,
    /// How many rounds' games each fit uses
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u16).range(1..))]
    memory: u16,
    /// The size of the fit's steps, where 1 suits a new network
    #[arg(long, default_value_t = 0.3)]
    rate: f32,
    /// Fit the tables again to this many of the latest shards, at about 5 MB of memory each
    #[arg(long, value_name = "SHARDS", default_value_t = 600)]
    tables: usize,
    /// Measure ProbCut on this percentage of the usual positions; 0 keeps its margins
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u64).range(..=10_000))]
    probcut: u64,
}

pub fn train(options: &Options) -> Result<()> {
    ensure!(0.0 < options.rate && options.rate <= 4.0, "--rate must be above 0 and at most 4");
    let mut weights = options.start.as_deref().map_or_else(|| Ok(Weights::built_in()), load)?;
    let style = Style { depth: options.depth, solved_empties: options.solved, trust: TRUST };
    let folder = |round: u16| options.work.join(format!("round-{round}"));
    let (mut fitted, mut files) = (Vec::new(), Vec::new());
    for round in 1..=options.rounds {
        let (folder, seed) = (folder(round), shards::seed(weights.as_bytes(), round.into()));
        let kept = folder.join("weights.bin");
        // A finished round keeps the games that it has, so that later ones can be made longer.
        let count = if kept.exists() { shards::count(&folder) } else { options.shards.into() };
        files = shards::fill(&folder, 0..count, |shard| {
            let seed = seed ^ shard << 32;
            samples::encode(&selfplay::play(&mut player(&weights), style, GAMES_PER_SHARD, seed))
        })?;
        let (held_out, rest) = files.split_at(files.len().div_ceil(HELD_OUT_PART));
        fitted.push(rest.to_vec());
        weights = made_once(&kept, || {
            let recent = fitted[fitted.len().saturating_sub(options.memory.into())..].concat();
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            let mut new = fit::fit(&recent, &weights, options.rate, &mut rng)?;
            if options.tables > 0 {
                let latest = &recent[recent.len().saturating_sub(options.tables)..];
                new = with_new_tables(&new, fit::useful(latest)?);
            }
            let unseen = fit::useful(held_out)?;
            let [before, after] = [&weights, &new].map(|weights| fit::error(&unseen, weights));
            eprintln!(
                "round {round}: the held-out error went from {before:.3} to {after:.3} discs"
            );
            Ok(new)
        })?;
    }

    if options.probcut > 0 {
        weights = made_once(&folder(options.rounds).join("calibrated.bin"), || {
            let positions = samples::read(&files[..files.len().min(100)])?;
            Ok(weights.with_errors(&errors::measure(&weights, &positions, options.probcut)))
        })?;
    }
    let result = options.work.join("weights.bin");
    write_whole(&result, weights.as_bytes())?;
    eprintln!("wrote {}", result.display());
    Ok(())
}

/// The same network, over tables that are fitted to the labels less its corrections.
fn with_new_tables(weights: &Weights, mut samples: Vec<Sample>) -> Weights {
    for sample in &mut samples {
        sample.discs -= fit::scores(sample.board, weights).1;
    }
    weights.with_tables(&weights.errors(), super::fit::fit(&samples, weights, weights).weights)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_tables_learn_only_what_the_network_misses() {
        let weights = Weights::built_in();
        let style = Style { depth: 1, solved_empties: 0, trust: 0.0 };
        let mut samples = selfplay::play(&mut player(&weights), style, 300, 1);
        for sample in &mut samples {
            let (score, correction) = fit::scores(sample.board, &weights);
            sample.discs = score + correction + 1.0;
        }
        let (unseen, seen) = samples.split_at(2000);
        let fitted = with_new_tables(&weights, seen.to_vec());
        let [before, after] = [&weights, &fitted].map(|weights| fit::error(unseen, weights));
        assert!(after < before / 3.0, "from {before} to {after}");
        assert!(fitted.network() == weights.network());
    }
}
