//! One search thread: it takes leaves from the tree and evaluates them outside its lock.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use common::go::{Counting, Game, Move};
use common::model::Stop;

use super::bias::Pattern;
use super::cache::{Cache, Key};
use super::evaluation::Evaluation;
use super::root::Impression;
use super::tree::{Path, Tree};
use super::{Findings, Limits, Scope, Tuning, Watch};
use crate::net::{Encoder, Evaluator, Features, Passes, Prediction, Symmetry};

/// What decides a position's evaluation, besides the network.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub cache: &'a Cache,
    pub seed: u64,
    pub tuning: &'a Tuning,
}

/// What the threads of one search share.
pub struct Job<'a> {
    pub root: &'a Game,
    pub tree: &'a Mutex<Tree>,
    pub source: Source<'a>,
    pub scope: Scope<'a>,
    pub limits: Limits,
    pub threads: usize,
    pub tree_bytes: usize,
    pub stop: Stop<'a>,
}

impl Job<'_> {
    pub fn tree(&self) -> MutexGuard<'_, Tree> {
        self.tree.lock().expect("another search thread panicked")
    }
}

/// One thread's means of searching.
pub struct Worker {
    evaluator: Box<dyn Evaluator>,
    encoder: Encoder,
    pub evaluations: u64,
    /// The time spent in the network itself.
    pub network_time: Duration,
    /// How long an evaluation takes. None is started that would end after the deadline.
    pub pace: Option<Duration>,
}

impl Worker {
    pub fn new(evaluator: impl Evaluator + 'static, encoder: Encoder) -> Worker {
        let evaluator = Box::new(evaluator);
        Worker { evaluator, encoder, evaluations: 0, network_time: Duration::ZERO, pace: None }
    }

    /// A tree for the game's last position.
    pub(super) fn plant(&mut self, game: &Game, source: Source<'_>) -> Tree {
        let (impression, evaluation) = if source.tuning.singles_out_root() {
            let (impression, evaluation) = self.evaluate_root(game, source);
            (Some(impression), Arc::new(evaluation))
        } else {
            (None, self.evaluate(game, 0, source))
        };
        let mut tree = Tree::new(evaluation, game.size(), game.to_move(), *source.tuning);
        tree.impression = impression;
        tree
    }

    /// Fits a tree that was kept from an earlier search to this one's tuning.
    pub(super) fn adopt(&mut self, mut tree: Tree, game: &Game, source: Source<'_>) -> Tree {
        if tree.tuning != *source.tuning {
            (tree.tuning, tree.impression) = (*source.tuning, None);
        }
        if tree.impression.is_none() && source.tuning.singles_out_root() {
            let (impression, evaluation) = self.evaluate_root(game, source);
            tree.impression = Some(impression);
            tree.replace_root(evaluation);
        }
        tree
    }

    /// Makes visits until a limit is reached.
    pub(super) fn run(&mut self, job: &Job<'_>, watch: &mut Watch<'_>) {
        let (mut game, mut path) = (job.root.clone(), Path::default());
        while !job.stop.requested() {
            let tree = job.tree();
            watch.show_if_due(Findings(&tree));
            if !self.visit(job, tree, &mut game, &mut path) {
                break;
            }
        }
    }

    /// Makes a visit, or waits a moment if other threads hold every leaf. `game` is a copy of the
    /// root to play on. Returns false once the search is over.
    pub(super) fn visit(
        &mut self,
        job: &Job<'_>,
        mut tree: MutexGuard<'_, Tree>,
        game: &mut Game,
        path: &mut Path,
    ) -> bool {
        if self.is_done(job, &tree) {
            return false;
        }
        let (started, others_busy) = (tree.descend(job.scope, path), tree.in_flight() > 0);
        drop(tree);
        if started {
            for &mv in &path.moves {
                game.play(game.to_move(), mv).expect("the tree holds legal moves only");
            }
            let evaluation = self.evaluate_leaf(game, &path.moves, job.source);
            let pattern = Pattern::of(game);
            for _ in &path.moves {
                game.undo();
            }
            job.tree().back_up(path, evaluation, pattern);
        } else if others_busy {
            std::thread::sleep(Duration::from_micros(50));
        }
        started || others_busy
    }

