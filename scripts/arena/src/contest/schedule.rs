//! Which games a match still lacks, and the threads that play them.

use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result};

use super::game::{GameResult, round_of};

/// The Kth of N equal parts of a match: every Nth round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub part: u32,
    pub parts: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { part: 1, parts: 1 };

    /// Whether the two are different parts of one division.
    pub fn is_apart_from(self, other: Shard) -> bool {
        self.parts == other.parts && self.part != other.part
    }
}

/// The games that one run is to have played when it ends.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub games: u32,
    pub seats: usize,
    pub shard: Shard,
}

impl Schedule {
    pub fn includes(self, number: u32) -> bool {
        let Shard { part, parts } = self.shard;
        number <= self.games && round_of(number, self.seats) % parts == part - 1
    }

    /// The games that are not among these, which are in order.
    pub fn missing(self, played: &[GameResult]) -> Vec<u32> {
        let is_played = |number| played.binary_search_by_key(&number, |game| game.number).is_ok();
        (1..=self.games).filter(|&number| self.includes(number) && !is_played(number)).collect()
    }

    pub fn begins_round(self, number: u32) -> bool {
        (number - 1).is_multiple_of(self.seats as u32)
    }
}

/// Gives each worker a thread, and each task to the next worker that is free. After an error no
/// more tasks are begun.
pub fn share_out<W: Send, T>(
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) -> Result<()> + Sync,
) -> Result<()> {
    let tasks = Mutex::new(Some(tasks.fuse()));
    let locked = || tasks.lock().expect("another game's thread panicked");
    let give_up = |_: &anyhow::Error| *locked() = None;
    let run = |worker: &mut W| {
        let mut own_tasks = std::iter::from_fn(|| locked().as_mut()?.next());
        own_tasks.try_for_each(|task| work(worker, task)).inspect_err(give_up)
    };
    thread::scope(|scope| {
        let start = |worker| {
            let started = thread::Builder::new().spawn_scoped(scope, || run(worker));
            started.context("cannot start a thread for each of the --jobs").inspect_err(give_up)
        };
        let threads = workers.iter_mut().map(start).collect::<Result<Vec<_>>>()?;
        threads.into_iter().try_for_each(|thread| thread.join().expect("a game's thread panicked"))
    })
}
