//! An alpha-beta search for any game in which two sides move by turns.
//!
//! A game brings its [`Heuristics`]. [`AlphaBeta`] adds iterative deepening, principal-variation
//! search, a transposition table, quiescence, killer moves and history, draws by repetition, several
//! lines, and threads that share the table (lazy SMP).
//!
//! Nothing is pruned in a way that could invent a win or a loss, so those scores are proofs.

mod node;
mod ordering;
mod root;
mod table;

use std::num::NonZeroUsize;

use common::model::Playable;

use self::table::Table;
use crate::player::OutOfMemory;

/// An evaluation of this much is reported as a score of 1.
pub const UNIT: i32 = 100;
/// A proven win is reported as this. Evaluations are kept below it.
pub const PROVEN: f32 = 100.0;
/// A move with at least this rating is tried early, and is never reduced or pruned.
pub const SHARP: i32 = 1 << 20;

/// A win in `n` moves scores this less `n`.
const WIN: i32 = 30_000;
const INFINITY: i32 = WIN + 1;
const MOST_EVALUATION: i32 = PROVEN as i32 * UNIT - 1;
/// The deepest iteration, and the longest line, quiescence included.
const MAX_DEPTH: u32 = 100;
const MAX_PLY: usize = 160;

/// Whether a score is that of a finished game.
fn is_decided(score: i32) -> bool {
    score.abs() > MOST_EVALUATION
}

/// A move of the game that `H` knows.
pub type MoveFor<H> = <<H as Heuristics>::Game as Playable>::Move;

/// Moves, each with a rating of how promising it is, in the evaluation's unit.
pub type Rated<H> = Vec<(MoveFor<H>, i32)>;

/// What a search needs to know of a game beyond its rules. It is asked of unfinished games only.
pub trait Heuristics: Sync {
    /// The game.
    type Game: Playable<Move: Send + Sync> + Send + Sync;

    /// How much a quiet move can be expected to gain at most. With it, shallow searches give up
    /// positions and moves that are far outside the window.
    const FUTILITY: Option<i32> = None;
    /// Whether quiet moves that were good elsewhere are tried earlier than their ratings say.
    const LEARNS_ORDER: bool = true;
    /// The moves in a row without a capture that draw the game.
    const QUIET_LIMIT: u32 = u32::MAX;

    /// What the position is worth to the side to move, in hundredths: see [`UNIT`].
    fn evaluate(&self, position: &Self::Game) -> i32;

    /// A [`hash`] of the position, without its count of [quiet moves](Heuristics::quiet_moves).
    fn key(position: &Self::Game) -> u64;

    /// A number that seldom fits another move of the same position, even in its lowest 12 bits.
    fn code(mv: MoveFor<Self>) -> u16;

    /// Fills an empty list with the moves for a search that has `depth` to go. A side that is
    /// [threatened](Heuristics::is_threatened) may leave out those after which it loses at once.
    fn list_moves(&self, position: &Self::Game, depth: u32, list: &mut Rated<Self>);

    /// Fills an empty list with the moves, such as captures, that must be played out before a
    /// position is evaluated. They must run out.
    fn list_captures(&self, _position: &Self::Game, _list: &mut Rated<Self>) {}

    /// Whether the opponent is about to win, as with a check in chess. Answers to that use up no
    /// depth, so they too must run out.
    fn is_threatened(_position: &Self::Game) -> bool {
        false
    }

    /// The position after a listed move, for a game that has a quicker way than its rules'.
    #[inline]
    fn after(position: &Self::Game, mv: MoveFor<Self>) -> Self::Game {
        position.after(mv)
    }

    /// The position if the side to move could pass, wherever some move is surely as good as that.
    /// It allows null-move pruning.
    fn passed(_position: &Self::Game) -> Option<Self::Game> {
        None
    }

    /// The depth that a quiet move loses, unless it turns out well, when `rank` others were tried
    /// before it and it is rated `shortfall` below the best quiet one.
    #[inline]
    fn reduction(depth: u32, rank: usize, _shortfall: i32) -> u32 {
        if depth < 3 || rank < 2 { 0 } else { 1 + depth.ilog2() * rank.ilog2() / 4 }
    }

    /// The moves since a capture, in a game where positions can repeat.
    fn quiet_moves(_position: &Self::Game) -> u32 {
        0
    }

    /// The most moves that the game can still last. A search that deep proves draws too.
    fn moves_left(_position: &Self::Game) -> u32 {
        u32::MAX
    }
}

/// Mixes words into a key.
#[inline]
pub fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    // The finaliser of SplitMix64.
    words.into_iter().fold(0x9e37_79b9_7f4a_7c15, |key, word| {
        let key = key ^ word;
        let key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        key ^ key >> 31
    })
}

/// The search, with the table that it keeps from move to move.
pub struct AlphaBeta<H> {
    heuristics: H,
    table: Table,
    threads: NonZeroUsize,
}

impl<H: Heuristics> AlphaBeta<H> {
    /// A search with a table of about `table_bytes`.
    pub fn new(
        heuristics: H,
        threads: NonZeroUsize,
        table_bytes: usize,
    ) -> Result<AlphaBeta<H>, OutOfMemory> {
        Ok(AlphaBeta { heuristics, table: Table::new(table_bytes)?, threads })
    }
}
