//! A review's page, as its template sees it.

use askama::Template;

use super::grid::Grid;
use super::{Diagram, Graph, Judged, Report, Voice, WORDS};

/// The page without a stepping board.
#[derive(Template)]
#[template(path = "review.html")]
pub(super) struct Page<'a> {
    pub report: &'a Report,
    pub voice: Voice,
    /// The mistakes that get a diagram.
    pub worst: Vec<&'a Judged>,
    /// The board, if it is known. A diagram takes its own to be square, which it need not be.
    pub board: Option<&'a Grid>,
}

impl Page<'_> {
    pub fn grid(&self, diagram: &Diagram) -> Grid {
        let Diagram { surface, columns, .. } = diagram;
        let square =
            || Grid { surface: surface.clone(), columns: columns.clone(), rows: columns.len() };
        self.board.cloned().unwrap_or_else(square)
    }

    pub fn mistake_heading(&self, judged: &Judged) -> String {
        let heading = WORDS
            .say("mistake-heading")
            .count("number", judged.number)
            .with("side", self.voice.side(&judged.color))
            .with("played", self.voice.name(&judged.played))
            .with("unit", self.voice.term(self.report.unit))
            .with("loss", self.voice.loss(judged));
        self.voice.text(heading)
    }

    /// A phrase as a label for some text.
    pub fn labelled(&self, key: &str, text: &str) -> String {
        self.voice.labelled(&self.voice.say(key), text)
    }
}
