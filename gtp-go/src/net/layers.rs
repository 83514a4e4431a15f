//! Layers with their weights packed for the kernels.

use common::go::Size;
use fearless_simd::{f32x16, prelude::*};

use super::accelerator::{Accelerator, Convolution};
use super::description::{Activation, Conv, Norm, Rms};
use super::kernels::{self, LANES, Lane, sized};
use super::multiply::Shape;
use super::product::{Matrices, Precision};
use super::transforms::POSITIONS;
use super::winograd::{self, Tiling};

/// Working memory for one layer at a time, on one size of board.
pub struct Workspace {
    tiling: Tiling,
    /// One lane of a board inside a border that is never written, and so stays zero.
    padded: Vec<Lane>,
    pub buffer: Vec<Lane>,
    /// A product's input in integers.
    pub narrowed: Vec<Lane>,
}

impl Workspace {
    pub fn new(size: Size) -> Workspace {
        let tiling = Tiling::new(size);
        let padded = vec![Lane::default(); tiling.padded_width() * tiling.padded_height()];
        Workspace { tiling, padded, buffer: Vec::new(), narrowed: Vec::new() }
    }

    pub fn size(&self) -> Size {
        self.tiling.size
    }

    pub fn area(&self) -> usize {
        self.size().area()
    }
}

/// A layer's weights for one input and tap. Those so small that products would be subnormal,
/// which is very slow on some CPUs, become zero.
pub fn packed_row(conv: &Conv, tap: usize, input: usize) -> impl Iterator<Item = Lane> {
    Lane::split(conv.row(tap, input))
        .map(|lane| Lane(lane.0.map(|weight| if weight.abs() < 1e-15 { 0.0 } else { weight })))
}

/// A normalisation and its activation.
pub struct PackedNorm {
    channels: usize,
    scale: Vec<Lane>,
    bias: Vec<Lane>,
    activation: Activation,
    /// Only before a 1x1 convolution.
    rms: Option<Rms>,
    is_identity: bool,
}

impl PackedNorm {
    pub fn new(norm: &Norm) -> PackedNorm {
        PackedNorm {
            channels: norm.scale.len(),
            scale: Lane::split(&norm.scale).collect(),
            bias: Lane::split(&norm.bias).collect(),
            activation: norm.activation,
            rms: norm.rms,
            is_identity: *norm == Norm::identity(norm.scale.len()),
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

    /// Normalises and activates a whole tensor.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, (input, shift): (&[Lane], &[Lane]), output: &mut [Lane]) {
        let (area, input) = (output.len() / self.lanes(), &input[..output.len()]);
        let mut scales = [0.0; Size::MAX.area()];
        if let Some(rms) = self.rms {
            for (point, mean_square) in scales[..area].iter_mut().enumerate() {
                let mut squares = f32x16::splat(simd, 0.0);
                for board in input.chunks_exact(area) {
                    squares = board[point].load(simd).mul_add(board[point].load(simd), squares);
                }
                *mean_square = squares.reduce_sum() / self.channels as f32;
            }
            rms.to_scales(&mut scales[..area]);
        }
        let boards = input.chunks_exact(area).zip(output.chunks_exact_mut(area));
        for (lane, (board, output)) in boards.enumerate() {
            let (scale, bias) = self.factors(simd, lane, shift);
            if self.rms.is_none() {
                kernels::normalise((scale, bias), self.activation, board, output);
                continue;
            }
            for ((point, output), own) in board.chunks(1).zip(output.chunks_mut(1)).zip(scales) {
                kernels::normalise((scale * own, bias), self.activation, point, output);
            }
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
    /// One, or one for each Winograd position.
    matrices: Matrices,
    /// Stands in for the matrices.
    accelerated: Option<Convolution>,
}

impl Stage {
    /// Convolutions of one width that read the same input share the pass. The outputs of each
    /// start a new lane.
    pub fn new(norm: &Norm, convs: &[&Conv], precision: Precision) -> Stage {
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
        let matrices = Matrices::new(weights, norm.lanes(), output_lanes, precision);
        Stage { norm, output_lanes, winograd, matrices, accelerated: None }
    }

    /// The same, with a 3x3 convolution left to `accelerator` if there is one.
    pub fn accelerated(
        norm: &Norm,
        convs: &[&Conv],
        precision: Precision,
        accelerator: Option<Accelerator>,
    ) -> Stage {
        let stage = Stage::new(norm, convs, precision);
        let row = |tap, input| {
            convs.iter().flat_map(|conv| packed_row(conv, tap, input)).map(|lane| lane.0).collect()
        };
        let taps = |input| std::array::from_fn(|tap| row(tap, input));
        let accelerated = accelerator
            .filter(|_| stage.winograd)
            .map(|prepare| prepare(&(0..stage.norm.channels).map(taps).collect::<Vec<_>>()));
        Stage { accelerated, ..stage }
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
                if self.winograd && self.accelerated.is_none() {
                    self.run_winograd(simd, (input, shift), output, add, space);
                } else {
                    self.run_directly(simd, (input, shift), output, add, space);
                }
            },
        );
    }

    #[inline(always)]
    fn run_directly<S: Simd>(
        &self,
        simd: S,
        (input, shift): (&[Lane], &[Lane]),
        output: &mut [Lane],
        add: bool,
        space: &mut Workspace,
    ) {
        let (area, mut activated) = (space.area(), input);
        if !self.norm.is_identity || !shift.is_empty() {
            let buffer = sized(&mut space.buffer, self.norm.lanes() * area);
            self.norm.apply(simd, (input, shift), buffer);
            activated = buffer;
        }
        if let Some(convolve) = &self.accelerated {
            let input = bytemuck::cast_slice(&activated[..self.norm.lanes() * area]);
            return convolve(space.tiling.size, input, bytemuck::cast_slice_mut(output), add);
        }
        let shape = Shape::whole(area, add);
        self.matrices.apply(simd, 0, shape, (activated, output), &mut space.narrowed);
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
        let (width, tiles) = (tiling.size.width(), tiling.tiles());
        // Each position's products overwrite the inputs of the position before, which halves the
        // cache that a layer needs. An odd slot keeps the positions out of each other's cache sets.
        let slot = (norm.lanes().max(self.output_lanes) * tiles) | 1;
        let buffer = sized(&mut space.buffer, (POSITIONS + 1) * slot);

        for (lane, board) in input.chunks_exact(area).take(norm.lanes()).enumerate() {
            let factors = norm.factors(simd, lane, shift);
            let padded_rows = space.padded.chunks_exact_mut(tiling.padded_width()).skip(1);
            for (row, padded) in board.chunks_exact(width).zip(padded_rows) {
                kernels::normalise(factors, norm.activation, row, &mut padded[1..]);
            }
            tiling.transform_input(simd, &space.padded, &mut buffer[slot + lane * tiles..], slot);
        }
        for position in 0..POSITIONS {
            let (products, inputs) = buffer[position * slot..].split_at_mut(slot);
            self.matrices.apply(
                simd,
                position,
                Shape::whole(tiles, false),
                (inputs, products),
                &mut space.narrowed,
            );
        }
        for (lane, board) in output.chunks_exact_mut(area).enumerate() {
            tiling.transform_output(simd, &buffer[lane * tiles..], slot, board, add);
        }
    }
}
