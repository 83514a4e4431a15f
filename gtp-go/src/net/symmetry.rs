//! The eight ways to turn and mirror a board.

use common::go::{Move, Point, Size};

/// A symmetry, numbered as KataGo does: 1 flips the rows, 2 the columns, and 4 then transposes.
///
/// A board that is not square is never transposed, so there 4 to 7 are the same as 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Symmetry; 8] = [
        Symmetry(0),
        Symmetry(1),
        Symmetry(2),
        Symmetry(3),
        Symmetry(4),
        Symmetry(5),
        Symmetry(6),
        Symmetry(7),
    ];

    /// Those that differ on a board of this size, the identity first.
    pub fn of(size: Size) -> &'static [Symmetry] {
        &Symmetry::ALL[..if size.is_square() { 8 } else { 4 }]
    }

    /// The symmetry that the low three bits of `bits` name.
    pub fn from_bits(bits: u64) -> Symmetry {
        Symmetry::ALL[(bits % 8) as usize]
    }

    /// Where a point goes.
    pub fn image(self, size: Size, point: Point) -> Point {
        let last = size.height() - 1;
        let (y, x) = self.cell_image(size, last - point.row(), point.column());
        Point::new(x, last - y)
    }

    /// Where a move goes.
    pub fn move_image(self, size: Size, mv: Move) -> Move {
        if let Move::Play(point) = mv { Move::Play(self.image(size, point)) } else { mv }
    }

    /// Moves a board of values, in reading order.
    pub fn apply<T: Copy>(self, size: Size, values: &[T]) -> Vec<T> {
        let mut moved = values.to_vec();
        self.images(size).zip(values).for_each(|(image, &value)| moved[image] = value);
        moved
    }

    /// The inverse of [`Symmetry::apply`].
    pub(super) fn undo<T: Copy>(self, size: Size, values: &[T]) -> Vec<T> {
        self.images(size).map(|image| values[image]).collect()
    }

    fn images(self, size: Size) -> impl Iterator<Item = usize> {
        let (width, height) = (size.width(), size.height());
        let cells =
            (0..height).flat_map(move |y| (0..width).map(move |x| self.cell_image(size, y, x)));
        cells.map(move |(y, x)| y * width + x)
    }

    /// The same for a row, counted from the top, and a column.
    #[inline]
    fn cell_image(self, size: Size, y: usize, x: usize) -> (usize, usize) {
        let flip = |bit: u8, line, lines| if self.0 & bit == 0 { line } else { lines - 1 - line };
        let (y, x) = (flip(1, y, size.height()), flip(2, x, size.width()));
        if self.0 & 4 == 0 || !size.is_square() { (y, x) } else { (x, y) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_eight_differ_and_each_can_be_undone() {
        let (size, board) = (Size::new(3).unwrap(), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
        let images = Symmetry::ALL.map(|symmetry| symmetry.apply(size, &board));
        assert_eq!(images.iter().collect::<HashSet<_>>().len(), 8);
        assert_eq!(images[5], [7, 4, 1, 8, 5, 2, 9, 6, 3]);
        for (symmetry, image) in Symmetry::ALL.iter().zip(&images) {
            assert_eq!(symmetry.undo(size, image), board);
            for (point, value) in size.points().zip(board) {
                assert_eq!(image[size.index(symmetry.image(size, point))], value);
            }
        }
    }

    #[test]
    fn a_rectangle_is_only_flipped() {
        let (size, board) = (Size::rectangle(3, 2).unwrap(), [1, 2, 3, 4, 5, 6]);
        let images = Symmetry::ALL.map(|symmetry| symmetry.apply(size, &board));
        assert_eq!(
            images[..4],
            [board, [4, 5, 6, 1, 2, 3], [3, 2, 1, 6, 5, 4], [6, 5, 4, 3, 2, 1]]
        );
        assert_eq!(images[..4], images[4..]);
        assert_eq!(Symmetry::ALL[3].image(size, Point::new(0, 0)), Point::new(2, 1));
    }
}
