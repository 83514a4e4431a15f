//! `arena match` and `arena report`, with our engines and with stand-ins that misbehave.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use regex::Regex;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::process::{Engine, program};

/// `|` separates the arguments. Our engines are found beside the arena, by their bare names.
fn arena(folder: &TempDir, arguments: &str) -> Command {
    let mut command = program("arena");
    command.current_dir(folder).args(arguments.split('|'));
    command
}

fn result(folder: &TempDir, arguments: &str) -> Value {
    let output = arena(folder, arguments).arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_str(String::from_utf8(output.stdout).unwrap().lines().last().unwrap()).unwrap()
}

fn counts(result: &Value) -> [u64; 4] {
    ["wins", "draws", "losses", "forfeits"].map(|key| result[key].as_u64().unwrap())
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap_or_default()
}

fn files(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let named = entries.map(|entry| (entry.file_name().into_string().unwrap(), entry.path()));
    named
        .filter(|(name, _)| !name.starts_with('.'))
        .map(|(name, path)| (name, fs::read_to_string(path).unwrap()))
        .collect()
}

fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn every_text_game_is_refereed_and_saved_as_a_script_that_replays() {
    for (game, engine, options, arena_options) in [
        ("reversi", "reversi-proto", "--depth 4 --threads 1", ""),
        ("nim", "nim-proto", "", ""),
        ("nim", "nim-proto", "--misere", "|--misere"),
        ("catmouse", "catmouse-proto", "", ""),
        ("wheel", "wheel-proto", "", ""),
        ("doublestep", "doublestep-proto", "--depth 3", ""),
    ] {
        let (folder, command) = (tempdir().unwrap(), format!("{engine} {options} --seed 1"));
        let all = format!(
            "match|{game}|{command}|{command} --level 1|--games|8|--jobs|2|--out|m{arena_options}"
        );
        let [wins, draws, losses, forfeits] = counts(&result(&folder, &all));
        assert!(wins + draws + losses == 8 && wins >= losses && forfeits == 0, "{game}");

        let [first, second] =
            ["m/game-0001.txt", "m/game-0002.txt"].map(|name| read(&folder, name));
        let opening = |script: &str| {
            script.lines().filter(|l| l.starts_with("play")).take(2).collect::<String>()
        };
        assert_eq!(opening(&first), opening(&second));
        assert!(first.contains("--level 1\n# Result") && second.contains("--level 1\n# White"));
        let mut engine = Engine::start(engine, options);
        first.lines().filter(|line| !line.starts_with('#')).for_each(|line| drop(engine.ask(line)));
        assert!(first.contains(&format!("# Result: {}\n", engine.ask("final_score"))));
    }
}

#[test]
fn nboard_engines_play_gtp_ones_from_an_openings_file_on_a_clock() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("openings"),
        "\u{feff}# Black must pass\r\n\r\nF5F6D3G5H5H4F7H6\r\n",
    )
    .unwrap();
    let engines = "nboard:reversi-proto --threads 1|reversi-proto --level 1";
    let options = "--games|2|--openings|openings|--nboard-depth|4|--time|600+10|--out|m";
    assert_eq!(counts(&result(&folder, &format!("match|reversi|{engines}|{options}")))[3], 0);
    assert!(
        read(&folder, "m/game-0002.txt").contains("play white h6\nplay black pass\nplay white")
    );
}

#[test]
fn a_go_game_is_saved_as_sgf_that_loads() {
    let folder = tempdir().unwrap();
    let engine = "gtp-go --visits 8 --threads 1 --no-resign --seed 1";
    assert_eq!(
        counts(&result(&folder, &format!("match|go|{engine}|{engine}|--size|7|--games|2|--out|m")))
            [3],
        0
    );
    let mut engine = Engine::start("gtp-go", "");
    engine.ask(&format!("loadsgf {}", folder.path().join("m/game-0001.sgf").display()));
    assert_eq!(engine.ask("query_boardsize"), "7");
    assert!(engine.ask("list_stones black").split(' ').count() > 3);
}

