//! A game and its review for other programs to read.

use common::Color;
use common::game::{Game, Record};
use common::model::Language;
use common::report::{Tally, rounded};
use common::reversi::records::{Header, transcript};
use common::reversi::{Move, Position};
use serde_json::{Value, json};

use super::{Review, Step};
use crate::reversi::Opening;

/// A game's facts, of which those that are not known are null.
pub fn game_json(header: &Header, record: Option<&Record<Position>>) -> Value {
    let known = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
    json!({
        "black": known(&header.players[Color::Black]),
        "white": known(&header.players[Color::White]),
        "event": known(&header.event),
        "date": known(&header.date),
        "result": record.and_then(Record::result),
        "recorded_result": known(&header.result),
        "opening": record.and_then(Opening::of_game).map(|opening| opening.name(Language::English)),
        "transcript": record.map(transcript),
    })
}

impl Review {
    /// The game's facts, each side's totals, and every move.
    pub fn json(&self) -> Value {
        let mut game = game_json(&self.header, Some(&self.record));
        game["method"] = self.method(Language::English).into();
        game["listed"] = self.listed().into();
        game["sides"] = self.report(Language::English).tallies().iter().map(Tally::json).collect();
        game["moves"] = (1..).zip(&self.steps).map(|(n, step)| self.judged(n, step)).collect();
        game
    }

    fn judged(&self, number: usize, step: &Step) -> Value {
        let names = |line: &[Move]| line.iter().map(ToString::to_string).collect::<Value>();
        json!({
            "number": number,
            "side": step.before.to_move().to_string(),
            "move": step.played.to_string(),
            "loss": self.loss(step).map(rounded),
            "exact": step.is_exact(),
            "mistake": self.is_mistake(step),
            "best": names(step.best.shown()),
            "answer": names(&step.own.shown()[1..]),
            "lead": rounded(step.own.lead(step.before.to_move())),
            "lead_exact": step.own.exact,
        })
    }
}
