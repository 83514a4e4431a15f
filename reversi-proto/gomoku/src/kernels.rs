//! The few steps that a compiler does not turn into the right instructions by itself.

use std::sync::atomic::AtomicU64;

use crate::eval::WIDTH;

/// The product of a taste with a point's channels, which are its lines' sum cut off at zero.
#[inline(always)]
pub fn plain_product(lines: [&[i16; WIDTH]; 4], taste: &[i16; WIDTH]) -> i32 {
    let channel = |n: usize| lines.iter().fold(0_i16, |sum, line| sum.wrapping_add(line[n])).max(0);
    let terms = (0..WIDTH).map(|n| i32::from(channel(n)) * i32::from(taste[n]));
    terms.fold(0, i32::wrapping_add)
}

/// [`plain_product`], on the best instructions of this level.
#[inline(always)]
pub fn product(
    _level: fearless_simd::Level,
    lines: [&[i16; WIDTH]; 4],
    taste: &[i16; WIDTH],
) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = _level.as_avx2() {
        return x86::product(avx2, lines, taste);
    }
    plain_product(lines, taste)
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

    use fearless_simd::kernel;

    use super::{AtomicU64, WIDTH};

    kernel!(
        #[inline(always)]
        pub fn product(avx2: Avx2, lines: [&[i16; WIDTH]; 4], taste: &[i16; WIDTH]) -> i32 {
            let load = |row: &[i16; WIDTH]| -> [__m256i; WIDTH / 16] { bytemuck::cast(*row) };
            let (a, b, c, d) = (load(lines[0]), load(lines[1]), load(lines[2]), load(lines[3]));
            let mut sums = _mm256_setzero_si256();
            for (n, taste) in load(taste).into_iter().enumerate() {
                let sum =
                    _mm256_add_epi16(_mm256_add_epi16(a[n], b[n]), _mm256_add_epi16(c[n], d[n]));
                let channels = _mm256_max_epi16(sum, _mm256_setzero_si256());
                sums = _mm256_add_epi32(sums, _mm256_madd_epi16(channels, taste));
            }
            let four =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    );

    kernel!(
        #[inline(always)]
        pub fn prefetch(avx2: Avx2, word: &AtomicU64) {
            _mm_prefetch::<_MM_HINT_T0>(word.as_ptr().cast());
        }
    );
}
