//! `reversi-proto` as a program: whole games, levels, stopping, and its subcommands.

use std::collections::HashSet;
use std::fs;

use common::Color;
use common::game::{Game, Outcome, Record};
use common::reversi::Position;

use crate::process::{Engine, program};

fn engine(options: &str) -> Engine {
    Engine::start("reversi-proto", options)
}

/// Black's engine first. Each move is checked against the rules.
fn game(mut engines: [&mut Engine; 2]) -> Record<Position> {
    let mut record = Record::<Position>::default();
    engines.iter_mut().for_each(|engine| drop(engine.ask("clear_board")));
    while record.outcome().is_none() {
        let color = record.position().to_move();
        let mv = engines[color as usize].ask(&format!("genmove {color}"));
        engines[color.opponent() as usize].ask(&format!("play {color} {mv}"));
        record.play(mv.parse().unwrap()).unwrap();
    }
    record
}

#[test]
fn higher_levels_beat_lower_ones() {
    for (low, high) in [(1, 4), (4, 7)] {
        let [mut weak, mut strong] =
            [low, high].map(|n| engine(&format!("--threads 1 --seed {n} --depth 6 --level {n}")));
        let mut wins = 0;
        for _ in 0..5 {
            wins += usize::from(
                game([&mut strong, &mut weak]).outcome() == Some(Outcome::Win(Color::Black)),
            );
            wins += usize::from(
                game([&mut weak, &mut strong]).outcome() == Some(Outcome::Win(Color::White)),
            );
        }
        assert!(wins >= 8, "level {high} won {wins} of 10 against level {low}");
    }
}

#[test]
fn openings_vary_unless_a_seed_is_given() {
    let games = |options: &str| -> HashSet<String> {
        let play = |_| {
            let mut engine = engine(&format!("--threads 1 --depth 3 {options}"));
            (0..12).map(|_| engine.ask("genmove")).collect()
        };
        (0..10).map(play).collect()
    };
    assert_eq!(games("--seed 5").len(), 1);
    assert!(games("").len() > 3);
}

#[test]
fn an_interrupt_ends_a_search_with_a_move_and_a_count_or_a_proof_with_an_error() {
    let mut engine = engine("--no-book --move-time 3600");
    engine.send("reg_genmove\nperft 15\nsolve\n# interrupt");
    assert!(["= c4", "= d3", "= e6", "= f5"].contains(&&*engine.reply()));
    assert_eq!([engine.reply(), engine.reply()], ["? interrupted", "? not solved: interrupted"]);
}

#[test]
fn a_clock_cuts_hour_long_searches_short_and_pondering_gives_way() {
    let [mut black, mut white] =
        [(); 2].map(|()| engine("--no-book --move-time 3600 --ponder --threads 2"));
    black.ask("time_settings 2 0 0");
    white.ask("time_settings 0 1 10");
    let record = game([&mut black, &mut white]);
    assert_eq!(black.ask("position"), record.position().to_string());
    assert!(black.exits_cleanly() && white.exits_cleanly());
}

#[test]
fn solve_exits_with_one_only_if_a_score_differs() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |scores: &str| {
        let file = folder.path().join("problems.obf");
        fs::write(&file, format!("-O{} X; {scores}", "X".repeat(62))).unwrap();
        let output = program("reversi-proto").arg("solve").arg(file).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    for (scores, status, text) in [
        ("A1:+64;", 0, "1 positions, 0 wrong"),
        ("", 0, "a1    +64"),
        ("A1:+62;", 1, "WRONG: the file has +62"),
        ("A1", 2, "problems.obf: line 1: expected a move and its score"),
    ] {
        let (code, output) = solve(scores);
        assert!(code == Some(status) && output.contains(text), "{code:?} {output}");
    }
}

#[test]
fn a_review_proves_the_losses_of_the_endgame_and_they_add_up_to_the_result() {
    let mut engine = Engine::start("reversi-proto", "--level 1 --seed 3");
    while engine.ask("result") == "ongoing" {
        engine.ask("genmove");
    }
    let folder = tempfile::tempdir().unwrap();
    let (game, page) = (folder.path().join("a & b.txt"), folder.path().join("page.html"));
    fs::write(&game, engine.ask("transcript")).unwrap();
    let mut command = program("reversi-proto");
    let output =
        command.args(["review", "--depth", "6", "--html"]).args([&page, &game]).output().unwrap();
    let summary = String::from_utf8(output.stdout).unwrap();

    // Number, side, move, loss, the mark, the best move, and the standing after it.
    let table = summary.split("\n\n").nth(1).unwrap().lines().skip(1);
    let rows: Vec<Vec<&str>> = table.map(|line| line.split_whitespace().collect()).collect();
    // At this depth the positions with 12 empty squares or fewer are solved, and so are their moves.
    let exact = &rows[48..];
    assert!(exact.len() > 5 && exact.iter().all(|row| row[4] == "(exact)"), "{summary}");
    assert!(rows[..48].iter().all(|row| row[4] != "(exact)"), "{summary}");
    let black_lead = |text: &str| text.replace("B+", "").replace("W+", "-").parse::<i32>().unwrap();
    for pair in exact.windows(2) {
        let loss = pair[1][3].parse::<i32>().unwrap() * if pair[1][1] == "black" { 1 } else { -1 };
        assert_eq!(black_lead(pair[1][6]), black_lead(pair[0][6]) - loss, "{summary}");
    }
    assert_eq!(exact[exact.len() - 1][6], engine.ask("final_score"));

    let page = fs::read_to_string(page).unwrap();
    assert!(
        page.contains("class=\"board\"") && page.contains("(exact)") && !page.contains("a & b")
    );
}

#[test]
fn the_book_answers_at_once_and_varies_its_openings() {
    let opening = |seed: u64| {
        let mut engine = engine(&format!("--move-time 3600 --seed {seed}"));
        engine.ask("play f5");
        [(); 4].map(|()| engine.ask("genmove"))
    };
    assert_eq!(opening(1), opening(1));
    assert!((1..20).map(opening).collect::<HashSet<_>>().len() > 1);
}
