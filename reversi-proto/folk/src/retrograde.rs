//! Perfect play in a small game, by retrograde analysis of all that can follow a position.

use std::collections::{HashMap, HashSet, VecDeque};

use common::cat_mouse::CatMouse;
use common::game::{Game, Outcome, Record};
use common::model::Stop;
use common::wheel::Wheel;

use boyi_engine::player::{Analysis, Certainty, Limits, Line, Player, Strength};

/// A game small enough to be solved whenever it is asked about.
pub trait Small: Game + 'static {
    /// How many moves ahead levels 1 to 9 see.
    const HORIZONS: [u32; 9];
}

impl Small for Wheel {
    const HORIZONS: [u32; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
}

impl Small for CatMouse {
    const HORIZONS: [u32; 9] = [1, 2, 4, 6, 8, 10, 12, 14, 17];
}

/// How perfect play ends for the side to move, and after how many moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Value {
    Win(u32),
    Loss(u32),
    Draw,
}

impl Value {
    /// The value for the opponent of the move that led here.
    fn before(self) -> Value {
        match self {
            Value::Win(plies) => Value::Loss(plies + 1),
            Value::Loss(plies) => Value::Win(plies + 1),
            Value::Draw => Value::Draw,
        }
    }

    fn plies(self) -> Option<u32> {
        if let Value::Win(plies) | Value::Loss(plies) = self { Some(plies) } else { None }
    }
}

/// The player: it wins by the shortest way and loses by the longest, and in a drawn position
/// leaves the opponent the most ways to go wrong.
#[derive(Debug, Default)]
pub struct Retrograde<G> {
    values: HashMap<G, Value>,
    /// The positions that the values took to be draws because they would be repetitions.
    drawn: HashSet<G>,
}

/// The value of `root` and of every position that can follow it.
fn analyse<G: Game>(root: &G, drawn: &HashSet<G>) -> HashMap<G, Value> {
    let (mut positions, mut numbers) = (vec![root.clone()], HashMap::from([(root.clone(), 0)]));
    let (mut parents, mut open_moves) = (vec![Vec::new()], Vec::new());
    while let Some(position) = positions.get(open_moves.len()).cloned() {
        let (number, mut moves) = (open_moves.len(), 0);
        position.successors(|_, next| {
            let child = *numbers.entry(next).or_insert_with_key(|next| {
                positions.push(next.clone());
                parents.push(Vec::new());
                positions.len() - 1
            });
            parents[child].push(number);
            moves += 1;
        });
        open_moves.push(moves);
    }

    let at_end = |position: &G| match position.outcome() {
        Some(Outcome::Win(winner)) if winner == position.to_move() => Some(Value::Win(0)),
        Some(Outcome::Win(_)) => Some(Value::Loss(0)),
        Some(Outcome::Draw) => Some(Value::Draw),
        None => drawn.contains(position).then_some(Value::Draw),
    };
    let mut values: Vec<Option<Value>> = positions.iter().map(at_end).collect();
    // Taken in order of distance, the first win found is the shortest and the last loss the longest.
    let decisive = |(number, value): (usize, &Option<Value>)| {
        Some((number, value.filter(|&v| v != Value::Draw)?))
    };
    let mut queue: VecDeque<(usize, Value)> =
        values.iter().enumerate().filter_map(decisive).collect();
    while let Some((child, value)) = queue.pop_front() {
        for &parent in &parents[child] {
            open_moves[parent] -= 1;
            if values[parent].is_none()
                && (matches!(value, Value::Loss(_)) || open_moves[parent] == 0)
            {
                values[parent] = Some(value.before());
                queue.push_back((parent, value.before()));
            }
        }
    }
    positions
        .into_iter()
        .zip(values.into_iter().map(|value| value.unwrap_or(Value::Draw)))
        .collect()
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

    const LEVELS: [Strength; 10] = super::horizons(G::HORIZONS);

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
            let line = Line {
                moves: [mv]
                    .into_iter()
                    .chain(plies.map(|_| self.variation(next)).into_iter().flatten())
                    .collect(),
                score: 1.0 - f32::from(rank.0),
                depth: plies.unwrap_or(1),
                certainty: if is_known { Certainty::Proven } else { Certainty::Estimate },
                plies,
            };
            (rank, line)
        };
        Analysis::from_ranked(options.map(line).collect(), limits, limits.depth.is_none())
    }
}
