//! The vector code that every layer is made of: a matrix product, and normalisation.
//!
//! Channels are stored sixteen to a [`Lane`]. A tensor holds all its points for the first sixteen
//! channels, then all for the next sixteen; spare channels are zero. Everything here is inlined
//! into a function that was compiled for the instruction set `S`.

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::description::Activation;

/// Channels in a [`Lane`].
pub const LANES: usize = 16;

/// Sixteen channels of one point: a cache line, and one, two or four registers.
#[derive(Clone, Copy, Debug, Default)]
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
        Activation::Silu => each!(x => x / (exp(-x) + 1.0)),
    }
}

/// `e` to the power `x`, to about six digits, with `x` first clamped to ±30.
#[inline(always)]
fn exp<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    // Adding 1.5 * 2^23 rounds to a whole number, which is then the low bits of the sum.
    const ROUND: f32 = 12_582_912.0;
    let simd = x.token();
    let x = x.max(-30.0).min(30.0);
    let shifted = x.mul_add(std::f32::consts::LOG2_E, ROUND);
    let rest = (shifted - ROUND).mul_add(-std::f32::consts::LN_2, x);
    let mut series = f32x16::splat(simd, 1.0 / 720.0);
    for coefficient in [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
        series = series.mul_add(rest, coefficient);
    }
    let power_of_two = shifted.bitcast::<i32x16<S>>() << 23_u32;
    (series.bitcast::<i32x16<S>>() + power_of_two).bitcast()
}

/// Multiplies `rows` points by a matrix, and stores the result in `output` or adds it there.
///
/// `weights` holds a panel for each output lane: one [`Lane`] for every input channel. It may go
/// on past the last panel, with weights that will be needed next.
#[inline(always)]
pub fn multiply<S: Simd>(
    simd: S,
    rows: usize,
    input: &[Lane],
    weights: &[Lane],
    output: &mut [Lane],
    add: bool,
) {
    // As many rows at a time as leave their sums in registers, in groups of nearly equal size.
    let most = match S::f32s::LEN {
        16 => 13,
        8 => 6,
        _ => 3,
    };
    let groups = rows.div_ceil(most);
    let (least, longer) = (rows / groups, rows % groups);
    let depth = input.len() / rows * LANES;
    let share = depth.div_ceil(groups);
    for (index, sums) in output.chunks_exact_mut(rows).enumerate() {
        let (panel, later) = weights[index * depth..].split_at(depth);
        let mut first = 0;
        for group in 0..groups {
            // The next panel comes from far memory, so each group fetches its share meanwhile.
            let ahead = later.get(group * share..(group + 1) * share).unwrap_or_default();
            let count = least + usize::from(group < longer);
            let tile = Tile { input: &input[first..], stride: rows, panel, ahead, add };
            let sums = &mut sums[first..first + count];
            match count {
                1 => tile.run::<S, 1>(simd, sums),
                2 => tile.run::<S, 2>(simd, sums),
                3 => tile.run::<S, 3>(simd, sums),
                4 => tile.run::<S, 4>(simd, sums),
                5 => tile.run::<S, 5>(simd, sums),
                6 => tile.run::<S, 6>(simd, sums),
                7 => tile.run::<S, 7>(simd, sums),
                8 => tile.run::<S, 8>(simd, sums),
                9 => tile.run::<S, 9>(simd, sums),
                10 => tile.run::<S, 10>(simd, sums),
                11 => tile.run::<S, 11>(simd, sums),
                12 => tile.run::<S, 12>(simd, sums),
                _ => tile.run::<S, 13>(simd, sums),
            }
            first += count;
        }
    }
}

/// A few rows times one panel.
struct Tile<'a> {
    input: &'a [Lane],
    stride: usize,
    panel: &'a [Lane],
    ahead: &'a [Lane],
    add: bool,
}

impl Tile<'_> {
    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(&self, simd: S, output: &mut [Lane]) {
        let mut sums = [f32x16::splat(simd, 0.0); ROWS];
        let steps = self.panel.as_chunks::<LANES>().0;
        let mut ahead = self.ahead.iter();
        let fetches = self.ahead.len().div_ceil(steps.len());
        for (step, weights) in steps.iter().enumerate() {
            for lane in ahead.by_ref().take(fetches) {
                prefetch(simd, lane);
            }
            let rows = &self.input[step * self.stride..][..ROWS];
            for (channel, weight) in weights.iter().enumerate() {
                let weight = weight.load(simd);
                for row in 0..ROWS {
                    sums[row] = weight.mul_add(rows[row].0[channel], sums[row]);
                }
            }
        }
        let output = &mut output[..ROWS];
        for row in 0..ROWS {
            output[row].update(simd, sums[row], self.add);
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch<S: Simd>(simd: S, lane: &Lane) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn into_second_level(sse2: Sse2, lane: &Lane) {
            _mm_prefetch::<_MM_HINT_T1>(lane.0.as_ptr().cast());
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        into_second_level(sse2, lane);
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn prefetch<S: Simd>(_: S, _: &Lane) {}
