//! The points, moves and positions of a race as text.

use std::fmt;

use nom::character::complete::{char, satisfy, u8 as number};
use nom::combinator::{all_consuming, map_opt};
use nom::multi::separated_list1;
use nom::{IResult, Parser};

use super::{Board, Position, Slot, Slots, WORDS};
use crate::model::scene::Cell;
use crate::model::{self, Message, Seat};

/// A point by its name. It may be off the board. Points sort by letter, then by number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub(crate) column: u8,
    pub(crate) row: u8,
}

impl Point {
    /// The point in this column and row, both counted from 0.
    pub(crate) const fn new(column: u8, row: u8) -> Point {
        Point { column, row }
    }

    /// Its column and row.
    #[inline]
    pub fn cell(self) -> Cell {
        (self.column.into(), self.row.into())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}

/// A turn. Chains of hops with the same ends are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A step or a chain of hops, written `k3-m5`.
    Go {
        /// Where the piece was.
        from: Point,
        /// Where it stops.
        to: Point,
    },
    /// The turn of a seat that has no move.
    Pass,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Go { from, to } => write!(f, "{from}-{to}"),
            Move::Pass => f.write_str("pass"),
        }
    }
}

/// Reads points with `separator` between them, such as `k3-m5-o7`.
pub(super) fn read_points(separator: char, text: &str) -> Option<Vec<Point>> {
    let point =
        map_opt((satisfy(|c| c.is_ascii_alphabetic()), number), |(letter, row): (char, u8)| {
            Some(Point::new(letter.to_ascii_lowercase() as u8 - b'a', row.checked_sub(1)?))
        });
    let parsed: IResult<&str, _> =
        all_consuming(separated_list1(char(separator), point)).parse(text);
    parsed.ok().map(|(_, points)| points)
}

/// A point's slot, or the message that it has none.
pub(super) fn slot(board: &Board, point: Point) -> Result<Slot, Message> {
    board.slot(point).ok_or_else(|| model::WORDS.say("off-board").with("point", point))
}

/// Each seat's pieces, then the turns made.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for seat in Seat::all(self.board().seats()) {
            let mut points: Vec<_> =
                self.army(seat).iter().map(|s| self.board().point(s)).collect();
            points.sort();
            let names: Vec<String> = points.iter().map(Point::to_string).collect();
            write!(f, "{} ", names.join(","))?;
        }
        write!(f, "{}", self.turns())
    }
}

/// Reads a position on this board.
pub(super) fn read_position(board: &'static Board, text: &str) -> Result<Position, Message> {
    let seats = board.seats();
    let words: Vec<&str> = text.split_whitespace().collect();
    if words.len() != seats + 1 {
        return Err(WORDS.say("position-words").count("seats", seats).count("found", words.len()));
    }
    let mut armies = Vec::new();
    for (seat, word) in Seat::all(seats).zip(&words) {
        armies.push(read_army(board, seat, word, &armies)?);
    }
    let (limit, turns) = (board.turn_limit(), words[seats]);
    let bad_turns =
        || WORDS.say("bad-turns").with("limit", limit).with("text", format!("{turns:.20}"));
    let turns = turns.parse().ok().filter(|&turns| turns <= limit).ok_or_else(bad_turns)?;

    let position = Position::new(board, &armies, turns);
    let mut finishers = Seat::all(seats).filter(|&seat| position.has_finished(seat));
    match finishers.next().zip(finishers.next()) {
        Some((one, other)) => {
            Err(WORDS.say("two-winners").about("one", one.name()).about("other", other.name()))
        }
        None => Ok(position),
    }
}

fn read_army(board: &Board, seat: Seat, text: &str, others: &[Slots]) -> Result<Slots, Message> {
    let unreadable =
        || WORDS.say("bad-points").about("side", seat.name()).with("text", format!("{text:.80}"));
    let mut army = Slots::default();
    for point in read_points(',', text).ok_or_else(unreadable)? {
        let slot = slot(board, point)?;
        if others.iter().chain([&army]).any(|pieces| pieces.contains(slot)) {
            return Err(model::WORDS.say("point-shared").with("point", point));
        }
        army.toggle(slot);
    }
    if army.len() != board.pieces() {
        let message = WORDS.say("piece-count").about("side", seat.name());
        return Err(message.count("due", board.pieces()).count("found", army.len()));
    }
    Ok(army)
}
