//! The arithmetic of proof numbers: a position's from its children's, and the bounds handed down.

use super::table::Numbers;

/// Proof numbers stay below this, so that their sums stay finite.
pub(super) const HARDEST: f32 = 1e30;
/// Refutations share much of their work, so all but the hardest count only by this part.
const OTHERS_SHARE: f32 = 0.4;
/// A move is read until it looks this many times as hard as the next best.
const PERSISTENCE: f32 = 2.5;

/// The numbers of a position's undecided children, from its own mover's view.
pub(super) struct Tally {
    /// The place of the child that looks easiest to win with.
    pub best: usize,
    least_win: f32,
    second_win: f32,
    largest_loss: f32,
    second_loss: f32,
    all_losses: f32,
}

impl Tally {
    pub const NONE: Tally = Tally {
        best: 0,
        least_win: f32::INFINITY,
        second_win: f32::INFINITY,
        largest_loss: 0.0,
        second_loss: 0.0,
        all_losses: 0.0,
    };

    pub fn is_empty(&self) -> bool {
        self.least_win == f32::INFINITY
    }

    pub fn add(&mut self, place: usize, child: Numbers, handicap: f32) {
        let (win, loss) = ((child.loss * handicap).min(HARDEST), child.win);
        self.second_win = self.second_win.min(win.max(self.least_win));
        if win < self.least_win {
            (self.best, self.least_win) = (place, win);
        }
        self.second_loss = self.second_loss.max(loss.min(self.largest_loss));
        self.largest_loss = self.largest_loss.max(loss);
        self.all_losses += loss;
    }

    pub fn numbers(&self) -> Numbers {
        let loss = self.largest_loss + OTHERS_SHARE * (self.all_losses - self.largest_loss);
        Numbers { win: self.least_win, loss: loss.min(HARDEST), zone: 0 }
    }

    /// The best child's bounds: it is searched until it is well behind the second best, or one of
    /// this position's own bounds is reached.
    pub fn bounds(
        &self,
        child: Numbers,
        handicap: f32,
        [most_win, most_loss]: [f32; 2],
    ) -> [f32; 2] {
        let own = child.win;
        let others = self.all_losses - own;
        let largest = if own == self.largest_loss { self.second_loss } else { self.largest_loss };
        let as_largest = most_loss - OTHERS_SHARE * others;
        let as_other = (most_loss - largest) / OTHERS_SHARE - others + largest;
        let loss = most_win.min(self.second_win * PERSISTENCE) / handicap;
        // Rounding must not leave the child at its bound already.
        [as_largest.min(as_other).max(own), loss.max(child.loss)].map(|bound| bound * 1.001)
    }
}
