//! Board sizes, points and moves, and their GTP notation.

use std::fmt;
use std::str::FromStr;

use nom::character::complete::{satisfy, u8 as number};
use nom::combinator::all_consuming;
use nom::{IResult, Parser};

/// Column letters; there is no I.
const COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";

/// A board's width and height, each from 2 to 19.
///
/// Only [`Size::rectangle`] and [`sgf::read`](super::sgf::read) with its kin give one that is not
/// square. It prints as SGF and GTP write it: `19`, or `9:13` with the width first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// A board size that we do not play.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("board size {0} is not from 2 to 19")]
pub struct SizeError(pub usize);

impl Size {
    /// 19x19.
    pub const MAX: Size = Size { width: 19, height: 19 };

    /// A square board.
    pub fn new(side: usize) -> Result<Size, SizeError> {
        Size::rectangle(side, side)
    }

    /// A board of `width` columns and `height` rows.
    pub fn rectangle(width: usize, height: usize) -> Result<Size, SizeError> {
        match [width, height].into_iter().find(|lines| !(2..=Size::MAX.side()).contains(lines)) {
            Some(lines) => Err(SizeError(lines)),
            None => Ok(Size { width: width as u8, height: height as u8 }),
        }
    }

    /// The letters of the board's columns, from the left.
    pub fn columns(self) -> &'static str {
        &COLUMNS[..self.width()]
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// Whether there are as many rows as columns.
    #[inline]
    pub const fn is_square(self) -> bool {
        self.width == self.height
    }

    /// The number of lines; of a board that is not square, the larger number.
    #[inline]
    pub const fn side(self) -> usize {
        if self.width > self.height { self.width() } else { self.height() }
    }

    /// The side of a square of the same area.
    #[inline]
    pub fn mean_side(self) -> f32 {
        (self.area() as f32).sqrt()
    }

    /// The number of points.
    #[inline]
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Every point in reading order: row by row from the top left.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> {
        let row_of_points = move |row| (0..self.width()).map(move |column| Point::new(column, row));
        (0..self.height()).rev().flat_map(row_of_points)
    }

    /// The place of `point`, which must be on the board, in reading order.
    #[inline]
    pub fn index(self, point: Point) -> usize {
        (self.height() - 1 - point.row()) * self.width() + point.column()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_square() {
            self.width.fmt(f)
        } else {
            write!(f, "{}:{}", self.width, self.height)
        }
    }
}

impl fmt::Debug for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Size({self})")
    }
}

/// An intersection. A1 is column 0 of row 0, at the bottom left, on a board of any size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    /// Bits in a row of a [`Points`](super::Points). The spare one keeps shifts from wrapping.
    pub(super) const STRIDE: usize = Size::MAX.side() + 1;

    /// The point at these coordinates.
    ///
    /// # Panics
    /// If either is 19 or more.
    #[inline]
    pub const fn new(column: usize, row: usize) -> Point {
        assert!(column < Size::MAX.side() && row < Size::MAX.side());
        Point((row * Point::STRIDE + column) as u16)
    }

    /// Counted from the left, from 0.
    #[inline]
    pub const fn column(self) -> usize {
        self.bit() % Point::STRIDE
    }

    /// Counted from the bottom, from 0.
    #[inline]
    pub const fn row(self) -> usize {
        self.bit() / Point::STRIDE
    }

    #[inline]
    pub(super) const fn bit(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) const fn from_bit(bit: usize) -> Point {
        Point(bit as u16)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", &COLUMNS[self.column()..=self.column()], self.row() + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no point.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseVertexError {
    /// Not a letter and a number.
    #[error("expected a column letter other than I and a row number, such as D4")]
    Malformed,
    /// A vertex that GTP allows, but beyond the largest board we play.
    #[error("it lies beyond T19")]
    OffBoard,
}

impl FromStr for Point {
    type Err = ParseVertexError;

    fn from_str(text: &str) -> Result<Point, ParseVertexError> {
        let letter = satisfy(|c| c.is_ascii_alphabetic() && !c.eq_ignore_ascii_case(&'I'));
        let parsed: IResult<&str, (char, u8)> = all_consuming((letter, number)).parse(text);
        let Ok((_, (letter, row @ 1..))) = parsed else { return Err(ParseVertexError::Malformed) };
        match (COLUMNS.find(letter.to_ascii_uppercase()), usize::from(row) - 1) {
            (Some(column), row) if row < Size::MAX.side() => Ok(Point::new(column, row)),
            _ => Err(ParseVertexError::OffBoard),
        }
    }
}

/// A turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A stone on this point.
    Play(Point),
    /// No stone.
    Pass,
}

impl Move {
    /// Where it puts a stone.
    #[inline]
    pub fn point(self) -> Option<Point> {
        if let Move::Play(point) = self { Some(point) } else { None }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Play(point) => point.fmt(f),
            Move::Pass => f.write_str("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = ParseVertexError;

    fn from_str(text: &str) -> Result<Move, ParseVertexError> {
        if text.eq_ignore_ascii_case("pass") {
            Ok(Move::Pass)
        } else {
            text.parse().map(Move::Play)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_round_trips_in_either_case() {
        for (index, point) in Size::MAX.points().enumerate() {
            assert_eq!(point.to_string().to_lowercase().parse(), Ok(point));
            assert_eq!(Size::MAX.index(point), index);
        }
        assert_eq!("J1".parse(), Ok(Point::new(8, 0)));
        assert_eq!("PASS".parse(), Ok(Move::Pass));
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "I5", "A0", "A", "4", "A1x", "A-1", "é1", "A999"] {
            assert_eq!(text.parse::<Point>(), Err(ParseVertexError::Malformed), "{text}");
        }
        assert_eq!("U1".parse::<Point>(), Err(ParseVertexError::OffBoard));
        assert_eq!("A20".parse::<Point>(), Err(ParseVertexError::OffBoard));
    }
}
