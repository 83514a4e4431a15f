//! The searches. [`root`] deepens [`pvs`], whose leaves look for a win by [`fours`], and
//! [`threats`] looks for forced wins alone.
//!
//! A decided score is a proof: no move of the losing side is ever skipped on the way to it.

pub mod balance;
mod fours;
mod params;
mod pvs;
pub mod root;
pub mod table;
pub mod threats;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use boyi_engine::player::{Alarm, Stopped};
use common::ByColor;
use common::games::gomoku::{Point, Size};

use self::table::Table;
use crate::state::State;

/// For the side to move, in [units](crate::eval::UNIT) of the logarithm of its odds.
pub type Score = i32;

/// A win in n plies scores this less n.
pub const WIN: Score = 30_000;
/// Scores from here on are wins.
pub const DECIDED: Score = WIN - 1000;
pub const INFINITY: Score = WIN + 1;
/// No line is longer than this, passes included.
const MOST_PLIES: usize = 2 * Size::MOST * Size::MOST;
/// The clock is read once in this many nodes.
const NODES_PER_LOOK: u64 = 256;

/// The score of a win in this many plies from the root.
#[inline]
pub const fn win_in(plies: usize) -> Score {
    WIN - plies as Score
}

/// One thread's search.
pub struct Searcher<'a> {
    pub state: State,
    pub table: &'a Table,
    pub alarm: Alarm<'a>,
    /// Set when the main thread has its answer.
    pub is_done: Option<&'a AtomicBool>,
    pub nodes: u64,
    pub most_nodes: u64,
    /// The longest win, in plies, that is seen without depth. A low level has short sight.
    pub sight: usize,
    /// The moves of each node on the way from the root.
    moves: Vec<Point>,
    /// The same where they are rated: the rating in the high bits, and the point in the low.
    rated: Vec<i32>,
    /// How often a move on each point was the best.
    history: ByColor<[i16; Point::INDICES]>,
    /// At each ply, the move that last caused a cut-off.
    killers: [Option<Point>; MOST_PLIES],
}

impl<'a> Searcher<'a> {
    pub fn new(state: State, table: &'a Table, alarm: Alarm<'a>) -> Searcher<'a> {
        Searcher {
            state,
            table,
            alarm,
            is_done: None,
            nodes: 0,
            most_nodes: u64::MAX,
            sight: MOST_PLIES,
            moves: Vec::new(),
            rated: Vec::new(),
            history: ByColor::from_fn(|_| [0; _]),
            killers: [None; _],
        }
    }

    /// Runs `search` on the position after a move. The move is taken back whatever happens.
    #[inline]
    fn after<T>(
        &mut self,
        point: Point,
        search: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        self.nodes += 1;
        let is_time = || self.alarm.has_rung() || self.is_done.is_some_and(|d| d.load(Relaxed));
        if self.nodes > self.most_nodes || self.nodes.is_multiple_of(NODES_PER_LOOK) && is_time() {
            return Err(Stopped);
        }
        self.state.play(point);
        let result = search(self);
        self.state.undo();
        result
    }

    /// Runs `search` with the moves that `list` adds, which are the range that it is given.
    #[inline]
    fn with_moves<T>(
        &mut self,
        list: impl FnOnce(&State, &mut Vec<Point>),
        search: impl FnOnce(&mut Self, std::ops::Range<usize>) -> T,
    ) -> T {
        let start = self.moves.len();
        list(&self.state, &mut self.moves);
        let result = search(self, start..self.moves.len());
        self.moves.truncate(start);
        result
    }
}
