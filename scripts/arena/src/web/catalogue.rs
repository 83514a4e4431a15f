//! What the page offers: the games with their options, the clocks, the levels, and its own phrases.

use common::catalog::GAMES;
use common::clock::TimeControl;
use common::model::{Entry, GameOption, Language, Message, Seat, Table, Values, Variant};
use serde_json::{Map, Value, json};

use super::WORDS;
use super::drawing::Drawing;
use super::terms::{Player, TOP_LEVEL};
use crate::time_control;

const CLOCKS: [&str; 6] = ["300", "600", "180+2", "600+5", "600+3x30", "1200+300/10"];
/// A longer range is offered by its two ends and its default, beside a field for any number.
const MAX_LISTED: usize = 30;
/// The moves that are made on an empty board, for its picture in the list of games.
const SAMPLE_MOVES: usize = 12;

fn choice(value: impl ToString, label: &Message, language: Language) -> Value {
    json!({"value": value.to_string(), "label": label.text(language)})
}

pub fn catalogue(language: Language) -> Value {
    let keys = include_str!("en.ftl").lines().filter_map(|line| line.split_once(" ="));
    let phrase = |(key, _): (&str, _)| {
        Some((key.strip_prefix("page-")?.to_owned(), WORDS.say(key).text(language).into()))
    };
    let level = |level| {
        choice(level, &Player { level: Some(level), ..Player::default() }.label(), language)
    };
    json!({
        "language": language.code(),
        "phrases": Map::from_iter(keys.filter_map(phrase)),
        "games": Value::from_iter(GAMES.iter().map(|entry| game(entry, language))),
        "clocks": CLOCKS.map(|clock| choice(clock, &clock_in_words(clock), language)),
        "levels": Value::from_iter((1..=TOP_LEVEL).map(level)),
    })
}

/// A game before its first move, for the form that starts one.
pub fn preview(table: &dyn Table, language: Language) -> Value {
    json!({
        "seats": Vec::from_iter(Seat::all(table.seats()).map(|seat| seat.title().text(language))),
        "scene": Drawing::new(&table.scene()).json(language),
        "position": table.position(),
    })
}

fn game(entry: &'static Entry, language: Language) -> Value {
    let options = entry.options.iter().filter_map(|each| option(entry, each, language));
    json!({
        "id": entry.id,
        "name": entry.name().text(language),
        "rules": Vec::from_iter(entry.rules().drawn(language).lines()),
        "example": entry.example().text(language),
        "options": Value::from_iter(options),
        "scene": sample(entry).map(|table| Drawing::new(&table.scene()).json(language)),
    })
}

/// The start, with some pieces put on it if it has none.
fn sample(entry: &'static Entry) -> Option<Box<dyn Table>> {
    let mut table = Variant::from(entry).table().ok()?;
    let scene = table.scene();
    let moves = if scene.pieces.is_empty() { SAMPLE_MOVES.min(scene.spots.len() / 2) } else { 0 };
    for turn in 1..=moves {
        let choices = table.opening_moves();
        let scattered = turn * turn * turn * 7 % choices.len().max(1);
        table.play(choices.get(scattered)?).ok()?;
    }
    Some(table)
}

/// `None` if there is nothing to choose.
fn option(entry: &Entry, option: &GameOption, language: Language) -> Option<Value> {
    let (mut values, kind) = match option.values {
        Values::Flag => (option.values.samples(), "flag"),
        Values::Range(least, most) if most - least < MAX_LISTED => {
            ((least..=most).map(|number| number.to_string()).collect(), "list")
        }
        Values::OneOf([_]) => return None,
        Values::OneOf(_) => (option.values.samples(), "list"),
        Values::Range(..) | Values::Open(_) => (option.values.samples(), "open"),
    };
    if !values.iter().any(|value| value == option.default) {
        values.insert(0, option.default.to_owned());
    }
    let values = values.iter().map(|it| choice(it, &entry.value_label(option, it), language));
    Some(json!({
        "name": option.name,
        "label": entry.label(option).text(language),
        "kind": kind,
        "usual": option.default,
        "values": Value::from_iter(values),
    }))
}

fn clock_in_words(clock: &str) -> Message {
    let (words, main) = match time_control::parse(clock) {
        Ok(TimeControl::Absolute(main)) => (WORDS.say("clock-absolute"), main),
        Ok(TimeControl::Fischer { main, increment }) => {
            (WORDS.say("clock-fischer").with("seconds", increment.as_secs()), main)
        }
        Ok(TimeControl::ByoYomi { main, period, periods }) => {
            let words = WORDS.say("clock-byo-yomi").with("periods", periods);
            (words.with("seconds", period.as_secs()), main)
        }
        Ok(TimeControl::Canadian { main, period, moves }) => {
            let words = WORDS.say("clock-canadian").with("moves", moves);
            (words.with("period", period.as_secs() / 60), main)
        }
        _ => return Message::verbatim(clock),
    };
    words.with("minutes", main.as_secs() / 60)
}
