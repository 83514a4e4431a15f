//! The last move of a midgame search, which is too small a job for the table or for sorting.

use common::reversi::Square;

use super::geometry::{CORNERS, around, prefer};
use super::kernels::Kernels;
use super::midgame::{Searcher, Window};
use super::node::Node;
use super::params::{EXACT, LAST_STATIC_CUT, NETWORK_REACH};
use super::{DISC, INFINITY, Score};

/// For each number of empty squares, the last two moves that were good enough, the later first.
pub struct Killers([[u64; 2]; 64]);

impl Killers {
    pub fn new() -> Killers {
        Killers([[0; 2]; 64])
    }
}

impl<K: Kernels> Searcher<'_, K> {
    /// The evaluation, which counts as a node unless it is known already. A selective search does
    /// without the network where the tables' score is far outside the window.
    #[inline(always)]
    fn estimate(&mut self, node: &Node, (alpha, beta): Window, selectivity: u8) -> Score {
        if let Some(score) = node.estimate {
            return score;
        }
        self.solver.nodes += 1;
        let reach = if selectivity < EXACT { NETWORK_REACH } else { 2 * INFINITY };
        node.evaluate(self.solver.kernels, self.evaluation, alpha - reach..beta + reach)
    }

    /// A search of depth 0 or 1.
    pub fn shallow(
        &mut self,
        node: &Node,
        (alpha, beta): Window,
        depth: u32,
        selectivity: u8,
    ) -> Score {
        let kernels = self.solver.kernels;
        kernels.enter(
            #[inline(always)]
            || {
                if depth == 0 {
                    return self.estimate(node, (alpha, beta), selectivity);
                }
                self.solver.nodes += 1;
                let (empties, mut left) = (node.empties(), kernels.moves(node.board));
                if left == 0 {
                    return match kernels.moves(node.board.passed()) {
                        0 => node.board.final_margin() * DISC,
                        _ => -self.shallow(&node.passed(), (-beta, -alpha), depth, selectivity),
                    };
                } else if selectivity < EXACT && beta == alpha + 1 {
                    let margin =
                        self.margins.get(empties, 0, 1, selectivity) * LAST_STATIC_CUT / 100;
                    let score = self.estimate(node, (alpha - margin, beta + margin), selectivity);
                    if (score - alpha).abs() > margin {
                        return if score > alpha { beta } else { alpha };
                    }
                }

                let (mut best, stage) = (-INFINITY, empties as usize % 64);
                let [killer, older] = self.killers.0[stage];
                while left != 0 {
                    let likeliest = [killer, older, CORNERS, !around(CORNERS)];
                    let square = Square::lowest(likeliest.into_iter().fold(left, prefer));
                    left ^= square.bit();
                    let child = node.after(square, kernels.flips(node.board, square));
                    best = best.max(-self.estimate(&child, (-beta, -alpha), selectivity));
                    if best >= beta {
                        if square.bit() != killer {
                            self.killers.0[stage] = [square.bit(), killer];
                        }
                        break;
                    }
                }
                best
            },
        )
    }
}
