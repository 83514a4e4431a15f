//! A search for any number of seats: the seat to move plays a duel against all its rivals together.
//!
//! One move of the rivals' side is a whole round, in which one rival chooses its move and the
//! others make their usual moves. This is best-reply search with the order of play kept, known as
//! BRS+. At one depth it sees as many of its own moves ahead with six seats as with two, where it is
//! plain [alpha-beta](crate::alpha_beta).

mod duel;

use std::fmt::Debug;
use std::hash::Hash;
use std::num::NonZeroUsize;

use common::model::{Playable, Record, Seat, Stop};

use self::duel::{Duel, Dueling};
use crate::alpha_beta::AlphaBeta;
use crate::player::{Analysis, Certainty, Limits, OutOfMemory};

/// A move of the game that `R` knows.
pub type MoveAmong<R> = <<R as Rivalry>::Game as Playable>::Move;

/// What the search needs to know of a game whose seats move in order, and whose positions never
/// repeat. It is asked of unfinished games only.
pub trait Rivalry: Clone + Debug + Eq + Hash + Send + Sync {
    /// The game.
    type Game: Playable<Move: Send + Sync> + Send + Sync;

    /// As [`Heuristics::FUTILITY`](crate::alpha_beta::Heuristics::FUTILITY).
    const FUTILITY: Option<i32>;
    /// One of several rivals chooses only among the moves that gain within this of its best. It must
    /// be more than the number of seats.
    const RIVALS_LATITUDE: i32;

    /// What the position is worth to a seat, in hundredths. With two seats, the worths add up to zero.
    fn evaluate(&self, position: &Self::Game, seat: Seat) -> i32;

    /// A [hash](crate::alpha_beta::hash) of the position.
    fn key(position: &Self::Game) -> u64;

    /// As [`Heuristics::code`](crate::alpha_beta::Heuristics::code).
    fn code(mv: MoveAmong<Self>) -> u16;

    /// Shows `visit` every move, with what it seems to gain in the evaluation's unit.
    fn rate_moves(&self, position: &Self::Game, visit: impl FnMut(MoveAmong<Self>, i32));

    /// What a rival plays when it minds its own business. It should be quick to find.
    fn usual_move(position: &Self::Game) -> MoveAmong<Self>;

    /// As [`Heuristics::reduction`](crate::alpha_beta::Heuristics::reduction).
    fn reduction(depth: u32, rank: usize, shortfall: i32) -> u32;

    /// The most moves, of all seats together, that the game can still last.
    fn moves_left(position: &Self::Game) -> u32;
}

/// The search, with the table that it keeps from move to move.
pub struct BestReply<R>(AlphaBeta<Dueling<R>>);

impl<R: Rivalry> BestReply<R> {
    /// A search with a table of about `table_bytes`.
    pub fn new(
        rivalry: R,
        threads: NonZeroUsize,
        table_bytes: usize,
    ) -> Result<BestReply<R>, OutOfMemory> {
        AlphaBeta::new(Dueling(rivalry), threads, table_bytes).map(BestReply)
    }

    /// As [`Strategy::search`](crate::strategy::Strategy::search). A round of the rivals counts as one
    /// move of depth.
    ///
    /// With more than two seats, a loss is proven if the rivals can force it together. Any other
    /// result is proven only if the move itself ends the game, since most rounds are never tried.
    pub fn search(
        &mut self,
        root: &R::Game,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<R::Game>),
    ) -> Analysis<R::Game> {
        let duel = Duel::<R>::new(root.clone());
        let in_turns = |analysis: &Analysis<Duel<R>>| {
            let lines: Vec<_> = analysis.lines.iter().map(|line| duel.in_turns(line)).collect();
            let solved = analysis.solved && lines[0].certainty == Certainty::Proven;
            Analysis { lines, solved, nodes: analysis.nodes }
        };
        let record = Record::new(duel.clone());
        in_turns(&self.0.search(&record, limits, stop, &mut |analysis| report(&in_turns(analysis))))
    }
}
