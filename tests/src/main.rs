//! Tests that drive the real programs through pipes.

mod arena;
mod clocks;
mod gnugo;
mod go;
mod go_analysis;
mod go_bot;
mod go_config;
mod go_json;
mod go_networks;
mod go_problem;
mod go_review;
mod go_teaching;
mod gomoku_review;
mod gomoku_training;
mod limits;
mod nboard;
mod pbrain;
#[cfg(target_os = "linux")]
mod pondering;
mod portability;
mod process;
mod released;
mod reversi;
mod reversi_study;
mod reversi_training;
mod terminal;
mod transcripts;
