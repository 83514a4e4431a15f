//! Measures how well shallow searches predict deep ones, which sets ProbCut's margins.

use rayon::prelude::*;
use reversi_proto::reversi::{Errors, Weights};

use super::samples::Sample;

/// For each stage, in the midgame and again in the endgame.
const POSITIONS: u64 = 300;
const DEEPEST: u32 = 8;
/// Stages with more empty squares take the endgame's scale of the last one that is solved.
const MOST_SOLVED_EMPTIES: u32 = 19;
/// Lopsided games swing more, but no cut there decides one.
const MOST_LEAD: f32 = 24.0;
/// A scale near 0 would come from chance, in a trial with few positions.
const LEAST_SCALE: f32 = 1.0;

pub fn measure(weights: &Weights, samples: &[Sample], percent: u64) -> Errors {
    let count = (POSITIONS * percent).div_ceil(100) as usize;
    let scale = |stage: usize, is_exact: bool| {
        let wanted =
            |s: &&Sample| Errors::stage(s.empties()) == stage && s.discs.abs() <= MOST_LEAD;
        let chosen: Vec<_> = samples.iter().filter(wanted).step_by(3).take(count).collect();
        let sums = chosen.par_chunks(10).flat_map_iter(|samples| {
            let mut player = super::player(weights);
            samples.iter().map(move |sample| {
                player.forget();
                let empties = sample.empties();
                let deep = if is_exact { empties } else { DEEPEST.min(empties) - empties % 2 };
                // Whoever moves last looks better than they are, so the depths share their parity.
                let depths: Vec<u32> = (deep % 2..deep.min(DEEPEST)).step_by(2).collect();
                let scores: Vec<f32> =
                    depths.iter().map(|&depth| player.plain_score(sample.board, depth)).collect();
                let truth = player.plain_score(sample.board, deep);
                let squares: f32 = scores.iter().map(|score| (score - truth).powi(2)).sum();
                (squares, depths.iter().map(|&depth| Errors::variance(depth, deep)).sum::<f32>())
            })
        });
        let (squares, variances): (Vec<f32>, Vec<f32>) = sums.unzip();
        (squares.iter().sum::<f32>() / variances.iter().sum::<f32>()).sqrt().max(LEAST_SCALE)
    };

    let solved: Vec<f32> =
        (0..=Errors::stage(MOST_SOLVED_EMPTIES)).map(|stage| scale(stage, true)).collect();
    Errors {
        midgame: std::array::from_fn(|stage| scale(stage, false)),
        endgame: std::array::from_fn(|stage| solved[stage.min(solved.len() - 1)]),
    }
}
