//! The network on vector instructions. It gives exactly what [`Network::plain_output`] does.

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i8x64, i16x16, i16x32, i32x16};

use super::views::{PICKS, VIEWS};
use super::{CHANNELS, EXTRAS, HIDDEN, HIDDEN_SHIFT, HIGHEST_HIDDEN, Inputs, Network};

#[inline(always)]
pub fn output<S: Simd>(simd: S, network: &Network, inputs: &Inputs) -> i32 {
    let mut pooled = [0; CHANNELS + EXTRAS];
    pooled[..CHANNELS].copy_from_slice(&pool(simd, network, inputs));
    pooled[CHANNELS..].copy_from_slice(&inputs.extras);

    let mut sums = [i32x16::splat(simd, 0); HIDDEN / 16];
    for (&pair, weights) in
        pooled.as_chunks::<2>().0.iter().zip(&network.head.hidden[inputs.phase()])
    {
        let pair: i16x32<S> = i32x16::splat(simd, cast(pair)).bitcast();
        for (sum, &weights) in sums.iter_mut().zip(weights.as_flattened().as_chunks().0) {
            *sum += simd.pairwise_dot_product_i16x32(pair, i16x32::simd_from(simd, weights));
        }
    }

    let biases = simd.widen_i16x32(network.head.hidden_biases[inputs.empties].simd_into(simd));
    let [low, high] = [(sums[0] >> HIDDEN_SHIFT) + biases.0, (sums[1] >> HIDDEN_SHIFT) + biases.1];
    let hidden = simd.saturating_narrow_i32x16(low, high);
    let hidden = hidden.max(0).min(HIGHEST_HIDDEN as i16);
    let output = network.head.output[inputs.phase()].simd_into(simd);
    simd.reduce_sum_i32x16(simd.pairwise_dot_product_i16x32(hidden, output))
}

/// The positive channels of all views, added together.
#[inline(always)]
fn pool<S: Simd>(simd: S, network: &Network, inputs: &Inputs) -> [i16; CHANNELS] {
    let mut sums = [i8x64::splat(simd, 0); VIEWS];
    for pick in 0..PICKS {
        for (view, sum) in sums.iter_mut().enumerate() {
            let row = network.rows[inputs.row(view, pick)].0.simd_into(simd);
            *sum = simd.saturating_add_i8x64(*sum, row);
        }
    }

    let bias = i8x32::simd_from(simd, network.head.biases[inputs.empties]);
    let (mut low, mut high) = (i16x16::splat(simd, 0), i16x16::splat(simd, 0));
    for view in 0..VIEWS {
        let (own, lent) = (simd.split_i8x64(sums[view]).0, simd.split_i8x64(sums[view ^ 1]).1);
        let sum = simd.saturating_add_i8x32(simd.saturating_add_i8x32(own, lent), bias);
        let wide = simd.widen_i8x32(sum.max(0));
        (low, high) = (low + wide.0, high + wide.1);
    }
    simd.combine_i16x16(low, high).into()
}
