//! When to give up.

use common::Color;
use common::go::Game;

use super::catch_up::covered;
use crate::net::Prediction;
use crate::search::Candidate;

/// The moves in a row that must be [`hopeless`]; one bad reading is not enough.
pub const PATIENCE: u32 = 3;

const WIN_RATE: f32 = 0.02;
/// The same for the network's first impression, which is less sure of itself than a search.
const WIN_RATE_AT_A_GLANCE: f32 = 0.1;
/// The part of the board that must be covered with stones. White waits longer for each handicap
/// stone, up to `LATEST`.
const EARLIEST: f32 = 0.25;
const WAIT_PER_HANDICAP_STONE: f32 = 0.05;
const LATEST: f32 = 0.5;
/// The least deficit, in points for each line of the board.
const DEFICIT_PER_LINE: f32 = 0.5;
/// What White may still win back for each handicap stone on an empty board. An opponent who
/// needs them will go on making mistakes, which the network does not expect.
const POINTS_PER_HANDICAP_STONE: f32 = 14.0;

/// Whether the side to move is lost even after its best move.
pub fn hopeless(game: &Game, best: &Candidate) -> bool {
    best.win_rate < WIN_RATE && decisive_deficit(game).is_some_and(|deficit| best.lead < -deficit)
}

/// How many of the last turns of the side to move were hopeless, by a `glance` at each.
///
/// Some controllers set the whole game up again before every move, perhaps in another process, so
/// the engine cannot count on remembering them.
pub fn recall(game: &Game, mut glance: impl FnMut(&Game) -> Prediction) -> u32 {
    let (us, mut earlier) = (game.to_move(), game.clone());
    let mut was_hopeless = || {
        let mut take_back = |color| earlier.undo().is_some_and(|(mover, _)| mover == color);
        if !(take_back(us.opponent()) && take_back(us)) {
            return false;
        }
        earlier.set_to_move(us);
        decisive_deficit(&earlier).is_some_and(|deficit| {
            let Prediction { win, lead, .. } = glance(&earlier);
            win < WIN_RATE_AT_A_GLANCE && lead < -deficit
        })
    };
    (1..PATIENCE).take_while(|_| was_hopeless()).count() as u32
}

/// The points that the side to move cannot hope to win back, unless it is too early to say.
fn decisive_deficit(game: &Game) -> Option<f32> {
    let given = if game.to_move() == Color::White { game.handicap() as f32 } else { 0.0 };
    let deficit = DEFICIT_PER_LINE * game.size().side() as f32
        + POINTS_PER_HANDICAP_STONE * given * (1.0 - covered(game));
    (covered(game) >= (EARLIEST + WAIT_PER_HANDICAP_STONE * given).min(LATEST)).then_some(deficit)
}
