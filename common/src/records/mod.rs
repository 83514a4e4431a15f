//! The syntaxes of game files that more than one game uses.

pub mod script;
pub(crate) mod sgf;
