//! A review in the terms of the report that all games share.

use common::go::sgf::Document;
use common::go::{Game, Point, handicap};
use common::report::{Diagram, Graph, Judged, Report, Surface};
use common::{ByColor, Color};

use super::{MISTAKE, Step};

pub(super) fn report(game: &Game, document: &Document, steps: &[Step], method: String) -> Report {
    let text =
        |name: &str| document.get(Document::ROOT, name).filter(|text| !text.trim().is_empty());
    let player = |color: Color| {
        let parts =
            [text(&format!("P{}", color.initial())), text(&format!("{}R", color.initial()))];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    let facts = [
        ("Event", text("EV")),
        ("Date", text("DT")),
        ("Result", text("RE")),
        ("Rules", Some(game.rules.to_string())),
        ("Komi", Some(game.komi.to_string())),
        ("Handicap", (game.handicap() > 0).then(|| game.handicap().to_string())),
    ];
    let first = steps.first().map(|step| step.before.standing);
    let standings = first.into_iter().chain(steps.iter().map(|step| step.after));
    let graphs = [
        Graph::of_win_rate("Black's win rate", standings.clone().map(|standing| standing.win_rate)),
        Graph::of_lead("Score", standings.map(|standing| standing.lead).collect()),
    ];
    let judged = |step: &Step| Judged {
        number: step.number,
        color: step.color,
        played: step.played.to_string(),
        line: step.before.line.iter().map(ToString::to_string).collect(),
        loss: step.loss(),
        exact: false,
        standing: step.after.to_string(),
        comment: document.get(step.node, "C").unwrap_or_default(),
        diagram: (step.loss() >= MISTAKE).then(|| diagram(step)),
    };
    Report {
        players: ByColor::from_fn(player),
        facts: facts.into_iter().filter_map(|(label, text)| Some((label, text?))).collect(),
        unit: "points",
        threshold: MISTAKE,
        method,
        graphs: graphs.into(),
        moves: steps.iter().map(judged).collect(),
    }
}

fn diagram(step: &Step) -> Diagram {
    let (board, size) = (step.board, step.board.size());
    let spot = |point: Point| (point.column(), size.height() - 1 - point.row());
    // The line is drawn as far as each move has a point of its own.
    let mut free = board.empties();
    let line = step.better_line().zip(1..).map_while(|((color, mv), number)| {
        let point = mv.point().filter(|&point| free.contains(point))?;
        free -= point.into();
        Some((spot(point), color, number))
    });
    Diagram {
        surface: Surface::Lines(handicap::star_points(size).iter().map(spot).collect()),
        columns: size.columns().to_owned(),
        stones: size.points().filter_map(|point| Some((spot(point), board.at(point)?))).collect(),
        played: step.played.point().map(spot),
        line: line.collect(),
    }
}
