//! A reviewed game, as a summary for the terminal and as one HTML page that needs nothing else.
//!
//! The engines judge the moves; this only shows them. Text from a game's file stays text in both.
//!
//! An engine words its own sentences in the reader's language. Its labels, units and graph titles
//! are constants in English, and are translated here by the phrases `term-...`.

mod diagram;
pub mod files;
mod graph;
mod grid;
mod overview;
mod page;
mod replay;
mod summary;
mod voice;

use std::cmp::Reverse;
use std::fmt;

use askama::Template;
use indicatif::{ProgressBar, ProgressStyle};

pub use self::diagram::{Diagram, Spot, Surface};
pub use self::graph::Graph;
pub use self::overview::{Overview, Player, Skipped};
use self::page::Page;
pub use self::replay::{Frame, Replay, Step};
use self::summary::summary;
use self::voice::Voice;
use crate::model::{Language, Phrasebook};
use crate::{ByColor, Color};

/// The phrases of the reviews, some of which the engines share.
pub static WORDS: Phrasebook = crate::phrasebook!();

/// How many of the largest mistakes are shown.
pub const SHOWN: usize = 8;

/// A bar on standard error, if that is a terminal. Call it with the moves done and their number; it
/// is gone once it is dropped.
pub fn progress_bar() -> impl FnMut(usize, usize) {
    progress_bar_in(Language::English)
}

/// [`progress_bar`] in a language.
pub fn progress_bar_in(language: Language) -> impl FnMut(usize, usize) {
    let count = WORDS.say("progress").with("done", "{pos}/{len}").with("time", "{eta}");
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {}", count.text(language)));
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    move |done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    }
}

/// A game's review.
#[derive(Clone, Debug, Template)]
#[template(source = "{{ self.html()|safe }}", ext = "html")]
pub struct Report {
    /// The players' names, as the record has them.
    pub players: ByColor<String>,
    /// Such as the date and the result, each with its label.
    pub facts: Vec<(&'static str, String)>,
    /// What a loss counts, in the plural.
    pub unit: &'static str,
    /// The least loss that is a mistake.
    pub threshold: f32,
    /// How the moves were judged.
    pub method: String,
    /// How the game stood, move by move.
    pub graphs: Vec<Graph>,
    /// Every move in order, or those of one side.
    pub moves: Vec<Judged>,
}

/// One move and what the engine makes of it.
#[derive(Clone, Debug)]
pub struct Judged {
    /// Counted from 1.
    pub number: usize,
    /// Who made it.
    pub color: Color,
    /// In the game's notation.
    pub played: String,
    /// The engine's choice and what would follow.
    pub line: Vec<String>,
    /// What it cost the mover, against the engine's choice.
    pub loss: f32,
    /// Whether the loss is proven.
    pub exact: bool,
    /// How the game stood after it, in words.
    pub standing: String,
    /// The record's own comment.
    pub comment: String,
    /// The position before it; needed for mistakes only.
    pub diagram: Option<Diagram>,
}

/// One side's play as a whole.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tally {
    /// The side.
    pub color: Color,
    /// Its moves.
    pub moves: usize,
    /// What one of them lost on average.
    pub mean_loss: f32,
    /// Those that are mistakes.
    pub mistakes: usize,
    /// The percentage that were the engine's choice.
    pub agreement: f32,
}

impl Tally {
    /// As the reviews' JSON files have it.
    pub fn json(&self) -> serde_json::Value {
        serde_json::json!({
            "side": self.color.to_string(),
            "moves": self.moves,
            "mistakes": self.mistakes,
            "mean_loss": rounded(self.mean_loss),
            "agreement": rounded(self.agreement / 100.0),
        })
    }
}

/// A number to the three decimals that the reviews' JSON files have.
pub fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}

impl Judged {
    fn best(&self) -> &str {
        self.line.first().map_or("", String::as_str)
    }
}

impl Report {
    /// The page. [`Replay::html`] adds a board that steps through the game.
    pub fn html(&self) -> String {
        self.html_in(Language::English)
    }

    /// The page in a language.
    pub fn html_in(&self, language: Language) -> String {
        let page = Page { report: self, voice: Voice(language), worst: self.worst(), board: None };
        page.render().expect("writing to a string cannot fail")
    }

    fn is_mistake(&self, judged: &Judged) -> bool {
        judged.loss >= self.threshold
    }

    /// The largest first.
    fn worst(&self) -> Vec<&Judged> {
        let mut mistakes: Vec<_> = self.moves.iter().filter(|m| self.is_mistake(m)).collect();
        mistakes.sort_by_key(|judged| Reverse((judged.loss * 100.0) as i64));
        mistakes.truncate(SHOWN);
        mistakes
    }

    /// Each side's play as a whole. Where the moves are all one side's, the other is left out.
    pub fn tallies(&self) -> Vec<Tally> {
        let tallies = Color::BOTH.map(|color| {
            let own = self.moves.iter().filter(|judged| judged.color == color);
            let moves = own.clone().count();
            let mean = |sum: f32| sum / moves.max(1) as f32;
            Tally {
                color,
                moves,
                mean_loss: mean(own.clone().fold(0.0, |sum, judged| sum + judged.loss)),
                mistakes: own.clone().filter(|judged| self.is_mistake(judged)).count(),
                agreement: mean(100.0 * own.filter(|m| m.played == m.best()).count() as f32),
            }
        });
        tallies.into_iter().filter(|tally| tally.moves > 0 || self.moves.is_empty()).collect()
    }

    /// The summary for a terminal; with `every_move`, a line for each move too.
    pub fn summary(&self, every_move: bool) -> impl fmt::Display {
        self.summary_in(every_move, Language::English)
    }

    /// The summary in a language.
    pub fn summary_in(&self, every_move: bool, language: Language) -> String {
        summary(self, every_move, &self.worst(), Voice(language))
    }

    /// The summary with the mistakes of these move numbers, in place of simply the largest.
    pub fn summary_listing(&self, numbers: &[usize], language: Language) -> String {
        summary(self, false, &self.numbered(numbers), Voice(language))
    }

    fn numbered(&self, numbers: &[usize]) -> Vec<&Judged> {
        let find = |&number: &usize| self.moves.iter().find(|judged| judged.number == number);
        numbers.iter().filter_map(find).collect()
    }
}
