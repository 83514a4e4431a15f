//! The backward pass over one group of boards. A layer's "gradient" is that of its output before
//! the rectifier.

use std::mem;

use fearless_simd::{f32x16, prelude::*};

use super::convolution::{KernelGradient, convolve};
use super::group::{Group, ROWS, STRIDE, neighbours, place};
use super::pooling::{self, Features, POOLED, Pooled};
use super::unit::Unit;
use super::{Layer, Tensors};
use crate::upcoming::Upcoming;
use crate::{LANES, Lane};

pub struct Pass {
    unit: Unit,
    /// The gradient of the residual layers' running sum, in floats, by chunk and row.
    of_trunk: Vec<[Lane; 2]>,
    /// The gradient of the layer in hand, and room for that of the one before.
    gradient: Vec<Lane>,
    earlier: Vec<Lane>,
    kernel_gradient: Box<KernelGradient>,
}

impl Pass {
    pub fn new(unit: Unit, values: &Tensors) -> Pass {
        let chunks = values.layers.iter().map(|layer| layer.output_chunks).max().unwrap_or(0);
        Pass {
            unit,
            of_trunk: vec![Default::default(); chunks * ROWS],
            gradient: vec![Lane::default(); chunks * STRIDE],
            earlier: vec![Lane::default(); chunks * STRIDE],
            kernel_gradient: KernelGradient::new(chunks),
        }
    }

    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        group: &Group,
        mut saved: &[Lane],
        values: &Tensors,
        gradients: &mut Tensors,
    ) {
        let mut output = saved.split_off(saved.len() - 2 * STRIDE..).expect("two last chunks");
        self.of_trunk.fill(Default::default());
        self.gradient.fill(Lane::default());
        read_out(simd, group, output, values, gradients, &mut self.gradient);
        for (index, layer) in values.layers.iter().enumerate().rev() {
            let before = index.checked_sub(1).map(|index| &values.layers[index]);
            let input;
            (saved, input) =
                saved.split_at(saved.len() - before.map_or(1, |l| l.output_chunks) * STRIDE);
            let (own, gradient) =
                (&mut gradients.layers[index], &mut self.gradient[..output.len()]);
            for (board, rows) in group.each_board() {
                if layer.pools {
                    let [_, _, last_pooled @ ..] = gradients.summaries[board];
                    let is_last = index + 1 == values.layers.len();
                    let of_pooled = if is_last { last_pooled } else { Features::default() };
                    pool(simd, (layer, own), of_pooled, (output, rows), gradient);
                }
                let lanes = 2 * layer.output_chunks;
                if index == 0 {
                    add_sums(simd, gradient, rows, &mut gradients.shifts[board * lanes..][..lanes]);
                } else if !layer.residual {
                    add_sums(simd, gradient, rows, &mut own.bias);
                }
            }
            if let Some(before) = before {
                self.pass_back(simd, group, layer, before.residual, input);
            }
            let (tensors, taps) = ((input, &self.gradient[..output.len()]), layer.taps);
            self.kernel_gradient.add(simd, &self.unit, (group, taps), tensors, &mut own.kernel);
            mem::swap(&mut self.gradient, &mut self.earlier);
            output = input;
        }
    }

    /// Finds the gradient of the layer before `layer`, whose output is `input`.
    #[inline(always)]
    fn pass_back<S: Simd>(
        &mut self,
        simd: S,
        group: &Group,
        layer: &Layer,
        residual: bool,
        input: &[Lane],
    ) {
        let (of_trunk, earlier) = (&mut self.of_trunk[..], &mut self.earlier[..]);
        convolve(
            simd,
            &self.unit,
            (
                &self.gradient[..layer.output_chunks * STRIDE],
                ROWS,
                &neighbours(group.side, layer.taps),
            ),
            &layer.kernel,
            Upcoming::new([&input[64..]], input.len()),
            #[inline(always)]
            |chunk, row, mut sums| {
                let activations = input[place(chunk, row)].unpack(simd);
                for (lane, sum) in sums.iter_mut().enumerate() {
                    *sum = where_active(activations[lane], *sum);
                    if residual {
                        let total = &mut of_trunk[chunk * ROWS + row][lane];
                        *sum += total.floats(simd);
                        total.set(*sum);
                    }
                }
                earlier[place(chunk, row)].pack(sums);
            },
        );
    }
}

/// The gradient through a rectifier. Off the board every activation is zero too.
#[inline(always)]
fn where_active<S: Simd>(activation: f32x16<S>, gradient: f32x16<S>) -> f32x16<S> {
    activation.simd_gt(0.0).select(gradient, f32x16::splat(gradient.token(), 0.0))
}

/// Adds each channel's sum over one board to `totals`.
#[inline(always)]
fn add_sums<S: Simd>(simd: S, tensor: &[Lane], rows: &[usize], totals: &mut [Lane]) {
    for (chunk, [low, high]) in totals.as_chunks_mut().0.iter_mut().enumerate() {
        let sums = pooling::sums(simd, tensor, chunk, rows);
        low.add(sums[0]);
        high.add(sums[1]);
    }
}

/// Takes one board's gradient back through the further bias, to its weights and to the branch.
#[inline(always)]
fn pool<S: Simd>(
    simd: S,
    (layer, own): (&Layer, &mut Layer),
    mut of_pooled: Features,
    (output, rows): (&[Lane], &[usize]),
    gradient: &mut [Lane],
) {
    let pooled = Pooled::new(simd, output, rows);
    let mut of_bias = vec![Lane::default(); layer.to_bias.len() / POOLED];
    add_sums(simd, gradient, rows, &mut of_bias);
    for (index, feature) in pooled.values().enumerate() {
        let mut total = f32x16::splat(simd, 0.0);
        for (lane, of_bias) in (index * of_bias.len()..).zip(&of_bias) {
            total += layer.to_bias[lane].floats(simd) * of_bias.floats(simd);
            own.to_bias[lane].add(of_bias.floats(simd) * feature);
        }
        of_pooled[index / LANES].0[index % LANES] += total.reduce_sum();
    }
    pooled.spread(simd, &of_pooled, (output, rows), gradient);
}

/// Finds the last layer's gradient from those of the maps and of the first chunk's means.
#[inline(always)]
fn read_out<S: Simd>(
    simd: S,
    group: &Group,
    output: &[Lane],
    values: &Tensors,
    gradients: &mut Tensors,
    gradient: &mut [Lane],
) {
    for (board, rows) in group.each_board() {
        for (chunk, weights) in values.readout.as_chunks::<2>().0.iter().enumerate() {
            let share = if chunk == 0 { (rows.len() as f32).recip() } else { 0.0 };
            for (&row, of_maps) in rows.iter().zip(&gradients.maps[board * rows.len()..]) {
                let mut point = output[place(chunk, row)].unpack(simd);
                for (lane, value) in point.iter_mut().enumerate() {
                    gradients.readout[2 * chunk + lane].add(*value * of_maps[chunk]);
                    let of_mean = gradients.summaries[board][lane].floats(simd) * share;
                    *value =
                        where_active(*value, weights[lane].floats(simd) * of_maps[chunk] + of_mean);
                }
                gradient[place(chunk, row)].pack(point);
            }
        }
    }
}
