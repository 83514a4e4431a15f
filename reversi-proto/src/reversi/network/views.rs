//! What the network sees. A view is the board from one corner, along one of its two edges, so there
//! are eight. In each, seven shapes of discs and four of legal moves pick a row of weights.

use super::super::patterns::{Patterns, gather};

/// Views `2n` and `2n + 1` share a corner, and each is the other's mirror image.
pub const VIEWS: usize = 8;
/// The rows that a view picks.
pub const PICKS: usize = DISC_SHAPES.len() + 2 * MOVE_SHAPES.len();
/// The rows that a board picks from.
pub const SET_ROWS: usize = first_row(PICKS);
/// There are two such sets: for the endgame, and then for the rest of the game.
pub const ROWS: usize = 2 * SET_ROWS;
/// The most empty squares of the first set's boards.
pub const ENDGAME_EMPTIES: usize = 24;

/// The squares of each shape, by index, as view 0 sees them. [`Patterns`] keeps their numbers.
pub(in crate::reversi) const DISC_SHAPES: [[u8; 8]; 7] = [
    [0, 1, 2, 3, 4, 5, 6, 7],        // the edge
    [8, 9, 10, 11, 12, 13, 14, 15],  // the second row
    [0, 9, 18, 27, 36, 45, 54, 63],  // the diagonal
    [0, 1, 2, 3, 8, 9, 10, 11],      // 2x4 in the corner
    [2, 3, 4, 5, 10, 11, 12, 13],    // in the middle of the edge
    [8, 9, 10, 11, 16, 17, 18, 19],  // a row in from the corner
    [9, 10, 11, 12, 17, 18, 19, 20], // from the X-square inwards
];
/// Each is read once for the mover's moves and once for the opponent's, with a bit for each square.
const MOVE_SHAPES: [[u8; 8]; 2] = [DISC_SHAPES[3], DISC_SHAPES[4]];
const MOVE_LANES: usize = MOVE_SHAPES.len() * VIEWS;

/// For each pick and each view, the number of the shape's contents.
pub type Numbers = [[u16; VIEWS]; PICKS];

/// Where the rows of a pick start within a set.
pub const fn first_row(pick: usize) -> usize {
    let discs = if pick < DISC_SHAPES.len() { pick } else { DISC_SHAPES.len() };
    discs * 3_usize.pow(8) + (pick - discs) * 256
}

/// Where a square of view 0 lies in another view.
pub(in crate::reversi) const fn seen(square: u8, view: usize) -> usize {
    let turned = if view.is_multiple_of(2) { square } else { square % 8 * 8 + square / 8 };
    turned as usize ^ [0, 7, 56, 63][view / 2]
}

/// For each row of the board and each set of its squares, their bits in each view of a move shape.
static MOVE_BITS: [[[u8; MOVE_LANES]; 256]; 8] = {
    let (mut table, mut index) = ([[[0; MOVE_LANES]; 256]; 8], 0);
    while index < MOVE_LANES * 8 * 256 {
        let (lane, bit, set) = (index / 256 / 8, index / 256 % 8, index % 256);
        let square = seen(MOVE_SHAPES[lane / VIEWS][bit], lane % VIEWS);
        table[square / 8][set][lane] |= (set as u8 >> (square % 8) & 1) << bit;
        index += 1;
    }
    table
};

#[inline(always)]
pub(super) fn numbers(patterns: &Patterns, own_moves: u64, other_moves: u64) -> Numbers {
    let mut numbers = [[0; VIEWS]; PICKS];
    let (discs, moves) = numbers.as_flattened_mut().split_at_mut(DISC_SHAPES.len() * VIEWS);
    discs.copy_from_slice(&patterns.views()[..discs.len()]);
    let (own, other) = (gather(&MOVE_BITS, own_moves), gather(&MOVE_BITS, other_moves));
    for lane in 0..MOVE_LANES {
        (moves[lane], moves[MOVE_LANES + lane]) = (own[lane].into(), other[lane].into());
    }
    numbers
}
