//! The transposition table. Threads share it without locks: an entry is stored beside its key
//! xor itself, so one that two threads wrote at once fits no key (Hyatt and Mann, 2002).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, Zeroable};

use crate::player::OutOfMemory;

/// What is known of a position.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    /// A decided score counts its moves from this position.
    pub score: i16,
    /// The code of the best move, if the score is a lower bound.
    pub best: u16,
    pub depth: u16,
    /// [`Entry::LOWER`], [`Entry::UPPER`], or both for an exact score.
    pub bounds: u8,
    /// The number of the search that stored it.
    pub age: u8,
}

impl Entry {
    pub const LOWER: u8 = 1;
    pub const UPPER: u8 = 2;
}

type Slot = [AtomicU64; 2];

/// Each key has two slots: the first keeps this search's deepest entry, and the second the latest.
pub struct Table {
    buckets: Box<[[Slot; 2]]>,
    pub age: u8,
}

fn load([check, data]: &Slot) -> (u64, Entry) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, bytemuck::cast(data))
}

impl Table {
    pub fn new(bytes: usize) -> Result<Table, OutOfMemory> {
        let buckets = bytemuck::try_zeroed_slice_box((bytes / size_of::<[Slot; 2]>()).max(1));
        Ok(Table { buckets: buckets.map_err(|()| OutOfMemory(bytes))?, age: 0 })
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[Slot; 2] {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.bucket(key).iter().map(load).find(|&(stored, _)| stored == key).map(|(_, entry)| entry)
    }

    #[inline]
    pub fn insert(&self, key: u64, entry: Entry) {
        let [deep, latest] = self.bucket(key);
        let (stored, old) = load(deep);
        let is_displaced = stored == key || old.age != entry.age || old.depth <= entry.depth;
        let ([check, data], bits) =
            (if is_displaced { deep } else { latest }, bytemuck::cast(entry));
        data.store(bits, Relaxed);
        check.store(key ^ bits, Relaxed);
    }
}
