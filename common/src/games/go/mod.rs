//! The rules of Go, on boards of 2 to 19 lines each way.
//!
//! A [`Board`] knows stones, captures and the simple ko. A [`Game`] adds what needs a history:
//! superko, handicap, prisoners and undo.

mod board;
mod diagram;
mod entry;
mod game;
pub mod handicap;
pub mod life;
pub mod playout;
mod point;
mod points;
mod rule_words;
mod rules;
pub mod score;
pub mod sgf;
mod table;

pub use board::{Board, Chain, IllegalMove, SetupError};
pub use diagram::DiagramError;
pub use entry::{ENTRY, doubt_about_komi};
pub use game::{Event, Game};
pub use point::{Move, ParseVertexError, Point, Size, SizeError};
pub use points::Points;
pub use rule_words::{BadRule, Terms, UnknownRules};
pub use rules::{Compensation, Counting, KoRule, Rules, Tax, read_komi, word_for};
