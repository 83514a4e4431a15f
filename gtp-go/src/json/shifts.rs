//! A search thread's life: shifts on the open turns, and the reports on them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::queue::{Queue, Work};
use super::{Output, Server, reply};
use crate::net::Runner;
use crate::search::{Analysis, Worker};

/// How long a thread stays with one turn before it looks whether another needs it more.
const SHIFT: Duration = Duration::from_millis(25);

/// Stops the other threads if this one panics. They would wait for its turn for ever.
struct Alarm<'a>(&'a Queue);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.abandon();
        }
    }
}

impl Server {
    /// Searches until the queue has no more work to give.
    pub(super) fn work(&self, out: &Output) {
        let _alarm = Alarm(&self.queue);
        let mut worker =
            Worker::new(Runner::new(Arc::clone(&self.network)), self.network.encoder());
        while let Some((work, room)) = self.queue.begin_shift() {
            let end = Instant::now() + SHIFT;
            let is_done = work.search.join(&mut worker, (&self.cache, self.seed), room, || {
                report_if_due(&work, out);
                !work.terminated.load(Relaxed) && Instant::now() < end
            });
            let tree_bytes = work.search.with_findings(|findings| findings.bytes());
            if self.queue.end_shift(&work, is_done || work.terminated.load(Relaxed), tree_bytes) {
                let (query, game) = (work.turn.query(), work.search.game());
                out.send(reply::results(query, game, &analysis(&work), false));
                self.queue.close(&work);
            }
        }
    }
}

fn report_if_due(work: &Work, out: &Output) {
    let Ok(mut due) = work.next_report.try_lock() else { return };
    if due.is_some_and(|due| Instant::now() >= due) {
        let (query, analysis) = (work.turn.query(), analysis(work));
        // Until a move has been tried, there is nothing to show.
        if !analysis.moves.is_empty() {
            out.send(reply::results(query, work.search.game(), &analysis, true));
            *due = query.report_interval.map(|interval| Instant::now() + interval);
        }
    }
}

fn analysis(work: &Work) -> Analysis {
    let wanted = work.turn.query().wanted(&work.search);
    work.search.with_findings(|findings| Analysis::new(findings, &wanted))
}
