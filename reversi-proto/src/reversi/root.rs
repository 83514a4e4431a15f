//! Iterative deepening: ever deeper midgame searches, then ever less selective ones to the end.

use common::game::Game;
use common::model::Stop;
use common::reversi::{Move, Position};

use super::node::Node;
use super::pace::Pace;
use super::params::{EXACT, LADDER, MIDGAME_GAP, MIDGAME_SELECTIVITY, SELECTIVITIES};
use super::table::{Draft, Key};
use super::team::Team;
use super::{DISC, Goal, INFINITY, Score};
use crate::player::{Alarm, Analysis, Certainty, Limits, Line, Stopped};

/// The least margin of a win.
const WIN: Score = 2 * DISC;

#[derive(Clone, Copy)]
struct RootMove {
    mv: Move,
    after: Position,
    node: Node,
    /// For the side to move at the root; only an upper bound unless `is_scored`.
    score: Score,
    is_scored: bool,
}

/// The empties from which a search limited to `depth` plays perfectly. That is far cheaper than a
/// midgame search of the same length.
fn solving_reach(depth: u32) -> u32 {
    (2 * depth).min(15 + depth / 2).max(depth)
}

/// The drafts to search a position with, in order.
fn ladder(empties: u32, limit: Option<u32>, goal: Goal) -> Vec<Draft> {
    let draft = |depth: u32, selectivity| Draft { depth: depth as u8, selectivity };
    let limit =
        limit.map(|depth| depth.clamp(1, 64)).filter(|&depth| solving_reach(depth) < empties);
    let deepest = limit.unwrap_or(empties.saturating_sub(MIDGAME_GAP).max(1));
    let mut drafts: Vec<Draft> =
        (1..=deepest).map(|depth| draft(depth, MIDGAME_SELECTIVITY)).collect();
    if limit.is_none() {
        let steps =
            LADDER.into_iter().filter(|step| step.0 < goal.selectivity && empties >= step.1);
        let selectivities = steps.map(|step| step.0).chain([goal.selectivity]);
        drafts.extend(selectivities.map(|selectivity| draft(empties, selectivity)));
    }
    drafts
}

pub fn search(
    team: &mut Team,
    position: &Position,
    goal: Goal,
    limits: Limits,
    stop: Stop<'_>,
    report: &mut dyn FnMut(&Analysis<Position>),
) -> Analysis<Position> {
    let alarm = Alarm { deadline: limits.overtime.or(limits.deadline), stop };
    let (mut pace, nodes_before) = (Pace::new(limits), team.nodes());
    let empties = position.board().empties().count_ones();
    team.table.start_search();
    let mut moves = Vec::new();
    let root = Node::new(position.board());
    position.successors(|mv, after| {
        let node = match mv {
            Move::Place(square) => root.after(square, root.board.flips(square)),
            Move::Pass => root.passed(),
        };
        moves.push(RootMove { mv, after, node, score: 0, is_scored: false });
    });

    let mut analysis = Analysis { lines: Vec::new(), solved: false, nodes: 0 };
    for draft in
        ladder(empties, limits.depth, goal).into_iter().filter(|_| position.outcome().is_none())
    {
        let is_first = analysis.lines.is_empty();
        let is_endgame = u32::from(draft.depth) >= empties;
        if !is_first && !pace.allows_another(moves[0].mv, is_endgame) {
            break;
        }
        let alarm = if is_first { Alarm::NEVER } else { alarm };
        let is_outcome_only = is_endgame && goal.is_outcome_only;
        let mut iteration = Iteration { team, draft, is_endgame, is_outcome_only, limits, alarm };
        let outcome = iteration.run(&mut moves);
        if outcome.is_ok() || analysis.is_overtaken_by(moves[0].mv, limits) {
            analysis.lines = iteration.lines(&moves);
            analysis.solved = outcome.is_ok() && draft.selectivity == EXACT;
            analysis.nodes = team.nodes() - nodes_before;
            report(&analysis);
        }
        if outcome.is_err() {
            break;
        }
    }
    Analysis { nodes: team.nodes() - nodes_before, ..analysis }
}

/// One pass over the root's moves.
struct Iteration<'a> {
    team: &'a mut Team,
    draft: Draft,
    is_endgame: bool,
    is_outcome_only: bool,
    limits: Limits,
    alarm: Alarm<'a>,
}

