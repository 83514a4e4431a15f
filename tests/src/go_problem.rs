//! `gtp-go problem` and `boyi-problem`.

use std::fs;
use std::process::Output;

use serde_json::Value;

use crate::process::{Engine, program};

/// White has three points in a row in the bottom left corner, so B1 decides.
const STONES: &str = "SZ[19]AB[aq:eq][er][es]AW[ar:dr][ds]";

fn solve(files: &[(&str, &str)], arguments: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut command = program("gtp-go");
    command.current_dir(folder.path()).args(["problem", "--visits", "200"]);
    command.args(arguments.split(' ')).output().unwrap()
}

#[test]
fn the_answer_is_for_the_set_up_and_for_the_side_that_the_file_names() {
    let kills = "p.sgf: black B1, and the white group at D1 dies (proven)";
    let lives = "p.sgf: white B1, and the white group at D1 lives (proven)";
    let cases = [
        ("", "p.sgf", kills),
        ("PL[W]", "p.sgf", lives),
        (";W[as];B[bs]", "p.sgf", lives),
        ("PL[W]", "p.sgf --for black", kills),
        ("", "p.sgf --lang zh", "p.sgf：黑方下 B1，白方 D1 这块棋净死（已证明）"),
        ("", "p.sgf --lang zh --for 白", "p.sgf：白方下 B1，白方 D1 这块棋净活（已证明）"),
    ];
    for (more, arguments, expected) in cases {
        let output = solve(&[("p.sgf", &format!("(;{STONES}{more})"))], arguments);
        assert_eq!(String::from_utf8(output.stdout).unwrap().lines().next(), Some(expected));
    }
}

#[test]
fn a_folder_is_solved_past_its_bad_files() {
    let good = format!("(;{STONES})");
    let output = solve(&[("a.sgf", "(;SZ[9])"), ("b.sgf", "text"), ("c.sgf", &good)], ". --json");
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&answer["move"], &answer["result"]], ["B1", "dies"]);
    assert_eq!(answer["proven"], true);
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.contains("a.sgf: there is no problem on an empty board"), "{errors}");
    assert!(errors.contains("2 of the 3 files could not be solved"), "{errors}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn the_command_answers_with_the_move_and_pairs_and_changes_nothing() {
    let mut engine = Engine::start("gtp-go", "--visits 200");
    engine.send("boyi-problem b");
    assert_eq!(engine.reply(), "? there is no problem on an empty board");
    engine.ask("set_position b A3 b B3 b C3 b D3 b E3 b E2 b E1 w A2 w B2 w C2 w D2 w D1");
    let before = engine.ask("showboard");
    let answer = engine.ask("boyi-problem b");
    assert!(answer.starts_with("B1 result dies group D1 proven true line B1"), "{answer}");
    assert_eq!(engine.ask("showboard"), before);
}
