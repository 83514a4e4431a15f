//! Retrograde analysis: the results of perfect play, worked backwards from the ends of a game.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet, VecDeque};

use common::game::{Game, Outcome};

/// How perfect play ends for the side to move, and after how many moves. A greater value is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// It wins, by the shortest way.
    Win(u32),
    /// It loses, by the longest.
    Loss(u32),
    /// Neither side can force a win.
    Draw,
}

impl Value {
    /// The value for the opponent of the move that led here.
    #[inline]
    pub fn before(self) -> Value {
        match self {
            Value::Win(plies) => Value::Loss(plies + 1),
            Value::Loss(plies) => Value::Win(plies + 1),
            Value::Draw => Value::Draw,
        }
    }

    /// The moves to the end of a decided game.
    #[inline]
    pub fn plies(self) -> Option<u32> {
        if let Value::Win(plies) | Value::Loss(plies) = self { Some(plies) } else { None }
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Value) -> Ordering {
        let merit = |value| match value {
            Value::Win(plies) => (1, -i64::from(plies)),
            Value::Draw => (0, 0),
            Value::Loss(plies) => (-1, i64::from(plies)),
        };
        merit(*self).cmp(&merit(*other))
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The value of `root` and of every position that can follow it. Those in `drawn` end the game.
pub fn analyse<G: Game>(root: &G, drawn: &HashSet<G>) -> HashMap<G, Value> {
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
