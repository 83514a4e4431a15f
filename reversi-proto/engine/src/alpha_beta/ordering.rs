//! The order in which moves are tried, and what a thread learns about it as it goes.

use std::cmp::Reverse;

use super::{MAX_PLY, SHARP};

const CODES: usize = 1 << 12;
/// A move's history stays within this, and adds this part of itself to the move's rating.
const MOST_HISTORY: i32 = 1 << 14;
const HISTORY_PART: i32 = 32;
const MOST_BONUS: i32 = 1200;
const BONUS_PER_DEPTH: i32 = 120;
/// Moves are picked out one at a time until this many have failed; then the rest are sorted.
const PICKED: usize = 2;

/// How quiet moves have fared, by their codes.
pub struct Experience {
    /// The last two to cause a cutoff at each ply.
    killers: [[Option<u16>; 2]; MAX_PLY],
    /// For each side.
    history: [[i16; CODES]; 2],
}

impl Experience {
    pub fn new() -> Box<Experience> {
        Box::new(Experience { killers: [[None; 2]; MAX_PLY], history: [[0; CODES]; 2] })
    }

    /// A quiet move's rating, raised or lowered by how it has fared.
    #[inline]
    pub fn rate(&self, ply: usize, code: u16, rating: i32) -> i32 {
        match self.killers[ply].iter().position(|&killer| killer == Some(code)) {
            Some(place) => SHARP - 1 - place as i32,
            None => rating + i32::from(self.history[ply % 2][code as usize % CODES]) / HISTORY_PART,
        }
    }

    /// Notes that one quiet move caused a cutoff after others had not.
    pub fn learn(&mut self, ply: usize, depth: u32, good: u16, bad: impl Iterator<Item = u16>) {
        if self.killers[ply][0] != Some(good) {
            self.killers[ply] = [Some(good), self.killers[ply][0]];
        }
        let bonus = (BONUS_PER_DEPTH * depth as i32).min(MOST_BONUS);
        for (code, change) in bad.map(|code| (code, -bonus)).chain([(good, bonus)]) {
            let history = &mut self.history[ply % 2][code as usize % CODES];
            *history += (change - i32::from(*history) * bonus / MOST_HISTORY) as i16;
        }
    }
}

/// The move of this rank. It is asked for each rank in turn, and orders the list as far as that.
#[inline]
pub fn pick<M: Copy>(list: &mut [(M, i32)], rank: usize) -> (M, i32) {
    if rank < PICKED {
        let best = (rank..list.len()).min_by_key(|&index| Reverse(list[index].1));
        list.swap(rank, best.unwrap_or(rank));
    } else if rank == PICKED {
        list[rank..].sort_unstable_by_key(|&(_, rating)| Reverse(rating));
    }
    list[rank]
}
