//! The draw that ends a game in which nothing has been captured for a long time.

use super::{Message, WORDS};

/// This many moves in a row without a capture draw the game. A win on the last of them counts.
pub const LIMIT: u8 = 200;

/// Reads a position's count of the moves since a capture.
pub fn read(text: &str) -> Result<u8, Message> {
    let refusal = || WORDS.say("bad-quiet-moves").with("limit", LIMIT);
    let count = text.parse().ok().filter(|&count| count <= LIMIT);
    count.ok_or_else(|| refusal().with("text", format!("{text:.20}")))
}

/// A line for below the board.
pub fn caption(count: u8) -> Message {
    WORDS.say("quiet-moves").with("count", count).with("limit", LIMIT)
}

/// Why such a game has ended.
pub fn ending() -> Message {
    WORDS.say("drawn-without-captures").with("limit", LIMIT)
}
