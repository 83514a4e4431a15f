//! Gomoku's records and reviews, through `gomoku-proto`.

use std::fs;

use crate::process::{Engine, program};

/// Black makes an open three, and White ignores it. Black then looks away too, and White blocks.
const CARELESS: &str = "h8 a1 i8 o1 j8 a15 o15 k8";

fn review(arguments: &[&str]) -> Result<String, String> {
    let mut command = program("gomoku-proto");
    command.args(["review", "--threads=1", "--nodes=3000", "--hash=4"]).args(arguments);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn lesson<'a>(summary: &'a str, start: &str) -> Vec<&'a str> {
    let line = summary.lines().find_map(|line| line.strip_prefix(start));
    line.unwrap_or_else(|| panic!("{start} is not in {summary}")).split_whitespace().collect()
}

#[test]
fn a_review_names_the_missed_and_allowed_wins_with_lines_that_win() {
    let summary = review(&["i8 h8 a1 h9 o1 h10 a15 o15 h11"]).unwrap();
    let mut engine = Engine::start("gomoku-proto", "--hash 1");
    let line = lesson(&summary, "Move 8: white o15 missed a win by fours (VCF): ");
    engine.ask(&format!("set_position i8h8a1h9o1h10a15{}", line.concat()));
    assert_eq!((line.len(), engine.ask("result")), (3, "white".into()));

    // A win is allowed once, by the move after which there is no defence.
    let summary = review(&["h8 h7 i8 h9 j8 a15 k8 l8 g8"]).unwrap();
    let line = lesson(&summary, "Move 6: white a15 allowed a win by fours (VCF): ");
    engine.ask(&format!("set_position h8h7i8h9j8a15{}", line.concat()));
    assert_eq!(engine.ask("result"), "black");
    assert!(!summary.contains("Move 8:") && !summary.contains(" missed a win"), "{summary}");
    assert!(summary.contains("Result: B+") && summary.contains("Black has won"), "{summary}");

    assert!(review(&["h8 i9"]).unwrap().contains("No forced win was found"));
}

#[test]
fn a_game_may_come_on_standard_input() {
    let mut engine = Engine::start("gomoku-proto", "review - --threads=1 --nodes=3000 --hash=4");
    engine.send(CARELESS);
    assert_eq!(engine.rest().join("\n") + "\n", review(&[CARELESS]).unwrap());
}

#[test]
fn the_rule_decides_whether_six_are_a_missed_win() {
    let record = "(;RU[0]AB[aa][ba][ca][ea][fa]AW[hh][jh][hj][kk][fl];B[hi])";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("six.sgf");
    fs::write(&file, record).unwrap();
    let missed = |rule: &[&str]| {
        let summary = review(&[rule, &[file.to_str().unwrap()]].concat()).unwrap();
        summary.contains("missed a win by fours (VCF): d15\n")
    };
    assert_eq!([missed(&[]), missed(&["--rule=standard"])], [true, false]);
}

#[test]
fn the_page_is_in_the_readers_language_and_keeps_the_records_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let [file, page] = ["棋谱 1.sgf", "page.html"].map(|name| folder.path().join(name));
    let mut engine = Engine::start("gomoku-proto", "--hash 1");
    CARELESS.split(' ').for_each(|mv| drop(engine.ask(&format!("play {mv}"))));
    engine.ask(&format!("savegame {}", file.display()));
    let record = fs::read_to_string(&file).unwrap().replace("SZ", "PB[<b>老王]C[</script>]SZ");
    fs::write(&file, &record).unwrap();

    let [file, page] = [&file, &page].map(|path| path.to_str().unwrap());
    let summary = review(&[file, "--html", page, "--lang=zh"]).unwrap();
    assert!(summary.contains("错过了连续冲四胜（VCF）"), "{summary}");
    let page = fs::read_to_string(page).unwrap();
    assert!(
        page.contains("老王") && page.contains(r#"id="move-7""#) && page.contains(r#"lang="zh""#)
    );
    assert!(!page.contains("<b>老王") && page.matches("</script>").count() == 1);

    assert!(review(&[file, "--html", file]).unwrap_err().contains("it is the input"));
    assert_eq!(fs::read_to_string(file).unwrap(), record);
    assert!(review(&[file, "--number=2"]).unwrap_err().contains("the file holds only 1 game"));
    assert!(review(&["h8 h8"]).unwrap_err().contains("move 2: h8 is occupied"));
}

#[test]
fn a_saved_game_loads_with_its_rule_and_board_and_a_bad_file_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.psq", "a game.SGF"] {
        let file = folder.path().join(name).display().to_string();
        let mut saver = Engine::start("gomoku-proto", "--hash 1 --rule renju --size 11");
        "f6 a1 g6 a3 h7 a5 h8 a7".split(' ').for_each(|mv| drop(saver.ask(&format!("play {mv}"))));
        saver.ask(&format!("savegame {file}"));

        let mut loader = Engine::start("gomoku-proto", "--hash 1");
        loader.ask(&format!("loadgame {file}"));
        assert_eq!(
            (loader.ask("showboard"), loader.ask("forbidden")),
            (saver.ask("showboard"), "h6".into())
        );
        for command in [format!("loadgame {file} 2"), format!("savegame {file}.txt")] {
            loader.send(&command);
            assert!(loader.reply().starts_with('?'));
        }
        assert_eq!(loader.ask("position"), saver.ask("position"));
    }
}
