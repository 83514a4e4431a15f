//! Fits the network with Adam: its value by logistic regression, and its ratings by a softmax over
//! the moves. Each side's weights are the sum of its own and of shared ones, so that every rule
//! learns from the others' games.

use bytemuck::{cast_slice, cast_slice_mut, zeroed_vec};
use common::Color;
use common::games::gomoku::Rule;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use reversi_proto::gomoku::Weights;
use reversi_proto::gomoku::eval::{CHANNELS, POOL_SCALE, Side, WIDTH, add, dot, turned};
use reversi_proto::gomoku::lines::Lines;

use super::games::{Game, RULES};
use super::labels::{Sample, chance, samples};

/// The positions of this many games are shuffled together.
const GAMES_AT_ONCE: usize = 1500;
const BATCH: usize = 256;
/// The first step's size, which falls evenly to nothing.
const RATE: f32 = 0.004;
/// A side's own weights move this much more slowly than the shared ones.
const OWN_PACE: f32 = 0.3;
const DECAY: f32 = 0.03;
const MOMENTUM: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.99;
/// How much the value's loss counts beside the ratings'.
const VALUE_WEIGHT: f32 = 4.0;
const SIDE_LENGTH: usize = size_of::<Side>() / size_of::<f32>();

/// Random weights, the same for every side.
pub fn untrained() -> Weights {
    let (mut sides, mut rng) = (zeroed_vec::<Side>(1), Xoshiro256PlusPlus::seed_from_u64(1));
    cast_slice_mut::<_, f32>(&mut sides).fill_with(|| rng.random_range(-0.1..0.1));
    sides[0].lines.iter_mut().flatten().flatten().for_each(|weight| *weight *= 0.3);
    Weights::new(&sides.repeat(Weights::SIDES))
}

/// The weights, and the last epoch's mean losses of the values and of the ratings.
pub fn fit(games: &[Game], start: &Weights, epochs: usize) -> (Weights, [f32; 2]) {
    let mut trainer = Trainer::new(start);
    let (mut rng, mut order) = (Xoshiro256PlusPlus::seed_from_u64(1), Vec::from_iter(games));
    let (mut losses, mut seen, mut games_left) = ([0.0; 2], 0, epochs * games.len());
    for _ in 0..epochs {
        (losses, seen) = ([0.0; 2], 0);
        order.shuffle(&mut rng);
        for some in order.chunks(GAMES_AT_ONCE) {
            let mut samples: Vec<_> = some.iter().flat_map(|game| samples(game, start)).collect();
            samples.shuffle(&mut rng);
            for (number, batch) in samples.chunks(BATCH).enumerate() {
                let done = (number * BATCH * some.len()) as f32 / samples.len() as f32;
                add(&mut losses, 1.0, &trainer.learn(batch));
                trainer.step(RATE * (games_left as f32 - done) / (epochs * games.len()) as f32);
            }
            (seen, games_left) = (seen + samples.len(), games_left - some.len());
        }
    }
    (Weights::new(&trainer.sides), losses.map(|loss| loss / seen as f32))
}

