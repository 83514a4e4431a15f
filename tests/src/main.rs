//! Tests that drive the real programs through pipes.

mod gnugo;
mod go;
mod process;
mod transcripts;