impl Iteration<'_> {
    /// Scores the moves in their order so far, and keeps those that it has done sorted.
    fn run(&mut self, moves: &mut [RootMove]) -> Result<(), Stopped> {
        for index in 0..moves.len() {
            let next = &mut moves[index];
            let (mut guess, next) = (next.score, *next);
            let floor = self.floor(&moves[..index]);
            if self.is_outcome_only && floor >= WIN {
                guess = floor;
            } else if floor > -INFINITY {
                guess = self.search(&next, (floor, floor + 1))?;
            }
            let score = if guess > floor { self.score(&next, guess, floor)? } else { guess };
            moves[index] = RootMove { score, is_scored: score > floor, ..next };
            let place =
                moves[..index].partition_point(|done| done.is_scored && done.score >= score);
            if score > floor {
                moves[place..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// The score that a move must beat to be one of the lines, given the moves done.
    fn floor(&self, done: &[RootMove]) -> Score {
        let Some(last_line) = done.get(self.limits.lines.max(1) - 1) else { return -INFINITY };
        let margin = (self.limits.margin.clamp(0.0, 128.0) * DISC as f32) as Score;
        last_line.score.min(done[0].score - margin).max(-INFINITY)
    }

    /// A move's score, by windows that widen from `guess`; or a bound if it is not above `floor`.
    fn score(
        &mut self,
        root_move: &RootMove,
        guess: Score,
        floor: Score,
    ) -> Result<Score, Stopped> {
        if self.is_outcome_only {
            return Ok(self.search(root_move, (floor.max(-DISC), DISC))?.signum() * WIN);
        }
        // Final margins are even, so a window of one disc either way holds just one of them.
        let (mut centre, mut radius) = (guess, DISC);
        if self.is_endgame {
            centre = (guess + DISC).div_euclid(2 * DISC) * 2 * DISC;
        }
        let (mut alpha, mut beta) = ((centre - radius).max(floor), centre + radius);
        loop {
            let score = self.search(root_move, (alpha, beta.max(alpha + 2)))?;
            // A selective search can contradict itself, so its window only ever grows.
            let is_proof = self.draft.selectivity == EXACT;
            if score <= alpha && alpha > floor {
                (alpha, beta) =
                    ((score - radius).max(floor), if is_proof { score + 1 } else { beta });
            } else if score >= beta.max(alpha + 2) {
                (alpha, beta) =
                    (if is_proof { score - 1 } else { alpha }, (score + radius).min(INFINITY));
            } else {
                return Ok(score);
            }
            radius += 2 * DISC;
        }
    }

    fn search(
        &mut self,
        root_move: &RootMove,
        (alpha, beta): (Score, Score),
    ) -> Result<Score, Stopped> {
        let depth = self.draft.depth - u8::from(root_move.mv != Move::Pass);
        let draft = Draft { depth, ..self.draft };
        Ok(-self.team.search(&root_move.node, (-beta, -alpha), draft, self.alarm)?)
    }

    fn lines(&self, moves: &[RootMove]) -> Vec<Line<Position>> {
        let certainty = match SELECTIVITIES.get(usize::from(self.draft.selectivity)) {
            _ if !self.is_endgame => Certainty::Estimate,
            Some(&(_, percent)) => Certainty::Probable(percent),
            None => Certainty::Proven,
        };
        let floor = self.floor(moves);
        let wanted = |&(rank, m): &(usize, &RootMove)| {
            rank < self.limits.lines.max(1) || (m.is_scored && m.score > floor)
        };
        let line = |(_, root_move): (usize, &RootMove)| Line {
            moves: self.variation(root_move),
            score: root_move.score as f32 / DISC as f32,
            depth: self.draft.depth.into(),
            certainty,
            plies: None,
        };
        moves.iter().enumerate().take_while(wanted).map(line).collect()
    }

    /// The move and the table's best replies, as far as they were searched to this draft.
    fn variation(&self, root_move: &RootMove) -> Vec<Move> {
        let (mut moves, mut position) = (vec![root_move.mv], root_move.after);
        loop {
            let placed = moves.iter().filter(|&&mv| mv != Move::Pass).count();
            let needed =
                Draft { depth: self.draft.depth.saturating_sub(placed as u8), ..self.draft };
            let entry = self.team.table.get(Key::new(position.board()));
            let best =
                entry.filter(|entry| entry.draft.covers(needed)).and_then(|entry| entry.best);
            let mv = best.map_or(Move::Pass, Move::Place);
            match position.play(mv) {
                Ok(next) if needed.depth > 0 => position = next,
                _ => return moves,
            }
            moves.push(mv);
        }
    }
}