#[test]
fn go_players_who_disagree_on_dead_stones_play_it_out() {
    for (opinion, expected, moves) in [("C3", "W+25.5", 4), ("''", "W+0.5", 6)] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("openings"), "C3 D4").unwrap();
        let engines = format!("stand-in pass c3 log ]\\\\|stand-in PASS {opinion}");
        result(
            &folder,
            &format!(
                "match|go|{engines}|--size|5|--komi|0.5|--games|1|--openings|openings|--out|m"
            ),
        );
        let game: Value = serde_json::from_str(&read(&folder, "m/game-0001.json")).unwrap();
        assert_eq!(
            (game["result"].as_str(), game["moves"].as_u64()),
            (Some(expected), Some(moves))
        );
        assert_eq!(read(&folder, "log").contains("kgs-genmove_cleanup"), moves == 6);
        assert!(read(&folder, "m/game-0001.sgf").contains(r"PB[stand-in pass c3 log \]\\\\]PW["));
    }
}

#[test]
fn under_territory_counting_a_dispute_shows_what_was_dead_and_costs_nothing() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("openings"), "A2 A1").unwrap();
    // Black captures only once asked to clean up. Filling its own territory there would cost a point.
    let engines = "stand-in pass/B1 A1|stand-in pass ''";
    let options = "--size|5|--komi|0.5|--rules|japanese|--games|1|--openings|openings|--out|m";
    result(&folder, &format!("match|go|{engines}|{options}"));
    let record = read(&folder, "m/game-0001.sgf");
    assert!(record.contains("B[be]") && record.contains("RE[B+24.5]"), "{record}");
}

#[test]
fn each_kind_of_misbehaviour_forfeits_and_the_engine_is_started_again() {
    for (behaviour, options, reason) in [
        ("crash", "", "crashed"),
        ("hang", "|--timeout|3", "hung: no answer to `genmove"),
        ("hang", "|--time|1", "lost on time"),
        ("flood", "", "flooded"),
        ("long-line", "", "flooded"),
        ("9:9", "", "illegal move 9:9: there is no heap 9"),
        ("nonsense", "", "illegal move nonsense: expected HEAP:COUNT"),
        ("refuse", "", "refused `play black"),
    ] {
        let folder = tempdir().unwrap();
        let all =
            format!("match|nim|nim-proto|stand-in {behaviour} - log|--games|2|--out|m{options}");
        assert_eq!(counts(&result(&folder, &all)), [2, 0, 0, 2], "{behaviour}");
        assert!(
            read(&folder, "m/game-0002.json").contains(reason),
            "{}",
            read(&folder, "m/game-0002.json")
        );
        let log = read(&folder, "log");
        assert_eq!(
            log.lines().filter_map(|line| line.split(' ').next()).collect::<HashSet<_>>().len(),
            2
        );
    }
}

#[test]
fn a_resignation_is_no_forfeit_and_each_clock_is_told_in_gtps_terms() {
    for (clock, settings, left) in [
        ("60", "60 0 0", "60 0"),
        ("60+5", "55 5 1", "55 0"),
        ("0+30/10", "0 30 10", "30 10"),
        ("0+3x10", "0 10 1", "10 1"),
    ] {
        let folder = tempdir().unwrap();
        let all = format!("match|nim|stand-in resign - log|nim-proto|--games|1|--time|{clock}");
        assert_eq!(counts(&result(&folder, &all)), [0, 0, 1, 0]);
        let log = read(&folder, "log");
        assert!(
            log.contains(&format!("time_settings {settings}\n"))
                && log.contains(&format!("time_left black {left}\n")),
            "{log}"
        );
    }
}

