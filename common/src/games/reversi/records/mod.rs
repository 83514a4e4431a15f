//! Reversi games as files hold them: transcripts, PGN, GGF, SGF and WTHOR.

mod archive;
mod columns;
pub mod ggf;
mod header;
mod line;
mod pgn;
mod sgf;
mod transcript;
mod wthor;

use std::num::NonZeroUsize;

pub use self::archive::{Archive, Stored};
pub use self::header::Header;
pub use self::transcript::transcript;
use super::{Move, Position};
use crate::Color;
use crate::game::{IllegalMove, Record};
use crate::records::sgf::SgfError;
use crate::text::printable;

/// Why a game cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    /// The file has fewer games than the number asked for.
    #[error("{}", match .games {
        0 => "no Reversi game found".to_owned(),
        1 => "the file holds only 1 game".to_owned(),
        _ => format!("the file holds only {games} games"),
    })]
    NoSuchGame {
        /// How many it has.
        games: usize,
    },
    /// A move is illegal or unreadable.
    #[error("move {number}: {}", printable(.cause))]
    Move {
        /// Counted from 1, as players do: passes have no number.
        number: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The game was played under other rules.
    #[error("{} is not supported; only standard 8x8 Reversi is", printable(.0))]
    Variant(String),
    /// Something other than a move cannot be read.
    #[error("{}", printable(.0))]
    Damaged(String),
    /// The brackets of an SGF or GGF file are broken.
    #[error(transparent)]
    Syntax(#[from] SgfError),
}

/// Reads the `number`th game of a file, whose format is told from its content.
pub fn load(bytes: &[u8], number: NonZeroUsize) -> Result<Record<Position>, RecordError> {
    Archive::new(bytes).game(number)?.record()
}

/// Adds a move from a file, which is `Err` with its text if it could not be read.
fn append(
    record: &mut Record<Position>,
    color: Option<Color>,
    mv: Result<Move, &str>,
) -> Result<(), RecordError> {
    let mv = mv.map_err(|text| IllegalMove(format!("{text:.20} is not a square from a1 to h8")));
    mv.and_then(|mv| record.play_as(color, mv)).map_err(|IllegalMove(cause)| RecordError::Move {
        number: 1 + record.moves().filter(|&mv| mv != Move::Pass).count(),
        cause,
    })
}

/// Refuses a size or a komi, as a record writes them, that is not the standard game's.
fn check_standard(size: Option<&str>, komi: Option<&str>) -> Result<(), RecordError> {
    if let Some(size) = size.filter(|&size| size != "8" && size != "8:8") {
        return Err(RecordError::Variant(format!("a board of size {size:.10}")));
    }
    match komi.filter(|komi| komi.parse() != Ok(0.0_f64)) {
        Some(komi) => Err(RecordError::Variant(format!("a game with komi ({komi:.10})"))),
        None => Ok(()),
    }
}
