//! What the threads of a search share: when to stop, and who is searching what.
//!
//! All threads search the same tree. One that comes to a later move which another is already
//! searching puts it off, and will most likely find its result in the table afterwards. This is
//! Weill's ABDADA, in Tom Kerrigan's simplified form.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use common::protocol::Stop;

use super::table::Key;

/// The search was ended before it had its answer.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// The reasons to end a search.
#[derive(Clone, Copy)]
pub struct Alarm<'a> {
    pub deadline: Option<Instant>,
    pub stop: Stop<'a>,
}

impl Alarm<'_> {
    pub const NEVER: Alarm<'static> = Alarm { deadline: None, stop: Stop::NEVER };

    pub fn has_rung(self) -> bool {
        self.stop.requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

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
