//! Sums over one board, and the pooling of a layer's last sixteen channels: its branch.

use fearless_simd::{f32x16, prelude::*};

use super::group::{Chunk, STRIDE, place};
use crate::{LANES, Lane};

/// The branch's means, those scaled by the board's size, and its maxima.
pub type Features = [Lane; 3];

/// The sums of a chunk's channels over a board's rows.
#[inline(always)]
pub fn sums<S: Simd>(simd: S, tensor: &[Lane], chunk: usize, rows: &[usize]) -> Chunk<S> {
    let mut sums = [f32x16::splat(simd, 0.0); 2];
    for &row in rows {
        let [low, high] = tensor[place(chunk, row)].unpack(simd);
        sums = [sums[0] + low, sums[1] + high];
    }
    sums
}

fn size_factor(rows: &[usize]) -> f32 {
    (rows.len().isqrt() as f32 - 14.0) / 10.0
}

/// What one board's branch pools to.
pub struct Pooled {
    pub features: Features,
    /// The row of each maximum.
    peaks: Lane,
}

impl Pooled {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, output: &[Lane], rows: &[usize]) -> Pooled {
        let (last, zero) = (output.len() / STRIDE - 1, f32x16::splat(simd, 0.0));
        let (mut sum, mut maximum, mut peaks) = (zero, zero, zero);
        for &row in rows {
            let [_, branch] = output[place(last, row)].unpack(simd);
            peaks = branch.simd_gt(maximum).select(f32x16::splat(simd, row as f32), peaks);
            (sum, maximum) = (sum + branch, maximum.max(branch));
        }
        let mean = sum / rows.len() as f32;
        let features = [mean, mean * size_factor(rows), maximum].map(|f| Lane(f.to_array()));
        Pooled { features, peaks: Lane(peaks.to_array()) }
    }

    /// Each feature on its own.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.features.iter().flat_map(|lane| lane.0)
    }

    /// Adds what the features' gradient gives to that of the layer's output.
    #[inline(always)]
    pub fn spread<S: Simd>(
        &self,
        simd: S,
        [of_mean, of_scaled, of_maximum]: &Features,
        (output, rows): (&[Lane], &[usize]),
        of_output: &mut [Lane],
    ) {
        let (last, zero) = (output.len() / STRIDE - 1, f32x16::splat(simd, 0.0));
        let share =
            (of_mean.floats(simd) + of_scaled.floats(simd) * size_factor(rows)) / rows.len() as f32;
        let (at_peak, peaks) = (share + of_maximum.floats(simd), self.peaks.floats(simd));
        for &row in rows {
            let [_, branch] = output[place(last, row)].unpack(simd);
            let gradient = peaks.simd_eq(row as f32).select(at_peak, share);
            let point = &mut of_output[place(last, row)];
            let [low, high] = point.unpack(simd);
            point.pack([low, high + branch.simd_gt(0.0).select(gradient, zero)]);
        }
    }
}

/// The number of features.
pub const POOLED: usize = 3 * LANES;
