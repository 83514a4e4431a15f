//! The commands about time, and what the clock that they set allows.

use std::io::Cursor;
use std::time::Duration;

use common::clock::{Clock, TimeControl};
use common::protocol::{Command, Service, Timed, serve};
use common::{ByColor, Color};

#[derive(Default)]
struct Timekeeper(ByColor<Clock>);

impl Timed for Timekeeper {
    fn clocks(&mut self) -> &mut ByColor<Clock> {
        &mut self.0
    }
}

impl Service for Timekeeper {
    const NAME: &'static str = "Timekeeper";
    const VERSION: &'static str = "1";
    const COMMANDS: &'static [&'static [Command<Timekeeper>]] = &[Command::CLOCKS];
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// White's clock after these commands, and their replies.
fn run(commands: &str) -> (Clock, String) {
    let (mut engine, mut replies) = (Timekeeper::default(), Vec::new());
    serve(&mut engine, Cursor::new(commands.to_owned()), &mut replies).unwrap();
    (engine.0[Color::White], String::from_utf8(replies).unwrap())
}

fn clock(commands: &str) -> Clock {
    let (clock, replies) = run(commands);
    assert!(!replies.contains('?'), "{commands}: {replies}");
    clock
}

#[test]
fn each_kind_of_clock_is_set_by_its_name() {
    let (main, period, increment) = (seconds(60), seconds(30), seconds(5));
    let capped =
        |main, cap, longest_move| TimeControl::FischerCapped { main, increment, cap, longest_move };
    for (words, control) in [
        ("none", TimeControl::Unlimited),
        ("absolute 60", TimeControl::Absolute(main)),
        ("canadian 60 30 4", TimeControl::Canadian { main, period, moves: 4 }),
        ("byoyomi 60 30 4", TimeControl::ByoYomi { main, period, periods: 4 }),
        ("byoyomi 60 0 4", TimeControl::Absolute(main)),
        ("canadian 60 30 0", TimeControl::Absolute(main)),
        ("fischer 60 5", TimeControl::Fischer { main, increment }),
        ("fischer-capped 60 5 30 -1", capped(period, period, Duration::MAX)),
        ("fischer-capped 60 5 -1 30", capped(main, Duration::MAX, period)),
    ] {
        let commands = format!("time_settings 1 0 0\nkata-time_settings {words}");
        assert_eq!(clock(&commands), Clock::new(control), "{words}");
    }
}

#[test]
fn a_refused_command_leaves_the_clock_alone() {
    for command in ["kgs-time_settings absolute 5 5", "kgs-time_settings sand 5", "time_left c 5 0"]
    {
        let (after, replies) = run(&format!("time_settings 60 0 0\n{command}"));
        assert!(replies.contains("? syntax error"), "{command}: {replies}");
        assert_eq!(after, clock("time_settings 60 0 0"));
    }
}

#[test]
fn the_allowance_is_the_most_that_does_not_lose_on_time() {
    for (commands, allowance) in [
        ("time_settings 60 30 10", 90),
        ("time_settings 60 30 10\ntime_left w 20 4", 20),
        ("kgs-time_settings byoyomi 60 30 3\ntime_left w 12 1", 12),
        ("kata-time_settings fischer-capped 60 5 -1 8", 8),
    ] {
        assert_eq!(clock(commands).allowance(), Some(seconds(allowance)), "{commands}");
    }
}

#[test]
fn canadian_time_is_shared_among_the_moves_that_are_due() {
    let budget = |clock: Clock| clock.budget_with_lag(20, Duration::ZERO).unwrap().as_secs_f64();
    assert_eq!(budget(clock("time_settings 60 30 10")), 3.0 + 3.0);
    assert_eq!(budget(clock("time_settings 0 30 10\ntime_left w 20 4")), 5.0);
    // A tenth of a period's share and the margin are kept back.
    assert_eq!(budget(clock("time_settings 60 30 10\ntime_left w 0 0")), 2.65);

    let mut behind = clock("time_settings 0 100 10");
    behind.spend(seconds(55));
    assert_eq!(budget(behind), 4.5);
}

#[test]
fn no_canadian_period_begins_while_there_is_main_time() {
    let mut clock = clock("time_settings 60 30 10");
    clock.spend(seconds(10));
    assert_eq!(clock.reading(), Some((seconds(50), 0)));
}
