//! What the Boyi engines share: the rules of the games, their records, clocks, and the command loop.
//!
//! # Playing
//!
//! The [`catalog`] has every game, and plays any of them with moves as text. With their own types,
//! all but Go are [`model::Playable`], and a [`game::Record`] keeps the moves. Reversi and the four
//! smallest are so by way of the simpler [`game::Game`].
//!
//! ```
//! use common::game::{Game, Record};
//! use common::reversi::Position;
//!
//! let mut record = Record::<Position>::default();
//! assert_eq!(record.legal_moves(), ["c4", "d3", "e6", "f5"]);
//! record.play("f5".parse()?)?;
//! assert_eq!(record.position().to_move(), common::Color::White);
//! assert!(record.play("a1".parse()?).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Code that is written for the trait serves all five.
//!
//! ```
//! use common::game::{Game, perft};
//! use common::{nim::Nim, wheel::Wheel};
//!
//! fn two_moves<G: Game>() -> Option<u64> {
//!     perft(&G::default(), 2, &|| false)
//! }
//! assert_eq!((two_moves::<Wheel>(), two_moves::<Nim<false>>()), (Some(72), Some(628)));
//! ```
//!
//! Go has a [`go::Game`] of its own, in which either side may move at any time.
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
//!
//! # Reading records
//!
//! ```
//! use std::num::NonZeroUsize;
//!
//! use common::go::{Rules, sgf};
//! use common::reversi::records;
//!
//! let game = sgf::load(b"(;SZ[9]KM[6.5];B[ee];W[cc])", None, Rules::CHINESE, 7.5)?;
//! assert_eq!((game.move_count(), game.komi), (2, 6.5));
//!
//! let record = records::load(b"1. F5 D6 2. C3", NonZeroUsize::MIN)?;
//! assert_eq!(records::transcript(&record), "f5d6c3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Writing an engine
//!
//! A [`protocol::Service`] is a table of commands. [`protocol::serve`] adds GTP's framing and its
//! administrative commands.
//!
//! ```
//! use common::protocol::{Command, Service, serve};
//!
//! struct Counter(u64);
//!
//! impl Service for Counter {
//!     const NAME: &str = "Counter";
//!     const VERSION: &str = "1";
//!     const COMMANDS: &[&[Command<Counter>]] = &[&[Command {
//!         usage: "add N",
//!         summary: "adds N, and gives the total",
//!         run: |counter, args, reply| {
//!             counter.0 += u64::from(args.last::<u8>("number")?);
//!             reply.line(counter.0);
//!             Ok(())
//!         },
//!     }]];
//! }
//!
//! let mut replies = Vec::new();
//! serve(&mut Counter(0), &b"add 2\n7 add 3\nname\n"[..], &mut replies)?;
//! assert_eq!(replies, b"= 2\n\n=7 5\n\n= Counter\n\n");
//! # Ok::<(), std::io::Error>(())
//! ```

pub mod catalog;
pub mod games;
pub mod model;
pub mod protocol;
pub mod records;
#[cfg(feature = "report")]
pub mod report;
mod seconds;
pub mod text;

pub use games::{cat_mouse, double_step, go, nim, reversi, wheel};
pub use model::color::{ByColor, Color, ParseColorError};
pub use model::{clock, game, grid, picture};
pub use seconds::{Seconds, SecondsError};
