//! A Go engine: a neural network guides a tree search, behind GTP and KataGo's JSON protocol.
//!
//! Each module uses only those after it: `commands`, [`json`], [`config`], [`review`],
//! [`engine`], [`problem`], [`solver`], [`search`], [`net`].
//!
//! ```
//! use gtp_go::engine::{Engine, Settings};
//! use gtp_go::net::{Description, Network};
//!
//! let settings = Settings { visits: Some(20), ..Settings::default() };
//! let mut engine = Engine::new(Network::new(Description::built_in()), settings);
//! let mut replies = Vec::new();
//! common::protocol::serve(&mut engine, &b"boardsize 9\ngenmove b\n"[..], &mut replies)?;
//! assert_eq!(engine.game().move_count(), 1);
//! # Ok::<(), std::io::Error>(())
//! ```

pub mod bench;
mod commands;
pub mod config;
pub mod engine;
pub mod json;
pub mod net;
pub mod problem;
pub mod review;
pub mod rules;
pub mod search;
pub mod solver;
