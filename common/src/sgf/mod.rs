//! The syntax of the Smart Game Format, which Go's and Reversi's records share.

mod syntax;

pub use syntax::{Node, Property, first_value, games};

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
    /// An error at the start of `place`, which is a part of `text`.
    pub(crate) fn at(text: &str, place: &str, cause: impl ToString) -> SgfError {
        let offset = place.as_ptr().addr() - text.as_ptr().addr();
        let line = text[..offset].matches('\n').count() + 1;
        SgfError::At { line, cause: cause.to_string().replace(char::is_control, " ") }
    }
}
