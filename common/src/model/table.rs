//! A game in progress under a referee, with moves as text, whatever the game.

use super::scene::{Gesture, Scene};
use super::{Message, Refusal, Seat, Standing};

/// What has to happen next.
#[derive(Clone, Debug, PartialEq)]
pub enum State {
    /// This seat moves.
    Turn(Seat),
    /// The same, in Go, capturing what it thinks dead before it passes.
    CleanUp(Seat),
    /// Go's players say which stones are dead.
    Counting,
    /// Nothing; with the result as GTP writes it.
    Over(Standing, String),
}

impl State {
    /// The seat that moves, if one does.
    pub fn mover(&self) -> Option<Seat> {
        if let State::Turn(seat) | State::CleanUp(seat) = self { Some(*seat) } else { None }
    }
}

/// A move that has been made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// Who made it.
    pub seat: Seat,
    /// The move.
    pub text: String,
    /// Whether it is a forced pass that some engines refuse and all can do without.
    pub is_silent: bool,
}

/// A command that prepares an engine for a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The line to send.
    pub command: String,
    /// Whether it is sent only to engines that list it.
    pub is_optional: bool,
}

impl Setup {
    /// A command that every engine must accept.
    pub fn required(command: impl ToString) -> Setup {
        Setup { command: command.to_string(), is_optional: false }
    }

    /// A command for the engines that list it.
    pub fn optional(command: impl ToString) -> Setup {
        Setup { command: command.to_string(), is_optional: true }
    }
}

/// What a saved game says beside its moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heading<'a> {
    /// Who sat in each seat.
    pub players: &'a [&'a str],
    /// As [`Variant::flags`](super::Variant::flags) gives them.
    pub options: &'a str,
    /// As GTP writes it, or with SGF's `R`, `T` or `F` after the plus; `?` while it goes on.
    pub result: &'a str,
    /// Anything else.
    pub remark: &'a str,
}

/// The referee's view of a game. Forced passes that may be silent are made at once, and whatever is
/// refused changes nothing.
pub trait Table: Send {
    /// How many play.
    fn seats(&self) -> usize;

    /// What has to happen next.
    fn state(&self) -> State;

    /// Makes a move for the seat whose turn it is.
    fn play(&mut self, mv: &str) -> Result<(), Refusal>;

    /// The moves so far.
    fn moves(&self) -> Vec<Played>;

    /// Takes back all but the first `moves` moves.
    fn truncate(&mut self, moves: usize);

    /// The legal moves. There are none once the game is over.
    fn legal_moves(&self) -> Vec<String>;

    /// The moves that a random opening chooses from.
    fn opening_moves(&self) -> Vec<String>;

    /// The moves on a line of a file of openings. They need not be legal.
    fn split_opening(&self, line: &str) -> Result<Vec<String>, Message>;

    /// Takes the dead stones by each player who has an opinion, in the state `Counting`.
    fn count(&mut self, _opinions: &[String]) {}

    /// The position now, in one line.
    fn position(&self) -> String;

    /// Starts again from a position.
    fn set_position(&mut self, text: &str) -> Result<(), Message>;

    /// What brings an engine to the position before the first move.
    fn setup(&self) -> Vec<Setup>;

    /// The board now, with the last move marked.
    fn scene(&self) -> Scene;

    /// The clicks that make each legal move. No move's clicks are the start of another's.
    fn gestures(&self) -> Vec<Gesture>;

    /// Why a finished game ended as it did, in sentences.
    fn ending(&self) -> Vec<Message>;

    /// The extension and the text of a file that holds the game.
    fn saved(&self, heading: &Heading<'_>) -> (&'static str, String);

    /// Replaces the game with a file's.
    fn load(&mut self, bytes: &[u8]) -> Result<(), Message>;

    /// The entry's options that a table must be opened with to load this file, beyond those in a
    /// script's heading.
    fn options_in(&self, _bytes: &[u8]) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// A copy that goes its own way.
    fn fork(&self) -> Box<dyn Table>;
}
