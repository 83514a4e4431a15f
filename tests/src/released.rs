//! What worked with the first release, commit `0e767c5`, still works.
//!
//! That release wrote everything in `fixtures/released`, which must never be brought up to date.
//! To check these tests themselves, point `BOYI_PROGRAMS` at a build of it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use flate2::read::GzDecoder;
use regex::Regex;
use tempfile::{TempDir, tempdir};

use crate::process::{Engine, program};

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/released")
}

fn sample(name: &str) -> String {
    fs::read_to_string(samples().join(name)).unwrap()
}

fn copy_of_samples() -> TempDir {
    let folder = tempdir().unwrap();
    for file in fs::read_dir(samples()).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let mut weights = GzDecoder::new(File::open(samples().join("reversi-weights.bin.gz")).unwrap());
    let mut unpacked = File::create(folder.path().join("reversi-weights.bin")).unwrap();
    io::copy(&mut weights, &mut unpacked).unwrap();
    folder
}

/// Each line of the file is `PROGRAM ARGUMENTS: NAMES`. `listing` gives today's text for the
/// program and its arguments, in which each of the names must be a word.
fn assert_still_listed(file: &str, listing: impl Fn(&str, &str) -> String) {
    for line in sample(file).lines() {
        let (command, names) = line.split_once(':').unwrap();
        let (name, arguments) = command.split_once(' ').unwrap_or((command, ""));
        let today = listing(name, arguments);
        for name in names.split_whitespace() {
            assert!(today.split_whitespace().any(|word| word == name), "{command} lost {name}");
        }
    }
}

#[test]
fn every_option_is_still_there() {
    assert_still_listed("options.txt", |name, subcommand| {
        let help = program(name).args(subcommand.split_whitespace()).arg("--help").output();
        String::from_utf8(help.unwrap().stdout).unwrap()
    });
}

#[test]
fn every_command_is_still_there() {
    assert_still_listed("commands.txt", |name, options| {
        Engine::start(name, options).ask("list_commands")
    });
}

/// A session begins with `$ COMMAND`. `< LINE` and `<< FILE` are its input, and `exit N` is a status
/// other than 0. The rest is its output without empty lines, and with `...` for what may change.
#[test]
fn recorded_sessions_give_the_same_output() {
    for session in sample("sessions.txt").split("\n\n") {
        let (command, body) = session.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
        let (mut input, mut expected, mut status) = (String::new(), Vec::new(), 0);
        for line in body.lines() {
            match line.split_once(' ') {
                Some(("<", text)) => input += &format!("{text}\n"),
                Some(("<<", file)) => input += &sample(file),
                Some(("exit", number)) => status = number.parse().unwrap(),
                _ => expected.push(line),
            }
        }

        let (folder, mut words) = (copy_of_samples(), command.split(' '));
        let mut run = program(words.next().unwrap());
        run.args(words).current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = run.stderr(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let ended = child.wait_with_output().unwrap();
        let output = String::from_utf8(ended.stdout).unwrap();
        let got = Vec::from_iter(output.lines().map(str::trim_end).filter(|l| !l.is_empty()));

        for (got, expected) in got.iter().zip(&expected) {
            let pattern = regex::escape(expected).replace(r"\.\.\.", ".*");
            let matches = Regex::new(&format!("^{pattern}$")).unwrap().is_match(got);
            assert!(matches, "{command}: got {got:?} for {expected:?}");
        }
        assert_eq!((got.len(), ended.status.code()), (expected.len(), Some(status)), "{command}");
    }
}

#[test]
fn a_reversi_book_grows_on_with_all_its_positions() {
    let folder = copy_of_samples();
    let mut grow = program("boyi-train");
    grow.args("reversi-book --out reversi-book.txt --positions 4 --depth 4".split(' '));
    assert!(grow.current_dir(&folder).output().unwrap().status.success());
    let grown = fs::read_to_string(folder.path().join("reversi-book.txt")).unwrap();
    assert_eq!(grown.matches('*').count(), 4);
    for line in sample("reversi-book.txt").lines().skip(1) {
        let position = Vec::from_iter(line.split(' ').take(2)).join(" ");
        assert!(grown.contains(&position), "{position} is gone");
    }
}
