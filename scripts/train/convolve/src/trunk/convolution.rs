//! A convolution as one product for each tap, with the input shifted by that tap's distance.

use fearless_simd::{f32x16, prelude::*, u32x16};

use super::group::{Chunk, Group, MARGIN, ROWS, STRIDE, neighbours};
use super::unit::{Cached, Sums, Tile, Unit};
use crate::upcoming::Upcoming;
use crate::{LANES, Lane};

#[inline(always)]
fn tile(lanes: &[Lane], first: usize) -> &Tile {
    lanes[first..].first_chunk().expect("the margins hold every neighbour")
}

/// Gives `finish` the chunk, the row and the sums of each output in the first `rows` rows, and
/// meanwhile fetches `upcoming`. `kernel` is ordered by output chunk, tap, input chunk, output lane,
/// input pair and output.
#[inline(always)]
pub fn convolve<S: Simd>(
    simd: S,
    unit: &Unit,
    (input, rows, neighbours): (&[Lane], usize, &[usize]),
    kernel: &[Lane],
    mut upcoming: Upcoming<1>,
    mut finish: impl FnMut(usize, usize, Chunk<S>),
) {
    let chunks = input.len() / STRIDE;
    let starts: Vec<usize> =
        neighbours.iter().flat_map(|row| (0..chunks).map(move |c| c * STRIDE + row)).collect();
    let kernel = kernel.as_chunks::<LANES>().0.as_chunks::<2>().0;
    let mut sums = Sums::default();
    for (chunk, kernel) in kernel.chunks_exact(starts.len()).enumerate() {
        for first in (0..rows).step_by(2 * LANES) {
            let steps = starts.iter().zip(kernel).map(
                #[inline(always)]
                |(start, weights)| {
                    upcoming.fetch_some(simd);
                    let rows = [tile(input, start + first), tile(input, start + first + LANES)];
                    [rows, weights.each_ref()]
                },
            );
            unit.multiply(&mut sums, false, Cached::Left, steps);
            for (half, [low, high]) in sums.iter().enumerate() {
                for row in 0..LANES {
                    let sums = [low[row].floats(simd), high[row].floats(simd)];
                    finish(chunk, first + half * LANES + row, sums);
                }
            }
        }
    }
}

/// A kernel's gradient is a sum over the rows, so there the rows come in pairs: each with the one
/// this much further on.
const HALF: usize = ROWS / 2;
/// The pairs that are taken at a time, so that the taps find most of them in the first cache.
const BLOCK: usize = 400;

/// Working memory for a kernel's gradient.
pub struct KernelGradient {
    /// The input: two lanes for each chunk, each with its rows in pairs.
    inputs: Vec<[Lane; BLOCK + 2 * MARGIN]>,
    /// The output's gradient for one chunk, with a row for each channel.
    outputs: [[Tile; 2]; BLOCK / LANES],
}

impl KernelGradient {
    pub fn new(chunks: usize) -> Box<KernelGradient> {
        let inputs = vec![[Lane::default(); BLOCK + 2 * MARGIN]; 2 * chunks];
        Box::new(KernelGradient { inputs, outputs: Default::default() })
    }

    /// Adds to `gradient`, which is ordered by output chunk, input chunk, tap, output lane, input
    /// lane, output and input.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        unit: &Unit,
        (group, taps): (&Group, usize),
        (input, of_output): (&[Lane], &[Lane]),
        gradient: &mut [Lane],
    ) {
        let neighbours = neighbours(group.side, taps);
        let inputs = &mut self.inputs.as_chunks_mut::<2>().0[..input.len() / STRIDE];
        let gradient: &mut [Sums] = gradient.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0;
        for first in (0..HALF).step_by(BLOCK) {
            for ([low, high], chunk) in inputs.iter_mut().zip(input.chunks_exact(STRIDE)) {
                for (row, (low, high)) in low.iter_mut().zip(high).enumerate() {
                    let [first_lane, second_lane] = paired(simd, chunk, first + row);
                    low.set(first_lane);
                    high.set(second_lane);
                }
            }
            let mut sums = gradient.iter_mut();
            for chunk in of_output.chunks_exact(STRIDE) {
                for (index, tiles) in self.outputs.iter_mut().enumerate() {
                    transpose(simd, chunk, MARGIN + first + index * LANES, tiles);
                }
                for [low, high] in &*inputs {
                    for (start, sums) in neighbours.iter().zip(&mut sums) {
                        let steps = self.outputs.iter().enumerate().map(|(index, outputs)| {
                            let row = start + index * LANES;
                            [outputs.each_ref(), [tile(low, row), tile(high, row)]]
                        });
                        unit.multiply(sums, true, Cached::Right, steps);
                    }
                }
            }
        }
    }
}

/// For each lane of a chunk, a row's channels in the low halves and its partner's in the high.
#[inline(always)]
fn paired<S: Simd>(simd: S, chunk: &[Lane], row: usize) -> Chunk<S> {
    let own: u32x16<S> = chunk[row].floats(simd).bitcast();
    let partner: u32x16<S> = chunk[row + HALF].floats(simd).bitcast();
    let low = (own & 0xffff) | (partner << 16_u32);
    [low.bitcast(), ((own >> 16_u32) | (partner & 0xffff_0000)).bitcast()]
}

/// Turns sixteen pairs of rows into the columns of a tile for each lane.
#[inline(always)]
fn transpose<S: Simd>(simd: S, chunk: &[Lane], first: usize, tiles: &mut [Tile; 2]) {
    for (lane, tile) in tiles.iter_mut().enumerate() {
        let mut rows = [f32x16::splat(simd, 0.0); LANES];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = paired(simd, chunk, first + index)[lane];
        }
        // Four perfect shuffles swap the four bits of the row with those of the column.
        for _ in 0..4 {
            let before = rows;
            for row in 0..LANES / 2 {
                (rows[2 * row], rows[2 * row + 1]) =
                    before[row].interleave(before[row + LANES / 2]);
            }
        }
        tile.iter_mut().zip(rows).for_each(|(to, row)| to.set(row));
    }
}
