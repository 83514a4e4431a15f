//! The root's own treatment: its whole policy, the noise that widens an analysis, and its results
//! without that noise.

use std::f32::consts::TAU;

use common::Color;
use common::go::Move;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::evaluation::Evaluation;
use super::stats::Stats;
use super::tree::Tree;
use crate::net::{Features, Prediction};

/// What the network says of the root beyond an [`Evaluation`].
#[derive(Clone, Debug)]
pub struct Impression {
    /// For each point in reading order and then the pass; `None` where the move is illegal.
    pub policy: Vec<Option<f32>>,
    /// As [`Prediction::uncertainty`].
    pub uncertainty: Option<[f32; 3]>,
}

impl Impression {
    /// The impression, and an evaluation that lists every legal move with its prior at this
    /// temperature. The predictions are one position's, under different symmetries.
    pub fn with_evaluation(
        predictions: &[Prediction],
        features: &Features,
        to_move: Color,
        temperature: f32,
    ) -> (Impression, Evaluation) {
        let mut moves = predictions[0].policy(features);
        for other in &predictions[1..] {
            moves.iter_mut().zip(other.policy(features)).for_each(|(sum, one)| sum.1 += one.1);
        }
        let area = features.size.area();
        let mut policy = vec![None; area + 1];
        for &(mv, sum) in &moves {
            let index = mv.point().map_or(area, |point| features.size.index(point));
            policy[index] = Some(sum / predictions.len() as f32);
        }
        let mean = mean(predictions);
        let evaluation = Evaluation::predicted(&mean, features, to_move);
        let impression = Impression { policy, uncertainty: mean.uncertainty };
        (impression, evaluation.listing(tempered(moves, temperature)))
    }
}

/// The moves, likeliest first, with priors that add up to 1.
fn tempered(mut moves: Vec<(Move, f32)>, temperature: f32) -> Vec<(Move, f32)> {
    moves.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let top = moves[0].1;
    moves.iter_mut().for_each(|(_, prior)| *prior = (*prior / top).powf(1.0 / temperature));
    let sum: f32 = moves.iter().map(|(_, prior)| prior).sum();
    moves.into_iter().map(|(mv, prior)| (mv, prior / sum)).collect()
}

/// The mean of all but the policies.
fn mean(predictions: &[Prediction]) -> Prediction {
    let of = |value: &dyn Fn(&Prediction) -> f32| {
        predictions.iter().map(value).sum::<f32>() / predictions.len() as f32
    };
    let first = &predictions[0];
    let doubt = |kind: usize| of(&|one| one.uncertainty.unwrap_or_default()[kind]);
    Prediction {
        ownership: (0..first.ownership.len()).map(|at| of(&|one| one.ownership[at])).collect(),
        win: of(&|one| one.win),
        loss: of(&|one| one.loss),
        no_result: of(&|one| one.no_result),
        lead: of(&|one| one.lead),
        score_mean: of(&|one| one.score_mean),
        score_deviation: of(&|one| one.score_deviation),
        uncertainty: first.uncertainty.map(|_| [0, 1, 2].map(doubt)),
        ..first.clone()
    }
}

/// KataGo's "wide root noise", for one choice among the root's moves.
pub struct Noise {
    size: f32,
    rng: Xoshiro256PlusPlus,
}

impl Noise {
    /// The noise for the visit with this number, unless its size is zero.
    pub fn new(size: f32, visit: u32) -> Option<Noise> {
        (size > 0.0).then(|| Noise { size, rng: Xoshiro256PlusPlus::seed_from_u64(visit.into()) })
    }

    /// A move's result, with a half-normal bonus every other time, and its flattened prior.
    pub fn blur(&mut self, result: f32, prior: f32) -> (f32, f32) {
        let mut bonus = 0.0;
        if self.rng.random() {
            // The Box-Muller transform.
            let radius = (-2.0 * (1.0 - self.rng.random::<f32>()).ln()).sqrt();
            bonus = (radius * (TAU * self.rng.random::<f32>()).cos()).abs();
        }
        (result + self.size * bonus, prior.powf(1.0 / (1.0 + 4.0 * self.size)))
    }
}

/// The results of the root's own evaluation alone.
pub fn own_results(tree: &Tree) -> Stats {
    let evaluation = tree.root().evaluation.as_ref().expect("the root is evaluated first");
    Stats::of(evaluation.value, tree.root().own_utility, tree.weight_of(evaluation), 1)
}

/// The root's results, with each move counted by no more than the weight that a search without
/// noise would have given it in hindsight. Otherwise every move that was tried only to be shown
/// would make the position look worse for the side to move. This is KataGo's method.
pub fn results_in_hindsight(tree: &Tree) -> Stats {
    let (root, sign) = (tree.root(), tree.to_move.white_sign());
    let children: Vec<(f32, &Stats)> =
        tree.visited(root).map(|(_, prior, child)| (prior, &child.stats)).collect();
    let exploration = tree.exploration(root, children.iter().map(|(_, child)| child.weight).sum());
    // Of equals this takes the last, and so the likeliest.
    let heaviest = children.iter().rev().max_by(|(_, a), (_, b)| a.weight.total_cmp(&b.weight));
    let Some(&(prior, best)) = heaviest else { return root.stats };
    let urgency = sign * best.utility + exploration * prior / (1.0 + best.weight);

    let mut results = own_results(tree);
    for (prior, child) in children {
        // The weight at which the move's urgency would have fallen to the heaviest move's.
        let gap = urgency - sign * child.utility;
        let due = if gap > 0.0 { (exploration * prior / gap - 1.0).ceil() } else { f32::MAX };
        results.add(child, due.clamp(0.0, child.weight));
    }
    results
}
