//! `arena play`, with a person's lines piped in.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use tempfile::tempdir;

use crate::process::program;

/// Checks that the output has these texts in this order, and no colour.
fn play(folder: &Path, arguments: &[&str], lines: &str, expected: &[&str]) {
    let mut command = program("arena");
    command
        .current_dir(folder)
        .arg("play")
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(lines.replace(" ; ", "\n").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && !text.contains('\x1b'), "{text}");
    expected.iter().fold(&*text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {text}")).1
    });
}

#[test]
fn every_game_starts_with_our_engine_and_explains_a_wrong_move() {
    let folder = tempdir().unwrap();
    for (game, wrong, why, right) in [
        ("go", "I5", "other than I", "d4"),
        ("reversi", "a1", "a1 flips nothing for black", "F5"),
        ("nim", "1:3", "heap 1 has only 2", "5 5"),
        ("catmouse", "c3-d4", "d4 is not one step along a line from c3", "c3 b3"),
        ("wheel", "a1-b2", "black has a piece to place first", "b2"),
        ("doublestep", "a2-b2-c2", "the first turn of the game is a single step", "a2 - b2"),
    ] {
        let lines = format!("rules ; moves ; {wrong} ; {right} ; undo ; undo ; resign");
        let expected = [
            "You play black",
            why,
            "The engine plays",
            "(",
            "no move to take back",
            "wins by resignation",
        ];
        play(folder.path(), &[game, "--level", "2"], &lines, &expected);
    }
}

#[test]
fn a_hint_teaches_the_nim_sum_and_a_saved_game_is_never_overwritten() {
    let folder = tempdir().unwrap();
    let expected = [
        "Try 5:5. With best play you win.\nThe nim-sum is 13, and this makes it 0",
        "Saved as nim-1.txt",
        "Not saved",
        "Saved as nim-2.txt",
    ];
    play(
        folder.path(),
        &["nim"],
        "hint ; 5:5 ; save ; undo ; save nim-1.txt ; save ; quit",
        &expected,
    );
    assert!(
        fs::read_to_string(folder.path().join("nim-1.txt"))
            .unwrap()
            .contains("clear_board\nplay black 5:5\nplay white")
    );
}

#[test]
fn as_white_the_engine_moves_first_and_go_is_counted_by_agreement() {
    let folder = tempdir().unwrap();
    let expected = [
        "The engine plays pass",
        "white> C3",
        "The engine plays pass",
        "Dead stones, by the engine: none",
        "You win by 32.5!",
        "The game is over",
    ];
    play(
        folder.path(),
        &["go", "stand-in pass", "--size", "5", "--as", "white"],
        "C3 ; pass ; yes ; D4",
        &expected,
    );
}
