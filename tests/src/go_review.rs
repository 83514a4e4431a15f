//! `gtp-go review`.

use std::fs;
use std::path::Path;
use std::process::Output;

use common::go::Rules;
use common::go::sgf::{self, Document};

use crate::process::program;

/// Black's fifth move, in the corner, lets the stone on E5 be captured.
const GAME: &str = "(;SZ[9]KM[7]PB[<script>alert(1)</script>\u{1b}[2J]PW[Ann & \"Bo\"]\
    ;B[ee];W[de];B[gc]C[An old \\] comment];W[ed];B[cg];W[fe];B[gg];W[dc]\
    (;B[aa]C[<img src=x>];W[ef];B[ce])(;B[ef]C[A variation]))";

fn review(folder: &Path, arguments: &str) -> Output {
    let mut command = program("gtp-go");
    command.current_dir(folder).args(["review", "--visits", "60", "--threads", "1", "--seed", "1"]);
    command.args(arguments.split(' ')).output().unwrap()
}

#[test]
fn a_blunder_is_found_and_shown_three_ways_with_nothing_lost() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("game.sgf"), GAME).unwrap();
    let output = review(folder.path(), "game.sgf --sgf out.sgf --html out.html");
    let summary = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && !summary.contains('\u{1b}'));
    let worst = summary.lines().skip_while(|line| !line.starts_with(" Move")).nth(1).unwrap();
    assert!(worst.starts_with("    9  black  A9"), "{summary}");

    let replay = |text: &str| sgf::replay(text.as_bytes(), Rules::CHINESE, 7.5, |_| {}).unwrap();
    let ((game, original), (same, annotated)) = (replay(GAME), replay(&read("out.sgf")));
    assert_eq!(
        (game, original.get(Document::ROOT, "PB")),
        (same, annotated.get(Document::ROOT, "PB"))
    );
    assert!(annotated.get(3, "C").unwrap().starts_with("An old ] comment\n\nBoyi: Black "));
    assert!(
        annotated.get(9, "C").unwrap().contains(" A9 loses ") && annotated.get(9, "BM").is_some()
    );
    assert!(read("out.sgf").contains("(;B[ef]C[A variation])\n(;B["), "{}", read("out.sgf"));

    let page = read("out.html");
    assert!(page.contains("id=\"move-9\"") && page.matches("class=\"graph\"").count() == 2);
    assert!(page.contains("alert(1)") && page.contains("img src=x"));
    assert!(!["<script", "<img", "http:", "https:"].iter().any(|text| page.contains(text)));
}

#[test]
fn a_record_without_moves_gives_an_empty_review() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.sgf"), "(;SZ[9])").unwrap();
    let output = review(folder.path(), "game.sgf --html out.html");
    assert!(String::from_utf8(output.stdout).unwrap().contains("Black: moves 0, mistakes 0"));
    assert!(!fs::read_to_string(folder.path().join("out.html")).unwrap().contains("NaN"));
}

#[test]
fn a_bad_record_or_output_is_refused_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.sgf"), GAME).unwrap();
    fs::write(folder.path().join("bad.sgf"), "(;SZ[9];B[ee]\n;W[ee])").unwrap();
    for (arguments, error) in [
        ("bad.sgf --html out.html", "cannot load bad.sgf: line 2: move 2: E5 is occupied"),
        ("none.sgf", "cannot load none.sgf"),
        ("game.sgf --sgf ./game.sgf", "it is the input or another output"),
        ("game.sgf --sgf out --html out", "it is the input or another output"),
        ("game.sgf --sgf out.sgf --html missing/out.html", "cannot write missing/out.html"),
    ] {
        let output = review(folder.path(), arguments);
        assert!(String::from_utf8_lossy(&output.stderr).contains(error), "{output:?}");
        assert!(!output.status.success() && output.stdout.is_empty());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
    assert_eq!(fs::read_to_string(folder.path().join("game.sgf")).unwrap(), GAME);
}
