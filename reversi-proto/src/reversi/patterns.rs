//! The evaluation's inputs: the discs in 62 groups of squares, the legal moves of both sides in 16
//! blocks of squares, and how many moves each side has.
//!
//! A group is read as a number in base 3, with 0 for the mover's disc, 1 for an empty square and
//! 2 for the opponent's disc. Changing sides is then one subtraction, and a move a few more.
//! A block is read as two bytes, the mover's moves and the opponent's, with a bit for each square.
//! Turned and mirrored copies of a shape share one table of weights.
//! The network's [shapes of discs](super::network::views) are kept up to date with the groups.

use std::ops::BitOrAssign;

use common::reversi::{Board, Square, squares};

use super::network::views::{DISC_SHAPES, VIEWS, seen};

/// The weights that add up to one evaluation.
pub const TERMS: usize = LANES + BLOCKS;
/// The weights of one phase.
pub const WEIGHTS: usize = LAYOUT.weights;
/// Phases of the game, each with weights of its own.
pub const PHASES: usize = 8;

const MOVES_PER_PHASE: usize = 6;
/// The first and the last phase are this long, since searches seldom end there.
const LONGEST_PHASE: usize = 2 * MOVES_PER_PHASE;
const GROUPS: usize = 62;
/// The groups and the two counts of moves fill whole vector registers.
const LANES: usize = GROUPS + 2;
/// After those come the network's shapes, in each of its views.
const ALL_LANES: usize = LANES + (DISC_SHAPES.len() * VIEWS).next_multiple_of(16);
const BLOCKS: usize = 16;
/// Numbers of moves with a weight of their own; more count as the last.
const MOBILITIES: usize = 24;

/// The squares of each shape, by index, in one corner or along the top.
const SHAPES: [&[u8]; 15] = [
    &[0, 1, 2, 8, 9, 10, 16, 17, 18],   // a corner of 3x3
    &[0, 1, 2, 3, 4, 8, 9, 10, 11, 12], // a corner of 2x5
    &[0, 1, 2, 3, 4, 5, 6, 7, 9, 14],   // an edge and its two X-squares
    &[8, 9, 10, 11, 12, 13, 14, 15],    // the second row
    &[16, 17, 18, 19, 20, 21, 22, 23],  // the third
    &[24, 25, 26, 27, 28, 29, 30, 31],  // the fourth
    &[0, 9, 18, 27, 36, 45, 54, 63],    // the diagonals of eight down to four squares
    &[1, 10, 19, 28, 37, 46, 55],
    &[2, 11, 20, 29, 38, 47],
    &[3, 12, 21, 30, 39],
    &[4, 13, 22, 31],
    &[9, 10, 11, 17, 18, 19, 25, 26, 27], // 3x3 from an X-square inwards
    &[2, 3, 4, 5, 10, 11, 12, 13, 19, 20], // the middle of an edge, and what lies before it
    &[10, 11, 12, 13, 18, 19, 20, 21],    // the middle of the second and third rows
    &[18, 19, 20, 21, 26, 27, 28, 29],    // half of the centre
];

