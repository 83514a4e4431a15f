//! `reversi-proto` over NBoard's protocol, driven as that GUI drives it.

use std::time::{Duration, Instant};

use regex::Regex;

use crate::process::Engine;

const START: &str = "---------------------------O*------*O--------------------------- *";
/// Black must pass after these.
const BLOCKING: &str = "B[F5//1.5]W[F6]B[D3]W[G5]B[H5]W[H4]B[F7]W[H6]";

fn start(clock: &str, moves: &str) -> Engine {
    let mut engine = Engine::start("reversi-proto", "--threads 2");
    engine.send(&format!(
        "nboard 2\r\nset game (;GM[Othello]PC[NBoard]{clock}TY[8]BO[8 {START}]{moves};)"
    ));
    assert_eq!(engine.line(), "set myname Boyi");
    engine
}

/// The lines up to and including the first that `last` matches whole.
fn until(engine: &mut Engine, last: &str) -> Vec<String> {
    let (last, mut lines) = (Regex::new(&format!("^(?:{last})$")).unwrap(), vec![engine.line()]);
    while !last.is_match(&lines[lines.len() - 1]) {
        lines.push(engine.line());
    }
    lines
}

fn go(engine: &mut Engine) -> String {
    engine.send("go");
    until(engine, r"=== \w\w/-?\d+\.\d\d/\d+\.\d+").pop().unwrap()[4..6].to_owned()
}

#[test]
fn go_answers_without_playing_and_passes_are_written_out() {
    let mut engine = start("", BLOCKING);
    engine.send("set depth 4\nset contempt 2\nsomething new");
    assert_eq!([go(&mut engine), go(&mut engine)], ["PA", "PA"]);
    engine.send("move PA//0.5");
    assert!(["C5", "E7"].contains(&&*go(&mut engine)));
    engine.send("learn\nquit\nping 1");
    assert_eq!(engine.line(), "learned");
    assert!(engine.exits_cleanly());
}

#[test]
fn a_ping_stops_the_request_before_it_and_not_the_one_after() {
    let mut engine = start("", "");
    for request in ["go", "hint 3", "analyze"] {
        engine.send(&format!("set depth 60\n{request}\nping 7"));
        until(&mut engine, "pong 7");
    }
    engine.send("set depth 6\nping 8\nhint 2");
    until(&mut engine, "pong 8");
    let lines = until(&mut engine, "status");
    let deepest = Regex::new(r"^search ([A-H][1-8])+ -?\d+\.\d\d 0 6$").unwrap();
    assert_eq!(lines.iter().filter(|line| deepest.is_match(line)).count(), 2, "{lines:?}");
    assert!(lines[lines.len() - 2].starts_with("nodestats "));
}

#[test]
fn the_games_clock_limits_a_search_that_its_depth_does_not() {
    let mut engine = start("TI[1:00]", "B[F5//59.5]W[F6//1]");
    engine.send("set depth 60");
    assert_ne!(go(&mut engine), "PA");
}

#[test]
fn analyze_scores_every_position_for_black() {
    let mut engine = start("", "B[D3]W[C3]B[B3]W[D2]B[E1]W[D6]B[D7]W[E3]B[F4]");
    engine.send("set depth 2\nanalyze");
    let scores: Vec<String> =
        until(&mut engine, "status").into_iter().filter(|l| l.starts_with("analysis")).collect();
    assert_eq!(scores.len(), 10);
    assert_eq!(scores[..2], ["analysis 9 64.00", "analysis 8 64.00"]);
}

#[test]
fn bad_input_is_shown_as_a_status_and_changes_nothing() {
    let mut engine = start("", BLOCKING);
    engine.send("move A1\nmove Z9\nset game (;GM[Othello]TY[10];)");
    for cause in ["a1 flips nothing", "Z9 is no move", "size 10"] {
        let line = engine.line();
        assert!(line.starts_with("status Error: ") && line.contains(cause), "{line}");
    }
    assert_eq!(go(&mut engine), "PA");
}

#[test]
fn an_overlong_line_is_refused_and_not_obeyed() {
    let mut engine = start("", "");
    engine.send(&format!("quit{}", " ".repeat(2 << 20)));
    assert_eq!(engine.line(), "status Error: line longer than 1048576 bytes");
}

#[test]
fn a_move_time_ends_hints_and_each_position_of_an_analysis_once_it_is_used() {
    let mut engine = Engine::start("reversi-proto", "--threads 1 --no-book --move-time 0.2");
    engine.send("nboard 2");
    for request in ["hint 1", "analyze"] {
        let start = Instant::now();
        engine.send(request);
        until(&mut engine, "status");
        assert!(start.elapsed() > Duration::from_millis(100), "{request}");
    }
}
