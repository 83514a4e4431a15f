//! The traits of a game: [`Playable`] for its rules, and [`Presented`] for what people see of it.
//!
//! Go has neither. It has superko, moves out of turn and disputed scoring, and so a table of its own.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::game::Game;
use super::picture::Picture;
use super::scene::{Gesture, Scene};
use super::{Heading, Message, Record, Seat, Standing};
use crate::records::script;

/// Why some text was not taken as a move.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// It is not in the game's notation.
    #[error("{0}")]
    Unreadable(Message),
    /// The rules forbid it.
    #[error("{0}")]
    Illegal(Message),
}

impl From<Refusal> for Message {
    fn from((Refusal::Unreadable(why) | Refusal::Illegal(why)): Refusal) -> Message {
        why
    }
}

/// A position of a game for any number of seats. It holds its own set-up, such as the board's size,
/// and prints as a single line.
pub trait Playable: Clone + Debug + Eq + Hash + Display {
    /// A move; a pass is one too. It prints in lower case.
    type Move: Copy + Debug + Eq + Display;

    /// The game's name in files and for GUIs: one capitalised word.
    const NAME: &'static str;
    /// How moves and positions are written, in a line.
    const NOTATION: &'static str;
    /// The pass, in a game whose records and clients may leave forced passes out.
    const SILENT_PASS: Option<Self::Move> = None;
    /// The occurrence of a position that draws the game. A [`Record`] applies this.
    const DRAWING_REPETITION: Option<usize> = None;

    /// How many play. A puzzle has one.
    fn seats(&self) -> usize {
        2
    }

    /// Whose turn it is.
    fn seat_to_move(&self) -> Seat;

    /// Shows `visit` every legal move. There are none once the game is over.
    fn each_move(&self, visit: impl FnMut(Self::Move));

    /// The position after a move that is known to be legal.
    fn after(&self, mv: Self::Move) -> Self;

    /// The position after a move, or why it may not be made.
    fn play(&self, mv: Self::Move) -> Result<Self, Message>;

    /// How the game ended, if it has.
    fn standing(&self) -> Option<Standing>;

    /// Reads a move in any letter case. [`Playable::play`] judges it, unless its spelling says more
    /// than the move holds, as a chain of hops does.
    fn read_move(&self, text: &str) -> Result<Self::Move, Refusal>;

    /// Reads a position with this one's set-up.
    fn read_position(&self, text: &str) -> Result<Self, Message>;

    /// The board as English text, with the move that led here marked if it is given.
    fn picture(&self, last: Option<Self::Move>) -> Picture;

    /// By how much a finished game was won, in a game that keeps such a count.
    fn margin(&self) -> Option<u32> {
        None
    }

    /// Whether this is `earlier` once more, leaving aside any count of moves.
    fn repeats(&self, earlier: &Self) -> bool {
        self == earlier
    }

    /// Shows `visit` every legal move and its result.
    #[inline]
    fn successors(&self, mut visit: impl FnMut(Self::Move, Self)) {
        self.each_move(|mv| visit(mv, self.after(mv)));
    }

    /// The number of legal moves.
    #[inline]
    fn move_count(&self) -> u64 {
        let mut count = 0;
        self.each_move(|_| count += 1);
        count
    }

    /// The legal moves.
    fn moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.each_move(|mv| moves.push(mv));
        moves
    }
}

/// What people see of a game, and how its files and engines differ from the usual.
pub trait Presented: Playable + Send + 'static {
    /// Commands that prepare an engine, and are sent if it lists them.
    const GREETING: &'static [&'static str] = &[];

    /// The board, with the move that led here marked if it is given.
    fn scene(&self, last: Option<Self::Move>) -> Scene;

    /// The clicks that make each legal move. No move's clicks may be the start of another's.
    fn gestures(&self) -> Vec<Gesture>;

    /// Why the game ended as it did, in sentences. It is asked of finished games only.
    fn ending(&self) -> Vec<Message>;

    /// Why a move is illegal, if it is. A [`Game`] must say so here to be translated.
    fn objection(&self, mv: Self::Move) -> Option<Message> {
        self.play(mv).err()
    }

    /// The moves that a random opening chooses from.
    fn opening_moves(&self) -> Vec<Self::Move> {
        self.moves()
    }

    /// The moves on a line of a file of openings. They need not be legal.
    fn split_opening(line: &str) -> Result<Vec<String>, Message> {
        Ok(line.split_whitespace().map(str::to_owned).collect())
    }

    /// The extension and the text of a file that holds a game. This is the usual start.
    fn write_record(&self, record: &Record<Self>, heading: &Heading<'_>) -> (&'static str, String) {
        ("txt", script::write(self, record, heading))
    }

    /// The game in a file. This is the usual start.
    fn read_record(&self, bytes: &[u8]) -> Result<Record<Self>, Message> {
        script::read(self, bytes)
    }

    /// The entry's options that a file in a format of the game's own settles, each with its value.
    fn options_in(&self, _bytes: &[u8]) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}

impl<G: Game> Playable for G {
    type Move = G::Move;

    const NAME: &'static str = G::NAME;
    const NOTATION: &'static str = G::NOTATION;
    const SILENT_PASS: Option<G::Move> = G::SILENT_PASS;
    const DRAWING_REPETITION: Option<usize> = G::DRAWING_REPETITION;

    #[inline]
    fn seat_to_move(&self) -> Seat {
        self.to_move().into()
    }

    #[inline]
    fn each_move(&self, mut visit: impl FnMut(G::Move)) {
        Game::successors(self, |mv, _| visit(mv));
    }

    fn after(&self, mv: G::Move) -> G {
        Game::play(self, mv).expect("the move is legal")
    }

    fn play(&self, mv: G::Move) -> Result<G, Message> {
        Game::play(self, mv).map_err(Message::verbatim)
    }

    fn standing(&self) -> Option<Standing> {
        self.outcome().map(Standing::from)
    }

    fn read_move(&self, text: &str) -> Result<G::Move, Refusal> {
        G::move_from_text(text).map_err(Refusal::Unreadable)
    }

    fn read_position(&self, text: &str) -> Result<G, Message> {
        G::from_text(text)
    }

    fn picture(&self, last: Option<G::Move>) -> Picture {
        Game::picture(self, last)
    }

    fn margin(&self) -> Option<u32> {
        Game::margin(self)
    }

    #[inline]
    fn successors(&self, visit: impl FnMut(G::Move, G)) {
        Game::successors(self, visit);
    }

    #[inline]
    fn move_count(&self) -> u64 {
        Game::move_count(self)
    }

    fn moves(&self) -> Vec<G::Move> {
        Game::moves(self)
    }
}

/// The number of sequences of exactly `depth` moves, or `None` if `stopped` said to give up.
pub fn perft<G: Playable>(position: &G, depth: u32, stopped: &impl Fn() -> bool) -> Option<u64> {
    match depth {
        0 => Some(1),
        1 => Some(position.move_count()),
        4.. if stopped() => None,
        _ => {
            let mut total = Some(0_u64);
            position.successors(|_, next| {
                total = total.and_then(|sum| sum.checked_add(perft(&next, depth - 1, stopped)?));
            });
            total
        }
    }
}
