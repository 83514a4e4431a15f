//! Iterative deepening over the moves of the root, and the threads that help with it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Instant;

use common::model::{Playable, Record, Stop};

use super::node::{Searcher, Shared};
use super::{AlphaBeta, Heuristics, INFINITY, MAX_DEPTH, PROVEN, UNIT, WIN, is_decided};
use crate::player::{Alarm, Analysis, Certainty, Limits, Line, Stopped};

/// From this depth, the first move is searched this close to its last score, or else more widely.
const ASPIRATION_DEPTH: u32 = 5;
const ASPIRATION: i32 = UNIT / 4;
/// Shallower iterations are over before another thread could help.
const HELPED_DEPTH: u32 = 6;
/// On a clock that keeps what is saved, no iteration starts after this share of the time.
const LAST_START: f32 = 0.6;

#[derive(Clone)]
struct RootMove<G: Playable> {
    mv: G::Move,
    after: G,
    /// The lowest there is, unless the move is one of the lines.
    score: i32,
}

impl<H: Heuristics> AlphaBeta<H> {
    /// As [`Strategy::search`](crate::strategy::Strategy::search).
    pub fn search(
        &mut self,
        record: &Record<H::Game>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<H::Game>),
    ) -> Analysis<H::Game> {
        let (start, root) = (Instant::now(), record.position());
        let mut analysis = Analysis { lines: Vec::new(), solved: false, nodes: 0 };
        if record.standing().is_some() {
            return analysis;
        }
        let mut moves = Vec::new();
        root.successors(|mv, after| moves.push(RootMove { mv, after, score: 0 }));

        self.table.age = self.table.age.wrapping_add(1);
        let drawing = record.about_to_draw(H::quiet_moves(root) as usize);
        let drawing: Vec<u64> = drawing.into_iter().map(H::key).collect();
        let salt = drawing.iter().fold(0, |salt, &key| key.wrapping_add(salt));
        let shared = &Shared { heuristics: &self.heuristics, table: &self.table, drawing, salt };
        let mut searcher = Searcher::new(shared, root, Alarm { deadline: limits.deadline, stop });
        let deepest = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let last_start = limits
            .overtime
            .and(limits.deadline)
            .map(|end| start + (end - start).mul_f32(LAST_START));

        let (finished, helpers_nodes) = (&AtomicU64::new(0), &AtomicU64::new(0));
        thread::scope(|scope| {
            // The first iteration only rates the moves, which nothing stops.
            for depth in 1..=deepest {
                for helper in (1..self.threads.get()).filter(|_| depth == HELPED_DEPTH) {
                    let mut moves = moves.clone();
                    let help = move || {
                        let alarm = Alarm {
                            deadline: limits.deadline,
                            stop: Stop::once_above(finished, 0),
                        };
                        let mut searcher = Searcher::new(shared, root, alarm);
                        // Every other helper keeps one iteration ahead.
                        (depth + helper as u32 % 2..=deepest)
                            .all(|depth| iterate(&mut searcher, &mut moves, limits, depth).is_ok());
                        helpers_nodes.fetch_add(searcher.nodes, Relaxed);
                    };
                    if let Err(cause) = thread::Builder::new().spawn_scoped(scope, help) {
                        log::warn!("cannot start search thread {helper}: {cause}");
                    }
                }

                let is_whole = iterate(&mut searcher, &mut moves, limits, depth).is_ok();
                if is_whole || analysis.is_overtaken_by(moves[0].mv, limits) {
                    let lines = wanted(&moves, limits).map(|mv| line(shared, mv, depth)).collect();
                    analysis = Analysis { lines, solved: false, nodes: searcher.nodes };
                    analysis.solved =
                        is_whole && (is_decided(moves[0].score) || depth >= H::moves_left(root));
                    report(&analysis);
                }
                // A decided game is followed to its end, in case there is a shorter way.
                let is_settled = |mv: &RootMove<_>| WIN - mv.score.abs() <= depth as i32;
                if !is_whole
                    || depth >= H::moves_left(root)
                    || wanted(&moves, limits).all(is_settled)
                    || last_start.is_some_and(|time| Instant::now() > time)
                {
                    break;
                }
            }
            finished.store(1, Relaxed);
        });
        Analysis { nodes: searcher.nodes + helpers_nodes.load(Relaxed), ..analysis }
    }
}

