//! Fits the network with Adam: its value by logistic regression, and its ratings by a softmax over
//! the moves. Each side's weights are the sum of its own and of shared ones, so that every rule
//! learns from the others' games.

use bytemuck::{cast_slice, cast_slice_mut, zeroed_vec};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use reversi_proto::gomoku::Weights;
use reversi_proto::gomoku::eval::Side;

use super::games::Game;
use super::labels::samples;
use super::slopes;

/// The positions of this many games are shuffled together.
const GAMES_AT_ONCE: usize = 3000;
const BATCH: usize = 1024;
/// The first step's size in a fit from random weights.
pub const FIRST_RATE: f32 = 0.006;
/// The same in a later fit.
pub const LATER_RATE: f32 = 0.0015;
/// A side's own weights move this much more slowly than the shared ones.
const OWN_PACE: f32 = 0.3;
const DECAY: f32 = 0.03;
const MOMENTUM: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.99;
const SIDE_LENGTH: usize = size_of::<Side>() / size_of::<f32>();

/// Random weights, the same for every side.
pub fn untrained() -> Weights {
    let (mut sides, mut rng) = (zeroed_vec::<Side>(1), Xoshiro256PlusPlus::seed_from_u64(1));
    cast_slice_mut::<_, f32>(&mut sides).fill_with(|| rng.random_range(-0.1..0.1));
    sides[0].lines.iter_mut().flatten().flatten().for_each(|weight| *weight *= 0.3);
    sides[0].gates.as_flattened_mut().fill(Default::default());
    sides[0].interests.as_flattened_mut().fill(Default::default());
    Weights::new(&sides.repeat(Weights::SIDES))
}

/// New weights. The steps' size falls evenly from `rate` to nothing.
pub fn fit(games: &[Game], start: &Weights, epochs: usize, rate: f32) -> Weights {
    let mut trainer = Trainer::new(start);
    let (mut rng, mut order) = (Xoshiro256PlusPlus::seed_from_u64(1), Vec::from_iter(games));
    let mut games_left = epochs * games.len();
    for _ in 0..epochs {
        order.shuffle(&mut rng);
        for some in order.chunks(GAMES_AT_ONCE) {
            let mut samples: Vec<_> = some.iter().flat_map(|game| samples(game, start)).collect();
            samples.shuffle(&mut rng);
            for (number, batch) in samples.chunks(BATCH).enumerate() {
                let done = (number * BATCH * some.len()) as f32 / samples.len() as f32;
                slopes::add_batch(batch, &trainer.sides, &mut trainer.slopes);
                trainer.step(rate * (games_left as f32 - done) / (epochs * games.len()) as f32);
            }
            games_left -= some.len();
        }
    }
    Weights::new(&trainer.sides)
}

/// The mean losses of the values and of the ratings.
pub fn losses(games: &[Game], weights: &Weights) -> [f32; 2] {
    let samples: Vec<_> = games.iter().flat_map(|game| samples(game, weights)).collect();
    let unused = &mut zeroed_vec(Weights::SIDES);
    slopes::add_batch(&samples, weights.sides(), unused).map(|loss| loss / samples.len() as f32)
}

struct Trainer {
    sides: Vec<Side>,
    slopes: Vec<Side>,
    /// Adam's means of the slope and of its square: for each side's own weights, then the shared.
    moments: [Vec<f32>; 2],
    steps: i32,
}

impl Trainer {
    fn new(start: &Weights) -> Trainer {
        let moments = [(); 2].map(|()| vec![0.0; (Weights::SIDES + 1) * SIDE_LENGTH]);
        Trainer {
            sides: start.sides().to_vec(),
            slopes: zeroed_vec(Weights::SIDES),
            moments,
            steps: 0,
        }
    }

    /// Moves the weights against the slopes, and clears those.
    fn step(&mut self, rate: f32) {
        self.steps += 1;
        let rate = rate * (1.0 - SQUARE_MEMORY.powi(self.steps)).sqrt();
        let mut steps = cast_slice::<_, f32>(&self.slopes).to_vec();
        let shared = |n| (0..Weights::SIDES).map(|side| steps[side * SIDE_LENGTH + n]).sum::<f32>();
        steps.extend((0..SIDE_LENGTH).map(shared).collect::<Vec<_>>());
        let [means, squares] = &mut self.moments;
        for ((step, mean), square) in steps.iter_mut().zip(means).zip(squares) {
            // The small terms keep unused weights' moments from becoming subnormal, which is slow.
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * *step + 1e-20;
            *square = SQUARE_MEMORY * *square + (1.0 - SQUARE_MEMORY) * (*step * *step + 1e-3);
            *step = *mean / square.sqrt();
        }
        let (own, shared) = steps.split_at(Weights::SIDES * SIDE_LENGTH);
        let sides = cast_slice_mut::<_, f32>(&mut self.sides).chunks_mut(SIDE_LENGTH);
        for (weights, own) in sides.zip(own.chunks(SIDE_LENGTH)) {
            for ((weight, own), shared) in weights.iter_mut().zip(own).zip(shared) {
                *weight -= rate * (OWN_PACE * own + shared + DECAY * *weight);
            }
        }
        cast_slice_mut::<_, f32>(&mut self.slopes).fill(0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gomoku::games::play;

    #[test]
    fn a_fit_learns_to_predict_the_moves_of_games_that_it_has_not_seen() {
        let (games, start) = (play(&Weights::built_in(), 100, 120, 1), untrained());
        let (unseen, seen) = games.split_at(20);
        let fitted = fit(seen, &start, 12, FIRST_RATE);
        let [before, after] = [&start, &fitted].map(|weights| losses(unseen, weights)[1]);
        assert!(after < 0.9 * before, "from {before} to {after}");
    }
}
