//! Sets of points.

use common::games::gomoku::{Point, Size};

/// The indices that one column takes.
pub const COLUMN: usize = u32::BITS as usize;

/// The bits that a point's index needs.
const POINT_BITS: u32 = Point::INDICES.next_power_of_two().ilog2();

/// A set of points, as a word for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points([u32; Point::INDICES / COLUMN]);

impl Points {
    /// The points of a board.
    pub fn all(size: Size) -> Points {
        let mut all = Points::default();
        size.points().for_each(|point| all.flip(point));
        all
    }

    /// Adds a point that is missing, or removes one that is there.
    #[inline]
    pub fn flip(&mut self, point: Point) {
        self.0[point.index() / COLUMN] ^= 1 << (point.index() % COLUMN);
    }

    /// Whether it holds a point.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.0[point.index() / COLUMN] >> (point.index() % COLUMN) & 1 == 1
    }

    /// Adds the points within two steps of `point`, and those three steps along its lines. Some
    /// may be off the board.
    #[inline]
    pub fn add_around(&mut self, point: Point) {
        const AROUND: [u32; 7] =
            [0b1001001, 0b0111110, 0b0111110, 0b1111111, 0b0111110, 0b0111110, 0b1001001];
        let (column, row) = (point.index() / COLUMN, point.index() % COLUMN);
        for (offset, rows) in AROUND.into_iter().enumerate() {
            if let Some(word) = self.0.get_mut((column + offset).wrapping_sub(AROUND.len() / 2)) {
                *word |= rows << row >> (AROUND.len() / 2);
            }
        }
    }

    /// Shows `visit` the points that are in `other` too, or if not `is_in` those that are not.
    #[inline]
    pub fn each(&self, is_in: bool, other: &Points, mut visit: impl FnMut(Point)) {
        for (column, (&own, &other)) in self.0.iter().zip(&other.0).enumerate() {
            let mut rows = own & if is_in { other } else { !other };
            while rows != 0 {
                visit(Point::from_index(column * COLUMN + rows.trailing_zeros() as usize));
                rows &= rows - 1;
            }
        }
    }
}

/// A point and its rating in one number, which sorts by the rating.
#[inline]
pub fn rated(point: Point, rating: i32) -> i32 {
    rating << POINT_BITS | point.index() as i32
}

/// The parts of a [`rated`] point.
#[inline]
pub fn unrated(rated: i32) -> (Point, i32) {
    (Point::from_index((rated & ((1 << POINT_BITS) - 1)) as usize), rated >> POINT_BITS)
}

/// How many columns and rows apart two points are, the larger first.
#[inline]
pub fn distance(a: Point, b: Point) -> (usize, usize) {
    let columns = (a.index() / COLUMN).abs_diff(b.index() / COLUMN);
    let rows = (a.index() % COLUMN).abs_diff(b.index() % COLUMN);
    (columns.max(rows), columns.min(rows))
}
