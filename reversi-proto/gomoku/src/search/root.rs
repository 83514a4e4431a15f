//! Iterative deepening: the best lines, the threads, and when to stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use boyi_engine::player::{Alarm, Analysis, Certainty, Limits, Line, Stopped};
use common::games::gomoku::{Move, Point, Position};

use super::params::{ASPIRATION, MOVE_COST, PRINCIPAL_RELIEF};
use super::pvs::{EXHAUSTIVE_EMPTIES, Node, late_reduction};
use super::threats::Threats;
use super::{DECIDED, INFINITY, Score, Searcher, WIN, win_in};
use crate::eval::{MOST, UNIT};
use crate::shapes::threat::FIVE;
use crate::tactics::Danger;

/// A proven win is reported with this score, less the most plies that it takes.
pub const PROVEN: f32 = 1000.0;
const MOST_DEPTH: u32 = 60;
/// A line of this many plies or fewer cannot be bettered.
const EXACT_PLIES: u32 = 4;
/// The nodes for the complete search by fours that comes first.
const FOURS_NODES: u64 = 2000;
/// After each iteration, the search by threes may have used one node in this many.
const THREES_SHARE: u64 = 16;
/// On a clock, no iteration starts after this part of the move's usual time, unless in doubt.
const SURE_PART: f32 = 0.6;
/// A fall of the score by this much is a reason for doubt.
const WORRYING_FALL: Score = UNIT / 4;

/// A move at the root.
#[derive(Clone, Copy)]
struct RootMove {
    point: Point,
    /// Minus infinity unless the move is one of the lines.
    score: Score,
    is_lost: bool,
}

/// The score that a move must beat to be one of the lines, given the sorted moves done.
fn floor(done: &[RootMove], limits: Limits) -> Score {
    let margin = (limits.margin.clamp(0.0, PROVEN) * UNIT as f32) as Score;
    let by_margin = |best: Score| if best.abs() >= DECIDED { best } else { best - margin };
    let last = done.get(limits.lines.max(1) - 1);
    last.map_or(-INFINITY, |last| last.score.min(by_margin(done[0].score)))
}

