//! Whether there is time to begin another iteration.

use std::time::{Duration, Instant};

use common::reversi::Move;

use crate::player::Limits;

/// No midgame iteration is begun once this share of a fixed time is gone; it would hardly finish.
const LAST_START: f64 = 0.6;
/// The same share where there is overtime, by how many iterations have agreed with the one before.
const LAST_STARTS: [f64; 8] = [1.4, 1.15, 0.95, 0.8, 0.7, 0.6, 0.55, 0.5];
/// And for a search to the end, which makes the later moves cheap.
const LAST_ENDGAME_START: f64 = 1.2;

pub struct Pace {
    start: Instant,
    /// Until the deadline.
    usual: Option<Duration>,
    has_overtime: bool,
    best: Option<Move>,
    agreements: usize,
}

impl Pace {
    pub fn new(limits: Limits) -> Pace {
        let start = Instant::now();
        let usual = limits.deadline.map(|end| end.saturating_duration_since(start));
        Pace { start, usual, has_overtime: limits.overtime.is_some(), best: None, agreements: 0 }
    }

    /// Takes the best move of the iteration that has just ended, and the kind of the next.
    pub fn allows_another(&mut self, best: Move, is_endgame: bool) -> bool {
        let share = self.last_start(best, is_endgame);
        self.usual.is_none_or(|usual| self.start.elapsed() <= usual.mul_f64(share))
    }

    fn last_start(&mut self, best: Move, is_endgame: bool) -> f64 {
        self.agreements =
            if self.best.replace(best) == Some(best) { self.agreements + 1 } else { 0 };
        match (self.has_overtime, is_endgame) {
            (false, false) => LAST_START,
            (false, true) => 1.0,
            (true, false) => LAST_STARTS[self.agreements.min(LAST_STARTS.len() - 1)],
            (true, true) => LAST_ENDGAME_START,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_on_a_clock_does_a_steady_move_get_less_time_and_a_new_one_more() {
        let shares = |overtime| {
            let mut pace = Pace::new(Limits { overtime, ..Limits::default() });
            ["f5", "f5", "f5", "d3"].map(|mv| pace.last_start(mv.parse().unwrap(), false))
        };
        let [first, second, third, changed] = shares(Some(Instant::now()));
        assert!(first > second && second > third && changed > 1.0);
        assert_eq!(shares(None), [LAST_START; 4]);
    }
}
