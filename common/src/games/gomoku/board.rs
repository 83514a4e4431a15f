//! Points and stones, and what each rule makes of a line of them.

use super::WORDS;
use crate::Color;
use crate::model::Message;
use crate::model::scene::Cell;

/// The steps of [`Point::index`] up a column, along a row, and along the two diagonals.
pub const DIRECTIONS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, STRIDE as isize - 1];

const STRIDE: usize = 32;
const FIVE: usize = 5;

/// Which runs of stones win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Five or more.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Exactly five for Black, who has forbidden points, and five or more for White.
    Renju,
    /// Exactly five, unless enemy stones close both ends.
    Caro,
    /// As Caro, and also six or more. Only Gomocup's protocol asks for it.
    CaroWithOverlines,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Rule; 5] =
        [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroWithOverlines];

    /// Its number in Gomocup's `INFO rule`.
    pub const fn code(self) -> u8 {
        [0, 1, 4, 9, 8][self as usize]
    }

    /// Whether a run of `length` stones wins. It `is_closed` if enemy stones stand at both its ends.
    #[inline]
    pub fn wins(self, color: Color, length: usize, is_closed: bool) -> bool {
        match (self, color) {
            (Rule::Freestyle, _) | (Rule::Renju, Color::White) => length >= FIVE,
            (Rule::Standard, _) | (Rule::Renju, Color::Black) => length == FIVE,
            (Rule::Caro, _) => length == FIVE && !is_closed,
            (Rule::CaroWithOverlines, _) => length > FIVE || length == FIVE && !is_closed,
        }
    }
}

/// A board's columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size(u8, u8);

impl Size {
    /// The fewest columns or rows.
    pub const LEAST: usize = 5;
    /// The most.
    pub const MOST: usize = 22;
    /// 15x15.
    pub const USUAL: Size = Size(15, 15);

    /// A rectangle.
    pub fn new(columns: usize, rows: usize) -> Result<Size, Message> {
        if [columns, rows].iter().all(|side| (Size::LEAST..=Size::MOST).contains(side)) {
            return Ok(Size(columns as u8, rows as u8));
        }
        Err(WORDS.say("bad-size").count("least", Size::LEAST).count("most", Size::MOST))
    }

    /// A square.
    pub fn square(side: usize) -> Result<Size, Message> {
        Size::new(side, side)
    }

    /// The number of columns.
    pub const fn columns(self) -> usize {
        self.0 as usize
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.1 as usize
    }

    /// The point in this column and row, both from 0, if it is on the board.
    pub fn point(self, column: usize, row: usize) -> Option<Point> {
        (column < self.columns() && row < self.rows()).then(|| Point::new(column, row))
    }

    /// The middle point.
    pub fn centre(self) -> Point {
        Point::new(self.columns() / 2, self.rows() / 2)
    }

    /// Every point, in order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.columns()).flat_map(move |x| (0..self.rows()).map(move |y| Point::new(x, y)))
    }
}

/// A crossing, with a1 at the bottom left. Points sort by column, then by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    /// Every index is below this.
    pub const INDICES: usize = STRIDE * (Size::MOST + 2);

    /// The point in this column and row, both below [`Size::MOST`].
    #[inline]
    pub const fn new(column: usize, row: usize) -> Point {
        assert!(column < Size::MOST && row < Size::MOST);
        Point(((column + 1) * STRIDE + row + 1) as u16)
    }

    /// The point whose [index](Point::index) this is.
    #[inline]
    pub const fn from_index(index: usize) -> Point {
        Point(index as u16)
    }

    /// Its place in an array that leaves a border around the board.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its column and row, from 0.
    #[inline]
    pub const fn cell(self) -> Cell {
        (self.index() / STRIDE - 1, self.index() % STRIDE - 1)
    }

    /// The point at a multiple of one of the [`DIRECTIONS`], which must not be beyond the border.
    #[inline]
    pub const fn step(self, offset: isize) -> Point {
        Point(self.0.wrapping_add_signed(offset as i16))
    }
}

/// Why Renju forbids Black a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once.
    DoubleFour,
    /// Two real threes at once.
    DoubleThree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Content {
    Stone(Color),
    Empty,
    Border,
}

/// An unbroken line of one colour.
#[derive(Clone, Copy)]
struct Run {
    length: usize,
    /// The points just beyond it.
    ends: [Point; 2],
}

