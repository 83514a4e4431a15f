//! One thread's recent results of the exact solver. The shared table is too far away for searches
//! this small.

use std::sync::atomic::AtomicU64;

use bytemuck::Zeroable;

use super::kernels::Kernels;
use super::table::Key;
use crate::player::OutOfMemory;

/// A megabyte. More does not stay in the CPU's caches.
const BITS: u32 = 16;

#[derive(Zeroable)]
struct Memo {
    /// Atomic only because that is what can be prefetched.
    signature: AtomicU64,
    lower: i32,
    upper: i32,
}

/// Bounds on final margins. A new position takes the place of the one in its slot.
pub struct Memos(Box<[Memo]>);

impl Memos {
    pub fn new() -> Result<Memos, OutOfMemory> {
        let memos = bytemuck::try_zeroed_slice_box(1 << BITS);
        memos.map(Memos).map_err(|()| OutOfMemory(size_of::<Memo>() << BITS))
    }

    pub fn clear(&mut self) {
        self.0.fill_with(Memo::zeroed);
    }

    #[inline(always)]
    pub fn prefetch(&self, kernels: impl Kernels, key: Key) {
        kernels.prefetch(&self.0[slot(key)].signature);
    }

    /// The lower and the upper bound, which are the widest if nothing is known.
    #[inline(always)]
    pub fn get(&mut self, key: Key) -> (i32, i32) {
        let Memo { signature, lower, upper } = &mut self.0[slot(key)];
        if *signature.get_mut() == key.signature { (*lower, *upper) } else { (-64, 64) }
    }

    #[inline(always)]
    pub fn insert(&mut self, key: Key, (lower, upper): (i32, i32)) {
        self.0[slot(key)] = Memo { signature: key.signature.into(), lower, upper };
    }
}

#[inline(always)]
fn slot(key: Key) -> usize {
    (key.place >> (64 - BITS)) as usize
}
