//! What one move may cost.

use std::time::{Duration, Instant};

use common::clock::Clock;
use common::go::Game;

use super::Settings;
use crate::search::Limits;

/// From this win rate on, a move gets only this part of its time.
const SURE_WIN: f32 = 0.97;
const SURE_WIN_SHARE: f32 = 0.4;
/// A clock that allows this much for one move is that of a correspondence game. A server's bot plays
/// many of those beside its live ones, so a move gets only `CORRESPONDENCE_MOVE`.
const CORRESPONDENCE: Duration = Duration::from_secs(6 * 60);
const CORRESPONDENCE_MOVE: Duration = Duration::from_secs(10);

/// Nobody minds waiting this long for a move.
const NO_WAIT: Duration = Duration::from_millis(500);

/// An overrun that the clock's own margin covers.
const UNNOTICED: Duration = Duration::from_millis(20);

/// The limits of one move's thinking.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub start: Instant,
    pub time: Option<Duration>,
    pub visits: Option<u32>,
    /// What the clock and the user's own limit allow. Judging a pass may go beyond `time` to this.
    pub deadline: Option<Instant>,
    /// What the clock alone allows.
    by_clock: Option<Duration>,
    /// How long the engine's own network takes for an evaluation.
    pub pace: Duration,
}

impl Budget {
    /// The budget of a move that is asked for now.
    pub fn new(game: &Game, clock: &Clock, settings: &Settings, pace: Duration) -> Budget {
        // Games end with about a third of the board empty, but can run on well past that. Obvious
        // moves give time back, so the count is of those that will use theirs.
        let size = game.size();
        let to_fill = game.board().empties().len().saturating_sub(size.area() / 3);
        let moves_left = to_fill * 3 / 8 + size.side() + 5;
        let by_clock = clock.budget_with_lag(moves_left as u32, settings.lag);
        let by_post = by_clock.is_some_and(|time| time >= CORRESPONDENCE);
        let cap = settings.move_time.or(by_post.then_some(CORRESPONDENCE_MOVE));
        let time = by_clock.into_iter().chain(cap).min();
        let start = Instant::now();
        Budget {
            start,
            deadline: time.map(|time| start + time),
            time: time.or(settings.visits.is_none().then_some(Settings::DEFAULT_MOVE_TIME)),
            visits: settings.visits.into_iter().chain(settings.level.visits()).min(),
            by_clock,
            pace,
        }
    }

    /// The budget of a side whose last move had this win rate. Nobody likes to wait in a lost game.
    pub fn after(self, win_rate: f32) -> Budget {
        let part = if win_rate >= SURE_WIN { SURE_WIN_SHARE } else { 1.0 };
        Budget { time: self.time.map(|time| time.mul_f32(part)), ..self }
    }

    /// The budget once `pause` has gone on something other than searching.
    pub fn delayed(self, pause: Duration) -> Budget {
        let most = self.deadline.map_or(Duration::MAX, |deadline| deadline - self.start);
        Budget { time: self.time.map(|time| (time + pause).min(most)), ..self }
    }

    /// Whether the clock leaves too little time for the engine's own network.
    pub fn is_hurried(self) -> bool {
        self.by_clock.is_some_and(|time| time < 2 * self.pace)
    }

    /// Whether there is time for this many evaluations by the engine's own network.
    pub fn affords(self, evaluations: u32) -> bool {
        self.time.is_none_or(|time| time + UNNOTICED >= evaluations * self.pace)
    }

    /// The limits of a search that ends when this part of the budget is used.
    pub fn share(self, share: f64) -> Limits {
        Limits {
            visits: self.visits.map(|visits| (f64::from(visits) * share).ceil() as u32),
            deadline: self.time.map(|time| self.start + time.mul_f64(share)),
            thrifty: self.saves_time(),
            one_thread: false,
        }
    }

    /// Whether to stop once the move is certain, which spares a clock or a person's patience. If it
    /// spares neither, the time is better spent on the tree that the next move inherits.
    fn saves_time(self) -> bool {
        self.by_clock.is_some() || self.time.is_none_or(|time| time > NO_WAIT)
    }
}

#[cfg(test)]
mod tests {
    use common::clock::TimeControl;
    use common::go::{Rules, Size};

    use super::*;

    fn budget(control: TimeControl, move_time: Option<Duration>) -> Budget {
        let game = Game::new(Size::MAX, Rules::CHINESE, 7.5);
        let settings = Settings { move_time, ..Settings::default() };
        Budget::new(&game, &Clock::new(control), &settings, Duration::ZERO)
    }

    fn seconds(control: TimeControl, move_time: Option<Duration>) -> u64 {
        budget(control, move_time).time.unwrap().as_secs()
    }

    #[test]
    fn a_certain_move_ends_the_search_only_if_that_spares_a_clock_or_a_wait() {
        let is_thrifty = |control, millis| {
            budget(control, Some(Duration::from_millis(millis))).share(1.0).thrifty
        };
        assert!(!is_thrifty(TimeControl::Unlimited, 150));
        assert!(is_thrifty(TimeControl::Unlimited, 2000));
        assert!(is_thrifty(TimeControl::Absolute(Duration::from_secs(60)), 150));
    }

    #[test]
    fn a_correspondence_move_is_capped_unless_the_user_says_otherwise() {
        let day = Duration::from_hours(24);
        for control in [
            TimeControl::Absolute(day),
            TimeControl::Fischer { main: 3 * day, increment: day },
            TimeControl::ByoYomi { main: Duration::ZERO, period: day / 2, periods: 1 },
            TimeControl::Canadian { main: Duration::ZERO, period: 7 * day, moves: 10 },
        ] {
            assert_eq!(seconds(control, None), 10, "{control:?}");
            assert_eq!(seconds(control, Some(Duration::from_secs(90))), 90, "{control:?}");
        }
        assert!(seconds(TimeControl::Absolute(Duration::from_hours(3)), None) > 60);
    }

    #[test]
    fn a_sure_win_gets_less_time_and_a_pause_is_made_up_as_far_as_the_limit_allows() {
        let full = budget(TimeControl::Unlimited, Some(Duration::from_secs(10)));
        let (sure, pause) = (full.after(0.99), Duration::from_secs(3));
        let budgets = [full.after(0.9), sure, sure.delayed(pause), full.delayed(pause)];
        assert_eq!(budgets.map(|budget| budget.time.unwrap().as_secs()), [10, 4, 7, 10]);
    }

    #[test]
    fn only_a_clock_hurries_a_slow_network() {
        let second = Duration::from_secs(1);
        let byo_yomi =
            TimeControl::ByoYomi { main: Duration::ZERO, period: 10 * second, periods: 1 };
        let paced = |control, pace| Budget { pace, ..budget(control, Some(10 * second)) };
        assert!(paced(byo_yomi, 5 * second).is_hurried());
        assert!(!paced(byo_yomi, 4 * second).is_hurried());

        let free = paced(TimeControl::Unlimited, 5 * second);
        assert!(!free.is_hurried() && free.affords(2) && !free.affords(3));
    }

    #[test]
    fn a_share_of_the_visits_is_rounded_up() {
        let budget = Budget { visits: Some(11), ..budget(TimeControl::Unlimited, None) };
        assert_eq!(budget.share(0.5).visits, Some(6));
    }
}
