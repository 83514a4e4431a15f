//! Forced wins: by continuous fours (VCF), or by fours and threes (VCT). Every answer is tried.

use boyi_engine::player::Stopped;
use common::games::gomoku::Point;

use super::table::{Bound, Entry};
use super::{DECIDED, Score, Searcher, WIN, win_in};
use crate::shapes::threat::{FIVE, FOUR, THREE};
use crate::state::State;
use crate::tactics::Danger;

/// No forced win is sought with more attacking moves than this.
const MOST_THREATS: u8 = 60;

/// What the attacker may play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threats {
    /// Fours alone.
    Fours,
    /// Fours and open threes.
    Threes,
}

/// What a search of limited length has shown.
#[derive(Clone, Copy, PartialEq)]
enum Attack {
    /// The attacker wins in this many plies.
    Wins(usize),
    /// It might with more moves.
    Unfinished,
    /// It runs out of threats.
    Fails,
}

impl Threats {
    fn bits(self) -> u8 {
        if self == Threats::Fours { FOUR } else { FOUR | THREE }
    }

    /// Keeps this search's entries apart from the others in the table.
    fn key(self, state: &State) -> u64 {
        state.key().rotate_left(self.bits().into())
    }

    /// Adds the attacker's moves.
    fn list(self, state: &State, moves: &mut Vec<Point>) {
        if state.danger() == Danger::None {
            state.each_threat(state.mover(), self.bits(), |point| moves.push(point));
        } else {
            state.candidates(moves);
        }
    }
}

impl Searcher<'_> {
    /// The first move and the plies of the mover's forced win, if it has one.
    pub fn forced_win(&mut self, threats: Threats) -> Result<Option<(Point, usize)>, Stopped> {
        for moves in 1..=MOST_THREATS {
            match self.attack(threats, moves)? {
                (Attack::Wins(plies), Some(first)) => return Ok(Some((first, plies))),
                (Attack::Unfinished, _) => {}
                _ => break,
            }
        }
        Ok(None)
    }

    /// Adds the moves of a forced win up to the five, against the answers that last longest.
    pub fn winning_line(&mut self, threats: Threats, line: &mut Vec<Point>) -> Result<(), Stopped> {
        let Some((attack, plies)) = self.forced_win(threats)? else { return Ok(()) };
        line.push(attack);
        if plies == 1 {
            return Ok(());
        }
        self.after(attack, |this| {
            let (mut answers, mut longest) = (Vec::new(), None);
            this.state.candidates(&mut answers);
            answers.retain(|&answer| !this.state.is_forbidden(answer));
            for answer in answers {
                let win = this.after(answer, |this| this.forced_win(threats))?;
                longest = longest.max(win.map(|(_, plies)| (plies, answer)));
            }
            let Some(answer) = longest.map(|(_, answer)| answer).or(this.last_stand()) else {
                return Ok(());
            };
            line.push(answer);
            this.after(answer, |this| this.winning_line(threats, line))
        })
    }

    /// A legal move for a side that has no answer: on the opponent's strongest point if it may.
    pub fn last_stand(&self) -> Option<Point> {
        let (state, enemy) = (&self.state, self.state.mover().opponent());
        let legal = state.board().empties().filter(|&point| !state.is_forbidden(point));
        legal.max_by_key(|&point| {
            (state.threats_at(point, enemy) & (2 * FIVE - 1), state.is_near(point))
        })
    }

    /// The attacker is to move, and may make this many more threats.
    fn attack(&mut self, threats: Threats, left: u8) -> Result<(Attack, Option<Point>), Stopped> {
        // Every four counts, even a block, so that the first win found by fours is a shortest.
        let fits = |plies: usize| threats == Threats::Threes || plies <= 2 * usize::from(left) + 1;
        let is_allowed =
            |&(_, plies): &(u8, usize)| threats == Threats::Threes || plies <= 3 && fits(plies);
        if let Some((threat, plies)) = self.state.sure_win().filter(is_allowed) {
            return Ok((Attack::Wins(plies), self.state.find(self.state.mover(), threat)));
        }
        let key = threats.key(&self.state);
        let is_free = threats == Threats::Threes && self.state.danger() == Danger::Four;
        if self.state.threats(self.state.mover()) & threats.bits() == 0 {
            return Ok((Attack::Fails, None));
        } else if left == 0 && !is_free {
            return Ok((Attack::Unfinished, None));
        }
        match self.table.get(key, 0) {
            Some(Entry { score, best, .. }) if score >= DECIDED => {
                let plies = (WIN - score) as usize;
                if fits(plies) {
                    return Ok((Attack::Wins(plies), best));
                }
            }
            Some(entry) if entry.bound == Bound::Exact => return Ok((Attack::Fails, None)),
            Some(entry) if entry.score >= left.into() => return Ok((Attack::Unfinished, None)),
            _ => {}
        }
        let rest = if is_free { left } else { left - 1 };
        let list = |state: &State, moves: &mut Vec<Point>| threats.list(state, moves);
        let (result, best) = self.with_moves(list, |this, range| {
            this.state.sort(&mut this.moves[range.clone()], &mut this.rated);
            let mut result = Attack::Fails;
            for index in range {
                let point = this.moves[index];
                if this.state.is_forbidden(point) {
                    continue;
                }
                match this.after(point, |this| this.defend(threats, rest))? {
                    Attack::Wins(plies) => return Ok((Attack::Wins(plies + 1), Some(point))),
                    Attack::Unfinished => result = Attack::Unfinished,
                    Attack::Fails => {}
                }
            }
            Ok((result, None))
        })?;
        let (score, bound) = match result {
            Attack::Wins(plies) => (win_in(plies), Bound::Lower),
            Attack::Unfinished => (Score::from(left), Bound::Upper),
            Attack::Fails => (0, Bound::Exact),
        };
        self.table.put(key, 0, Entry { score, bound, depth: left.into(), best });
        Ok((result, best))
    }

    /// The defender is to move.
    fn defend(&mut self, threats: Threats, left: u8) -> Result<Attack, Stopped> {
        let danger = self.state.danger();
        let is_forcing =
            danger == Danger::Four || (danger, threats) == (Danger::Three, Threats::Threes);
        if !is_forcing || self.state.sure_win().is_some() {
            return Ok(Attack::Fails);
        }
        self.with_moves(State::candidates, |this, range| {
            this.state.sort(&mut this.moves[range.clone()], &mut this.rated);
            let mut longest = danger.plies();
            for index in range {
                let point = this.moves[index];
                if !this.state.is_forbidden(point) {
                    match this.after(point, |this| this.attack(threats, left))?.0 {
                        Attack::Wins(plies) => longest = longest.max(plies + 1),
                        escape => return Ok(escape),
                    }
                }
            }
            Ok(Attack::Wins(longest))
        })
    }
}
