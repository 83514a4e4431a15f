//! Layers with their weights packed for the kernels.

use fearless_simd::{f32x16, prelude::*};

use super::description::{Activation, Conv, Dense, Norm};
use super::kernels::{self, LANES, Lane};
use super::winograd::{self, POSITIONS, Tiling};

/// Working memory for one layer at a time, on one size of board.
pub struct Workspace {
    tiling: Tiling,
    /// One lane of a board inside a border that is never written, and so stays zero.
    padded: Vec<Lane>,
    buffer: Vec<Lane>,
}

impl Workspace {
    pub fn new(side: usize) -> Workspace {
        let tiling = Tiling::new(side);
        let padded = vec![Lane::default(); tiling.padded_side().pow(2)];
        Workspace { tiling, padded, buffer: Vec::new() }
    }

    pub fn side(&self) -> usize {
        self.tiling.side
    }

    pub fn area(&self) -> usize {
        self.side() * self.side()
    }
}

/// The first `length` lanes of a buffer that grows to fit and never shrinks.
pub fn sized(buffer: &mut Vec<Lane>, length: usize) -> &mut [Lane] {
    if buffer.len() < length {
        buffer.resize(length, Lane::default());
    }
    &mut buffer[..length]
}

/// A layer's weights for one input and tap. Those so small that products would be subnormal,
/// which is very slow on some CPUs, become zero.
fn packed_row(conv: &Conv, tap: usize, input: usize) -> impl Iterator<Item = Lane> {
    Lane::split(conv.row(tap, input))
        .map(|lane| Lane(lane.0.map(|weight| if weight.abs() < 1e-15 { 0.0 } else { weight })))
}

/// A normalisation and its activation.
pub struct PackedNorm {
    channels: usize,
    scale: Vec<Lane>,
    bias: Vec<Lane>,
    activation: Activation,
}

impl PackedNorm {
    pub fn new(norm: &Norm) -> PackedNorm {
        PackedNorm {
            channels: norm.scale.len(),
            scale: Lane::split(&norm.scale).collect(),
            bias: Lane::split(&norm.bias).collect(),
            activation: norm.activation,
        }
    }

    pub fn lanes(&self) -> usize {
        self.scale.len()
    }

    /// One lane's scale and bias, for an input to which `shift`, unless empty, is yet to be added.
    #[inline(always)]
    fn factors<S: Simd>(&self, simd: S, lane: usize, shift: &[Lane]) -> (f32x16<S>, f32x16<S>) {
        let (scale, bias) = (self.scale[lane].load(simd), self.bias[lane].load(simd));
        match shift.get(lane) {
            Some(shift) => (scale, shift.load(simd).mul_add(scale, bias)),
            None => (scale, bias),
        }
    }

    /// The mean and the maximum over the board of each normalised channel.
    #[inline(always)]
    pub fn pool<S: Simd>(&self, simd: S, input: &[Lane], space: &mut Workspace) -> [Vec<f32>; 2] {
        let area = space.area();
        let values = sized(&mut space.buffer, area);
        let (mut means, mut maxima) = (Vec::new(), Vec::new());
        for (lane, board) in input.chunks_exact(area).take(self.lanes()).enumerate() {
            kernels::normalise(self.factors(simd, lane, &[]), self.activation, board, values);
            let (mut sum, mut maximum) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, -1.0));
            for value in values.iter() {
                sum += value.load(simd);
                maximum = maximum.max(value.load(simd));
            }
            means.extend((sum / area as f32).to_array());
            maxima.extend(maximum.to_array());
        }
        means.truncate(self.channels);
        maxima.truncate(self.channels);
        [means, maxima]
    }
}

/// A normalisation, its activation and a 1x1 or 3x3 convolution, as one pass.
pub struct Stage {
    pub norm: PackedNorm,
    pub output_lanes: usize,
    winograd: bool,
    /// The panels of one matrix, or of one for each Winograd position.
    weights: Vec<Lane>,
}

impl Stage {
    /// Convolutions of one width that read the same input share the pass. The outputs of each
    /// start a new lane.
    pub fn new(norm: &Norm, convs: &[&Conv]) -> Stage {
        let norm = PackedNorm::new(norm);
        let output_lanes: usize = convs.iter().map(|conv| conv.outputs.div_ceil(LANES)).sum();
        let (winograd, depth) = (convs[0].width == 3, norm.lanes() * LANES);
        let matrix = output_lanes * depth;
        let mut weights = vec![Lane::default(); if winograd { POSITIONS * matrix } else { matrix }];
        let row = |tap, input| -> Vec<Lane> {
            convs.iter().flat_map(|conv| packed_row(conv, tap, input)).collect()
        };
        for input in 0..norm.channels {
            let taps: Vec<_> = (0..convs[0].width.pow(2)).map(|tap| row(tap, input)).collect();
            for lane in 0..output_lanes {
                let places = weights[lane * depth + input..].iter_mut().step_by(matrix);
                if winograd {
                    let kernel =
                        winograd::transform_kernel(&std::array::from_fn(|t| taps[t][lane]));
                    places.zip(kernel).for_each(|(place, value)| *place = value);
                } else {
                    places.for_each(|place| *place = taps[0][lane]);
                }
            }
        }
        Stage { norm, output_lanes, winograd, weights }
    }

