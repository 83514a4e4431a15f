//! Evaluations by position, so that a transposition or an undo costs no second one.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use common::Color;
use common::go::{Board, Counting, Game, Points, Rules};

use super::evaluation::Evaluation;

/// All that a network sees, but for the order of the last moves, which only guides it.
///
/// Keys are compared in full, so a cached list of legal moves is always right.
#[derive(PartialEq, Eq, Hash)]
pub struct Key {
    board: Board,
    legal: Points,
    to_move: Color,
    rules: Rules,
    white_bonus_bits: u64,
    passes: usize,
    button: bool,
    advantage_bits: u32,
}

impl Key {
    /// `advantage` is how much more the side to move is said to search.
    pub fn new(game: &Game, advantage: f32) -> Key {
        let prisoners = match game.rules.counting {
            Counting::Area => 0.0,
            Counting::Territory => {
                game.captures(Color::White) as f64 - game.captures(Color::Black) as f64
            }
        };
        Key {
            board: *game.board(),
            legal: game.legal_and_ko_points(game.to_move()).0,
            to_move: game.to_move(),
            rules: game.rules,
            white_bonus_bits: (game.white_bonus() + prisoners).to_bits(),
            passes: game.passes(),
            button: game.button_available(),
            advantage_bits: advantage.to_bits(),
        }
    }
}

type Slot = Option<Box<(Key, Arc<Evaluation>)>>;

/// A table of fixed size, in which a new entry replaces whatever had its slot.
pub struct Cache {
    slots: Vec<Mutex<Slot>>,
}

impl Cache {
    /// A little more than an entry for an empty 19x19 board.
    pub const ENTRY_BYTES: usize = 1200;

    pub fn new(bytes: usize) -> Cache {
        Cache { slots: (0..=bytes / Cache::ENTRY_BYTES).map(|_| Mutex::default()).collect() }
    }

    pub fn get(&self, key: &Key) -> Option<Arc<Evaluation>> {
        self.slot(key).as_ref().filter(|entry| entry.0 == *key).map(|entry| Arc::clone(&entry.1))
    }

    pub fn insert(&self, key: Key, evaluation: Arc<Evaluation>) {
        self.slot(&key).replace(Box::new((key, evaluation)));
    }

    pub fn clear(&self) {
        for slot in &self.slots {
            *slot.lock().unwrap_or_else(PoisonError::into_inner) = None;
        }
    }

    fn slot(&self, key: &Key) -> MutexGuard<'_, Slot> {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(key);
        self.slots[hash as usize % self.slots.len()].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
