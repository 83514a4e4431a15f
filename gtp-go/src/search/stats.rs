//! A node's results, and how those of its children combine into them.

use std::f32::consts::FRAC_1_PI;

use super::evaluation::Value;
use super::params::{CAUTION, NOISE_SCALE, UTILITY_RANGE};

/// Weighted means over the evaluations at and below a node, from White's view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    /// About one for each visit: more for sure evaluations, less for moves that proved bad.
    pub weight: f32,
    /// The sum of the squares of the evaluations' weights.
    weight_squares: f32,
    pub utility: f32,
    utility_square: f32,
    pub outcome: f32,
    pub lead: f32,
    pub score: f32,
    score_square: f32,
    pub no_result: f32,
}

impl Stats {
    /// One evaluation that has been visited `visits` times.
    pub fn of(value: Value, utility: f32, weight: f32, visits: u32) -> Stats {
        Stats {
            weight: weight * visits as f32,
            weight_squares: weight * weight * visits as f32,
            utility,
            utility_square: utility * utility,
            outcome: value.outcome,
            lead: value.lead,
            score: value.score,
            score_square: value.score.powi(2) + value.score_deviation.powi(2),
            no_result: value.no_result,
        }
    }

    /// Takes in `other` as if it had this weight.
    pub fn add(&mut self, other: &Stats, weight: f32) {
        self.weight += weight;
        self.weight_squares += other.weight_squares * (weight / other.weight).powi(2);
        let part = weight / self.weight;
        let mix = |mean: &mut f32, value: f32| *mean += part * (value - *mean);
        mix(&mut self.utility, other.utility);
        mix(&mut self.utility_square, other.utility_square);
        mix(&mut self.outcome, other.outcome);
        mix(&mut self.lead, other.lead);
        mix(&mut self.score, other.score);
        mix(&mut self.score_square, other.score_square);
        mix(&mut self.no_result, other.no_result);
    }

    /// Combines the visited children of a node whose mover has this `sign`. They come likeliest
    /// first, each with its prior, which is then used as scratch space.
    pub fn of_children(children: &mut [(Stats, f32)], sign: f32) -> Stats {
        // A plain mean would count every refuted move in full. First, a move that is worse than
        // likelier ones loses the visits that its prior does not explain.
        let (mut total, mut sum, mut priors) = (0.0, 0.0, 0.0);
        for (child, prior) in children.iter_mut() {
            let mut weight = child.weight;
            if priors > 0.0 {
                let (gap, due) =
                    (sum / total - sign * child.utility, 2.0 * total * *prior / priors);
                if gap > 0.0 && weight > due {
                    weight = (due + (weight - due) * (-gap / NOISE_SCALE).exp()).max(1e-6);
                }
            }
            (total, sum, priors) =
                (total + weight, sum + weight * sign * child.utility, priors + *prior);
            *prior = weight;
        }
        // Then weight shifts to the moves that are surely better than the mean.
        let mut shifted = 0.0;
        for (child, weight) in children.iter_mut() {
            let standard_errors =
                (sign * child.utility - sum / total) * (1.5 * weight.sqrt()).sqrt();
            *weight *= (student_t(standard_errors) + 1e-4).sqrt().sqrt();
            shifted += *weight;
        }
        let mut combined = Stats::default();
        children.iter().for_each(|(child, weight)| combined.add(child, weight * total / shifted));
        combined
    }

    pub fn utility_variance(&self) -> f32 {
        (self.utility_square - self.utility.powi(2)).max(0.0)
    }

    pub fn score_deviation(&self) -> f32 {
        (self.score_square - self.score.powi(2)).max(0.0).sqrt()
    }

    /// How far below its mean the utility may still lie.
    pub fn doubt(&self) -> f32 {
        let samples = self.weight.powi(2) / self.weight_squares;
        // A few visits that happen to agree show nothing.
        let variance = self.utility_variance() + UTILITY_RANGE.powi(2) / samples.powi(3);
        CAUTION * (variance / samples).sqrt()
    }
}

/// The distribution function of Student's t with three degrees of freedom.
fn student_t(t: f32) -> f32 {
    let x = t / 3.0_f32.sqrt();
    (0.5 + FRAC_1_PI * (x / (1.0 + x * x) + x.atan())).max(0.0)
}
