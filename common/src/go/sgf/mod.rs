//! Go records in the Smart Game Format.

mod read;
mod write;

pub use read::{MAX_MOVES, Turn, load, replay};
pub use write::{add_move, document};

pub use crate::sgf::{Document, SgfError};

/// Our name in a record's `AP`.
const APPLICATION: &str = "Boyi";
