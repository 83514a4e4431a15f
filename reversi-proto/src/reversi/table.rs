//! The transposition table, shared by all threads without locks.
//!
//! An entry is two words: its data, and a signature of the board xor that data, so that a torn
//! write matches nothing (Hyatt and Mann). The bucket comes from a second, independent hash. A false
//! match thus has a chance of 2<sup>-62</sup> at each look-up, whatever the table's size.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use common::reversi::{Board, Square};

use super::kernels::Kernels;
use super::{INFINITY, Score};
use crate::player::OutOfMemory;

const WAYS: usize = 4;
const BUCKET_WORDS: usize = 2 * WAYS;

/// A board's two hashes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Key {
    pub place: u64,
    pub signature: u64,
}

impl Key {
    #[inline(always)]
    pub fn new(board: Board) -> Key {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let own = fold(board.own ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15);
        let other = fold(board.other ^ 0x1319_8a2e_0370_7344, 0xbf58_476d_1ce4_e5b9);
        Key {
            place: own ^ other,
            signature: fold(own ^ board.other, other.wrapping_add(board.own) | 1),
        }
    }
}

/// How thoroughly a position was searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Draft {
    pub depth: u8,
    /// An index into the selectivities; higher cuts less.
    pub selectivity: u8,
}

impl Draft {
    /// Whether a search of this draft can stand in for one of `needed`.
    #[inline(always)]
    pub fn covers(self, needed: Draft) -> bool {
        self.depth >= needed.depth && self.selectivity >= needed.selectivity
    }
}

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub lower: Score,
    pub upper: Score,
    pub draft: Draft,
    pub best: Option<Square>,
}

impl Entry {
    /// What a search within `alpha..beta` has shown by returning `score`.
    #[inline(always)]
    pub fn new(
        score: Score,
        (alpha, beta): (Score, Score),
        draft: Draft,
        best: Option<Square>,
    ) -> Entry {
        let lower = if score > alpha { score } else { -INFINITY };
        let upper = if score < beta { score } else { INFINITY };
        Entry { lower, upper, draft, best }
    }

    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        let best = self.best.map_or(64, |square| square.index() as u8);
        let ([a, b], [c, d]) =
            ((self.lower as i16).to_le_bytes(), (self.upper as i16).to_le_bytes());
        u64::from_le_bytes([a, b, c, d, best, self.draft.selectivity, self.draft.depth, age])
    }

    #[inline(always)]
    fn unpack(data: u64) -> Entry {
        let [a, b, c, d, best, selectivity, depth, _] = data.to_le_bytes();
        Entry {
            lower: i16::from_le_bytes([a, b]).into(),
            upper: i16::from_le_bytes([c, d]).into(),
            draft: Draft { depth, selectivity },
            best: Square::new(usize::from(best % 8), usize::from(best / 8)),
        }
    }
}

pub struct Table {
    words: Box<[AtomicU64]>,
    /// The first word that starts a cache line.
    first: usize,
    buckets: usize,
    age: u8,
}

impl Table {
    /// The memory comes zeroed from the system, which hands it over only as it is touched.
    pub fn new(bytes: usize) -> Result<Table, OutOfMemory> {
        let buckets = (bytes / (8 * BUCKET_WORDS)).max(1);
        let words: Box<[AtomicU64]> = bytemuck::try_zeroed_slice_box((buckets + 1) * BUCKET_WORDS)
            .map_err(|()| OutOfMemory(bytes))?;
        let first = words.as_ptr().addr().wrapping_neg() / 8 % BUCKET_WORDS;
        Ok(Table { words, first, buckets, age: 0 })
    }

    /// Makes all that is stored the first to be replaced.
    pub fn start_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    pub fn clear(&mut self) {
        self.words.fill_with(AtomicU64::default);
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &[[AtomicU64; 2]] {
        let index = ((u128::from(key.place) * self.buckets as u128) >> 64) as usize;
        self.words[self.first + index * BUCKET_WORDS..][..BUCKET_WORDS].as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(&self, kernels: impl Kernels, key: Key) {
        kernels.prefetch(&self.bucket(key)[0][0]);
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Entry> {
        for [check, data] in self.bucket(key) {
            let data = data.load(Relaxed);
            if check.load(Relaxed) ^ data == key.signature && data != 0 {
                return Some(Entry::unpack(data));
            }
        }
        None
    }

    /// Adds to what is known of the position, or else replaces the bucket's least useful entry.
    #[inline(always)]
    pub fn insert(&self, key: Key, mut entry: Entry) {
        let bucket = self.bucket(key);
        let (mut victim, mut least) = (&bucket[0], u64::MAX);
        for slot @ [check, data] in bucket {
            let data = data.load(Relaxed);
            if check.load(Relaxed) ^ data == key.signature {
                let old = Entry::unpack(data);
                if old.draft > entry.draft {
                    entry = old;
                } else if old.draft == entry.draft
                    && old.lower <= entry.upper
                    && entry.lower <= old.upper
                {
                    (entry.lower, entry.upper) =
                        (entry.lower.max(old.lower), entry.upper.min(old.upper));
                }
                (victim, entry.best) = (slot, entry.best.or(old.best));
                break;
            }
            let is_current = (data >> 56) as u8 == self.age;
            let worth = u64::from(is_current) << 16 | data >> 40 & 0xffff;
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        let data = entry.pack(self.age);
        victim[0].store(key.signature ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}
