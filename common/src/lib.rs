//! What the Boyi engines share: the rules of the games, clocks, and the command loop.
//!
//! ```
//! use common::Color::{Black, White};
//! use common::go::{Game, Rules, Size};
//!
//! let mut game = Game::new(Size::new(9)?, Rules::CHINESE, 7.5);
//! for (color, vertex) in [(Black, "A2"), (White, "A1"), (Black, "B1")] {
//!     game.play(color, vertex.parse()?)?;
//! }
//! assert_eq!(game.captures(Black), 1);
//! assert!(game.play(White, "A1".parse()?).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod cat_mouse;
pub mod clock;
mod color;
pub mod double_step;
pub mod game;
pub mod go;
pub mod grid;
pub mod nim;
pub mod picture;
pub mod protocol;
pub mod report;
pub mod reversi;
mod sgf;
pub mod text;
pub mod wheel;

pub use color::{ByColor, Color, ParseColorError};
