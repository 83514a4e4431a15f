//! Reports from a running search.

use std::time::{Duration, Instant};

use super::Findings;

/// Someone who wants to see a search's findings at intervals.
pub struct Watch<'a> {
    show: Option<&'a mut dyn FnMut(Findings<'_>)>,
    interval: Duration,
    last: Instant,
}

impl<'a> Watch<'a> {
    /// Calls `show` once in each `interval`, on the thread that began the search.
    pub fn new(interval: Duration, show: &'a mut dyn FnMut(Findings<'_>)) -> Watch<'a> {
        Watch { show: Some(show), interval, last: Instant::now() }
    }

    /// Nobody is watching.
    pub fn none() -> Watch<'static> {
        Watch { show: None, interval: Duration::MAX, last: Instant::now() }
    }

    /// Whether anybody is watching.
    pub(crate) fn is_on(&self) -> bool {
        self.show.is_some()
    }

    /// Reports now.
    pub fn show(&mut self, findings: Findings<'_>) {
        if let Some(show) = &mut self.show {
            show(findings);
            self.last = Instant::now();
        }
    }

    /// Reports if the interval has passed.
    pub fn show_if_due(&mut self, findings: Findings<'_>) {
        if self.show.is_some() && self.last.elapsed() >= self.interval {
            self.show(findings);
        }
    }
}
