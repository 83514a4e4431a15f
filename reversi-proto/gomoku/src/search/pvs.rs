//! Principal-variation search. How deep a move is searched depends on how likely it is to be best.

use std::sync::LazyLock;

use boyi_engine::player::Stopped;
use common::games::gomoku::Point;

use super::params::*;
use super::table::{Bound, Entry};
use super::{DECIDED, INFINITY, Score, Searcher, win_in};
use crate::eval::UNIT;
use crate::points::{rated, unrated};
use crate::state::State;
use crate::tactics::Danger;

/// With no more empty points than this, nothing is skipped, and so a draw is proven too.
pub const EXHAUSTIVE_EMPTIES: usize = 7;
const MOST_HISTORY: i32 = 1 << 13;

static LOGARITHMS: LazyLock<[f32; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (n.max(1) as f32).ln()));

/// The reduction of a late move.
#[inline]
pub fn late_reduction(depth: f32, number: usize) -> f32 {
    let ln = |n: usize| LOGARITHMS[n.min(LOGARITHMS.len() - 1)];
    LATE_REDUCTION * ln(depth as usize + 1) * ln(number)
}

/// What a position is searched with.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: Score,
    pub beta: Score,
    pub depth: f32,
    pub ply: usize,
    /// Whether a cut-off is expected.
    pub is_cut: bool,
}

impl Node {
    #[inline]
    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The node after a move, with the whole window.
    #[inline]
    fn child(self, depth: f32) -> Node {
        let is_cut = !self.is_principal() && !self.is_cut;
        Node { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, is_cut }
    }

    /// The same, to see only whether the move beats alpha.
    #[inline]
    fn scout(self, depth: f32, is_cut: bool) -> Node {
        Node { alpha: -self.alpha - 1, is_cut, ..self.child(depth) }
    }
}

/// The moves of a node, in the order in which they are tried.
struct Picker {
    /// The table's move, which is tried before any is listed.
    first: Option<Point>,
    stage: Stage,
    /// Where its moves begin on the searcher's stack.
    start: usize,
    best_rating: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    First,
    Unlisted,
    Candidates,
    /// The points far from every stone, which only a proof needs.
    Far,
}

