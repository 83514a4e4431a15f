//! Tests that drive the real programs through pipes.

mod arena;
mod gnugo;
mod go;
mod nboard;
mod process;
mod reversi;
mod terminal;
mod transcripts;
