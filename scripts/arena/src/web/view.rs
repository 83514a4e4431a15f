//! All that the page shows of one game. `page/types.js` describes the fields.

use std::time::Duration;

use common::clock::{Clock, TimeControl};
use common::model::{Language, Message, Played, Seat, State, Values};
use serde_json::{Value, json};

use super::WORDS;
use super::club::Open;
use super::drawing::Drawing;
use super::game::Game;
use crate::session::Concession;
use crate::terminal::wording::{places, verdict};

/// The game, with the board as it was after `ply` moves if that is given.
pub fn view(open: &Open, ply: Option<usize>, language: Language) -> Value {
    let game = &open.game;
    let (table, moves) = (game.table_at(ply), game.session.table().moves());
    let (scene, shown) = (table.scene(), table.moves().len());
    let drawing = Drawing::new(&scene);
    let is_now = shown == moves.len();

    let (phase, status) = match is_now {
        true => status(game),
        false => ("past", WORDS.say("looking-back").count("ply", shown).count("all", moves.len())),
    };
    let mut explanation = match phase {
        "over" | "counting" => table.ending(),
        "past" => Vec::new(),
        _ => passes(game, &moves),
    };
    match (phase, table.state()) {
        ("counting", State::Over(standing, result)) => {
            let verdict = verdict(&game.session, standing, &result, None);
            explanation.push(WORDS.say("would-end").about("verdict", verdict));
        }
        ("over", State::Over(standing, _)) if table.seats() > 2 => {
            explanation.push(places(standing));
        }
        _ => {}
    }
    let failure = game.recent_failure(language).map(|cause| match game.is_stalled() {
        true => WORDS.say("engine-keeps-failing").with("cause", cause),
        false => WORDS.say("engine-restarted").with("cause", cause),
    });
    let unsaved = open.unsaved.as_ref().map(|cause| WORDS.say("unsaved").with("cause", cause));
    let warnings: Vec<_> = failure.into_iter().chain(unsaved).collect();
    let gestures = if phase == "person" { table.gestures() } else { Vec::new() };

    let words = |lines: &[Message]| Value::from_iter(lines.iter().map(|it| it.drawn(language)));
    let played =
        |mv: &Played| json!({"seat": mv.seat.index(), "text": mv.text, "isForced": mv.is_silent});
    let seats = Seat::all(table.seats()).map(|each| seat(game, each, language));
    json!({
        "game": game.variant.entry().id,
        "options": words(&options(game, language)),
        "revision": game.revision(),
        "phase": phase,
        "status": status.text(language),
        "explanation": words(&explanation),
        "warnings": words(&warnings),
        "seats": Value::from_iter(seats),
        "mover": table.state().mover().filter(|_| phase != "over").map(Seat::index),
        "moves": Value::from_iter(moves.iter().map(played)),
        "ply": shown,
        "scene": drawing.json(language),
        "gestures": Value::from_iter(gestures.iter().map(|gesture| drawing.gesture(gesture))),
        "canUndo": game.session.can_undo(),
        "canResign": game.resigner().is_some(),
        "isStalled": game.is_stalled(),
    })
}

/// Whom the game waits for, as a word for the page and as a heading.
fn status(game: &Game) -> (&'static str, Message) {
    let about = |message: Message, seat: Seat| message.about("side", seat.title());
    match game.session.state() {
        State::Over(standing, result) => ("over", verdict(&game.session, standing, &result, None)),
        State::Counting if game.chore().is_some() => ("engine", WORDS.say("finding-dead")),
        State::Counting => ("counting", WORDS.say("mark-dead")),
        State::Turn(seat) | State::CleanUp(seat) => match game.person_to_move() {
            Some(_) if game.players.len() == 1 => ("person", WORDS.say("your-move")),
            Some(_) => ("person", about(WORDS.say("to-move"), seat)),
            None if game.chore().is_none() => ("stalled", about(WORDS.say("cannot-move"), seat)),
            None => ("engine", about(WORDS.say("thinking"), seat)),
        },
    }
}

