//! A Reversi engine, and the text protocol that serves any [`common::game::Game`].
//!
//! The protocols ([`commands`], [`nboard`]) drive an [`engine`], which drives a [`player`] such as
//! [`reversi`]'s.

pub mod commands;
pub mod engine;
pub mod nboard;
pub mod player;
pub mod reversi;
