//! Monte Carlo tree search with PUCT, on any number of threads.
//!
//! The threads share one tree behind one lock, which they hold only to choose a leaf and to
//! report on it. An evaluation takes a hundred times as long, and happens outside.

mod analysis;
mod bias;
mod cache;
mod evaluation;
mod findings;
mod node;
mod open;
mod params;
mod root;
mod scope;
mod stats;
#[cfg(test)]
mod tests;
mod tree;
mod tuning;
mod watch;
mod worker;

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use common::go::{Game, Move, Size};
use common::model::Stop;

pub(crate) use self::analysis::{Analysis, MoveAnalysis, Owners, Values, Wanted, WantedOwners};
pub(crate) use self::cache::Cache;
pub use self::findings::{Candidate, Findings, Ownership};
pub(crate) use self::open::OpenSearch;
pub(crate) use self::scope::MoveLists;
use self::scope::Scope;
pub use self::scope::{Ban, MoveSet};
use self::tree::Tree;
pub(crate) use self::tuning::Tuning;
pub use self::watch::Watch;
pub(crate) use self::worker::Worker;
use self::worker::{Job, Source};
use crate::net::{Encoder, Evaluator};

/// When a search ends, besides a stop and running out of memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// Visits at the root, those kept from earlier searches included.
    pub visits: Option<u32>,
    /// The root itself is evaluated even if this has passed.
    pub deadline: Option<Instant>,
    /// End before the deadline once no other move can overtake the best.
    pub thrifty: bool,
    /// Use one thread, so that a limit on visits always gives the same result.
    pub one_thread: bool,
}

/// The bytes that the cache and the trees may fill.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub cache: usize,
    pub trees: usize,
}

impl Memory {
    /// Divides `bytes`. A cache with a given number of `entries` takes what those need instead.
    pub fn new(bytes: usize, entries: Option<usize>) -> Memory {
        let bytes = (bytes as f64 * params::FILLED_SHARE) as usize;
        let share = ((bytes as f64 * params::CACHE_SHARE) as usize).min(params::MOST_CACHE_BYTES);
        let cache = entries.map_or(share, |entries| entries.saturating_mul(Cache::ENTRY_BYTES));
        Memory { cache: cache.min(params::MOST_CACHE_BYTES), trees: bytes - share }
    }
}

/// A searcher, with the tree and the cache that it keeps from move to move.
pub struct Search {
    /// Chooses the symmetry under which each position is shown to the network.
    pub seed: u64,
    tuning: Tuning,
    workers: Vec<Worker>,
    cache: Cache,
    tree_bytes: usize,
    bans: Vec<Ban>,
    last: Option<(Game, Tree)>,
}

