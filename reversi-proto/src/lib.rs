//! Engines for Reversi and the folk games, and the text protocol that serves them all.
//!
//! The protocols ([`commands`], [`nboard`]) drive an [`engine`], which drives a [`player`] such as
//! [`reversi`]'s or one of the [`folk`] games'.

pub mod nboard;
pub mod reversi;
pub mod review;

pub use boyi_engine::{alpha_beta, commands, engine, launch, player, strategy};
pub use boyi_folk as folk;
pub use boyi_gomoku as gomoku;
