//! Principal-variation search with a table and Multi-ProbCut (Buro), on one thread.
//!
//! It serves the endgame too: a depth that reaches the last square makes it a solver, which hands
//! the last few squares to [`Solver`]. Scores may fall outside the window, and are then bounds.

use std::sync::atomic::Ordering::Relaxed;

use common::reversi::{Square, squares};

use super::endgame::{self, FEWEST_EMPTIES, MOST_EMPTIES, Solver};
use super::geometry::CORNERS;
use super::kernels::Kernels;
use super::node::Node;
use super::parallel::Claims;
use super::params::{
    ENDGAME_REPLY_COST, EXACT, MIDGAME_REPLY_COST, PROBCUT_DEPTH, PROBCUT_EMPTIES, SELECTIVITIES,
    SHARED_DEPTH, SHARED_EMPTIES, TRANSPOSITION_DEPTH, sorting_depth,
};
use super::table::{Draft, Entry, Key, Table};
use super::weights::{Errors, Weights};
use super::{DISC, INFINITY, Score};
use crate::player::{Alarm, Stopped};

/// Searches this shallow use neither the table nor sorting.
const SHALLOW_DEPTH: u32 = 2;
/// Nodes between looks at the clock.
const NODES_PER_LOOK: u64 = 4096;

/// The scores above the first and below the second.
pub type Window = (Score, Score);

/// A move that is waiting to be searched. The cheapest goes first.
#[derive(Clone, Copy)]
pub struct Pending {
    cost: Score,
    square: Square,
    flips: u64,
    key: Key,
}

/// The best move of a position so far.
#[derive(Clone, Copy)]
struct Best {
    score: Score,
    square: Option<Square>,
}

/// One thread's search.
pub struct Searcher<'a, K> {
    pub solver: Solver<'a, K>,
    /// The pending moves of every position on the way down, as one stack.
    pub pending: &'a mut Vec<Pending>,
    pub weights: &'a Weights,
    pub table: &'a Table,
    /// `None` if this is the only thread.
    pub claims: Option<&'a Claims>,
    pub alarm: Alarm<'a>,
    pub next_look: u64,
}

