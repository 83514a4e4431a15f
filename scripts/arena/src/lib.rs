//! Refereed games between people and any engines.
//!
//! A [`session`] runs one game, and reaches its engines through a [`client`] each. A [`contest`] and
//! the [`terminal`] drive sessions. The rules come from `common`'s catalogue.

pub mod choice;
pub mod client;
pub mod contest;
mod plainly;
pub mod session;
pub mod terminal;
pub mod time_control;
pub mod web;
