//! A game in; the forced wins that were missed or allowed, and each move's loss, out.
//!
//! A forced win is named only if it is proven. That none was found proves nothing, and so a loss is
//! exact only if the results before and after the move are both proven.

mod command;
mod present;

use std::time::{Duration, Instant};

use boyi_engine::player::{Alarm, Limits, Verdict};
use boyi_engine::strategy::Strategy;
use common::games::gomoku::records::{Game, Notes, without_swap2};
use common::games::gomoku::{Move, Point, Position};
use common::model::{Phrasebook, Playable, Record, Stop};

pub use self::command::Options;
use crate::{Gomoku, Threats};

static WORDS: Phrasebook = common::phrasebook!();

/// How many other moves are tried in place of one that loses by force.
const DEFENCES: usize = 6;
/// How many more searches, each with the last one's table, a move gets before it is said to miss a win.
const SECOND_LOOKS: usize = 3;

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
        let (mut judge, mut turns) = (Judge { player, effort }, Vec::<Turn>::new());
        let count = record.moves().len();
        // From the end, so that each search finds the later ones in the table.
        let (mut rest, mut reply) = (record.clone(), judge.prospect(&record));
        while let Some(played) = rest.last_move().and_then(Move::point) {
            progress(turns.len(), count);
            rest.truncate(count - turns.len() - 1);
            let mut turn = judge.turn(&rest, played, reply);
            if turn.is_best() && turn.best.is(Verdict::Win) && !turn.reply.is(Verdict::Loss) {
                // The proof came from here, and shows that the answer could save nothing.
                turn.reply = Prospect::proven(Verdict::Loss, turn.best.line[1..].to_vec());
                if let Some(answer) = turns.last_mut() {
                    answer.best = Prospect::proven(Verdict::Loss, vec![answer.played]);
                }
            }
            reply = turn.best.clone();
            turns.push(turn);
        }
        turns.reverse();
        Review { turns, record, notes: game.notes, effort, most_nodes }
    }
}

struct Judge<'a> {
    player: &'a mut Gomoku,
    effort: Effort,
}

impl Judge<'_> {
    /// Judges the move after `record`, given the opponent's prospect after it.
    fn turn(&mut self, record: &Record<Position>, played: Point, reply: Prospect) -> Turn {
        let mut turn = Turn { played, best: self.best(record, &reply.before(played)), reply };
        if turn.misses_win() {
            self.spell_out(record.position(), &mut turn.best);
        }
        if turn.misses_win() && turn.reply.verdict.is_none() {
            // The move played may win too, more slowly.
            let mut own = (0..SECOND_LOOKS).map(|_| self.prospect_of(record, played));
            let wins = own.find(|own| own.is(Verdict::Win));
            turn.best = wins.unwrap_or(turn.best);
        }
        if turn.allows_win() {
            self.spell_out(&record.position().after(Move::Place(played)), &mut turn.reply);
        }
        turn
    }

    /// For the side to move.
    fn prospect(&mut self, record: &Record<Position>) -> Prospect {
        if let Some(standing) = record.standing() {
            let verdict = if standing.winner().is_some() { Verdict::Loss } else { Verdict::Draw };
            return Prospect::proven(verdict, Vec::new());
        }
        let Effort { depth, .. } = self.effort;
        let limits = Limits { deadline: self.effort.deadline(), depth, ..Limits::default() };
        let best = self.player.search(record, limits, Stop::NEVER, &mut |_| {}).lines.remove(0);
        let line = best.moves.iter().filter_map(|mv| mv.point()).collect();
        match best.verdict() {
            Some(verdict) => Prospect::proven(verdict, line),
            None => {
                let chance = 1.0 / (1.0 + (-best.score).exp());
                Prospect { chance, verdict: None, line, threats: None }
            }
        }
    }

    /// The prospect with the best move, given that with the move played.
    fn best(&mut self, record: &Record<Position>, own: &Prospect) -> Prospect {
        let found = match own.verdict {
            Some(Verdict::Win) => return own.clone(),
            Some(Verdict::Loss) => return self.defence(record, own),
            _ => self.prospect(record),
        };
        // A proof outweighs an estimate, and a proven loss holds for every move.
        if found.is(Verdict::Loss) {
            Prospect { line: own.line.clone(), ..found }
        } else if found.line[0] == own.line[0]
            || found.is(Verdict::Win)
            || found.chance > own.chance
        {
            found
        } else {
            // The move played is the best known. A proven draw does not rule out a better one.
            Prospect { verdict: own.verdict.and(found.verdict), ..own.clone() }
        }
    }

    /// The best move in place of one that loses by force. It must stand a search as long as the one
    /// that refuted that. If none does, the move played is as good as any.
    fn defence(&mut self, record: &Record<Position>, own: &Prospect) -> Prospect {
        let mut best = None;
        for _ in 0..DEFENCES {
            let found = self.prospect(record);
            let point = found.line[0];
            if found.is(Verdict::Loss) || self.player.barred.contains(&point) {
                best = Some(own.clone());
            } else if point != own.line[0] {
                let tested =
                    if found.verdict.is_some() { found } else { self.prospect_of(record, point) };
                best = Some(tested).filter(|tested| !tested.is(Verdict::Loss));
            }
            if best.is_some() {
                break;
            }
            self.player.barred.push(point);
        }
        self.player.barred.clear();
        best.unwrap_or_else(|| Prospect { verdict: None, ..own.clone() })
    }

    /// For the side to move, if it plays `point`.
    fn prospect_of(&mut self, record: &Record<Position>, point: Point) -> Prospect {
        let (mut next, barred) = (record.clone(), std::mem::take(&mut self.player.barred));
        next.push(Move::Place(point)).expect("the move is legal");
        let prospect = self.prospect(&next).before(point);
        self.player.barred = barred;
        prospect
    }

    /// Gives a proven win a line that goes on to the five, if threats alone make one.
    fn spell_out(&mut self, position: &Position, win: &mut Prospect) {
        for threats in [Threats::Fours, Threats::Threes] {
            let alarm = Alarm { deadline: self.effort.deadline(), stop: Stop::NEVER };
            if let Ok(Some(line)) = self.player.forced_win(position, threats, alarm) {
                (win.line, win.threats) = (line, Some(threats));
                return;
            }
        }
    }
}