impl<K: Kernels> Searcher<'_, K> {
    /// The score of `node` when searched `depth` moves deep, passes not counted.
    #[inline(always)]
    pub fn search(
        &mut self,
        node: &Node,
        window: Window,
        depth: u32,
        care: u8,
    ) -> Result<Score, Stopped> {
        let (empties, (alpha, beta)) = (node.empties(), window);
        if depth >= empties
            && beta == alpha + 1
            && (FEWEST_EMPTIES..=MOST_EMPTIES).contains(&empties)
        {
            Ok(self.solver.test(node.board, alpha.div_euclid(DISC)) * DISC)
        } else if depth <= SHALLOW_DEPTH && depth < empties {
            Ok(self.shallow(node, window, depth))
        } else {
            self.deep(node, window, depth.min(empties), care)
        }
    }

    fn shallow(&mut self, node: &Node, (alpha, beta): Window, depth: u32) -> Score {
        let kernels = self.solver.kernels;
        kernels.enter(
            #[inline(always)]
            || {
                self.solver.nodes += 1;
                if depth == 0 {
                    return node.evaluate(kernels, self.weights);
                }
                let moves = kernels.moves(node.board);
                if moves == 0 {
                    return match kernels.moves(node.board.passed()) {
                        0 => node.board.final_margin() * DISC,
                        _ => -self.shallow(&node.passed(), (-beta, -alpha), depth),
                    };
                }
                let mut best = -INFINITY;
                for square in squares(moves & CORNERS).chain(squares(moves & !CORNERS)) {
                    let child = node.after(square, kernels.flips(node.board, square));
                    best = best.max(-self.shallow(&child, (-beta, -alpha.max(best)), depth - 1));
                    if best >= beta {
                        break;
                    }
                }
                best
            },
        )
    }

    fn deep(
        &mut self,
        node: &Node,
        window: Window,
        depth: u32,
        care: u8,
    ) -> Result<Score, Stopped> {
        let kernels = self.solver.kernels;
        kernels.enter(
            #[inline(always)]
            || {
                let (board, (alpha, beta)) = (node.board, window);
                let key = Key::new(board);
                self.table.prefetch(kernels, key);
                self.count_node()?;
                let moves = kernels.moves(board);
                if moves == 0 {
                    return Ok(match kernels.moves(board.passed()) {
                        0 => board.final_margin() * DISC,
                        _ => -self.search(&node.passed(), (-beta, -alpha), depth, care)?,
                    });
                }

                // Where ProbCut is never tried, a result holds for any level of care.
                let is_exact = depth == node.empties();
                let care = if is_exact && depth < PROBCUT_EMPTIES { EXACT } else { care };
                let draft = Draft { depth: depth as u8, care };
                let known = self.table.get(key);
                // The principal variation is always searched, so that the table holds all of it.
                if beta == alpha + 1 {
                    if let Some(score) = known.and_then(|entry| cut_off(entry, draft, window)) {
                        return Ok(score);
                    } else if is_exact
                        && let Some(bound) =
                            endgame::stability_bound(board, alpha.div_euclid(DISC), depth)
                    {
                        return Ok(bound * DISC);
                    } else if care < EXACT
                        && let Some(score) = self.probcut(node, alpha, draft)?
                    {
                        return Ok(score);
                    }
                }

                let first = known.and_then(|entry| entry.best).map_or(0, Square::bit) & moves;
                let floor = self.pending.len();
                let best = self.try_moves(node, key, (first, moves ^ first), window, draft);
                self.pending.truncate(floor);
                let Best { score, square } = best?;
                self.table.insert(
                    key,
                    Entry::new(score, window, draft, square.filter(|_| score > alpha)),
                );
                Ok(score)
            },
        )
    }

    /// Searches the table's move, if there is one, and sorts the rest only if that is not enough.
    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &Node,
        key: Key,
        (first, rest): (u64, u64),
        window @ (alpha, beta): Window,
        draft: Draft,
    ) -> Result<Best, Stopped> {
        let (kernels, depth) = (self.solver.kernels, u32::from(draft.depth));
        let is_exact = depth == node.empties();
        let claims =
            self.claims.filter(|_| depth >= if is_exact { SHARED_EMPTIES } else { SHARED_DEPTH });
        let floor = self.pending.len();
        let mut best = Best { score: -INFINITY, square: None };

        for group in [first, rest] {
            for square in squares(group) {
                let flips = kernels.flips(node.board, square);
                let key = Key::new(node.board.after(square, flips));
                if !is_exact || depth > MOST_EMPTIES + 1 {
                    self.table.prefetch(kernels, key);
                }
                self.pending.push(Pending { cost: 0, square, flips, key });
            }
            if group.count_ones() > 1
                && let Some(proven) = self.rate_moves(node, floor, window, draft)?
            {
                return Ok(proven);
            }
            while let Some(mut next) = self.take_cheapest(floor) {
                let claims = claims.filter(|_| best.square.is_some());
                if let Some(claims) = claims {
                    // Another thread may have answered for this position meanwhile.
                    let answer = self.table.get(key).filter(|_| beta == alpha + 1);
                    if let Some(score) = answer.and_then(|entry| cut_off(entry, draft, window)) {
                        return Ok(Best { score, square: None });
                    } else if next.cost < Score::MAX && claims.is_claimed(next.key) {
                        next.cost = Score::MAX;
                        self.pending.push(next);
                        continue;
                    }
                    claims.claim(next.key);
                }
                let child = node.after(next.square, next.flips);
                let score = self.score_move(
                    &child,
                    (alpha.max(best.score), beta),
                    best.square.is_none(),
                    draft,
                );
                claims.inspect(|claims| claims.release(next.key));
                if score? > best.score {
                    best = Best { score: score?, square: Some(next.square) };
                    if best.score >= beta {
                        return Ok(best);
                    }
                }
            }
        }
        Ok(best)
    }

    /// A later move is first only tested against `alpha`, which it is expected not to beat.
    #[inline(always)]
    fn score_move(
        &mut self,
        child: &Node,
        (alpha, beta): Window,
        is_first: bool,
        draft: Draft,
    ) -> Result<Score, Stopped> {
        let mut ceiling = if is_first { beta } else { alpha + 1 };
        loop {
            let score =
                -self.search(child, (-ceiling, -alpha), u32::from(draft.depth) - 1, draft.care)?;
            if ceiling == beta || score <= alpha || score >= beta {
                return Ok(score);
            }
            ceiling = beta;
        }
    }

    /// Gives each pending move a cost: how well the opponent stands after it, and how many replies
    /// there are to search. Returns a move that the table already shows to be good enough.
    #[inline(always)]
    fn rate_moves(
        &mut self,
        node: &Node,
        floor: usize,
        (alpha, beta): Window,
        draft: Draft,
    ) -> Result<Option<Best>, Stopped> {
        let (kernels, depth) = (self.solver.kernels, u32::from(draft.depth));
        let is_exact = depth == node.empties();
        if depth >= TRANSPOSITION_DEPTH && beta == alpha + 1 {
            let needed = Draft { depth: draft.depth - 1, ..draft };
            for pending in &self.pending[floor..] {
                let entry = self.table.get(pending.key).filter(|entry| entry.draft.covers(needed));
                if let Some(entry) = entry.filter(|entry| -entry.upper >= beta) {
                    return Ok(Some(Best { score: -entry.upper, square: Some(pending.square) }));
                }
            }
        }
        let reply_cost = if is_exact { ENDGAME_REPLY_COST } else { MIDGAME_REPLY_COST };
        let sorting = sorting_depth(depth, is_exact);
        // Moves that are far worse than what is needed go last anyway.
        let window = (-INFINITY, (8 * DISC - alpha).min(INFINITY));
        for index in floor..self.pending.len() {
            let Pending { square, flips, .. } = self.pending[index];
            let child = node.after(square, flips);
            let replies = kernels.moves(child.board);
            let count = replies.count_ones() + (replies & CORNERS).count_ones();
            self.pending[index].cost =
                self.search(&child, window, sorting, 0)? + reply_cost * count as Score;
        }
        Ok(None)
    }

    #[inline(always)]
    fn take_cheapest(&mut self, floor: usize) -> Option<Pending> {
        let place = (floor..self.pending.len()).min_by_key(|&index| self.pending[index].cost)?;
        Some(self.pending.swap_remove(place))
    }

    /// A bound, if a shallow search is so far from `alpha` that the deep one will hardly cross it.
    #[inline(always)]
    fn probcut(
        &mut self,
        node: &Node,
        alpha: Score,
        draft: Draft,
    ) -> Result<Option<Score>, Stopped> {
        let (depth, empties) = (u32::from(draft.depth), node.empties());
        if depth < PROBCUT_DEPTH {
            return Ok(None);
        }
        let (deviations, _) = SELECTIVITIES[usize::from(draft.care)];
        let margin = (deviations * self.weights.error(empties, depth) as f32) as Score;
        // The evaluation says which of the two tests is worth its cost.
        let is_high = self.shallow(node, (-INFINITY, INFINITY), 0) > alpha;
        let threshold = if is_high { alpha + margin } else { alpha - margin };
        if threshold.abs() >= 63 * DISC {
            return Ok(None);
        }
        let shallow_depth = Errors::shallow_depth(depth, depth == empties);
        let score = self.search(node, (threshold, threshold + 1), shallow_depth, draft.care)?;
        // A final margin is even, so there the bound can be the next even number of discs.
        let step = if depth == empties { 2 * DISC } else { 1 };
        let bound = (alpha.div_euclid(step) + Score::from(is_high)) * step;
        Ok(((score > threshold) == is_high).then_some(bound))
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Stopped> {
        self.solver.nodes += 1;
        if self.solver.nodes >= self.next_look {
            if self.alarm.has_rung() {
                return Err(Stopped);
            }
            self.next_look = self.solver.nodes + NODES_PER_LOOK;
        }
        if self.claims.is_some_and(|claims| claims.finished.load(Relaxed)) {
            Err(Stopped)
        } else {
            Ok(())
        }
    }
}

/// The bound that an entry gives, if it is thorough enough and outside the window.
#[inline(always)]
fn cut_off(entry: Entry, needed: Draft, (alpha, beta): Window) -> Option<Score> {
    match entry {
        _ if !entry.draft.covers(needed) => None,
        Entry { lower, .. } if lower >= beta => Some(lower),
        Entry { upper, .. } if upper <= alpha => Some(upper),
        _ => None,
    }
}
