//! Engines that misbehave, or that need a clock told in their own way.

use std::collections::HashSet;

use tempfile::tempdir;

use super::{counts, read, result};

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

