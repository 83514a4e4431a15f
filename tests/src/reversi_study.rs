//! The subcommands that Reversi players study with: `games`, `review`, `eval` and `solve`.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use common::game::{Game, Record};
use common::reversi::{Position, records};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::process::program;

const CLUB: &str = "\
Ann Lee vs <b>Bo</b>\nf5d6c3d3c4f4\n\
Cy vs Di\nf5f6a1\n\
Cy vs Ann Lee\nd3c3b3d2e1d6d7e3f4\n";

/// The exit code, standard output and standard error.
fn run(folder: &Path, arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = program("reversi-proto");
    command.current_dir(folder).args(["--threads=1", "--hash=1"]).args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (output.status.code().unwrap(), out, error)
}

/// The JSON values that a command prints.
fn values(folder: &Path, arguments: &str, input: &str) -> Vec<Value> {
    let (_, out, error) = run(folder, &format!("{arguments} --json"), input);
    assert!(!out.is_empty(), "{error}");
    serde_json::Deserializer::from_str(&out).into_iter().map(Result::unwrap).collect()
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

fn club() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("club.txt"), CLUB).unwrap();
    folder
}

/// A whole game of arbitrary moves.
fn game(seed: usize) -> Record<Position> {
    let mut record = Record::<Position>::default();
    while record.outcome().is_none() {
        let moves = record.position().moves();
        let turn = record.moves().len();
        record.play(moves[(seed + 7 * turn) % moves.len()]).unwrap();
    }
    record
}

/// Positions with this many empty squares, a line each.
fn positions(empties: u32, count: usize) -> String {
    let is_due = |position: &&Position| position.board().empties().count_ones() == empties;
    let lines =
        (0..).filter_map(|seed| Some(format!("{}\n", game(seed).positions().find(is_due)?)));
    lines.take(count).collect()
}

#[test]
fn games_are_listed_by_player_and_a_bad_one_keeps_its_number() {
    let folder = club();
    let (code, table, _) = run(folder.path(), "games club.txt", "");
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[1], ["1", "Ann", "Lee", "<b>Bo</b>", "-", "6", "Tiger", "-", "-"]);
    assert!(code == 1 && table.contains("unreadable: move 3: a1 flips nothing"), "{table}");

    let games = &values(folder.path(), "games - --player ann", CLUB)[0]["games"];
    assert_eq!(column(games, "number"), json!([1, 3]));
    assert_eq!(column(games, "result"), json!([null, "B+64"]));
    assert_eq!(games[0]["transcript"], "f5d6c3d3c4f4");
    let (code, _, error) = run(folder.path(), "games club.txt --player Eve", "");
    assert!(code == 2 && error.contains("no game of Eve"), "{error}");
}

#[test]
fn a_move_as_good_as_the_best_is_the_engines_choice() {
    for moves in ["f5d6c3d3c4f4", "d3c5", "c4e3", "e6f4"] {
        let review =
            &values(Path::new("."), &format!("review {moves} --depth 8"), "")[0]["games"][0];
        let first = &review["moves"][0];
        assert_eq!((&first["loss"], &first["best"][0]), (&json!(0.0), &json!(moves[..2])));
    }
    for seed in 0..3 {
        let transcript = records::transcript(&game(seed));
        let review = &values(Path::new("."), "review - --depth 4", &transcript)[0]["games"][0];
        for judged in review["moves"].as_array().unwrap() {
            assert_eq!(judged["loss"] == 0.0, judged["best"][0] == judged["move"], "{judged}");
            assert!(judged["loss"].as_f64().unwrap() >= 0.0, "{judged}");
        }
    }
}

#[test]
fn moves_typed_without_quotes_are_one_game() {
    let transcripts = |arguments| {
        let all = values(Path::new("."), &format!("review {arguments} --depth 1"), "");
        column(&all[0]["games"], "transcript")
    };
    for arguments in ["F5 D6 C3 D3", "1. f5 d6 2. c3 d3", "f5d6 c3d3", "f5, d6, c3, d3"] {
        assert_eq!(transcripts(arguments), json!(["f5d6c3d3"]), "{arguments}");
    }
    assert_eq!(transcripts("f5d6c3 f5f6e6"), json!(["f5d6c3", "f5f6e6"]));
    let all = &values(Path::new("."), "review f5d6 absent --depth 1", "")[0];
    assert_eq!(column(&all["skipped"], "file"), json!(["absent"]));
}

#[test]
fn exact_scores_agree_from_one_move_to_the_next() {
    for (seed, depth) in [(0, 1), (1, 4), (2, 5), (3, 6), (4, 7)] {
        let transcript = records::transcript(&game(seed));
        let all = values(Path::new("."), &format!("review - --depth {depth}"), &transcript);
        let moves = all[0]["games"][0]["moves"].as_array().unwrap();
        let first = moves.iter().position(|judged| judged["lead_exact"] == true).unwrap();
        assert_eq!(first + 1, 60 - 2 * depth, "the first position that is solved");
        for pair in moves[first..].windows(2) {
            let [before, after] = [0, 1].map(|index| pair[index]["lead"].as_f64().unwrap());
            let loss = if pair[1]["side"] == "black" { before - after } else { after - before };
            assert_eq!((&pair[1]["exact"], &pair[1]["loss"]), (&json!(true), &json!(loss)));
        }
    }
}

