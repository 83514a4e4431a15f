//! A match's folder: resuming, sharing and summing up.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Stdio;

use regex::Regex;
use tempfile::tempdir;

use super::{arena, counts, files, read, result, wait_until};

const TIMES: &str = r#""seconds": ?\[[^\]]*\]"#;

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
    let times = Regex::new(TIMES).unwrap();
    let untimed = |files: BTreeMap<String, String>| -> Vec<_> {
        files.into_iter().map(|(name, text)| name + &times.replace(&text, "")).collect()
    };
    assert_eq!(untimed(parts), untimed(files(&folder.path().join("whole"))));
    let [report, whole] = [result(&folder, "report|1|2|3|2"), whole].map(|sum| sum.to_string());
    assert!(times.is_match(&whole));
    assert_eq!(times.replace(&report, ""), times.replace(&whole, ""));
}

/// The samples were written by the first release, each in the folder that it chose itself.
#[test]
fn folders_of_format_1_are_found_resumed_and_left_as_they_were() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/matches-1");
    let openings = samples.join("openings.txt");
    let go = "match|go|stand-in pass|stand-in crash|--size|5|--komi|0.5|--time|60+1|--openings";
    for (game, command, before, after) in [
        ("nim", "match|nim|nim-proto|stand-in resign|--misere".into(), [3, 0, 0, 0], [4, 0, 0, 0]),
        ("go", format!("{go}|{}", openings.display()), [3, 0, 0, 3], [4, 0, 0, 4]),
    ] {
        let names = fs::read_dir(&samples).unwrap().map(|entry| entry.unwrap().file_name());
        let name = names.map(|name| name.into_string().unwrap()).find(|n| n.starts_with(game));
        let (name, folder) = (name.unwrap(), tempdir().unwrap());
        let (released, copy) = (files(&samples.join(&name)), format!("arena-matches/{name}"));
        fs::create_dir_all(folder.path().join(&copy)).unwrap();
        for (name, text) in &released {
            fs::write(folder.path().join(&copy).join(name), text).unwrap();
        }

        assert_eq!(counts(&result(&folder, &format!("report|{copy}"))), before);
        assert_eq!(counts(&result(&folder, &format!("{command}|--games|4"))), after);
        let resumed = files(&folder.path().join(&copy));
        assert!(released.iter().all(|(name, text)| resumed[name] == *text));
        assert!(resumed.contains_key("game-0004.json"));

        // The same games are written alike today, but for their times.
        result(&folder, &format!("{command}|--games|3|--out|again"));
        let (again, times) = (files(&folder.path().join("again")), Regex::new(TIMES).unwrap());
        for (name, text) in released.iter().filter(|_| game == "nim") {
            let [new, old] = [&again[name], &text.replace('\r', "")].map(|t| times.replace(t, "").into_owned());
            assert_eq!(new, old);
        }
    }
}