    fn is_done(&self, job: &Job<'_>, tree: &Tree) -> bool {
        // Where the game is over a visit costs no memory, so their count needs a limit of its own.
        let most_visits = job.limits.visits.unwrap_or(u32::MAX).min(u32::MAX / 2);
        let out_of_time = |deadline: Instant| {
            let (left, pace) =
                (deadline.saturating_duration_since(Instant::now()), self.pace.unwrap_or_default());
            let to_come = left.div_duration_f32(pace) * job.threads as f32;
            left <= pace
                || (job.limits.thrifty && Findings(tree).is_decided(job.scope.root, to_come))
        };
        tree.visits() + tree.in_flight() >= most_visits
            || tree.bytes() >= job.tree_bytes
            || job.limits.deadline.is_some_and(out_of_time)
    }

    fn evaluate_leaf(
        &mut self,
        game: &Game,
        moves: &[Move],
        source: Source<'_>,
    ) -> Arc<Evaluation> {
        let counted_as_it_stands =
            !game.rules.friendly_pass && game.rules.counting == Counting::Area;
        match (game.passes(), moves) {
            (2.., _) if counted_as_it_stands => Arc::new(Evaluation::counted(game)),
            // Players who agree on dead stones can also resume, so the network's opinion is the
            // result. The first move never ends the game: the reply must show what it would cost.
            (2.., [.., Move::Pass, Move::Pass]) => {
                Arc::new(self.evaluate(game, moves.len(), source).ended())
            }
            _ => self.evaluate(game, moves.len(), source),
        }
    }

    /// The network's opinion of a position that lies `depth` moves below the root.
    fn evaluate(&mut self, game: &Game, depth: usize, source: Source<'_>) -> Arc<Evaluation> {
        let key = Key::new(game, source.tuning.advantage_of(game.to_move()));
        source.cache.get(&key).unwrap_or_else(|| {
            let start = Instant::now();
            let features = self.encode(game, depth, source.tuning);
            let prediction = self.predict(symmetry(game, source, 0), &features);
            let evaluation =
                Arc::new(Evaluation::predicted(&prediction, &features, game.to_move()));
            source.cache.insert(key, Arc::clone(&evaluation));
            self.note_pace(start.elapsed());
            evaluation
        })
    }

    /// The root's evaluation in full. The cache holds no such thing.
    fn evaluate_root(&mut self, game: &Game, source: Source<'_>) -> (Impression, Evaluation) {
        let (start, tuning) = (Instant::now(), source.tuning);
        let features = self.encode(game, 0, tuning);
        let predictions: Vec<Prediction> = (0..tuning.root_symmetries)
            .map(|number| self.predict(symmetry(game, source, number as u64), &features))
            .collect();
        self.note_pace(start.elapsed() / predictions.len() as u32);
        Impression::with_evaluation(
            &predictions,
            &features,
            game.to_move(),
            tuning.root_temperature,
        )
    }

    fn encode(&mut self, game: &Game, depth: usize, tuning: &Tuning) -> Features {
        let history = if tuning.ignores_history { depth } else { usize::MAX };
        let mut features = self.encoder.encode_recent(game, Passes::Resumed, history);
        features.set_advantage(tuning.advantage_of(game.to_move()));
        features
    }

    fn predict(&mut self, symmetry: Symmetry, features: &Features) -> Prediction {
        let start = Instant::now();
        let prediction = self.evaluator.evaluate_under(symmetry, features);
        self.network_time += start.elapsed();
        self.evaluations += 1;
        prediction
    }

    fn note_pace(&mut self, taken: Duration) {
        // One stall of the machine must not make later searches give up at once.
        self.pace = Some(taken.min(self.pace.map_or(Duration::MAX, |pace| pace * 2)));
    }
}

/// The symmetry that the position and the seed choose, or for a `number` above 0, a further one.
fn symmetry(game: &Game, source: Source<'_>, number: u64) -> Symmetry {
    let chosen = if source.tuning.turns_board { game.board().key() ^ source.seed } else { 0 };
    Symmetry::from_bits(chosen ^ number)
}