impl Searcher<'_> {
    /// The score of the position. Outside the window it is a bound.
    pub(super) fn search(&mut self, mut node: Node) -> Result<Score, Stopped> {
        let (ply, danger, key) = (node.ply, self.state.danger(), self.state.key());
        if let Some((_, plies)) = self.state.sure_win().filter(|&(_, plies)| plies <= self.sight) {
            return Ok(win_in(ply + plies));
        } else if self.state.empty_count() == 0 {
            return Ok(0);
        } else if node.alpha >= win_in(ply + 3) {
            return Ok(win_in(ply + 3));
        } else if self.state.empty_count() <= EXHAUSTIVE_EMPTIES {
            return self.search_all(node);
        }
        node.depth = node.depth.max(0.0);
        if danger == Danger::Four {
            return self.search_blocks(node);
        }

        let entry = self.table.get(key, ply);
        if let Some(entry) = entry
            && (entry.is_proof() || entry.depth >= node.depth && !node.is_principal())
            && (entry.is_at_least(node.beta)
                || entry.is_at_most(node.alpha)
                || entry.bound == Bound::Exact)
        {
            return Ok(entry.score);
        }
        let estimate = match (self.state.evaluate(), entry) {
            (value, Some(entry))
                if entry.score.abs() < DECIDED
                    && (entry.is_at_least(value) || entry.is_at_most(value)) =>
            {
                entry.score
            }
            (value, _) => value,
        };
        let may_prune = !node.is_principal() && node.alpha.abs() < DECIDED;
        if (node.depth == 0.0 || may_prune && danger == Danger::None)
            && estimate - (FUTILITY * node.depth) as Score >= node.beta
        {
            return Ok(estimate);
        }
        if entry.is_none()
            && let Some((best, plies)) = self.win_by_fours()?
        {
            let score = win_in(ply + plies);
            let proof = Entry { score, bound: Bound::Lower, depth: node.depth, best: Some(best) };
            self.table.put(key, ply, proof);
            return Ok(score);
        }
        if node.depth == 0.0
            || may_prune && estimate + (RAZORING * node.depth) as Score <= node.alpha
        {
            return Ok(estimate);
        }
        if may_prune && danger == Danger::None && estimate >= node.beta && self.can_pass(node)? {
            return Ok(node.beta);
        }

        let first = entry.and_then(|entry| entry.best);
        let mut extension = 0.0;
        if let Some(entry) = entry
            && node.depth >= SINGULAR_DEPTH
            && first.is_some()
            && entry.bound != Bound::Upper
            && entry.depth >= node.depth - 3.0
            && entry.score.abs() < DECIDED
        {
            let beta = entry.score - (SINGULAR_MARGIN * node.depth) as Score;
            let others = Node { alpha: beta - 1, beta, depth: node.depth / 2.0, ..node };
            match self.search_moves(others, first, None)?.0 {
                score if score < beta => extension = 1.0,
                _ if beta >= node.beta && may_prune => return Ok(beta),
                _ => {}
            }
        }
        let reduction = if first.is_none() && node.depth > 2.0 { UNKNOWN_REDUCTION } else { 0.0 };
        let shallower = Node { depth: node.depth - reduction, ..node };
        let (score, best) = self.search_moves(shallower, first, Some(extension))?;
        let bound = match score {
            _ if score >= node.beta => Bound::Lower,
            _ if score > node.alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        self.table.put(key, ply, Entry { score, bound, depth: node.depth, best: best.or(first) });
        Ok(score)
    }

    /// Whether the mover stays above beta even if it passes.
    fn can_pass(&mut self, node: Node) -> Result<bool, Stopped> {
        if node.depth < PASS_DEPTH || self.state.recent()[0].is_none() {
            return Ok(false);
        }
        self.state.pass();
        let score = self.search(node.child(node.depth * (2.0 / 3.0) - PASS_REDUCTION));
        self.state.undo();
        Ok(-score? >= node.beta)
    }

    /// Answers a four, which takes no depth.
    fn search_blocks(&mut self, node: Node) -> Result<Score, Stopped> {
        self.search_listed(node, State::candidates)
    }

    fn search_all(&mut self, node: Node) -> Result<Score, Stopped> {
        self.search_listed(node, |state, moves| {
            [true, false].into_iter().for_each(|near| state.each_empty(near, |p| moves.push(p)));
        })
    }

    /// Plain alpha-beta over a few moves.
    fn search_listed(
        &mut self,
        mut node: Node,
        list: impl FnOnce(&State, &mut Vec<Point>),
    ) -> Result<Score, Stopped> {
        self.with_moves(list, |this, range| {
            let mut best = -win_in(node.ply + Danger::Four.plies());
            for index in range {
                let point = this.moves[index];
                if best < node.beta && !this.state.is_forbidden(point) {
                    this.table.prefetch(this.state.key_after(point));
                    best =
                        best.max(-this.after(point, |this| this.search(node.child(node.depth)))?);
                    node.alpha = node.alpha.max(best);
                }
            }
            Ok(best)
        })
    }

    /// The score, and the move that beat alpha. `first` is tried first, deeper by its `extension`,
    /// or without one is left out.
    fn search_moves(
        &mut self,
        mut node: Node,
        first: Option<Point>,
        extension: Option<f32>,
    ) -> Result<(Score, Option<Point>), Stopped> {
        let (danger, is_principal) = (self.state.danger(), node.is_principal());
        let stage = if extension.is_some() { Stage::First } else { Stage::Unlisted };
        let mut picker = Picker { first, stage, start: self.rated.len(), best_rating: 0 };
        let depth = node.depth - if danger == Danger::Three { DEFENCE_COST } else { MOVE_COST };
        let most_moves = (LEAST_MOVES + MOVES_PER_PLY * node.depth) as usize;
        let (mut best_score, mut best, mut number) = (-INFINITY, None, 0);
        let mut tried = [None; 8];

        while let Some((point, doubt)) = self.next_move(&mut picker, node.ply, best_score) {
            if self.state.is_forbidden(point) {
                continue;
            }
            number += 1;
            let mut reduction = UNLIKELY_REDUCTION * doubt + late_reduction(node.depth, number);
            reduction += if node.is_cut { CUT_REDUCTION } else { 0.0 };
            reduction -= if is_principal { PRINCIPAL_RELIEF } else { 0.0 };
            if best_score > -DECIDED && (number > most_moves || depth - reduction < LEAST_DEPTH) {
                break;
            }
            let depth = depth + extension.filter(|_| Some(point) == first).unwrap_or(0.0);
            let score = self.search_move(point, node, depth, (number > 1).then_some(reduction))?;
            best_score = best_score.max(score);
            if score > node.alpha {
                (node.alpha, best) = (score, Some(point));
            }
            if score >= node.beta {
                self.reward(point, &tried, node);
                break;
            } else if let Some(slot) = tried.get_mut(number - 1) {
                *slot = Some(point);
            }
        }
        self.rated.truncate(picker.start);
        Ok((best_score.max(-win_in(node.ply + danger.plies())), best))
    }

    /// The score of a move. Any but the first must pass a narrower and shallower test.
    #[inline]
    pub(super) fn search_move(
        &mut self,
        point: Point,
        node: Node,
        depth: f32,
        reduction: Option<f32>,
    ) -> Result<Score, Stopped> {
        self.table.prefetch(self.state.key_after(point));
        self.after(point, |this| {
            let Some(reduction) = reduction else { return Ok(-this.search(node.child(depth))?) };
            let is_reduced = reduction > 0.0 && depth > 0.0;
            let mut score = INFINITY;
            if is_reduced {
                score = -this.search(node.scout(depth - reduction, true))?;
            }
            if score > node.alpha && !(is_reduced && score >= DECIDED) {
                score = -this.search(node.scout(depth, !node.is_cut))?;
            }
            if score > node.alpha && score < node.beta {
                score = -this.search(node.child(depth))?;
            }
            Ok(score)
        })
    }

    /// The next move, and by how many factors of e it is less likely than the likeliest.
    #[inline]
    fn next_move(&mut self, picker: &mut Picker, ply: usize, best: Score) -> Option<(Point, f32)> {
        loop {
            let moves = &mut self.rated[picker.start..];
            if let Some(top) = moves.iter().copied().max() {
                let index = moves.iter().position(|&rated| rated == top)?;
                self.rated.swap_remove(picker.start + index);
                let (point, rating) = unrated(top);
                if Some(point) != picker.first {
                    let doubt = (picker.best_rating - rating) as f32 / UNIT as f32;
                    return Some((point, doubt));
                }
                continue;
            }
            match picker.stage {
                Stage::First => {
                    picker.stage = Stage::Unlisted;
                    if let Some(first) = picker.first {
                        return Some((first, 0.0));
                    }
                }
                Stage::Unlisted => {
                    picker.stage = Stage::Candidates;
                    picker.best_rating = self.rate(State::candidates, ply);
                }
                Stage::Candidates if best <= -DECIDED && self.state.danger() == Danger::None => {
                    picker.stage = Stage::Far;
                    self.rate(|state, moves| state.each_empty(false, |p| moves.push(p)), ply);
                }
                Stage::Candidates | Stage::Far => return None,
            }
        }
    }

    /// Stacks the moves that `list` gives with their ratings, and returns the highest.
    fn rate(&mut self, list: impl FnOnce(&State, &mut Vec<Point>), ply: usize) -> i32 {
        self.with_moves(list, |this, range| {
            let (moves, start) = (&this.moves[range], this.rated.len());
            this.state.rate(moves, &mut this.rated);
            let (history, killer) = (&this.history[this.state.mover()], this.killers[ply]);
            let mut highest = i32::MIN;
            for (rating, &point) in this.rated[start..].iter_mut().zip(moves) {
                *rating += i32::from(history[point.index()]) * HISTORY as i32 / MOST_HISTORY
                    + if Some(point) == killer { KILLER as i32 } else { 0 };
                highest = highest.max(*rating);
                *rating = rated(point, *rating);
            }
            highest
        })
    }

    /// Remembers a move that caused a cut-off, and those that were tried in vain before it.
    fn reward(&mut self, best: Point, tried: &[Option<Point>], node: Node) {
        if self.state.danger() != Danger::None {
            return;
        }
        self.killers[node.ply] = Some(best);
        let bonus = ((node.depth + 1.0) * 100.0).min(1500.0) as i32;
        let history = &mut self.history[self.state.mover()];
        for (point, change) in tried.iter().flatten().map(|&p| (p, -bonus)).chain([(best, bonus)]) {
            let old = i32::from(history[point.index()]);
            history[point.index()] = (old + change - old * bonus / MOST_HISTORY) as i16;
        }
    }
}
