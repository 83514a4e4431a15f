//! Boards as scenes and as text.

use std::fmt;

use super::{Board, Point, SetupError, Size, SizeError, handicap};
use crate::Color;
use crate::model::Language;
use crate::model::scene::{Cell, Mark, Piece, Region, Scene, Surface, Terrain};
use crate::picture::Picture;

pub(super) fn cell(point: Point) -> Cell {
    (point.column(), point.row())
}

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
        self.scene(last).picture(Language::English)
    }

    /// The board, with the stone on `last` marked.
    pub fn scene(&self, last: Option<Point>) -> Scene {
        let size = self.size();
        let mut scene = Scene::rectangle(Surface::Crossings, size.columns(), size.height());
        let cells = handicap::star_points(size).iter().map(cell).collect();
        scene.regions.push(Region { terrain: Terrain::Star, owner: None, cells, letter: '+' });
        let stone = |point| Some(Piece::stone(cell(point), self.at(point)?.into()));
        scene.pieces.extend(size.points().filter_map(stone));
        scene.marks.extend(last.map(|point| (cell(point), Mark::Last)));
        scene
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
