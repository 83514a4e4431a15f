//! The turns that wait and those being searched, and which of them a thread should work on.
//!
//! A few turns are open at once, the highest priorities first. A thread works on one for a short
//! shift and then asks again, so the threads spread evenly over the open turns: several help
//! with a single one, and one takes turns between two.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::query::Query;
use crate::search::OpenSearch;

/// The most turns that may wait, and the most text that their queries may have had.
const MOST_TURNS: usize = 1_000_000;
const MOST_BYTES: usize = 64 << 20;

/// A query past those limits.
#[derive(Debug, thiserror::Error)]
#[error("The queue is full: at most {MOST_TURNS} turns or 64 MiB of queries may wait")]
pub struct Full;

/// A query, which counts towards [`MOST_BYTES`] for as long as one of its turns holds it.
struct Held {
    query: Query,
    bytes: usize,
    total: Arc<AtomicUsize>,
}

impl Drop for Held {
    fn drop(&mut self) {
        self.total.fetch_sub(self.bytes, Relaxed);
    }
}

/// One position of a query.
pub struct Turn {
    held: Arc<Held>,
    pub number: usize,
}

impl Turn {
    pub fn query(&self) -> &Query {
        &self.held.query
    }
}

/// A turn that is being searched.
pub struct Work {
    pub turn: Turn,
    pub search: OpenSearch,
    pub terminated: AtomicBool,
    /// When the next report during the search is due. Whoever writes it holds the lock.
    pub next_report: Mutex<Option<Instant>>,
}

struct Open {
    work: Arc<Work>,
    threads: usize,
    /// The number of the last shift on it.
    last_shift: u64,
    /// The memory that its tree had after that.
    tree_bytes: usize,
    is_over: bool,
}

#[derive(Default)]
struct State {
    /// By priority, and then in the order of their arrival.
    waiting: BTreeMap<(Reverse<i64>, u64), Turn>,
    open: Vec<Open>,
    arrivals: u64,
    shifts: u64,
    input_ended: bool,
    abandoned: bool,
}

pub struct Queue {
    state: Mutex<State>,
    changed: Condvar,
    held_bytes: Arc<AtomicUsize>,
    /// How many turns may be open.
    places: usize,
    /// The memory for all their trees.
    tree_bytes: usize,
}

impl Queue {
    pub fn new(places: usize, tree_bytes: usize) -> Queue {
        let (state, changed, held_bytes) = Default::default();
        Queue { state, changed, held_bytes, places, tree_bytes }
    }

    /// Whether a query with this many turns and this much text may be added.
    pub fn check_room(&self, turns: usize, bytes: usize) -> Result<(), Full> {
        let has_room = self.state().waiting.len() + turns <= MOST_TURNS
            && self.held_bytes.load(Relaxed) + bytes <= MOST_BYTES;
        has_room.then_some(()).ok_or(Full)
    }

    /// Adds a query's turns, each with its priority. `bytes` is the length of its text.
    pub fn add(&self, query: Query, turns: BTreeMap<usize, i64>, bytes: usize) {
        self.held_bytes.fetch_add(bytes, Relaxed);
        let held = Arc::new(Held { query, bytes, total: Arc::clone(&self.held_bytes) });
        let mut state = self.state();
        for (number, priority) in turns {
            state.arrivals += 1;
            let place = (Reverse(priority), state.arrivals);
            state.waiting.insert(place, Turn { held: Arc::clone(&held), number });
        }
        self.changed.notify_all();
    }

    /// Ends the searches of the turns that are `chosen`, and returns those that were still waiting.
    pub fn terminate(&self, chosen: impl Fn(&Turn) -> bool) -> Vec<Turn> {
        let mut state = self.state();
        for Open { work, .. } in state.open.iter().filter(|open| chosen(&open.work.turn)) {
            work.terminated.store(true, Relaxed);
        }
        state.waiting.extract_if(.., |_, turn| chosen(turn)).map(|(_, turn)| turn).collect()
    }

    /// No more will come. The threads end when all is done.
    pub fn finish(&self) {
        self.state().input_ended = true;
        self.changed.notify_all();
    }

    /// The threads end now, whatever is left.
    pub fn abandon(&self) {
        self.state().abandoned = true;
        self.changed.notify_all();
    }

    /// Waits for a turn to work on, and gives it with the memory that its tree may take. The
    /// shift must be ended with [`Queue::end_shift`]. `None` means that the thread is done.
    pub fn begin_shift(&self) -> Option<(Arc<Work>, usize)> {
        let mut guard = self.state();
        while !guard.abandoned {
            let state = &mut *guard;
            if state.open.len() < self.places
                && let Some((_, turn)) = state.waiting.pop_first()
            {
                state.open.push(Open::new(turn));
                self.changed.notify_all();
            }
            let all_trees: usize = state.open.iter().map(|open| open.tree_bytes).sum();
            let going_on = state.open.iter_mut().filter(|open| !open.is_over);
            if let Some(open) = going_on.min_by_key(|open| (open.threads, open.last_shift)) {
                state.shifts += 1;
                (open.threads, open.last_shift) = (open.threads + 1, state.shifts);
                return Some((Arc::clone(&open.work), self.room(all_trees - open.tree_bytes)));
            } else if state.input_ended && state.waiting.is_empty() {
                break;
            }
            guard = self.changed.wait(guard).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    /// Returns whether the search is over and this was its last thread, which must then report on
    /// it and call [`Queue::close`].
    pub fn end_shift(&self, work: &Arc<Work>, is_over: bool, tree_bytes: usize) -> bool {
        let mut state = self.state();
        let open = state.open.iter_mut().find(|open| Arc::ptr_eq(&open.work, work));
        let open = open.expect("a turn stays open while a thread works on it");
        (open.threads, open.tree_bytes) = (open.threads - 1, tree_bytes);
        open.is_over |= is_over;
        open.is_over && open.threads == 0
    }

    /// Frees a finished turn's place.
    pub fn close(&self, work: &Arc<Work>) {
        self.state().open.retain(|open| !Arc::ptr_eq(&open.work, work));
        self.changed.notify_all();
    }

    /// The memory for one tree: what the `others` leave, but for a reserve that gives every place
    /// something beside a search that has run for long.
    fn room(&self, others: usize) -> usize {
        let reserve = if self.places > 1 { self.tree_bytes / 8 } else { 0 };
        (self.tree_bytes - reserve).saturating_sub(others).max(reserve / self.places)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Open {
    fn new(turn: Turn) -> Open {
        let work = Work {
            search: turn.query().search(turn.number),
            terminated: AtomicBool::new(false),
            next_report: Mutex::new(turn.query().first_report.map(|time| Instant::now() + time)),
            turn,
        };
        Open { work: Arc::new(work), threads: 0, last_shift: 0, tree_bytes: 0, is_over: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_gets_what_the_others_leave_and_at_least_its_part_of_the_reserve() {
        let shared = Queue::new(4, 800);
        assert_eq!([0, 300, 700].map(|others| shared.room(others)), [700, 400, 25]);
        assert_eq!(Queue::new(1, 800).room(0), 800);
    }

    #[test]
    fn either_limit_alone_refuses_a_query() {
        let has_room = |turns, bytes| Queue::new(1, 0).check_room(turns, bytes).is_ok();
        assert!(has_room(MOST_TURNS, MOST_BYTES));
        assert!(!has_room(MOST_TURNS + 1, 0) && !has_room(1, MOST_BYTES + 1));
    }
}
