//! Every searching engine obeys the mover's clock, and uses it.
//!
//! No test here sets an upper bound on a time: an engine that ignored its clock would think for an
//! hour, which outlasts the tests' patience.

use std::time::{Duration, Instant};

use crate::process::Engine;

/// Engines that would use any time that they were given for their first move, with their options.
const SEARCHING: [(&str, &str); 6] = [
    ("gtp-go", "--memory 60000"),
    ("reversi-proto", "--no-book"),
    ("jungle-proto", ""),
    ("doublestep-proto", ""),
    ("chinesecheckers-proto", ""),
    ("halma-proto", ""),
];

fn start(name: &str, options: &str) -> Engine {
    Engine::start(name, &format!("--move-time 3600 {options}"))
}

#[test]
fn every_kind_of_clock_cuts_an_hour_long_search_short() {
    for (name, options) in SEARCHING {
        let mut engine = start(name, options);
        for clock in [
            "time_settings 3 0 0",
            "kgs-time_settings absolute 3",
            "kgs-time_settings canadian 0 1 10",
            "kgs-time_settings byoyomi 0 0.2 5",
            "kata-time_settings fischer 0.3 0.1",
            "kata-time_settings fischer-capped 3600000 3600 -1 0.2",
        ] {
            engine.ask(clock);
            engine.ask("clear_board");
            assert_ne!(engine.ask("genmove black"), "", "{name}: {clock}");
        }
    }
}

#[test]
fn time_left_sets_the_clock_of_the_side_that_it_names() {
    for (name, options) in SEARCHING {
        let mut engine = start(name, options);
        engine.ask("time_settings 3600000 0 0");
        for (mover, other) in [("black", "white"), ("white", "black")] {
            engine.ask(&format!("time_left {mover} 1 0"));
            engine.ask(&format!("time_left {other} 3600000 0"));
            assert_ne!(engine.ask(&format!("genmove {mover}")), "", "{name}");
        }
    }
}

/// A new game refills the clock, so the search is not over at once.
#[test]
fn an_engine_uses_the_time_that_it_has() {
    for (name, options) in SEARCHING {
        let mut engine = start(name, options);
        for command in ["time_settings 0 2 1", "time_left black 0 1", "clear_board"] {
            engine.ask(command);
        }
        let start = Instant::now();
        engine.ask("genmove black");
        assert!(start.elapsed() > Duration::from_millis(100), "{name}");
    }
}
