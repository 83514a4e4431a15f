//! Gomoku and Renju: five in a row wins.
//!
//! ```
//! use common::games::gomoku::{Foul, Position, Rule, Size};
//! use common::model::Playable;
//!
//! let start = Position::new(Rule::Renju, Size::USUAL);
//! let position = start.read_position("h8a1i8a3j9a5j10a7")?;
//! assert_eq!(position.to_string(), "h8,i8,j9,j10 a1,a3,a5,a7 black");
//! assert_eq!(position.forbidden(), [("j8".parse()?, Foul::DoubleThree)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod entry;
mod notation;
mod position;
pub mod records;

pub use board::{Board, DIRECTIONS, Foul, Point, Rule, Size};
pub use entry::{ENTRY, WORDS};
pub use notation::read_points;
pub use position::{Move, Phase, Position};