/// Stones on a board, whoever is to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    contents: [Content; Point::INDICES],
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Board {
        let mut board = Board { size, contents: [Content::Border; _] };
        size.points().for_each(|point| board.set(point, None));
        board
    }

    /// Its columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on a point.
    #[inline]
    pub fn stone(&self, point: Point) -> Option<Color> {
        if let Content::Stone(color) = self.contents[point.index()] { Some(color) } else { None }
    }

    /// Whether a point is on the board, and has no stone.
    #[inline]
    pub fn is_empty(&self, point: Point) -> bool {
        self.contents[point.index()] == Content::Empty
    }

    /// Puts a stone on a point of the board, or clears it.
    #[inline]
    pub fn set(&mut self, point: Point, stone: Option<Color>) {
        self.contents[point.index()] = stone.map_or(Content::Empty, Content::Stone);
    }

    /// Puts a stone on a point, or says why there is no room for it.
    pub fn place(&mut self, point: Point, color: Color) -> Result<(), Message> {
        let refusal = match self.contents[point.index()] {
            Content::Stone(_) => crate::model::WORDS.say("occupied"),
            Content::Border => crate::model::WORDS.say("off-board"),
            Content::Empty => {
                self.set(point, Some(color));
                return Ok(());
            }
        };
        Err(refusal.with("point", point))
    }

    /// One side's stones, in order.
    pub fn stones(&self, color: Color) -> impl Iterator<Item = Point> {
        self.size.points().filter(move |&point| self.stone(point) == Some(color))
    }

    /// The empty points, in order.
    pub fn empties(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.is_empty(point))
    }

    /// Whether a stone of this colour on `point` is, or would be, part of a winning run.
    pub fn wins(&self, rule: Rule, point: Point, color: Color) -> bool {
        DIRECTIONS.iter().any(|&direction| {
            let Run { length, ends } = self.run(point, direction, color);
            rule.wins(color, length, ends.iter().all(|&end| self.stone(end).is_some()))
        })
    }

    /// Why Renju forbids Black this empty point, if it does.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        self.clone().judge(point).err()
    }

    /// Whether a black stone on this empty point makes five, unless it is a foul.
    fn judge(&mut self, point: Point) -> Result<bool, Foul> {
        let runs =
            DIRECTIONS.map(|direction| (direction, self.run(point, direction, Color::Black)));
        if runs.iter().any(|(_, run)| run.length == FIVE) {
            return Ok(true);
        } else if runs.iter().any(|(_, run)| run.length > FIVE) {
            return Err(Foul::Overline);
        }
        self.set(point, Some(Color::Black));
        let foul = self.double(runs);
        self.set(point, None);
        foul.map_or(Ok(false), Err)
    }

    /// Whether the runs through a black stone hold two fours, or two real threes.
    fn double(&mut self, runs: [(isize, Run); 4]) -> Option<Foul> {
        let (mut fours, mut straightening) = (0, [[None; 2]; 4]);
        for ((direction, run), points) in runs.into_iter().zip(&mut straightening) {
            match self.completions(run, direction) {
                0 => *points = run.ends.map(|end| self.straightens(end, direction).then_some(end)),
                // A straight four is one four, although two points complete it.
                _ if run.length == FIVE - 1 => fours += 1,
                count => fours += count,
            }
        }
        if fours >= 2 {
            return Some(Foul::DoubleFour);
        }
        let apparent = straightening.iter().filter(|points| **points != [None; 2]).count();
        let is_real = |points: &&[Option<Point>; 2]| {
            points.iter().flatten().any(|&point| self.judge(point) == Ok(false))
        };
        let is_double = apparent >= 2 && straightening.iter().filter(is_real).count() >= 2;
        is_double.then_some(Foul::DoubleThree)
    }

    /// How many ends of a black run would make it exactly five.
    fn completions(&self, run: Run, direction: isize) -> usize {
        let is_five = |end| self.run(end, direction, Color::Black).length == FIVE;
        run.ends.into_iter().filter(|&end| self.is_empty(end) && is_five(end)).count()
    }

    /// Whether a black stone on `point` would make a straight four.
    fn straightens(&self, point: Point, direction: isize) -> bool {
        self.is_empty(point) && {
            let Run { length, ends: [low, high] } = self.run(point, direction, Color::Black);
            let is_open = |end: Point, outwards| {
                self.is_empty(end) && self.stone(end.step(outwards)) != Some(Color::Black)
            };
            length == FIVE - 1 && is_open(low, -direction) && is_open(high, direction)
        }
    }

    /// The run through `point`, as if that held a stone of this colour.
    fn run(&self, point: Point, direction: isize, color: Color) -> Run {
        let mut length = 1;
        let ends = [-direction, direction].map(|offset| {
            let mut end = point.step(offset);
            while self.stone(end) == Some(color) {
                (end, length) = (end.step(offset), length + 1);
            }
            end
        });
        Run { length, ends }
    }
}
