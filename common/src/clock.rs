//! One player's clock, and how much of it a move may use.

use std::time::Duration;

/// Kept back from every move for the pipe, the controller and the scheduler.
const LAG: Duration = Duration::from_millis(50);

/// The time that each player is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    /// No clock.
    #[default]
    Unlimited,
    /// Sudden death.
    Absolute(Duration),
    /// Main time, then a number of moves in every period.
    Canadian {
        /// The time before the first period.
        main: Duration,
        /// The length of a period.
        period: Duration,
        /// The moves due in each period; at least one.
        moves: u32,
    },
    /// Main time, then periods. A move that ends within one leaves it whole.
    ByoYomi {
        /// The time before the first period.
        main: Duration,
        /// The length of a period.
        period: Duration,
        /// How many there are.
        periods: u32,
    },
    /// Main time, to which every move adds.
    Fischer {
        /// The time at the start.
        main: Duration,
        /// What is added after each move.
        increment: Duration,
    },
}

impl TimeControl {
    /// Reads the arguments of GTP's `time_settings`.
    ///
    /// A period without moves is the specification's "no limit". No time at all would by the
    /// letter be a loss at once, so it is read as no limit too.
    pub fn from_gtp(main: Duration, period: Duration, moves: u32) -> TimeControl {
        match (main.is_zero(), period.is_zero(), moves) {
            (true, true, _) | (_, false, 0) => TimeControl::Unlimited,
            (false, true, _) => TimeControl::Absolute(main),
            (_, false, _) => TimeControl::Canadian { main, period, moves },
        }
    }
}

/// A running clock. The engine keeps its own, since some controllers never send `time_left`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    /// What is left of the main time or the current period; `None` without a limit.
    left: Option<Duration>,
    /// Moves still due in this period; 0 in main time.
    due: u32,
    /// Byo-yomi periods not yet begun.
    spare_periods: u32,
}

impl Clock {
    /// A full clock.
    pub fn new(control: TimeControl) -> Clock {
        let (main, spare_periods) = match control {
            TimeControl::Unlimited => return Clock::default(),
            TimeControl::ByoYomi { main, periods, .. } => (main, periods),
            TimeControl::Absolute(main)
            | TimeControl::Canadian { main, .. }
            | TimeControl::Fischer { main, .. } => (main, 0),
        };
        let (left, due, spare_periods) = match control {
            TimeControl::Canadian { period, moves, .. } if main.is_zero() => (period, moves, 0),
            TimeControl::ByoYomi { period, .. } if main.is_zero() => {
                (period, 1, spare_periods.saturating_sub(1))
            }
            _ => (main, 0, spare_periods),
        };
        Clock { control, left: Some(left), due, spare_periods }
    }

    /// Fills the clock for a new game.
    pub fn refill(&mut self) {
        *self = Clock::new(self.control);
    }

    /// Takes the controller's word, as given by GTP's `time_left`.
    ///
    /// Controllers without a clock may report no time left; under no limit that is ignored.
    pub fn correct(&mut self, left: Duration, due: u32) {
        if self.control != TimeControl::Unlimited || !left.is_zero() || self.left.is_some() {
            (self.left, self.due) = (Some(left), due);
        }
    }

    /// The time left in the main time or the current period, and the moves due in it (0 in main
    /// time), as GTP's `time_left` gives them; `None` without a limit.
    pub fn reading(&self) -> Option<(Duration, u32)> {
        self.left.map(|left| (left, self.due))
    }

    /// The most that the next move can take without losing on time; `None` without a limit.
    pub fn allowance(&self) -> Option<Duration> {
        let reserve = match self.control {
            TimeControl::Canadian { period, .. } if self.due == 0 => period,
            TimeControl::ByoYomi { period, .. } => period.saturating_mul(self.spare_periods),
            _ => Duration::ZERO,
        };
        self.left.map(|left| left.saturating_add(reserve))
    }

