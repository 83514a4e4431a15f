//! Squares and moves, and their notation.

use std::fmt;
use std::str::FromStr;

use nom::character::complete::one_of;
use nom::combinator::all_consuming;
use nom::{IResult, Parser};

use super::entry::WORDS;
use crate::game::NotationError;

/// A square. Its index, which is also its bit in a bitboard, runs a1, b1 and so on to h8.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// The square at these coordinates, counted from 0 at a1, if it is on the board.
    #[inline]
    pub const fn new(column: usize, row: usize) -> Option<Square> {
        if column < 8 && row < 8 { Some(Square((row * 8 + column) as u8)) } else { None }
    }

    /// The square of the lowest bit of `bits`, which must have one.
    #[inline]
    pub const fn lowest(bits: u64) -> Square {
        Square(bits.trailing_zeros() as u8)
    }

    /// From 0 to 63.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but spares tables of 64 entries a bounds check.
        self.0 as usize & 63
    }

    /// A bitboard of this square alone.
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// A column letter and a row digit, at the start of `input`.
    pub(super) fn parse(input: &str) -> IResult<&str, Square> {
        let offset = |c: char, first: char| c.to_ascii_lowercase() as u8 - first as u8;
        (one_of("abcdefghABCDEFGH"), one_of("12345678"))
            .map(|(column, row)| Square(offset(row, '1') * 8 + offset(column, 'a')))
            .parse(input)
    }

    /// The places in `text` where a column letter stands before a row digit.
    pub(super) fn find(text: &str) -> impl Iterator<Item = usize> {
        let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
        (0..)
            .zip(text.as_bytes().windows(2))
            .filter_map(move |(at, pair)| is_square(pair).then_some(at))
    }
}

/// The squares of a bitboard, from a1 on.
#[inline]
pub fn squares(mut bits: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (bits != 0).then(|| Square::lowest(bits))?;
        bits &= bits - 1;
        Some(square)
    })
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 % 8), self.0 / 8 + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A disc on this square.
    Place(Square),
    /// No disc; legal only when none can be placed.
    Pass,
}

impl Move {
    /// The ways of writing a pass, longest first.
    pub(super) const PASSES: [&'static str; 4] = ["pass", "pa", "ps", "--"];
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(square) => square.fmt(f),
            Move::Pass => f.write_str("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Move, NotationError> {
        match all_consuming(Square::parse).parse(text) {
            Ok((_, square)) => Ok(Move::Place(square)),
            _ if Move::PASSES.iter().any(|pass| text.eq_ignore_ascii_case(pass)) => Ok(Move::Pass),
            _ => Err(WORDS.say("expected-move").into()),
        }
    }
}