/// Likewise for the blocks, which are all 2x4.
const BLOCK_SHAPES: [&[u8]; 3] =
    [&[0, 1, 2, 3, 8, 9, 10, 11], &[2, 3, 4, 5, 10, 11, 12, 13], &[10, 11, 12, 13, 18, 19, 20, 21]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
struct Vector([u16; ALL_LANES]);

struct Layout {
    /// For each square, the value of its digit in each group, or 0.
    places: [Vector; 64],
    /// Each group's number when all its digits are 2.
    highest: Vector,
    /// For each square, its bit in each block, or 0.
    bits: [[u16; BLOCKS]; 64],
    /// Where each term's table starts.
    offsets: [usize; TERMS],
    weights: usize,
}

const LAYOUT: Layout = {
    let none = Vector([0; ALL_LANES]);
    let (places, bits, offsets) = ([none; 64], [[0; BLOCKS]; 64], [0; TERMS]);
    let mut layout = Layout { places, highest: none, bits, offsets, weights: 0 };
    let (mut term, mut index) = (0, 0);
    while index < SHAPES.len() {
        term = layout.add(SHAPES[index], term);
        index += 1;
    }
    assert!(term == GROUPS);
    // The mover's mobility has a table for each move of the phase, which also gives each a bias.
    layout.offsets[GROUPS] = layout.weights;
    layout.offsets[GROUPS + 1] = layout.weights + LONGEST_PHASE * MOBILITIES;
    layout.weights += (LONGEST_PHASE + 1) * MOBILITIES;
    // With a table for every `u16` last, no look-up can leave the phase, and none is checked.
    (term, index) = (LANES, 0);
    while index < BLOCK_SHAPES.len() {
        term = layout.add(BLOCK_SHAPES[index], term);
        index += 1;
    }
    assert!(term == TERMS);
    layout.add_views();
    layout
};

impl Layout {
    /// Adds a table, and a term for each different copy of the shape. Returns the next free term.
    const fn add(&mut self, shape: &[u8], mut term: usize) -> usize {
        let entries = if term < LANES { 3_usize.pow(shape.len() as u32) } else { 1 << 16 };
        let mut symmetry = 0;
        while symmetry < 8 {
            if first_alike(shape, symmetry, 0) == symmetry {
                let mut digit = 0;
                while digit < shape.len() {
                    let square = image(shape[digit], symmetry);
                    if term < LANES {
                        self.places[square].0[term] = 3_u16.pow(digit as u32);
                        self.highest.0[term] = entries as u16 - 1;
                    } else {
                        self.bits[square][term - LANES] = 1 << digit;
                    }
                    digit += 1;
                }
                self.offsets[term] = self.weights;
                term += 1;
            }
            symmetry += 1;
        }
        self.weights += entries;
        term
    }

    const fn add_views(&mut self) {
        let mut index = 0;
        while index < DISC_SHAPES.len() * VIEWS * 8 {
            let (lane, digit) = (index / 8, index % 8);
            let square = seen(DISC_SHAPES[lane / VIEWS][digit], lane % VIEWS);
            self.places[square].0[LANES + lane] = 3_u16.pow(digit as u32);
            self.highest.0[LANES + lane] = 3_u16.pow(8) - 1;
            index += 1;
        }
    }
}

static PLACES: [Vector; 64] = LAYOUT.places;
/// For each row and each set of its squares, their bits in each block.
static ROW_BITS: [[[u16; BLOCKS]; 256]; 8] = {
    let (bits, mut table, mut index) = (LAYOUT.bits, [[[0; BLOCKS]; 256]; 8], 0);
    while index < 8 * 255 * BLOCKS {
        let (row, set, block) = (index / BLOCKS / 255, index / BLOCKS % 255 + 1, index % BLOCKS);
        let lowest = bits[8 * row + set.trailing_zeros() as usize][block];
        table[row][set][block] = table[row][set & (set - 1)][block] | lowest;
        index += 1;
    }
    table
};
/// Where each term's table starts within a phase's weights.
pub const OFFSETS: [usize; TERMS] = LAYOUT.offsets;

const fn image(square: u8, symmetry: usize) -> usize {
    let mirrored = square as usize ^ [0, 7, 56, 63][symmetry % 4];
    if symmetry & 4 == 0 { mirrored } else { mirrored % 8 * 8 + mirrored / 8 }
}

const fn mask(shape: &[u8], symmetry: usize) -> u64 {
    match shape {
        [] => 0,
        [first, rest @ ..] => 1 << image(*first, symmetry) | mask(rest, symmetry),
    }
}

/// The first symmetry, counting from `from`, that puts the shape where `symmetry` does; or 8.
const fn first_alike(shape: &[u8], symmetry: usize, from: usize) -> usize {
    if from == 8 || mask(shape, from) == mask(shape, symmetry) {
        from
    } else {
        first_alike(shape, symmetry, from + 1)
    }
}

/// The phase of a board with this many empty squares; 0 is the last.
#[inline(always)]
pub fn phase(empties: u32) -> usize {
    (empties as usize / MOVES_PER_PHASE).clamp(1, PHASES) - 1
}

/// For each weight of a phase, the one that stands for it and for its mirror image.
///
/// A shape that is its own mirror image can be read from either end, and a fit must give both
/// readings the same weight.
pub fn representatives() -> Vec<usize> {
    let mut all = Vec::with_capacity(WEIGHTS);
    for shape in SHAPES {
        let offset = all.len();
        let numbers = 0..3_usize.pow(shape.len() as u32);
        all.extend(numbers.zip(mirror_images(shape, 3)).map(|(a, b)| offset + a.min(b)));
    }
    all.extend(all.len()..OFFSETS[LANES]);
    for shape in BLOCK_SHAPES {
        let (offset, mirrored) = (all.len(), mirror_images(shape, 2));
        let both = |number: usize| mirrored[number >> 8] << 8 | mirrored[number & 0xff];
        all.extend((0..1 << 16).map(|number| offset + number.min(both(number))));
    }
    all
}

/// Each number of a shape, as it reads from the shape's other end if it has two alike.
fn mirror_images(shape: &[u8], base: usize) -> Vec<usize> {
    let symmetry = first_alike(shape, 0, 1) % 8;
    let lands_on =
        |&square: &u8| shape.iter().position(|&s| usize::from(s) == image(square, symmetry));
    let order: Vec<usize> = shape.iter().filter_map(lands_on).collect();
    let power = |digit: usize| base.pow(digit as u32);
    let mirrored = |number: usize| {
        order.iter().enumerate().map(|(from, &to)| number / power(from) % base * power(to)).sum()
    };
    (0..power(shape.len())).map(mirrored).collect()
}

/// The number of every group, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patterns(Vector);

impl Patterns {
    /// Reads the whole board.
    #[inline]
    pub fn new(board: Board) -> Patterns {
        let mut numbers = Vector([0; ALL_LANES]);
        for (digit, discs) in [(1, board.empties()), (2, board.other)] {
            for square in squares(discs) {
                for (number, place) in numbers.0.iter_mut().zip(PLACES[square.index()].0) {
                    *number += digit * place;
                }
            }
        }
        Patterns(numbers)
    }

    /// The same as [`Patterns::new`] of the board after a move.
    #[inline(always)]
    pub fn after(&self, square: Square, flips: u64) -> Patterns {
        let mut flipped = Vector([0; ALL_LANES]);
        for disc in squares(flips) {
            for term in 0..ALL_LANES {
                flipped.0[term] = flipped.0[term].wrapping_add(PLACES[disc.index()].0[term]);
            }
        }
        let mut next = self.passed();
        for term in 0..ALL_LANES {
            let change =
                flipped.0[term].wrapping_mul(2).wrapping_add(PLACES[square.index()].0[term]);
            next.0.0[term] = next.0.0[term].wrapping_add(change);
        }
        next
    }

    /// The same for a pass.
    #[inline(always)]
    pub fn passed(&self) -> Patterns {
        let mut next = *self;
        for term in 0..ALL_LANES {
            next.0.0[term] = const { LAYOUT.highest }.0[term].wrapping_sub(self.0.0[term]);
        }
        next
    }

    /// The numbers of the network's shapes, view after view of each.
    #[inline(always)]
    pub(super) fn views(&self) -> &[u16] {
        &self.0.0[LANES..]
    }

    /// Each term's place in its table, given the moves of both sides.
    #[inline(always)]
    pub fn terms(&self, empties: u32, own_moves: u64, other_moves: u64) -> [u16; TERMS] {
        let mobility = |moves: u64| moves.count_ones().min(MOBILITIES as u32 - 1) as u16;
        let mut terms = [0; TERMS];
        terms[..LANES].copy_from_slice(&self.0.0[..LANES]);
        terms[GROUPS] =
            (empties as usize % LONGEST_PHASE * MOBILITIES) as u16 + mobility(own_moves);
        terms[GROUPS + 1] = mobility(other_moves);
        let (own, other) = (gather(&ROW_BITS, own_moves), gather(&ROW_BITS, other_moves));
        for block in 0..BLOCKS {
            terms[LANES + block] = own[block] | other[block] << 8;
        }
        terms
    }
}

/// The squares' bits in each lane, from a table that has them for each row's sets of squares.
#[inline(always)]
pub(super) fn gather<T, const N: usize>(table: &[[[T; N]; 256]; 8], squares: u64) -> [T; N]
where
    T: Copy + Default + BitOrAssign,
{
    let mut lanes = [T::default(); N];
    for (row, sets) in table.iter().enumerate() {
        let bits = &sets[(squares >> (8 * row)) as usize & 0xff];
        for lane in 0..N {
            lanes[lane] |= bits[lane];
        }
    }
    lanes
}
