//! The rules of Go, on boards from 2x2 to 19x19.
//!
//! A [`Board`] knows stones, captures and the simple ko. A [`Game`] adds what needs a history:
//! superko, handicap, prisoners and undo.

mod board;
mod diagram;
mod game;
pub mod handicap;
pub mod life;
pub mod playout;
mod point;
mod points;
mod rules;
pub mod score;
pub mod sgf;

pub use board::{Board, Chain, IllegalMove, SetupError};
pub use diagram::DiagramError;
pub use game::{Event, Game};
pub use point::{Move, ParseVertexError, Point, Size, SizeError};
pub use points::Points;
pub use rules::{Compensation, Counting, KoRule, Rules, Tax, UnknownRules, read_komi, word_for};
