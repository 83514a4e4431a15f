//! Engines that misbehave, or that need a clock told in their own way.

use std::collections::HashSet;

use tempfile::tempdir;

use super::{assert_contains, counts, files, printed, read, refusal, result};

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
fn an_engine_that_cannot_start_stops_the_match_with_what_it_printed() {
    let traceback = "(exit status: 1). The last that it printed:\n    warning\n";
    for (game, engine, cause) in [
        ("nim", "stand-in broken", "stand-in broken: failed to start: it crashed"),
        ("nim", "stand-in broken", if cfg!(unix) { traceback } else { "warning" }),
        ("nim", "stand-in broken", "line 3\n     [31mSyntaxError\n"),
        ("nim", "stand-in broken|--lang|zh", "启动失败：它崩溃了"),
        ("nim", "nim-proto --no-such-option", "unexpected argument '--no-such-option'"),
        ("nim", "stand-in mute|--timeout|2", "failed to start: it hung"),
        ("nim", "stand-in bare", "answered `list_commands` with `play genmove komi`, but a"),
        ("nim", "stand-in picky", "refused `clear_board`: unknown command"),
        ("reversi", "nboard:stand-in broken", "SyntaxError"),
    ] {
        let folder = tempdir().unwrap();
        let error = refusal(&folder, &format!("match|{game}|stand-in resign|{engine}"));
        assert_contains(&error, cause);
        assert!(error.lines().count() < 25 && files(folder.path()).is_empty(), "{error}");
    }
}

#[test]
fn an_engine_that_cannot_start_again_stops_the_match_and_forfeits_no_more_games() {
    let folder = tempdir().unwrap();
    let error = refusal(&folder, "match|nim|stand-in crash-for-good|nim-proto|--out|m");
    assert_contains(&error, "SyntaxError");
    assert_eq!(counts(&result(&folder, "report|m")), [0, 0, 1, 1]);
}

#[test]
fn what_an_engine_printed_as_it_crashed_is_shown_once() {
    let summary = printed(&tempdir().unwrap(), "match|nim|stand-in crash|nim-proto|--games|3");
    assert_eq!(summary.matches(": A crashed").count(), 3, "{summary}");
    assert_eq!(summary.matches("\n    IndexError: no move\n").count(), 1, "{summary}");
}

#[test]
fn a_reply_in_the_wrong_form_is_shown_with_what_was_expected() {
    let cases = [
        // The wait for these is short, whatever the limit.
        ("1:1$$", "--timeout|1000", "1:1"),
        ("=1:1$", "--time|1000", "=1:1"),
        ("=1:1", "--time|2", "=1:1"),
        ("move:1:1$$", "--timeout|2", "move:1:1"),
        ("move:1:1$$", "--time|2", "move:1:1"),
    ];
    let check = |(written, limit, shown)| {
        let options = format!("--games|1|--opening-moves|0|{limit}");
        let command = format!("match|nim|stand-in 'raw:{written}'|nim-proto|{options}");
        assert_contains(
            &printed(&tempdir().unwrap(), &command),
            &format!("A answered `genmove black` with `{shown}`, but a reply must start with `=`"),
        );
    };
    std::thread::scope(|scope| cases.map(|case| drop(scope.spawn(move || check(case)))));
}

#[test]
fn an_empty_line_is_a_wrong_reply_unless_it_ends_an_earlier_one() {
    for (written, limit, cause) in [
        ("$", "--timeout|2", "A answered `genmove black` with an empty line, but a reply must"),
        ("thinking$", "--time|2", "A lost on time"),
    ] {
        let options = format!("--games|1|--opening-moves|0|{limit}");
        let command = format!("match|nim|stand-in 'raw:{written}'|nim-proto|{options}");
        assert_contains(&printed(&tempdir().unwrap(), &command), cause);
    }
    let command = "match|nim|stand-in airy|nim-proto|--games|1|--time|2";
    assert_contains(&printed(&tempdir().unwrap(), command), "A lost on time");
}

#[test]
fn people_are_told_which_engine_is_slow_to_start() {
    let error = refusal(&tempdir().unwrap(), "match|nim|nim-proto|stand-in mute|--timeout|8");
    assert_contains(&error, "Waiting for stand-in mute to answer");
}

#[test]
fn a_forfeit_is_kept_in_both_languages() {
    let folder = tempdir().unwrap();
    result(&folder, "match|nim|stand-in 9:9|nim-proto|--games|1|--out|m");
    assert_contains(&printed(&folder, "report|m"), "illegal move 9:9: there is no heap 9");
    assert_contains(&printed(&folder, "report|m|--lang|zh"), "走了不合规则的 9:9：没有第 9 堆");
}

#[cfg(unix)]
#[test]
fn the_time_for_which_a_match_is_suspended_is_on_no_clock() {
    use std::process::Stdio;
    use std::time::Duration;

    use super::{arena, wait_until};

    let folder = tempdir().unwrap();
    let command = "match|nim|stand-in wait - log|nim-proto|--games|1|--time|4|--out|m";
    let mut running = arena(&folder, command).stdout(Stdio::null()).spawn().unwrap();
    let signal = |name| {
        let kill = format!("kill -{name} {}", running.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    };
    wait_until(|| read(&folder, "log").contains("genmove"));
    signal("STOP");
    std::thread::sleep(Duration::from_millis(4500));
    signal("CONT");
    std::fs::write(folder.path().join("go"), "").unwrap();
    assert!(running.wait().unwrap().success());
    let report = result(&folder, "report|m");
    assert!(
        counts(&report) == [0, 0, 1, 0] && report["seconds"][0].as_f64() < Some(4.0),
        "{report}"
    );
}

#[test]
fn edax_is_told_every_overtime_as_the_sudden_death_that_it_understands() {
    for (clock, time) in [("20+1", 20), ("20+30/10", 23), ("0+30/10", 3), ("20+3x10", 30)] {
        let folder = tempdir().unwrap();
        let command = "match|reversi|stand-in edax - log|stand-in resign|--games|1|--time";
        assert_eq!(counts(&result(&folder, &format!("{command}|{clock}"))), [0, 0, 1, 0]);
        assert_contains(&read(&folder, "log"), &format!("time_settings {time} 0 0\n"));
        assert_contains(&read(&folder, "log"), &format!("time_left black {time} 0\n"));
    }
}
