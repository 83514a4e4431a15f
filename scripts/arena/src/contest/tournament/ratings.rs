//! Elo ratings for all the entrants at once, by the model of Bradley and Terry.
//!
//! Each entrant is also given one drawn game against an average opponent. That keeps finite the
//! rating of one who has won every game, and soon counts for nothing.

use std::f64::consts::LN_10;

use crate::contest::statistics::Z_95;

const ELO_PER_LOG_ODDS: f64 = 400.0 / LN_10;
const PRIOR_GAMES: f64 = 1.0;
const MAX_STEPS: usize = 200;
/// In log-odds. Newton's method can overshoot with longer steps.
const LONGEST_STEP: f64 = 1.0;
const TOLERANCE: f64 = 1e-9;

/// A row for each entrant, and a column for each.
type Matrix = Vec<Vec<f64>>;

/// Each entrant's rating, with 0 as their mean, then the ends of its 95% interval. `points[a][b]` is
/// what a scored against b, where a game is worth 1 to the two together.
///
/// The interval is from the curvature of the likelihood. Draws and paired openings make results vary
/// less than the model has it, so that it errs on the wide side.
pub fn ratings(points: &[Vec<f64>]) -> Vec<[f64; 3]> {
    let count = points.len();
    let (mut strengths, mut covariance) = (vec![0.0; count], Matrix::new());
    for _ in 0..MAX_STEPS {
        let (gradient, information) = derivatives(points, &strengths);
        covariance = inverse(information);
        let steps: Vec<f64> = covariance.iter().map(|row| dot(row, &gradient)).collect();
        let longest = steps.iter().fold(0.0_f64, |longest, step| longest.max(step.abs()));
        if longest < TOLERANCE {
            break;
        }
        let scale = (LONGEST_STEP / longest).min(1.0);
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += scale * step);
    }
    let rating = |entrant: usize| {
        // These weights take the mean from the entrant's own strength.
        let weights: Vec<f64> =
            (0..count).map(|other| f64::from(other == entrant) - 1.0 / count as f64).collect();
        let spread: Vec<f64> = covariance.iter().map(|row| dot(row, &weights)).collect();
        let (centre, radius) = (dot(&weights, &strengths), Z_95 * dot(&weights, &spread).sqrt());
        [centre, centre - radius, centre + radius].map(|log_odds| log_odds * ELO_PER_LOG_ODDS)
    };
    (0..count).map(rating).collect()
}

/// The gradient of the log-likelihood, and Fisher's information.
fn derivatives(points: &[Vec<f64>], strengths: &[f64]) -> (Vec<f64>, Matrix) {
    let count = points.len();
    let (mut gradient, mut information) = (vec![0.0; count], vec![vec![0.0; count]; count]);
    let expected = |lead: f64| 1.0 / (1.0 + (-lead).exp());
    for a in 0..count {
        let share = expected(strengths[a]);
        gradient[a] = PRIOR_GAMES * (0.5 - share);
        information[a][a] = PRIOR_GAMES * share * (1.0 - share);
        for b in (0..count).filter(|&b| b != a) {
            let (games, share) =
                (points[a][b] + points[b][a], expected(strengths[a] - strengths[b]));
            gradient[a] += points[a][b] - games * share;
            information[a][b] = -games * share * (1.0 - share);
            information[a][a] += games * share * (1.0 - share);
        }
    }
    (gradient, information)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// By Gauss and Jordan, in place. A positive definite matrix needs no exchange of rows.
fn inverse(mut matrix: Matrix) -> Matrix {
    for k in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[k][k], 1.0);
        matrix[k].iter_mut().for_each(|value| *value /= pivot);
        let pivot_row = matrix[k].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != k) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, above)| *value -= factor * above);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn two_entrants_share_the_textbook_lead_and_its_error() {
        // 75% is 190.85 Elo, and in 10,000 games its standard error is 4.012.
        let [rating, low, high] = ratings(&[vec![0.0, 7500.0], vec![2500.0, 0.0]])[0];
        assert!((rating - 95.42).abs() < 0.05, "{rating}");
        assert!(((high - low) / Z_95 - 4.012).abs() < 0.01, "{low} to {high}");
    }

    #[test]
    fn one_sided_results_give_finite_ratings_in_order() {
        for games in [1.0, 10.0, 1e7] {
            let beats = |a: usize| (0..8).map(|b| if a < b { games } else { 0.0 }).collect();
            let found = ratings(&(0..8).map(beats).collect::<Matrix>());
            assert!(found.is_sorted_by(|a, b| a[0] > b[0]), "{found:?}");
            assert!(found.iter().all(|[at, low, high]| low < at && at < high && high.is_finite()));
            assert!((found[0][0] + found[7][0]).abs() < 0.01, "{found:?}");
        }
    }

    #[test]
    fn the_intervals_hold_the_true_ratings_95_times_in_100() {
        let (truth, mut held) = ([-200.0, -50.0, 0.0, 100.0, 150.0_f64], 0);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..400 {
            let mut points = vec![vec![0.0; 5]; 5];
            for (a, b) in (0..5).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let chance = 1.0 / (1.0 + 10_f64.powf((truth[b] - truth[a]) / 400.0));
                let wins = (0..20).filter(|_| rng.random_bool(chance)).count() as f64;
                (points[a][b], points[b][a]) = (wins, 20.0 - wins);
            }
            let found = ratings(&points).into_iter().zip(truth);
            held += found.filter(|([_, low, high], rating)| (low..high).contains(&rating)).count();
        }
        assert!((1860..=1940).contains(&held), "{held} of 2000");
    }
}
