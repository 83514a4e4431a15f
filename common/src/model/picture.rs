//! Boards drawn in characters, each with an ink that a terminal may turn into a colour.

use std::cmp::Ordering;
use std::fmt;

use crate::Color;

/// What a character of a picture stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Coordinates and captions.
    Text,
    /// Lines and empty points.
    Board,
    /// A side's piece, or a point that is its goal.
    Side(Color),
    /// The last move, or a possible one.
    Mark,
}

/// A character and its ink.
pub type Glyph = (char, Ink);

/// A column and a row, both counted from 0.
pub type Cell = (usize, usize);

/// The usual glyph of a side's piece: `X` or `O`.
pub fn piece(color: Color) -> Glyph {
    (if color == Color::Black { 'X' } else { 'O' }, Ink::Side(color))
}

/// How a board is laid out.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    /// The letter of each column.
    pub columns: &'a str,
    /// Whether row 1 is at the top.
    pub downwards: bool,
    /// Says whether a line joins two neighbouring cells. Without it the board is drawn compactly.
    pub joined: Option<&'a dyn Fn(Cell, Cell) -> bool>,
}

/// Where a board's cells and coordinates go in a picture.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The letter of each column.
    pub columns: &'a str,
    /// The number of rows.
    pub rows: usize,
    /// Whether row 1 is at the top.
    pub downwards: bool,
    /// The characters from one cell to the next, across and down.
    pub spacing: (usize, usize),
}

impl Frame<'_> {
    /// With room for the brackets of the last move.
    pub const COMPACT: (usize, usize) = (2, 1);
    /// With room for lines.
    pub const LINKED: (usize, usize) = (4, 2);
    /// For rows that each use every other column.
    pub const STAGGERED: (usize, usize) = (1, 1);

    /// A cell's character and line in the picture.
    pub fn place(&self, (x, y): Cell) -> (usize, usize) {
        let (across, down) = self.spacing;
        (3 + x * across, if self.downwards { 1 + down * y } else { down * (self.rows - 1 - y) })
    }

    pub(super) fn draw(
        &self,
        glyphs: &[(Cell, Glyph)],
        lines: &[[Cell; 2]],
        marked: &[Cell],
    ) -> Picture {
        let mut picture = Picture::default();
        for (index, letter) in self.columns.chars().enumerate() {
            let row = if self.downwards { 0 } else { self.place((0, 0)).1 + 1 };
            picture.put((self.place((index, 0)).0, row), (letter, Ink::Text));
        }
        for index in 0..self.rows {
            for (x, digit) in format!("{:2}", index + 1).chars().enumerate() {
                picture.put((x, self.place((0, index)).1), (digit, Ink::Text));
            }
        }
        lines.iter().for_each(|ends| picture.join(ends.map(|cell| self.place(cell))));
        glyphs.iter().for_each(|&(cell, glyph)| picture.put(self.place(cell), glyph));
        for (x, y) in marked.iter().map(|&cell| self.place(cell)) {
            picture.put((x - 1, y), ('(', Ink::Mark));
            picture.put((x + 1, y), (')', Ink::Mark));
        }
        picture
    }
}

/// Rows of glyphs. It prints as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    rows: Vec<Vec<Glyph>>,
}

impl Picture {
    /// A square board with its coordinates. `glyph` is `None` off the board, and `marked` gets
    /// brackets.
    pub fn board(
        layout: Layout<'_>,
        glyph: impl Fn(Cell) -> Option<Glyph>,
        marked: &[Cell],
    ) -> Picture {
        Picture::rectangle(layout, layout.columns.len(), glyph, marked)
    }

    /// As [`Picture::board`], with any number of rows.
    pub fn rectangle(
        layout: Layout<'_>,
        rows: usize,
        glyph: impl Fn(Cell) -> Option<Glyph>,
        marked: &[Cell],
    ) -> Picture {
        let width = layout.columns.len();
        let cells = (0..width * rows).map(|i| (i % width, i / width));
        let glyphs: Vec<_> = cells.filter_map(|cell| Some((cell, glyph(cell)?))).collect();
        let pairs = glyphs.iter().flat_map(|&(a, _)| glyphs.iter().map(move |&(b, _)| [a, b]));
        let lines = layout.joined.map(|joined| pairs.filter(|&[a, b]| joined(a, b)).collect());
        let Layout { columns, downwards, .. } = layout;
        let spacing = if lines.is_some() { Frame::LINKED } else { Frame::COMPACT };
        let lines: Vec<_> = lines.unwrap_or_default();
        Frame { columns, rows, downwards, spacing }.draw(&glyphs, &lines, marked)
    }

    /// Adds a row of glyphs at the bottom.
    pub fn push(&mut self, row: impl IntoIterator<Item = Glyph>) {
        self.rows.push(row.into_iter().collect());
    }

    /// The picture with a line of text below it.
    pub fn with_caption(mut self, text: impl fmt::Display) -> Picture {
        self.push(text.to_string().chars().map(|c| (c, Ink::Text)));
        self
    }

    /// The rows, from the top.
    pub fn rows(&self) -> &[Vec<Glyph>] {
        &self.rows
    }

    /// Draws a straight line between two places.
    fn join(&mut self, mut ends: [(usize, usize); 2]) {
        ends.sort_by_key(|&(x, y)| (y, x));
        let [(top_x, top), (bottom_x, bottom)] = ends;
        if top == bottom {
            (top_x + 1..bottom_x).for_each(|x| self.put((x, top), ('-', Ink::Board)));
        }
        let stroke = match top_x.cmp(&bottom_x) {
            Ordering::Less => '\\',
            Ordering::Equal => '|',
            Ordering::Greater => '/',
        };
        for y in top + 1..bottom {
            let x = (top_x * (bottom - y) + bottom_x * (y - top)) / (bottom - top);
            self.put((x, y), (stroke, Ink::Board));
        }
    }

    fn put(&mut self, (x, y): (usize, usize), glyph: Glyph) {
        self.rows.resize(self.rows.len().max(y + 1), Vec::new());
        let row = &mut self.rows[y];
        row.resize(row.len().max(x + 1), (' ', Ink::Text));
        row[x] = glyph;
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> =
            self.rows.iter().map(|row| row.iter().map(|&(c, _)| c).collect()).collect();
        f.write_str(&lines.join("\n"))
    }
}
