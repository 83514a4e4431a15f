//! A small network that corrects the tables' score. The tables add up their patterns one by one,
//! and the network sees how those around a corner bear on each other.
//!
//! Each of the [eight views](views) sums rows of weights, and keeps the channels that are positive.
//! All views have the same weights and are added together, so turning the board changes nothing.
//! A hidden layer, of which each phase has its own, then gives the correction.

mod vector;
pub mod views;

use std::ops::RangeInclusive;

use bytemuck::{
    Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut, zeroed_box, zeroed_slice_box,
};
use common::reversi::Board;
use fearless_simd::{Level, dispatch};

use self::views::{ENDGAME_EMPTIES, Numbers, PICKS, ROWS, SET_ROWS, VIEWS, first_row};
use super::patterns::{self, PHASES, Patterns};
use super::{DISC, Score, Weights};

/// The empty squares of the boards that it is trained on and used for. With fewer the engine solves,
/// and with more every game has the same few positions, which would drown the rest.
pub const EMPTIES: RangeInclusive<u32> = 8..=56;
/// The numbers in a view's sum.
pub const CHANNELS: usize = 32;
/// What the hidden layer reads beside the channels.
pub const EXTRAS: usize = 4;
/// The units of the hidden layer.
pub const HIDDEN: usize = 32;

/// What stands for 1 in a channel and in an extra.
pub const CHANNEL_ONE: i32 = 32;
/// In a weight of the hidden layer.
pub const WEIGHT_ONE: i32 = 1024;
/// In a hidden unit and its bias.
pub const HIDDEN_ONE: i32 = 128;
/// What stands for a disc in an output weight.
pub const OUTPUT_DISC: i32 = 256;
/// Hidden units stop here, so that no weights can make the output overflow.
pub const HIGHEST_HIDDEN: i32 = 2047;

const HIDDEN_SHIFT: u32 = (CHANNEL_ONE * WEIGHT_ONE / HIDDEN_ONE).ilog2();
const PAIRS: usize = (CHANNELS + EXTRAS) / 2;

/// The quantised weights. A file has the rows and then the head, with numbers in little-endian.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    /// What the views pick from.
    pub rows: Box<[Row; ROWS]>,
    /// All the rest.
    pub head: Box<Head>,
}

/// What a row adds to the view that picks it, and then to that view's mirror image.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i8; 2 * CHANNELS]);

/// The weights that do not depend on the discs.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// By the number of empty squares, what each view's sum starts from.
    pub biases: [[i8; CHANNELS]; 64],
    /// By the number of empty squares, what the hidden units start from.
    pub hidden_biases: [[i16; HIDDEN]; 64],
    /// By phase, for each two inputs, each hidden unit's two weights.
    pub hidden: [[[[i16; 2]; HIDDEN]; PAIRS]; PHASES],
    /// By phase, what each hidden unit is worth.
    pub output: [[i16; HIDDEN]; PHASES],
}

/// A position as the network takes it.
pub struct Inputs {
    /// What the views pick.
    pub numbers: Numbers,
    /// The tables' score, how many moves each side has, and whether the mover would move last.
    pub extras: [i16; EXTRAS],
    /// The number of empty squares.
    pub empties: usize,
}

impl Inputs {
    /// Reads a whole board, and gives with its inputs the score in discs that is to be corrected.
    #[inline(always)]
    pub fn read(board: Board, weights: &Weights) -> (Inputs, f32) {
        let (patterns, empties) = (Patterns::new(board), board.empties().count_ones());
        let (own, other) = (board.moves(), board.passed().moves());
        let score = weights.sum(empties, &patterns.terms(empties, own, other));
        (Inputs::new(&patterns, empties, (own, other), score), score as f32 / DISC as f32)
    }

    #[inline(always)]
    pub(super) fn new(
        patterns: &Patterns,
        empties: u32,
        (own, other): (u64, u64),
        score: Score,
    ) -> Inputs {
        // Each is scaled to vary about as much as a channel does.
        let mobility = |moves: u64| 4 * (moves.count_ones() as i16 - 8);
        let parity = (empties % 2) as i16 * 32 - 16;
        Inputs {
            numbers: views::numbers(patterns, own, other),
            extras: [(score / 8) as i16, mobility(own), mobility(other), parity],
            empties: empties as usize % 64,
        }
    }

    /// The row that a view picks.
    #[inline(always)]
    pub fn row(&self, view: usize, pick: usize) -> usize {
        let set = usize::from(self.empties > ENDGAME_EMPTIES);
        set * SET_ROWS + first_row(pick) + usize::from(self.numbers[pick][view])
    }

    /// The phase whose hidden layer is used.
    #[inline(always)]
    pub fn phase(&self) -> usize {
        patterns::phase(self.empties as u32)
    }
}

impl Default for Network {
    /// A network that corrects nothing.
    fn default() -> Network {
        let rows = zeroed_slice_box(ROWS).try_into().unwrap_or_else(|_| unreachable!());
        Network { rows, head: zeroed_box() }
    }
}

impl Network {
    /// Its length in a file.
    pub(super) const BYTES: usize = ROWS * size_of::<Row>() + size_of::<Head>();

    /// Takes exactly [`Network::BYTES`].
    pub(super) fn from_bytes(bytes: &[u8]) -> Network {
        let (mut network, (rows, head)) =
            (Network::default(), bytes.split_at(ROWS * size_of::<Row>()));
        cast_slice_mut(&mut network.rows[..]).copy_from_slice(rows);
        bytes_of_mut(&mut *network.head).copy_from_slice(head);
        network
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        [cast_slice(&self.rows[..]), bytes_of(&*self.head)].concat()
    }

    /// The correction in sixteenths of a disc: on these vector instructions, or else plainly.
    #[inline(always)]
    pub fn correction(&self, level: Option<Level>, inputs: &Inputs) -> i32 {
        let sum = match level {
            Some(level) => dispatch!(level, simd => vector::output(simd, self, inputs)),
            None => self.plain_output(inputs),
        };
        sum / (HIDDEN_ONE * OUTPUT_DISC / DISC)
    }

    fn plain_output(&self, inputs: &Inputs) -> i32 {
        let mut pooled = [0; CHANNELS + EXTRAS];
        pooled[CHANNELS..].copy_from_slice(&inputs.extras);
        for view in 0..VIEWS {
            for (channel, total) in pooled[..CHANNELS].iter_mut().enumerate() {
                let sum = |view: usize, lane: usize| {
                    let weights = (0..PICKS).map(|pick| self.rows[inputs.row(view, pick)].0[lane]);
                    weights.fold(0, i8::saturating_add)
                };
                let both = sum(view, channel).saturating_add(sum(view ^ 1, CHANNELS + channel));
                *total += i16::from(
                    both.saturating_add(self.head.biases[inputs.empties][channel]).max(0),
                );
            }
        }

        let worth = |unit: usize| {
            let weights = self.head.hidden[inputs.phase()].iter().flat_map(|pair| pair[unit]);
            let sum: i32 = weights.zip(pooled).map(|(w, x)| i32::from(w) * i32::from(x)).sum();
            let hidden =
                (sum >> HIDDEN_SHIFT) + i32::from(self.head.hidden_biases[inputs.empties][unit]);
            hidden.clamp(0, HIGHEST_HIDDEN) * i32::from(self.head.output[inputs.phase()][unit])
        };
        (0..HIDDEN).map(worth).sum()
    }
}
