//! A review in the terms of the report that all games share.

use common::go::sgf::Document;
use common::go::{Point, Size, handicap};
use common::report::{Diagram, Graph, Judged, Report, Spot, Surface};
use common::{ByColor, Color};

use super::{MISTAKE, Review, Step, listing, names};

impl Review<'_> {
    /// The text for a terminal.
    pub fn summary(&self) -> String {
        self.report().summary_listing(&self.listed(), self.language)
    }

    /// The numbers of the moves that head the review.
    pub(super) fn listed(&self) -> Vec<usize> {
        listing::listed(&self.steps).into_iter().map(|index| self.steps[index].number).collect()
    }

    /// The report, with the moves of the sides under review.
    pub fn report(&self) -> Report {
        let (record, steps) = (self.record, &self.steps);
        let player = |color: Color| {
            let parts = [format!("P{}", color.initial()), format!("{}R", color.initial())];
            parts
                .iter()
                .filter_map(|name| record.text(Document::ROOT, name))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let written = [("Event", "EV"), ("Date", "DT"), ("Result", "RE")].into_iter();
        let written =
            written.filter_map(|(label, name)| Some((label, record.text(Document::ROOT, name)?)));
        let handicap = Some(record.game().handicap()).filter(|&stones| stones > 0);
        let facts = written
            .chain(record.terms().map(|(label, term)| (label, term.text(self.language))))
            .chain(handicap.map(|stones| ("Handicap", stones.to_string())))
            .chain(record.remarks().iter().map(|remark| ("Note", remark.text(self.language))));

        let first = steps.first().map(|step| step.before.standing);
        let standings = first.into_iter().chain(steps.iter().map(|step| step.after.standing));
        let graphs = [
            Graph::of_win_rate(
                "Black's win rate",
                standings.clone().map(|standing| standing.win_rate),
            ),
            Graph::of_lead("Score", standings.map(|standing| standing.lead).collect()),
        ];
        let judged = |step: &Step| {
            Some(Judged {
                number: step.number,
                color: step.color,
                played: step.played.to_string(),
                line: names(&step.before.line),
                loss: step.loss?,
                exact: false,
                standing: self.wording().standing(step.after.standing),
                comment: record.text(step.node, "C").unwrap_or_default(),
                diagram: step.mistake().map(|_| diagram(step)),
            })
        };
        Report {
            players: ByColor::from_fn(player),
            facts: facts.collect(),
            unit: "points",
            threshold: MISTAKE,
            method: self.method.text(self.language),
            graphs: graphs.into(),
            moves: steps.iter().filter_map(judged).collect(),
        }
    }
}

pub fn spot(size: Size, point: Point) -> Spot {
    (point.column(), size.height() - 1 - point.row())
}

pub fn surface(size: Size) -> Surface {
    Surface::Lines(handicap::star_points(size).iter().map(|point| spot(size, point)).collect())
}

fn diagram(step: &Step) -> Diagram {
    let (board, size) = (step.boards[0], step.boards[0].size());
    // The line is drawn as far as each move has a point of its own.
    let mut free = board.empties();
    let line =
        step.color.by_turns().zip(&step.before.line).zip(1..).map_while(|((color, mv), number)| {
            let point = mv.point().filter(|&point| free.contains(point))?;
            free -= point.into();
            Some((spot(size, point), color, number))
        });
    Diagram {
        surface: surface(size),
        columns: size.columns().to_owned(),
        stones: size
            .points()
            .filter_map(|point| Some((spot(size, point), board.at(point)?)))
            .collect(),
        played: step.played.point().map(|point| spot(size, point)),
        line: line.collect(),
    }
}