impl Search {
    /// A search with a thread for each evaluator, whose tree and cache stay within `bytes`.
    ///
    /// # Panics
    /// If there is no evaluator.
    pub fn new<E: Evaluator + 'static>(
        evaluators: impl IntoIterator<Item = E>,
        encoder: &Encoder,
        bytes: usize,
    ) -> Search {
        Search::with_memory(evaluators, encoder, Memory::new(bytes, None))
    }

    pub(crate) fn with_memory<E: Evaluator + 'static>(
        evaluators: impl IntoIterator<Item = E>,
        encoder: &Encoder,
        memory: Memory,
    ) -> Search {
        let worker = |evaluator| Worker::new(evaluator, encoder.clone());
        let workers: Vec<Worker> = evaluators.into_iter().map(worker).collect();
        assert!(!workers.is_empty(), "a search needs an evaluator");
        Search {
            seed: 0,
            tuning: Tuning::default(),
            workers,
            cache: Cache::new(memory.cache),
            tree_bytes: memory.trees,
            bans: Vec::new(),
            last: None,
        }
    }

    /// Searches the game's last position, giving new visits to the moves `allowed` only.
    ///
    /// If the game goes on from the last one searched, what is known of it is kept.
    pub fn run(
        &mut self,
        game: &Game,
        allowed: MoveSet,
        limits: Limits,
        stop: Stop<'_>,
    ) -> Findings<'_> {
        self.run_watched(game, allowed, limits, stop, &mut Watch::none())
    }

    /// As [`Search::run`], with reports on the way.
    pub fn run_watched(
        &mut self,
        game: &Game,
        allowed: MoveSet,
        limits: Limits,
        stop: Stop<'_>,
        watch: &mut Watch<'_>,
    ) -> Findings<'_> {
        let (threads, pace) = (self.workers.len(), self.pace(game.size()));
        let (first, others) = self.workers.split_first_mut().expect("there is a worker");
        first.pace = pace;

        let tuning = &self.tuning.favouring(game.to_move());
        let source = Source { cache: &self.cache, seed: self.seed, tuning };
        let last = self.last.take().filter(|(root, tree)| {
            // A ban's depth counts from the root, so it shapes a tree for that root alone.
            (self.bans.is_empty() || root == game) && tuning.values_alike(&tree.tuning)
        });
        let now = Instant::now();
        let halfway = limits.deadline.map(|end| now + end.saturating_duration_since(now) / 2);
        let give_up = || stop.requested() || halfway.is_some_and(|time| Instant::now() > time);
        let mut tree = match last.and_then(|(root, tree)| follow(root, tree, game, &give_up)) {
            Some(kept) => first.adopt(kept, game, source),
            None => first.plant(game, source),
        };
        others.iter_mut().for_each(|worker| worker.pace = first.pace);

        let scope = Scope { root: allowed, bans: &self.bans };
        let scope = Scope { root: tree.fold_symmetries(scope.symmetries(game), allowed), ..scope };
        let (tree, tree_bytes) = (Mutex::new(tree), self.tree_bytes);
        let job =
            &Job { root: game, tree: &tree, source, scope, limits, threads, tree_bytes, stop };
        thread::scope(|threads| {
            for worker in others.iter_mut().filter(|_| !limits.one_thread) {
                let help = || worker.run(job, &mut Watch::none());
                if let Err(error) = thread::Builder::new().spawn_scoped(threads, help) {
                    log::warn!("searching with fewer threads: {error}");
                }
            }
            first.run(job, watch);
        });
        let tree = tree.into_inner().expect("a search thread's panic has ended this one too");
        Findings(&self.last.insert((game.clone(), tree)).1)
    }

    /// What the last search found, unless it has been dropped.
    pub fn findings(&self) -> Option<Findings<'_>> {
        self.last.as_ref().map(|(_, tree)| Findings(tree))
    }

    /// Keeps the searches from now on out of these moves. A change drops the tree.
    pub fn set_bans(&mut self, bans: &[Ban]) {
        if self.bans != bans {
            (self.bans, self.last) = (bans.to_vec(), None);
        }
    }

    /// Sets the bans and the tuning of the searches from now on.
    pub(crate) fn prepare(&mut self, bans: &[Ban], tuning: Tuning) {
        self.set_bans(bans);
        self.tuning = tuning;
    }

    /// How long an evaluation takes, if the last search was on a board of this size.
    pub fn pace(&self, size: Size) -> Option<Duration> {
        self.last.as_ref().filter(|(game, _)| game.size() == size).and(self.workers[0].pace)
    }

    /// Drops the tree and empties the cache.
    pub fn forget(&mut self) {
        self.last = None;
        self.cache.clear();
    }

    /// The time that all threads together have spent in the network.
    pub fn network_time(&self) -> Duration {
        self.workers.iter().map(|worker| worker.network_time).sum()
    }

    /// How often the network has been run.
    pub fn evaluations(&self) -> u64 {
        self.workers.iter().map(|worker| worker.evaluations).sum()
    }
}

/// The part of `root`'s tree that belongs to `game`, if that is `root` and some moves in turn.
fn follow(mut root: Game, mut tree: Tree, game: &Game, give_up: &dyn Fn() -> bool) -> Option<Tree> {
    for (color, mv) in game.moves().skip(root.move_count()) {
        // After a pass, where the tree sees the game end depends on where its root was.
        if color != root.to_move() || mv == Move::Pass {
            return None;
        }
        root.play(color, mv).ok()?;
        tree = tree.into_subtree(mv, give_up)?;
    }
    (root == *game).then_some(tree)
}
