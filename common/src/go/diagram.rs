//! Boards as text.

use std::fmt;

use super::{Board, Point, SetupError, Size, SizeError, handicap};
use crate::Color;
use crate::picture::{Ink, Layout, Picture, piece};

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture(None).fmt(f)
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
    /// `X` is Black, `O` White and `+` a star point. The stone on `last` is marked.
    pub fn picture(&self, last: Option<Point>) -> Picture {
        let stars = handicap::star_points(self.size());
        let glyph = |(column, row)| {
            let point = Point::new(column, row);
            Some(
                self.at(point)
                    .map_or((if stars.contains(point) { '+' } else { '.' }, Ink::Board), piece),
            )
        };
        let layout = Layout { columns: self.size().columns(), downwards: false, joined: None };
        let last = last.map(|point| (point.column(), point.row()));
        Picture::rectangle(layout, self.size().height(), glyph, last.as_slice())
    }

    /// Reads a square of `X`, `O` and `.` row by row from the top. White space is skipped.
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
