//! Characters in colours, at places that stay in line when some of them are two columns wide.

use common::model::Seat;
use common::picture::{Ink, Picture};
use console::{Color, Style, measure_text_width};

/// Stands in the second column of a wide character, and is not printed.
const COVERED: char = '\0';

/// Black and white themselves would vanish on one background or the other.
const SEAT_COLOURS: [Color; Seat::MOST] =
    [Color::Magenta, Color::Cyan, Color::Red, Color::Green, Color::Color256(33), Color::Yellow];

/// What a character stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Text,
    Board,
    Water,
    Mark,
    /// A seat's piece.
    Piece(Seat),
    /// One of the pieces that won the game.
    Winner(Seat),
    /// A seat's goal, den or territory.
    Ground(Seat),
}

impl Paint {
    fn style(self) -> Style {
        let of = |seat: Seat| Style::new().fg(SEAT_COLOURS[seat.index()]);
        match self {
            Paint::Text => Style::new(),
            Paint::Board => Style::new().dim(),
            Paint::Water => Style::new().color256(33),
            Paint::Mark => Style::new().green().bold(),
            Paint::Piece(seat) => of(seat).bold(),
            Paint::Winner(seat) => of(seat).bold().reverse(),
            Paint::Ground(seat) => of(seat),
        }
    }
}

/// Rows of painted characters, a column of the terminal for each.
#[derive(Default)]
pub struct Canvas {
    pub rows: Vec<Vec<(char, Paint)>>,
}

impl From<Picture> for Canvas {
    fn from(picture: Picture) -> Canvas {
        let paint = |&(character, ink): &(char, Ink)| match ink {
            Ink::Text => (character, Paint::Text),
            Ink::Board => (character, Paint::Board),
            Ink::Side(color) => (character, Paint::Piece(color.into())),
            Ink::Mark => (character, Paint::Mark),
        };
        Canvas { rows: picture.rows().iter().map(|row| row.iter().map(paint).collect()).collect() }
    }
}

impl Canvas {
    /// Writes text from a column of a row on.
    pub fn write(&mut self, (x, y): (usize, usize), text: &str, paint: Paint) {
        let columns = text.chars().flat_map(|character| {
            [character, COVERED].into_iter().take(measure_text_width(&character.to_string()))
        });
        self.rows.resize(self.rows.len().max(y + 1), Vec::new());
        let row = &mut self.rows[y];
        for (x, character) in (x..).zip(columns) {
            row.resize(row.len().max(x + 1), (' ', Paint::Text));
            row[x] = (character, paint);
        }
    }

    /// Writes text in the middle of the `width` columns that start at a place.
    pub fn centre(&mut self, (x, y): (usize, usize), width: usize, text: &str, paint: Paint) {
        self.write((x + width.saturating_sub(measure_text_width(text)) / 2, y), text, paint);
    }

    /// Changes the paint of a character that is there.
    pub fn repaint(&mut self, (x, y): (usize, usize), paint: Paint) {
        self.rows[y][x].1 = paint;
    }

    /// The rows, each with its line break.
    pub fn text(&self, is_coloured: bool) -> String {
        let styled = |run: &[(char, Paint)]| {
            let text: String = run.iter().map(|&(c, _)| c).filter(|&c| c != COVERED).collect();
            run[0].1.style().force_styling(is_coloured).apply_to(text).to_string()
        };
        let line = |row: &Vec<_>| {
            row.chunk_by(|a: &(char, Paint), b| a.1 == b.1).map(styled).collect::<String>() + "\n"
        };
        self.rows.iter().map(line).collect()
    }
}
