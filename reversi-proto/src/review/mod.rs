//! A Reversi game in; each move's loss in discs out.

mod json;
mod present;

use std::time::{Duration, Instant};

use common::Color;
use common::game::{Game, Record};
use common::model::{Language, Phrasebook, Stop};
use common::report::Report;
use common::reversi::records::Header;
use common::reversi::{Move, Position};

pub use self::json::game_json;
use crate::player::{Certainty, Limits, Player};
use crate::reversi::Reversi;

/// The phrases of a review.
pub static WORDS: Phrasebook = common::phrasebook!();

/// It solves the last 22 empty squares.
pub const DEFAULT_DEPTH: u32 = 14;
/// The least loss that is a mistake, in discs.
const MISTAKE: f32 = 4.0;
/// How much of a line is shown.
const LINE_MOVES: usize = 6;

/// How hard to look at each move.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// As the engine's `--depth`.
    pub depth: u32,
    /// The most time for one search.
    pub time: Option<Duration>,
}

/// Judges every move but the passes. `progress` gets the moves done, and how many there are.
pub fn review(
    player: &mut Reversi,
    record: &Record<Position>,
    effort: Effort,
    progress: impl FnMut(usize, usize),
) -> Report {
    Review::new(player, record, effort, progress).report(Language::English)
}

/// A judged game, which can be shown as a [report](Review::report), a [page](Review::html) or
/// [JSON](Review::json).
pub struct Review {
    /// The players and the event; empty at first.
    pub header: Header,
    /// The game's file and its number there, if it has one.
    pub source: Option<(String, usize)>,
    /// The sides whose moves are shown as judged; both at first.
    pub sides: Vec<Color>,
    record: Record<Position>,
    effort: Effort,
    /// How the game stood before the first move.
    start: Prospect,
    steps: Vec<Step>,
}

/// A move other than a pass. Both prospects are those of its player.
struct Step {
    before: Position,
    played: Move,
    /// That of the engine's choice, which is the move played if no other is better.
    best: Prospect,
    /// That of the move played.
    own: Prospect,
}

/// What the side to move can expect.
#[derive(Clone)]
struct Prospect {
    /// Its final margin.
    discs: f32,
    /// Whether that is proven.
    exact: bool,
    /// The moves that lead there, as far as they are known.
    line: Vec<Move>,
    /// How far ahead the search looked.
    depth: u32,
}

impl Prospect {
    /// The prospect of the side that brings this one about by `mv`.
    fn by(&self, mv: Move) -> Prospect {
        let line = [mv].into_iter().chain(self.line.iter().copied()).take(LINE_MOVES + 1).collect();
        Prospect { discs: -self.discs, line, depth: self.depth + 1, ..*self }
    }
}

impl Step {
    fn loss(&self) -> f32 {
        self.best.discs - self.own.discs
    }
}

impl Review {
    /// Judges every move but the passes. `progress` gets the moves done, and how many there are.
    pub fn new(
        player: &mut Reversi,
        record: &Record<Position>,
        effort: Effort,
        mut progress: impl FnMut(usize, usize),
    ) -> Review {
        let turns: Vec<_> = record.positions().zip(record.moves()).collect();
        let count = turns.iter().filter(|&&(_, mv)| mv != Move::Pass).count();
        let mut judge = Judge { player, effort };
        let (mut steps, mut prospect) = (Vec::new(), judge.search(record.position(), effort.depth));
        // From the end, so that each search finds the later ones in the table.
        for &(before, played) in turns.iter().rev() {
            if played == Move::Pass {
                prospect = prospect.by(played);
                continue;
            }
            progress(steps.len(), count);
            let step = judge.step(before, played, &prospect);
            prospect = step.best.clone();
            steps.push(step);
        }
        steps.reverse();
        let (header, sides) = (Header::default(), Color::BOTH.to_vec());
        Review {
            header,
            source: None,
            sides,
            record: record.clone(),
            effort,
            start: prospect,
            steps,
        }
    }

    /// The move's loss, if its side is under review.
    fn loss(&self, step: &Step) -> Option<f32> {
        self.sides.contains(&step.before.to_move()).then(|| step.loss())
    }

    fn is_mistake(&self, step: &Step) -> bool {
        self.loss(step).is_some_and(|loss| loss >= MISTAKE)
    }
}

struct Judge<'a> {
    player: &'a mut Reversi,
    effort: Effort,
}

impl Judge<'_> {
    /// Compares a move with the engine's choice. `next` is the opponent's prospect after it.
    fn step(&mut self, before: &Position, played: Move, next: &Prospect) -> Step {
        let after = |mv| before.play(mv).expect("records and searches hold legal moves");
        let mut best = self.search(before, self.effort.depth);
        let choice = best.line[0];
        let mut own = match next.exact {
            true => next.by(played),
            false if played == choice => best.clone(),
            // An estimate depends on who moves last, so both moves get the same horizon.
            false => self.search(&after(played), best.depth.max(2) - 1).by(played),
        };

        if after(played).board().canonical() == after(choice).board().canonical() {
            // The same move, or its mirror image.
            if own.exact && !best.exact {
                best.discs = own.discs;
            }
            own.discs = best.discs;
        } else if own.exact && !best.exact {
            // An estimate is not set against a proof.
            best = Prospect {
                exact: false,
                ..self.search(&after(choice), self.effort.depth).by(choice)
            };
        } else if best.exact {
            own.discs = own.discs.min(best.discs);
        }
        if own.discs >= best.discs {
            best = Prospect { exact: best.exact, ..own.clone() };
        }
        Step { before: *before, played, best, own }
    }

    fn search(&mut self, position: &Position, depth: u32) -> Prospect {
        let deadline = self.effort.time.map(|time| Instant::now() + time);
        let limits = Limits { deadline, depth: Some(depth), ..Limits::default() };
        let found = self.player.search(&Record::new(*position), limits, Stop::NEVER, &mut |_| {});
        let Some(line) = found.lines.into_iter().next() else {
            let discs = position.board().final_margin() as f32;
            return Prospect { discs, exact: true, line: Vec::new(), depth: 0 };
        };
        let exact = found.solved && line.certainty == Certainty::Proven;
        Prospect { discs: line.score, exact, line: line.moves, depth: line.depth.min(depth) }
    }
}
