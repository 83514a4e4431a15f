//! A review as text for a terminal.

use console::Alignment::{Left, Right};
use console::pad_str;

use super::{Judged, Report, Tally, Voice, WORDS};
use crate::text::printable;

const HEADINGS: [&str; 6] = ["move", "side", "played", "loss", "best", "after-it"];

/// The facts, each side's totals and the `worst` moves; with `every_move`, all the others too.
pub(super) fn summary(
    report: &Report,
    every_move: bool,
    worst: &[&Judged],
    voice: Voice,
) -> String {
    let mut lines = vec![voice.title(report)];
    for (label, text) in &report.facts {
        lines.push(voice.labelled(&voice.term(label), &format!("{:.200}", printable(text))));
    }
    if every_move {
        lines.extend([String::new(), table(report.moves.iter(), voice)]);
    }
    lines.push(String::new());
    for Tally { color, moves, mean_loss, mistakes, agreement } in report.tallies() {
        let totals = WORDS
            .say("totals")
            .with("player", voice.player(report, &color))
            .count("moves", moves)
            .count("mistakes", mistakes)
            .with("loss", format!("{mean_loss:.1}"))
            .with("unit", voice.term(report.unit))
            .with("agreement", format!("{agreement:.0}"));
        lines.push(voice.text(totals));
    }
    lines.push(String::new());
    if worst.is_empty() {
        lines.push(voice.no_mistakes(report));
    } else {
        lines.push(voice.with_unit("largest-in", report.unit));
        lines.push(table(worst.iter().copied(), voice));
    }
    format!("{}\n\n{}\n", lines.join("\n"), printable(&report.method))
}

fn table<'a>(moves: impl Iterator<Item = &'a Judged>, voice: Voice) -> String {
    let cells = |judged: &Judged| {
        let Judged { number, color, played, standing, .. } = judged;
        let (side, loss, best) = (voice.side(color), voice.loss(judged), voice.name(judged.best()));
        [number.to_string(), side, voice.name(played), loss, best, standing.clone()]
    };
    let row = |[number, side, played, loss, best, standing]: [String; 6]| {
        let middle = [(side, 6), (played, 6), (loss, 11), (best, 6)];
        let middle = middle.map(|(text, width)| pad_str(&text, width, Left, None).into_owned());
        format!("{}  {} {standing}", pad_str(&number, 5, Right, None), middle.join(" "))
    };
    let rows = [HEADINGS.map(|key| voice.say(key))].into_iter().chain(moves.map(cells));
    rows.map(row).collect::<Vec<_>>().join("\n")
}
