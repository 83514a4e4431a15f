//! A square board with a mistake and the better line on it.

use crate::Color;

/// A column and a row, counted from the top left.
pub type Spot = (usize, usize);

/// How a board looks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Stones stand on the lines, of which these crossings are marked. Row 1 is at the bottom.
    Lines(Vec<Spot>),
    /// Discs lie in the squares. Row 1 is at the top.
    Squares,
}

/// A position, the move played in it, and the engine's line.
#[derive(Clone, Debug)]
pub struct Diagram {
    /// The kind of board.
    pub surface: Surface,
    /// A letter for each column; there are as many rows.
    pub columns: String,
    /// The pieces.
    pub stones: Vec<(Spot, Color)>,
    /// The move played, unless it is a pass.
    pub played: Option<Spot>,
    /// The engine's moves, each on an empty spot of its own and with its number in the line.
    pub line: Vec<(Spot, Color, usize)>,
}

impl Diagram {
    /// The distance between neighbours in the drawing.
    const STEP: usize = 20;

    pub(super) fn side(&self) -> usize {
        self.columns.len()
    }

    /// The middle of a column or a row.
    pub(super) fn at(&self, line: &usize) -> usize {
        (line + 2) * Diagram::STEP - Diagram::STEP / 2
    }

    pub(super) fn extent(&self) -> usize {
        (self.side() + 1) * Diagram::STEP + Diagram::STEP / 4
    }

    pub(super) fn row_label(&self, row: &usize) -> usize {
        if self.surface == Surface::Squares { row + 1 } else { self.side() - row }
    }

    /// The grid, as an SVG path.
    pub(super) fn grid(&self) -> String {
        let (lines, first) = match self.surface {
            Surface::Lines(_) => (self.side(), self.at(&0)),
            Surface::Squares => (self.side() + 1, Diagram::STEP),
        };
        let length = (lines - 1) * Diagram::STEP;
        let places = (0..lines).map(|line| first + line * Diagram::STEP);
        places.map(|at| format!("M{first} {at}h{length}M{at} {first}v{length}")).collect()
    }
}
