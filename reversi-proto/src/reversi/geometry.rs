//! Facts about the board's shape: corners, quadrants, neighbours, and discs that cannot be flipped.

use common::reversi::{Board, Square};

pub const CORNERS: u64 = 0x8100_0000_0000_0081;
const QUADRANTS: [u64; 4] =
    [0x0000_0000_0f0f_0f0f, 0x0000_0000_f0f0_f0f0, 0x0f0f_0f0f_0000_0000, 0xf0f0_f0f0_0000_0000];
const COLUMN_A: u64 = 0x0101_0101_0101_0101;
const COLUMN_H: u64 = COLUMN_A << 7;
const TOP_AND_BOTTOM: u64 = 0xff00_0000_0000_00ff;

/// The squares and all that touch them.
#[inline(always)]
pub const fn around(bits: u64) -> u64 {
    let row = bits | (bits & !COLUMN_H) << 1 | (bits & !COLUMN_A) >> 1;
    row | row << 8 | row >> 8
}

/// For each square, its neighbours and its quadrant.
static SURROUNDINGS: [(u64, u64); 64] = {
    let mut table = [(0, 0); 64];
    let mut index = 0;
    while index < 64 {
        table[index] = (around(1 << index), QUADRANTS[index / 32 * 2 + index % 8 / 4]);
        index += 1;
    }
    table
};

/// Whether a disc on `square` would touch one of the opponent's, as every move does.
#[inline(always)]
pub fn touches_opponent(board: Board, square: Square) -> bool {
    SURROUNDINGS[square.index()].0 & board.other != 0
}

#[inline(always)]
pub fn quadrant(square: Square) -> u64 {
    SURROUNDINGS[square.index()].1
}

/// The quadrants with an odd number of empty squares. Whoever starts one tends to finish it.
#[inline(always)]
pub fn odd_quadrants(empties: u64) -> u64 {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= if (empties & quadrant).count_ones() % 2 == 1 { quadrant } else { 0 };
    }
    odd
}

/// Some of the opponent's discs that no later move can flip.
///
/// A disc is safe along a line if the line is full, or if an edge or a stable disc of its own
/// colour is beside it there.
#[inline(always)]
pub fn stable_opponents(board: Board) -> u64 {
    const SIDES: u64 = COLUMN_A | COLUMN_H;
    let empties = board.empties();
    let across = !reach(empties, 1, COLUMN_A, COLUMN_H) | SIDES;
    let down = !reach(empties, 8, 0, 0) | TOP_AND_BOTTOM;
    let rising = !reach(empties, 7, COLUMN_H, COLUMN_A) | SIDES | TOP_AND_BOTTOM;
    let falling = !reach(empties, 9, COLUMN_A, COLUMN_H) | SIDES | TOP_AND_BOTTOM;
    let mut stable = 0_u64;
    loop {
        // A shift that wraps round lands on a side, where that line is safe anyway.
        let grown = board.other
            & (across | stable << 1 | stable >> 1)
            & (down | stable << 8 | stable >> 8)
            & (rising | stable << 7 | stable >> 7)
            & (falling | stable << 9 | stable >> 9);
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// The squares on a line with one of `from`. A step up that lands on `wraps_up` has left the
/// board, and likewise down.
#[inline(always)]
fn reach(from: u64, step: u32, wraps_up: u64, wraps_down: u64) -> u64 {
    let (mut up, mut down, mut open_up, mut open_down) = (from, from, !wraps_up, !wraps_down);
    for distance in [step, 2 * step, 4 * step] {
        up |= up << distance & open_up;
        down |= down >> distance & open_down;
        open_up &= open_up << distance;
        open_down &= open_down >> distance;
    }
    up | down
}

#[cfg(test)]
mod tests {
    use common::reversi::squares;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// The discs that some order of moves, by either side, would flip.
    fn flippable(board: Board) -> u64 {
        let after = |board: Board| {
            let flipped = move |s| board.flips(s) | flippable(board.after(s, board.flips(s)));
            squares(board.empties()).map(flipped).fold(0, |all, flips| all | flips)
        };
        after(board) | after(board.passed())
    }

    #[test]
    fn stable_discs_are_never_flipped() {
        let (mut rng, mut found) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
        for _ in 0..3000 {
            let empties = (0..4).fold(0, |bits, _| bits | 1 << rng.random_range(0..64));
            let own = rng.random::<u64>() & rng.random::<u64>() & !empties;
            let board = Board { own, other: !own & !empties };
            assert_eq!(stable_opponents(board) & (flippable(board) | !board.other), 0, "{board:?}");
            found += stable_opponents(board).count_ones();
        }
        assert!(found > 3000 * 20);
    }
}
