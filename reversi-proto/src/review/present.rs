//! A review for people: as a report, and as a page with a board that steps through the game.

use common::Color;
use common::game::Game;
use common::model::Language;
use common::report::{self, Diagram, Frame, Graph, Judged, Replay, Report, Spot, Surface};
use common::reversi::{Move, Position, Square, squares};

use super::{LINE_MOVES, MISTAKE, Prospect, Review, Step, WORDS};
use crate::reversi::Opening;

const COLUMNS: &str = "abcdefgh";

impl Review {
    /// The facts, the graph and the judged moves.
    pub fn report(&self, language: Language) -> Report {
        let after = self.steps.iter().map(|step| step.own.lead(step.before.to_move()));
        let leads = [self.start.lead(self.record.start().to_move())].into_iter().chain(after);
        let judged = (1..).zip(&self.steps).filter(|(_, step)| self.loss(step).is_some());
        Report {
            players: self.header.players.clone(),
            facts: self.facts(language),
            unit: "discs",
            threshold: MISTAKE,
            method: self.method(language),
            graphs: vec![Graph::of_lead("Expected margin, in discs", leads.collect())],
            moves: judged.map(|(number, step)| step.judged(number)).collect(),
        }
    }

    /// The page, which needs no other file.
    pub fn html(&self, language: Language) -> String {
        let (first, report) = (self.record.start(), self.report(language));
        let mut replay = Replay::new(Surface::Squares, COLUMNS.to_owned(), COLUMNS.len());
        let mut start = Frame::start(pieces(first), language);
        start.verdict = self.start.sentence(first.to_move(), language);
        replay.push(start);
        for (number, step) in (1..).zip(&self.steps) {
            replay.push(self.frame(number, step, language));
        }
        replay.html(&report, &self.listed(), language)
    }

    /// The numbers of the largest mistakes, the largest first.
    pub(super) fn listed(&self) -> Vec<usize> {
        let mut mistakes: Vec<_> =
            (1..).zip(&self.steps).filter(|m| self.is_mistake(m.1)).collect();
        mistakes.sort_by(|a, b| b.1.loss().total_cmp(&a.1.loss()));
        mistakes.into_iter().map(|(number, _)| number).take(report::SHOWN).collect()
    }

    pub(super) fn method(&self, language: Language) -> String {
        let sentence = match self.effort.time {
            Some(time) => WORDS.say("method-timed").with("seconds", time.as_secs_f64()),
            None => WORDS.say("method"),
        };
        sentence.with("depth", self.effort.depth).text(language)
    }

    fn facts(&self, language: Language) -> Vec<(&'static str, String)> {
        let source = self.source.as_ref().map(|(file, number)| {
            WORDS.say("numbered-game").with("file", file).with("number", number).text(language)
        });
        let opening = Opening::of_game(&self.record).map(|opening| opening.name(language));
        let result = self.record.result().unwrap_or_else(|| match &*self.header.result {
            "" => WORDS.say("unfinished").text(language),
            given => WORDS.say("unfinished-with").with("result", given).text(language),
        });
        let facts = [
            ("Game", source.unwrap_or_default()),
            ("Event", self.header.event.clone()),
            ("Date", self.header.date.clone()),
            ("Opening", opening.unwrap_or_default().to_owned()),
            ("Result", result),
        ];
        facts.into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }

    fn frame(&self, number: usize, step: &Step, language: Language) -> Frame {
        let (color, mut own) = (step.before.to_move(), played_out(step.before, &step.own.line));
        let mut frame = Frame::of_move(number, color, own.remove(0), language);
        frame.mistake = self.is_mistake(step);
        frame.verdict = step.own.sentence(color, language);
        if let Some(loss) = self.loss(step) {
            let decimals = usize::from(!step.is_exact());
            let remark = match loss {
                0.0 => WORDS.say("is-choice"),
                _ if frame.mistake => WORDS.say("is-mistake"),
                _ => WORDS.say("is-worse"),
            };
            let remark = remark.with("standing", &frame.verdict).with("best", step.best.line[0]);
            frame.verdict = remark.with("loss", format!("{loss:.decimals$}")).text(language);
            if loss > 0.0 {
                frame.better = played_out(step.before, step.best.shown());
            }
        }
        if frame.mistake {
            frame.punishment = own;
        }
        frame
    }
}

impl Step {
    /// Whether the loss is proven.
    pub(super) fn is_exact(&self) -> bool {
        self.best.exact && self.own.exact
    }

    fn judged(&self, number: usize) -> Judged {
        let color = self.before.to_move();
        Judged {
            number,
            color,
            played: self.played.to_string(),
            line: self.best.shown().iter().map(ToString::to_string).collect(),
            loss: self.loss(),
            exact: self.is_exact(),
            standing: self.own.standing(color),
            comment: String::new(),
            diagram: (self.loss() >= MISTAKE).then(|| self.diagram()),
        }
    }

    fn diagram(&self) -> Diagram {
        let discs = |color| squares(self.before.discs(color)).map(move |at| (spot(at), color));
        let numbered = self.best.shown().iter().zip(self.before.to_move().by_turns()).zip(1..);
        Diagram {
            surface: Surface::Squares,
            columns: COLUMNS.to_owned(),
            stones: Color::BOTH.into_iter().flat_map(discs).collect(),
            played: place(self.played),
            line: numbered
                .filter_map(|((&mv, color), number)| Some((place(mv)?, color, number)))
                .collect(),
        }
    }
}

impl Prospect {
    /// Black's margin, if this is the prospect of `side`.
    pub(super) fn lead(&self, side: Color) -> f32 {
        -side.white_sign() * self.discs + 0.0 // adding zero turns -0 into 0
    }

    pub(super) fn shown(&self) -> &[Move] {
        &self.line[..self.line.len().min(LINE_MOVES)]
    }

    /// Such as `B+3.5`. Only a proven margin is a whole number.
    fn standing(&self, side: Color) -> String {
        let leader = if self.discs > 0.0 { side } else { side.opponent() };
        match (self.discs.abs(), self.exact) {
            (0.0, true) => "0".to_owned(),
            (0.0, false) => "0.0".to_owned(),
            (margin, true) => format!("{}+{margin:.0}", leader.initial()),
            (margin, false) => format!("{}+{margin:.1}", leader.initial()),
        }
    }

    fn sentence(&self, side: Color, language: Language) -> String {
        let sentence = if self.exact { WORDS.say("proven") } else { WORDS.say("estimated") };
        sentence.with("margin", self.standing(side)).text(language)
    }
}

/// The boards of a line.
fn played_out(mut position: Position, line: &[Move]) -> Vec<report::Step> {
    let play = |&mv: &Move| {
        position = position.play(mv).ok()?;
        Some(report::Step { name: mv.to_string(), spot: place(mv), pieces: pieces(&position) })
    };
    line.iter().take(LINE_MOVES + 1).map_while(play).collect()
}

fn pieces(position: &Position) -> Vec<Option<Color>> {
    let owner = |at: Square| Color::BOTH.into_iter().find(|&c| position.discs(c) & at.bit() != 0);
    squares(u64::MAX).map(owner).collect()
}

fn spot(square: Square) -> Spot {
    (square.index() % 8, square.index() / 8)
}

fn place(mv: Move) -> Option<Spot> {
    if let Move::Place(square) = mv { Some(spot(square)) } else { None }
}
