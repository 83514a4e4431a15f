//! Perfect play in a small game, by retrograde analysis of all that can follow a position.

use std::collections::{HashMap, HashSet};

use common::cat_mouse::CatMouse;
use common::game::{Game, Record};
use common::model::Stop;
use common::wheel::Wheel;

use boyi_engine::player::{Analysis, Certainty, Limits, Line, Player, Strength};
use boyi_engine::retrograde::{Value, analyse};

/// The score of a win beyond the horizon.
const HUNCH: f32 = 0.01;
/// This much doubt all but drowns a hunch, and still never hides a result that is in sight.
const MOST_DOUBT: f32 = 45.0;

/// A game small enough to be solved whenever it is asked about.
pub trait Small: Game + 'static {
    /// How many moves ahead levels 1 to 9 see.
    const HORIZONS: [u32; 9];
    /// Beyond its horizon a level has only a hunch of each move's result, 1, 0 or -1, and misjudges
    /// that by up to this much. Horizons alone cannot set ten levels apart in so small a game.
    const DOUBTS: [f32; 9] = [MOST_DOUBT; 9];
}

impl Small for Wheel {
    const HORIZONS: [u32; 9] = [1, 1, 2, 2, 2, 3, 3, 3, 3];
    const DOUBTS: [f32; 9] = [MOST_DOUBT, 2.5, MOST_DOUBT, 5.0, 2.5, 1.5, 1.1, 0.85, 0.7];
}

impl Small for CatMouse {
    const HORIZONS: [u32; 9] = [1, 2, 3, 4, 4, 4, 6, 6, 8];
    const DOUBTS: [f32; 9] = [MOST_DOUBT, 4.0, 4.0, 3.0, 2.4, 2.0, 1.78, 1.55, 1.34];
}

/// The player: it wins by the shortest way and loses by the longest, and in a drawn position
/// leaves the opponent the most ways to go wrong.
#[derive(Debug, Default)]
pub struct Retrograde<G> {
    values: HashMap<G, Value>,
    /// The positions that the values took to be draws because they would be repetitions.
    drawn: HashSet<G>,
}

impl<G: Small> Retrograde<G> {
    /// Each move's value for the side to move, as far as can be seen within `horizon` moves.
    fn options(&self, position: &G, horizon: u32) -> Vec<(G::Move, G, Value)> {
        let mut options = Vec::new();
        position.successors(|mv, next| {
            let value = self.values[&next].before();
            options.push((
                mv,
                next,
                if value.plies() > Some(horizon) { Value::Draw } else { value },
            ));
        });
        options
    }

    /// Lower is better.
    fn rank(&self, next: &G, value: Value, horizon: u32) -> (u8, i64) {
        let replies = || self.options(next, horizon.saturating_sub(1)).into_iter();
        match value {
            Value::Win(plies) => (0, plies.into()),
            Value::Draw if self.drawn.contains(next) => (1, 1),
            Value::Draw => {
                (1, -(replies().filter(|reply| matches!(reply.2, Value::Loss(_))).count() as i64))
            }
            Value::Loss(plies) => (2, -i64::from(plies)),
        }
    }

    /// The moves to the end of a decided game.
    fn variation(&self, mut position: G) -> Vec<G::Move> {
        let mut moves = Vec::new();
        while let value @ (Value::Win(1..) | Value::Loss(1..)) = self.values[&position]
            && let Some((mv, next, _)) =
                self.options(&position, u32::MAX).into_iter().find(|o| o.2 == value)
        {
            moves.push(mv);
            position = next;
        }
        moves
    }
}

impl<G: Small> Player for Retrograde<G> {
    type Game = G;

    const LEVELS: [Strength; 10] = {
        let (mut levels, mut level) = (super::horizons(G::HORIZONS), 0);
        while level < G::DOUBTS.len() {
            levels[level].noise = HUNCH * G::DOUBTS[level];
            level += 1;
        }
        levels
    };

    fn search(
        &mut self,
        record: &Record<G>,
        limits: Limits,
        _: Stop<'_>,
        _: &mut dyn FnMut(&Analysis<G>),
    ) -> Analysis<G> {
        // A shortest win repeats nothing itself, so only the game so far can make a draw of it.
        let (position, drawn) = (record.position(), record.positions_that_would_draw());
        if drawn != self.drawn || !self.values.contains_key(position) {
            (self.values, self.drawn) = (analyse(position, &drawn), drawn);
        }
        let horizon = limits.depth.unwrap_or(u32::MAX);
        let options =
            self.options(position, horizon).into_iter().filter(|_| record.outcome().is_none());
        let line = |(mv, next, value): (G::Move, G, Value)| {
            let (plies, rank) = (value.plies(), self.rank(&next, value, horizon));
            let is_known = plies.is_some() || limits.depth.is_none();
            let sign = f32::from(self.values[&next].before().cmp(&Value::Draw) as i8);
            let line = Line {
                moves: [mv]
                    .into_iter()
                    .chain(plies.map(|_| self.variation(next)).into_iter().flatten())
                    .collect(),
                score: if is_known { sign } else { HUNCH * sign },
                depth: plies.unwrap_or(1),
                certainty: if is_known { Certainty::Proven } else { Certainty::Estimate },
                plies,
            };
            (rank, line)
        };
        Analysis::from_ranked(options.map(line).collect(), limits, limits.depth.is_none())
    }
}
