//! Move generation and flipping for the search: with AVX-512 or AVX2, or else portably.
//!
//! The search is generic over [`Kernels`] and each of its recursive functions starts with
//! [`Kernels::enter`]. That keeps the whole recursion compiled for the chosen instructions, which
//! matters beyond these two functions: baseline x86-64 cannot even count bits in one step.

use std::sync::atomic::AtomicU64;

use common::reversi::{Board, Square};

/// The operations that depend on the instruction set.
pub trait Kernels: Copy + Send + Sync {
    /// Runs `work`, which must be marked `#[inline(always)]`, compiled for these instructions.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;
    /// As [`Board::moves`].
    fn moves(self, board: Board) -> u64;
    /// As [`Board::flips`].
    fn flips(self, board: Board, square: Square) -> u64;
    /// Starts loading a word that will be read soon.
    fn prefetch(self, word: &AtomicU64);
}

/// The rules' own code, for any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Kernels for Portable {
    #[inline]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    fn moves(self, board: Board) -> u64 {
        board.moves()
    }

    #[inline]
    fn flips(self, board: Board, square: Square) -> u64 {
        board.flips(square)
    }

    #[inline]
    fn prefetch(self, _: &AtomicU64) {}
}

/// The kernels for AVX2, if this CPU has it.
#[cfg(target_arch = "x86_64")]
pub fn vectorised() -> Option<impl Kernels> {
    fearless_simd::Level::new().as_avx2()
}

/// The kernels for AVX2, if this CPU has it.
#[cfg(not(target_arch = "x86_64"))]
pub fn vectorised() -> Option<impl Kernels> {
    None::<Portable>
}

/// The kernels for AVX-512, if this CPU has it.
#[cfg(target_arch = "x86_64")]
pub fn widest() -> Option<impl Kernels> {
    fearless_simd::Level::new().as_avx512()
}

/// The kernels for AVX-512, if this CPU has it.
#[cfg(not(target_arch = "x86_64"))]
pub fn widest() -> Option<impl Kernels> {
    None::<Portable>
}

