//! A position in the search: the board with its patterns kept up to date.

use common::reversi::{Board, Square};

use super::kernels::Kernels;
use super::patterns::Patterns;
use super::weights::Weights;
use super::{DISC, Score};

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

    /// The expected final margin of the side to move, or the real one if the game is over.
    #[inline(always)]
    pub fn evaluate(&self, kernels: impl Kernels, weights: &Weights) -> Score {
        let (own, other) = (kernels.moves(self.board), kernels.moves(self.board.passed()));
        if own | other == 0 {
            return self.board.final_margin() * DISC;
        }
        weights.sum(self.empties(), &self.patterns.terms(self.empties(), own, other))
    }
}
