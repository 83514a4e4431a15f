//! The transposition table, shared by all threads without locks.
//!
//! An entry is two words: its data, and the key xor that data, so that a torn write matches nothing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use boyi_engine::player::OutOfMemory;
use common::games::gomoku::Point;
use fearless_simd::Level;

use super::{DECIDED, Score};

const WAYS: usize = 4;
const BUCKET_WORDS: usize = 2 * WAYS;
const BUCKET_BYTES: usize = BUCKET_WORDS * size_of::<u64>();
/// Depths are kept to this part of a ply.
const DEPTH_STEPS: f32 = 4.0;
/// For replacement, each later search takes this many steps from an entry's depth.
const AGEING: i32 = 8;

/// What a score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper,
    Lower,
    Exact,
}

/// What is known of a position.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: f32,
    pub best: Option<Point>,
}

impl Entry {
    /// Whether the true score is at least `score`, if the depth is to be trusted.
    #[inline]
    pub fn is_at_least(self, score: Score) -> bool {
        self.bound != Bound::Upper && self.score >= score
    }

    /// Whether it is at most `score`.
    #[inline]
    pub fn is_at_most(self, score: Score) -> bool {
        self.bound != Bound::Lower && self.score <= score
    }

    /// Whether it holds at any depth.
    #[inline]
    pub fn is_proof(self) -> bool {
        self.is_at_least(DECIDED) || self.is_at_most(-DECIDED)
    }
}

/// A decided score that counts its plies from `plies` further on.
#[inline]
fn shifted(score: Score, plies: Score) -> Score {
    if score.abs() >= DECIDED { score + score.signum() * plies } else { score }
}

pub struct Table {
    words: Vec<AtomicU64>,
    /// The first word that begins a cache line.
    start: usize,
    buckets: usize,
    /// The size that was asked for.
    pub bytes: usize,
    age: u8,
    level: Level,
}

impl Table {
    /// A table of about this size. Its memory is claimed as it fills.
    pub fn new(bytes: usize) -> Result<Table, OutOfMemory> {
        let buckets = (bytes / BUCKET_BYTES).max(1);
        let words: Vec<AtomicU64> = bytemuck::try_zeroed_vec((buckets + 1) * BUCKET_WORDS)
            .map_err(|()| OutOfMemory(bytes))?;
        let start = words.as_ptr().align_offset(BUCKET_BYTES) % BUCKET_WORDS;
        Ok(Table { words, start, buckets, bytes, age: 0, level: Level::new() })
    }

    /// Begins a new search.
    pub fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let index = ((u128::from(key) * self.buckets as u128) >> u64::BITS) as usize;
        self.words[self.start + index * BUCKET_WORDS..][..BUCKET_WORDS].as_chunks().0
    }

    /// Begins to bring a position's entries into the cache.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        crate::kernels::prefetch(self.level, &self.bucket(key)[0][0]);
    }

    /// The entry of a position that is `ply` moves from the root.
    #[inline]
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let data = self.bucket(key).iter().find_map(|[check, data]| {
            Some(data.load(Relaxed)).filter(|data| check.load(Relaxed) ^ data == key)
        })?;
        let [score, best, depth_and_age, bound] = [0, 16, 32, 48].map(|at| (data >> at) as u16);
        Some(Entry {
            score: shifted((score as i16).into(), -(ply as Score)),
            bound: [Bound::Upper, Bound::Lower, Bound::Exact][usize::from(bound)],
            depth: f32::from(depth_and_age as u8) / DEPTH_STEPS,
            best: (best != 0).then(|| Point::from_index(best.into())),
        })
    }

    /// Keeps an entry, in place of the position's own or of the least useful one.
    #[inline]
    pub fn put(&self, key: u64, ply: usize, entry: Entry) {
        let worth = |[check, data]: &&[AtomicU64; 2]| match data.load(Relaxed) {
            data if check.load(Relaxed) ^ data == key => i32::MIN,
            0 => i32::MIN + 1,
            data => {
                let searches_since = self.age.wrapping_sub((data >> 40) as u8);
                i32::from((data >> 32) as u8) - AGEING * i32::from(searches_since)
            }
        };
        let Some([check, data]) = self.bucket(key).iter().min_by_key(worth) else { return };
        let packed = u64::from(shifted(entry.score, ply as Score) as u16)
            | entry.best.map_or(0, |best| best.index() as u64) << 16
            | u64::from((entry.depth * DEPTH_STEPS).ceil() as u8) << 32
            | u64::from(self.age) << 40
            | (entry.bound as u64) << 48;
        data.store(packed, Relaxed);
        check.store(key ^ packed, Relaxed);
    }
}
