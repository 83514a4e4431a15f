//! The Watermelon player: the shared alpha-beta search, or perfect play from a table.

mod solver;
mod table;

use std::num::NonZeroUsize;

use boyi_engine::alpha_beta::{AlphaBeta, Heuristics, Rated, SHARP, hash};
use boyi_engine::commands::Hosted;
use boyi_engine::player::{Alarm, Analysis, Limits, OutOfMemory, Strength};
use boyi_engine::strategy::Strategy;
use common::games::watermelon::{
    ALL, MOST_PIECES, Watermelon, bit, each_step, enclosed, neighbours, point,
};
use common::grid::Step;
use common::model::{Playable, Record, Stop, quiet};

pub use self::solver::solve;
pub use self::table::{FORMAT, Table};

/// What a side gains by a piece, by an empty point next to its pieces, and by a piece that can move.
const PIECE: i32 = 100;
const LIBERTY: i32 = 12;
const MOBILE_PIECE: i32 = 8;
/// To the table all drawing moves are alike. A search this deep picks the one that presses hardest.
const PRESSING_DEPTH: u32 = 9;

/// What the search knows of the game: a side needs pieces, and room for them.
struct Room;

impl Room {
    #[inline]
    fn list(position: &Watermelon, wants_quiet: bool, list: &mut Rated<Self>) {
        let [own, other] = position.pieces();
        each_step(own, other, |from, to| {
            let step = || Step { from: point(from), to: point(to) };
            match enclosed(other, own ^ from ^ to) {
                0 if wants_quiet => list.push((step(), 0)),
                0 => {}
                captured => list.push((step(), SHARP + captured.count_ones() as i32)),
            }
        });
    }
}

impl Heuristics for Room {
    type Game = Watermelon;

    const QUIET_LIMIT: u32 = quiet::LIMIT as u32;

    #[inline]
    fn evaluate(&self, position: &Watermelon) -> i32 {
        let [own, other] = position.pieces();
        let (empty, count) = (ALL & !(own | other), |set: u32| set.count_ones() as i32);
        let worth = |pieces| {
            PIECE * count(pieces)
                + LIBERTY * count(neighbours(pieces) & empty)
                + MOBILE_PIECE * count(neighbours(empty) & pieces)
        };
        worth(own) - worth(other)
    }

    #[inline]
    fn key(position: &Watermelon) -> u64 {
        let [own, other] = position.pieces().map(u64::from);
        hash([own << 32 | other << 1 | position.seat_to_move().index() as u64])
    }

    #[inline]
    fn code(step: Step) -> u16 {
        (bit(step.from).trailing_zeros() << 5 | bit(step.to).trailing_zeros()) as u16
    }

    #[inline]
    fn list_moves(&self, position: &Watermelon, _: u32, list: &mut Rated<Self>) {
        Room::list(position, true, list);
    }

    #[inline]
    fn list_captures(&self, position: &Watermelon, list: &mut Rated<Self>) {
        Room::list(position, false, list);
    }

    #[inline]
    fn quiet_moves(position: &Watermelon) -> u32 {
        position.quiet_moves().into()
    }
}

/// A Watermelon player. Its scores count pieces; a proven result is 100 either way.
pub struct Encloser {
    search: AlphaBeta<Room>,
    table: Option<Table>,
}

impl Encloser {
    /// A player that answers from `table` wherever its depth has no limit, and otherwise searches
    /// with a transposition table of about `hash_bytes`.
    pub fn new(
        table: Option<Table>,
        threads: NonZeroUsize,
        hash_bytes: usize,
    ) -> Result<Encloser, OutOfMemory> {
        Ok(Encloser { search: AlphaBeta::new(Room, threads, hash_bytes)?, table })
    }
}

impl Strategy for Encloser {
    type Game = Watermelon;

    const LEVELS: [Strength; 10] = [
        Strength { depth: Some(1), noise: 2.0 },
        Strength { depth: Some(1), noise: 0.3 },
        Strength { depth: Some(2), noise: 0.5 },
        Strength { depth: Some(3), noise: 0.3 },
        Strength { depth: Some(4), noise: 0.3 },
        Strength { depth: Some(5), noise: 0.15 },
        Strength { depth: Some(6), noise: 0.1 },
        Strength { depth: Some(8), noise: 0.05 },
        Strength { depth: Some(10), noise: 0.0 },
        Strength { depth: None, noise: 0.0 },
    ];

    fn start(&self) -> Watermelon {
        Watermelon::default()
    }

    fn search(
        &mut self,
        record: &Record<Watermelon>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<Watermelon>),
    ) -> Analysis<Watermelon> {
        if limits.depth.is_none()
            && let Some(table) = self.table.as_mut().filter(|table| table.covers(record.position()))
        {
            let glance = Limits { depth: Some(PRESSING_DEPTH), lines: usize::MAX, ..limits };
            let lines = self.search.search(record, glance, stop, &mut |_| {}).lines;
            let promising: Vec<Step> = lines.iter().map(|line| line.moves[0]).collect();
            let alarm = Alarm { deadline: limits.deadline, stop };
            match table.analyse(record, &promising, limits, alarm) {
                Ok(analysis) => return analysis,
                Err(cause) => log::error!("cannot read the table any more, so searching: {cause}"),
            }
            self.table = None;
        }
        self.search.search(record, limits, stop, report)
    }

    fn moves_to_budget(_: &Watermelon) -> u32 {
        40
    }

    fn variety(position: &Watermelon) -> f32 {
        let is_whole =
            position.pieces().iter().all(|side| side.count_ones() as usize == MOST_PIECES);
        if is_whole && position.quiet_moves() < 4 { 0.1 } else { 0.0 }
    }
}

impl Hosted for Encloser {}
