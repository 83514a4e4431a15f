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
