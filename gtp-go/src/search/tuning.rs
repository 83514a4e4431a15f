//! The choices about a search that a user can change, as KataGo's users do.

use common::Color;

use super::params::{
    EXPLORATION, EXPLORATION_GROWTH, FIRST_PLAY_REDUCTION, GAIN_WEIGHT, ROOT_FIRST_PLAY_REDUCTION,
    SCORE_WEIGHT,
};

/// What a win, the score, and the gain over the expected score each add to a utility at most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth {
    pub win: f32,
    pub score: f32,
    pub gain: f32,
}

/// How to search. The first four fields are explained beside their defaults, in `params`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    pub exploration: f32,
    pub exploration_growth: f32,
    pub first_play_reduction: f32,
    pub root_first_play_reduction: f32,
    pub worth: Worth,
    /// The network is told that one side searches 2 to this power times as much as the other.
    pub advantage: f32,
    /// That side; without one, the side to move at the root.
    pub stronger: Option<Color>,
    /// The network does not see the order of the moves that led to the root.
    pub ignores_history: bool,
    /// The network sees each position under a symmetry that the seed chooses.
    pub turns_board: bool,
    /// Of the root's moves that are the same by symmetry, only one is searched.
    pub folds_symmetries: bool,
    /// Spreads the root's visits: it flattens the priors, and is the size of a random bonus.
    pub root_noise: f32,
    /// Above 1, it flattens the root's priors.
    pub root_temperature: f32,
    /// The root's evaluation is the mean over this many symmetries.
    pub root_symmetries: usize,
    /// Even the root's least likely moves get their own priors. It may cost one more evaluation.
    pub whole_policy: bool,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning {
            exploration: EXPLORATION,
            exploration_growth: EXPLORATION_GROWTH,
            first_play_reduction: FIRST_PLAY_REDUCTION,
            root_first_play_reduction: ROOT_FIRST_PLAY_REDUCTION,
            worth: Worth { win: 1.0, score: SCORE_WEIGHT, gain: GAIN_WEIGHT },
            advantage: 0.0,
            stronger: None,
            ignores_history: false,
            turns_board: true,
            folds_symmetries: true,
            root_noise: 0.0,
            root_temperature: 1.0,
            root_symmetries: 1,
            whole_policy: false,
        }
    }
}

impl Tuning {
    /// The same with `color` as the stronger side, unless one is named.
    pub fn favouring(self, color: Color) -> Tuning {
        Tuning { stronger: self.stronger.or(Some(color)), ..self }
    }

    /// The advantage as `color` sees it, once the stronger side is named.
    pub(super) fn advantage_of(&self, color: Color) -> f32 {
        let sign = if self.stronger == Some(color) { 1.0 } else { -1.0 };
        sign * self.advantage + 0.0 // adding zero turns -0 into 0
    }

    /// Whether the root is evaluated otherwise than the positions in the cache and the tree.
    pub(super) fn singles_out_root(&self) -> bool {
        self.whole_policy
            || self.ignores_history
            || self.root_temperature != 1.0
            || self.root_symmetries > 1
    }

    /// Whether a tree that was grown under `other` holds values that are right under this.
    pub(super) fn values_alike(&self, other: &Tuning) -> bool {
        let values = |of: &Tuning| (of.worth, of.advantage_of(Color::White), of.ignores_history);
        values(self) == values(other)
    }
}
