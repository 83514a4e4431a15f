//! `gtp-go`'s streaming analysis, and its live graphics.

use std::fs::{self, File};

use regex::Regex;

use crate::process::{Engine, program};

/// A board on which Black owns the left and White the right, with only D4 left open.
const NEARLY_OVER: &str =
    "set_position b C1 b C2 b C3 b C4 b C5 b C6 b C7 w D1 w D2 w D3 w D5 w D6 w D7 w F6";

fn engine(set_up: &[&str]) -> Engine {
    let mut engine = Engine::start("gtp-go", "--seed 1 --visits 200");
    for command in ["boardsize 7", "komi 0.5"].iter().chain(set_up) {
        engine.ask(command);
    }
    engine
}

/// The third report of an analysis, which an empty line then stops.
fn report(engine: &mut Engine, command: &str) -> String {
    engine.send(&format!("7 {command}"));
    assert_eq!(engine.line(), "=7");
    let [_, _, report] = [(); 3].map(|()| engine.line());
    engine.send("");
    engine.reply();
    report
}

/// The word after each `key`.
fn values<'a>(report: &'a str, key: &str) -> Vec<&'a str> {
    let words: Vec<&str> = report.split(' ').collect();
    words.windows(2).filter(|pair| pair[0] == key).map(|pair| pair[1]).collect()
}

#[test]
fn leela_reports_are_whole_numbers_in_order_with_the_line_last() {
    let candidate = r"info move (\w+) visits \d+ winrate \d{1,5} prior \d{1,5} lcb \d{1,5} order \d+ pv( ([A-G][1-7]|pass))+";
    let whole = Regex::new(&format!("^{candidate}( {candidate})*$")).unwrap();
    let mut engine = engine(&["play b D4"]);
    for arguments in ["1", "W 1", "w interval 1", "interval 1 minmoves 3"] {
        let report = report(&mut engine, &format!("lz-analyze {arguments}"));
        assert!(whole.is_match(&report), "{report}");
        assert_eq!(values(&report, "move"), values(&report, "pv"));
        assert!(
            values(&report, "order").iter().enumerate().all(|(n, order)| n.to_string() == *order)
        );
    }
}

#[test]
fn kata_values_and_ownership_are_for_the_side_named() {
    let mut engine = engine(&[NEARLY_OVER, "play w D4"]);
    for (color, sign) in [("b", 1.0), ("w", -1.0)] {
        let report =
            report(&mut engine, &format!("kata-analyze {color} 3 rootInfo true ownership true"));
        let first = |key| values(&report, key)[0].parse::<f32>().unwrap();
        assert!(
            sign * (first("winrate") - 0.5) < -0.3 && sign * first("scoreLead") < -3.0,
            "{report}"
        );
        assert!(values(&report, "winrate").iter().all(|rate| rate.contains('.')));
        assert_eq!(values(&report, "rootInfo"), ["visits"]);
        let owners: Vec<f32> = report
            .split_once(" ownership ")
            .unwrap()
            .1
            .split(' ')
            .map(|word| word.parse().unwrap())
            .collect();
        assert!(
            owners.len() == 49 && sign * owners[0] > 0.5 && sign * owners[6] < -0.5,
            "{report}"
        );
    }
    assert!(!report(&mut engine, "kata-analyze 1 ownership false").contains("ownership"));
}

#[test]
fn the_moves_shown_follow_avoid_allow_minmoves_and_maxmoves() {
    let mut engine = engine(&[NEARLY_OVER]);
    let mut moves = |arguments: &str| -> Vec<String> {
        let report = report(&mut engine, &format!("kata-analyze w 2 {arguments}"));
        values(&report, "move").into_iter().map(str::to_owned).collect()
    };
    assert_eq!(moves("maxmoves 1"), ["D4"]);
    assert_eq!(moves("minmoves 30 maxmoves 30").len(), 30);
    assert!(!moves("minmoves 49 avoid w d4,E4 1").iter().any(|mv| mv == "D4" || mv == "E4"));
    assert_eq!(moves("minmoves 9 allow w A1 1 allow b A2 9"), ["A1"]);
    assert_eq!(moves("minmoves 9 allow w A1 1 allow w pass 1").len(), 2);
    assert_eq!(moves("maxmoves 1 avoid b D4 1"), ["D4"]);
}

