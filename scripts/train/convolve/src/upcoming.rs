//! Fetches tensors into the cache while the products run. A batch is larger than the cache, so
//! without this the transforms spend most of their time waiting for memory.

use fearless_simd::Simd;

use crate::Lane;

/// Stretches of tensors that will be needed soon.
pub struct Upcoming<const TENSORS: usize = 3> {
    starts: [*const Lane; TENSORS],
    fetched: usize,
    length: usize,
}

impl<const TENSORS: usize> Upcoming<TENSORS> {
    /// The first `length` lanes of each tensor. Fetching past a tensor's end does no harm.
    pub fn new(tensors: [&[Lane]; TENSORS], length: usize) -> Self {
        Upcoming { starts: tensors.map(<[Lane]>::as_ptr), fetched: 0, length }
    }

    /// Asks for the next two lanes of each tensor.
    #[inline(always)]
    pub fn fetch_some<S: Simd>(&mut self, simd: S) {
        if self.fetched < self.length {
            for start in self.starts {
                prefetch(simd, start.wrapping_add(self.fetched));
                prefetch(simd, start.wrapping_add(self.fetched + 1));
            }
            self.fetched += 2;
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch<S: Simd>(simd: S, lane: *const Lane) {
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
fn prefetch<S: Simd>(_: S, _: *const Lane) {}