/// A pass changes nothing on the board, and so has to be said.
fn passes(game: &Game, moves: &[Played]) -> Vec<Message> {
    let pass = moves.last().filter(|mv| mv.text.eq_ignore_ascii_case("pass")).map(|pass| {
        let words = if pass.is_silent { WORDS.say("had-to-pass") } else { WORDS.say("passed") };
        words.about("side", pass.seat.title())
    });
    let is_cleaning = matches!(game.session.state(), State::CleanUp(_));
    pass.into_iter().chain(is_cleaning.then(|| WORDS.say("clean-up"))).collect()
}

/// The options that are not the usual ones.
fn options(game: &Game, language: Language) -> Vec<Message> {
    let entry = game.variant.entry();
    let chosen = entry.options.iter().filter_map(|option| {
        let value = game.variant.chosen(option.name).filter(|&value| value != option.default)?;
        Some(match option.values {
            Values::Flag => entry.label(option),
            _ => (WORDS.say("chosen").with("option", entry.label(option).drawn(language)))
                .about("value", entry.value_label(option, value)),
        })
    });
    chosen.collect()
}

fn seat(game: &Game, seat: Seat, language: Language) -> Value {
    let (player, session) = (&game.players[seat.index()], &game.session);
    let is_running = session.state().mover() == Some(seat) && !game.is_stalled();
    let elapsed = match session.conceded() {
        Some((loser, Concession::Time)) if loser == seat => Duration::MAX,
        _ if is_running => session.turn_time(),
        _ => Duration::ZERO,
    };
    let control = game.terms.control().unwrap_or_default();
    let clock = dial(session.clock(seat), control, elapsed).map(|(left, overtime)| {
        let overtime = overtime.map(|words| words.text(language));
        json!({"seconds": left.as_secs_f64(), "overtime": overtime, "isRunning": is_running})
    });
    let title = seat.title().text(language);
    json!({"title": title, "name": player.name, "level": player.level, "clock": clock})
}

/// What a clock shows when its turn has lasted for `elapsed`: a time, and a word on the overtime.
fn dial(
    clock: Clock,
    control: TimeControl,
    elapsed: Duration,
) -> Option<(Duration, Option<Message>)> {
    let (left, due) = clock.reading()?;
    let periods = |count: u32| Some(WORDS.say("periods").count("count", count as usize));
    let moves = |count: u32| Some(WORDS.say("moves-due").count("count", count as usize));
    Some(match (control, elapsed.checked_sub(left)) {
        _ if elapsed >= clock.allowance()? => (Duration::ZERO, None),
        (TimeControl::ByoYomi { period, .. }, Some(over)) => {
            let lost = (over.as_nanos() / period.as_nanos()) as u32;
            ((period * (lost + 1)).saturating_sub(over), periods(clock.spare_periods() - lost))
        }
        (TimeControl::ByoYomi { .. }, None) => {
            (left - elapsed, periods(clock.spare_periods() + due))
        }
        (TimeControl::Canadian { period, moves: all, .. }, Some(over)) => {
            (period.saturating_sub(over), moves(all))
        }
        _ => (left.saturating_sub(elapsed), if due > 0 { moves(due) } else { None }),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_running_clock_goes_on_into_its_overtime() {
        let shown = |clock: &str, elapsed| {
            let control = crate::time_control::parse(clock).unwrap();
            let (left, words) =
                dial(Clock::new(control), control, Duration::from_secs(elapsed)).unwrap();
            (left.as_secs(), words.map_or(String::new(), |words| words.to_string()))
        };
        assert_eq!(shown("60+5", 10), (50, "".into()));
        assert_eq!(shown("60+3x10", 10), (50, "3 periods".into()));
        assert_eq!(shown("60+3x10", 74), (6, "2 periods".into()));
        assert_eq!(shown("60+3x10", 91), (0, "".into()));
        assert_eq!(shown("60+30/5", 70), (20, "5 moves".into()));
    }
}