/// One register holds the four lines through a square, so each operation serves all of them.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{
        __m256i, _MM_HINT_T0, _mm_cvtsi128_si64, _mm_or_si128, _mm_prefetch, _mm_unpackhi_epi64,
        _mm256_add_epi64 as add, _mm256_and_si256 as and, _mm256_andnot_si256 as without_first,
        _mm256_castsi256_si128, _mm256_cmpeq_epi64 as equal, _mm256_extracti128_si256,
        _mm256_lzcnt_epi64 as leading_zeros, _mm256_max_epi64 as max, _mm256_or_si256 as or,
        _mm256_set1_epi64x as splat, _mm256_setr_epi64x, _mm256_setzero_si256 as zero,
        _mm256_sllv_epi64 as up, _mm256_srlv_epi64 as down, _mm256_sub_epi64 as subtract,
    };

    use fearless_simd::{Avx2, Avx512, Simd, SimdFrom, kernel, u64x4};

    use super::{AtomicU64, Board, Kernels, Square};

    /// For each square, the rays towards higher bits and towards lower ones, by step: 1, 7, 8, 9.
    #[repr(align(64))]
    struct Rays([[[u64; 4]; 2]; 64]);

    static RAYS: Rays = {
        let directions = [(1, 0), (-1, 1), (0, 1), (1, 1)];
        let mut rays = [[[0; 4]; 2]; 64];
        let mut index = 0;
        while index < 64 * 8 {
            let (square, way, line) = (index / 8, index / 4 % 2, index % 4);
            let sign = if way == 0 { 1 } else { -1 };
            let (dx, dy): (i32, i32) = (sign * directions[line].0, sign * directions[line].1);
            let (mut x, mut y) = (square as i32 % 8 + dx, square as i32 / 8 + dy);
            while 0 <= x && x < 8 && 0 <= y && y < 8 {
                rays[square][way][line] |= 1 << (y * 8 + x);
                (x, y) = (x + dx, y + dy);
            }
            index += 1;
        }
        Rays(rays)
    };

    impl Kernels for Avx2 {
        #[inline(always)]
        fn enter<T>(self, work: impl FnOnce() -> T) -> T {
            self.vectorize(work)
        }

        #[inline(always)]
        fn moves(self, board: Board) -> u64 {
            moves(self, board)
        }

        #[inline(always)]
        fn flips(self, board: Board, square: Square) -> u64 {
            flips(self, board, square)
        }

        #[inline(always)]
        fn prefetch(self, word: &AtomicU64) {
            prefetch(self, word);
        }
    }

    impl Kernels for Avx512 {
        #[inline(always)]
        fn enter<T>(self, work: impl FnOnce() -> T) -> T {
            self.vectorize(work)
        }

        #[inline(always)]
        fn moves(self, board: Board) -> u64 {
            moves(narrow(self), board)
        }

        #[inline(always)]
        fn flips(self, board: Board, square: Square) -> u64 {
            counted_flips(self, board, square)
        }

        #[inline(always)]
        fn prefetch(self, word: &AtomicU64) {
            prefetch(narrow(self), word);
        }
    }

    #[inline(always)]
    fn narrow(avx512: Avx512) -> Avx2 {
        avx512.level().as_avx2().expect("AVX-512 includes AVX2")
    }

    kernel!(
        #[inline(always)]
        fn moves(avx2: Avx2, board: Board) -> u64 {
            const INNER: i64 = 0x7e7e_7e7e_7e7e_7e7e;
            let step = _mm256_setr_epi64x(1, 7, 8, 9);
            let two_steps = add(step, step);
            let own = splat(board.own as i64);
            let other = and(splat(board.other as i64), _mm256_setr_epi64x(INNER, INNER, -1, INNER));
            let pairs_up = and(other, up(other, step));
            let pairs_down = down(pairs_up, step);

            let (mut high, mut low) = (and(other, up(own, step)), and(other, down(own, step)));
            high = or(high, and(other, up(high, step)));
            low = or(low, and(other, down(low, step)));
            for _ in 0..2 {
                high = or(high, and(pairs_up, up(high, two_steps)));
                low = or(low, and(pairs_down, down(low, two_steps)));
            }
            union(avx2, or(up(high, step), down(low, step))) & board.empties()
        }
    );

    kernel!(
        #[inline(always)]
        fn flips(avx2: Avx2, board: Board, square: Square) -> u64 {
            let [high, low] = &RAYS.0[square.index()];
            let high: __m256i = u64x4::simd_from(avx2, *high).into();
            let low: __m256i = u64x4::simd_from(avx2, *low).into();
            let (own, other) = (splat(board.own as i64), splat(board.other as i64));

            // Upwards, a run ends at the lowest bit of the ray that is not the opponent's.
            let stops = without_first(other, high);
            let anchor = and(and(stops, own), subtract(zero(), stops));
            let upwards = and(high, subtract(add(anchor, splat(-1)), equal(anchor, zero())));

            // Downwards there is no such arithmetic, so the first stop is smeared down the ray.
            let step = _mm256_setr_epi64x(1, 7, 8, 9);
            let mut beyond = without_first(other, low);
            beyond = or(beyond, down(beyond, step));
            beyond = or(beyond, down(beyond, _mm256_setr_epi64x(2, 14, 16, 18)));
            beyond = or(beyond, down(beyond, _mm256_setr_epi64x(4, 28, 32, 36)));
            let run = without_first(beyond, low);
            let anchor = and(down(run, step), and(own, low));
            union(avx2, or(upwards, without_first(equal(anchor, zero()), run)))
        }
    );

    kernel!(
        #[inline(always)]
        fn counted_flips(avx512: Avx512, board: Board, square: Square) -> u64 {
            let [high, low] = &RAYS.0[square.index()];
            let high: __m256i = u64x4::simd_from(avx512, *high).into();
            let low: __m256i = u64x4::simd_from(avx512, *low).into();
            let (own, other) = (splat(board.own as i64), splat(board.other as i64));

            let stops = without_first(other, high);
            let anchor = and(and(stops, own), subtract(zero(), stops));
            let upwards = and(high, max(add(anchor, splat(-1)), zero()));

            // Here a count of leading zeros finds the first stop downwards.
            let anchor = and(down(splat(i64::MIN), leading_zeros(without_first(other, low))), own);
            let downwards = and(low, subtract(zero(), add(anchor, anchor)));
            union(narrow(avx512), or(upwards, downwards))
        }
    );

    kernel!(
        #[inline(always)]
        fn union(avx2: Avx2, lines: __m256i) -> u64 {
            let half =
                _mm_or_si128(_mm256_castsi256_si128(lines), _mm256_extracti128_si256::<1>(lines));
            _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
        }
    );

    kernel!(
        #[inline(always)]
        fn prefetch(avx2: Avx2, word: &AtomicU64) {
            _mm_prefetch::<_MM_HINT_T0>(word.as_ptr().cast());
        }
    );
}