#[test]
fn a_killed_match_resumes_with_every_finished_game() {
    let (folder, command) =
        (tempdir().unwrap(), "match|wheel|wheel-proto|wheel-proto --level 1|--out|m|--games");
    let mut running =
        arena(&folder, &format!("{command}|100000")).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| !read(&folder, "m/game-0005.json").is_empty());
    running.kill().and_then(|()| running.wait()).unwrap();

    let mut before = files(&folder.path().join("m"));
    let finished =
        before.keys().filter(|name| name.starts_with("game") && name.ends_with("json")).count();
    before.remove(&format!("game-{:04}.txt", finished + 1));
    assert_eq!(result(&folder, &format!("{command}|{}", finished + 6))["games"], finished + 6);
    let after = files(&folder.path().join("m"));
    assert!(before.iter().all(|(name, text)| after[name] == *text));

    let other = arena(&folder, "match|wheel|wheel-proto|wheel-proto|--out|m").output().unwrap();
    assert!(
        String::from_utf8_lossy(&other.stderr)
            .contains("holds a match with other engines or options")
    );
    assert_eq!(files(&folder.path().join("m")), after);
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_match_leaves_no_process_behind_not_even_a_hung_grandchild() {
    let folder = tempdir().unwrap();
    let wrapped =
        format!("sh -c '\"$0\" hang - log; true' '{}'", crate::process::path("stand-in").display());
    let mut running = arena(&folder, &format!("match|nim|{wrapped}|nim-proto")).spawn().unwrap();
    wait_until(|| read(&folder, "log").contains("genmove"));
    running.kill().and_then(|()| running.wait()).unwrap();
    let status = format!("/proc/{}/stat", read(&folder, "log").split(' ').next().unwrap());
    wait_until(|| fs::read_to_string(&status).map_or(true, |text| text.contains(") Z ")));
}

#[test]
fn shards_add_up_to_the_whole_match() {
    // Stand-ins that pass leave the result to the opening, so it is the same in every run.
    let (folder, command) = (
        tempdir().unwrap(),
        "match|go|stand-in pass|stand-in pass|--size|2|--komi|0|--opening-moves|3|--games|14",
    );
    let whole = result(&folder, &format!("{command}|--out|whole"));
    let mut parts = BTreeMap::new();
    for (part, games) in [(1, 6), (2, 4), (3, 4)] {
        assert_eq!(
            result(&folder, &format!("{command}|--shard|{part}/3|--out|{part}"))["games"],
            games
        );
        parts.extend(files(&folder.path().join(part.to_string())));
    }
    let times = Regex::new(r#""seconds": ?\[[^\]]*\]"#).unwrap();
    let untimed = |files: BTreeMap<String, String>| -> Vec<_> {
        files.into_iter().map(|(name, text)| name + &times.replace(&text, "")).collect()
    };
    assert_eq!(untimed(parts), untimed(files(&folder.path().join("whole"))));
    let [report, whole] = [result(&folder, "report|1|2|3|2"), whole].map(|sum| sum.to_string());
    assert!(times.is_match(&whole));
    assert_eq!(times.replace(&report, ""), times.replace(&whole, ""));
}

#[test]
fn sprt_stops_a_one_sided_match() {
    let outcome =
        result(&tempdir().unwrap(), "match|nim|nim-proto|stand-in resign|--games|1000|--sprt|0,50");
    assert!(
        outcome["sprt"]["accepted"] == "H1" && outcome["games"].as_u64() < Some(40),
        "{outcome}"
    );
    assert!(outcome["elo_low"].as_f64() > Some(50.0));
}

#[test]
fn bad_options_are_explained_and_leave_no_file() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("openings"), "b2\nb2 b2").unwrap();
    for (arguments, cause) in [
        ("match|nim|nim-proto|no-such-engine", "cannot run no-such-engine"),
        ("match|nim|nim-proto|'open", "unbalanced quotes"),
        ("match|wheel|a|b|--misere", "--misere is for nim only"),
        ("match|go|a|b|--size|20", "board size 20"),
        ("match|go|a|b|--shard|3/2", "K must be from 1 to N"),
        ("match|wheel|a|b|--openings|openings", "line 2: move 2, b2: b2 is occupied"),
        ("report|.", "cannot read"),
    ] {
        let output = arena(&folder, arguments).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && error.contains(cause), "{error}");
    }
    assert_eq!(files(folder.path()).len(), 1);
}