/// The score that a move must beat to be one of the lines, given the sorted moves done.
fn floor<G: Playable>(done: &[RootMove<G>], limits: Limits) -> i32 {
    let margin = (limits.margin.clamp(0.0, PROVEN) * UNIT as f32) as i32;
    // Between proven results there is nothing to vary.
    let by_margin = |best: i32| if is_decided(best) { best } else { best - margin };
    let last = done.get(limits.lines.max(1) - 1);
    last.map_or(-INFINITY, |last| last.score.min(by_margin(done[0].score)))
}

/// The sorted moves that are lines.
fn wanted<G: Playable>(
    moves: &[RootMove<G>],
    limits: Limits,
) -> impl Iterator<Item = &RootMove<G>> {
    let floor = floor(moves, limits);
    moves.iter().take(limits.lines.max(1).max(moves.partition_point(|mv| mv.score > floor)))
}

/// Scores the moves in their order so far, and keeps those that it has done sorted.
fn iterate<H: Heuristics>(
    searcher: &mut Searcher<'_, H>,
    moves: &mut [RootMove<H::Game>],
    limits: Limits,
    depth: u32,
) -> Result<(), Stopped> {
    for index in 0..moves.len() {
        let (floor, RootMove { after, score: old, .. }) =
            (floor(&moves[..index], limits), &moves[index]);
        let mut search = |window| searcher.score_move(after, window, depth - 1, 1);
        let score = if index == 0 && depth >= ASPIRATION_DEPTH {
            aspire(*old, search)?
        } else if floor == -INFINITY || search((floor, floor + 1))? > floor {
            search((floor, INFINITY))?
        } else {
            floor
        };
        moves[index].score = if score > floor { score } else { -INFINITY };
        let place = moves[..index].partition_point(|done| done.score >= moves[index].score);
        moves[place..=index].rotate_right(1);
    }
    Ok(())
}

/// An exact score, from windows around a guess that widen until one holds it.
fn aspire(
    mut guess: i32,
    mut search: impl FnMut((i32, i32)) -> Result<i32, Stopped>,
) -> Result<i32, Stopped> {
    let mut width = ASPIRATION;
    while !is_decided(guess.abs() + width) {
        let score = search((guess - width, guess + width))?;
        if (score - guess).abs() < width {
            return Ok(score);
        }
        (guess, width) = (score, 3 * width);
    }
    search((-INFINITY, INFINITY))
}

/// A root move, with the replies that the table knows.
fn line<H: Heuristics>(
    shared: &Shared<'_, H>,
    root: &RootMove<H::Game>,
    depth: u32,
) -> Line<H::Game> {
    let (mut moves, mut position) = (vec![root.mv], root.after.clone());
    while moves.len() < depth as usize
        && position.standing().is_none()
        && !shared.drawing.contains(&H::key(&position))
        && let Some(entry) = shared.table.get(H::key(&position) ^ shared.salt)
        && let Some(reply) = position.moves().into_iter().find(|&mv| H::code(mv) == entry.best)
    {
        position = H::after(&position, reply);
        moves.push(reply);
    }
    let is_over = root.after.standing().is_some() || shared.drawing.contains(&H::key(&root.after));
    let (score, certainty) =
        if is_over || is_decided(root.score) || depth > H::moves_left(&root.after) {
            (PROVEN * root.score.signum() as f32, Certainty::Proven)
        } else {
            (root.score as f32 / UNIT as f32, Certainty::Estimate)
        };
    Line { moves, score, depth, certainty, plies: None }
}