/// The same losses on games that the weights were not fitted to.
pub fn losses(games: &[Game], weights: &Weights) -> [f32; 2] {
    let samples: Vec<_> = games.iter().flat_map(|game| samples(game, weights)).collect();
    Trainer::new(weights).learn(&samples).map(|loss| loss / samples.len() as f32)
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

    /// Adds a batch's slopes, and gives its losses.
    fn learn(&mut self, batch: &[Sample]) -> [f32; 2] {
        let mut losses = [0.0; 2];
        for rule in RULES {
            let (kinds, side) = (Lines::of(rule).kinds(), |color| Weights::side(rule, color));
            let line =
                |kind| bytemuck::cast(Color::BOTH.map(|c| self.sides[side(c)].line(kind, c)));
            let lines: Vec<[f32; WIDTH]> = kinds.iter().map(line).collect();
            let mut line_slopes = vec![[0.0; WIDTH]; kinds.len()];
            for sample in batch.iter().filter(|sample| sample.rule == rule) {
                add(&mut losses, 1.0, &self.learn_one(rule, sample, &lines, &mut line_slopes));
            }
            for (kind, slope) in kinds.iter().zip(&line_slopes).filter(|(_, s)| **s != [0.0; WIDTH])
            {
                for (color, slope) in Color::BOTH.into_iter().zip(slope.as_chunks::<CHANNELS>().0) {
                    let rows = self.slopes[side(color)].lines.as_flattened_mut();
                    kind.features(color).for_each(|feature| add(&mut rows[feature], 1.0, slope));
                }
            }
        }
        losses
    }

    /// The network forwards and backwards, on one position.
    fn learn_one(
        &mut self,
        rule: Rule,
        sample: &Sample,
        lines: &[[f32; WIDTH]],
        line_slopes: &mut [[f32; WIDTH]],
    ) -> [f32; 2] {
        let (context, mover) = (&sample.context, sample.context.mover);
        let (side, slopes) =
            (&self.sides[Weights::side(rule, mover)], &mut self.slopes[Weights::side(rule, mover)]);
        let (mut pool, mut points) = ([0.0; WIDTH], Vec::with_capacity(sample.points.len()));
        for kinds in &sample.points {
            let mut sum = lines[usize::from(kinds[0])];
            kinds[1..].iter().for_each(|&kind| add(&mut sum, 1.0, &lines[usize::from(kind)]));
            sum.iter_mut()
                .for_each(|channel| *channel = if *channel > 0.0 { *channel } else { 0.0 });
            add(&mut pool, 1.0, &sum);
            points.push(sum);
        }
        let pool = turned(pool, mover);
        let hidden = side.hidden(&pool, context);
        let (value, taste) =
            (chance(dot(&hidden, &side.value)), turned(side.taste(&hidden), mover));
        let rating = |(distances, point): (&[u8; 3], _)| {
            let placing =
                distances.iter().zip(&side.distances).map(|(&n, row)| row[usize::from(n)]);
            dot(point, &taste) + placing.sum::<f32>()
        };
        let mut errors: Vec<f32> = sample.moves.iter().zip(&points).map(rating).collect();
        let highest = errors.iter().copied().fold(f32::MIN, f32::max);
        errors.iter_mut().for_each(|rating| *rating = (*rating - highest).max(-20.0).exp());
        let total: f32 = errors.iter().sum();
        errors.iter_mut().for_each(|odds| *odds /= total);
        let losses = [(value - sample.target).powi(2), -errors[0].ln()];
        errors[0] -= 1.0;

        let mut taste_slope = [0.0; WIDTH];
        for ((&error, point), distances) in errors.iter().zip(&points).zip(&sample.moves) {
            add(&mut taste_slope, error, point);
            distances
                .iter()
                .zip(&mut slopes.distances)
                .for_each(|(&n, row)| row[usize::from(n)] += error);
        }
        let (taste_slope, value_slope) =
            (turned(taste_slope, mover), VALUE_WEIGHT * (value - sample.target));
        add(&mut slopes.usual_taste, 1.0, &taste_slope);
        add(&mut slopes.value, value_slope, &hidden);
        let hidden_slope = std::array::from_fn(|unit| {
            if hidden[unit] <= 0.0 {
                return 0.0;
            }
            add(&mut slopes.taste[unit], hidden[unit], &taste_slope);
            value_slope * side.value[unit] + dot(&side.taste[unit], &taste_slope)
        });
        add(&mut slopes.threats[context.threats], 1.0, &hidden_slope);
        let pool_slope = std::array::from_fn(|channel| {
            add(&mut slopes.pooled[channel], POOL_SCALE * pool[channel], &hidden_slope);
            POOL_SCALE * dot(&side.pooled[channel], &hidden_slope)
        });
        let pool_slope = turned(pool_slope, mover);
        for (index, (kinds, point)) in sample.points.iter().zip(&points).enumerate() {
            let mut slope = pool_slope;
            add(&mut slope, errors.get(index).copied().unwrap_or(0.0), &taste);
            (0..WIDTH).for_each(|n| slope[n] = if point[n] > 0.0 { slope[n] } else { 0.0 });
            for &kind in kinds.iter().filter(|&&kind| kind != 0) {
                add(&mut line_slopes[usize::from(kind)], 1.0, &slope);
            }
        }
        losses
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
        let (fitted, _) = fit(seen, &start, 4);
        let [before, after] = [&start, &fitted].map(|weights| losses(unseen, weights)[1]);
        assert!(after < 0.9 * before, "from {before} to {after}");
    }
}
