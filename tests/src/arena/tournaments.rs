//! `arena tournament`.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use super::{assert_contains, files, printed, read, refusal, result};

/// One field of every entrant, the best first.
fn column(outcome: &Value, key: &str) -> Value {
    outcome["standings"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

/// Who moves first resigns, so that two stand-ins share their games.
const NIM: &str = "tournament|nim|乙=stand-in resign - log|Ann=nim-proto|小明同学=stand-in resign";

#[test]
fn the_standings_and_the_cross_table_add_up_the_matches() {
    let folder = tempdir().unwrap();
    let outcome = result(&folder, &format!("{NIM}|--games|4|--jobs|2"));
    for (key, expected) in [
        ("name", json!(["Ann", "乙", "小明同学"])),
        ("rank", json!([1, 2, 2])),
        ("points", json!([8.0, 2.0, 2.0])),
        ("games", json!([8, 8, 8])),
        ("losses", json!([0, 6, 6])),
    ] {
        assert_eq!(column(&outcome, key), expected);
    }
    assert_eq!(outcome["cross_table"], json!([[null, 4., 4.], [0., null, 2.], [0., 2., null]]));
    let [elo, low] = ["elo", "elo_low"].map(|key| column(&outcome, key));
    assert!(elo[0].as_f64() > low[0].as_f64() && low[0].as_f64() > elo[1].as_f64(), "{outcome}");

    // Each match is an ordinary one.
    let last = &outcome["matches"][2];
    assert_eq!(last["names"], json!(["乙", "小明同学"]));
    assert_eq!(result(&folder, &format!("report|{}", last["folder"].as_str().unwrap()))["wins"], 2);
}

#[test]
fn chinese_names_line_up_in_both_languages() {
    let (folder, command) = (tempdir().unwrap(), format!("{NIM}|--games|2|--out|t"));
    let english = printed(&folder, &command);
    assert_contains(&english, "Rank  Name      Points  Games  Wins");
    assert_contains(&english, "\n   2  乙             1      4     1");
    assert_contains(&english, "\n   2  小明同学       1      4     1");
    let chinese = printed(&folder, &format!("{command}|--lang|zh"));
    let cross_table =
        "   对阵表    1  2  3\n1  Ann       -  2  2\n2  乙        0  -  1\n3  小明同学  0  1  -\n";
    assert_contains(&chinese, cross_table);
    assert_contains(&read(&folder, "t/index.html"), "<h2>积分榜</h2>");
}

#[test]
fn a_tournament_plays_only_what_is_new_to_its_folder() {
    let folder = tempdir().unwrap();
    let edit = |text| fs::write(folder.path().join("b.py"), text).unwrap();
    let [a, b, c] =
        ["A=stand-in resign - log", "B=stand-in resign - log b.py", "C=stand-in resign - log"];
    let newly_played = |entrants: &[&str], games: u32| {
        fs::write(folder.path().join("log"), "").unwrap();
        let command = format!("tournament|nim|{}|--games|{games}|--out|t", entrants.join("|"));
        let outcome = result(&folder, &command);
        (read(&folder, "log").matches("genmove").count(), outcome["games"].as_u64().unwrap())
    };
    edit("one");
    assert_eq!(newly_played(&[a, b], 2), (2, 2));
    assert_eq!(newly_played(&[b, a], 2), (0, 2));
    assert_eq!(newly_played(&[c, b, a], 4), (10, 12));
    edit("two");
    assert_eq!(newly_played(&[a, b, c], 4), (8, 12));
    assert_eq!(newly_played(&[a, c], 2), (0, 2));

    let error = refusal(&folder, &format!("tournament|nim|{a}|{b}|--time|60|--out|t"));
    assert_contains(&error, "t holds a tournament of another game or with other options");
}

#[test]
fn names_stay_text_on_the_page_and_in_the_names_of_folders() {
    let folder = tempdir().unwrap();
    let entrants = "<script>x</script>=stand-in <b>|../..=nim-proto|!!＝nim-proto|??=nim-proto";
    let outcome = result(&folder, &format!("tournament|nim|{entrants}|--games|2|--out|in/t"));
    assert_eq!(outcome["standings"][3]["name"], "<script>x</script>");
    assert_eq!((&outcome["games"], &outcome["standings"][3]["forfeits"]), (&json!(12), &json!(6)));
    let page = read(&folder, "in/t/index.html");
    assert_contains(&page, "&#60;script&#62;x&#60;/script&#62;");
    assert_contains(&page, "illegal move &#60;b&#62;");
    assert!(!page.contains("<script") && !page.contains("<b>"));
    let entries = |path| fs::read_dir(folder.path().join(path)).unwrap().count();
    assert_eq!([".", "in"].map(entries), [1, 1]);
}

#[test]
fn bad_entrants_are_explained_and_leave_no_file() {
    let folder = tempdir().unwrap();
    for (arguments, cause) in [
        ("nim|A=nim-proto", "needs from 2 to 100 entrants"),
        ("nim|A=nim-proto|nim-proto", "expected NAME=COMMAND"),
        ("nim|A=nim-proto|nim-proto --level=1", "expected NAME=COMMAND"),
        ("nim|A=nim-proto|B=", "expected NAME=COMMAND"),
        ("nim|A=nim-proto|Ａ=nim-proto|--lang|zh", "有两名选手都叫 Ａ"),
        ("nim|A=nim-proto|B\tC=nim-proto", "no control codes"),
        ("nim|A=nim-proto|B=nim-proto|Zoe=stand-in broken", "Zoe: failed to start"),
        ("klotski|A=a|B=b", "a puzzle for one"),
    ] {
        assert_contains(&refusal(&folder, &format!("tournament|{arguments}")), cause);
    }
    assert!(files(folder.path()).is_empty());

    fs::write(folder.path().join("index.html"), "mine").unwrap();
    let error = refusal(&folder, "tournament|nim|A=nim-proto|B=nim-proto|--out|.");
    assert!(error.contains("would be replaced") && read(&folder, "index.html") == "mine");
}

#[test]
fn the_sample_bot_plays_a_tournament_without_a_fault() {
    let folder = tempdir().unwrap();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/sample_bot.py");
    fs::copy(sample, folder.path().join("mei.py")).unwrap();
    let python = if cfg!(windows) { "python" } else { "python3" };
    let ours = "reversi-proto --threads 1 --seed 1";
    let entrants = format!("Mei={python} mei.py|Weak={ours} --level 1|Strong={ours} --depth 4");
    let outcome = result(&folder, &format!("tournament|reversi|{entrants}|--games|6|--time|600+5"));
    assert_eq!((&outcome["games"], &outcome["forfeits"]), (&json!(18), &json!(0)));
    assert_eq!(outcome["standings"][0]["name"], "Strong");
}
