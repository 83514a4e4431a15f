//! Boards drawn in characters, each with an ink that a terminal may turn into a colour.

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
        let (across, down) = if layout.joined.is_some() { (4, 2) } else { (2, 1) };
        let top = usize::from(layout.downwards);
        let place = |(x, y): Cell| {
            (3 + x * across, top + down * if layout.downwards { y } else { rows - 1 - y })
        };
        let cells = || {
            (0..width * rows).map(|i| (i % width, i / width)).filter_map(|c| Some((c, glyph(c)?)))
        };

        let mut picture = Picture::default();
        for (index, letter) in layout.columns.chars().enumerate() {
            let letters_row = if layout.downwards { 0 } else { (rows - 1) * down + 1 };
            picture.put((place((index, 0)).0, letters_row), (letter, Ink::Text));
        }
        for index in 0..rows {
            for (x, digit) in format!("{:2}", index + 1).chars().enumerate() {
                picture.put((x, place((0, index)).1), (digit, Ink::Text));
            }
        }
        for (cell, own) in cells() {
            let (x, y) = place(cell);
            picture.put((x, y), own);
            let Some(joined) = layout.joined else { continue };
            for (other_x, other_y) in
                cells().filter(|&(other, _)| joined(cell, other)).map(|(c, _)| place(c))
            {
                let middle = ((x + other_x) / 2, (y + other_y) / 2);
                match (x == other_x, y == other_y, (x < other_x) == (y < other_y)) {
                    (true, _, _) => picture.put(middle, ('|', Ink::Board)),
                    (_, true, _) => (middle.0 - 1..=middle.0 + 1)
                        .for_each(|x| picture.put((x, y), ('-', Ink::Board))),
                    (_, _, falls) => {
                        picture.put(middle, (if falls { '\\' } else { '/' }, Ink::Board))
                    }
                }
            }
        }
        for (x, y) in marked.iter().copied().map(place) {
            picture.put((x - 1, y), ('(', Ink::Mark));
            picture.put((x + 1, y), (')', Ink::Mark));
        }
        picture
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
