//! Fits the network to what the tables miss of the labels, in one pass.
//!
//! The rows take a plain step after every position, since each position picks few of them. The head
//! takes a step of Adam after every batch.

use std::path::PathBuf;

use anyhow::Result;
use bytemuck::{Zeroable, cast_slice_mut, zeroed_box};
use common::reversi::Board;
use fearless_simd::{Level, dispatch};
use rand::Rng;
use rand::seq::SliceRandom;
use reversi_proto::reversi::Weights;
use reversi_proto::reversi::network::views::{PICKS, ROWS, VIEWS};
use reversi_proto::reversi::network::{EMPTIES, Inputs};

use super::super::fit::share;
use super::super::samples::{self, Sample};
use super::floats::{Floats, Head, OUTPUT_UNIT, add};

/// The positions of this many shards are shuffled together.
const SHARDS_AT_ONCE: usize = 100;
const BATCH: usize = 1024;
/// The first steps' sizes, which fall evenly to nothing.
const ROW_RATE: f32 = 0.15;
const HEAD_RATE: f32 = 0.002;
/// A row that is picked more often than this takes smaller steps.
const COMMON: f32 = 1e-4;
/// A larger error, in discs, pulls no harder.
const LARGEST_ERROR: f32 = 12.0;
const MOMENTUM: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.99;

/// Goes through the shards in their order, with steps of `rate` times the usual size.
pub fn fit(shards: &[PathBuf], start: &Weights, rate: f32, rng: &mut impl Rng) -> Result<Weights> {
    let floats = start.network().map_or_else(|| Floats::untrained(rng), Floats::from_network);
    let mut trainer = Trainer::new(floats, &useful(&shards[..shards.len().min(10)])?, start);
    let mut left = shards.len() as f32;
    for some in shards.chunks(SHARDS_AT_ONCE) {
        let mut samples = useful(some)?;
        samples.shuffle(rng);
        for batch in samples.chunks(BATCH) {
            let rate = rate * left.max(0.0) / shards.len() as f32;
            dispatch!(Level::new(), _simd => trainer.learn(batch, start, rate));
            left -= (batch.len() * some.len()) as f32 / samples.len() as f32;
        }
    }
    Ok(start.with_network(&trainer.floats.into_network()))
}

/// The positions of the kind that the engine evaluates.
pub fn useful(shards: &[PathBuf]) -> Result<Vec<Sample>> {
    let mut samples = samples::read(shards)?;
    samples.retain(|sample| EMPTIES.contains(&sample.empties()));
    Ok(samples)
}

/// The tables' score and the network's correction, in discs.
pub fn scores(board: Board, weights: &Weights) -> (f32, f32) {
    let (inputs, score) = Inputs::read(board, weights);
    let correction = weights.network().map_or(0, |net| net.correction(Some(Level::new()), &inputs));
    (score, correction as f32 / 16.0)
}

/// The root mean square error in discs, in which close positions count most.
pub fn error(samples: &[Sample], weights: &Weights) -> f32 {
    let (mut squares, mut shares) = (0.0, 0.0);
    for sample in samples {
        let (score, correction) = scores(sample.board, weights);
        squares += f64::from(share(score) * (score + correction - sample.discs).powi(2));
        shares += f64::from(share(score));
    }
    (squares / shares).sqrt() as f32
}

struct Trainer {
    floats: Floats,
    /// The size of each row's steps.
    paces: Vec<f32>,
    slopes: Box<Head>,
    /// Adam's means of each of the head's slopes, and of its square.
    moments: Vec<[f32; 2]>,
    steps: i32,
}

