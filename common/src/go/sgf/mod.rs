//! Game records in the Smart Game Format: the main line of a file's first game.

mod decode;
mod replay;
mod syntax;

use super::{Game, Rules};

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
    fn at(text: &str, place: &str, cause: impl ToString) -> SgfError {
        let offset = place.as_ptr().addr() - text.as_ptr().addr();
        let line = text[..offset].matches('\n').count() + 1;
        SgfError::At { line, cause: cause.to_string().replace(char::is_control, " ") }
    }
}

/// Replays a record up to, but not including, move `before` (counted from 1), or to its end.
///
/// `rules` and `komi` hold where the record names none that we know. Recorded moves may break
/// the rules on ko and on the suicide of a chain.
pub fn load(
    bytes: &[u8],
    before: Option<usize>,
    rules: Rules,
    komi: f64,
) -> Result<Game, SgfError> {
    let text = decode::decode(bytes);
    replay::replay(&text, &syntax::main_line(&text)?, before, rules, komi)
}
