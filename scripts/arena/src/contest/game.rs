//! Who sits where in a match's game, and what is kept of its result.

use std::fmt;

use common::model::{Language, Message, Seat};
use serde::{Deserialize, Serialize};

/// An engine of a match, named by its place on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    A,
    B,
    C,
    D,
    E,
    F,
}

impl Side {
    pub const ALL: [Side; Seat::MOST] = [Side::A, Side::B, Side::C, Side::D, Side::E, Side::F];
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// The round of a game, from 0. A round has one opening, and a game for each seat.
pub fn round_of(number: u32, seats: usize) -> u32 {
    (number - 1) / seats as u32
}

/// The engine in each seat. In a round every engine takes every seat once. From round to round
/// the engines go through all their orders around the table, so that none keeps its neighbours.
pub fn seating(number: u32, seats: usize) -> Vec<Side> {
    let mut order = round_of(number, seats) as usize;
    let (mut seated, mut others) = (vec![Side::A], Side::ALL[1..seats].to_vec());
    for choices in (1..seats).rev() {
        seated.push(others.remove(order % choices));
        order /= choices;
    }
    seated.rotate_right((number - 1) as usize % seats);
    seated
}

/// A finished game. This is also how format 2 stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameResult {
    /// From 1.
    pub number: u32,
    /// The engine in each seat.
    pub seating: Vec<Side>,
    /// The place of A, of B and so on, from 1. Places may be shared.
    pub places: Vec<usize>,
    /// As SGF writes it, such as `B+12`, `W+R` or `0`.
    pub result: String,
    pub forfeit: Option<Forfeit>,
    pub moves: usize,
    /// The time that A, B and so on took for their moves.
    pub seconds: Vec<f64>,
}

/// An engine's failure, which ended a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeit {
    pub engine: Side,
    cause: String,
    /// The same in Chinese, which older folders lack.
    cause_zh: Option<String>,
}

impl Forfeit {
    pub fn new(engine: Side, cause: &Message) -> Forfeit {
        Forfeit { engine, cause: cause.to_string(), cause_zh: Some(cause.text(Language::Chinese)) }
    }

    /// What the engine did. Further lines are the last that it printed.
    pub fn cause(&self, language: Language) -> &str {
        match (language, &self.cause_zh) {
            (Language::Chinese, Some(cause)) => cause,
            _ => &self.cause,
        }
    }
}

impl GameResult {
    /// Whether it has all that a game for this many must have.
    pub fn fits(&self, seats: usize) -> bool {
        [self.seating.len(), self.places.len(), self.seconds.len()] == [seats; 3]
            && self.places.iter().all(|place| (1..=seats).contains(place))
            && self.forfeit.as_ref().is_none_or(|forfeit| (forfeit.engine as usize) < seats)
    }

    /// The engine that is first alone.
    pub fn winner(&self) -> Option<Side> {
        let mut firsts = Side::ALL.into_iter().zip(&self.places).filter(|&(_, &place)| place == 1);
        let (first, _) = firsts.next()?;
        firsts.next().is_none().then_some(first)
    }

    /// 2 if the engine finished ahead of the other, 1 if level with it, and 0 if behind.
    pub fn half_points_against(&self, engine: usize, other: usize) -> usize {
        (self.places[other].cmp(&self.places[engine]) as isize + 1) as usize
    }

    /// The engine's half points against all the others.
    pub fn half_points(&self, engine: usize) -> usize {
        let others = (0..self.places.len()).filter(|&other| other != engine);
        others.map(|other| self.half_points_against(engine, other)).sum()
    }
}

/// A finished game for two, as format 1 stores it.
#[derive(Serialize, Deserialize)]
pub struct DuelResult {
    number: u32,
    black: Side,
    /// `None` for a draw.
    winner: Option<Side>,
    result: String,
    /// What the loser did, if it forfeited the game.
    forfeit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit_zh: Option<String>,
    moves: usize,
    #[serde(default)]
    seconds: [f64; 2],
}

impl From<&GameResult> for DuelResult {
    fn from(game: &GameResult) -> DuelResult {
        DuelResult {
            number: game.number,
            black: game.seating[0],
            winner: game.winner(),
            result: game.result.clone(),
            forfeit: game.forfeit.as_ref().map(|forfeit| forfeit.cause.clone()),
            forfeit_zh: game.forfeit.as_ref().and_then(|forfeit| forfeit.cause_zh.clone()),
            moves: game.moves,
            seconds: [game.seconds[0], game.seconds[1]],
        }
    }
}

impl From<DuelResult> for GameResult {
    fn from(duel: DuelResult) -> GameResult {
        let DuelResult { number, black, winner, result, forfeit, forfeit_zh, moves, seconds } =
            duel;
        let other = |side| if side == Side::A { Side::B } else { Side::A };
        let place = |side| if winner == Some(other(side)) { 2 } else { 1 };
        GameResult {
            number,
            seating: vec![black, other(black)],
            places: vec![place(Side::A), place(Side::B)],
            result,
            forfeit: forfeit.map(|cause| Forfeit {
                engine: winner.map_or(Side::A, other),
                cause,
                cause_zh: forfeit_zh,
            }),
            moves,
            seconds: seconds.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_round_gives_each_engine_each_seat_and_the_rounds_give_every_order() {
        let spelled = |number, seats| -> String {
            seating(number, seats).iter().map(Side::to_string).collect()
        };
        assert_eq!([1, 2, 3, 4].map(|number| spelled(number, 2)), ["AB", "BA", "AB", "BA"]);
        assert_eq!([1, 2, 3, 4].map(|number| spelled(number, 3)), ["ABC", "CAB", "BCA", "ACB"]);
        for (seats, orders) in [(3, 6), (4, 24), (6, 720)] {
            let games: Vec<String> = (1..=orders).map(|number| spelled(number, seats)).collect();
            assert_eq!(games.iter().collect::<HashSet<_>>().len(), orders as usize);
            for round in games.chunks(seats) {
                let placed = round.iter().flat_map(|game| game.char_indices());
                assert_eq!(placed.collect::<HashSet<_>>().len(), seats * seats);
            }
        }
    }
}
