//! The order in which a position's moves are searched.

use common::reversi::{Square, squares};

use super::endgame::MOST_EMPTIES;
use super::geometry::weighed_count;
use super::kernels::Kernels;
use super::midgame::Searcher;
use super::node::Node;
use super::params::{ENDGAME_REPLY_COST, MIDGAME_REPLY_COST, sorting_depth};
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
        let uses_table = depth > if depth == node.empties() { MOST_EMPTIES + 1 } else { 2 };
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
        let is_exact = depth == node.empties();
        let reply_cost = if is_exact { ENDGAME_REPLY_COST } else { MIDGAME_REPLY_COST };
        let sorting = sorting_depth(depth, is_exact);
        // Moves that are far worse than what is needed go last anyway.
        let window = (-INFINITY, (8 * DISC - alpha).min(INFINITY));
        for index in floor..self.pending.len() {
            let child = self.pending[index].child(node);
            let replies = weighed_count(self.solver.kernels.moves(child.board));
            let score = self.search(&child, window, sorting, 0)?;
            self.pending[index].cost = score + reply_cost * replies as Score;
            self.pending[index].estimate = (sorting == 0).then_some(score);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn take_cheapest(&mut self, floor: usize) -> Option<Pending> {
        let place = (floor..self.pending.len()).min_by_key(|&index| self.pending[index].cost)?;
        Some(self.pending.swap_remove(place))
    }
}
