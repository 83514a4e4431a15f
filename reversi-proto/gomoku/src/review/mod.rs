//! A game in; the forced wins that were missed or allowed, and each move's loss, out.
//!
//! A forced win is named only if it is proven. That none was found proves nothing, and so a loss is
//! exact only if the results before and after the move are both proven.

mod command;
mod judge;
mod present;

use std::time::{Duration, Instant};

use boyi_engine::player::Verdict;
use common::games::gomoku::records::{Game, Notes, without_swap2};
use common::games::gomoku::{Move, Point, Position};
use common::model::{Phrasebook, Record};

pub use self::command::Options;
use self::judge::Judge;
use crate::{Gomoku, Threats};

static WORDS: Phrasebook = common::phrasebook!();

/// The limits of each search, besides the player's own on nodes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// The most moves to look ahead.
    pub depth: Option<u32>,
    /// The most time.
    pub time: Option<Duration>,
}

impl Effort {
    fn deadline(self) -> Option<Instant> {
        self.time.map(|time| Instant::now() + time)
    }
}

/// How a game stands for one side.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    /// Of winning, from 0 to 1. A draw counts half.
    pub chance: f32,
    /// The result of perfect play, if it is proven.
    pub verdict: Option<Verdict>,
    /// The moves that are expected.
    pub line: Vec<Point>,
    /// What the winner plays, if the line is a win by threats up to the five.
    pub threats: Option<Threats>,
}

impl Prospect {
    fn proven(verdict: Verdict, line: Vec<Point>) -> Prospect {
        let chance = match verdict {
            Verdict::Win => 1.0,
            Verdict::Draw => 0.5,
            Verdict::Loss => 0.0,
        };
        Prospect { chance, verdict: Some(verdict), line, threats: None }
    }

    /// The same for the other side, before it played `point`.
    fn before(&self, point: Point) -> Prospect {
        let verdict = self.verdict.map(|verdict| match verdict {
            Verdict::Win => Verdict::Loss,
            Verdict::Draw => Verdict::Draw,
            Verdict::Loss => Verdict::Win,
        });
        let line = [&[point], &self.line[..]].concat();
        Prospect { chance: 1.0 - self.chance, verdict, line, threats: None }
    }

    fn is(&self, verdict: Verdict) -> bool {
        self.verdict == Some(verdict)
    }
}

/// A move, and how the game stood around it.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    /// The move.
    pub played: Point,
    /// For the mover, with the best move. That is the move played unless a better one was found.
    pub best: Prospect,
    /// For the opponent, after the move played.
    pub reply: Prospect,
}

impl Turn {
    /// The chance of winning that it gave away, from 0 to 1.
    pub fn loss(&self) -> f32 {
        if self.is_best() { 0.0 } else { (self.best.chance + self.reply.chance - 1.0).max(0.0) }
    }

    /// Whether the mover had a forced win, and none was found after the move.
    pub fn misses_win(&self) -> bool {
        !self.is_best() && self.best.is(Verdict::Win)
    }

    /// Whether the opponent now has a forced win, and none was found after another move.
    pub fn allows_win(&self) -> bool {
        !self.is_best() && self.reply.is(Verdict::Win)
    }

    fn is_best(&self) -> bool {
        self.best.line.first() == Some(&self.played)
    }
}

/// A game with every stone judged.
pub struct Review {
    /// One for each stone.
    pub turns: Vec<Turn>,
    record: Record<Position>,
    notes: Notes,
    effort: Effort,
    most_nodes: Option<u64>,
}

impl Review {
    /// Judges a game. `progress` gets the moves done, and how many there are.
    pub fn new(
        player: &mut Gomoku,
        game: Game,
        effort: Effort,
        mut progress: impl FnMut(usize, usize),
    ) -> Review {
        let (record, most_nodes) = (without_swap2(&game.record), player.most_nodes);
        let (mut judge, mut turns) = (Judge { player, effort }, Vec::new());
        let count = record.moves().len();
        // From the end, so that each search finds the later ones in the table.
        let (mut rest, mut reply) = (record.clone(), judge.prospect(&record));
        while let Some(played) = rest.last_move().and_then(Move::point) {
            progress(turns.len(), count);
            rest.truncate(count - turns.len() - 1);
            let turn = judge.turn(&rest, played, reply);
            reply = turn.best.clone();
            turns.push(turn);
        }
        turns.reverse();
        judge.carry_proofs_forward(&record, &mut turns);
        Review { turns, record, notes: game.notes, effort, most_nodes }
    }
}
