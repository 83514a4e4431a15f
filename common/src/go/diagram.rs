//! Boards as text.

use std::fmt;

use super::point::COLUMNS;
use super::{Board, Point, SetupError, Size, SizeError, handicap};
use crate::Color;

/// `X` is Black, `O` White and `+` a star point, with coordinates all round.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.size().side();
        let stars = handicap::star_points(self.size());
        let letters: String = COLUMNS[..side].chars().flat_map(|letter| [' ', letter]).collect();
        writeln!(f, "  {letters}")?;
        for row in (0..side).rev() {
            write!(f, "{:2}", row + 1)?;
            for point in (0..side).map(|column| Point::new(column, row)) {
                f.write_str(match self.at(point) {
                    Some(Color::Black) => " X",
                    Some(Color::White) => " O",
                    None if stars.contains(point) => " +",
                    None => " .",
                })?;
            }
            writeln!(f, " {}", row + 1)?;
        }
        write!(f, "  {letters}")
    }
}

/// Why text shows no board.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiagramError {
    /// The number of points is no square.
    #[error("{0} points make no square board")]
    NotSquare(usize),
    /// The board is too small or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The stones make no position.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl Board {
    /// Reads rows of `X`, `O` and `.` from the top, without coordinates. White space is skipped.
    pub fn from_diagram(text: &str) -> Result<Board, DiagramError> {
        let marks: Vec<char> = text.chars().filter(|mark| !mark.is_whitespace()).collect();
        let size = Size::new(marks.len().isqrt())?;
        if size.area() != marks.len() {
            return Err(DiagramError::NotSquare(marks.len()));
        }
        let stones = size.points().zip(marks).filter_map(|(point, mark)| match mark {
            'X' => Some((Color::Black, point)),
            'O' => Some((Color::White, point)),
            _ => None,
        });
        Ok(Board::with_stones(size, stones)?)
    }
}
