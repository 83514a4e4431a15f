//! How a few boards lie in memory.
//!
//! Their points are one run of [`ROWS`] rows, with a row of zeros after each line of a board and a
//! line of zeros after each board. A point's neighbour is then always the same number of rows away.
//! A tensor holds all the rows of one chunk of 32 channels, then those of the next. A row of a chunk
//! is one [`Lane`] of pairs of bfloat16: channel `c` in the low half, and `c + 16` in the high.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*, u32x16};

use crate::Lane;

/// Four 19x19 boards.
pub const ROWS: usize = 1600;
/// Rows of zeros on each side, for the neighbours of the first and the last points.
pub const MARGIN: usize = 24;
/// From a row of one chunk to the same row of the next.
pub const STRIDE: usize = ROWS + 2 * MARGIN;

/// The 32 channels of a chunk, in floats.
pub type Chunk<S> = [f32x16<S>; 2];

/// Boards that go through the layers together.
pub struct Group {
    pub side: usize,
    /// Their numbers in the batch.
    pub boards: Range<usize>,
    /// 1 for each row that is a point, and 0 for the rest.
    pub on_board: [f32; ROWS],
    /// The rows of the points, board after board.
    rows: Vec<usize>,
}

impl Group {
    pub fn most_boards(side: usize) -> usize {
        assert!((2..MARGIN - 1).contains(&side));
        ROWS / (side + 1).pow(2)
    }

    pub fn new(side: usize, first: usize, count: usize) -> Group {
        let line = side + 1;
        let is_point = |row: &usize| row % line < side && row / line % line < side;
        let rows: Vec<_> = (0..count * line * line).filter(is_point).collect();
        let mut on_board = [0.0; ROWS];
        rows.iter().for_each(|&row| on_board[row] = 1.0);
        Group { side, boards: first..first + count, on_board, rows }
    }

    /// Each board's number in the batch, and the rows of its points.
    pub fn each_board(&self) -> impl Iterator<Item = (usize, &[usize])> {
        self.boards.clone().zip(self.rows.chunks(self.side * self.side))
    }
}

/// For each tap of a kernel, where the input of row 0 lies on boards of this width.
pub fn neighbours(width: usize, taps: usize) -> Vec<usize> {
    let line = width + 1;
    let all = (0..9).map(|tap| MARGIN + tap / 3 * line + tap % 3 - line - 1);
    if taps == 1 { vec![MARGIN] } else { all.collect() }
}

/// Where a row of a chunk lies in a tensor.
#[inline(always)]
pub fn place(chunk: usize, row: usize) -> usize {
    chunk * STRIDE + MARGIN + row
}

impl Lane {
    #[inline(always)]
    pub(super) fn floats<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, value: f32x16<S>) {
        value.store_slice(&mut self.0);
    }

    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, value: f32x16<S>) {
        self.set(self.floats(value.token()) + value);
    }

    #[inline(always)]
    pub(super) fn unpack<S: Simd>(&self, simd: S) -> Chunk<S> {
        let pairs: u32x16<S> = self.floats(simd).bitcast();
        [(pairs << 16_u32).bitcast(), (pairs & 0xffff_0000).bitcast()]
    }

    /// Rounds to the nearest.
    #[inline(always)]
    pub(super) fn pack<S: Simd>(&mut self, [low, high]: Chunk<S>) {
        let (low, high) =
            (low.bitcast::<u32x16<S>>() + 0x8000, high.bitcast::<u32x16<S>>() + 0x8000);
        self.set(((low >> 16_u32) | (high & 0xffff_0000)).bitcast());
    }
}
