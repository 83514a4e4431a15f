//! A review's page with a board that steps through the game, whatever the game.
//!
//! The page's script knows no rules: it is told which spots change with each move.

use std::ops::Deref;

use askama::Template;
use serde::Serialize;

use super::grid::Grid;
use super::{Graph, Judged, Page, Report, Spot, Surface, Voice, WORDS};
use crate::Color;
use crate::model::{Language, Seat};

const SCRIPT: &str = include_str!("../../templates/replay.js");
/// Territory is sent in this many steps on each side of zero, as one digit.
const SHADES: f32 = 4.0;

/// A move, and the board that it leaves.
#[derive(Clone, Debug, Default)]
pub struct Step {
    /// In the game's notation.
    pub name: String,
    /// Where it was played, unless it is a pass.
    pub spot: Option<Spot>,
    /// Every spot's piece after it, in reading order.
    pub pieces: Vec<Option<Color>>,
}

/// The start of a game or one of its moves, with what there is to say about it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// The move. At the start it has only its pieces.
    pub step: Step,
    /// Such as "Move 12: white D4".
    pub heading: String,
    /// How the game stands, and what the move lost.
    pub verdict: String,
    /// The record's own comment.
    pub comment: String,
    /// Whether the move is a mistake.
    pub mistake: bool,
    /// Each spot's expected owner in reading order, from -1 for Black to 1 for White; or nothing.
    pub territory: Vec<f32>,
    /// The engine's line in place of the move.
    pub better: Vec<Step>,
    /// The opponent's best line after the move.
    pub punishment: Vec<Step>,
}

impl Frame {
    /// The frame before the first move, with its heading and its pieces.
    pub fn start(pieces: Vec<Option<Color>>, language: Language) -> Frame {
        let step = Step { pieces, ..Step::default() };
        Frame { step, heading: WORDS.say("the-start").text(language), ..Frame::default() }
    }

    /// The frame of a move, with its heading.
    pub fn of_move(number: usize, color: Color, step: Step, language: Language) -> Frame {
        let heading = WORDS
            .say("move-heading")
            .count("number", number)
            .with("played", Voice(language).name(&step.name));
        let heading = heading.about("side", Seat::from(color).name()).text(language);
        Frame { step, heading, ..Frame::default() }
    }
}

/// A game's frames: the start, and then one for each number that its [`Report`] gives a move.
#[derive(Clone, Debug)]
pub struct Replay {
    grid: Grid,
    frames: Vec<SentFrame>,
    /// Those of the last frame.
    pieces: Vec<Option<Color>>,
}

/// A [`Step`] as the script gets it.
#[derive(Clone, Debug, Serialize)]
struct SentStep {
    name: String,
    spot: Option<usize>,
    /// The spots that change, each with `B`, `W` or `.` for none.
    changes: Vec<(usize, char)>,
}

/// A [`Frame`] as the script gets it. Both lines change the frame's own board.
#[derive(Clone, Debug, Serialize)]
struct SentFrame {
    step: SentStep,
    heading: String,
    verdict: String,
    comment: String,
    mistake: bool,
    territory: String,
    better: Vec<SentStep>,
    punishment: Vec<SentStep>,
}

impl Replay {
    /// A replay without frames, on a board with a letter for each column.
    pub fn new(surface: Surface, columns: String, rows: usize) -> Replay {
        let pieces = vec![None; columns.len() * rows];
        Replay { grid: Grid { surface, columns, rows }, frames: Vec::new(), pieces }
    }

    /// Adds the next frame.
    pub fn push(&mut self, frame: Frame) {
        let Frame { step, heading, verdict, comment, mistake, territory, better, punishment } =
            frame;
        let send = |before: &[Option<Color>], step: &Step| {
            let changed = (0..).zip(&step.pieces).filter(|&(spot, piece)| before[spot] != *piece);
            SentStep {
                name: step.name.clone(),
                spot: step.spot.map(|(column, row)| row * self.grid.columns.len() + column),
                changes: changed
                    .map(|(spot, piece)| (spot, piece.map_or('.', Color::initial)))
                    .collect(),
            }
        };
        let send_line = |line: &[Step]| {
            let earlier = [&step].into_iter().chain(line);
            earlier.zip(line).map(|(before, next)| send(&before.pieces, next)).collect()
        };
        let digit = |owner: f32| char::from(b'0' + ((owner + 1.0) * SHADES).round() as u8);
        let sent = SentFrame {
            step: send(&self.pieces, &step),
            heading,
            verdict,
            comment,
            mistake,
            territory: territory.into_iter().map(|owner| digit(owner.clamp(-1.0, 1.0))).collect(),
            better: send_line(&better),
            punishment: send_line(&punishment),
        };
        self.frames.push(sent);
        self.pieces = step.pieces;
    }

    /// The page of `report`, with the stepping board, and diagrams of the move numbers `listed`.
    pub fn html(&self, report: &Report, listed: &[usize], language: Language) -> String {
        let (voice, worst) = (Voice(language), report.numbered(listed));
        let page = Page { report, voice, worst, board: Some(&self.grid) };
        SteppingPage { page, replay: self }.render().expect("writing to a string cannot fail")
    }
}

#[derive(Template)]
#[template(path = "replay.html")]
struct SteppingPage<'a> {
    page: Page<'a>,
    replay: &'a Replay,
}

/// The template extends the plain page's, and so reads its fields and methods.
impl<'a> Deref for SteppingPage<'a> {
    type Target = Page<'a>;

    fn deref(&self) -> &Page<'a> {
        &self.page
    }
}

impl SteppingPage<'_> {
    /// Only some games have territory.
    fn has_territory(&self) -> bool {
        self.replay.frames.iter().any(|frame| !frame.territory.is_empty())
    }

    fn frames(&self) -> String {
        serde_json::to_string(&self.replay.frames).expect("frames hold only text and numbers")
    }

    fn punishment(&self, judged: &Judged) -> Vec<&str> {
        let line = self.replay.frames.get(judged.number).into_iter().flat_map(|f| &f.punishment);
        line.map(|step| step.name.as_str()).collect()
    }
}
