//! The rules of the games: one suite for the whole catalogue, and what is particular to each.

mod conformance;
mod entries;
mod gomoku;
mod gomoku_records;
mod races;
mod refusals;
mod small;
mod twins;
mod words;
