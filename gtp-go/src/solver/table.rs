//! What is known of the positions searched so far.

use super::fight::{Nodes, Position};

/// A position's proof and disproof numbers: how hard it looks to show that the mover wins, and
/// that it loses. One of them is zero once that has been shown.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Numbers {
    pub win: f32,
    pub loss: f32,
    /// The proof's relevance zone, once there is a proof.
    pub zone: Nodes,
}

impl Numbers {
    pub fn proven(mover_wins: bool, zone: Nodes) -> Numbers {
        let (win, loss) = if mover_wins { (0.0, f32::INFINITY) } else { (f32::INFINITY, 0.0) };
        Numbers { win, loss, zone }
    }

    pub fn mover_wins(self) -> Option<bool> {
        (self.win == 0.0 || self.loss == 0.0).then_some(self.win == 0.0)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub key: u64,
    pub numbers: Numbers,
    /// The positions searched for it. Zero marks a free place.
    pub work: u32,
    /// The number of the winning move's node, or 64 for the pass.
    pub best: u8,
    /// Whether the proof may rest on a repetition.
    pub provisional: bool,
}

/// Two entries in a cache line. A new one replaces the one that took less work.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Entry; 2]);

pub(super) struct Table(Vec<Bucket>);

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table(vec![Bucket::default(); 1 << (bytes / size_of::<Bucket>()).max(1).ilog2()])
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<&Entry> {
        self.0[key as usize & (self.0.len() - 1)].0.iter().find(|entry| entry.key == key)
    }

    pub fn insert(&mut self, entry: Entry) {
        let index = entry.key as usize & (self.0.len() - 1);
        let [first, second] = &mut self.0[index].0;
        let takes_first =
            first.key == entry.key || (second.key != entry.key && first.work <= second.work);
        *(if takes_first { first } else { second }) = entry;
    }

    /// Drops the proofs that may rest on a repetition.
    pub fn forget_provisional(&mut self) {
        for entry in self.0.iter_mut().flat_map(|bucket| &mut bucket.0) {
            if entry.provisional {
                *entry = Entry::default();
            }
        }
    }
}

/// A hash of a position and of the `terms` on which it is played. It is never zero.
#[inline]
pub(super) fn key(position: &Position, terms: u64) -> u64 {
    let Position { stones, mover, ko, threats, must_play } = *position;
    let rest = terms << 32
        | u64::from(ko.trailing_zeros()) << 24
        | u64::from(threats[0]) << 16
        | u64::from(threats[1]) << 8
        | u64::from(must_play) << 1
        | mover as u64;
    mix(mix(mix(stones[0]) ^ stones[1]) ^ rest) | 1 << 63
}

/// SplitMix64's output function, which maps no two numbers to one.
#[inline]
pub(super) fn mix(mut bits: u64) -> u64 {
    bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
