//! One player's clock, and how much of it a move may use.

use std::time::Duration;

/// What a move is taken to cost beyond the thinking, unless the user says otherwise.
pub const DEFAULT_LAG: Duration = Duration::from_millis(20);
/// No move is planned to end nearer than this to the fall of the flag: the machine may stall.
const MARGIN: Duration = Duration::from_millis(50);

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
    /// The same within limits; [`Duration::MAX`] is none.
    FischerCapped {
        /// The time at the start.
        main: Duration,
        /// What is added after each move.
        increment: Duration,
        /// The most that the clock can hold.
        cap: Duration,
        /// The most that one move may take.
        longest_move: Duration,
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
    /// Whether the controller has given its own reading since the last move.
    corrected: bool,
}

impl Clock {
    /// A full clock.
    pub fn new(control: TimeControl) -> Clock {
        let (main, spare_periods) = match control {
            TimeControl::Unlimited => return Clock::default(),
            TimeControl::ByoYomi { main, periods, .. } => (main, periods),
            TimeControl::Absolute(main)
            | TimeControl::Canadian { main, .. }
            | TimeControl::Fischer { main, .. }
            | TimeControl::FischerCapped { main, .. } => (main, 0),
        };
        let (left, due, spare_periods) = match control {
            TimeControl::Canadian { period, moves, .. } if main.is_zero() => (period, moves, 0),
            TimeControl::ByoYomi { period, .. } if main.is_zero() => {
                (period, 1, spare_periods.saturating_sub(1))
            }
            _ => (main, 0, spare_periods),
        };
        Clock { control, left: Some(left), due, spare_periods, corrected: false }
    }

    /// Fills the clock for a new game.
    pub fn refill(&mut self) {
        *self = Clock::new(self.control);
    }

    /// Takes the controller's word, as given by GTP's `time_left`: `count` is 0 in main time, and
    /// after it the moves due in this period, or in byo-yomi the periods left.
    ///
    /// Controllers without a clock may report no time left; under no limit that is ignored.
    pub fn correct(&mut self, left: Duration, count: u32) {
        (self.left, self.due) = match (self.control, count) {
            _ if self.left.is_none() && left.is_zero() => return,
            // Each move has a whole period; but the last is not staked on that.
            (TimeControl::ByoYomi { period, .. }, 1..) => {
                self.spare_periods = count - 1;
                (Some(if count > 1 || left.is_zero() { period } else { left.min(period) }), 1)
            }
            _ => (Some(left), count),
        };
        self.corrected = true;
    }

    /// The time left in the main time or the current period, and the moves due in it (0 in main
    /// time); `None` without a limit.
    pub fn reading(&self) -> Option<(Duration, u32)> {
        self.left.map(|left| (left, self.due))
    }

    /// The byo-yomi periods that have not begun.
    pub fn spare_periods(&self) -> u32 {
        self.spare_periods
    }

    /// The most that the next move can take without losing on time; `None` without a limit.
    pub fn allowance(&self) -> Option<Duration> {
        let reserve = match self.control {
            TimeControl::Canadian { period, .. } if self.due == 0 => period,
            TimeControl::ByoYomi { period, .. } => period.saturating_mul(self.spare_periods),
            TimeControl::FischerCapped { longest_move, .. } => {
                return self.left.map(|left| left.min(longest_move));
            }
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
            (TimeControl::FischerCapped { increment, cap, .. }, _) => {
                (rest.saturating_add(increment).min(cap), 0)
            }
            (_, due) => (rest, due.saturating_sub(1)),
        };
        (self.left, self.due, self.corrected) = (Some(left), due, false);
    }

    /// [`Clock::budget_with_lag`] for an engine on the controller's own machine.
    pub fn budget(&self, moves_left: u32) -> Option<Duration> {
        self.budget_with_lag(moves_left, DEFAULT_LAG)
    }

