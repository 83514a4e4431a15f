//! Monte Carlo tree search with PUCT, on any number of threads.
//!
//! The threads share one tree behind one lock, which they hold only to choose a leaf and to
//! report on it. An evaluation takes a hundred times as long, and happens outside.

mod cache;
mod evaluation;
mod params;
mod tree;
mod worker;

use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use common::go::{Game, Move, Points};
use common::protocol::Stop;

use self::cache::Cache;
use self::tree::Tree;
use self::worker::{Job, Worker};
use crate::net::{Encoder, Evaluator};

/// When a search ends, besides a stop and running out of memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// Visits at the root, those kept from earlier searches included.
    pub visits: Option<u32>,
    /// The root itself is evaluated even if this has passed.
    pub deadline: Option<Instant>,
    /// Use one thread, so that a limit on visits always gives the same result.
    pub one_thread: bool,
}

/// Some of a position's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveSet {
    /// The points to play on.
    pub points: Points,
    /// Whether the pass belongs.
    pub pass: bool,
}

impl MoveSet {
    /// Every move of the game.
    pub fn all(game: &Game) -> MoveSet {
        MoveSet { points: Points::all(game.size()), pass: true }
    }

    /// Whether the move belongs.
    pub fn contains(self, mv: Move) -> bool {
        match mv {
            Move::Play(point) => self.points.contains(point),
            Move::Pass => self.pass,
        }
    }
}

/// A legal move at the root, with its results from the view of the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// The network's probability for it.
    pub prior: f32,
    /// The visits that began with it.
    pub visits: u32,
    /// From 0 to 1; a draw counts half.
    pub win_rate: f32,
    /// In points.
    pub lead: f32,
    /// What the search maximises: mostly the win rate, from -1 to 1, and some of the score.
    pub utility: f32,
}

/// What a search has found so far.
#[derive(Clone, Copy)]
pub struct Findings<'a>(&'a Tree);

impl Findings<'_> {
    /// The visits at the root.
    pub fn visits(self) -> u32 {
        self.0.visits()
    }

    /// The legal moves among `allowed`, best first. Those without visits show the root's values.
    pub fn candidates(self, allowed: MoveSet) -> Vec<Candidate> {
        let mut candidates = self.0.candidates();
        candidates.retain(|candidate| allowed.contains(candidate.mv));
        candidates
    }

    /// Each point's expected owner in reading order, from -1 for Black to 1 for White.
    pub fn ownership(self) -> Vec<f32> {
        self.0.ownership()
    }

    /// The memory that the tree takes.
    pub fn bytes(self) -> usize {
        self.0.bytes()
    }
}

/// A searcher, with the tree and the cache that it keeps from move to move.
pub struct Search {
    /// Chooses the symmetry under which each position is shown to the network.
    pub seed: u64,
    workers: Vec<Worker>,
    cache: Cache,
    tree_bytes: usize,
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
        let worker = |evaluator| Worker {
            evaluator: Box::new(evaluator),
            encoder: encoder.clone(),
            evaluations: 0,
            pace: None,
        };
        let workers: Vec<Worker> = evaluators.into_iter().map(worker).collect();
        assert!(!workers.is_empty(), "a search needs an evaluator");
        let cache_bytes = (bytes as f64 * params::CACHE_SHARE) as usize;
        let (cache, tree_bytes) = (Cache::new(cache_bytes), bytes - cache_bytes);
        Search { seed: 0, workers, cache, tree_bytes, last: None }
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
        let (first, others) = self.workers.split_first_mut().expect("there is a worker");

        let kept = self.last.take().and_then(|(root, tree)| follow(root, tree, game));
        let tree = kept.unwrap_or_else(|| {
            Tree::new(first.evaluate(game, &self.cache, self.seed), game.size(), game.to_move())
        });
        others.iter_mut().for_each(|worker| worker.pace = first.pace);
        let (_, tree) = self.last.insert((game.clone(), tree));

        let job = &Job {
            root: game,
            tree: Mutex::new(tree),
            cache: &self.cache,
            allowed,
            limits,
            tree_bytes: self.tree_bytes,
            seed: self.seed,
            stop,
        };
        thread::scope(|scope| {
            for worker in others.iter_mut().filter(|_| !limits.one_thread) {
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, || worker.run(job)) {
                    log::warn!("searching with fewer threads: {error}");
                }
            }
            first.run(job);
        });
        Findings(tree)
    }

    /// Drops the tree and empties the cache.
    pub fn forget(&mut self) {
        self.last = None;
        self.cache.clear();
    }

    /// How often the network has been run.
    pub fn evaluations(&self) -> u64 {
        self.workers.iter().map(|worker| worker.evaluations).sum()
    }
}

/// The part of `root`'s tree that belongs to `game`, if that is `root` and some moves in turn.
fn follow(mut root: Game, mut tree: Tree, game: &Game) -> Option<Tree> {
    for (color, mv) in game.moves().skip(root.move_count()) {
        // After a pass, where the tree sees the game end depends on where its root was.
        if color != root.to_move() || mv == Move::Pass {
            return None;
        }
        root.play(color, mv).ok()?;
        tree = tree.into_subtree(mv)?;
    }
    (root == *game).then_some(tree)
}
