//! One search thread: it takes leaves from the tree and evaluates them outside its lock.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use common::go::{Counting, Game, Move};
use common::protocol::Stop;

use super::bias::Pattern;
use super::cache::{Cache, Key};
use super::evaluation::Evaluation;
use super::tree::{Path, Tree};
use super::{Findings, Limits, Scope, Watch};
use crate::net::{Encoder, Evaluator, Passes, Symmetry};

/// What the threads of one search share.
pub struct Job<'a> {
    pub root: &'a Game,
    pub tree: Mutex<&'a mut Tree>,
    pub cache: &'a Cache,
    pub scope: Scope<'a>,
    pub limits: Limits,
    pub threads: usize,
    pub tree_bytes: usize,
    pub seed: u64,
    pub stop: Stop<'a>,
}

impl<'a> Job<'a> {
    fn tree(&self) -> MutexGuard<'_, &'a mut Tree> {
        self.tree.lock().expect("another search thread panicked")
    }
}

pub struct Worker {
    pub evaluator: Box<dyn Evaluator>,
    pub encoder: Encoder,
    pub evaluations: u64,
    /// The time spent in the network itself.
    pub network_time: Duration,
    /// How long an evaluation takes. None is started that would end after the deadline.
    pub pace: Option<Duration>,
}

impl Worker {
    /// Makes visits until a limit is reached.
    pub fn run(&mut self, job: &Job<'_>, watch: &mut Watch<'_>) {
        let (mut game, mut path) = (job.root.clone(), Path::default());
        while !job.stop.requested() {
            let mut tree = job.tree();
            watch.show_if_due(Findings(&tree));
            if self.is_done(job, &tree) {
                break;
            }
            let (started, others_busy) = (tree.descend(job.scope, &mut path), tree.in_flight() > 0);
            drop(tree);
            match (started, others_busy) {
                (true, _) => {
                    for &mv in &path.moves {
                        game.play(game.to_move(), mv).expect("the tree holds legal moves only");
                    }
                    let (evaluation, pattern) =
                        (self.evaluate_leaf(&game, &path.moves, job), Pattern::of(&game));
                    for _ in &path.moves {
                        game.undo();
                    }
                    job.tree().back_up(&path, evaluation, pattern);
                }
                (false, true) => std::thread::sleep(Duration::from_micros(50)),
                (false, false) => break,
            }
        }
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

    fn evaluate_leaf(&mut self, game: &Game, moves: &[Move], job: &Job<'_>) -> Arc<Evaluation> {
        let counted_as_it_stands =
            !game.rules.friendly_pass && game.rules.counting == Counting::Area;
        match (game.passes(), moves) {
            (2.., _) if counted_as_it_stands => Arc::new(Evaluation::counted(game)),
            // Players who agree on dead stones can also resume, so the network's opinion is the
            // result. The first move never ends the game: the reply must show what it would cost.
            (2.., [.., Move::Pass, Move::Pass]) => {
                Arc::new(self.evaluate(game, job.cache, job.seed).ended())
            }
            _ => self.evaluate(game, job.cache, job.seed),
        }
    }

    /// The network's opinion, under a symmetry that the position and the seed choose.
    pub fn evaluate(&mut self, game: &Game, cache: &Cache, seed: u64) -> Arc<Evaluation> {
        let key = Key::new(game);
        cache.get(&key).unwrap_or_else(|| {
            let start = Instant::now();
            let features = self.encoder.encode(game, Passes::Resumed);
            let symmetry = Symmetry::from_bits(game.board().key() ^ seed);
            let encoded = Instant::now();
            let prediction = self.evaluator.evaluate_under(symmetry, &features);
            self.network_time += encoded.elapsed();
            let evaluation =
                Arc::new(Evaluation::predicted(&prediction, &features, game.to_move()));
            cache.insert(key, Arc::clone(&evaluation));
            self.evaluations += 1;
            // One stall of the machine must not make later searches give up at once.
            self.pace = Some(start.elapsed().min(self.pace.map_or(Duration::MAX, |pace| pace * 2)));
            evaluation
        })
    }
}
