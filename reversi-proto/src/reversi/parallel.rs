//! How the threads of a search share out the work.
//!
//! All threads search the same tree. One that comes to a later move which another is already
//! searching puts it off, and will most likely find its result in the table afterwards. This is
//! Weill's ABDADA, in Tom Kerrigan's simplified form.

use super::table::Key;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The positions being searched. Races and collisions only change the order of the moves.
pub struct Claims {
    signatures: Box<[AtomicU64]>,
    /// Set by the first thread to have the answer.
    pub finished: AtomicBool,
}

impl Claims {
    const SLOTS: usize = 4096;

    pub fn new() -> Claims {
        let signatures = (0..Claims::SLOTS).map(|_| AtomicU64::default()).collect();
        Claims { signatures, finished: AtomicBool::default() }
    }

    #[inline(always)]
    pub fn is_claimed(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.signature
    }

    #[inline(always)]
    pub fn claim(&self, key: Key) {
        self.slot(key).store(key.signature, Relaxed);
    }

    #[inline(always)]
    pub fn release(&self, key: Key) {
        if self.is_claimed(key) {
            self.slot(key).store(0, Relaxed);
        }
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.signatures[key.place as usize % Claims::SLOTS]
    }
}
