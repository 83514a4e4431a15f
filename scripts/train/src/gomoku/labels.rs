//! What each position of a game should be taught.

use common::games::gomoku::{Point, Position, Size};
use reversi_proto::gomoku::Weights;
use reversi_proto::gomoku::eval::UNIT;
use reversi_proto::gomoku::state::State;
use reversi_proto::gomoku::tactics::Danger;

use super::games::Game;

/// The part of a position's target that comes from the next one's, and so from later searches.
const HINDSIGHT: f32 = 0.6;

pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Shows `visit` each searched position that the evaluation could be asked about, with its best
/// move and the mover's chance of winning.
pub fn each(game: &Game, weights: &Weights, mut visit: impl FnMut(&State, Point, f32)) {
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
        visit(&state, best, target);
        later = Some(target);
    }
}
