//! An engine for Gomoku and Renju.
//!
//! A [`state`] keeps the [`shapes`] on every line up to date, and [`eval`] turns them into a score
//! and an order of moves. [`Gomoku`] searches with those, for the text protocol and for
//! [`gomocup`]'s.
//!
//! ```
//! use boyi_engine::player::Alarm;
//! use boyi_gomoku::{Gomoku, Threats, Weights};
//! use common::games::gomoku::{Position, Rule, Size};
//! use common::model::Playable;
//!
//! let start = Position::new(Rule::Freestyle, Size::USUAL);
//! let position = start.read_position("e8,f8,g8,h9,h10 d8,a1,a3,a5,a7 black")?;
//! let mut player = Gomoku::new(start, Weights::built_in(), 1 << 20)?;
//! let win = player.forced_win(&position, Threats::Fours, Alarm::NEVER);
//! assert!(win.is_ok_and(|line| line.is_some_and(|line| line.len() == 5)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod eval;
mod files;
pub mod gomocup;
mod kernels;
pub mod launch;
pub mod lines;
mod player;
mod points;
pub mod review;
mod search;
pub mod shapes;
pub mod state;
pub mod tactics;

pub use eval::Weights;
pub use player::Gomoku;
pub use search::root::PROVEN;
pub use search::threats::Threats;
