//! Go records in the Smart Game Format. Tygem's GIB and WBaduk's NGF are read as well.

mod coordinates;
mod header;
mod import;
mod notes;
mod read;
mod write;

pub use notes::Notes;
pub use read::{MAX_MOVES, Turn, load, read, read_through, replay};
pub use write::{add_move, document};

pub use crate::records::sgf::{Document, SgfError};

static WORDS: crate::model::Phrasebook = crate::phrasebook!();

/// Our name in a record's `AP`.
const APPLICATION: &str = "Boyi";
