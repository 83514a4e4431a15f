//! A search that threads join and leave as they like, so that several can share the cores.

use std::sync::{Mutex, OnceLock};

use common::go::Game;
use common::model::Stop;

use super::cache::Cache;
use super::tree::{Path, Tree};
use super::worker::{Job, Source, Worker};
use super::{Ban, Findings, Limits, MoveSet, Scope, Tuning};

/// The search of one position.
pub struct OpenSearch {
    game: Game,
    bans: Vec<Ban>,
    tuning: Tuning,
    limits: Limits,
    /// The tree and the root's moves that are left to search, once the root is evaluated.
    begun: OnceLock<(Mutex<Tree>, MoveSet)>,
}

impl OpenSearch {
    /// Nothing is evaluated until a thread joins.
    pub fn new(game: Game, bans: Vec<Ban>, tuning: Tuning, limits: Limits) -> OpenSearch {
        let tuning = tuning.favouring(game.to_move());
        OpenSearch { game, bans, tuning, limits, begun: OnceLock::new() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Makes visits for as long as `go_on` says, which is asked before each. Returns whether the
    /// search has reached its limits, or its tree has reached `tree_bytes`.
    pub fn join(
        &self,
        worker: &mut Worker,
        (cache, seed): (&Cache, u64),
        tree_bytes: usize,
        mut go_on: impl FnMut() -> bool,
    ) -> bool {
        let source = Source { cache, seed, tuning: &self.tuning };
        let scope = Scope { root: MoveSet::all(&self.game), bans: &self.bans };
        let (tree, root) = self.begun.get_or_init(|| {
            let mut tree = worker.plant(&self.game, source);
            let root = tree.fold_symmetries(scope.symmetries(&self.game), scope.root);
            (Mutex::new(tree), root)
        });
        let job = Job {
            root: &self.game,
            tree,
            source,
            scope: Scope { root: *root, ..scope },
            limits: self.limits,
            threads: 1,
            tree_bytes,
            stop: Stop::NEVER,
        };
        let (mut game, mut path) = (self.game.clone(), Path::default());
        while go_on() {
            if !worker.visit(&job, job.tree(), &mut game, &mut path) {
                return true;
            }
        }
        false
    }

    /// Shows `read` what has been found so far.
    ///
    /// # Panics
    /// If no thread has joined yet.
    pub fn with_findings<T>(&self, read: impl FnOnce(Findings<'_>) -> T) -> T {
        let (tree, _) = self.begun.get().expect("a thread has evaluated the root");
        read(Findings(&tree.lock().expect("another search thread panicked")))
    }
}
