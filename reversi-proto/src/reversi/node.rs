//! A position in the search: the board with its patterns kept up to date.

use std::ops::Range;

use common::reversi::{Board, Square};
use fearless_simd::Level;

use super::kernels::Kernels;
use super::network::{EMPTIES, Inputs};
use super::patterns::Patterns;
use super::weights::Weights;
use super::{DISC, Score};

/// The weights, and the vector instructions for their network, if it is to have any.
#[derive(Clone, Copy)]
pub struct Evaluation<'a> {
    pub weights: &'a Weights,
    pub level: Option<Level>,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub board: Board,
    patterns: Patterns,
    /// The evaluation, if it has been worked out already.
    pub estimate: Option<Score>,
}

impl Node {
    pub fn new(board: Board) -> Node {
        Node { board, patterns: Patterns::new(board), estimate: None }
    }

    #[inline(always)]
    pub fn with_estimate(self, estimate: Option<Score>) -> Node {
        Node { estimate, ..self }
    }

    #[inline(always)]
    pub fn empties(&self) -> u32 {
        self.board.empties().count_ones()
    }

    #[inline(always)]
    pub fn after(&self, square: Square, flips: u64) -> Node {
        Node {
            board: self.board.after(square, flips),
            patterns: self.patterns.after(square, flips),
            estimate: None,
        }
    }

    #[inline(always)]
    pub fn passed(&self) -> Node {
        Node { board: self.board.passed(), patterns: self.patterns.passed(), estimate: None }
    }

    /// The expected final margin of the side to move, or the real one if the game is over. The
    /// network is asked only if the tables' score lies `within` these bounds.
    #[inline(always)]
    pub fn evaluate(
        &self,
        kernels: impl Kernels,
        Evaluation { weights, level }: Evaluation<'_>,
        within: Range<Score>,
    ) -> Score {
        let (own, other) = (kernels.moves(self.board), kernels.moves(self.board.passed()));
        if own | other == 0 {
            return self.board.final_margin() * DISC;
        }
        let empties = self.empties();
        let score = weights.sum(empties, &self.patterns.terms(empties, own, other));
        let is_wanted = within.contains(&score) && EMPTIES.contains(&empties);
        let Some(network) = weights.network().filter(|_| is_wanted) else {
            return score;
        };
        let inputs = Inputs::new(&self.patterns, empties, (own, other), score);
        (score + network.correction(level, &inputs)).clamp(-63 * DISC, 63 * DISC)
    }
}
