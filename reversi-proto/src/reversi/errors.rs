//! How far a deep search strays from a shallow one.
//!
//! Each further move of depth changes a score by an independent amount, and by less the deeper
//! the search already is. Measured, the variance between two depths is close to the logarithm of
//! their ratio, times a scale for the stage of the game. So any depth can predict any other.

use super::params::SELECTIVITIES;
use super::{DISC, Score};

/// Added to both depths, so that depth 0 fits the logarithm too.
const DEPTH_OFFSET: f32 = 1.5;
const EMPTIES_PER_STAGE: usize = 4;

/// The scales of the errors, in discs, by stage of the game from the last.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Errors {
    /// Where the deep search stops short of the end.
    pub midgame: [f32; Errors::STAGES],
    /// Where it is exact.
    pub endgame: [f32; Errors::STAGES],
}

impl Errors {
    /// Stages of the game, each with scales of its own.
    pub const STAGES: usize = 15;

    /// The stage of a board with this many empty squares.
    #[inline(always)]
    pub fn stage(empties: u32) -> usize {
        (empties as usize / EMPTIES_PER_STAGE).min(Errors::STAGES - 1)
    }

    /// The variance of a search about a shallower one, in squared scales.
    pub fn variance(shallow: u32, deep: u32) -> f32 {
        ((deep as f32 + DEPTH_OFFSET) / (shallow as f32 + DEPTH_OFFSET)).ln().max(0.0)
    }
}

/// How far beyond a bound a shallow search must be for the deep one to be taken as beyond it too.
pub struct Margins {
    errors: Errors,
    /// The square roots of [`Errors::variance`].
    deviations: Box<[[f32; 64]; 64]>,
}

impl Margins {
    pub fn new(errors: Errors) -> Margins {
        let row = |shallow| {
            std::array::from_fn(|deep| Errors::variance(shallow as u32, deep as u32).sqrt())
        };
        Margins { errors, deviations: Box::new(std::array::from_fn(row)) }
    }

    /// For a selectivity that cuts.
    #[inline(always)]
    pub fn get(&self, empties: u32, shallow: u32, deep: u32, selectivity: u8) -> Score {
        let scales = if deep == empties { &self.errors.endgame } else { &self.errors.midgame };
        let deviation = self.deviations[shallow as usize % 64][deep.min(63) as usize];
        let (sigmas, _) = SELECTIVITIES[usize::from(selectivity)];
        (sigmas * scales[Errors::stage(empties)] * deviation * DISC as f32) as Score
    }
}
