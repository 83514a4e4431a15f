//! The Double-step player: the shared alpha-beta search, over whole turns.

mod eval;

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use boyi_engine::alpha_beta::{AlphaBeta, Heuristics, Rated, SHARP, hash};
use boyi_engine::player::{Analysis, Limits, OutOfMemory, Player, Strength};
use common::double_step::{DoubleStep, TURNS, Turn};
use common::game::{Game, Outcome, Record};
use common::model::Stop;

pub use self::eval::Costs;
use self::eval::STEP;

/// Turns after this many lose a turn of depth, and another for each step that they seem to waste.
const UNREDUCED_TURNS: usize = 4;

/// A Double-step player. Its scores count steps of the race; a proven result is 100 either way.
pub struct Racer(AlphaBeta<Costs>);

impl Racer {
    /// A player with this evaluation and a table of about `table_bytes`.
    pub fn new(costs: Costs, table_bytes: usize) -> Result<Racer, OutOfMemory> {
        AlphaBeta::new(costs, NonZeroUsize::MIN, table_bytes).map(Racer)
    }
}

impl Heuristics for Costs {
    type Game = DoubleStep;

    const LEARNS_ORDER: bool = false;

    fn evaluate(&self, position: &DoubleStep) -> i32 {
        Costs::evaluate(self, position)
    }

    fn key(position: &DoubleStep) -> u64 {
        hash([position.board().own | u64::from(position.turns()) << 56, position.board().other])
    }

    fn code(turn: Turn) -> u16 {
        hash([turn.bits()]) as u16
    }

    /// Turns are rated by the race alone at the last depth, and before that by the evaluation.
    fn list_moves(&self, position: &DoubleStep, depth: u32, list: &mut Rated<Self>) {
        position.all_turns(|turn, next| {
            list.push((turn, -(next.board().after(next.board().own).way_left() as i32)));
        });
        list.sort_unstable_by_key(|&(turn, rating)| (Reverse(rating), turn.bits()));
        list.dedup_by_key(|(turn, _)| turn.bits());
        if depth > 1 {
            for (turn, rating) in list {
                let next = position.play_unchecked(*turn);
                let wins = next.outcome() == Some(Outcome::Win(position.to_move()));
                *rating = if wins { SHARP } else { -self.evaluate(&next) };
            }
        }
    }

    fn after(position: &DoubleStep, turn: Turn) -> DoubleStep {
        position.play_unchecked(turn)
    }

    fn reduction(_: u32, rank: usize, shortfall: i32) -> u32 {
        if rank < UNREDUCED_TURNS { 0 } else { 1 + (shortfall / STEP) as u32 }
    }

    fn moves_left(position: &DoubleStep) -> u32 {
        (TURNS - position.turns()).into()
    }
}

impl Player for Racer {
    type Game = DoubleStep;

    const LEVELS: [Strength; 10] = [
        Strength { depth: Some(1), noise: 4.0 },
        Strength { depth: Some(1), noise: 2.5 },
        Strength { depth: Some(1), noise: 1.5 },
        Strength { depth: Some(1), noise: 0.7 },
        Strength { depth: Some(2), noise: 0.7 },
        Strength { depth: Some(2), noise: 0.3 },
        Strength { depth: Some(3), noise: 0.2 },
        Strength { depth: Some(4), noise: 0.1 },
        Strength { depth: Some(6), noise: 0.0 },
        Strength { depth: None, noise: 0.0 },
    ];

    fn search(
        &mut self,
        record: &Record<DoubleStep>,
        limits: Limits,
        stop: Stop<'_>,
        report: &mut dyn FnMut(&Analysis<DoubleStep>),
    ) -> Analysis<DoubleStep> {
        self.0.search(record, limits, stop, report)
    }

    /// Blocking makes a game longer than its race.
    fn moves_to_budget(position: &DoubleStep) -> u32 {
        (position.board().way_left() / 2 + 5).min(u32::from(TURNS - position.turns()) / 2 + 1)
    }

    fn variety(position: &DoubleStep) -> f32 {
        if position.turns() < 4 { 0.1 } else { 0.0 }
    }

    fn is_solvable(position: &DoubleStep) -> bool {
        let board = position.board();
        board.way_left() + board.after(board.own).way_left() <= 12 || TURNS - position.turns() <= 6
    }
}
