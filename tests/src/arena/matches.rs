//! Matches between two engines that behave.

use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use super::{arena, assert_contains, counts, files, printed, read, result};
use crate::process::Engine;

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
fn nboard_engines_are_told_a_start_with_a_handicap() {
    let engines = "nboard:reversi-proto --threads 1|reversi-proto --level 1";
    let command = format!("match|reversi|{engines}|--handicap|4|--games|2|--nboard-depth|2");
    assert_eq!(counts(&result(&tempdir().unwrap(), &command))[3], 0);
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
        ("match|nim|nim-proto", "nim has 2 seats, so give 2 engines, not 1"),
        ("match|nim|a|b|c|--lang|zh", "需要 2 个引擎，却给了 3 个"),
        ("match|wheel|a|b|--openings|openings|--lang|zh", "无法读取 openings：第 2 行：第 2 步 b2"),
        ("match|nim|nim-proto|'open|--lang|zh", "引号不成对"),
        ("report|.", "cannot read"),
    ] {
        let output = arena(&folder, arguments).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && error.contains(cause), "{error}");
    }
    assert_eq!(files(folder.path()).len(), 1);
}

#[test]
fn the_summary_is_in_chinese_when_that_is_asked_for_and_a_pipe_ignores_the_locale() {
    let (folder, command) = (tempdir().unwrap(), "match|nim|nim-proto|stand-in resign|--games|2");
    assert_contains(&printed(&folder, &format!("{command}|--lang|zh")), "A 2 胜 0 和 0 负");
    let output = arena(&folder, command).env("LC_ALL", "zh_CN.UTF-8").output().unwrap();
    assert_contains(
        &String::from_utf8(output.stdout).unwrap(),
        "2 games of nim: A won 2, drew 0 and lost 0; 0 forfeited\n\
         A scored 100.0%: Elo +inf, 95% interval -113 to +inf\n",
    );
}

#[test]
fn options_in_full_width_name_the_same_match() {
    let (folder, engines) = (tempdir().unwrap(), "stand-in resign|nim-proto|--out|m");
    result(&folder, &format!("match|nim|{engines}|--games|2|--time|60+1|--seed|7"));
    let options = "--games|４|--time|６０＋１|--seed|７|--jobs|２|--timeout|９９|--shard|１／１|--sprt|０，５";
    assert_eq!(result(&folder, &format!("match|ｎｉｍ|{engines}|{options}"))["games"], 4);
}

#[test]
fn our_engines_are_given_the_games_options_that_they_lack() {
    let engine = "chinesecheckers-proto --greedy";
    let engines = format!("{engine}|{engine} --players=3|{engine} --long-hops");
    let command = format!("match|chinesecheckers|{engines}|--players|3|--long-hops|--games|3");
    let outcome = result(&tempdir().unwrap(), &command);
    assert!(outcome["games"] == 3 && outcome["forfeits"] == 0, "{outcome}");
}

#[test]
fn a_komi_that_looks_like_a_slip_is_refused_or_remarked_on() {
    for (komi, is_played, remark) in [
        ("375", false, "375 is how Fox writes 7.5 points"),
        ("325", false, "give 6.5"),
        ("-400", false, "more than the points of any board"),
        ("75", true, "far from the usual 7.5"),
        ("3.75", true, "as Chinese rules count it, give 7.5"),
        ("-6.5", true, ""),
    ] {
        let command = format!("match|go|stand-in pass|stand-in pass|--games|1|--komi|{komi}");
        let folder = tempdir().unwrap();
        let output = arena(&folder, &command).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_contains(&said, remark);
        assert_eq!(
            (output.status.success(), said.contains("komi")),
            (is_played, !remark.is_empty())
        );
    }
}

#[test]
fn a_thread_that_cannot_be_started_is_an_error() {
    let folder = tempdir().unwrap();
    let mut command = arena(&folder, "match|nim|stand-in resign|stand-in resign");
    let output = command.env("RUST_MIN_STACK", (1_u64 << 60).to_string()).output().unwrap();
    assert_contains(&String::from_utf8_lossy(&output.stderr), "cannot start a thread");
    assert_eq!(output.status.code(), Some(1));
}