#[test]
fn a_command_that_stops_an_analysis_is_then_run() {
    let mut engine = engine(&[]);
    engine.send("lz-analyze 100000\nkata-analyze\nplay b D4\nlist_stones b\nlz-analyze 1");
    for _ in 0..2 {
        assert!(engine.reply().starts_with("=\ninfo move "));
    }
    assert_eq!([engine.reply(), engine.reply()], ["= ", "= D4"]);
    assert!(engine.exits_cleanly());
}

#[test]
fn an_analysis_whose_memory_is_full_goes_on_reporting() {
    let mut engine = Engine::start("gtp-go", "--memory 1");
    engine.send("kata-analyze 1 rootInfo true");
    let mut visits = || engine.line().split_once("rootInfo").map(|(_, root)| root.to_owned());
    let mut same = 0;
    let mut last = visits();
    while same < 20 {
        let now = visits();
        (same, last) = (if now == last { same + 1 } else { 0 }, now);
    }
    assert!(last.is_some());
}

#[test]
fn an_analysing_genmove_is_not_stopped_by_input_and_plays_its_move() {
    let mut engine = engine(&[NEARLY_OVER]);
    engine.send("kata-genmove_analyze w rootInfo true\nundo\nlz-genmove_analyze w 100000 allow w A1 1\nlist_stones w");
    let reply = engine.reply();
    assert!(reply.starts_with("=\ninfo move D4 ") && reply.ends_with("\nplay D4"), "{reply}");
    assert!(values(&reply, "visits").last().unwrap().parse::<u32>().unwrap() >= 200);
    engine.reply();
    assert!(engine.reply().ends_with("\nplay A1"));
    assert!(engine.reply().contains("A1"));
}

#[test]
fn live_graphics_go_to_standard_error_once_gogui_is_there() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let mut engine = Engine::spawn(
        program("gtp-go").args(["--visits", "20"]).stderr(File::create(&log).unwrap()),
    );
    engine.ask("genmove b");
    assert_eq!(fs::read_to_string(&log).unwrap(), "");
    engine.ask("gogui-analyze_commands");
    engine.ask("genmove w");
    let drawn = fs::read_to_string(&log).unwrap();
    assert!(
        drawn.starts_with("gogui-gfx:\nINFLUENCE A19 ")
            && drawn.ends_with(" visits\n\ngogui-gfx: CLEAR\n"),
        "{drawn}"
    );
}

#[test]
fn each_dialect_gives_a_sure_win_on_its_own_scale() {
    let mut engine = engine(&[NEARLY_OVER, "komi 20"]);
    let leela = report(&mut engine, "lz-analyze w 1");
    assert!((9000..=10_000).contains(&values(&leela, "winrate")[0].parse().unwrap()), "{leela}");
    let gnugo = engine.ask("top_moves_white");
    let value: f64 = gnugo.split(' ').nth(1).unwrap().parse().unwrap();
    assert!((90.0..=100.0).contains(&value), "{gnugo}");
}

#[test]
fn an_estimate_lies_midway_between_its_bounds() {
    let estimate = engine(&["komi 3"]).ask("estimate_score");
    let form = Regex::new(r"^B\+(\S+) \(upper bound: (\S+), lower: (\S+)\)$").unwrap();
    let [lead, upper, lower] =
        form.captures(&estimate).expect(&estimate).extract().1.map(|x| x.parse::<f64>().unwrap());
    // The bounds are White's.
    assert!(upper > lower && (lead + (upper + lower) / 2.0).abs() <= 0.11, "{estimate}");
}
