//! An engine's best moves, for hints and analysis.

use common::model::{Language, Message, Table};
use serde_json::{Value, json};

use super::WORDS;
use super::drawing::Drawing;
use crate::client::{Client, Fault};

/// The most moves of a line that are shown.
const LINE_MOVES: usize = 8;

/// One candidate as the engine wrote it: keys and values, and then `pv` and a line of play.
struct Candidate<'a>(Vec<&'a str>);

impl<'a> Candidate<'a> {
    fn value(&self, key: &str) -> Option<&'a str> {
        self.0.chunks_exact(2).find(|pair| pair[0] == key).map(|pair| pair[1])
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.value(key)?.parse().ok()
    }

    fn line(&self) -> String {
        let moves = self.0.iter().skip_while(|&&word| word != "pv").skip(1).take(LINE_MOVES);
        moves.copied().collect::<Vec<_>>().join(" ")
    }

    /// The prospects of the side to move: in a few characters for the board, and in words.
    fn prospects(&self, seats: usize) -> (String, Message) {
        let signed = |key| format!("{:+.1}", self.number(key).unwrap_or_default());
        if let Some(rate) = self.number("winrate") {
            let percent = format!("{:.0}", rate * 100.0);
            let words = WORDS.say("win-rate").with("percent", &percent);
            return (percent, words.with("lead", signed("scoreLead")));
        }
        let moves = self.number("plies").map(|plies| (plies as usize).div_ceil(seats));
        let (mark, words) = match (self.value("outcome"), moves) {
            (Some("win"), Some(_)) if seats == 1 => ("✓", WORDS.say("solves-in")),
            (Some("win"), Some(_)) => ("✓", WORDS.say("wins-in")),
            (Some("win"), None) => ("✓", WORDS.say("wins")),
            (Some("draw"), _) => ("=", WORDS.say("draws")),
            (Some(_), _) if seats == 1 => ("×", WORDS.say("unsolvable")),
            (Some(_), _) => ("×", WORDS.say("loses")),
            (None, _) => {
                let score = self.number("score").unwrap_or_default();
                let mark = format!("{score:+.*}", usize::from(score.abs() < 10.0));
                return (mark, WORDS.say("score").with("score", signed("score")));
            }
        };
        (mark.to_owned(), words.count("moves", moves.unwrap_or_default()))
    }
}

/// The best `count` moves, as the page shows them.
pub fn ask(
    client: &mut Client,
    table: &dyn Table,
    count: usize,
    language: Language,
) -> Result<Value, Fault> {
    let Some(seat) = table.state().mover() else { return Ok(json!([])) };
    let reply = match client.query(table, &format!("hint {count}"))? {
        Some(hints) => hints,
        None => {
            let command = format!("kata-search_analyze {seat} maxmoves {count}");
            client.query(table, &command)?.unwrap_or_default()
        }
    };
    let (scene, gestures) = (table.scene(), table.gestures());
    let drawing = Drawing::new(&scene);
    let shown = |(text, candidate): (&str, Option<Candidate<'_>>)| {
        let gesture = gestures.iter().find(|gesture| gesture.mv.eq_ignore_ascii_case(text));
        let prospects = candidate.as_ref().map(|candidate| candidate.prospects(table.seats()));
        json!({
            "move": text,
            "clicks": drawing.spots(gesture.map_or(&[], |gesture| &gesture.clicks)),
            "mark": prospects.as_ref().map_or("", |(mark, _)| mark),
            "prospects": prospects.as_ref().map_or(String::new(), |(_, it)| it.text(language)),
            "line": candidate.as_ref().map(Candidate::line).unwrap_or_default(),
        })
    };
    Ok(ranked(&reply).into_iter().take(count).map(shown).collect())
}

/// The moves of a reply to `hint` or `kata-search_analyze`, best first. The second ends with the
/// engine's decision, which may be a pass that the search did not favour.
fn ranked(reply: &str) -> Vec<(&str, Option<Candidate<'_>>)> {
    let parts = reply.lines().flat_map(|line| line.split("info "));
    let candidates = parts.map(|part| Candidate(part.split_whitespace().collect()));
    let mut moves: Vec<_> =
        candidates.filter_map(|it| Some((it.value("move")?, Some(it)))).collect();
    let decision = reply.lines().find_map(|line| line.strip_prefix("play "));
    if let Some(decision) = decision.filter(|&decision| decision != "resign") {
        let place = moves.iter().position(|&(text, _)| text == decision);
        let first = place.map_or((decision, None), |place| moves.remove(place));
        moves.insert(0, first);
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worded(reply: &str, seats: usize) -> Vec<String> {
        let word = |(text, candidate): (&str, Option<Candidate<'_>>)| match candidate {
            Some(it) => format!("{text}: {} ({})", it.prospects(seats).1, it.line()),
            None => text.to_owned(),
        };
        ranked(reply).into_iter().map(word).collect()
    }

    #[test]
    fn hints_are_worded_for_the_side_to_move() {
        let reply = "move a1 score 1 outcome win plies 5 depth 1 pv a1 b2\n\
                     move c3 score -2.25 depth 4 pv c3";
        assert_eq!(worded(reply, 2), ["a1: wins in 3 moves (a1 b2)", "c3: score -2.2 (c3)"]);
        assert_eq!(worded(reply, 1)[0], "a1: solves it in 5 moves (a1 b2)");
    }

    #[test]
    fn the_go_engines_decision_comes_first_unless_it_resigns() {
        let search =
            "info move C3 winrate 0.62 scoreLead 3.51 pv C3 info move D4 winrate 0.5 pv D4";
        let first = |decision| worded(&format!("{search}\nplay {decision}"), 2).remove(0);
        assert_eq!(first("resign"), "C3: 62% to win, lead +3.5 (C3)");
        assert_eq!(first("D4"), "D4: 50% to win, lead +0.0 (D4)");
        assert_eq!(first("pass"), "pass");
    }
}
