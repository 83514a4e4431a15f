//! The syntax of the Smart Game Format, which Go's and Reversi's records share.

mod document;
mod syntax;

use std::cmp::Reverse;

pub use document::Document;
pub(crate) use document::unescape;
pub use syntax::{Node, Property, Tree, first_value, games, trees};

/// A record's text. In Shift-JIS, GBK and Big5 the second byte of a character can be `]` or `\`,
/// so a wrong encoding may run one property into the next and lose a move without an error. The
/// likeliest of the encodings that find the most properties in the first game is taken.
pub fn decode(bytes: &[u8]) -> String {
    let properties = |text: String| {
        let first = trees(&text).next().and_then(Result::ok);
        first.map(|tree| tree.nodes.iter().map(Vec::len).sum::<usize>())
    };
    // Only one reading at a time is kept, since a file may be large.
    let counts = crate::text::readings(bytes).map(properties).enumerate();
    let best = counts.min_by_key(|&(_, count)| Reverse(count)).map_or(0, |(index, _)| index);
    crate::text::readings(bytes).nth(best).unwrap_or_default()
}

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
