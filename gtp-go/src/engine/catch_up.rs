//! Playing on from far behind, as White must in a handicap game.
//!
//! The network expects an opponent who makes no mistakes. Far behind, it sees every move lose
//! alike, so it passes or throws stones away. The move is therefore chosen under a komi that makes
//! the game nearly even. That komi follows from the position alone, and fades as the gap closes.

use common::go::{Game, Points};

use super::Verdict;
use crate::net::largest_komi;
use crate::search::Candidate;

/// Far behind is below this win rate, and short of this many points for each line of the board.
const WIN_RATE: f32 = 0.1;
const DEFICIT_PER_LINE: f32 = 0.6;
/// The deficit that the komi leaves. With none, the engine would be content with a losing game.
const KEPT_PER_LINE: f32 = 0.3;
/// Until stones cover this part of the board, there is room to live.
const ROOMY: f32 = 0.4;

/// Whether `outlook`, which is that of the side to move, calls for catching up.
pub fn is_far_behind(game: &Game, outlook: &Candidate) -> bool {
    outlook.win_rate < WIN_RATE && outlook.lead < -DEFICIT_PER_LINE * game.size().side() as f32
}

/// The game under a komi that takes away most of the deficit of the side to move.
pub fn evened(game: &Game, outlook: &Candidate) -> Game {
    let credit = (-outlook.lead - KEPT_PER_LINE * game.size().side() as f32).round();
    let most = (largest_komi(game.size()) + 0.5).max(game.komi.abs());
    let mut evened = game.clone();
    evened.komi = (game.komi + f64::from(credit * game.to_move().white_sign())).clamp(-most, most);
    evened
}

/// Whether a pass would give up a young game: one that is still open, or in which the side to
/// move has yet to live anywhere.
pub fn is_too_early_to_pass(game: &Game, outlook: &Candidate, verdict: &Verdict) -> bool {
    let has_lived = !verdict.cleared.stones(game.to_move()).is_empty();
    is_far_behind(game, outlook) && covered(game) < ROOMY && !(verdict.settled && has_lived)
}

/// The part of the board that holds stones.
pub fn covered(game: &Game) -> f32 {
    game.board().occupied().len() as f32 / game.size().area() as f32
}

/// The points of the first line.
pub fn edge(game: &Game) -> Points {
    let all = Points::all(game.size());
    all.iter().filter(|&point| (Points::from(point).adjacent() & all).len() < 4).collect()
}

/// The points of the first line with no stone within two steps, where no person would play.
pub fn lone_edge(game: &Game) -> Points {
    let beside = game.board().occupied().adjacent();
    edge(game) - beside - (beside & Points::all(game.size())).adjacent()
}
