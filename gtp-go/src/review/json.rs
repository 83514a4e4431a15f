//! A review for other programs to read.

use common::Color;
use common::go::sgf::Document;
use common::report::{Tally, rounded};
use serde_json::{Value, json};

use super::{Review, Step, names};

impl Review<'_> {
    /// The game's facts, each side's totals, and every move. Standings are from Black's view.
    pub fn json(&self) -> Value {
        let (record, game) = (self.record, self.record.game());
        json!({
            "black": record.players()[Color::Black],
            "white": record.players()[Color::White],
            "result": record.text(Document::ROOT, "RE"),
            "width": game.size().width(),
            "height": game.size().height(),
            "handicap": game.handicap(),
            "rules": game.rules.to_string(),
            "komi": game.komi,
            "assumed": record.assumed(),
            "notes": record.remarks().iter().map(ToString::to_string).collect::<Value>(),
            "method": self.method.to_string(),
            "listed": self.listed(),
            "sides": self.report().tallies().iter().map(Tally::json).collect::<Value>(),
            "moves": self.steps.iter().map(judged).collect::<Value>(),
        })
    }
}

fn judged(step: &Step) -> Value {
    json!({
        "number": step.number,
        "side": step.color.to_string(),
        "move": step.played.to_string(),
        "loss": step.loss.map(rounded),
        "mistake": step.mistake().is_some(),
        "best": names(&step.before.line),
        "answer": names(&step.after.line),
        "win_rate": rounded(step.after.standing.win_rate),
        "lead": rounded(step.after.standing.lead),
    })
}
