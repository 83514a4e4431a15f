//! Measures how well shallow searches predict deep ones, which sets ProbCut's margins.

use rayon::prelude::*;
use reversi_proto::reversi::patterns::{self, PHASES};
use reversi_proto::reversi::{Errors, Weights};

use super::samples::Sample;

/// For each phase, and for each number of empty squares that is solved.
const POSITIONS: u64 = 80;
/// A scale near 0 would come from chance, in a trial with few positions.
const LEAST_ERROR: f32 = 1.0;

pub fn measure(weights: &Weights, samples: &[Sample], percent: u64) -> Errors {
    let count = (POSITIONS * percent).div_ceil(100) as usize;
    // The scores of some positions with these empties, searched to each of these rising depths.
    let scores = |empties: u32, depths: &[u32]| -> Vec<Vec<f32>> {
        let chosen: Vec<_> =
            samples.iter().filter(|s| s.empties() == empties).take(count).collect();
        let search = |sample: &&Sample| {
            let mut player = super::player(weights);
            depths.iter().map(|&depth| player.plain_score(sample.board, depth)).collect()
        };
        chosen.par_iter().map(search).collect()
    };
    let deviation = |scores: &[Vec<f32>], shallow: usize, deep: usize| {
        let squares: f32 =
            scores.iter().map(|scores| (scores[deep] - scores[shallow]).powi(2)).sum();
        (squares / scores.len().max(1) as f32).sqrt().max(LEAST_ERROR)
    };

    let mut errors = Errors::default();
    let depths: Vec<u32> = (0..Errors::DEPTHS as u32).collect();
    for phase in 0..PHASES {
        let empties =
            (1..).find(|&empties| patterns::phase(empties) == phase).expect("each phase has some");
        let scores = scores(empties, &depths);
        let error =
            |depth| deviation(&scores, Errors::shallow_depth(depth as u32, false) as usize, depth);
        errors.midgame[phase] = std::array::from_fn(error);
    }
    errors.endgame = std::array::from_fn(|empties| {
        let empties = empties as u32;
        // The steps between prepare the table, which makes the solve much quicker.
        let depths = [Errors::shallow_depth(empties, true), empties / 2, empties];
        deviation(&scores(empties, &depths), 0, 2)
    });
    errors
}
