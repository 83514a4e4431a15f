//! Replays the conversations in `transcripts/`, with a fresh process for each case.
//!
//! `## TITLE` starts a case, and a line `$ OPTIONS` adds to the engine's options. Other lines hold
//! commands, separated by ` ; `, which must succeed. A line `= REGEX` or `? REGEX` instead gives
//! the whole reply to the command before it, with its line breaks written as ` / `.

use std::fs;
use std::path::Path;

use regex::Regex;

use crate::process::Engine;

fn replay(folder: &str, program: &str, options: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("transcripts").join(folder);
    let (mut cases, mut faults) = (0, Vec::new());
    for file in fs::read_dir(folder).unwrap() {
        for case in fs::read_to_string(file.unwrap().path()).unwrap().split("## ").skip(1) {
            cases += 1;
            faults.extend(fault(program, options, case));
        }
    }
    assert!(cases > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

fn fault(program: &str, options: &str, case: &str) -> Option<String> {
    let (title, body) = case.split_once('\n').unwrap();
    let (mut options, mut steps) = (options.to_owned(), Vec::<(&str, String)>::new());
    for line in body.lines().filter(|line| !line.is_empty()) {
        match line.split_at(1) {
            ("$", more) => options += more,
            (mark @ ("=" | "?"), text) => {
                steps.last_mut().unwrap().1 = format!(r"^\{mark} ?(?:{})$", text.trim());
            }
            _ => steps.extend(line.split(" ; ").map(|command| (command, "^=".to_owned()))),
        }
    }
    let mut engine = Engine::start(program, &options);
    steps.into_iter().find_map(|(command, pattern)| {
        engine.send(command);
        let reply = engine.reply().lines().map(str::trim).collect::<Vec<_>>().join(" / ");
        let matches = Regex::new(&pattern).unwrap().is_match(&reply);
        (!matches).then(|| format!("{title}: {command}: got {reply:.300}, wanted {pattern}"))
    })
}

/// A folder is named by its game's id.
#[test]
fn every_game_has_transcripts_that_its_engine_passes() {
    for entry in common::catalog::GAMES {
        let limits = match entry.id {
            "go" => "--threads 1 --visits 150",
            "reversi" => "--threads 1 --depth 4",
            "doublestep" => "--depth 3",
            "chinesecheckers" | "halma" => "--threads 1 --depth 3",
            "gomoku" => "--threads 1 --depth 4",
            _ => "",
        };
        replay(entry.id, entry.program, &format!("--seed 1 {limits}"));
    }
}