    /// The multiplications that a direct convolution would need for each point.
    pub fn cost(&self) -> usize {
        self.norm.lanes() * self.output_lanes * LANES * LANES * if self.winograd { 9 } else { 1 }
    }

    /// Stores the result for `input + shift` in `output`, or with `add`, adds it there.
    pub fn run<S: Simd>(
        &self,
        simd: S,
        (input, shift): (&[Lane], &[Lane]),
        output: &mut [Lane],
        add: bool,
        space: &mut Workspace,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                if self.winograd {
                    self.run_winograd(simd, (input, shift), output, add, space);
                } else {
                    self.run_pointwise(simd, (input, shift), output, add, space);
                }
            },
        );
    }

    #[inline(always)]
    fn run_pointwise<S: Simd>(
        &self,
        simd: S,
        (input, shift): (&[Lane], &[Lane]),
        output: &mut [Lane],
        add: bool,
        space: &mut Workspace,
    ) {
        let (area, norm) = (space.area(), &self.norm);
        let activated = sized(&mut space.buffer, norm.lanes() * area);
        for (lane, board) in activated.chunks_exact_mut(area).enumerate() {
            let factors = norm.factors(simd, lane, shift);
            kernels::normalise(factors, norm.activation, &input[lane * area..], board);
        }
        kernels::multiply(simd, area, activated, &self.weights, output, add);
    }

    #[inline(always)]
    fn run_winograd<S: Simd>(
        &self,
        simd: S,
        (input, shift): (&[Lane], &[Lane]),
        output: &mut [Lane],
        add: bool,
        space: &mut Workspace,
    ) {
        let (tiling, area, norm) = (space.tiling, space.area(), &self.norm);
        let (side, tiles) = (tiling.side, tiling.tiles());
        // Each position's products overwrite the inputs of the position before, which halves the
        // cache that a layer needs. An odd slot keeps the positions out of each other's cache sets.
        let slot = (norm.lanes().max(self.output_lanes) * tiles) | 1;
        let buffer = sized(&mut space.buffer, (POSITIONS + 1) * slot);

        for (lane, board) in input.chunks_exact(area).take(norm.lanes()).enumerate() {
            let factors = norm.factors(simd, lane, shift);
            let padded_rows = space.padded.chunks_exact_mut(tiling.padded_side()).skip(1);
            for (row, padded) in board.chunks_exact(side).zip(padded_rows) {
                kernels::normalise(factors, norm.activation, row, &mut padded[1..]);
            }
            tiling.transform_input(simd, &space.padded, &mut buffer[slot + lane * tiles..], slot);
        }
        for position in 0..POSITIONS {
            let (products, inputs) = buffer[position * slot..].split_at_mut(slot);
            let weights = &self.weights[position * (self.weights.len() / POSITIONS)..];
            let products = &mut products[..self.output_lanes * tiles];
            kernels::multiply(
                simd,
                tiles,
                &inputs[..norm.lanes() * tiles],
                weights,
                products,
                false,
            );
        }
        for (lane, board) in output.chunks_exact_mut(area).enumerate() {
            tiling.transform_output(simd, &buffer[lane * tiles..], slot, board, add);
        }
    }
}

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
        let (side, width) = (space.side(), self.width);
        let (taps, padded_side) = (width * width, side + width - 1);
        let mut stones: Vec<(usize, usize)> = Vec::with_capacity(2 * spatial.len());
        for (index, bits) in spatial.iter().enumerate() {
            let mut bits = bits & mask;
            while bits != 0 {
                let corner = index / side * padded_side + index % side;
                stones.push((corner, bits.trailing_zeros() as usize * taps));
                bits &= bits - 1;
            }
        }

        let padded = sized(&mut space.buffer, padded_side * padded_side);
        let kernels = self.weights.chunks_exact(self.inputs * taps);
        for (board, weights) in output.chunks_exact_mut(side * side).zip(kernels) {
            padded.fill(Lane::default());
            for &(corner, kernel) in &stones {
                for y in 0..width {
                    let sums = &mut padded[corner + y * padded_side..][..width];
                    for (sum, weight) in sums.iter_mut().zip(&weights[kernel + y * width..]) {
                        sum.update(simd, weight.load(simd), true);
                    }
                }
            }
            let padded_rows = padded.chunks_exact(padded_side).skip(width / 2);
            for (row, sums) in board.chunks_exact_mut(side).zip(padded_rows) {
                for (point, sum) in row.iter_mut().zip(&sums[width / 2..]) {
                    point.update(simd, sum.load(simd), true);
                }
            }
        }
    }
}
