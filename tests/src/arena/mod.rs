//! `arena match`, `report` and `tournament`, with our engines and with stand-ins that misbehave.

mod faults;
mod folders;
mod gomocup;
mod matches;
mod seats;
mod tournaments;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::process::program;

/// `|` separates the arguments. Our engines are found beside the arena, by their bare names.
fn arena(folder: &TempDir, arguments: &str) -> Command {
    let mut command = program("arena");
    command.current_dir(folder).args(arguments.split('|'));
    command
}

fn result(folder: &TempDir, arguments: &str) -> Value {
    let output = printed(folder, &format!("{arguments}|--json"));
    serde_json::from_str(output.lines().last().unwrap()).unwrap()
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

/// What a command that succeeds prints on its standard output.
fn printed(folder: &TempDir, arguments: &str) -> String {
    let output = arena(folder, arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What a command that fails prints on its standard error.
fn refusal(folder: &TempDir, arguments: &str) -> String {
    let output = arena(folder, arguments).output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty(), "{arguments}: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
