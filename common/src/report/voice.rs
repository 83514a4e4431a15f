//! The wording that a review's pages and its text share.

use super::{Judged, Report, WORDS};
use crate::Color;
use crate::model::{Language, Message, Seat};
use crate::text::printable;

/// Words the parts of a review in one language.
#[derive(Clone, Copy, Debug)]
pub(super) struct Voice(pub Language);

impl Voice {
    /// A phrase that has no arguments.
    pub fn say(&self, key: &str) -> String {
        self.text(WORDS.say(key))
    }

    pub fn text(&self, message: Message) -> String {
        message.text(self.0)
    }

    /// A label, unit or title that an engine gave in English. One without a phrase stays as it is.
    pub fn term(&self, english: &str) -> String {
        let words = english.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty());
        let key = words.fold("term".to_owned(), |key, word| key + "-" + &word.to_lowercase());
        if self.0 != Language::English && WORDS.has(&key) { self.say(&key) } else { english.into() }
    }

    /// A phrase about a `$unit`.
    pub fn with_unit(&self, key: &str, unit: &str) -> String {
        self.text(WORDS.say(key).with("unit", self.term(unit)))
    }

    /// A phrase about a move's `$number`.
    pub fn with_number(&self, key: &str, number: &usize) -> String {
        self.text(WORDS.say(key).count("number", *number))
    }

    /// A label, and what it labels.
    pub fn labelled(&self, label: &str, text: &str) -> String {
        self.text(WORDS.say("labelled").with("label", label).with("text", text))
    }

    pub fn side(&self, color: &Color) -> String {
        self.text(Seat::from(*color).name())
    }

    /// Moves in their notation, but for a pass, which is a word.
    pub fn moves(&self, moves: &[impl AsRef<str>]) -> String {
        moves.iter().map(|mv| self.name(mv.as_ref())).collect::<Vec<_>>().join(" ")
    }

    /// The same for one move.
    pub fn name(&self, mv: &str) -> String {
        self.text(WORDS.say("move-name").with("move", mv))
    }

    pub fn loss(&self, judged: &Judged) -> String {
        match judged.exact {
            true => self.text(WORDS.say("exact-loss").with("loss", format!("{:.0}", judged.loss))),
            false => format!("{:.1}", judged.loss),
        }
    }

    pub fn player(&self, report: &Report, color: &Color) -> String {
        let side = Seat::from(*color).title();
        self.text(match printable(&report.players[*color]).trim() {
            "" => side,
            name => WORDS.say("named").with("name", format!("{name:.80}")).about("side", side),
        })
    }

    pub fn title(&self, report: &Report) -> String {
        let [black, white] = Color::BOTH.map(|color| self.player(report, &color));
        self.text(WORDS.say("against").with("black", black).with("white", white))
    }

    pub fn no_mistakes(&self, report: &Report) -> String {
        let sentence = WORDS.say("no-mistakes").with("threshold", report.threshold);
        self.text(sentence.with("unit", self.term(report.unit)))
    }
}
