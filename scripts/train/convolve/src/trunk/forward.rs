//! The forward pass over one group of boards.

use fearless_simd::{f32x16, prelude::*};

use super::convolution::convolve;
use super::group::{Group, ROWS, STRIDE, neighbours, place};
use super::pooling::{self, Pooled};
use super::unit::Unit;
use super::{Layer, Tensors};
use crate::Lane;
use crate::upcoming::Upcoming;

pub struct Pass {
    unit: Unit,
    /// The running sum of the residual layers, in floats, by chunk and row.
    trunk: Vec<[Lane; 2]>,
}

impl Pass {
    pub fn new(unit: Unit, values: &Tensors) -> Pass {
        Pass { unit, trunk: vec![Default::default(); values.layers[0].output_chunks * ROWS] }
    }

    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        group: &Group,
        features: &[Lane],
        saved: &mut [Lane],
        values: &mut Tensors,
    ) {
        let (area, chunks) = (group.side * group.side, self.trunk.len() / ROWS);
        let (mut input, mut rest) = saved.split_at_mut(STRIDE);
        input.fill(Lane::default());
        for ((board, rows), features) in group.each_board().zip(features.chunks(area)) {
            rows.iter().zip(features).for_each(|(&row, point)| input[place(0, row)] = *point);
            let shifts = &values.shifts.as_chunks().0[board * chunks..];
            for (trunk, shift) in self.trunk.chunks_mut(ROWS).zip(shifts) {
                rows.iter().for_each(|&row| trunk[row] = *shift);
            }
        }
        for layer in values.layers.iter() {
            let output;
            (output, rest) = rest.split_at_mut(layer.output_chunks * STRIDE);
            self.apply(simd, group, layer, input, output);
            input = output;
        }
        read_out(simd, group, input, values);
    }

    #[inline(always)]
    fn apply<S: Simd>(
        &mut self,
        simd: S,
        group: &Group,
        layer: &Layer,
        input: &[Lane],
        output: &mut [Lane],
    ) {
        let (biases, residual) = (layer.bias.as_chunks::<2>().0, layer.residual);
        // In a layer that pools, only the branch can be rectified before the further bias is known.
        let floor = if layer.pools { f32::MIN } else { 0.0 };
        let (last, trunk) = (layer.output_chunks - 1, &mut self.trunk[..]);
        convolve(
            simd,
            &self.unit,
            (input, ROWS, &neighbours(group.side, layer.taps)),
            &layer.kernel,
            Upcoming::new([&output[64..]], output.len()),
            #[inline(always)]
            |chunk, row, mut sums| {
                for (lane, sum) in sums.iter_mut().enumerate() {
                    *sum += biases[chunk][lane].floats(simd);
                    if residual {
                        let total = &mut trunk[chunk * ROWS + row][lane];
                        *sum += total.floats(simd);
                        total.set(*sum * group.on_board[row]);
                    }
                    let floor = if (chunk, lane) == (last, 1) { 0.0 } else { floor };
                    *sum = sum.max(floor) * group.on_board[row];
                }
                output[place(chunk, row)].pack(sums);
            },
        );
        if layer.pools {
            group.each_board().for_each(
                #[inline(always)]
                |(_, rows)| add_pooled_bias(simd, layer, rows, output),
            );
        }
    }
}

/// Finishes one board of a layer that pools.
#[inline(always)]
fn add_pooled_bias<S: Simd>(simd: S, layer: &Layer, rows: &[usize], output: &mut [Lane]) {
    let (pooled, to_bias) = (Pooled::new(simd, output, rows), layer.to_bias.as_chunks::<2>().0);
    for chunk in 0..layer.output_chunks {
        let mut bias = [f32x16::splat(simd, 0.0); 2];
        for (feature, weights) in pooled.values().zip(to_bias.chunks(layer.output_chunks)) {
            for lane in 0..2 {
                bias[lane] += weights[chunk][lane].floats(simd) * feature;
            }
        }
        for &row in rows {
            let point = &mut output[place(chunk, row)];
            let [low, high] = point.unpack(simd);
            point.pack([(low + bias[0]).max(0.0), (high + bias[1]).max(0.0)]);
        }
    }
}

/// Makes the maps and the summaries from the last layer's output.
#[inline(always)]
fn read_out<S: Simd>(simd: S, group: &Group, output: &[Lane], values: &mut Tensors) {
    for (board, rows) in group.each_board() {
        for (chunk, [first, second]) in values.readout.as_chunks().0.iter().enumerate() {
            for (&row, point) in rows.iter().zip(&mut values.maps[board * rows.len()..]) {
                let [low, high] = output[place(chunk, row)].unpack(simd);
                point[chunk] = (low * first.floats(simd) + high * second.floats(simd)).reduce_sum();
            }
        }
        let [low, high, pooled @ ..] = &mut values.summaries[board];
        let sums = pooling::sums(simd, output, 0, rows);
        low.set(sums[0] / rows.len() as f32);
        high.set(sums[1] / rows.len() as f32);
        *pooled = Pooled::new(simd, output, rows).features;
    }
}
