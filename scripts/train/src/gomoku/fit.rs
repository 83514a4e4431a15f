//! Fits the weights by Adagrad: values by logistic regression, and ratings by a softmax over moves.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use reversi_proto::gomoku::Weights;
use reversi_proto::gomoku::eval::{SET, SETS, UNIT, rating_features, value_features};

use super::games::Game;
use super::labels::{self, chance};

const EPOCHS: usize = 3;
/// The positions of this many games are shuffled together.
const GAMES_AT_ONCE: usize = 500;
const RATE: f32 = 0.06;

struct Sample {
    values: Vec<(usize, f32)>,
    target: f32,
    /// Each move's features, the best move's first.
    moves: Vec<Vec<u16>>,
}

fn samples(games: &[&Game], start: &Weights) -> Vec<Sample> {
    let mut samples = Vec::new();
    for game in games {
        labels::each(game, start, |state, best, target| {
            let (mut counts, mut moves) = ([0_u16; SETS * SET], vec![best]);
            value_features(state, |feature| counts[feature] += 1);
            let values =
                counts.iter().enumerate().filter(|(_, n)| **n > 0).map(|(f, &n)| (f, n.into()));
            state.candidates(&mut moves);
            let features = |(index, &point)| {
                let mut features = Vec::with_capacity(16);
                rating_features(state, point, |feature| features.push(feature as u16));
                (index == 0 || point != best).then_some(features)
            };
            let moves = moves.iter().enumerate().filter_map(features).collect();
            samples.push(Sample { values: values.collect(), target, moves });
        });
    }
    samples
}

/// The weights, and the last epoch's mean losses of the values and of the ratings.
pub fn fit(games: &[Game], start: &Weights) -> (Weights, [f32; 2]) {
    let mut weights: Vec<f32> =
        start.values().iter().map(|&v| f32::from(v) / UNIT as f32).collect();
    let (mut squares, mut gradient) = (vec![0.1_f32; weights.len()], vec![0.0; weights.len()]);
    let (mut rng, mut order) = (Xoshiro256PlusPlus::seed_from_u64(1), Vec::from_iter(games));
    let (mut losses, mut seen) = ([0.0; 2], 0.0);
    for epoch in 0..EPOCHS {
        let rate = RATE / (1 + epoch) as f32;
        (losses, seen) = ([0.0; 2], 0.0);
        order.shuffle(&mut rng);
        for games in order.chunks(GAMES_AT_ONCE) {
            let mut samples = samples(games, start);
            samples.shuffle(&mut rng);
            for (number, Sample { values, target, moves }) in samples.iter().enumerate() {
                let value = chance(values.iter().map(|&(f, count)| weights[f] * count).sum());
                values.iter().for_each(|&(f, count)| gradient[f] += (value - target) * count);
                let odds = |features: &Vec<u16>| {
                    features.iter().map(|&f| weights[usize::from(f)]).sum::<f32>().exp()
                };
                let odds: Vec<f32> = moves.iter().map(odds).collect();
                let total: f32 = odds.iter().sum();
                for (index, (features, odds)) in moves.iter().zip(&odds).enumerate() {
                    let error = odds / total - f32::from(index == 0);
                    features.iter().for_each(|&f| gradient[usize::from(f)] += error);
                }
                losses = [losses[0] + (value - target).powi(2), losses[1] - (odds[0] / total).ln()];
                seen += 1.0;
                if number % 16 == 0 {
                    for ((weight, square), slope) in
                        weights.iter_mut().zip(&mut squares).zip(&mut gradient)
                    {
                        *square += *slope * *slope;
                        *weight -= rate * std::mem::take(slope) / square.sqrt();
                    }
                }
            }
        }
    }
    let values = weights.iter().map(|weight| (weight * UNIT as f32).round() as i16).collect();
    (Weights::new(values), losses.map(|loss| loss / seen))
}
