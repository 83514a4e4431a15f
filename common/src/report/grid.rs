//! An empty board, laid out for drawing.

use askama::Template;

use super::Surface;

/// A board's lines and labels. As a template, it is what an SVG holds below the pieces.
#[derive(Clone, Debug, Template)]
#[template(path = "grid.html")]
pub(super) struct Grid {
    pub surface: Surface,
    /// A letter for each column.
    pub columns: String,
    pub rows: usize,
}

impl Grid {
    /// The distance between neighbours in the drawing.
    pub const STEP: usize = 20;

    /// The middle of a column or a row.
    pub fn at(&self, line: &usize) -> usize {
        (line + 2) * Grid::STEP - Grid::STEP / 2
    }

    /// The SVG's `viewBox`.
    pub fn view(&self) -> String {
        let extent = |lines: usize| (lines + 1) * Grid::STEP + Grid::STEP / 4;
        format!("0 0 {} {}", extent(self.columns.len()), extent(self.rows))
    }

    /// The SVG's classes.
    pub fn classes(&self) -> &'static str {
        if self.surface == Surface::Squares { "board" } else { "board lines" }
    }

    fn row_label(&self, row: &usize) -> usize {
        if self.surface == Surface::Squares { row + 1 } else { self.rows - row }
    }

    /// The lines, as an SVG path.
    fn path(&self) -> String {
        let (extra, first) = match self.surface {
            Surface::Lines(_) => (0, self.at(&0)),
            Surface::Squares => (1, Grid::STEP),
        };
        let [across, down] = [self.columns.len(), self.rows].map(|count| count + extra);
        let [width, height] = [across, down].map(|lines| (lines - 1) * Grid::STEP);
        let places = |lines| (0..lines).map(move |line| first + line * Grid::STEP);
        let level = places(down).map(|y| format!("M{first} {y}h{width}"));
        level.chain(places(across).map(|x| format!("M{x} {first}v{height}"))).collect()
    }
}
