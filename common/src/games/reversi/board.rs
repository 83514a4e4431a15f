//! The discs as two bitboards, and portable move generation.

use super::{Square, squares};

/// Columns b to g. A run of discs to be flipped lies within them unless it runs down a column.
const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;
/// The four lines through a square: the step in bits, and where a flipped disc can be.
const LINES: [(u32, u64); 4] = [(1, INNER), (7, INNER), (8, u64::MAX), (9, INNER)];

/// The discs, seen by the side to move. The two sets must not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The discs of the side to move.
    pub own: u64,
    /// The opponent's.
    pub other: u64,
}

impl Board {
    /// The start, with Black on e4 and d5.
    pub const START: Board = Board { own: 0x0000_0008_1000_0000, other: 0x0000_0010_0800_0000 };

    /// The squares without a disc.
    #[inline]
    pub fn empties(self) -> u64 {
        !(self.own | self.other)
    }

    /// The squares where a disc may be placed.
    #[inline]
    pub fn moves(self) -> u64 {
        let mut ends = 0;
        for (step, within) in LINES {
            let (up, down) = runs(self.own, self.other & within, step);
            ends |= up << step | down >> step;
        }
        ends & self.empties()
    }

    /// The discs that one placed on this empty square would flip; none if that is no move.
    #[inline]
    pub fn flips(self, square: Square) -> u64 {
        let mut flips = 0;
        for (step, within) in LINES {
            let (up, down) = runs(square.bit(), self.other & within, step);
            flips |= if up << step & self.own != 0 { up } else { 0 };
            flips |= if down >> step & self.own != 0 { down } else { 0 };
        }
        flips
    }

    /// The board after a move with these flips, seen by the opponent.
    #[inline]
    pub fn after(self, square: Square, flips: u64) -> Board {
        Board { own: self.other ^ flips, other: self.own ^ flips | square.bit() }
    }

    /// The same discs, seen by the opponent.
    #[inline]
    pub fn passed(self) -> Board {
        Board { own: self.other, other: self.own }
    }

    /// The least of the board's eight turned and mirrored images, which is the same for them all.
    pub fn canonical(self) -> Board {
        let images = |bits: u64| {
            [bits, transposed(bits)].into_iter().flat_map(|bits| {
                [bits, bits.swap_bytes(), bits.reverse_bits(), bits.reverse_bits().swap_bytes()]
            })
        };
        let (own, other) = images(self.own).zip(images(self.other)).fold((u64::MAX, 0), Ord::min);
        Board { own, other }
    }

    /// The margin of the side to move if the game ends here. Empty squares go to the winner.
    #[inline]
    pub fn final_margin(self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empties().count_ones() as i32
    }
}

/// Mirrors in the diagonal from a1 to h8.
fn transposed(bits: u64) -> u64 {
    squares(bits).map(|square| 1 << (square.index() % 8 * 8 + square.index() / 8)).sum()
}

/// The unbroken runs of `discs` that start next to `from`, towards higher bits and lower ones.
#[inline]
fn runs(from: u64, discs: u64, step: u32) -> (u64, u64) {
    let (mut up, mut down) = (from << step & discs, from >> step & discs);
    up |= up << step & discs;
    down |= down >> step & discs;
    let (pairs_up, pairs_down) = (discs & discs << step, discs & discs >> step);
    for _ in 0..2 {
        up |= up << (2 * step) & pairs_up;
        down |= down >> (2 * step) & pairs_down;
    }
    (up, down)
}
