//! Double-step (双步棋): five pieces race across the board, two steps a turn.

mod board;
mod entry;
mod position;
mod turn;

pub use board::{Board, SQUARE, ends, forward};
pub use entry::ENTRY;
pub use position::{DoubleStep, TURNS};
pub use turn::Turn;
