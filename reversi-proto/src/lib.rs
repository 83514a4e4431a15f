//! Engines for Reversi and four folk games, and the text protocol that serves them all.
//!
//! The protocols ([`commands`], [`nboard`]) drive an [`engine`], which drives a [`player`] such as
//! [`reversi`]'s or one of the [`folk`] games'.

pub mod commands;
pub mod engine;
pub mod folk;
pub mod launch;
pub mod nboard;
pub mod player;
pub mod reversi;
pub mod review;
