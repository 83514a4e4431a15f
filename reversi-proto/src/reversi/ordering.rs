//! The order in which a position's moves are searched.

use common::reversi::{Square, squares};

use super::endgame::MOST_EMPTIES;
use super::geometry::{around, weighed_count};
use super::kernels::Kernels;
use super::midgame::Searcher;
use super::node::Node;
use super::params::{
    AMPLE_LEAD, ENDGAME_REPLY_COST, EXACT, FRONTIER_COST, HINT_BONUS, HOPELESS_LAG,
    MIDGAME_REPLY_COST, MOBILITY_BONUS, endgame_sorting_depth, midgame_sorting_depth,
};
use super::table::Key;
use super::{DISC, INFINITY, Score};
use crate::player::Stopped;

/// A move that is waiting to be searched. The cheapest goes first.
#[derive(Clone, Copy)]
pub struct Pending {
    pub cost: Score,
    pub square: Square,
    flips: u64,
    /// The key and the evaluation, if that is known, of the position after the move.
    pub key: Key,
    estimate: Option<Score>,
}

impl Pending {
    #[inline(always)]
    pub fn child(&self, parent: &Node) -> Node {
        parent.after(self.square, self.flips).with_estimate(self.estimate)
    }
}

impl<K: Kernels> Searcher<'_, K> {
    /// Puts moves on the stack, and starts to fetch their table entries.
    #[inline(always)]
    pub fn push_moves(&mut self, node: &Node, moves: u64, depth: u32) {
        let kernels = self.solver.kernels;
        let uses_table = depth > if depth == node.empties() { MOST_EMPTIES } else { 2 };
        for square in squares(moves) {
            let flips = kernels.flips(node.board, square);
            let key = Key::new(node.board.after(square, flips));
            if uses_table {
                self.table.prefetch(kernels, key);
            }
            self.pending.push(Pending { cost: 0, square, flips, key, estimate: None });
        }
    }

    /// Gives each move above `floor` a cost: how well the opponent stands after it, and how many
    /// replies there are to search.
    #[inline(always)]
    pub fn rate_moves(
        &mut self,
        node: &Node,
        floor: usize,
        alpha: Score,
        depth: u32,
    ) -> Result<(), Stopped> {
        let (window, sorting) = ((-INFINITY, ceiling(alpha)), midgame_sorting_depth(depth));
        for index in floor..self.pending.len() {
            let child = self.pending[index].child(node);
            let replies = weighed_count(self.solver.kernels.moves(child.board));
            let score = self.search(&child, window, sorting, 0)?;
            self.pending[index].cost = score + MIDGAME_REPLY_COST * replies as Score;
            self.pending[index].estimate = (sorting == 0).then_some(score);
        }
        Ok(())
    }

    /// The same in a search to the end. What is wanted there is not the best move, but the one that
    /// is soonest proved to beat `alpha`. `hint` is the table's move, or 0.
    #[inline(always)]
    pub fn rate_proofs(
        &mut self,
        node: &Node,
        floor: usize,
        hint: u64,
        alpha: Score,
        selectivity: u8,
    ) -> Result<(), Stopped> {
        let kernels = self.solver.kernels;
        let mut sorting = endgame_sorting_depth(node.empties(), selectivity == EXACT);
        // If every move is going to fail, their order hardly matters.
        if sorting > 1 && self.search(node, (alpha, alpha + 1), 0, 0)? < alpha - HOPELESS_LAG {
            sorting = 1;
        }
        let ample = -alpha - AMPLE_LEAD;
        let window = ((ample - 2 * DISC).max(-INFINITY), ceiling(alpha));
        for index in floor..self.pending.len() {
            let child = self.pending[index].child(node);
            let (board, score) = (child.board, self.search(&child, window, sorting, 0)?);
            let count = |squares: u64| squares.count_ones() as Score;
            let pending = &mut self.pending[index];
            pending.cost = score
                + (ample - score).max(0) / 2
                + ENDGAME_REPLY_COST * weighed_count(kernels.moves(board)) as Score
                + FRONTIER_COST * count(around(board.other) & board.empties())
                - MOBILITY_BONUS * count(kernels.moves(board.passed()))
                - HINT_BONUS * count(hint & pending.square.bit());
            pending.estimate = (sorting == 0).then_some(score);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn take_cheapest(&mut self, floor: usize) -> Option<Pending> {
        let place = (floor..self.pending.len()).min_by_key(|&index| self.pending[index].cost)?;
        Some(self.pending.swap_remove(place))
    }
}

/// The opponent's score from which a move is so far short of `alpha` that it goes last anyway.
#[inline(always)]
fn ceiling(alpha: Score) -> Score {
    (8 * DISC - alpha).min(INFINITY)
}
