//! Vectors of channels, and the normalisation and activations that every layer applies to them.
//!
//! Channels are stored sixteen to a [`Lane`]. A tensor holds all its points for the first sixteen
//! channels, then all for the next sixteen; spare channels are zero. Everything here is inlined
//! into a function that was compiled for the instruction set `S`.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x16, i32x16, prelude::*};

use super::description::Activation;

/// Channels in a [`Lane`].
pub const LANES: usize = 16;
/// Adding 1.5 * 2^23 rounds to a whole number, which is then the low bits of the sum.
pub const ROUND: f32 = 12_582_912.0;

/// Sixteen channels of one point: a cache line, and one, two or four registers.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lane(pub [f32; LANES]);

impl Lane {
    /// Splits channels into lanes, padding the last with zeros.
    pub fn split(channels: &[f32]) -> impl Iterator<Item = Lane> {
        channels.chunks(LANES).map(|chunk| {
            let mut lane = Lane::default();
            lane.0[..chunk.len()].copy_from_slice(chunk);
            lane
        })
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: f32x16<S>) {
        value.store_slice(&mut self.0);
    }

    /// Stores `value`, or with `add`, adds it to what is there.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, value: f32x16<S>, add: bool) {
        self.store(if add { value + self.load(simd) } else { value });
    }
}

/// The first `length` lanes of a buffer that grows to fit and never shrinks.
pub fn sized(buffer: &mut Vec<Lane>, length: usize) -> &mut [Lane] {
    if buffer.len() < length {
        buffer.resize(length, Lane::default());
    }
    &mut buffer[..length]
}

/// Computes `activation(input * scale + bias)` for a run of points.
#[inline(always)]
pub fn normalise<S: Simd>(
    (scale, bias): (f32x16<S>, f32x16<S>),
    activation: Activation,
    input: &[Lane],
    output: &mut [Lane],
) {
    let simd = scale.token();
    macro_rules! each {
        ($x:ident => $value:expr) => {
            for (from, to) in input.iter().zip(output) {
                let $x = from.load(simd).mul_add(scale, bias);
                to.store($value);
            }
        };
    }
    match activation {
        Activation::Identity => each!(x => x),
        Activation::Relu => each!(x => x.max(0.0)),
        // tanh(ln(1 + e)) = n / (n + 2), where n = e (e + 2).
        Activation::Mish => each!(x => {
            let e = exp(x);
            let n = e * (e + 2.0);
            x * (n / (n + 2.0))
        }),
        Activation::Silu => each!(x => silu(x)),
    }
}

/// `e` to the power `x`, with `x` first clamped to ±30.
#[inline(always)]
fn exp<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    exp2(x.max(-30.0).min(30.0) * std::f32::consts::LOG2_E)
}

/// Two to the power `x`, which must lie within ±120, to three parts in a million.
#[inline(always)]
pub fn exp2<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    let shifted = x + ROUND;
    let rest = x - (shifted - ROUND);
    // The polynomial with the least relative error from -0.5 to 0.5.
    let mut series = f32x16::splat(x.token(), 0.009_582_85);
    for coefficient in [0.055_906_43, 0.240_240_99, 0.693_124_2, 1.0] {
        series = series.mul_add(rest, coefficient);
    }
    let power_of_two = shifted.bitcast::<i32x16<S>>() << 23_u32;
    (series.bitcast::<i32x16<S>>() + power_of_two).bitcast()
}

#[inline(always)]
pub fn silu<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    x / (exp(-x) + 1.0)
}

/// The whole numbers nearest to `x * scale`, which must be below 2^22.
#[inline(always)]
pub fn rounded<S: Simd>(x: f32x16<S>, scale: f32x16<S>) -> i32x16<S> {
    x.mul_add(scale, ROUND).bitcast::<i32x16<S>>() - ROUND.to_bits().cast_signed()
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn prefetch<S: Simd>(simd: S, lane: *const Lane) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn into_second_level(sse2: Sse2, lane: *const Lane) {
            _mm_prefetch::<_MM_HINT_T1>(lane.cast());
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        into_second_level(sse2, lane);
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn prefetch<S: Simd>(_: S, _: *const Lane) {}
