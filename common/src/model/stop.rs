//! The signal that ends a search.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Tells long work whether it should end early.
#[derive(Clone, Copy, Debug)]
pub struct Stop<'a>(Option<(&'a AtomicU64, u64)>);

impl<'a> Stop<'a> {
    /// For work that nothing interrupts.
    pub const NEVER: Stop<'static> = Stop(None);

    /// Fires once `counter`, which must only ever grow, is above `value`.
    pub fn once_above(counter: &'a AtomicU64, value: u64) -> Stop<'a> {
        Stop(Some((counter, value)))
    }

    /// Whether to stop. Once true it stays true.
    #[inline]
    pub fn requested(self) -> bool {
        self.0.is_some_and(|(latest, own)| latest.load(Relaxed) > own)
    }
}