#[test]
fn many_games_are_summed_up_by_player_and_a_bad_one_stops_no_other() {
    let folder = club();
    let all = &values(folder.path(), "review . f5f4 missing-a1.txt --depth 3", "")[0];
    assert_eq!(column(&all["games"], "number"), json!([1, 3, 1]));
    assert_eq!(column(&all["skipped"], "file").as_array().unwrap().len(), 2);
    assert_eq!(all["skipped"][1]["file"], "missing-a1.txt");
    let third = &values(folder.path(), "review club.txt --number 3 --depth 3", "")[0];
    assert_eq!(third["games"][0]["moves"], all["games"][1]["moves"]);

    let ann = &values(folder.path(), "review club.txt --player lee --depth 3", "")[0];
    assert_eq!(column(&ann["players"], "name"), json!(["Ann Lee"]));
    assert_eq!((&ann["players"][0]["games"], &ann["players"][0]["moves"]), (&json!(2), &json!(7)));
    assert!(ann["games"][0]["moves"][1]["loss"].is_null());

    let (code, text, _) = run(folder.path(), "review club.txt --number 1-3 --depth 3", "");
    assert!(
        code == 1 && text.contains("Games reviewed: 2") && text.contains("club.txt #2: move 3")
    );
    let (code, text, remark) = run(folder.path(), "review club.txt --depth 3", "");
    assert!(code == 0 && !text.contains("Cy") && remark.contains("Only the first game"));
}

#[test]
fn each_game_gets_a_page_that_steps_through_it_in_the_language_asked_for() {
    let folder = club();
    let (code, text, _) =
        run(folder.path(), "review club.txt --player Ann --depth 3 --out o --lang zh", "");
    assert!(code == 0 && text.contains("开局：虎定式") && text.contains("第 3 局"), "{text}");
    let read = |name| fs::read_to_string(folder.path().join("o").join(name)).unwrap();
    assert!(read("index.html").contains("href=\"./club-3.html\""));
    assert!(read("club-1.html").contains("data-frames") && !read("club-1.html").contains("<b>Bo"));
    assert!(read("club-3.html").contains("这是失误"));
}

#[test]
fn a_review_that_cannot_be_made_says_why_and_writes_nothing() {
    let folder = club();
    for (arguments, cause) in [
        ("club.txt --number 2", "club.txt #2: move 3: a1 flips nothing"),
        ("club.txt --number 4-9", "holds only 3 games"),
        ("club.txt --number 3-1", "a range such as 3-7"),
        ("club.txt --player Eve --out o", "no game of Eve"),
        ("club.txt --number 1-3 --html o", "--html is for one game"),
        ("club.txt --html club.txt", "it is the input"),
        ("f5d6a1", "move 3: a1 flips nothing"),
        ("f5 d6 a1", "move 3: a1 flips nothing"),
        ("f5d6c3.txt", "cannot load f5d6c3.txt"),
    ] {
        let (code, _, error) = run(folder.path(), &format!("review {arguments} --depth 1"), "");
        assert!(code == 2 && error.contains(cause), "{arguments}: {error}");
    }
    let (code, _, error) = run(folder.path(), "review - --number 1-", &"1. a1 a2\n".repeat(10_001));
    assert!(code == 2 && error.contains("more than 10000 games cannot be read"), "{error}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("club.txt")).unwrap(), CLUB);
}

#[test]
fn eval_gives_a_line_for_each_position_with_its_certainty() {
    let file = positions(40, 1) + &positions(6, 1) + &"X".repeat(65);
    let (_, text, _) = run(Path::new("."), "eval - --depth 4 --moves 2", &file);
    let rows: Vec<Vec<_>> = text.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!((rows.len(), &rows[0][5..]), (3, &["depth", "4"][..]), "{text}");
    assert_eq!((rows[1].last(), &rows[2][..]), (Some(&"exact"), &["3", "-", "+64", "exact"][..]));

    let lines = values(Path::new("."), "eval - --depth 4 --moves 60", &file);
    let solved = &values(Path::new("."), "solve -", &positions(6, 1))[0];
    assert_eq!(column(&lines.clone().into(), "certainty"), json!(["estimate", "exact", "exact"]));
    assert_eq!(lines[1]["moves"][0]["score"], solved["score"]);
    let position: Position = lines[0]["position"].as_str().unwrap().parse().unwrap();
    assert_eq!(lines[0]["moves"].as_array().unwrap().len(), position.moves().len());
}

#[test]
fn solve_keeps_to_its_limits_and_calls_no_estimate_wrong() {
    let file = format!("{}; F5:+64;", Position::default());
    for (limit, certainty) in [("--depth 3", "depth 3"), ("--move-time 0.05", "depth")] {
        let (code, text, _) = run(Path::new("."), &format!("solve - {limit}"), &file);
        assert!(code == 0 && text.contains(certainty) && text.contains("1 not proven"), "{text}");
    }
}

#[test]
fn solving_for_less_takes_fewer_nodes_and_says_what_is_known() {
    let solve = |options| Value::from(values(Path::new("."), options, &positions(18, 4)));
    let [exact, wld, bold] = ["solve -", "solve - --wld", "solve - --selectivity 87"].map(solve);
    let nodes = |rows| {
        column(rows, "nodes").as_array().unwrap().iter().flat_map(Value::as_u64).sum::<u64>()
    };
    assert!(nodes(&wld) < nodes(&exact) && nodes(&bold) < nodes(&exact));
    assert_eq!(column(&wld, "outcome"), column(&exact, "outcome"));
    assert!(wld[0]["score"].is_null() && wld[0]["certainty"] == "exact");
    assert!(bold[0]["selectivity"] == 89 && bold[0]["certainty"] == "probable");

    let file = |score| format!("-O{} X; A1:{score};", "X".repeat(62));
    let codes = ["+2", "-2"].map(|score| run(Path::new("."), "solve - --wld", &file(score)).0);
    assert_eq!(codes, [0, 1]);
}
