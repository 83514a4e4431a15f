//! What a board looks like, for whatever draws it: a terminal, GoGui or a browser.
//!
//! Everything stands on a [`Cell`] of a lattice, which is all that text needs. A board that is round
//! or has slanting rows also gives each spot a [`Place`], for drawings.

use std::fmt::Display;

pub use super::picture::Cell;
use super::picture::{Frame, Glyph, Ink, Picture};
use super::{Language, Message, Seat};

/// Across and up, in a unit that is about the distance between neighbouring spots.
pub type Place = [f32; 2];

/// The kind of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Stones stand on the crossings of a full grid, as in Go.
    Crossings,
    /// Pieces stand in squares.
    Squares,
    /// Discs lie in squares of cloth, and row 1 is at the top, as in Reversi.
    Cloth,
    /// Pieces stand on points that the scene's links join.
    Links,
    /// Marbles sit in holes. Each row uses every other column.
    Holes,
    /// Blocks slide in a tray.
    Tray,
    /// Each row is a heap of loose stones, and row 1 is at the top.
    Heaps,
}

impl Surface {
    /// Whether row 1 is at the top.
    pub fn is_downwards(self) -> bool {
        matches!(self, Surface::Cloth | Surface::Heaps)
    }
}

/// A point, square or hole of the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    /// Its column and row.
    pub cell: Cell,
    /// As moves name it.
    pub name: String,
    /// Where a drawing puts it, if not on its cell.
    pub place: Option<Place>,
}

impl Spot {
    /// A spot that is drawn on its cell.
    pub fn new(cell: Cell, name: impl Display) -> Spot {
        Spot { cell, name: name.to_string(), place: None }
    }
}

/// A line between two spots.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The spots.
    pub ends: [Cell; 2],
    /// A drawing makes it the shorter arc around this place, if there is one.
    pub centre: Option<Place>,
}

impl Link {
    /// A link that is no arc.
    pub fn straight(a: Cell, b: Cell) -> Link {
        Link { ends: [a, b], centre: None }
    }
}

/// What sets some spots apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// A marked crossing.
    Star,
    /// Where the owner must bring its pieces.
    Goal,
    /// A river.
    Water,
    /// Where the owner's opponents are weak.
    Trap,
    /// The owner's home, which it must defend.
    Den,
    /// The way out of a tray.
    Exit,
}

/// Spots of one terrain.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// What they are.
    pub terrain: Terrain,
    /// Whose they are.
    pub owner: Option<Seat>,
    /// The spots.
    pub cells: Vec<Cell>,
    /// What text shows on the empty ones.
    pub letter: char,
}

/// A stone, marble, animal or block.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// Its lowest column and row. A click on any part of it is a click here.
    pub cell: Cell,
    /// The columns and rows that it covers.
    pub size: (usize, usize),
    /// Whose it is.
    pub owner: Option<Seat>,
    /// What text shows for it.
    pub letter: char,
    /// What is written on it, if it is unlike its owner's other pieces.
    pub name: Option<Message>,
}

impl Piece {
    /// A plain piece on one spot.
    pub fn stone(cell: Cell, owner: Seat) -> Piece {
        Piece { cell, size: (1, 1), owner: Some(owner), letter: owner.letter(), name: None }
    }

    /// Whether some part of it is on `cell`.
    pub fn covers(&self, (column, row): Cell) -> bool {
        let ((left, bottom), (width, height)) = (self.cell, self.size);
        (left..left + width).contains(&column) && (bottom..bottom + height).contains(&row)
    }
}

/// What is pointed out on a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The last move put a piece here.
    Last,
    /// The last move left this spot, or passed through it.
    Left,
    /// A move is possible here, in a game where that is hard to see.
    Possible,
    /// The side to move may not play here, although it is empty.
    Forbidden,
    /// The piece here has been lifted, by a move that is not finished.
    Lifted,
    /// The piece here is one of those that won the game.
    Winning,
    /// The stone here is dead.
    Dead,
    /// The spot counts for this seat.
    Territory(Seat),
}

/// A board and all that is on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The kind of board.
    pub surface: Surface,
    /// The letter of each column. Rows are numbered from 1.
    pub columns: String,
    /// Every spot.
    pub spots: Vec<Spot>,
    /// The lines of [`Surface::Links`].
    pub links: Vec<Link>,
    /// The spots that are special.
    pub regions: Vec<Region>,
    /// The pieces.
    pub pieces: Vec<Piece>,
    /// What is pointed out.
    pub marks: Vec<(Cell, Mark)>,
    /// What stands before each row of [`Surface::Heaps`], and after it.
    pub row_labels: Vec<[Message; 2]>,
    /// Lines that go below the board.
    pub captions: Vec<Message>,
}

