//! The opening book: positions that our own search has scored.
//!
//! Its file is text. After the line [`HEADER`], which holds the format's version, each line is a
//! position: the discs of the side to move and the opponent's as hexadecimal bitboards, the score
//! for the side to move in discs, and `*` if its good moves all lead to positions in the book.
//! Of the eight images of a position, only the least is listed.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use common::game::Game;
use common::reversi::{Board, Move, Position, squares};

const HEADER: &str = "Boyi Reversi book 1";

/// Scores of early positions, whichever way they are turned.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Book(BTreeMap<(u64, u64), Entry>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    score: f32,
    is_searched: bool,
}

/// Why text is no book.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BookError {
    /// Another kind of file, or another version.
    #[error("the first line is not {HEADER:?}")]
    Header,
    /// A line, counted from 1, is damaged.
    #[error("line {0}: expected two bitboards and a score")]
    Line(usize),
}

impl Book {
    /// The book inside the program.
    pub fn built_in() -> Book {
        include_str!("../../data/book.txt").parse().expect("the tests load the built-in book")
    }

    /// How many positions have their good moves in the book.
    pub fn searched(&self) -> usize {
        self.0.values().filter(|entry| entry.is_searched).count()
    }

    /// A position's good moves with their results and scores, best first; none outside the book.
    pub fn moves(&self, position: &Position) -> Vec<(Move, Position, f32)> {
        let mut moves = Vec::new();
        if self.0.get(&key(position.board())).is_some_and(|entry| entry.is_searched) {
            position.successors(|mv, after| {
                moves
                    .extend(self.0.get(&key(after.board())).map(|entry| (mv, after, -entry.score)));
            });
        }
        moves.sort_by(|a, b| b.2.total_cmp(&a.2));
        moves
    }

    /// Adds a position's good moves, each as its result and its score for the mover, and brings
    /// the scores of the positions that lead to it up to date.
    pub fn add(&mut self, position: &Position, moves: impl IntoIterator<Item = (Position, f32)>) {
        for (after, score) in moves {
            self.0.entry(key(after.board())).or_insert(Entry { score: -score, is_searched: false });
        }
        self.0.insert(key(position.board()), Entry { score: 0.0, is_searched: true });

        let searched = self.0.iter().filter(|(_, entry)| entry.is_searched);
        let mut keys: Vec<(u64, u64)> = searched.map(|(&key, _)| key).collect();
        keys.sort_by_key(|(own, other)| (own | other).count_zeros());
        for (own, other) in keys {
            let board = Board { own, other };
            let replies =
                squares(board.moves()).map(|square| board.after(square, board.flips(square)));
            let scores =
                replies.filter_map(|reply| self.0.get(&key(reply))).map(|entry| -entry.score);
            if let Some(score) = scores.reduce(f32::max) {
                self.0.insert((own, other), Entry { score, is_searched: true });
            }
        }
    }
}

fn key(board: Board) -> (u64, u64) {
    let Board { own, other } = board.canonical();
    (own, other)
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        self.0.iter().try_for_each(|((own, other), Entry { score, is_searched })| {
            writeln!(f, "{own:x} {other:x} {}{}", score + 0.0, if *is_searched { " *" } else { "" })
        })
    }
}

impl FromStr for Book {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Book, BookError> {
        let mut lines = text.lines();
        lines.next().filter(|&first| first == HEADER).ok_or(BookError::Header)?;
        let read = |line: &str| {
            let words: Vec<&str> = line.split_whitespace().collect();
            let (&[own, other, score], mark @ ([] | ["*"])) = words.split_first_chunk()? else {
                return None;
            };
            let (own, other) =
                (u64::from_str_radix(own, 16).ok()?, u64::from_str_radix(other, 16).ok()?);
            let score = score.parse().ok().filter(|score: &f32| score.abs() <= 66.0)?;
            (own & other == 0)
                .then_some(((own, other), Entry { score, is_searched: !mark.is_empty() }))
        };
        lines
            .zip(2..)
            .map(|(line, number)| read(line).ok_or(BookError::Line(number)))
            .collect::<Result<_, _>>()
            .map(Book)
    }
}
