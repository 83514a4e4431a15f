//! The trait of a game for two with a single start. Every such game is also
//! [`Playable`](super::Playable), which is the trait for a new game.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

pub use super::playable::perft;
pub use super::record::Record;
use super::{Message, WORDS};
use crate::picture::Picture;
use crate::{Color, ParseColorError};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side won.
    Win(Color),
    /// Neither did.
    Draw,
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Win(color) => Display::fmt(color, f),
            Outcome::Draw => f.write_str("draw"),
        }
    }
}

/// Why a move may not be made, in words for a player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(pub String);

impl IllegalMove {
    /// No move is legal any more.
    pub fn game_over() -> IllegalMove {
        IllegalMove("the game is over".into())
    }
}

/// Why text is no move or no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(pub String);

impl From<ParseColorError> for NotationError {
    fn from(error: ParseColorError) -> NotationError {
        NotationError(format!("{error} for the side to move"))
    }
}

/// Reads the last word of a position.
pub(crate) fn side_to_move(text: &str) -> Result<Color, Message> {
    text.parse().map_err(|_| WORDS.say("expected-side"))
}

/// Splits a position's text into as many words as `example` has.
pub(crate) fn fields<'a, const N: usize>(
    text: &'a str,
    example: &str,
) -> Result<[&'a str; N], Message> {
    let words: Vec<&str> = text.split_whitespace().take(N + 1).collect();
    words
        .try_into()
        .map_err(|_| WORDS.say("expected-words").count("words", N).with("example", example))
}

/// A position of a game for two. `Default` is the start; the text form is a single line.
pub trait Game:
    Clone + Debug + Default + Eq + Hash + Display + FromStr<Err = NotationError>
{
    /// A move; a pass is one too. It prints in lower case.
    type Move: Copy + Debug + Eq + Display + FromStr<Err = NotationError>;

    /// The game's name, capitalised, as GUIs know it.
    const NAME: &'static str;
    /// How moves and positions are written, in a line.
    const NOTATION: &'static str;
    /// The pass, in a game whose records and clients may leave forced passes out.
    const SILENT_PASS: Option<Self::Move> = None;
    /// The occurrence of a position that draws the game. A [`Record`] applies this.
    const DRAWING_REPETITION: Option<usize> = None;

    /// Whose turn it is.
    fn to_move(&self) -> Color;

    /// Shows `visit` every legal move and its result. There are none once the game is over.
    fn successors(&self, visit: impl FnMut(Self::Move, Self));

    /// The position after a move, in any of its legal spellings.
    fn play(&self, mv: Self::Move) -> Result<Self, IllegalMove>;

    /// How the game ended, if it has.
    fn outcome(&self) -> Option<Outcome>;

    /// The board with its coordinates, and the move that led here marked if it is given.
    fn picture(&self, last: Option<Self::Move>) -> Picture;

    /// Reads a position as `FromStr` does. A game says so here to have the refusal translated.
    fn from_text(text: &str) -> Result<Self, Message> {
        text.parse().map_err(Message::verbatim)
    }

    /// Reads a move in the same way.
    fn move_from_text(text: &str) -> Result<Self::Move, Message> {
        text.parse().map_err(Message::verbatim)
    }

    /// By how much a finished game was won, in a game that keeps such a count.
    fn margin(&self) -> Option<u32> {
        None
    }

    /// The number of legal moves.
    fn move_count(&self) -> u64 {
        let mut count = 0;
        self.successors(|_, _| count += 1);
        count
    }

    /// The legal moves.
    fn moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.successors(|mv, _| moves.push(mv));
        moves
    }
}
