//! What a reader tells its caller besides the game.

use super::WORDS;
use crate::model::Message;

/// What a reader had to supply or put right, which its user should be told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The record states no komi, so the game's is assumed.
    pub komi_assumed: bool,
    /// The record names no rules that we know, so the game's are assumed.
    pub rules_assumed: bool,
    /// A line of text for each other thing that was not taken as it stands, up to ten of them.
    pub remarks: Vec<Message>,
}

impl Notes {
    const MOST_REMARKS: usize = 10;

    /// Logs each remark as a warning.
    pub(super) fn log(&self) {
        self.remarks.iter().for_each(|remark| log::warn!("{remark}"));
    }

    pub(super) fn remark(&mut self, remark: Message) {
        match self.remarks.len() {
            ..Notes::MOST_REMARKS => self.remarks.push(remark),
            Notes::MOST_REMARKS => self.remarks.push(WORDS.say("more-faults")),
            _ => {}
        }
    }
}

/// The start of some text from a record, fit for a remark.
pub(super) fn quoted(text: &str, characters: usize) -> String {
    crate::text::printable(&format!("{text:.characters$}"))
}
