//! A game record in; a report, a page and an annotated record out.

mod annotate;
mod erase;
mod json;
mod judge;
mod listing;
mod notes;
mod page;
mod present;
mod record;

use std::fmt;

use common::Color;
use common::go::sgf::{Document, SgfError};
use common::go::{Board, Move};
use common::model::{Language, Message, Phrasebook};
use common::report::Report;

pub use self::judge::Reviewer;
use self::notes::Wording;
pub use self::record::{PlayerError, Record};
use crate::engine::Settings;
use crate::net::Network;
use crate::search::Candidate;

static WORDS: Phrasebook = common::phrasebook!();

/// The least loss that is a mistake, in points.
const MISTAKE: f32 = 2.0;
const LINE_MOVES: usize = 8;

/// How a game stands, from Black's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// From 0 to 1.
    pub win_rate: f32,
    /// In points.
    pub lead: f32,
}

impl Standing {
    /// After `mover` has played a candidate.
    pub fn new(candidate: &Candidate, mover: Color) -> Standing {
        let win_rate =
            if mover == Color::Black { candidate.win_rate } else { 1.0 - candidate.win_rate };
        Standing { win_rate, lead: -mover.white_sign() * candidate.lead }
    }

    fn lead_of(self, color: Color) -> f32 {
        -color.white_sign() * self.lead
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Wording::of(Language::English).standing(*self))
    }
}

/// What the search makes of one position.
#[derive(Clone)]
struct Opinion {
    standing: Standing,
    /// The best move first.
    line: Vec<Move>,
}

/// One move of the record, judged.
struct Step {
    number: usize,
    node: usize,
    fork: Option<usize>,
    color: Color,
    played: Move,
    /// Before the move and after it.
    boards: [Board; 2],
    before: Opinion,
    after: Opinion,
    /// After the move, in reading order and with White positive.
    ownership: Vec<f32>,
    /// In points. The moves of a side that is not under review have none.
    loss: Option<f32>,
    /// How often the move has been looked at.
    looks: usize,
}

impl Step {
    /// The loss, if it makes the move a mistake.
    fn mistake(&self) -> Option<f32> {
        self.loss.filter(|&loss| loss >= MISTAKE)
    }
}

/// A judged game, ready to be written in each of its forms.
pub struct Review<'a> {
    record: &'a Record,
    steps: Vec<Step>,
    /// How the moves were judged.
    method: Message,
    /// That of every form but JSON.
    language: Language,
}

impl Review<'_> {
    /// The same review, to be written in another language than English.
    pub fn in_language(self, language: Language) -> Self {
        Review { language, ..self }
    }

    fn wording(&self) -> &'static Wording {
        Wording::of(self.language)
    }
}

/// Reviews the main line of a file's first game. `progress` gets the moves done, and how many
/// there are. A record that cannot be read is refused before any search.
pub fn review(
    network: Network,
    settings: Settings,
    bytes: &[u8],
    progress: impl FnMut(usize, usize),
) -> Result<(Report, Document), SgfError> {
    let record = Record::read(bytes, settings.rules, None)?;
    let review = Reviewer::new(network, &settings).review(&record, None, progress);
    let mut report = review.report();
    // A report's own page draws only square boards.
    if !record.game().size().is_square() {
        report.moves.iter_mut().for_each(|judged| judged.diagram = None);
    }
    Ok((report, review.annotated()))
}

/// Moves in the game's notation.
fn names(line: &[Move]) -> Vec<String> {
    line.iter().map(ToString::to_string).collect()
}
