//! Sets of points, as bitboards.

use std::array;
use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use super::{Point, Size};

const WORDS: usize = 6;
/// One more than the most lines that a board has.
const LINES: usize = Size::MAX.side() + 1;

/// A set of points. `|`, `&` and `-` are union, intersection and difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Points([u64; WORDS]);

/// Every point of each board, by its width and its height.
static BOARDS: [[Points; LINES]; LINES] = {
    let mut boards = [[Points::NONE; LINES]; LINES];
    let mut shape = 0;
    while shape < LINES * LINES {
        let (width, height) = (shape / LINES, shape % LINES);
        let mut index = 0;
        while index < width * height {
            let bit = Point::new(index % width, index / width).bit();
            boards[width][height].0[bit / 64] |= 1 << (bit % 64);
            index += 1;
        }
        shape += 1;
    }
    boards
};

impl Points {
    /// The empty set.
    pub const NONE: Points = Points([0; WORDS]);

    /// Every point of a board.
    #[inline]
    pub fn all(size: Size) -> Points {
        BOARDS[size.width()][size.height()]
    }

    /// Whether the set has no point.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The number of points.
    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether `point` is in the set.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.0[point.bit() / 64] >> (point.bit() % 64) & 1 == 1
    }

    /// Whether the two sets share a point.
    #[inline]
    pub fn meets(self, other: Points) -> bool {
        !(self & other).is_empty()
    }

    /// The lowest point, by row and then by column.
    #[inline]
    pub fn first(self) -> Option<Point> {
        self.iter().next()
    }

    /// The points, by row from the bottom and then by column.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Point> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let word = &mut self.0[index];
            let bit = index * 64 + word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(Point::from_bit(bit))
        })
    }

    /// Every point of the 19x19 board that is next to one in the set.
    #[inline]
    pub fn adjacent(self) -> Points {
        const ROW: usize = Point::STRIDE;
        let spread = Points(array::from_fn(|i| {
            let word = self.0[i];
            let below = if i > 0 { self.0[i - 1] } else { 0 };
            let above = if i + 1 < WORDS { self.0[i + 1] } else { 0 };
            (word << 1 | below >> 63)
                | (word >> 1 | above << 63)
                | (word << ROW | below >> (64 - ROW))
                | (word >> ROW | above << (64 - ROW))
        }));
        spread & Points::all(Size::MAX)
    }

    /// The set and all that is joined to it along lines through `within`.
    #[inline]
    pub fn flood(mut self, within: Points) -> Points {
        loop {
            let new = (self.adjacent() & within) - self;
            if new.is_empty() {
                return self;
            }
            self |= new;
        }
    }

    /// The connected parts of the set.
    #[inline]
    pub fn components(mut self) -> impl Iterator<Item = Points> {
        std::iter::from_fn(move || {
            let part = Points::from(self.first()?).flood(self);
            self -= part;
            Some(part)
        })
    }

    #[inline]
    fn zip(self, other: Points, combine: impl Fn(u64, u64) -> u64) -> Points {
        Points(array::from_fn(|i| combine(self.0[i], other.0[i])))
    }
}

impl From<Point> for Points {
    #[inline]
    fn from(point: Point) -> Points {
        let (word, bit) = (point.bit() / 64, 1 << (point.bit() % 64));
        Points(array::from_fn(|i| if i == word { bit } else { 0 }))
    }
}

/// Collects points, or sets of points, into their union.
impl<T: Into<Points>> FromIterator<T> for Points {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Points {
        parts.into_iter().fold(Points::NONE, |all, part| all | part.into())
    }
}

impl BitOr for Points {
    type Output = Points;

    #[inline]
    fn bitor(self, other: Points) -> Points {
        self.zip(other, |a, b| a | b)
    }
}

impl BitAnd for Points {
    type Output = Points;

    #[inline]
    fn bitand(self, other: Points) -> Points {
        self.zip(other, |a, b| a & b)
    }
}

impl Sub for Points {
    type Output = Points;

    #[inline]
    fn sub(self, other: Points) -> Points {
        self.zip(other, |a, b| a & !b)
    }
}

impl BitOrAssign for Points {
    #[inline]
    fn bitor_assign(&mut self, other: Points) {
        *self = *self | other;
    }
}

impl SubAssign for Points {
    #[inline]
    fn sub_assign(&mut self, other: Points) {
        *self = *self - other;
    }
}

impl fmt::Debug for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
