//! The matrix products at one Winograd position, for a group of tiles.

use fearless_simd::{f32x16, prelude::*};

use crate::upcoming::Upcoming;
use crate::{LANES, Lane};

/// The tiles that are transformed and multiplied together: those of two 19x19 boards.
pub const GROUP: usize = 50;

/// One lane of every tile of a group.
pub type Column = [Lane; GROUP];

/// Multiplies each tile's `inputs` by a matrix, which holds a panel for each output lane.
#[inline(always)]
pub fn multiply<S: Simd>(
    simd: S,
    inputs: &[Column],
    matrix: &[Lane],
    outputs: &mut [Column],
    upcoming: &mut Upcoming,
) {
    let (mut panels, mut outputs) = (matrix.as_chunks().0, outputs);
    // As many tiles and lanes at a time as leave their sums in registers.
    while S::f32s::LEN == LANES && outputs.len() >= 2 {
        let (pair, rest) = outputs.split_first_chunk_mut().expect("there are two");
        multiply_panels::<S, 10, 2>(simd, inputs, panels, pair, upcoming);
        (panels, outputs) = (&panels[2 * inputs.len()..], rest);
    }
    for (panel, output) in panels.chunks_exact(inputs.len()).zip(outputs) {
        let output = std::array::from_mut(output);
        if S::f32s::LEN == LANES {
            multiply_panels::<S, 10, 1>(simd, inputs, panel, output, upcoming);
        } else {
            multiply_panels::<S, 5, 1>(simd, inputs, panel, output, upcoming);
        }
    }
}

#[inline(always)]
fn multiply_panels<S: Simd, const ROWS: usize, const PANELS: usize>(
    simd: S,
    inputs: &[Column],
    panels: &[[Lane; LANES]],
    outputs: &mut [Column; PANELS],
    upcoming: &mut Upcoming,
) {
    for block in 0..GROUP / ROWS {
        let mut sums = [[f32x16::splat(simd, 0.0); ROWS]; PANELS];
        for (lane, input) in inputs.iter().enumerate() {
            upcoming.fetch_some(simd);
            let rows = &input.as_chunks::<ROWS>().0[block];
            let squares: [_; PANELS] = std::array::from_fn(|n| &panels[n * inputs.len() + lane]);
            for channel in 0..LANES {
                for (sums, square) in sums.iter_mut().zip(squares) {
                    let weight = square[channel].load(simd);
                    for row in 0..ROWS {
                        sums[row] = weight.mul_add(rows[row].0[channel], sums[row]);
                    }
                }
            }
        }
        for (output, sums) in outputs.iter_mut().zip(&sums) {
            for row in 0..ROWS {
                output[block * ROWS + row].store(sums[row]);
            }
        }
    }
}

/// Adds the outer product of each tile's `inputs` and `outputs` to a matrix laid out as above.
#[inline(always)]
pub fn correlate<S: Simd>(simd: S, inputs: &[Column], outputs: &[Column], matrix: &mut [Lane]) {
    for (panel, output) in matrix.as_chunks_mut().0.chunks_exact_mut(inputs.len()).zip(outputs) {
        for (square, input) in panel.iter_mut().zip(inputs) {
            if S::f32s::LEN == LANES {
                correlate_channels::<S, 0, LANES>(simd, input, output, square);
            } else {
                correlate_channels::<S, 0, 6>(simd, input, output, square);
                correlate_channels::<S, 6, 5>(simd, input, output, square);
                correlate_channels::<S, 11, 5>(simd, input, output, square);
            }
        }
    }
}

#[inline(always)]
fn correlate_channels<S: Simd, const FIRST: usize, const COUNT: usize>(
    simd: S,
    input: &Column,
    output: &Column,
    square: &mut [Lane; LANES],
) {
    let mut sums = [f32x16::splat(simd, 0.0); COUNT];
    for (input, output) in input.iter().zip(output) {
        let output = output.load(simd);
        for (channel, sum) in sums.iter_mut().enumerate() {
            *sum = output.mul_add(input.0[FIRST + channel], *sum);
        }
    }
    for (total, sum) in square[FIRST..].iter_mut().zip(&sums) {
        total.store(total.load(simd) + *sum);
    }
}
