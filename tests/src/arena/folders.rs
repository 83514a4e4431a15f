//! A match's folder: resuming, sharing and summing up.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Stdio;

use regex::Regex;
use tempfile::tempdir;

use super::{arena, assert_contains, counts, files, read, refusal, result, wait_until};

const TIMES: &str = r#""seconds": ?\[[^\]]*\]"#;

/// The names in a folder that begin with a dot.
fn hidden(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| name.starts_with('.'));
    names.sort();
    names
}

#[test]
fn a_killed_match_resumes_with_every_finished_game() {
    let (folder, command) =
        (tempdir().unwrap(), "match|wheel|wheel-proto|wheel-proto --level 1|--out|m|--games");
    let mut running =
        arena(&folder, &format!("{command}|100000")).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| !read(&folder, "m/game-0005.json").is_empty());
    running.kill().and_then(|()| running.wait()).unwrap();
    wait_until(|| hidden(&folder.path().join("m")) == [".lock"]);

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

/// A hung engine does not notice that its input has ended, so the watchdog must end it.
#[test]
fn a_killed_match_leaves_no_hung_engine_behind() {
    let folder = tempdir().unwrap();
    let mut running = arena(&folder, "match|nim|stand-in hang - log|nim-proto").spawn().unwrap();
    wait_until(|| read(&folder, "log").contains("genmove"));
    let lock = fs::File::open(folder.path().join("log.lock")).unwrap();
    assert!(lock.try_lock().is_err());
    running.kill().and_then(|()| running.wait()).unwrap();
    wait_until(|| lock.try_lock().is_ok());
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
    let (openings, times) = (samples.join("openings.txt"), Regex::new(TIMES).unwrap());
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

        // The terms and results are written alike today, but for their times.
        result(&folder, &format!("{command}|--games|3|--out|again"));
        let again = files(&folder.path().join("again"));
        for (name, text) in
            released.iter().filter(|(name, _)| game == "nim" && name.ends_with("json"))
        {
            let [new, old] = [&again[name], text].map(|t| times.replace(t, "").into_owned());
            assert_eq!(new, old);
        }
    }
}

#[test]
fn a_folder_in_use_is_refused_but_to_another_shard() {
    let (folder, command) =
        (tempdir().unwrap(), "match|nim|stand-in wait - log|stand-in resign|--games|4|--out|m");
    let start = |shard| {
        let mut command = arena(&folder, &format!("{command}|--shard|{shard}"));
        command.stdout(Stdio::null()).spawn().unwrap()
    };
    let running = ["1/2", "2/2"].map(start);
    wait_until(|| read(&folder, "log").matches("genmove").count() == 2);
    for shard in ["1/1", "2/2", "3/3"] {
        let error = refusal(&folder, &format!("{command}|--shard|{shard}"));
        assert_contains(&error, "another arena is writing to m");
    }
    fs::write(folder.path().join("go"), "").unwrap();
    assert!(running.into_iter().all(|mut shard| shard.wait().unwrap().success()));
    assert_eq!(result(&folder, "report|m")["games"], 4);
}

#[test]
fn the_temporary_files_that_a_power_cut_leaves_are_cleared_away() {
    let (folder, command) = (tempdir().unwrap(), "match|nim|nim-proto|nim-proto|--games|1|--out|m");
    result(&folder, command);
    let path = folder.path().join("m");
    fs::create_dir(path.join(".run-1-1-99")).unwrap();
    for name in [".run-1-1-99/.lock", ".run-1-1-99/game-0002.txt", ".tmpAb12Cd", ".tmp-notes"] {
        fs::write(path.join(name), "").unwrap();
    }
    result(&folder, command);
    assert_eq!(hidden(&path), [".lock", ".tmp-notes"]);
}

#[test]
fn games_that_were_played_before_an_engine_was_edited_are_not_reported_as_its_own() {
    for (file, argument) in
        [("bot.py", "bot.py"), ("net.bin", "--model=net.bin"), ("a b", "'a b'"), ("c.py", "-m c")]
    {
        let folder = tempdir().unwrap();
        let command = format!("match|nim|stand-in resign - log {argument}|nim-proto|--games|2");
        let edit = |text| fs::write(folder.path().join(file), text).unwrap();
        let games_asked_for = |arguments: &str| {
            fs::write(folder.path().join("log"), "").unwrap();
            assert_eq!(result(&folder, &format!("{command}{arguments}"))["games"], 2);
            read(&folder, "log").matches("genmove").count()
        };
        edit("one");
        assert_eq!(["", "", "|--out|m", "|--out|m"].map(games_asked_for), [2, 0, 2, 0]);
        let before = files(&folder.path().join("m"));

        edit("two");
        assert_eq!(["", ""].map(games_asked_for), [2, 0]);
        let error = refusal(&folder, &format!("{command}|--out|m"));
        assert_contains(&error, &format!("{file} has changed since the games in m were played"));
        assert_eq!(files(&folder.path().join("m")), before);

        edit("one");
        assert_eq!(["", "|--out|m"].map(games_asked_for), [0, 0]);
    }
}

#[test]
fn the_scripts_that_a_bot_imports_or_runs_are_part_of_it() {
    let folder = tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir_all(folder.path().join("mei/tables")).unwrap();
    let scripts = [
        ("mei/run.sh", "exec python3 \"$(dirname $0)/bot.py\" # like jun.py"),
        ("mei/bot.py", "import sys, search\nfrom tables.edges import BEST"),
        ("mei/search.py", "import bot"),
        ("mei/tables/edges.py", ""),
    ];
    scripts.iter().for_each(|(name, text)| write(name, text));
    let command = "match|nim|stand-in resign - log mei/run.sh|nim-proto|--games|1|--out|m";
    for other in ["one", "two"] {
        write("mei/jun.py", other);
        result(&folder, command);
    }
    for (name, text) in scripts {
        write(name, &format!("{text}\n"));
        let error = refusal(&folder, command).replace('\\', "/");
        assert_contains(&error, &format!("{name} has changed"));
        write(name, text);
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_is_replaced_is_a_change_but_a_file_that_it_writes_is_none() {
    let folder = tempdir().unwrap();
    let install = |name| {
        fs::remove_file(folder.path().join("bot")).ok();
        std::os::unix::fs::symlink(crate::process::path(name), folder.path().join("bot")).unwrap();
    };
    let command = "match|nim|./bot|stand-in book book.dat|--out|m|--games";
    install("nim-proto");
    fs::write(folder.path().join("book.dat"), "").unwrap();
    for games in [1, 2, 3] {
        assert_eq!(result(&folder, &format!("{command}|{games}"))["games"], games);
        assert!(!read(&folder, "book.dat").is_empty());
    }
    install("wheel-proto");
    assert_contains(&refusal(&folder, &format!("{command}|4")), "bot has changed");
}
