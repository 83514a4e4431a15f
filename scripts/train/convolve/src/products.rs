//! The matrix products at one Winograd position, for a group of tiles.

use fearless_simd::{f32x16, prelude::*};

use crate::{LANES, Lane};

/// The tiles that are transformed and multiplied together: those of two 19x19 boards.
pub const GROUP: usize = 50;

/// One lane of every tile of a group.
pub type Column = [Lane; GROUP];

/// Multiplies each tile's `inputs` by a matrix, which holds a panel for each output lane.
#[inline(always)]
pub fn multiply<S: Simd>(simd: S, inputs: &[Column], matrix: &[Lane], outputs: &mut [Column]) {
    for (panel, output) in matrix.as_chunks().0.chunks_exact(inputs.len()).zip(outputs) {
        // As many tiles at a time as leave their sums in registers.
        if S::f32s::LEN == LANES {
            multiply_panel::<S, 10>(simd, inputs, panel, output);
        } else {
            multiply_panel::<S, 5>(simd, inputs, panel, output);
        }
    }
}

#[inline(always)]
fn multiply_panel<S: Simd, const ROWS: usize>(
    simd: S,
    inputs: &[Column],
    panel: &[[Lane; LANES]],
    output: &mut Column,
) {
    for (block, output) in output.as_chunks_mut::<ROWS>().0.iter_mut().enumerate() {
        let mut sums = [f32x16::splat(simd, 0.0); ROWS];
        for (input, weights) in inputs.iter().zip(panel) {
            let rows = &input.as_chunks::<ROWS>().0[block];
            for (channel, weight) in weights.iter().enumerate() {
                let weight = weight.load(simd);
                for row in 0..ROWS {
                    sums[row] = weight.mul_add(rows[row].0[channel], sums[row]);
                }
            }
        }
        for row in 0..ROWS {
            output[row].store(sums[row]);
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
