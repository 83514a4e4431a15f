//! What must hold for any input to each of our parsers. Each function panics if it does not.
//!
//! `targets/` hands them to cargo-fuzz, and `tests/` to seeded property tests. Both start from the
//! files in `seeds/`.

mod files;
mod katago;
mod notation;
mod protocols;

pub use files::{gomoku_records, network, records, sgf};
pub use katago::{config, queries};
pub use notation::positions;
pub use protocols::{gomocup, gtp, nboard};

/// An error must fit a reply or a terminal: one short line.
fn check_error(error: impl ToString) {
    let text = error.to_string();
    assert!(!text.trim().is_empty() && !text.contains('\n') && text.len() < 2000, "{text:?}");
}
