//! The Reversi search: midgame, exact endgame, and the evaluation by patterns and a network.

mod book;
mod commands;
mod endgame;
mod errors;
mod geometry;
mod goal;
pub mod kernels;
mod memos;
mod midgame;
pub mod network;
mod node;
mod openings;
mod ordering;
mod pace;
mod parallel;
mod params;
pub mod patterns;
mod probcut;
mod root;
mod shallow;
mod table;
mod team;
mod weights;

use std::num::NonZeroUsize;

use common::game::Record;
use common::model::Stop;
use common::reversi::{Board, Position};

pub use self::book::{Book, BookError};
pub use self::errors::Errors;
pub use self::goal::Goal;
use self::node::Node;
pub use self::openings::Opening;
use self::table::{Draft, Table};
use self::team::Team;
pub use self::weights::{Weights, WeightsError};
use crate::player::{Alarm, Analysis, Certainty, Limits, Line, OutOfMemory, Player, Strength};

/// The expected final margin of the side to move, in sixteenths of a disc.
type Score = i32;
const DISC: Score = 16;
/// Beyond any score.
const INFINITY: Score = 66 * DISC;

/// A Reversi player.
pub struct Reversi {
    team: Team,
    book: Book,
}

impl Reversi {
    /// A player with this evaluation and a table of about `table_bytes`.
    pub fn new(
        weights: Weights,
        threads: NonZeroUsize,
        table_bytes: usize,
    ) -> Result<Reversi, OutOfMemory> {
        Ok(Reversi {
            team: Team::new(weights, Table::new(table_bytes)?, threads)?,
            book: Book::default(),
        })
    }

    /// The same player with an opening book.
    pub fn with_book(self, book: Book) -> Reversi {
        Reversi { book, ..self }
    }

    /// The same player without vector instructions. It searches exactly the same positions.
    pub fn portable(mut self) -> Reversi {
        self.team.portable = true;
        self
    }

    /// Empties the table.
    pub fn forget(&mut self) {
        self.team.forget();
    }

    /// Searches to the end of the game, if the limits allow, for as much as `goal` asks.
    pub fn solve(
        &mut self,
        position: &Position,
        goal: Goal,
        limits: Limits,
        stop: Stop<'_>,
    ) -> Analysis<Position> {
        root::search(&mut self.team, position, goal, limits, stop, &mut |_| {})
    }

    /// The score in discs by a search of exactly `depth` moves that skips nothing. Fitting
    /// ProbCut needs these; the table must not hold deeper results.
    pub fn plain_score(&mut self, board: Board, depth: u32) -> f32 {
        let draft = Draft { depth: depth.min(64) as u8, selectivity: params::EXACT };
        let score = self.team.search(&Node::new(board), (-INFINITY, INFINITY), draft, Alarm::NEVER);
        score.expect("nothing stops this search") as f32 / DISC as f32
    }
}

fn empties(position: &Position) -> u32 {
    position.board().empties().count_ones()
}

impl Player for Reversi {
    type Game = Position;

    const LEVELS: [Strength; 10] = [
        Strength { depth: Some(1), noise: 48.0 },
        Strength { depth: Some(1), noise: 20.0 },
        Strength { depth: Some(1), noise: 10.0 },
        Strength { depth: Some(2), noise: 6.0 },
        Strength { depth: Some(3), noise: 3.0 },
        Strength { depth: Some(4), noise: 1.5 },
        Strength { depth: Some(6), noise: 0.0 },
        Strength { depth: Some(8), noise: 0.0 },
        Strength { depth: Some(12), noise: 0.0 },
        Strength { depth: None, noise: 0.0 },
    ];

    fn search(
        &mut self,
        record: &Record<Position>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<Position>),
    ) -> Analysis<Position> {
        root::search(&mut self.team, record.position(), Goal::default(), limits, stop, report)
    }

    fn recall(&self, position: &Position) -> Vec<Line<Position>> {
        let line = |(mv, _, score)| Line {
            moves: vec![mv],
            score,
            depth: 0,
            certainty: Certainty::Estimate,
            plies: None,
        };
        self.book.moves(position).into_iter().map(line).collect()
    }

    /// The last eighteen squares take next to no time.
    fn moves_to_budget(position: &Position) -> u32 {
        empties(position).saturating_sub(18) / 2 + 3
    }

    /// The first eight moves may give away a disc and a half.
    fn variety(position: &Position) -> f32 {
        if empties(position) > 52 { 1.5 } else { 0.0 }
    }

    fn is_solvable(position: &Position) -> bool {
        empties(position) <= 30
    }
}
