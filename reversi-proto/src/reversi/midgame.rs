//! Principal-variation search with a table, on one thread.
//!
//! It serves the endgame too: a depth that reaches the last square makes it a solver, which hands
//! the last few squares to [`Solver`]. Scores may fall outside the window, and are then bounds.

use std::sync::atomic::Ordering::Relaxed;

use common::reversi::Square;

use super::endgame::{self, FEWEST_EMPTIES, MOST_EMPTIES, Solver};
use super::errors::Margins;
use super::kernels::Kernels;
use super::node::{Evaluation, Node};
use super::ordering::Pending;
use super::parallel::Claims;
use super::params::{EXACT, PROBCUT_EMPTIES, SHARED_DEPTH, SHARED_EMPTIES, TRANSPOSITION_DEPTH};
use super::shallow::Killers;
use super::table::{Draft, Entry, Key, Table};
use super::{DISC, INFINITY, Score};
use crate::player::{Alarm, Stopped};

/// Nodes between looks at the clock.
const NODES_PER_LOOK: u64 = 4096;

/// The scores above the first and below the second.
pub type Window = (Score, Score);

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
    pub evaluation: Evaluation<'a>,
    pub table: &'a Table,
    /// `None` if this is the only thread.
    pub claims: Option<&'a Claims>,
    pub alarm: Alarm<'a>,
    pub next_look: u64,
    pub killers: Killers,
    pub margins: &'a Margins,
}

impl<K: Kernels> Searcher<'_, K> {
    /// The score of `node` when searched `depth` moves deep, passes not counted.
    #[inline(always)]
    pub fn search(
        &mut self,
        node: &Node,
        window: Window,
        depth: u32,
        selectivity: u8,
    ) -> Result<Score, Stopped> {
        let (empties, (alpha, beta)) = (node.empties(), window);
        // The solver's largest boards are worth a look in the table and a ProbCut first.
        if depth >= empties
            && beta == alpha + 1
            && (FEWEST_EMPTIES..MOST_EMPTIES).contains(&empties)
        {
            Ok(self.solver.test(node.board, alpha.div_euclid(DISC)) * DISC)
        } else if depth <= 1 && depth < empties {
            Ok(self.shallow(node, window, depth, selectivity))
        } else {
            self.deep(node, window, depth.min(empties), selectivity)
        }
    }

    fn deep(
        &mut self,
        node: &Node,
        window: Window,
        depth: u32,
        selectivity: u8,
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
                        _ => -self.search(&node.passed(), (-beta, -alpha), depth, selectivity)?,
                    });
                }

                // Where ProbCut is never tried, a result holds for any selectivity.
                let is_exact = depth == node.empties();
                let selectivity =
                    if is_exact && depth < PROBCUT_EMPTIES { EXACT } else { selectivity };
                let draft = Draft { depth: depth as u8, selectivity };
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
                    } else if selectivity < EXACT
                        && let Some(score) = self.probcut(node, alpha, draft)?
                    {
                        return Ok(score);
                    } else if is_exact && depth == MOST_EMPTIES {
                        let score = self.solver.test(board, alpha.div_euclid(DISC)) * DISC;
                        let proof = Draft { selectivity: EXACT, ..draft };
                        self.table.insert(key, Entry::new(score, window, proof, None));
                        return Ok(score);
                    }
                }

                // A move from a search that stopped short of the end may be good but slow to prove.
                let hint = known.and_then(|entry| entry.best).map_or(0, Square::bit) & moves;
                let is_shallow = known.is_some_and(|entry| entry.draft.depth < draft.depth);
                let first = if is_exact && is_shallow && beta == alpha + 1 { 0 } else { hint };
                let floor = self.pending.len();
                let best = self.try_moves(node, key, [first, moves ^ first], hint, window, draft);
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

    /// Searches the first group of moves, which is the table's move or none, and sorts the second
    /// only if that is not enough.
    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &Node,
        key: Key,
        groups: [u64; 2],
        hint: u64,
        window @ (alpha, beta): Window,
        draft: Draft,
    ) -> Result<Best, Stopped> {
        let depth = u32::from(draft.depth);
        let is_exact = depth == node.empties();
        let claims =
            self.claims.filter(|_| depth >= if is_exact { SHARED_EMPTIES } else { SHARED_DEPTH });
        let floor = self.pending.len();
        let mut best = Best { score: -INFINITY, square: None };

        for group in groups {
            self.push_moves(node, group, depth);
            if group.count_ones() > 1 {
                if let Some(proven) = self.proven_move(floor, window, draft) {
                    return Ok(proven);
                }
                if is_exact {
                    self.rate_proofs(node, floor, hint, alpha, draft.selectivity)?;
                } else {
                    self.rate_moves(node, floor, alpha, depth)?;
                }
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
                let child = next.child(node);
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
            let score = -self.search(
                child,
                (-ceiling, -alpha),
                u32::from(draft.depth) - 1,
                draft.selectivity,
            )?;
            if ceiling == beta || score <= alpha || score >= beta {
                return Ok(score);
            }
            ceiling = beta;
        }
    }

    /// A pending move that the table already shows to be good enough.
    #[inline(always)]
    fn proven_move(&self, floor: usize, (alpha, beta): Window, draft: Draft) -> Option<Best> {
        if u32::from(draft.depth) < TRANSPOSITION_DEPTH || beta > alpha + 1 {
            return None;
        }
        let needed = Draft { depth: draft.depth - 1, ..draft };
        self.pending[floor..].iter().find_map(|pending| {
            let entry = self.table.get(pending.key)?;
            (entry.draft.covers(needed) && -entry.upper >= beta)
                .then_some(Best { score: -entry.upper, square: Some(pending.square) })
        })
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
