//! Hints, clocks and results as sentences.

use common::clock::{Clock, TimeControl};
use common::model::{Message, Seat, Standing};

use super::WORDS;
use crate::session::{Concession, Session};

/// The items with commas between them.
pub fn joined(items: impl Iterator<Item = Message>) -> Message {
    let pair = |list, item| WORDS.say("list").about("list", list).about("item", item);
    items.reduce(pair).unwrap_or_else(|| Message::verbatim(""))
}

/// A line of the text protocol's `hint`, in words.
pub fn advice(hint: &str, seats: usize) -> Message {
    let words: Vec<&str> = hint.split_whitespace().collect();
    let value = |key: &str| words.chunks_exact(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
    let plies = value("plies").and_then(|plies| plies.parse::<usize>().ok());
    let prospect = match (value("outcome"), plies.map(|plies| plies.div_ceil(seats))) {
        (Some("win"), Some(moves)) if seats == 1 => WORDS.say("solvable").count("moves", moves),
        (Some("loss"), _) if seats == 1 => return WORDS.say("unsolvable"),
        _ if words.is_empty() => return WORDS.say("no-move-to-hint"),
        (Some("win"), Some(moves)) => WORDS.say("wins-in").count("moves", moves),
        (Some("win"), None) => WORDS.say("wins"),
        (Some("draw"), _) => WORDS.say("draws"),
        (Some(_), _) => WORDS.say("loses"),
        (None, _) => WORDS.say("leads").with("score", value("score").unwrap_or("0")),
    };
    let advice = match value("nim-sum").zip(value("nim-sum-after")) {
        Some((now, after)) => WORDS.say("nim-advice").with("now", now).with("after", after),
        None => WORDS.say("advice"),
    };
    advice.with("move", value("move").unwrap_or(hint)).about("prospect", prospect)
}

/// Every seat's time, if the game has clocks.
pub fn clocks(session: &Session, control: TimeControl) -> Option<Message> {
    let of_seat = |seat: Seat| {
        let time = time_left(session.clock(seat), control)?;
        let time = if session.conceded() == Some((seat, Concession::Time)) {
            Message::verbatim("0:00")
        } else {
            time
        };
        Some(WORDS.say("clock").about("side", seat.name()).about("time", time))
    };
    let clocks: Vec<Message> =
        Seat::all(session.table().seats()).map(of_seat).collect::<Option<_>>()?;
    Some(WORDS.say("clocks").about("clocks", joined(clocks.into_iter())))
}

fn time_left(clock: Clock, control: TimeControl) -> Option<Message> {
    let (left, moves_due) = clock.reading()?;
    let seconds = left.as_secs_f64().round() as u64;
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    Some(match control {
        TimeControl::ByoYomi { period, .. } if clock.spare_periods() > 0 => {
            let periods = WORDS.say("with-periods").with("periods", clock.spare_periods());
            periods.with("time", time).with("seconds", period.as_secs_f64())
        }
        TimeControl::Canadian { .. } if moves_due > 0 => {
            WORDS.say("for-moves").with("time", time).count("moves", moves_due as usize)
        }
        _ => Message::verbatim(time),
    })
}

/// Each seat's place, the best first.
pub fn places(standing: Standing) -> Message {
    let mut seats: Vec<Seat> = Seat::all(standing.seats()).collect();
    seats.sort_by_key(|&seat| standing.place(seat));
    let place = |seat: Seat| {
        WORDS.say("place").count("place", standing.place(seat)).about("side", seat.name())
    };
    WORDS.say("places").about("places", joined(seats.into_iter().map(place)))
}

/// Who has won and how. `you` is the one person in a game against an engine.
pub fn verdict(session: &Session, standing: Standing, result: &str, you: Option<Seat>) -> Message {
    let winner = match (standing.seats(), session.conceded(), standing.winner()) {
        (1 | 3.., Some((seat, how)), _) => {
            let end = if how == Concession::Time {
                WORDS.say("out-of-time")
            } else {
                WORDS.say("resigned")
            };
            return end.count("seats", standing.seats()).about("side", seat.title());
        }
        (1, ..) => return WORDS.say("solved").count("moves", session.table().moves().len()),
        (.., None) => return WORDS.say("drawn"),
        (.., Some(winner)) => winner,
    };
    let how = match result.split_once('+').map_or("", |(_, how)| how) {
        "" => Message::verbatim(""),
        "R" => WORDS.say("by-resignation"),
        "T" => WORDS.say("on-time"),
        margin => WORDS.say("by-margin").with("margin", margin),
    };
    let verdict = match you {
        Some(you) if you == winner => WORDS.say("you-win"),
        Some(_) => WORDS.say("engine-wins"),
        None => WORDS.say("side-wins").about("side", winner.title()),
    };
    verdict.about("how", how)
}
