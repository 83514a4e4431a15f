//! Go records in the Smart Game Format.

mod read;
mod write;

pub use read::{MAX_MOVES, Notes, Turn, load, read, read_through, replay};
pub use write::{add_move, document};

pub use crate::sgf::{Document, SgfError};

/// Our name in a record's `AP`.
const APPLICATION: &str = "Boyi";
