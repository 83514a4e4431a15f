//! A network's outputs, in the units of the game.

use common::go::Move;

use super::Features;
use super::description::{Readout, softplus};

/// A network's opinion of a position, from the view of the side to move.
///
/// Every number is finite, whatever the weights.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prediction {
    /// For each point in reading order, legal or not.
    pub policy_logits: Vec<f32>,
    /// The same for a pass.
    pub pass_logit: f32,
    /// For each point in reading order: 1 if it will be ours, -1 if the opponent's.
    pub ownership: Vec<f32>,
    /// The chance of a win; a draw counts half here and half in `loss`.
    pub win: f32,
    /// The chance of a loss.
    pub loss: f32,
    /// The chance of a game that a long cycle leaves without a result.
    pub no_result: f32,
    /// The points by which komi would have to change to make the game even.
    pub lead: f32,
    /// The mean of the final score in self-play, given that there is a result.
    pub score_mean: f32,
    /// Its standard deviation.
    pub score_deviation: f32,
    /// From format 9: roughly the moves until the winner is clear, then the errors to expect
    /// in `win - loss` and in the score.
    pub uncertainty: Option<[f32; 3]>,
}

impl Prediction {
    /// The legal moves with their probabilities: points from the bottom left, then the pass.
    pub fn policy(&self, features: &Features) -> Vec<(Move, f32)> {
        let logit = |point| (Move::Play(point), self.policy_logits[features.size.index(point)]);
        let mut moves = Vec::with_capacity(features.legal.len() + 1);
        moves.extend(features.legal.iter().map(logit).chain([(Move::Pass, self.pass_logit)]));
        softmax(&mut moves, |(_, logit)| logit);
        moves
    }
}

/// What the heads' convolutions give.
pub(super) struct Heads {
    pub policy_logits: Vec<f32>,
    pub policy_pooled: Vec<f32>,
    pub ownership_logits: Vec<f32>,
    pub value_pooled: Vec<f32>,
}

impl Readout {
    #[inline(always)] // so that the dense layers are vectorised for the caller's instruction set
    pub(super) fn predict(&self, mut heads: Heads, features: &Features) -> Prediction {
        let mut pass = heads.policy_pooled;
        for layer in &self.to_pass {
            pass = layer.apply(&pass);
        }
        let hidden = self.hidden.apply(&heads.value_pooled);
        let mut outcome = self.to_outcome.apply(&hidden);
        let mut scores = self.to_scores.apply(&hidden);
        let (policy, ownership) = (&mut heads.policy_logits, &mut heads.ownership_logits);
        for values in [&mut pass, &mut outcome, &mut scores, policy, ownership] {
            values.iter_mut().for_each(|x| *x = if x.is_nan() { 0.0 } else { x.clamp(-1e4, 1e4) });
        }

        if !features.no_result_possible() {
            outcome[2] = f32::NEG_INFINITY;
        }
        softmax(&mut outcome, |logit| logit);
        heads.ownership_logits.iter_mut().for_each(|x| *x = 1.0 - 2.0 / ((2.0 * *x).exp() + 1.0));
        let points = |value: f32| value.clamp(-1e4, 1e4);
        Prediction {
            policy_logits: heads.policy_logits,
            pass_logit: pass[0],
            ownership: heads.ownership_logits,
            win: outcome[0],
            loss: outcome[1],
            no_result: outcome[2],
            lead: points(scores[2] * self.units.lead) * (1.0 - outcome[2]),
            score_mean: points(scores[0] * self.units.score_mean),
            score_deviation: points(softplus(scores[1]) * self.units.score_deviation),
            uncertainty: self.uncertainty(&scores).map(|values| values.map(points)),
        }
    }

    fn uncertainty(&self, scores: &[f32]) -> Option<[f32; 3]> {
        let &[_, _, _, time_left, outcome_error, score_error] = scores else { return None };
        let error = |output: f32, unit: f32, unit_in_format_9: f32| match self.format {
            ..10 => softplus(output) * unit_in_format_9,
            10..14 => (softplus(output) * unit).sqrt(),
            14.. => softplus(output / 2.0) * unit.sqrt(),
        };
        Some([
            softplus(time_left) * self.units.time_left,
            error(outcome_error, self.units.outcome_error, 1.0),
            error(score_error, self.units.score_error, 10.0),
        ])
    }
}

pub(super) fn softmax<T>(items: &mut [T], value: impl Fn(&mut T) -> &mut f32) {
    let top = items.iter_mut().map(|item| *value(item)).fold(f32::MIN, f32::max);
    let mut sum = 0.0;
    for x in items.iter_mut().map(&value) {
        *x = (*x - top).exp();
        sum += *x;
    }
    items.iter_mut().for_each(|item| *value(item) /= sum);
}
