//! The network's sums, for each position on the way from the root.

use common::games::gomoku::{Point, Size};

use super::WIDTH;

/// Black's channels, then White's: of a line, of a point, or summed over points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Channels(pub [i16; WIDTH]);

/// Numbers the columns, rows and diagonals of a board.
#[derive(Clone, Copy)]
pub struct Grid {
    columns: usize,
    rows: usize,
}

impl Grid {
    /// That of a board of this size.
    #[inline]
    pub fn new(size: Size) -> Grid {
        Grid { columns: size.columns(), rows: size.rows() }
    }

    /// The number of lines.
    #[inline(always)]
    pub fn line_count(self) -> usize {
        3 * (self.columns + self.rows) - 2
    }

    /// The lines through a point, in the order of the directions.
    #[inline(always)]
    pub fn lines(self, point: Point) -> [usize; 4] {
        let ((x, y), straight) = (point.cell(), self.columns + self.rows);
        [x, self.columns + y, straight + self.rows - 1 + x - y, 2 * straight - 1 + x + y]
    }

    /// A point's distances from the nearer side and from the nearer end.
    #[inline(always)]
    pub(super) fn margins(self, point: Point) -> (usize, usize) {
        let (x, y) = point.cell();
        (x.min(self.columns - 1 - x), y.min(self.rows - 1 - y))
    }
}

/// A stack of sums. Each layer has those of the lines, and then the one over all points.
#[derive(Clone)]
pub(crate) struct Sums {
    pub grid: Grid,
    layers: Vec<Channels>,
    /// How many of the state's changes each layer but the first accounts for.
    ends: Vec<usize>,
}

impl Sums {
    /// One layer, which accounts for no change.
    pub fn new(grid: Grid) -> Sums {
        Sums { grid, layers: vec![Channels::default(); grid.line_count() + 1], ends: Vec::new() }
    }

    /// How many changes the top layer accounts for.
    #[inline]
    pub fn end(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// The top layer's sum over the points, and its lines' sums.
    #[inline(always)]
    pub fn top(&self) -> (&Channels, &[Channels]) {
        self.layers[self.top_start()..].split_last().expect("a layer is not empty")
    }

    /// Copies the top layer, for the caller to add the changes up to `end`.
    #[inline(always)]
    pub fn push(&mut self, end: usize) -> (&mut Channels, &mut [Channels]) {
        let start = self.layers.len();
        self.layers.extend_from_within(self.top_start()..);
        self.ends.push(end);
        self.layers[start..].split_last_mut().expect("a layer is not empty")
    }

    /// Drops the top layer if it accounts for more changes than these.
    #[inline]
    pub fn take_back(&mut self, changes: usize) {
        if self.ends.pop_if(|end| *end > changes).is_some() {
            self.layers.truncate(self.top_start());
        }
    }

    #[inline(always)]
    fn top_start(&self) -> usize {
        self.layers.len() - self.grid.line_count() - 1
    }
}
