//! The rules of Reversi, and its game records.
//!
//! ```
//! use common::game::Game;
//! use common::reversi::Position;
//!
//! let position = Position::default().play("f5".parse()?)?;
//! let replies: Vec<String> = position.moves().iter().map(ToString::to_string).collect();
//! assert_eq!(replies, ["f4", "d6", "f6"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod diagram;
mod entry;
pub mod obf;
mod position;
pub mod records;
mod square;

pub use board::Board;
pub use entry::ENTRY;
pub use position::Position;
pub use square::{Move, Square, squares};