impl Trainer {
    /// `samples` show how often each row is picked.
    fn new(floats: Floats, samples: &[Sample], tables: &Weights) -> Trainer {
        let mut counts = vec![0_u32; ROWS];
        for sample in samples {
            let (inputs, _) = Inputs::read(sample.board, tables);
            (0..VIEWS * PICKS).for_each(|n| counts[inputs.row(n / PICKS, n % PICKS)] += 1);
        }
        let common = COMMON * (VIEWS * samples.len().max(1)) as f32;
        let pace = |count: u32| ROW_RATE * (common / (common + count as f32)).sqrt();
        Trainer {
            floats,
            paces: counts.into_iter().map(pace).collect(),
            slopes: zeroed_box(),
            moments: vec![[0.0; 2]; size_of::<Head>() / size_of::<f32>()],
            steps: 0,
        }
    }

    #[inline(always)]
    fn learn(&mut self, batch: &[Sample], tables: &Weights, rate: f32) {
        for sample in batch {
            let (inputs, score) = Inputs::read(sample.board, tables);
            let pass = self.floats.forward(&inputs);
            let error =
                (score + pass.correction - sample.discs).clamp(-LARGEST_ERROR, LARGEST_ERROR);
            let slope = share(score) * error / OUTPUT_UNIT;
            let views = self.floats.backward(&inputs, &pass, slope, &mut self.slopes);
            for view in 0..VIEWS {
                let (own, lent) = (views[view], views[view ^ 1]);
                for pick in 0..PICKS {
                    let row = inputs.row(view, pick);
                    let (step, halves) = (-rate * self.paces[row], &mut self.floats.rows[row].0);
                    add(&mut halves[0], step, &own);
                    add(&mut halves[1], step, &lent);
                }
            }
        }
        self.step_head(rate);
    }

    #[inline(always)]
    fn step_head(&mut self, rate: f32) {
        self.steps += 1;
        let rate = rate * HEAD_RATE * (1.0 - SQUARE_MEMORY.powi(self.steps)).sqrt();
        let [weights, slopes] = [&mut *self.floats.head, &mut *self.slopes]
            .map(|head| cast_slice_mut::<_, f32>(std::slice::from_mut(head)));
        for ((weight, &slope), [mean, square]) in
            weights.iter_mut().zip(&*slopes).zip(&mut self.moments)
        {
            // The small terms keep unused weights' moments from becoming subnormal, which is slow.
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope + 1e-20;
            *square = SQUARE_MEMORY * *square + (1.0 - SQUARE_MEMORY) * (slope * slope + 1e-4);
            *weight -= rate * *mean / square.sqrt();
        }
        *self.slopes = Head::zeroed();
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use reversi_proto::reversi::Errors;

    use super::*;
    use crate::reversi::{player, selfplay};

    #[test]
    fn a_new_network_learns_a_rule_that_holds_in_games_that_it_has_not_seen() {
        let (zero, mut rng) =
            (Weights::new(&Errors::default(), []), Xoshiro256PlusPlus::seed_from_u64(1));
        let style = selfplay::Style { depth: 1, solved_empties: 0, trust: 0.0 };
        let mut samples = selfplay::play(&mut player(&zero), style, 1000, 1);
        for Sample { board, discs } in &mut samples {
            let on_top_or_bottom = |discs: u64| (discs & 0xff00_0000_0000_00ff).count_ones() as f32;
            let on_a_side = |discs: u64| (discs & 0x8181_8181_8181_8181).count_ones() as f32;
            let lead = |count: &dyn Fn(u64) -> f32| count(board.own) - count(board.other);
            *discs = lead(&on_top_or_bottom) + lead(&on_a_side);
        }
        let (unseen, seen) = samples.split_at_mut(3000);
        seen.shuffle(&mut rng);
        let mut trainer = Trainer::new(Floats::untrained(&mut rng), seen, &zero);
        seen.chunks(BATCH / 8).for_each(|batch| trainer.learn(batch, &zero, 0.5));
        let fitted = zero.with_network(&trainer.floats.into_network());
        let [before, after] = [&zero, &fitted].map(|weights| error(unseen, weights));
        assert!(after < before / 3.0, "from {before} to {after}");
    }
}
