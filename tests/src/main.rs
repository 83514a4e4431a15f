//! Tests that drive the real programs through pipes.

mod gnugo;
mod go;
mod nboard;
mod process;
mod reversi;
mod transcripts;
