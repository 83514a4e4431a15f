//! The Double-step player: iterative deepening over an alpha-beta search.

mod eval;
mod search;

use common::double_step::{DoubleStep, TURNS, Turn};
use common::game::{Game, Record};
use common::model::Stop;

pub use self::eval::Costs;
use self::eval::STEP;
use self::search::{INFINITY, Searcher, Table, is_decided};
use boyi_engine::player::{
    Alarm, Analysis, Certainty, Limits, Line, OutOfMemory, Player, Stopped, Strength,
};

/// A Double-step player. Its scores count steps of the race; a proven result is 100 either way.
pub struct Racer {
    costs: Costs,
    table: Table,
}

#[derive(Clone, Copy)]
struct RootMove {
    turn: Turn,
    after: DoubleStep,
    /// Only an upper bound unless the move is one of the lines.
    score: i32,
}

impl Racer {
    /// A player with this evaluation and a table of about `table_bytes`.
    pub fn new(costs: Costs, table_bytes: usize) -> Result<Racer, OutOfMemory> {
        Ok(Racer { costs, table: Table::new(table_bytes)? })
    }
}

/// The score that a move must beat to be one of the lines, given the sorted moves done.
fn floor(done: &[RootMove], limits: Limits) -> i32 {
    let margin = (limits.margin.clamp(0.0, 100.0) * STEP as f32) as i32;
    // Between proven results there is nothing to vary.
    let by_margin = |best: i32| if is_decided(best) { best } else { best - margin };
    done.get(limits.lines.max(1) - 1)
        .map_or(-INFINITY, |last| last.score.min(by_margin(done[0].score)))
}

/// Scores the moves in their order so far, and keeps those that it has done sorted.
fn iterate(
    searcher: &mut Searcher<'_>,
    moves: &mut [RootMove],
    limits: Limits,
    depth: u32,
) -> Result<(), Stopped> {
    for index in 0..moves.len() {
        let (floor, after) = (floor(&moves[..index], limits), moves[index].after);
        let is_line = floor == -INFINITY
            || -searcher.search(&after, (-floor - 1, -floor), depth - 1)? > floor;
        let score =
            if is_line { -searcher.search(&after, (-INFINITY, -floor), depth - 1)? } else { floor };
        moves[index].score = if score > floor { score } else { -INFINITY };
        let place = moves[..index].partition_point(|done| done.score >= moves[index].score);
        moves[place..=index].rotate_right(1);
    }
    Ok(())
}

fn line(table: &Table, root_move: &RootMove, depth: u32) -> Line<DoubleStep> {
    let (mut moves, mut position) = (vec![root_move.turn], root_move.after);
    while moves.len() < depth as usize
        && let Some(entry) = table.get(&position)
    {
        let mut reply = None;
        position.successors(|turn, next| {
            reply = reply.or((next.board().other == entry.best).then_some((turn, next)))
        });
        let Some((turn, next)) = reply else { break };
        moves.push(turn);
        position = next;
    }
    let is_proven = is_decided(root_move.score)
        || u32::from(root_move.after.turns()) + depth > u32::from(TURNS);
    let (score, certainty) = match is_proven {
        true => (100.0 * root_move.score.signum() as f32, Certainty::Proven),
        false => (root_move.score as f32 / STEP as f32, Certainty::Estimate),
    };
    Line { moves, score, depth, certainty, plies: None }
}

impl Player for Racer {
    type Game = DoubleStep;

    const LEVELS: [Strength; 10] = [
        Strength { depth: Some(1), noise: 4.0 },
        Strength { depth: Some(1), noise: 2.5 },
        Strength { depth: Some(1), noise: 1.5 },
        Strength { depth: Some(1), noise: 0.7 },
        Strength { depth: Some(2), noise: 0.7 },
        Strength { depth: Some(2), noise: 0.3 },
        Strength { depth: Some(3), noise: 0.2 },
        Strength { depth: Some(4), noise: 0.1 },
        Strength { depth: Some(6), noise: 0.0 },
        Strength { depth: None, noise: 0.0 },
    ];

    fn search(
        &mut self,
        record: &Record<DoubleStep>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<DoubleStep>),
    ) -> Analysis<DoubleStep> {
        let (costs, table, alarm) =
            (self.costs, &mut self.table, Alarm { deadline: limits.deadline, stop });
        let mut searcher =
            Searcher { costs, table, alarm, nodes: 0, next_look: 0, pending: Vec::new() };
        let mut moves = Vec::new();
        record.position().successors(|turn, after| moves.push(RootMove { turn, after, score: 0 }));

        let mut analysis = Analysis { lines: Vec::new(), solved: false, nodes: 0 };
        // The first iteration only rates the moves, which nothing stops.
        for depth in (1..=limits.depth.unwrap_or(u32::MAX).max(1)).take(if moves.is_empty() {
            0
        } else {
            TURNS.into()
        }) {
            let outcome = iterate(&mut searcher, &mut moves, limits, depth);
            if outcome.is_ok() || analysis.is_overtaken_by(moves[0].turn, limits) {
                let floor = floor(&moves, limits);
                let wanted = moves
                    .iter()
                    .enumerate()
                    .take_while(|&(rank, m)| rank < limits.lines.max(1) || m.score > floor);
                analysis.lines =
                    wanted.map(|(_, root_move)| line(searcher.table, root_move, depth)).collect();
                analysis.solved =
                    outcome.is_ok() && analysis.lines[0].certainty == Certainty::Proven;
                analysis.nodes = searcher.nodes;
                report(&analysis);
            }
            if outcome.is_err()
                || analysis.lines.iter().all(|line| line.certainty == Certainty::Proven)
            {
                break;
            }
        }
        Analysis { nodes: searcher.nodes, ..analysis }
    }

    /// Blocking makes a game longer than its race.
    fn moves_to_budget(position: &DoubleStep) -> u32 {
        (position.board().way_left() / 2 + 5).min(u32::from(TURNS - position.turns()) / 2 + 1)
    }

    fn variety(position: &DoubleStep) -> f32 {
        if position.turns() < 4 { 0.1 } else { 0.0 }
    }

    fn is_solvable(position: &DoubleStep) -> bool {
        let board = position.board();
        board.way_left() + board.after(board.own).way_left() <= 12 || TURNS - position.turns() <= 6
    }
}
