//! The evaluation's inputs: the contents of 46 groups of squares, and both sides' mobility.
//!
//! A group is read as a number in base 3, with 0 for the mover's disc, 1 for an empty square and
//! 2 for the opponent's disc. Changing sides is then one subtraction, and a move a few more.
//! Turned and mirrored copies of a shape share one table of weights.

use common::reversi::{Board, Square, squares};

/// The weights that add up to one evaluation.
pub const TERMS: usize = GROUPS + 2;
/// The weights of one phase.
pub const WEIGHTS: usize = LAYOUT.weights;
/// Phases of the game, each with weights of its own.
pub const PHASES: usize = 15;

const MOVES_PER_PHASE: usize = 4;
const GROUPS: usize = 46;
/// Numbers of moves with a weight of their own; more count as the last.
const MOBILITIES: usize = 24;

/// The squares of each shape, by index, in one corner or along the top.
const SHAPES: [&[u8]; 11] = [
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
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
struct Vector([u16; TERMS]);

struct Layout {
    /// For each square, the value of its digit in each group, or 0.
    places: [Vector; 64],
    /// Each group's number when all its digits are 2.
    highest: Vector,
    /// Where each term's table starts.
    offsets: [usize; TERMS],
    weights: usize,
}

const LAYOUT: Layout = {
    let none = Vector([0; TERMS]);
    let mut layout = Layout { places: [none; 64], highest: none, offsets: [0; TERMS], weights: 0 };
    let (mut masks, mut group, mut copy) = ([0; GROUPS], 0, 0);
    while copy < SHAPES.len() * 8 {
        let (shape, symmetry) = (SHAPES[copy / 8], copy % 8);
        let mut earlier = 0;
        while earlier < group && masks[earlier] != mask(shape, symmetry) {
            earlier += 1;
        }
        if earlier == group {
            masks[group] = mask(shape, symmetry);
            let mut digit = 0;
            while digit < shape.len() {
                layout.places[image(shape[digit], symmetry)].0[group] = 3_u16.pow(digit as u32);
                digit += 1;
            }
            layout.highest.0[group] = 3_u16.pow(shape.len() as u32) - 1;
            layout.offsets[group] = layout.weights;
            group += 1;
        }
        if symmetry == 7 {
            layout.weights += 3_usize.pow(shape.len() as u32);
        }
        copy += 1;
    }
    assert!(group == GROUPS);
    // The mover's mobility has a table for each move of the phase, which also gives each a bias.
    layout.offsets[GROUPS] = layout.weights;
    layout.offsets[GROUPS + 1] = layout.weights + MOVES_PER_PHASE * MOBILITIES;
    layout.weights += (MOVES_PER_PHASE + 1) * MOBILITIES;
    layout
};

static PLACES: [Vector; 64] = LAYOUT.places;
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

/// The phase of a board with this many empty squares; 0 is the last.
#[inline(always)]
pub fn phase(empties: u32) -> usize {
    (empties.saturating_sub(1) as usize / MOVES_PER_PHASE).min(PHASES - 1)
}

/// For each weight of a phase, the one that stands for it and for its mirror image.
///
/// A shape that is its own mirror image can be read from either end, and a fit must give both
/// readings the same weight.
pub fn representatives() -> Vec<usize> {
    let mut all = Vec::with_capacity(WEIGHTS);
    for shape in SHAPES {
        let (offset, power) = (all.len(), |digit: usize| 3_usize.pow(digit as u32));
        let symmetry =
            (1..8).find(|&symmetry| mask(shape, symmetry) == mask(shape, 0)).unwrap_or(0);
        let lands_on =
            |&square: &u8| shape.iter().position(|&s| usize::from(s) == image(square, symmetry));
        let order: Vec<usize> = shape.iter().filter_map(lands_on).collect();
        all.extend((0..power(shape.len())).map(|number| {
            let digits =
                order.iter().enumerate().map(|(from, &to)| number / power(from) % 3 * power(to));
            offset + number.min(digits.sum())
        }));
    }
    all.extend(all.len()..WEIGHTS);
    all
}

/// The number of every group, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patterns(Vector);

impl Patterns {
    /// Reads the whole board.
    pub fn new(board: Board) -> Patterns {
        let mut numbers = Vector([0; TERMS]);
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
        let mut flipped = Vector([0; TERMS]);
        for disc in squares(flips) {
            for term in 0..TERMS {
                flipped.0[term] = flipped.0[term].wrapping_add(PLACES[disc.index()].0[term]);
            }
        }
        let mut next = self.passed();
        for term in 0..TERMS {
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
        for term in 0..TERMS {
            next.0.0[term] = const { LAYOUT.highest }.0[term].wrapping_sub(self.0.0[term]);
        }
        next
    }

    /// Each term's place in its table, given the moves of both sides.
    #[inline(always)]
    pub fn terms(&self, empties: u32, own_moves: u64, other_moves: u64) -> [u16; TERMS] {
        let mobility = |moves: u64| moves.count_ones().min(MOBILITIES as u32 - 1) as u16;
        let mut terms = self.0.0;
        terms[GROUPS] =
            (empties as usize % MOVES_PER_PHASE * MOBILITIES) as u16 + mobility(own_moves);
        terms[GROUPS + 1] = mobility(other_moves);
        terms
    }
}
