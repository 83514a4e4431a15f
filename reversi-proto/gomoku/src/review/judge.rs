//! The searches that judge one move.

use boyi_engine::player::{Alarm, Limits, Verdict};
use boyi_engine::strategy::Strategy;
use common::games::gomoku::{Move, Point, Position};
use common::model::{Playable, Record, Stop};

use super::{Effort, Prospect, Turn};
use crate::{Gomoku, Threats};

/// How many other moves are tried in place of one that loses by force.
const DEFENCES: usize = 6;
/// How many more searches, each with the last one's table, a move gets before it is said to miss a win.
const SECOND_LOOKS: usize = 3;

pub struct Judge<'a> {
    pub player: &'a mut Gomoku,
    pub effort: Effort,
}

impl Judge<'_> {
    /// Judges the move after `record`, given the opponent's prospect after it.
    pub fn turn(&mut self, record: &Record<Position>, played: Point, reply: Prospect) -> Turn {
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

    /// A proof that an earlier position gave holds for the later ones that follow from it.
    pub fn carry_proofs_forward(&mut self, record: &Record<Position>, turns: &mut [Turn]) {
        for index in 1..turns.len() {
            let [earlier, turn] = &mut turns[index - 1..=index] else { continue };
            if earlier.is_best() && earlier.best.is(Verdict::Win) && !turn.best.is(Verdict::Loss) {
                turn.best = Prospect::proven(Verdict::Loss, vec![turn.played]);
                earlier.reply = turn.best.clone();
            } else if earlier.best.is(Verdict::Loss) && !turn.best.is(Verdict::Win) {
                // The table now holds the winning move.
                let mut before = record.clone();
                before.truncate(index);
                *turn = self.turn(&before, turn.played, turn.reply.clone());
                earlier.reply = turn.best.clone();
            }
        }
    }

    /// For the side to move.
    pub fn prospect(&mut self, record: &Record<Position>) -> Prospect {
        if let Some(standing) = record.standing() {
            let verdict = if standing.winner().is_some() { Verdict::Loss } else { Verdict::Draw };
            return Prospect::proven(verdict, Vec::new());
        }
        let Effort { depth, .. } = self.effort;
        let limits = Limits { deadline: self.effort.deadline(), depth, ..Limits::default() };
        let analysis = self.player.search(record, limits, Stop::NEVER, &mut |_| {});
        // Only moves that are proven to lose are ever barred.
        let (best, is_whole) =
            (&analysis.lines[0], analysis.solved || !self.player.barred.is_empty());
        let line = best.moves.iter().filter_map(|mv| mv.point()).collect();
        match best.verdict() {
            Some(verdict) if is_whole => Prospect::proven(verdict, line),
            _ => {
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