    /// Charges one move.
    pub fn spend(&mut self, used: Duration) {
        let Some(left) = self.left else { return };
        let (rest, over) = (left.saturating_sub(used), used.saturating_sub(left));
        let (left, due) = match (self.control, self.due) {
            (TimeControl::Canadian { period, moves, .. }, 0) if rest.is_zero() => {
                (self.left, self.due) = (Some(period), moves.max(1));
                return self.spend(over);
            }
            (TimeControl::Canadian { period, moves, .. }, 1) => (period, moves),
            (TimeControl::ByoYomi { period, .. }, due) if due > 0 || rest.is_zero() => {
                let begun =
                    over.as_nanos().div_ceil(period.as_nanos().max(1)).max((due == 0).into());
                self.spare_periods =
                    self.spare_periods.saturating_sub(begun.try_into().unwrap_or(u32::MAX));
                (period, 1)
            }
            (TimeControl::Fischer { increment, .. }, _) => (rest.saturating_add(increment), 0),
            (_, due) => (rest, due.saturating_sub(1)),
        };
        (self.left, self.due) = (Some(left), due);
    }

    /// The time for the next move, if about `moves_left` more are to be made on this clock.
    pub fn budget(&self, moves_left: u32) -> Option<Duration> {
        let left = self.left?;
        let share = match (self.due, self.control) {
            (0, TimeControl::Canadian { period, moves, .. }) => {
                (left / moves_left.max(1)).saturating_add(period / moves)
            }
            (0, TimeControl::Fischer { increment, .. }) => {
                (left / moves_left.max(1)).saturating_add(increment).min(left)
            }
            (0, _) => left / moves_left.max(1),
            (due, _) => left / due,
        };
        Some((share - share / 10).saturating_sub(LAG))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(main: u64, period: u64, moves: u32) -> Clock {
        let seconds = Duration::from_secs;
        Clock::new(TimeControl::from_gtp(seconds(main), seconds(period), moves))
    }

    #[test]
    fn the_two_spellings_of_no_limit_give_no_budget() {
        assert_eq!(clock(0, 1, 0).budget(10), None);
        let mut none = clock(0, 0, 0);
        none.correct(Duration::ZERO, 0);
        assert_eq!(none.budget(10), None);
    }

    #[test]
    fn sudden_death_outlasts_a_game_far_longer_than_expected() {
        let mut clock = clock(60, 0, 0);
        for _ in 0..1000 {
            clock.spend(clock.budget(20).unwrap());
        }
        assert!(clock.left.unwrap() >= LAG);
    }

    #[test]
    fn main_time_runs_into_periods_that_renew() {
        let mut clock = clock(10, 30, 3);
        clock.spend(Duration::from_secs(14));
        assert_eq!((clock.left, clock.due), (Some(Duration::from_secs(26)), 2));
        clock.spend(Duration::from_secs(6));
        assert_eq!(clock.budget(50), Some(Duration::from_secs(18) - LAG));
        clock.spend(Duration::from_secs(6));
        assert_eq!((clock.left, clock.due), (Some(Duration::from_secs(30)), 3));
    }

    #[test]
    fn a_byo_yomi_period_is_lost_only_by_running_past_it() {
        let seconds = Duration::from_secs;
        let mut clock =
            Clock::new(TimeControl::ByoYomi { main: seconds(10), period: seconds(5), periods: 4 });
        let allowances = [4, 8, 5, 11, 5].map(|used| {
            clock.spend(seconds(used));
            clock.allowance().unwrap().as_secs()
        });
        assert_eq!((allowances, clock.reading()), ([26, 20, 20, 10, 10], Some((seconds(5), 1))));
    }

    #[test]
    fn an_increment_is_used_but_not_before_it_is_there() {
        let seconds = Duration::from_secs;
        let mut clock =
            Clock::new(TimeControl::Fischer { main: seconds(100), increment: seconds(10) });
        assert_eq!(clock.budget(10), Some(seconds(18) - LAG));
        clock.spend(seconds(100));
        assert_eq!(clock.budget(10), Some(seconds(9) - LAG));
    }

    #[test]
    fn a_correction_holds_until_the_next_game() {
        let mut corrected = clock(60, 0, 0);
        corrected.correct(Duration::ZERO, 0);
        assert_eq!(corrected.budget(10), Some(Duration::ZERO));
        corrected.refill();
        assert_eq!(corrected, clock(60, 0, 0));
    }
}
