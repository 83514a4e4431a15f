//! Engines that speak Gomocup's protocol.

use std::fs;

use common::games::gomoku::records::{self, Reading};
use tempfile::{TempDir, tempdir};

use super::{assert_contains, counts, printed, read, refusal, result};

/// Plays one game of Gomoku after an opening, and gives its folder and its moves.
fn game(opening: &str, engines: [&str; 2], options: &str) -> (TempDir, String) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("opening"), opening).unwrap();
    let start = if opening.is_empty() { "--opening-moves|0" } else { "--openings|opening" };
    let [a, b] = engines.map(|engine| format!("gomocup:stand-in gomocup {engine}"));
    result(&folder, &format!("match|gomoku|{a}|{b}|--games|1|--out|m|{start}{options}"));
    let saved = records::load(read(&folder, "m/game-0001.sgf").as_bytes(), &Reading::default());
    let moves = Vec::from_iter(saved.unwrap().record.moves().map(|mv| mv.to_string())).join(" ");
    (folder, moves)
}

#[test]
fn the_odd_replies_of_real_engines_are_understood() {
    let a = "deaf a 0,0 'MESSAGE 9,9$DEBUG x$ 1 , 0 ' 'SUGGEST 2,0' 'depth 3$3,0' 4,0";
    let (folder, moves) = game("", [a, "terse b 0,5 1,5 2,5 3,6"], "|--rule|caro|--size|20");
    assert_eq!(moves, "a1 a6 b1 b6 c1 c6 d1 d7 e1");
    assert_eq!(counts(&result(&folder, "report|m")), [1, 0, 0, 0]);
    for told in ["START 20\nINFO rule 9\n", "\nBEGIN\n", "TURN 1,5\nPLAY 2,0\n", "\nEND\n"] {
        assert_contains(&read(&folder, "a"), told);
    }
    assert!(!read(&folder, "b").contains("BOARD"));
}

#[test]
fn an_opening_is_sent_in_its_order_and_each_clock_in_milliseconds() {
    let none = i32::MAX;
    for (clock, [game_time, turn, left]) in [
        ("", [0, 2000, none]),
        ("|--time|60+1", [60_000; 3]),
        ("|--time|0+3x5", [0, 5000, none]),
        ("|--time|0+30/10", [0, 3000, none]),
    ] {
        let (folder, _) =
            game("h8 i9 c3", ["plain a", "plain b"], &format!("|--rule|renju{clock}"));
        let times =
            format!("timeout_match {game_time}\nINFO timeout_turn {turn}\nINFO time_left {left}");
        assert_contains(&read(&folder, "b"), "INFO rule 4\n");
        assert_contains(
            &read(&folder, "b"),
            &format!("{times}\nBOARD\n7,7,2\n8,8,1\n2,2,2\nDONE\n"),
        );
    }
}

#[test]
fn each_choice_of_swap2_is_played_as_its_moves() {
    for (black, white, expected, board) in [
        ("0,1", "SWAP 0,2", "swap a2 a3", "7,7,1\n8,7,2\n9,9,1\n0,1,2\n"),
        ("0,1", "0,0 0,2", "keep a1 a2 a3", "7,7,2\n8,7,1\n9,9,2\n0,0,1\n0,1,2\n"),
        ("SWAP", "'0,0 0,1' 0,2", "add a1 a2 keep a3", "9,9,2\n0,0,1\n0,1,2\n"),
        ("0,2", "'0,0 0,1' 0,3", "add a1 a2 swap a3 a4", "0,0,2\n0,1,1\n0,2,2\n"),
    ] {
        let engines = [format!("plain a '7,7 8,7 9,9' {black}"), format!("plain b {white}")];
        let (folder, moves) = game("", [&engines[0], &engines[1]], "|--swap2");
        assert_eq!(moves, format!("h8 i8 j10 {expected}"));
        assert_contains(&read(&folder, "b"), "SWAP2BOARD\n7,7\n8,7\n9,9\nDONE\n");
        assert_contains(&read(&folder, "b"), &format!("{board}DONE\n"));
    }
}

#[test]
fn an_engine_that_refuses_swap2s_bare_points_is_told_whose_they_are() {
    let (folder, moves) =
        game("", ["plain a '7,7 8,7 9,9'", "rapfi b 0,0"], "|--swap2|--timeout|2");
    assert_eq!(moves, "h8 i8 j10 keep a1");
    assert_contains(&read(&folder, "b"), "SWAP2BOARD\n7,7,2\n8,7,1\n9,9,2\nDONE\n");
}

#[test]
fn a_bad_answer_forfeits_with_its_cause() {
    for (answer, cause) in [
        ("15,0", "illegal move 15,0: 15,0 is not on the board"),
        ("7,7", "illegal move h8: h8 is occupied"),
        ("'ERROR out of memory'", "refused `TURN 7,7`: ERROR out of memory"),
        ("a1", "answered `TURN 7,7` with `a1`, but the reply must be a line such as `7,7`"),
    ] {
        let (folder, _) = game("h8", ["plain a", &format!("plain b {answer}")], "|--timeout|2");
        assert_contains(&printed(&folder, "report|m"), &format!("Game 1: B {cause}"));
    }
}

#[test]
fn an_engine_that_cannot_play_the_game_stops_the_match() {
    for (game, cause) in [
        ("gomoku", "failed to start: it refused `START 15`: ERROR unsupported size"),
        ("nim", "Gomocup's protocol is for gomoku only"),
    ] {
        let command = format!("match|{game}|gomocup:stand-in gomocup picky a|b|--timeout|2");
        assert_contains(&refusal(&tempdir().unwrap(), &command), cause);
    }
}

#[test]
fn our_engine_plays_itself_across_the_two_protocols() {
    for (prefix, options) in [("gomocup:", "--rule renju"), ("", "--size 9 --swap2")] {
        let engines = format!("{prefix}pbrain-boyi --level 3|gomoku-proto --level 2 {options}");
        let options = format!("--games|4|--opening-moves|0|{}", options.replace(' ', "|"));
        let outcome = result(&tempdir().unwrap(), &format!("match|gomoku|{engines}|{options}"));
        assert!(outcome["games"] == 4 && outcome["forfeits"] == 0, "{outcome}");
    }
}
