//! A match's result, for people and for programs.

use std::collections::HashSet;

use anyhow::Result;
use common::model::{Language, Message};
use common::protocol::print;
use common::text::printable;
use serde_json::{Value, json};

use super::WORDS;
use super::columns::lined_up;
use super::folder::Terms;
use super::game::Side;
use super::options::Output;
use super::statistics::{ELO_LIMIT, Sprt, elo_of};
use super::totals::{Tally, Totals};

/// Forfeits that are printed; the folders have them all.
const LISTED_FORFEITS: usize = 10;

/// Prints a match's summary.
pub fn print_summary(totals: &Totals, terms: &Terms, output: &Output) -> Result<()> {
    let language = output.language();
    let engines = Side::ALL.iter().zip(&terms.engines);
    let mut lines: Vec<_> = engines.map(|(side, command)| format!("{side}: {command}")).collect();
    let forfeits = totals.forfeits.iter().map(|(number, forfeit)| {
        let culprit = WORDS.say("forfeit").with("number", number).with("engine", forfeit.engine);
        (culprit, forfeit.cause(language))
    });
    lines.extend(forfeit_lines(forfeits, language));

    let mut sentences = Vec::new();
    if let [a, b] = &totals.tallies[..] {
        let times = WORDS.say("times").with("a", time_a_game(totals, a));
        sentences.push(times.with("b", time_a_game(totals, b)));
    } else {
        lines.extend(places_table(totals, language));
    }
    sentences.extend(outcome(totals, &terms.choice.game));
    lines.extend(sentences.iter().map(|sentence| sentence.text(language)));
    print_lines(&lines, output.json.then(|| as_json(totals, terms)))
}

/// Prints lines for people, then perhaps one for programs.
pub fn print_lines(lines: &[String], json: Option<Value>) -> Result<()> {
    // What an engine wrote must not reach the terminal as control codes.
    let lines = lines.iter().map(|line| printable(line)).chain(json.map(|json| json.to_string()));
    Ok(print(lines.map(|line| line + "\n").collect::<String>())?)
}

/// A line for each of the first forfeits. A cause's further lines, which are what the engine
/// printed, are shown only where they are new.
pub fn forfeit_lines<'a>(
    forfeits: impl Iterator<Item = (Message, &'a str)>,
    language: Language,
) -> Vec<String> {
    let (mut lines, mut shown) = (Vec::new(), HashSet::new());
    for (culprit, cause) in forfeits.take(LISTED_FORFEITS) {
        let (cause, printed) = cause.split_once('\n').unwrap_or((cause, ""));
        lines.push(culprit.with("cause", cause).text(language));
        if shown.insert(printed) {
            lines.extend(printed.lines().map(str::to_owned));
        }
    }
    lines
}

/// A range such as `-12 to +40`.
pub fn interval(low: String, high: String) -> Message {
    WORDS.say("interval").with("low", low).with("high", high)
}

/// A rating or a lead, with its sign.
pub fn signed(elo: f64) -> String {
    let elo = if elo.abs() >= ELO_LIMIT { elo * f64::INFINITY } else { elo };
    format!("{elo:+.0}")
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn time_a_game(totals: &Totals, tally: &Tally) -> String {
    format!("{:.3}", tally.seconds / totals.games.max(1) as f64)
}

fn places_table(totals: &Totals, language: Language) -> Vec<String> {
    let seats = totals.seats();
    let headings = ["wins", "win-rate", "interval", "mean-place", "interval"];
    let mut heading = vec![Message::verbatim("")];
    heading.extend(headings.map(|key| WORDS.say(format!("heading-{key}"))));
    heading.extend((1..=seats).map(|place| WORDS.say("heading-place").count("place", place)));
    heading.push(WORDS.say("heading-seconds"));

    let mut rows = vec![heading.iter().map(|message| message.text(language)).collect()];
    for (engine, tally) in totals.tallies.iter().enumerate() {
        let mut row = vec![Side::ALL[engine].to_string(), tally.wins.to_string()];
        let places = totals.mean_place(engine).map(|place| format!("{place:.2}"));
        for [value, low, high] in [totals.win_rate(engine).map(percent), places] {
            row.extend([value, interval(low, high).text(language)]);
        }
        row.extend(tally.places[..seats].iter().map(usize::to_string));
        row.push(time_a_game(totals, tally));
        rows.push(row);
    }
    lined_up(&rows, 0)
}

/// The result from A's view.
fn outcome(totals: &Totals, game: &str) -> Vec<Message> {
    let ([wins, draws, losses], score) = (totals.tallies[0].counts(), totals.score(0));
    let [elo, low, high] = score.map(elo_of).map(signed);
    let counts = WORDS.say("counts").with("games", totals.games).with("game", game);
    let counts = counts.with("wins", wins).with("draws", draws).with("losses", losses);
    let share = if totals.games == 0 { 0.0 } else { score[0] };
    let scored = WORDS.say("scored").with("share", percent(share)).with("elo", elo);
    let mut sentences = vec![
        counts.with("forfeits", totals.forfeits.len()),
        scored.count("seats", totals.seats()).about("interval", interval(low, high)),
    ];
    if let Some((Sprt { elo0, elo1 }, (ratio, accepted))) = totals.sprt.zip(totals.verdict()) {
        let test = WORDS.say("sprt").with("elo0", elo0).with("elo1", elo1);
        let test = test.with("accepted", accepted.unwrap_or("none"));
        let bound = format!("{:.2}", Sprt::bound());
        sentences.push(test.with("ratio", format!("{ratio:.2}")).with("bound", bound));
    }
    sentences
}

fn as_json(totals: &Totals, terms: &Terms) -> Value {
    let engine = |(engine, tally): (usize, &Tally)| {
        let ([rate, rate_low, rate_high], side) = (totals.win_rate(engine), Side::ALL[engine]);
        let [place, place_low, place_high] = totals.mean_place(engine);
        let forfeits = totals.forfeits.iter().filter(|(_, forfeit)| forfeit.engine == side);
        json!({
            "name": side, "command": terms.engines[engine], "forfeits": forfeits.count(),
            "wins": tally.wins, "places": tally.places[..totals.seats()],
            "win_rate": rate, "win_rate_low": rate_low, "win_rate_high": rate_high,
            "mean_place": place, "mean_place_low": place_low, "mean_place_high": place_high,
        })
    };
    let [wins, draws, losses] = totals.tallies[0].counts();
    let [elo, low, high] = totals.score(0).map(elo_of);
    json!({
        "games": totals.games, "wins": wins, "draws": draws, "losses": losses,
        "forfeits": totals.forfeits.len(), "elo": elo, "elo_low": low, "elo_high": high,
        "seconds": totals.tallies.iter().map(|tally| tally.seconds).collect::<Vec<_>>(),
        "sprt": totals.verdict().map(|(ratio, accepted)| json!({ "llr": ratio, "accepted": accepted })),
        "engines": totals.tallies.iter().enumerate().map(engine).collect::<Vec<_>>(),
    })
}
