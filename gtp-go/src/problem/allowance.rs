//! What a problem may cost, and how that is shared between the network and the solver.

use std::time::{Duration, Instant};

use common::model::Stop;

use super::reading::Reading;
use crate::solver::Effort;

/// The positions that the solver may search in place of a visit. They take about as long.
const POSITIONS_PER_VISIT: u64 = 600;
/// What the table needs for a position, and the network's search for a visit.
const BYTES_PER_POSITION: u64 = 32;
const BYTES_PER_VISIT: usize = 4096;
const MOST_TABLE_BYTES: usize = 1 << 30;
/// The table is sized for no more than this speed.
const POSITIONS_PER_SECOND: f64 = 500e3;

/// What a problem may cost. One that is proven ends sooner.
#[derive(Clone, Copy, Debug)]
pub struct Allowance<'a> {
    /// The most time.
    pub time: Option<Duration>,
    /// The most visits, or proofs that take as long. With no `time`, the answer is repeatable.
    pub visits: Option<u32>,
    /// The most memory, in bytes.
    pub memory: usize,
    /// An interrupt.
    pub stop: Stop<'a>,
}

/// An [`Allowance`] that is being used up.
pub(super) struct Meter<'a> {
    allowance: Allowance<'a>,
    start: Instant,
    /// The share that has been handed out.
    spent: f32,
}

impl<'a> Meter<'a> {
    pub fn new(allowance: Allowance<'a>) -> Meter<'a> {
        Meter { allowance, start: Instant::now(), spent: 0.0 }
    }

    /// The effort that uses the allowance up to `share` of it.
    pub fn effort(&mut self, share: f32) -> Effort<'a> {
        let Allowance { time, visits, stop, .. } = self.allowance;
        let part = (share - std::mem::replace(&mut self.spent, share)).max(0.0);
        let positions = |visits| (visits as f32 * part) as u64 * POSITIONS_PER_VISIT;
        let deadline = time.map(|time| self.start + time.mul_f32(share));
        Effort { positions: visits.map_or(u64::MAX, positions), deadline, stop }
    }

    /// Lets the network read until it has had `share` of the visits, or the time is up to there.
    pub fn read(&mut self, reading: &mut Reading, share: f32) {
        let (effort, Allowance { visits, memory, .. }) = (self.effort(share), self.allowance);
        let most = u32::try_from(memory / 2 / BYTES_PER_VISIT).unwrap_or(u32::MAX);
        let most = visits.map_or(most, |visits| most.min((visits as f32 * share) as u32));
        while reading.visits() < most && !effort.is_over() {
            reading.visit();
        }
    }

    /// The size of a solver's table. Two may be in use at once.
    pub fn table_bytes(&self) -> usize {
        let Allowance { time, visits, memory, .. } = self.allowance;
        let by_time = time.map(|time| (time.as_secs_f64() * POSITIONS_PER_SECOND) as u64);
        let by_visits = visits.map(|visits| u64::from(visits) * POSITIONS_PER_VISIT);
        let positions = by_time.into_iter().chain(by_visits).min().unwrap_or(u64::MAX);
        let needed = usize::try_from(positions.saturating_mul(BYTES_PER_POSITION));
        needed.unwrap_or(usize::MAX).min(memory / 4).min(MOST_TABLE_BYTES)
    }
}