impl Scene {
    /// A scene with no spots yet.
    pub fn new(surface: Surface, columns: &str) -> Scene {
        Scene {
            surface,
            columns: columns.to_owned(),
            spots: Vec::new(),
            links: Vec::new(),
            regions: Vec::new(),
            pieces: Vec::new(),
            marks: Vec::new(),
            row_labels: Vec::new(),
            captions: Vec::new(),
        }
    }

    /// An empty rectangle, whose spots are named by their column's letter and their row's number.
    pub fn rectangle(surface: Surface, columns: &str, rows: usize) -> Scene {
        let column = |(x, letter)| {
            (0..rows).map(move |y| Spot::new((x, y), format_args!("{letter}{}", y + 1)))
        };
        let spots = columns.chars().enumerate().flat_map(column).collect();
        Scene { spots, ..Scene::new(surface, columns) }
    }

    /// The scene with one more line below it.
    pub fn with_caption(mut self, caption: Message) -> Scene {
        self.captions.push(caption);
        self
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.spots.iter().map(|spot| spot.cell.1 + 1).fold(self.row_labels.len(), usize::max)
    }

    /// The piece that covers a cell.
    pub fn piece_on(&self, cell: Cell) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.covers(cell))
    }

    /// The cells that have this mark.
    pub fn marked(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        self.marks.iter().filter(move |&&(_, other)| other == mark).map(|&(cell, _)| cell)
    }

    /// The scene in characters. Brackets show the last move.
    pub fn picture(&self, language: Language) -> Picture {
        let board = if self.surface == Surface::Heaps {
            self.heaps(language)
        } else {
            self.board(self.frame())
        };
        self.captions.iter().fold(board, |picture, line| picture.with_caption(line.text(language)))
    }

    /// Where [`Scene::picture`] puts each cell.
    pub fn frame(&self) -> Frame<'_> {
        let spacing = match self.surface {
            Surface::Links => Frame::LINKED,
            Surface::Holes => Frame::STAGGERED,
            _ => Frame::COMPACT,
        };
        let (rows, downwards) = (self.rows(), self.surface.is_downwards());
        Frame { columns: &self.columns, rows, downwards, spacing }
    }

    /// The board alone, in a frame.
    pub fn board(&self, frame: Frame<'_>) -> Picture {
        let glyphs: Vec<_> = self.spots.iter().map(|s| (s.cell, self.glyph(s.cell))).collect();
        let lines: Vec<_> = self.links.iter().map(|link| link.ends).collect();
        let marked: Vec<_> = self.marked(Mark::Last).collect();
        frame.draw(&glyphs, &lines, &marked)
    }

    fn heaps(&self, language: Language) -> Picture {
        let mut picture = Picture::default();
        for (row, [before, after]) in self.row_labels.iter().enumerate() {
            let stones = self.pieces.iter().filter(|piece| piece.cell.1 == row);
            let stones: String = stones.flat_map(|piece| [' ', piece.letter]).collect();
            let parts = [
                (before.text(language), Ink::Text),
                (stones, ink(Some(Seat::WHITE))),
                (after.text(language), Ink::Mark),
            ];
            picture.push(parts.iter().flat_map(|(text, ink)| text.chars().map(|c| (c, *ink))));
        }
        picture
    }

    fn glyph(&self, cell: Cell) -> Glyph {
        let has = |mark| self.marks.contains(&(cell, mark));
        let region = self.regions.iter().find(|region| region.cells.contains(&cell));
        match (self.piece_on(cell), region) {
            (Some(piece), _) if has(Mark::Dead) => (piece.letter.to_ascii_lowercase(), Ink::Mark),
            (Some(piece), _) => (piece.letter, ink(piece.owner)),
            _ if let Some(owner) = Seat::all(2).find(|&seat| has(Mark::Territory(seat))) => {
                (if owner == Seat::BLACK { 'b' } else { 'w' }, ink(Some(owner)))
            }
            _ if has(Mark::Possible) => ('*', Ink::Mark),
            _ if has(Mark::Forbidden) => ('!', Ink::Mark),
            (None, Some(Region { owner: None, letter, .. })) => (*letter, Ink::Board),
            (None, Some(region)) => (region.letter, ink(region.owner)),
            (None, None) => (if self.surface == Surface::Links { '+' } else { '.' }, Ink::Board),
        }
    }
}

fn ink(owner: Option<Seat>) -> Ink {
    owner.and_then(Seat::color).map_or(Ink::Text, Ink::Side)
}

/// The clicks that make a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gesture {
    /// The move, as it is typed.
    pub mv: String,
    /// In order: where a piece is lifted and where it is put. A pass has none, and is a button.
    pub clicks: Vec<Cell>,
}

impl Gesture {
    /// The gesture for a move.
    pub fn new(mv: impl Display, clicks: impl IntoIterator<Item = Cell>) -> Gesture {
        Gesture { mv: mv.to_string(), clicks: clicks.into_iter().collect() }
    }
}
