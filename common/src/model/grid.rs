//! What the games on a small board of lines share: points, steps, and their notation.

use std::fmt;
use std::str::FromStr;

use nom::character::complete::{char, one_of};
use nom::combinator::all_consuming;
use nom::multi::separated_list1;
use nom::{IResult, Parser};

use crate::Color;
use crate::game::{Game, NotationError};
use crate::model::scene::{Gesture, Link, Mark, Piece, Region, Scene, Spot, Surface, Terrain};
use crate::model::{Message, Seat, WORDS};
use crate::picture::{Cell, Glyph, Ink};

const COLUMNS: &str = "abcdefgh";

/// A point of a board of up to 8x8, with a1 at the bottom left. Points sort as their names do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u8);

impl Point {
    /// The point in this column and row, both from 0 to 7.
    #[inline]
    pub const fn new(column: usize, row: usize) -> Point {
        assert!(column < 8 && row < 8);
        Point((column * 8 + row) as u8)
    }

    /// Its column and row.
    #[inline]
    pub const fn cell(self) -> Cell {
        (self.0 as usize / 8, self.0 as usize % 8)
    }

    /// A set of this point alone. A column is a byte, so up is a shift by 1 and right by 8.
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self.0
    }

    /// The steps across and up, in either direction, from here to `other`.
    pub fn distance(self, other: Point) -> (usize, usize) {
        (self.cell().0.abs_diff(other.cell().0), self.cell().1.abs_diff(other.cell().1))
    }
}

/// The points of a set, in order.
#[inline]
pub fn points(mut set: u64) -> impl Iterator<Item = Point> {
    std::iter::from_fn(move || {
        let point = (set != 0).then(|| Point(set.trailing_zeros() as u8))?;
        set &= set - 1;
        Some(point)
    })
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (column, row) = self.cell();
        write!(f, "{}{}", &COLUMNS[column..=column], row + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Point, NotationError> {
        Ok(read_point(text)?)
    }
}

/// Reads a point, such as `b2`.
pub(crate) fn read_point(text: &str) -> Result<Point, Message> {
    match joined_by(',', text).as_deref() {
        Some(&[point]) => Ok(point),
        _ => Err(WORDS.say("expected-a-point").with("text", format!("{text:.20}"))),
    }
}

/// Reads points with `separator` between them, such as `a1-b2`.
pub(crate) fn joined_by(separator: char, text: &str) -> Option<Vec<Point>> {
    let index = |c: char, first: char| (c.to_ascii_lowercase() as u8 - first as u8).into();
    let point = (one_of("abcdefghABCDEFGH"), one_of("12345678"))
        .map(|(column, row)| Point::new(index(column, 'a'), index(row, '1')));
    let parsed: IResult<&str, _> =
        all_consuming(separated_list1(char(separator), point)).parse(text);
    parsed.ok().map(|(_, points)| points)
}

/// Reads both sides' pieces, such as `a1,b2` or `-` for none. Each must be on a point `allowed`.
pub(crate) fn read_pieces(texts: [&str; 2], allowed: [u64; 2]) -> Result<[u64; 2], Message> {
    let mut sets = [0; 2];
    for (side, text) in texts.into_iter().enumerate().filter(|&(_, text)| text != "-") {
        let unreadable = || WORDS.say("expected-a-list").with("text", format!("{text:.30}"));
        for point in joined_by(',', text).ok_or_else(unreadable)? {
            if allowed[side] & point.bit() == 0 {
                let refusal = WORDS.say("not-its-place").about("side", Seat::new(side).name());
                return Err(refusal.with("point", point));
            } else if (sets[0] | sets[1]) & point.bit() != 0 {
                return Err(WORDS.say("point-shared").with("point", point));
            }
            sets[side] |= point.bit();
        }
    }
    Ok(sets)
}

/// The inverse of [`read_pieces`], for one side.
pub(crate) fn write_pieces(set: u64) -> String {
    let names: Vec<String> = points(set).map(|point| point.to_string()).collect();
    if names.is_empty() { "-".to_owned() } else { names.join(",") }
}

/// A piece going from one point to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// Where it was.
    pub from: Point,
    /// Where it goes.
    pub to: Point,
}

impl Step {
    /// The two points, as a set.
    #[inline]
    pub fn bits(self) -> u64 {
        self.from.bit() | self.to.bit()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl FromStr for Step {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Step, NotationError> {
        Ok(read_step(text)?)
    }
}

/// Reads a step, such as `c3-b3`.
pub(crate) fn read_step(text: &str) -> Result<Step, Message> {
    match joined_by('-', text).as_deref() {
        Some(&[from, to]) => Ok(Step { from, to }),
        _ => Err(WORDS.say("expected-a-step")),
    }
}

/// A game whose pieces stand on the points of a small board, so that a GUI can show it.
pub trait GridGame: Game {
    /// The side of the square that holds the board.
    const SIDE: usize;
    /// The points of the board.
    const POINTS: u64;

    /// One side's pieces.
    fn pieces(&self, color: Color) -> u64;

    /// The points that a move touches, in order: where each piece is lifted and where it is put.
    fn touched(mv: Self::Move) -> Vec<Point>;

    /// Every spelling of every legal move.
    fn spellings(&self) -> Vec<Self::Move> {
        self.moves()
    }

    /// Points with a letter of their own on the board: pieces unlike others, and goals.
    fn labels(&self) -> Vec<(Point, Glyph)> {
        Vec::new()
    }
}

/// A position with its lines and labels, and the last move marked.
pub fn scene<G: GridGame>(
    position: &G,
    last: Option<G::Move>,
    joined: impl Fn(Point, Point) -> bool,
) -> Scene {
    let mut scene = Scene::new(Surface::Links, &COLUMNS[..G::SIDE]);
    for point in points(G::POINTS) {
        scene.spots.push(Spot::new(point.cell(), point));
        let neighbours = points(G::POINTS).filter(|&other| other > point);
        let neighbours = neighbours.filter(|&other| joined(point, other) || joined(other, point));
        scene.links.extend(neighbours.map(|other| Link::straight(point.cell(), other.cell())));
    }
    for color in Color::BOTH {
        let pieces = points(position.pieces(color));
        scene.pieces.extend(pieces.map(|point| Piece::stone(point.cell(), color.into())));
    }
    for (point, (letter, ink)) in position.labels() {
        let owner = if let Ink::Side(color) = ink { Some(color.into()) } else { None };
        let cells = vec![point.cell()];
        match scene.pieces.iter_mut().find(|piece| piece.cell == point.cell()) {
            Some(piece) => piece.letter = letter,
            None => scene.regions.push(Region { terrain: Terrain::Goal, owner, cells, letter }),
        }
    }
    for cell in last.map(G::touched).unwrap_or_default().into_iter().map(Point::cell) {
        let mark = if scene.piece_on(cell).is_some() { Mark::Last } else { Mark::Left };
        scene.marks.push((cell, mark));
    }
    scene
}

/// Every spelling of every legal move, with a click for each point that it touches.
pub(crate) fn gestures<G: GridGame>(position: &G) -> Vec<Gesture> {
    let clicks = |mv| G::touched(mv).into_iter().map(Point::cell);
    position.spellings().into_iter().map(|mv| Gesture::new(mv, clicks(mv))).collect()
}
