//! The syntax of the Smart Game Format, which Go's and Reversi's records share.

mod document;
mod syntax;

pub use document::Document;
pub(crate) use document::unescape;
pub use syntax::{Node, Property, Tree, first_value, games, trees};

/// Why a record cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SgfError {
    /// Nothing in the file starts a game.
    #[error("no SGF game found")]
    NoGame,
    /// Something is wrong at one place.
    #[error("line {line}: {cause}")]
    At {
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
}

impl SgfError {
    /// The same for a person. What is wrong on a line is in English.
    pub fn message(&self) -> crate::model::Message {
        use crate::model::WORDS;
        match self {
            SgfError::NoGame => WORDS.say("no-sgf"),
            SgfError::At { line, cause } => {
                WORDS.say("on-line").count("line", *line).with("why", cause)
            }
        }
    }

    /// An error at the start of `place`, which is a part of `text`.
    pub(crate) fn at(text: &str, place: &str, cause: impl ToString) -> SgfError {
        let offset = place.as_ptr().addr() - text.as_ptr().addr();
        let line = text[..offset].matches('\n').count() + 1;
        SgfError::At { line, cause: crate::text::printable(&cause.to_string()) }
    }
}
