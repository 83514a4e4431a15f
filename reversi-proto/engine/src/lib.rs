//! An engine for any game but Go, and the text protocol that serves it.
//!
//! [`launch`] reads the options and runs the [`commands`]. They drive an [`engine`], which keeps the
//! game, the clocks and the level, and asks a [`strategy`] or a [`player`] for its search.
//! Those can be built on [`alpha_beta`], or on [`retrograde`] analysis and a [`tablebase`].

pub mod alpha_beta;
pub mod best_reply;
pub mod clicks;
pub mod commands;
pub mod engine;
pub mod launch;
pub mod player;
pub mod retrograde;
pub mod strategy;
pub mod tablebase;
