//! The few steps that a compiler does not turn into the right instructions by itself.

use std::sync::atomic::AtomicU64;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use crate::eval::{Channels, WIDTH};

/// A channel is shifted up by this on its way through a gate.
const GATE_SHIFT: u32 = 4;
/// The low bits that a channel times a gate loses.
pub const GATE_LOSS: u32 = 15 - GATE_SHIFT;
/// No channel is higher, so that the shift loses nothing.
const HIGHEST: i16 = i16::MAX >> GATE_SHIFT;

type Row = [i16; WIDTH];
/// Two rows to be multiplied.
type Pair<'a> = [&'a Row; 2];

/// The network's work on whole numbers.
pub trait Kernels: Copy {
    /// A point's channels: the sum of its lines, from zero to [`HIGHEST`].
    fn channels(self, lines: [&Row; 4]) -> Row;

    /// A point's channels times a gate, less [`GATE_LOSS`] bits, rounded.
    fn gated(self, channels: &Row, gate: &Row) -> Row;

    /// Takes an old term out of a sum, and puts a new one in.
    fn exchange(self, sum: &mut Row, old: &Row, new: &Row);

    /// The sum of the squares of each channel.
    fn squares(self, lines: &[Channels]) -> [i32; WIDTH];

    /// The dot product of `coarse`, plus those of `fine` shifted down. The shift is made on each
    /// two neighbouring channels' sum.
    fn products(self, coarse: Pair<'_>, fine: [Pair<'_>; 4], shift: u32) -> i32;
}

/// The kernels on vector instructions.
#[derive(Clone, Copy)]
pub struct Vector<S>(pub S);

impl<S: Simd> Vector<S> {
    #[inline(always)]
    fn load(self, row: &Row) -> i16x32<S> {
        i16x32::from_slice(self.0, row)
    }

    #[inline(always)]
    fn product(self, [a, b]: Pair<'_>) -> i32x16<S> {
        self.0.pairwise_dot_product_i16x32(self.load(a), self.load(b))
    }
}

impl<S: Simd> Kernels for Vector<S> {
    #[inline(always)]
    fn channels(self, [a, b, c, d]: [&Row; 4]) -> Row {
        ((self.load(a) + self.load(b)) + (self.load(c) + self.load(d))).max(0).min(HIGHEST).into()
    }

    #[inline(always)]
    fn gated(self, channels: &Row, gate: &Row) -> Row {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.0.level().as_avx512() {
            return x86::gated_avx512(avx512, channels, gate);
        } else if let Some(avx2) = self.0.level().as_avx2() {
            return x86::gated_avx2(avx2, channels, gate);
        }
        plain_gated(channels, gate)
    }

    #[inline(always)]
    fn exchange(self, sum: &mut Row, old: &Row, new: &Row) {
        (self.load(sum) + (self.load(new) - self.load(old))).store_slice(sum);
    }

    #[inline(always)]
    fn squares(self, lines: &[Channels]) -> [i32; WIDTH] {
        let Vector(simd) = self;
        let is_even = i16x32::simd_from(simd, std::array::from_fn(|n| (n % 2) as i16 - 1));
        let (mut even, mut both) = (i32x16::splat(simd, 0), i32x16::splat(simd, 0));
        for line in lines {
            let line = self.load(&line.0);
            even += simd.pairwise_dot_product_i16x32(line, line & is_even);
            both += simd.pairwise_dot_product_i16x32(line, line);
        }
        let (low, high) = simd.interleave_i32x16(even, both - even);
        bytemuck::cast::<[[i32; WIDTH / 2]; 2], _>([low.into(), high.into()])
    }

    #[inline(always)]
    fn products(self, coarse: Pair<'_>, [a, b, c, d]: [Pair<'_>; 4], shift: u32) -> i32 {
        let fine = (self.product(a) + self.product(b)) + (self.product(c) + self.product(d));
        self.0.reduce_sum_i32x16(self.product(coarse) + (fine >> shift))
    }
}

#[inline(always)]
fn plain_gated(channels: &Row, gate: &Row) -> Row {
    let mut products = [0; WIDTH];
    for n in 0..WIDTH {
        let product = i32::from(channels[n]) * i32::from(gate[n]);
        products[n] = ((product + (1 << (GATE_LOSS - 1))) >> GATE_LOSS) as i16;
    }
    products
}

/// The kernels' plain twin.
#[cfg(test)]
#[derive(Clone, Copy)]
pub struct Plain;

#[cfg(test)]
impl Kernels for Plain {
    fn channels(self, lines: [&Row; 4]) -> Row {
        std::array::from_fn(|n| lines.iter().map(|line| line[n]).sum::<i16>().clamp(0, HIGHEST))
    }

    fn gated(self, channels: &Row, gate: &Row) -> Row {
        plain_gated(channels, gate)
    }

    fn exchange(self, sum: &mut Row, old: &Row, new: &Row) {
        *sum = std::array::from_fn(|n| sum[n].wrapping_sub(old[n]).wrapping_add(new[n]));
    }

    fn squares(self, lines: &[Channels]) -> [i32; WIDTH] {
        std::array::from_fn(|n| lines.iter().map(|line| i32::from(line.0[n]).pow(2)).sum())
    }

    fn products(self, coarse: Pair<'_>, fine: [Pair<'_>; 4], shift: u32) -> i32 {
        let two = |[a, b]: Pair<'_>, n: usize| -> i32 {
            (n..n + 2).map(|n| i32::from(a[n]) * i32::from(b[n])).sum()
        };
        let fine = |n| fine.iter().map(|&pair| two(pair, n)).sum::<i32>() >> shift;
        (0..WIDTH).step_by(2).map(|n| two(coarse, n) + fine(n)).sum()
    }
}

/// Begins to bring a word into the cache, if this level can.
#[inline(always)]
pub fn prefetch(_level: fearless_simd::Level, _word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = _level.as_avx2() {
        x86::prefetch(avx2, _word);
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    use fearless_simd::{SimdFrom, i16x32, kernel};

    use super::{AtomicU64, GATE_SHIFT, Row};

    kernel!(
        #[inline(always)]
        pub fn gated_avx512(avx512: Avx512, channels: &Row, gate: &Row) -> Row {
            let shifted =
                _mm512_slli_epi16::<GATE_SHIFT>(i16x32::simd_from(avx512, *channels).into());
            let gate = i16x32::simd_from(avx512, *gate).into();
            i16x32::simd_from(avx512, _mm512_mulhrs_epi16(shifted, gate)).into()
        }
    );

    kernel!(
        #[inline(always)]
        pub fn gated_avx2(avx2: Avx2, channels: &Row, gate: &Row) -> Row {
            let (channels, gate): ([__m256i; 2], [__m256i; 2]) = (cast(*channels), cast(*gate));
            let half = |n: usize| {
                _mm256_mulhrs_epi16(
                    _mm256_slli_epi16::<{ GATE_SHIFT as i32 }>(channels[n]),
                    gate[n],
                )
            };
            cast([half(0), half(1)])
        }
    );

    kernel!(
        #[inline(always)]
        pub fn prefetch(avx2: Avx2, word: &AtomicU64) {
            _mm_prefetch::<_MM_HINT_T0>(word.as_ptr().cast());
        }
    );
}
