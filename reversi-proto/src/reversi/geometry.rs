//! Facts about the board's shape: corners, quadrants, neighbours, and discs that cannot be flipped.

use std::hint::select_unpredictable;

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

/// Those of `squares` that are among `wanted`, or all if there are none.
#[inline(always)]
pub fn prefer(squares: u64, wanted: u64) -> u64 {
    select_unpredictable(squares & wanted != 0, squares & wanted, squares)
}

/// The number of moves, with a corner counted twice.
#[inline(always)]
pub fn weighed_count(moves: u64) -> u32 {
    moves.count_ones() + (moves & CORNERS).count_ones()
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

/// The squares that touch few empty ones. Only those that are empty themselves are of interest.
#[derive(Clone, Copy)]
pub struct Isolation {
    /// Those that touch none.
    pub lone: u64,
    /// Those that touch at most one.
    nearly_lone: u64,
}

impl Isolation {
    #[inline(always)]
    pub fn of(empties: u64) -> Isolation {
        let (left, right) = ((empties & !COLUMN_H) << 1, (empties & !COLUMN_A) >> 1);
        // Of a square and the two beside it, at least one is empty, and at least two are.
        let (beside, both) = (left | right, left & right);
        let (one, two) = (beside | empties, both | beside & empties);
        let (above, below) = (one << 8, one >> 8);
        let crowded = both | two << 8 | two >> 8 | beside & (above | below) | above & below;
        Isolation { lone: !(beside | above | below), nearly_lone: !crowded }
    }

    /// The lone squares once this empty one is filled.
    #[inline(always)]
    pub fn lone_after(self, square: Square) -> u64 {
        self.lone | self.nearly_lone & SURROUNDINGS[square.index()].0
    }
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

/// For each square, its rising diagonal and its falling one.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut index = 0;
    while index < 64 {
        table[index] =
            [reach(1 << index, 7, COLUMN_H, COLUMN_A), reach(1 << index, 9, COLUMN_A, COLUMN_H)];
        index += 1;
    }
    table
};

/// How many of the other side's discs a move at `place` flips in a full line with the discs `own`.
const fn line_flips(own: u32, place: u32) -> u16 {
    let (above, below) = (own >> (place + 1), own << (31 - place) << 1);
    (above.trailing_zeros() % 32 + below.leading_zeros() % 32) as u16
}

/// Gathers the squares of a diagonal in a byte, by column.
#[inline(always)]
const fn by_column(diagonal: u64) -> u64 {
    diagonal.wrapping_mul(COLUMN_A) >> 56
}

/// By a square and the mover's discs on its falling diagonal, which is otherwise full: how many
/// discs the mover flips there, and in the high byte how many the opponent does. Every other line
/// is like one of these diagonals.
static LINE_FLIPS: [[u16; 256]; 64] = {
    let mut table = [[0; 256]; 64];
    let mut index = 0;
    while index < 64 * 256 {
        let (square, own) = (index / 256, (index % 256) as u32);
        let (line, place) = (by_column(DIAGONALS[square][1]) as u32, square as u32 % 8);
        table[square][own as usize] = line_flips(own, place) | line_flips(line & !own, place) << 8;
        index += 1;
    }
    table
};

/// How many discs the side with `own` flips on the board's only empty square, and how many the
/// other side does.
#[inline(always)]
pub fn last_flips(own: u64, square: Square) -> (i32, i32) {
    let (index, column, row) = (square.index(), square.index() % 8, square.index() / 8);
    let down = (own >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let [rising, falling] = DIAGONALS[index].map(|line| by_column(own & line));
    let count = |like: usize, line: u64| i32::from(LINE_FLIPS[like][line as usize & 0xff]);
    let both = count(9 * column, own >> (8 * row))
        + count(9 * row, down)
        + count(index ^ 56, rising)
        + count(index, falling);
    (both & 0xff, both >> 8)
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
const fn reach(from: u64, step: u32, wraps_up: u64, wraps_down: u64) -> u64 {
    let (mut up, mut down, mut open_up, mut open_down) = (from, from, !wraps_up, !wraps_down);
    let mut distance = step;
    while distance <= 4 * step {
        up |= up << distance & open_up;
        down |= down >> distance & open_down;
        open_up &= open_up << distance;
        open_down &= open_down >> distance;
        distance *= 2;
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
    fn the_last_move_flips_what_the_rules_say() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for square in (0..1000).flat_map(|_| squares(u64::MAX)) {
            let own = rng.random::<u64>() & rng.random::<u64>() & !square.bit();
            let board = Board { own, other: !own ^ square.bit() };
            let flips =
                [board, board.passed()].map(|board| board.flips(square).count_ones() as i32);
            assert_eq!(last_flips(board.own, square), (flips[0], flips[1]), "{own:x} {square}");
            assert_eq!(last_flips(board.other, square), (flips[1], flips[0]), "{own:x} {square}");
        }
    }

    #[test]
    fn a_lone_square_touches_no_empty_one() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let lone = |empties: u64| -> u64 {
            squares(empties).map(Square::bit).filter(|&bit| around(bit) & empties == bit).sum()
        };
        for _ in 0..1000 {
            let empties = rng.random::<u64>() & rng.random::<u64>();
            let isolation = Isolation::of(empties);
            assert_eq!(isolation.lone & empties, lone(empties));
            for square in squares(empties) {
                let left = empties ^ square.bit();
                assert_eq!(isolation.lone_after(square) & left, lone(left), "{empties:x} {square}");
            }
        }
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
