//! `gtp-go review`.

use std::fs;
use std::path::Path;
use std::process::Output;

use common::go::Rules;
use common::go::sgf::{self, Document};
use serde_json::{Value, json};

use crate::process::program;

/// Black's fifth move, in the corner, lets the stone on E5 be captured.
const GAME: &str = "(;SZ[9]KM[7]PB[<script>alert(1)</script>\u{1b}[2J]PW[Ann & \"Bo\"]\
    ;B[ee];W[de];B[gc]C[An old \\] comment];W[ed];B[cg];W[fe];B[gg];W[dc]\
    (;B[aa]C[<img src=x>];W[ef];B[ce])(;B[ef]C[A variation]))";

fn review(folder: &Path, arguments: &str) -> Output {
    let mut command = program("gtp-go");
    command.current_dir(folder).args(["review", "--visits", "20", "--threads", "1", "--seed", "1"]);
    command.args(arguments.split(' ')).output().unwrap()
}

fn stdout(folder: &Path, arguments: &str) -> String {
    let output = review(folder, arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The JSON of the review of one game.
fn judged(record: &str, options: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.sgf"), record).unwrap();
    let text = stdout(folder.path(), format!("game.sgf --json {options}").trim());
    let all: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(all["format"], 1);
    all["games"][0].clone()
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
    let last_line = *annotated.children(9).last().unwrap();
    assert!(annotated.get(last_line, "C").unwrap().contains(" Punishment: "));

    let page = read("out.html");
    assert!(page.contains("id=\"move-9\"") && page.matches("class=\"graph\"").count() == 2);
    assert!(page.contains("alert(1)") && page.contains("img src=x"));
    assert_eq!(page.matches("<script").count(), 1, "only the board's own");
    assert!(!["<script>alert", "<img", "http:", "https:"].iter().any(|text| page.contains(text)));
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
    fs::write(folder.path().join("bad.sgf"), "(;SZ[9];B[ee]\n;W[jk])").unwrap();
    for (arguments, error) in [
        ("bad.sgf --html out.html", "cannot load bad.sgf: line 2: move 2: [jk] is not a point"),
        ("none.sgf", "cannot load none.sgf"),
        ("bad.sgf --out reviews", "cannot load bad.sgf"),
        ("game.sgf --out .", "cannot write ./game.sgf: it is an input"),
        ("game.sgf --out bad.sgf", "cannot make the folder bad.sgf"),
        ("game.sgf bad.sgf --html out.html", "for several, give --out a folder"),
        ("game.sgf --for An --out reviews", "neither of the players is An: Black is <script>"),
        ("game.sgf --komi nan", "expected a number"),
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

#[test]
fn for_a_player_only_that_side_is_judged() {
    for (name, side) in [("black", "black"), ("ANN", "white"), ("w", "white")] {
        let game = judged(GAME, &format!("--for {name}"));
        assert_eq!(
            (game["sides"].as_array().unwrap().len(), &game["sides"][0]["side"]),
            (1, &json!(side))
        );
        let moves = game["moves"].as_array().unwrap();
        assert!(
            moves.len() == 11
                && moves.iter().all(|mv| mv["loss"].is_number() == (mv["side"] == side))
        );
        assert_eq!(moves[8]["mistake"], side == "black");
    }
}

#[test]
fn assumed_terms_are_named_and_komi_overrules_the_record() {
    let (bare, full) = ("(;SZ[9];B[ee])", "(;SZ[9]KM[6.5]RU[Japanese];B[ee])");
    assert_eq!(judged(bare, "")["assumed"], json!(["rules", "komi"]));
    assert_eq!(judged(bare, "--komi 0.5")["assumed"], json!(["rules"]));
    let (own, overruled) = (judged(full, ""), judged(full, "--komi -20"));
    assert_eq!(
        (&own["assumed"], &own["komi"], &overruled["komi"]),
        (&json!([]), &json!(6.5), &json!(-20.0))
    );
    let lead = |game: &Value| game["moves"][0]["lead"].as_f64().unwrap();
    assert!(lead(&overruled) > lead(&own) + 15.0);

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.sgf"), bare).unwrap();
    let summary = stdout(folder.path(), "game.sgf --out out");
    let written = ["out/game.html", "out/game.sgf"]
        .map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    for text in written.into_iter().chain([summary]) {
        assert!(text.contains("chinese (assumed") && text.contains("7.5 (assumed"), "{text}");
    }
}

#[test]
fn a_servers_format_suggests_rules_that_the_option_overrules() {
    let gib = "\\HS\n\\[GAMEINFOMAIN=LINE:9,GONGJE:65\\]\n\\HE\n\\GS\nSTO 0 2 1 2 2\n\\GE";
    let usual = judged(gib, "");
    assert_eq!((&usual["rules"], &usual["assumed"]), (&json!("japanese"), &json!(["rules"])));
    assert_eq!(usual["moves"][0]["move"], "C7");
    assert_eq!(judged(gib, "--rules chinese")["rules"], "chinese");
    assert_eq!(judged("(;SZ[9]RU[AGA];B[ee])", "--rules chinese")["rules"], "aga");
}

#[test]
fn a_rectangle_with_a_move_on_a_stone_and_a_suicide_is_reviewed() {
    let game = judged("(;SZ[5:9];B[ba];W[ei];B[ei];W[cc];B[ab];W[aa];B[ce])", "");
    assert_eq!((&game["width"], &game["height"]), (&json!(5), &json!(9)));
    assert_eq!(game["moves"].as_array().unwrap().len(), 7);
    assert_eq!(game["notes"].as_array().unwrap().len(), 2);
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_what_the_user_added() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("game.sgf"), GAME).unwrap();
    stdout(folder.path(), "game.sgf --sgf first.sgf --html first.html");
    stdout(folder.path(), "first.sgf --sgf second.sgf --html second.html");
    assert_eq!((read("first.sgf"), read("first.html")), (read("second.sgf"), read("second.html")));

    let edited = read("first.sgf").replace(" is better.]", " is better. Ask the teacher.]");
    fs::write(folder.path().join("edited.sgf"), &edited).unwrap();
    stdout(folder.path(), "edited.sgf --for white --sgf third.sgf");
    let third = read("third.sgf");
    assert_eq!(
        third.matches("Ask the teacher.").count(),
        edited.matches("Ask the teacher.").count()
    );
    assert!(
        third.contains(";B[aa]C[<img src=x> Ask the teacher.\n\nBoyi: ")
            && !third.contains("A9 loses"),
        "{third}"
    );
    assert_eq!((third.matches("Boyi: ").count(), third.matches("Boyi's review").count()), (11, 1));
}

#[test]
fn a_folder_gets_a_summary_and_a_bad_file_does_not_stop_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("club/older")).unwrap();
    for (name, text) in [
        ("game #1.sgf", "(;SZ[9]PB[Ann]BR[9k]PW[Bo];B[ee];W[cc];B[aa])"),
        ("older/game #1.SGF", "(;SZ[7:9]PB[Cy]PW[ann]WR[8k];B[dd];W[cg])"),
        ("index.sgf", "(;SZ[9]PB[Bo]PW[Cy];B[ee])"),
        ("bad.sgf", "no game"),
        ("._index.sgf", "not a record"),
        ("notes.txt", "not a record"),
    ] {
        fs::write(folder.path().join("club").join(name), text).unwrap();
    }
    // The second run does not take the first one's outputs for games.
    for _ in 0..2 {
        let output = review(folder.path(), "club --out club/reviews");
        let [text, error] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(
            !output.status.success() && error.contains("1 of the 4 files could not be read"),
            "{error}"
        );
        assert!(text.contains("Games reviewed: 3\n") && text.contains("bad.sgf: no "), "{text}");
        assert!(
            text.lines().any(|line| line.starts_with("    2      3 ") && line.ends_with("Ann")),
            "{text}"
        );
    }
    let reviews = folder.path().join("club/reviews");
    let index = fs::read_to_string(reviews.join("index.html")).unwrap();
    for stem in ["game #1", "game #1-2", "index-2"] {
        assert!(
            index.contains(&format!("href=\"./{}.html\"", stem.replace('#', "%23"))),
            "{index}"
        );
        assert!(
            ["html", "sgf"].iter().all(|kind| reviews.join(format!("{stem}.{kind}")).is_file())
        );
    }

    fs::remove_file(folder.path().join("club/bad.sgf")).unwrap();
    fs::remove_dir_all(reviews).unwrap();
    let all: Value = serde_json::from_str(&stdout(folder.path(), "club --for ann --json")).unwrap();
    let count = |key: &str| all[key].as_array().unwrap().len();
    assert_eq!((count("games"), count("players"), count("skipped")), (2, 1, 1));
    assert_eq!((&all["players"][0]["moves"], &all["games"][1]["width"]), (&json!(3), &json!(7)));
}

#[test]
fn set_ups_runs_of_one_colour_and_broken_rules_are_followed() {
    let record = "(;SZ[7];B[ba];B[ab];W[aa];B[dd];AW[cc]AE[dd];W[dd];B[];W[];B[dd])";
    let moves = judged(record, "")["moves"].clone();
    let played: Vec<_> =
        moves.as_array().unwrap().iter().map(|mv| mv["move"].as_str().unwrap()).collect();
    assert_eq!(played, ["B7", "A6", "A7", "D4", "D4", "pass", "pass", "D4"]);
}

#[test]
fn a_review_in_chinese_lines_up_and_is_replaced_by_one_in_english() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("game.sgf"), GAME.replace("KM[7]", "KM[7]RU[Odd]")).unwrap();
    let summary = stdout(folder.path(), "game.sgf --lang zh --for ｂｌａｃｋ --out zh");
    let table = " 手数  棋方   实战   损失        最佳   此后的形势\n    9  黑方   A9     ";
    for part in ["规则：中国规则（假定的", "说明：不认识棋谱里的规则 Odd", table]
    {
        assert!(summary.contains(part), "no {part} in {summary}");
    }
    assert!(
        read("zh/game.html").contains("第 9 手：黑方 A9")
            && read("zh/index.html").contains("复盘汇总")
    );
    assert!(read("zh/game.sgf").contains("A9 损失 "));

    stdout(folder.path(), "game.sgf --sgf direct.sgf");
    stdout(folder.path(), "zh/game.sgf --sgf again.sgf");
    assert_eq!(read("again.sgf"), read("direct.sgf"));

    let json = |language| stdout(folder.path(), &format!("game.sgf --json --lang {language}"));
    assert_eq!(json("zh"), json("en"));
    let error = review(folder.path(), "none.sgf --lang zh").stderr;
    assert_eq!(
        String::from_utf8(error).unwrap(),
        "gtp-go: 无法读取 none.sgf: 没有这个文件或文件夹\n"
    );
}
