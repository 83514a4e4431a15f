//! The rules of Reversi, and its game records.

mod records;
mod rules;
