//! A clock in terms that an engine understands, which in GTP come in several dialects.

use std::time::Duration;

use common::clock::{Clock, TimeControl};

/// How an engine is told its clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// GTP's own, which has only Canadian time. Other overtimes are periods of one move.
    Canadian,
    /// With the extensions of KGS and KataGo, which name byo-yomi and Fischer time.
    Extended,
    /// Always as sudden death, with the time that the next move can safely have.
    Absolute,
}

/// The engines, by their names, that misread overtime. Edax takes the main time for each move.
pub const KNOW_NO_OVERTIME: [&str; 1] = ["edax"];

#[derive(Clone, Copy)]
pub struct ClockWords {
    pub dialect: Dialect,
    /// Whether the engine reads fractions of a second, which GTP itself does not have.
    pub has_fractions: bool,
}

impl ClockWords {
    /// The command that sets a game's clock, if the dialect has one for it.
    pub fn settings(self, control: TimeControl) -> Option<String> {
        let pair = |main, period| format!("{} {}", self.seconds(main), self.seconds(period));
        let plain = |main, period, moves| format!("time_settings {} {moves}", pair(main, period));
        Some(match (self.dialect, control) {
            (_, TimeControl::Unlimited) => return None,
            (Dialect::Extended, TimeControl::ByoYomi { main, period, periods }) => {
                format!("kgs-time_settings byoyomi {} {periods}", pair(main, period))
            }
            (
                Dialect::Extended,
                TimeControl::Fischer { main, increment }
                | TimeControl::FischerCapped { main, increment, .. },
            ) => format!("kata-time_settings fischer {}", pair(main, increment)),
            (Dialect::Extended, _) => return None,
            (Dialect::Absolute, _) | (_, TimeControl::Absolute(_)) => {
                plain(safe_time(control, Clock::new(control))?, Duration::ZERO, 0)
            }
            (_, TimeControl::Canadian { main, period, moves }) => plain(main, period, moves),
            (_, TimeControl::ByoYomi { main, period, .. }) => plain(main, period, 1),
            (
                _,
                TimeControl::Fischer { main, increment }
                | TimeControl::FischerCapped { main, increment, .. },
            ) => plain(main.saturating_sub(increment), increment, 1),
        })
    }

    /// The last two arguments of `time_left`, if a clock runs.
    pub fn time_left(self, control: TimeControl, clock: Clock) -> Option<String> {
        let (left, due) = clock.reading()?;
        let (left, count) = match (self.dialect, control) {
            (Dialect::Absolute, _) => (safe_time(control, clock)?, 0),
            (Dialect::Extended, TimeControl::ByoYomi { .. }) if due > 0 => {
                (left, clock.spare_periods() + 1)
            }
            (Dialect::Canadian, TimeControl::Fischer { increment, .. }) if left > increment => {
                (left - increment, 0)
            }
            (Dialect::Canadian, TimeControl::Fischer { .. }) => (left, 1),
            _ => (left, due),
        };
        Some(format!("{} {count}", self.seconds(left)))
    }

    fn seconds(self, time: Duration) -> String {
        if self.has_fractions {
            format!("{:.3}", time.as_secs_f64())
        } else {
            time.as_secs().to_string()
        }
    }
}

/// What the next move can take and still leave each later one its share of a period.
pub fn safe_time(control: TimeControl, clock: Clock) -> Option<Duration> {
    Some(match (control, clock.reading()?) {
        (TimeControl::Canadian { period, moves, .. }, (left, 0)) => left + period / moves,
        (TimeControl::ByoYomi { period, .. }, (left, 0)) => left + period,
        (_, (left, due)) => left / due.max(1),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time_control::parse;

    #[test]
    fn an_engine_that_spends_all_the_time_that_is_called_safe_never_runs_out() {
        for text in ["10+1", "10+30/10", "0+30/10", "10+3x5", "0+1x5"] {
            let control = parse(text).unwrap();
            let mut clock = Clock::new(control);
            for _ in 0..40 {
                let time = safe_time(control, clock).unwrap();
                assert!(
                    time >= Duration::from_secs(1) && Some(time) <= clock.allowance(),
                    "{text}"
                );
                clock.spend(time);
            }
        }
    }

    #[test]
    fn the_extensions_name_the_overtime_and_count_periods() {
        let words = ClockWords { dialect: Dialect::Extended, has_fractions: true };
        let told = |text| {
            let control = parse(text).unwrap();
            [words.settings(control), words.time_left(control, Clock::new(control))]
                .map(Option::unwrap_or_default)
        };
        assert_eq!(told("0+3x5"), ["kgs-time_settings byoyomi 0.000 5.000 3", "5.000 3"]);
        assert_eq!(told("9+0.5"), ["kata-time_settings fischer 9.000 0.500", "9.000 0"]);
        assert_eq!(told("60+3x5")[1], "60.000 0");
    }

    #[test]
    fn in_plain_gtp_an_increment_is_a_period_of_one_move() {
        let words = ClockWords { dialect: Dialect::Canadian, has_fractions: false };
        let control = parse("60+5").unwrap();
        let told = [60, 5, 3].map(|left| {
            let mut clock = Clock::new(control);
            clock.correct(Duration::from_secs(left), 0);
            words.time_left(control, clock).unwrap()
        });
        assert_eq!(told, ["55 0", "5 1", "3 1"]);
    }
}
