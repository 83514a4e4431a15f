//! The rules of Reversi, and its game records.

mod boards;
mod records;
mod rules;
