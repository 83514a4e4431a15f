//! How much a search to the end of the game has to find out.

use super::params::{EXACT, SELECTIVITIES};

/// What to solve for. By default that is the exact final margin, proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub(super) is_outcome_only: bool,
    /// That of the last search.
    pub(super) selectivity: u8,
}

impl Default for Goal {
    fn default() -> Goal {
        Goal { is_outcome_only: false, selectivity: EXACT }
    }
}

impl Goal {
    /// Asks only who wins. A score is then 2 for a win by any margin, 0, or -2 for a loss.
    pub fn outcome_only(self) -> Goal {
        Goal { is_outcome_only: true, ..self }
    }

    /// Lets the search skip each move that is at least `percent` sure not to matter.
    pub fn with_selectivity(self, percent: u8) -> Goal {
        Goal { selectivity: SELECTIVITIES.partition_point(|level| level.1 < percent) as u8, ..self }
    }
}
