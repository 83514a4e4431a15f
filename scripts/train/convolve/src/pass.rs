//! One convolution of a batch, a group of tiles at a time.

use fearless_simd::{f32x16, prelude::*};

use crate::products::{Column, GROUP, correlate, multiply};
use crate::tiles::{both_axes, expand};
use crate::transforms::{POSITIONS, SPAN, TILE, collect, spread};
use crate::upcoming::Upcoming;
use crate::{Lane, Shape};

/// What is done besides convolving.
pub enum Direction<'a> {
    /// The input is rectified, and these are added to the output.
    Forward { bias: &'a [Lane], residual: Option<&'a [Lane]> },
    /// The output is zero where the forward pass cut its input off.
    Backward { forward_input: &'a [Lane], kernel_gradient: &'a mut [Lane] },
}

pub struct Pass<'a> {
    pub shape: Shape,
    pub input: &'a [Lane],
    pub kernel: &'a [Lane],
    pub output: &'a mut [Lane],
    pub direction: Direction<'a>,
}

/// Where a tile's outputs start.
#[derive(Clone, Copy)]
struct Tile {
    board: usize,
    top: usize,
    left: usize,
    side: usize,
}

impl Tile {
    /// The number in the batch of a point of the tile's inputs, unless it is off the board.
    #[inline(always)]
    fn input(self, y: usize, x: usize) -> Option<usize> {
        let (y, x) = ((self.top + y).wrapping_sub(1), (self.left + x).wrapping_sub(1));
        (y < self.side && x < self.side).then(|| (self.board * self.side + y) * self.side + x)
    }

    #[inline(always)]
    fn output(self, y: usize, x: usize) -> Option<usize> {
        self.input(y + 1, x + 1)
    }
}

impl Pass<'_> {
    #[inline(always)]
    pub fn run<S: Simd>(mut self, simd: S) {
        let Shape { boards, side, input_lanes, output_lanes } = self.shape;
        let starts = || (0..side).step_by(TILE);
        let tiles: Vec<Tile> = (0..boards)
            .flat_map(|board| starts().map(move |top| (board, top)))
            .flat_map(|(board, top)| starts().map(move |left| Tile { board, top, left, side }))
            .collect();
        let empty = [Lane::default(); GROUP];
        let mut inputs = vec![empty; POSITIONS * input_lanes];
        let mut outputs = vec![empty; POSITIONS * output_lanes];
        let matrix = self.kernel.len() / POSITIONS;

        for (number, group) in tiles.chunks(GROUP).enumerate() {
            if group.len() < GROUP {
                inputs.fill(empty);
            }
            self.transform_inputs(simd, group, &mut inputs);
            self.transform_forward_inputs(simd, group, &mut outputs);
            let mut upcoming = self.upcoming(&tiles[number * GROUP..]);
            let pairs = inputs.chunks(input_lanes).zip(outputs.chunks_mut(output_lanes));
            for (position, (inputs, outputs)) in pairs.enumerate() {
                let own = position * matrix..(position + 1) * matrix;
                if let Direction::Backward { kernel_gradient, .. } = &mut self.direction {
                    correlate(simd, inputs, outputs, &mut kernel_gradient[own.clone()]);
                }
                multiply(simd, inputs, &self.kernel[own], outputs, &mut upcoming);
            }
            self.store_outputs(simd, group, &outputs);
        }
    }

    /// What is read and written after the products of the group that `tiles` starts with.
    fn upcoming(&self, tiles: &[Tile]) -> Upcoming {
        let Shape { side, input_lanes, output_lanes, .. } = self.shape;
        let row = |tile: &Tile| tile.board * side + tile.top;
        let (this, next) = (row(&tiles[0]) * side, row(&tiles[GROUP.min(tiles.len() - 1)]) * side);
        let beside = match self.direction {
            Direction::Forward { residual, .. } => {
                &residual.unwrap_or(self.output)[this * output_lanes..]
            }
            Direction::Backward { forward_input, .. } => &forward_input[next * output_lanes..],
        };
        let tensors =
            [&self.input[next * input_lanes..], &self.output[this * output_lanes..], beside];
        Upcoming::new(tensors, (next - this) * input_lanes.max(output_lanes))
    }

    #[inline(always)]
    fn transform_inputs<S: Simd>(&self, simd: S, group: &[Tile], to: &mut [Column]) {
        let (lanes, zero) = (self.shape.input_lanes, f32x16::splat(simd, 0.0));
        let floor = match self.direction {
            Direction::Forward { .. } => zero,
            Direction::Backward { .. } => f32x16::splat(simd, f32::MIN),
        };
        for lane in 0..lanes {
            for (row, tile) in (0..GROUP).zip(group) {
                both_axes(
                    simd,
                    #[inline(always)]
                    |values| spread(values),
                    #[inline(always)]
                    |y, x| match tile.input(y, x) {
                        Some(point) => self.input[point * lanes + lane].load(simd).max(floor),
                        None => zero,
                    },
                    #[inline(always)]
                    |y, x, value| to[(y * SPAN + x) * lanes + lane][row].store(value),
                );
            }
        }
    }

    /// Going backward, what the forward pass convolved is the other factor of the kernel's gradient.
    #[inline(always)]
    fn transform_forward_inputs<S: Simd>(&self, simd: S, group: &[Tile], to: &mut [Column]) {
        let Direction::Backward { forward_input, .. } = self.direction else { return };
        let (lanes, zero) = (self.shape.output_lanes, f32x16::splat(simd, 0.0));
        for lane in 0..lanes {
            for (row, tile) in (0..GROUP).zip(group) {
                both_axes(
                    simd,
                    #[inline(always)]
                    |values| expand(values),
                    #[inline(always)]
                    |y, x| match tile.output(y, x) {
                        Some(point) => forward_input[point * lanes + lane].load(simd).max(zero),
                        None => zero,
                    },
                    #[inline(always)]
                    |y, x, value| to[(y * SPAN + x) * lanes + lane][row].store(value),
                );
            }
        }
    }

    #[inline(always)]
    fn store_outputs<S: Simd>(&mut self, simd: S, group: &[Tile], from: &[Column]) {
        let (lanes, zero) = (self.shape.output_lanes, f32x16::splat(simd, 0.0));
        for lane in 0..lanes {
            for (row, tile) in (0..GROUP).zip(group) {
                both_axes(
                    simd,
                    #[inline(always)]
                    |values| collect(values),
                    #[inline(always)]
                    |y, x| from[(y * SPAN + x) * lanes + lane][row].load(simd),
                    #[inline(always)]
                    |y, x, value| {
                        let Some(point) = tile.output(y, x) else { return };
                        let index = point * lanes + lane;
                        self.output[index].store(match self.direction {
                            Direction::Forward { bias, residual: None } => {
                                value + bias[lane].load(simd)
                            }
                            Direction::Forward { bias, residual: Some(residual) } => {
                                value + bias[lane].load(simd) + residual[index].load(simd)
                            }
                            Direction::Backward { forward_input, .. } => {
                                forward_input[index].load(simd).simd_gt(zero).select(value, zero)
                            }
                        });
                    },
                );
            }
        }
    }
}