impl Searcher<'_> {
    /// Searches with `threads` threads, and plays none of the `barred` points unless it must.
    pub fn analyse(
        &mut self,
        limits: Limits,
        barred: &[Point],
        threads: usize,
        report: &mut dyn FnMut(&Analysis<Position>),
    ) -> Analysis<Position> {
        self.sight = limits.depth.map_or(self.sight, |depth| 2 * depth.max(1) as usize - 1);
        let (moves, is_done) = (self.root_moves(limits, barred), AtomicBool::new(false));
        let (table, alarm, sight) = (self.table, self.alarm, self.sight);
        thread::scope(|scope| {
            let start_helper = |number: usize| {
                let (state, mut moves, is_done) = (self.state.clone(), moves.clone(), &is_done);
                let help = move || {
                    let mut helper = Searcher::new(state, table, alarm);
                    (helper.is_done, helper.sight) = (Some(is_done), sight);
                    // Helpers keep out of step, so that they fill the table for each other.
                    let ahead = (number % 4) as f32 / 2.0;
                    let mut depths = (1..=limits.depth.unwrap_or(MOST_DEPTH)).map(|d| d as f32);
                    depths.try_for_each(|d| helper.iterate(&mut moves, limits, d + ahead)).ok();
                    helper.nodes
                };
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers = if moves.len() > 1 { 1..threads } else { 0..0 };
            let helpers: Vec<_> = helpers.filter_map(start_helper).collect();
            let mut analysis = self.deepen(moves, limits, barred, report);
            is_done.store(true, Relaxed);
            analysis.nodes += helpers.into_iter().flat_map(|helper| helper.join()).sum::<u64>();
            analysis
        })
    }

    /// The moves to choose from, the likeliest first.
    fn root_moves(&mut self, limits: Limits, barred: &[Point]) -> Vec<RootMove> {
        let (state, mut points) = (&self.state, Vec::new());
        let is_open = |point: &Point| !state.is_forbidden(*point) && !barred.contains(point);
        state.each_threat(state.mover(), FIVE, |point| points.push(point));
        if points.is_empty() {
            state.candidates(&mut points);
        }
        points.retain(is_open);
        let size = state.board().size();
        if state.empty_count() == size.columns() * size.rows() {
            let is_central = |&point: &Point| {
                crate::points::distance(point, size.centre()).0 <= limits.lines / 2
            };
            points.extend(size.points().filter(is_central).filter(is_open));
        } else if state.danger() == Danger::None && state.sure_win().is_none() {
            state.each_empty(false, |point| points.extend(Some(point).filter(is_open)));
        }
        if points.is_empty() {
            points.extend(self.last_stand().filter(is_open));
        }
        if points.len() < limits.lines.max(1) {
            let rest: Vec<_> = state.board().empties().filter(|p| !points.contains(p)).collect();
            points.extend(rest.into_iter().filter(is_open));
        }
        if points.is_empty() {
            points.extend(self.last_stand());
        }
        self.state.sort(&mut points, &mut self.rated);
        points.sort_by_key(|&point| !self.state.is_near(point));
        points
            .into_iter()
            .map(|point| RootMove { point, score: -INFINITY, is_lost: false })
            .collect()
    }

    fn deepen(
        &mut self,
        mut moves: Vec<RootMove>,
        limits: Limits,
        barred: &[Point],
        report: &mut dyn FnMut(&Analysis<Position>),
    ) -> Analysis<Position> {
        let (start, alarm, most_nodes) = (Instant::now(), self.alarm, self.most_nodes);
        let mut analysis = Analysis { lines: Vec::new(), solved: false, nodes: 0 };
        let (mut earlier, mut threat_nodes) = (None::<RootMove>, Some(0));
        let wants_one = limits.lines <= 1 && limits.depth.is_none() && barred.is_empty();
        let depths = 1..=limits.depth.unwrap_or(MOST_DEPTH).clamp(1, MOST_DEPTH);
        for depth in depths.take(if moves.is_empty() { 0 } else { usize::MAX }) {
            // The first iteration is always finished.
            (self.alarm, self.most_nodes) =
                if depth == 1 { (Alarm::NEVER, u64::MAX) } else { (alarm, most_nodes) };
            let outcome = self.iterate(&mut moves, limits, depth as f32);
            if outcome.is_ok() && wants_one && moves[0].score.abs() < DECIDED {
                self.seek_forced_win(&mut moves, depth, &mut threat_nodes);
            }
            if outcome.is_err()
                && moves[0].is_lost
                && let Some(index) = moves.iter().position(|m| !m.is_lost)
            {
                // A move whose search was cut short is better than one that has been refuted.
                moves[index].score = -MOST;
                moves[..=index].rotate_right(1);
            }
            let best = moves[0];
            if outcome.is_ok() || analysis.is_overtaken_by(Move::Place(best.point), limits) {
                let floor = floor(&moves, limits);
                let is_wanted =
                    |&(rank, m): &(usize, &RootMove)| rank < limits.lines.max(1) || m.score > floor;
                let wanted = moves.iter().enumerate().take_while(is_wanted);
                analysis.lines = wanted.map(|(_, &m)| self.line(m, depth)).collect();
                let is_proven = analysis.lines[0].certainty == Certainty::Proven;
                analysis.solved =
                    is_proven && (best.score >= DECIDED || outcome.is_ok() && barred.is_empty());
                analysis.nodes = self.nodes;
                report(&analysis);
            }
            let is_in_doubt = earlier.replace(best).is_some_and(|earlier| {
                earlier.point != best.point || earlier.score - best.score > WORRYING_FALL
            });
            let is_late = limits.overtime.and(limits.deadline).is_some_and(|deadline| {
                let usual = deadline.saturating_duration_since(start);
                start.elapsed()
                    > usual.mul_f32(if is_in_doubt { 2.0 * SURE_PART } else { SURE_PART })
            });
            let is_settled = analysis.lines.iter().all(|line| line.certainty == Certainty::Proven);
            if outcome.is_err() || is_late || is_settled || alarm.has_rung() {
                break;
            }
        }
        Analysis { nodes: self.nodes, ..analysis }
    }

    /// Gives the search for forced wins its turn, and puts any that it finds first. `used` is its
    /// nodes so far, until it has shown that there is none.
    fn seek_forced_win(&mut self, moves: &mut [RootMove], depth: u32, used: &mut Option<u64>) {
        let Some(so_far) = *used else { return };
        let (threats, budget) = match depth {
            1 => (Threats::Fours, FOURS_NODES),
            _ => (Threats::Threes, (self.nodes / THREES_SHARE).saturating_sub(so_far)),
        };
        let (before, most_nodes) = (self.nodes, self.most_nodes);
        self.most_nodes = most_nodes.min(before + budget);
        let found = self.forced_win(threats);
        (self.most_nodes, *used) = (most_nodes, Some(so_far + self.nodes - before));
        match found {
            Ok(Some((point, plies))) => {
                if let Some(index) = moves.iter().position(|m| m.point == point) {
                    moves[index].score = win_in(plies);
                    moves[..=index].rotate_right(1);
                }
            }
            Ok(None) if threats == Threats::Threes => *used = None,
            _ => {}
        }
    }

    /// Scores the moves in their order so far, and keeps those that it has done sorted.
    fn iterate(
        &mut self,
        moves: &mut [RootMove],
        limits: Limits,
        depth: f32,
    ) -> Result<(), Stopped> {
        // A search that was stopped has left its moves there.
        self.rated.clear();
        let is_single = limits.lines <= 1 && limits.margin == 0.0;
        let (guess, mut width) = (moves[0].score, ASPIRATION as Score);
        let (mut alpha, mut beta) = match is_single && depth >= 4.0 && guess.abs() < DECIDED {
            true => (guess - width, guess + width),
            false => (-INFINITY, INFINITY),
        };
        loop {
            let best = self.search_root(moves, limits, depth, (alpha, beta))?;
            width *= 2;
            let widened =
                |by: Score| if best.abs() < DECIDED { best + by } else { by.signum() * INFINITY };
            match best {
                _ if best <= alpha => alpha = widened(-width).max(-INFINITY),
                _ if best >= beta && best < DECIDED => beta = widened(width).min(INFINITY),
                _ => return Ok(()),
            }
        }
    }

    /// The best score, which outside the window is a bound.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        limits: Limits,
        depth: f32,
        (least, beta): (Score, Score),
    ) -> Result<Score, Stopped> {
        let mut best = -INFINITY;
        for index in 0..moves.len() {
            let (point, floor) = (moves[index].point, floor(&moves[..index], limits));
            let (alpha, is_line) = (floor.max(least), index < limits.lines.max(1));
            let node = Node { alpha, beta, depth, ply: 0, is_cut: false };
            let reduction =
                (!is_line).then(|| 1.5 * late_reduction(depth, index + 1) - PRINCIPAL_RELIEF);
            let is_idle =
                !self.state.is_near(point) && self.state.empty_count() > EXHAUSTIVE_EMPTIES;
            let score = if self.state.threats_at(point, self.state.mover()) & FIVE != 0 {
                win_in(1)
            } else if is_idle && !is_line && best > -DECIDED {
                -INFINITY
            } else {
                self.search_move(point, node, depth - MOVE_COST, reduction)?
            };
            best = best.max(score);
            moves[index].is_lost |= score <= -DECIDED;
            moves[index].score = if score > alpha || is_line { score } else { -INFINITY };
            let place = moves[..index].partition_point(|done| done.score >= moves[index].score);
            moves[place..=index].rotate_right(1);
            if score >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// A root move, with the replies that the table and the threats suggest.
    fn line(&mut self, RootMove { point, score, .. }: RootMove, depth: u32) -> Line<Position> {
        let is_proven = score.abs() >= DECIDED || self.state.empty_count() <= EXHAUSTIVE_EMPTIES;
        let (mut moves, mut next) = (Vec::new(), Some(point));
        while let Some(point) = next {
            let is_five = self.state.threats_at(point, self.state.mover()) & FIVE != 0;
            moves.push(Move::Place(point));
            self.state.play(point);
            next = if is_five { None } else { self.expected_move() };
        }
        moves.iter().for_each(|_| self.state.undo());
        let plies = (WIN - score.abs()) as u32;
        let (score, certainty) = match is_proven {
            true => (score.signum() as f32 * (PROVEN - plies as f32), Certainty::Proven),
            false => (score as f32 / UNIT as f32, Certainty::Estimate),
        };
        Line { moves, score, depth, certainty, plies: (plies <= EXACT_PLIES).then_some(plies) }
    }

    fn expected_move(&self) -> Option<Point> {
        let (state, mover) = (&self.state, self.state.mover());
        let expected = match state.sure_win() {
            Some((threat, _)) => state.find(mover, threat),
            None if state.danger() == Danger::Four => state.find(mover.opponent(), FIVE),
            None => self.table.get(state.key(), 0)?.best,
        };
        expected.filter(|&point| state.board().is_empty(point) && !state.is_forbidden(point))
    }
}
