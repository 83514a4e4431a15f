//! When to give up.

use common::Color;
use common::go::Game;

use crate::search::Candidate;

/// The moves in a row that must be [`hopeless`]; one bad reading is not enough.
pub const PATIENCE: u32 = 3;

const WIN_RATE: f32 = 0.02;
/// The part of the board that must be covered with stones.
const EARLIEST: f32 = 0.25;
/// The least deficit, in points for each line of the board.
const DEFICIT_PER_LINE: f32 = 0.5;
/// What White may still win back for each handicap stone on an empty board. An opponent who
/// needs them will go on making mistakes, which the network does not expect.
const POINTS_PER_HANDICAP_STONE: f32 = 14.0;

/// Whether the side to move is lost even after its best move.
pub fn hopeless(game: &Game, best: &Candidate) -> bool {
    let covered = game.board().occupied().len() as f32 / game.size().area() as f32;
    let given = if game.to_move() == Color::White { game.handicap() as f32 } else { 0.0 };
    let deficit = DEFICIT_PER_LINE * game.size().side() as f32
        + POINTS_PER_HANDICAP_STONE * given * (1.0 - covered);
    covered >= EARLIEST && best.win_rate < WIN_RATE && best.lead < -deficit
}