    /// The time to think about the next move, if about `moves_left` more are to be made on this
    /// clock and each is charged `lag` besides.
    pub fn budget_with_lag(&self, moves_left: u32, lag: Duration) -> Option<Duration> {
        let left = self.left?;
        let even = left / moves_left.max(1);
        // What the move deserves, and what it can have without losing the game or a period.
        let (share, most) = match (self.due, self.control) {
            (0, TimeControl::Canadian { period, moves, .. }) => {
                (even.saturating_add(period / moves), left.saturating_add(period / moves))
            }
            (0, TimeControl::ByoYomi { period, .. }) => {
                (even.saturating_add(period), left.saturating_add(period))
            }
            (0, TimeControl::Fischer { increment, .. }) => (even.saturating_add(increment), left),
            (0, TimeControl::FischerCapped { increment, cap, longest_move, .. }) => {
                let overflow = left.saturating_add(increment).saturating_sub(cap);
                (even.saturating_add(increment).max(overflow), left.min(longest_move))
            }
            (0, _) => (even, left),
            // Our periods may be out of step with the controller's, so saved time is not spent.
            (due, TimeControl::Canadian { period, moves, .. }) if !self.corrected => {
                let share = (left / due).min(period / moves);
                (share - share / 10, left)
            }
            (due, _) => (left / due, left),
        };
        Some(share.min((most - most / 10).saturating_sub(MARGIN)).saturating_sub(lag))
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
        assert!(clock.left.unwrap() >= MARGIN);
    }

    #[test]
    fn main_time_runs_into_periods_that_renew() {
        let mut clock = clock(10, 30, 3);
        clock.spend(Duration::from_secs(14));
        assert_eq!((clock.left, clock.due), (Some(Duration::from_secs(26)), 2));
        clock.spend(Duration::from_secs(6));
        assert_eq!(clock.budget(50), Some(Duration::from_secs(9) - DEFAULT_LAG));
        clock.correct(Duration::from_secs(20), 1);
        assert_eq!(clock.budget(50), Some(Duration::from_secs(18) - MARGIN - DEFAULT_LAG));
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
        assert_eq!(clock.budget(10), Some(seconds(20) - DEFAULT_LAG));
        clock.spend(seconds(100));
        assert_eq!(clock.budget(10), Some(seconds(9) - MARGIN - DEFAULT_LAG));
    }

    #[test]
    fn in_byo_yomi_the_count_is_of_periods_and_each_move_has_a_whole_one() {
        let seconds = Duration::from_secs;
        let mut clock =
            Clock::new(TimeControl::ByoYomi { main: seconds(60), period: seconds(30), periods: 5 });
        clock.correct(seconds(12), 3);
        assert_eq!(clock.allowance(), Some(seconds(90)));
        assert_eq!(clock.budget(100), Some(seconds(27) - MARGIN - DEFAULT_LAG));
    }

    #[test]
    fn an_engine_whose_clock_is_never_corrected_outlasts_the_lag_and_uses_its_time() {
        let (ms, lag) = (Duration::from_millis, Duration::from_millis(200));
        let (main, period, increment) = (ms(120_000), ms(10_000), ms(1000));
        for control in [
            TimeControl::Absolute(main),
            TimeControl::Canadian { main, period, moves: 10 },
            TimeControl::ByoYomi { main, period: increment, periods: 1 },
            TimeControl::Fischer { main, increment },
            TimeControl::FischerCapped { main, increment, cap: main, longest_move: ms(1500) },
        ] {
            for real_lag in [ms(0), ms(70), lag] {
                let (mut ours, mut theirs, mut thought) =
                    (Clock::new(control), Clock::new(control), ms(0));
                for made in 0..180_u32 {
                    let budget =
                        ours.budget_with_lag(150_u32.saturating_sub(made).max(24), lag).unwrap();
                    // Some moves are obvious.
                    let used = if made % 7 == 0 { ms(0) } else { budget };
                    assert!(
                        used + real_lag < theirs.allowance().unwrap(),
                        "{control:?}, move {made}"
                    );
                    ours.spend(used + lag);
                    theirs.spend(used + real_lag);
                    thought += used;
                }
                assert!(thought > main * 2 / 3, "{control:?}: {thought:?}");
            }
        }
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
