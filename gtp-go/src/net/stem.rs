//! The first layer, which reads the features' bits.

use fearless_simd::prelude::*;

use super::description::{Conv, Dense};
use super::kernels::{LANES, Lane, sized};
use super::layers::{Workspace, packed_row};

/// The first convolution. Its inputs are bits and few are set, so it adds up the weights of
/// those instead of multiplying.
pub struct Stem {
    pub lanes: usize,
    width: usize,
    inputs: usize,
    /// By output lane, input and tap; the taps are reversed, as seen from the input.
    weights: Vec<Lane>,
    global: Dense,
}

impl Stem {
    pub fn new(conv: &Conv, global: Dense) -> Stem {
        let (lanes, taps) = (conv.outputs.div_ceil(LANES), conv.width * conv.width);
        let mut weights = vec![Lane::default(); lanes * conv.inputs * taps];
        for (input, tap) in (0..conv.inputs).flat_map(|i| (0..taps).map(move |tap| (i, tap))) {
            for (lane, value) in packed_row(conv, tap, input).enumerate() {
                weights[(lane * conv.inputs + input) * taps + (taps - 1 - tap)] = value;
            }
        }
        Stem { lanes, width: conv.width, inputs: conv.inputs, weights, global }
    }

    /// The output for the first input alone, which is set on every point of every position.
    pub fn empty_board<S: Simd>(&self, simd: S, space: &mut Workspace) -> Vec<Lane> {
        let mut output = vec![Lane::default(); self.lanes * space.area()];
        self.add_bits(simd, &vec![1; space.area()], 1, &mut output, space);
        output
    }

    /// Turns the result of [`Stem::empty_board`] into the output for a position.
    #[inline(always)]
    pub fn add_position<S: Simd>(
        &self,
        simd: S,
        (spatial, global): (&[u32], &[f32]),
        output: &mut [Lane],
        space: &mut Workspace,
    ) {
        let bias = self.global.apply(global);
        for (board, bias) in output.chunks_exact_mut(space.area()).zip(Lane::split(&bias)) {
            for point in board {
                point.update(simd, bias.load(simd), true);
            }
        }
        self.add_bits(simd, spatial, !1, output, space);
    }

    #[inline(always)]
    fn add_bits<S: Simd>(
        &self,
        simd: S,
        spatial: &[u32],
        mask: u32,
        output: &mut [Lane],
        space: &mut Workspace,
    ) {
        let (columns, rows, width) = (space.size().width(), space.size().height(), self.width);
        let (taps, stride) = (width * width, columns + width - 1);
        let mut stones: Vec<(usize, usize)> = Vec::with_capacity(2 * spatial.len());
        for (index, bits) in spatial.iter().enumerate() {
            let mut bits = bits & mask;
            while bits != 0 {
                let corner = index / columns * stride + index % columns;
                stones.push((corner, bits.trailing_zeros() as usize * taps));
                bits &= bits - 1;
            }
        }

        let padded = sized(&mut space.buffer, stride * (rows + width - 1));
        let kernels = self.weights.chunks_exact(self.inputs * taps);
        for (board, weights) in output.chunks_exact_mut(columns * rows).zip(kernels) {
            padded.fill(Lane::default());
            for &(corner, kernel) in &stones {
                for y in 0..width {
                    let sums = &mut padded[corner + y * stride..][..width];
                    for (sum, weight) in sums.iter_mut().zip(&weights[kernel + y * width..]) {
                        sum.update(simd, weight.load(simd), true);
                    }
                }
            }
            let padded_rows = padded.chunks_exact(stride).skip(width / 2);
            for (row, sums) in board.chunks_exact_mut(columns).zip(padded_rows) {
                for (point, sum) in row.iter_mut().zip(&sums[width / 2..]) {
                    point.update(simd, sum.load(simd), true);
                }
            }
        }
    }
}
