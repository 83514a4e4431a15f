//! What each position of a game should be taught.

use common::games::gomoku::{Point, Position, Rule, Size};
use reversi_proto::gomoku::Weights;
use reversi_proto::gomoku::eval::{Context, UNIT};
use reversi_proto::gomoku::lines::Lines;
use reversi_proto::gomoku::state::State;
use reversi_proto::gomoku::tactics::Danger;

use super::games::Game;

/// The part of a position's target that comes from the next one's, and so from later searches.
const HINDSIGHT: f32 = 0.6;

pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// An empty point.
pub struct Spot {
    /// The kinds of line through it. A bare line has 0.
    pub kinds: [u16; 4],
    /// Their numbers on the board.
    pub lines: [u8; 4],
}

/// A position, and what is right there.
pub struct Sample {
    pub rule: Rule,
    pub context: Context,
    /// The points that count, the moves first.
    pub points: Vec<Spot>,
    /// The distances of each move, the best one first.
    pub moves: Vec<[u8; 3]>,
    /// The mover's chance of winning.
    pub target: f32,
}

fn sample(state: &State, best: Point, target: f32) -> Sample {
    let (rule, context, mut moves) = (state.rule(), Context::of(state), Vec::new());
    state.candidates(&mut moves);
    moves.retain(|&point| point != best && !state.is_forbidden(point));
    moves.insert(0, best);
    let (kinds, mut is_move) = (Lines::of(rule).kinds(), [false; Point::INDICES]);
    moves.iter().for_each(|point| is_move[point.index()] = true);
    let spot = |point| Spot {
        kinds: state.kinds_at(point).map(|n| if kinds[usize::from(n)].is_bare() { 0 } else { n }),
        lines: context.grid.lines(point).map(|line| line as u8),
    };
    let others = state.board().empties().filter(|point| !is_move[point.index()]).map(spot);
    let mut points = Vec::with_capacity(state.empty_count());
    points.extend(moves.iter().copied().map(spot));
    points.extend(others.filter(|spot| spot.kinds != [0; 4]));
    let moves = moves.iter().map(|&point| context.distances(point).map(|n| n as u8)).collect();
    Sample { rule, context, points, moves, target }
}

/// The searched positions of a game that the evaluation could be asked about.
pub fn samples(game: &Game, weights: &Weights) -> Vec<Sample> {
    let mut samples = Vec::new();
    let mut state = State::new(&Position::new(game.rule, Size::USUAL), weights);
    game.turns.iter().for_each(|turn| state.play(turn.played));
    let mut later = state.sure_win().map(|_| 1.0);
    for turn in game.turns.iter().rev() {
        state.undo();
        let Some((best, score)) = turn.searched else { break };
        // What follows a random move says nothing of the position before it.
        let hindsight = later.filter(|_| best == turn.played).map(|later: f32| 1.0 - later);
        if state.danger() == Danger::Four {
            later = hindsight;
            continue;
        }
        let own = chance(f32::from(score) / UNIT as f32);
        let target = hindsight.map_or(own, |later| own + HINDSIGHT * (later - own));
        samples.push(sample(&state, best, target));
        later = Some(target);
    }
    samples
}
