//! Elo with its interval, and the sequential probability ratio test.
//!
//! The games of a round share an opening, so they are not independent: a round is the unit.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};

/// The standard errors on each side of a 95% interval.
pub const Z_95: f64 = 1.959_964;
/// A score of 0% or 100% has no finite Elo, and JSON has no infinity.
pub const ELO_LIMIT: f64 = 2000.0;
/// The chance of each of the test's two errors.
const ERROR_RATE: f64 = 0.05;

/// An engine's points in one round, or in as much of it as has been played.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub points: f64,
    pub games: u32,
}

/// The lead in Elo that gives this share of the points.
pub fn elo_of(share: f64) -> f64 {
    (-400.0 * (1.0 / share.clamp(0.0, 1.0) - 1.0).log10()).clamp(-ELO_LIMIT, ELO_LIMIT) + 0.0
}

fn share_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The share of the points, then the ends of its 95% interval.
///
/// This is Wilson's interval, for as many independent games as would vary as much as these do.
/// If they do not vary at all, that says little, and each game counts as one.
pub fn share(units: &[Unit]) -> [f64; 3] {
    let games: f64 = units.iter().map(|unit| f64::from(unit.games)).sum();
    if units.is_empty() {
        return [0.5, 0.0, 1.0];
    }
    let share = units.iter().map(|unit| unit.points).sum::<f64>() / games;
    let squares: f64 =
        units.iter().map(|unit| (unit.points - share * f64::from(unit.games)).powi(2)).sum();
    let independent =
        if squares > 1e-9 { share * (1.0 - share) * games * games / squares } else { games };
    let spread = Z_95 * Z_95 / independent;
    let radius = (spread * share * (1.0 - share) + spread * spread / 4.0).sqrt();
    let end = |sign: f64| (share + spread / 2.0 + sign * radius) / (1.0 + spread);
    [share, end(-1.0).clamp(0.0, share), end(1.0).clamp(share, 1.0)]
}

/// A test of whether A's lead is `elo0` (H0) or `elo1` (H1).
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

impl Sprt {
    /// The log-likelihood ratio must pass this, either way, for a decision.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio, in Van den Bergh's normal approximation, from how many rounds gave
    /// A each score, in equal steps from none to all: for two seats 0, ½, 1, 1½ and 2 points.
    ///
    /// One more round, spread over all the scores, keeps a few equal ones from deciding it.
    pub fn ratio(self, counts: &[usize]) -> f64 {
        let scores = counts.len() as f64;
        let counts: Vec<f64> = counts.iter().map(|&count| count as f64 + 1.0 / scores).collect();
        let rounds: f64 = counts.iter().sum();
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            let term = |(i, count): (usize, &f64)| count * value(i as f64 / (scores - 1.0));
            counts.iter().enumerate().map(term).sum::<f64>() / rounds
        };
        let share = mean_of(&|x| x);
        let (low, high) = (share_of(self.elo0), share_of(self.elo1));
        rounds * (high - low) * (2.0 * share - low - high)
            / (2.0 * mean_of(&|x| (x - share).powi(2)))
    }
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Sprt> {
        let (elo0, elo1) = text.split_once(',').context("expected ELO0,ELO1, such as 0,10")?;
        let (elo0, elo1): (f64, f64) = (elo0.trim().parse()?, elo1.trim().parse()?);
        ensure!(
            -ELO_LIMIT <= elo0 && elo0 < elo1 && elo1 <= ELO_LIMIT,
            "ELO0 must be below ELO1, and both within {ELO_LIMIT}"
        );
        Ok(Sprt { elo0, elo1 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pairs in which A scored 0, ½, 1, 1½ and 2 points.
    fn pairs(counts: [usize; 5]) -> Vec<Unit> {
        (0..5).flat_map(|i| vec![Unit { points: i as f64 / 2.0, games: 2 }; counts[i]]).collect()
    }

    fn elo(units: &[Unit]) -> [f64; 3] {
        share(units).map(elo_of)
    }

    fn assert_near<const N: usize>(got: [f64; N], expected: [f64; N], tolerance: f64) {
        assert!(got.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance), "{got:?}");
    }

    #[test]
    fn single_games_get_the_textbook_wilson_interval() {
        // Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263.
        let games: Vec<Unit> =
            (0..263).map(|i| Unit { points: f64::from(i < 81), games: 1 }).collect();
        assert_near(elo(&games).map(share_of), [81.0 / 263.0, 0.2553, 0.3662], 1e-4);
        assert_near([elo_of(0.75), elo_of(0.5), elo_of(0.1)], [190.85, 0.0, -381.70], 0.01);
    }

    #[test]
    fn many_pairs_agree_with_the_usual_normal_interval() {
        // The mean is 0.525, and its standard error 0.00746.
        assert_near(elo(&pairs([50, 200, 400, 300, 50])), [17.39, 7.22, 27.59], 0.05);
    }

    #[test]
    fn matches_without_variety_still_have_an_interval() {
        assert_near(elo(&pairs([0, 0, 0, 0, 10])), [ELO_LIMIT, elo_of(0.8389), ELO_LIMIT], 0.1);
        assert_near(elo(&pairs([0, 0, 10, 0, 0])).map(share_of), [0.5, 0.2993, 0.7007], 1e-4);
    }

    #[test]
    fn the_ratio_agrees_with_the_exact_generalised_one() {
        // The expected values maximise the likelihood of the five counts under each hypothesis.
        let test = Sprt { elo0: 0.0, elo1: 10.0 };
        assert_near(
            [test.ratio(&[50, 200, 400, 300, 50]), test.ratio(&[120, 800, 2100, 780, 110])],
            [4.515, -13.673],
            0.1,
        );
        assert_near([Sprt::bound()], [2.944], 0.001);
        assert!(test.ratio(&[0, 0, 0, 0, 3]) < Sprt::bound());
    }
}
