//! What every program must do anywhere: explain itself, take any path, and leave quietly.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use tempfile::tempdir;

use crate::process::{Engine, path, program};

fn engines() -> impl Iterator<Item = &'static str> {
    common::catalog::GAMES.iter().map(|entry| entry.program)
}

/// Windows has backslashes between the parts of every path; elsewhere a name may hold one.
const ODD_NAME: &str = if cfg!(windows) { "my 围棋 gämes" } else { r"my 围棋\ gämes\n" };

#[test]
fn every_program_has_help_and_a_version() {
    for name in engines().chain(["arena"]) {
        let [help, version] = ["--help", "--version"].map(|option| {
            let output = program(name).arg(option).output().unwrap();
            assert!(output.status.success() && output.stderr.is_empty(), "{name} {option}");
            String::from_utf8(output.stdout).unwrap()
        });
        assert_eq!(version.trim(), format!("{name} {}", env!("CARGO_PKG_VERSION")));
        let hint = if name == "arena" { "match" } else { "`help` there" };
        assert!(help.contains(&format!("Usage: {name}")) && help.contains(hint), "{help}");
    }
}

#[test]
fn every_engine_takes_cr_lf_and_a_byte_order_mark() {
    for name in engines() {
        let mut engine = Engine::start(name, "--level 1");
        assert_eq!(engine.ask("\u{feff}name\r"), "Boyi");
        assert_ne!(engine.ask("\r\ngenmove black\r"), "");
        assert_eq!(engine.ask("undo\r"), "");
    }
}

#[test]
fn engines_read_and_write_files_with_odd_names() {
    let folder = tempdir().unwrap();
    let file = folder.path().join(ODD_NAME).join(ODD_NAME);
    fs::create_dir(file.parent().unwrap()).unwrap();
    let mut go = Engine::start("gtp-go", "");
    for command in
        ["play b Q16", "printsgf FILE", "clear_board", "loadsgf FILE", "loadsgf \"FILE\""]
    {
        go.ask(&command.replace("FILE", file.to_str().unwrap()));
    }
    assert_eq!(go.ask("list_stones black"), "Q16");

    fs::write(&file, "A title\r\n\r\nF5 D6\r\nC3\r\n").unwrap();
    let mut reversi = Engine::start("reversi-proto", "");
    reversi.ask(&format!("loadgame {} 1", file.display()));
    assert_eq!(reversi.ask("transcript"), "f5d6c3");
    let page = file.with_extension("html");
    let mut review = program("reversi-proto");
    review.args(["review", "--depth", "1"]).arg(&file).arg("--html").arg(&page);
    assert!(review.output().unwrap().status.success() && page.is_file());
}

#[test]
fn arena_runs_engines_and_saves_matches_in_folders_with_odd_names() {
    let root = tempdir().unwrap();
    let folder = root.path().join(ODD_NAME);
    fs::create_dir(&folder).unwrap();
    let engine = folder.join(path("nim-proto").file_name().unwrap());
    #[cfg(unix)]
    std::os::unix::fs::symlink(path("nim-proto"), &engine).unwrap();
    #[cfg(not(unix))]
    fs::copy(path("nim-proto"), &engine).unwrap();

    let quote = if cfg!(windows) { '"' } else { '\'' };
    let command = format!("{quote}{}{quote} --level 1", engine.display());
    let mut arena = program("arena");
    arena.args(["match", "nim", &command, "nim-proto", "--games", "2", "--out"]).arg(&folder);
    assert!(arena.output().unwrap().status.success());
    let report = program("arena").arg("report").arg(&folder).output().unwrap();
    let report = String::from_utf8(report.stdout).unwrap();
    assert!(report.contains("2 games of nim") && report.contains("0 forfeited"), "{report}");
}

#[test]
fn a_pipe_that_closes_in_mid_search_ends_the_engine_quietly() {
    for (name, commands, closes_input) in [
        ("gtp-go", "kata-analyze 1\n", true),
        ("gtp-go", "kata-analyze 1\n", false),
        ("gtp-go", "lz-genmove_analyze b 1\n", false),
        ("reversi-proto", "nboard 2\nhint 4\n", true),
        ("reversi-proto", "nboard 2\nhint 4\n", false),
    ] {
        let mut command = program(name);
        command.args(["--threads", "1", "--move-time", "3600"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut input = child.stdin.take();
        input.as_mut().unwrap().write_all(commands.as_bytes()).unwrap();
        let mut output = child.stdout.take().map(BufReader::new);
        assert_eq!(output.as_mut().unwrap().lines().take(3).count(), 3);
        if closes_input {
            input = None
        } else {
            output = None
        }

        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{commands}: {ended:?}");
        drop((input, output));
    }
}

#[test]
fn a_subcommand_whose_output_is_closed_ends_quietly() {
    for (name, arguments) in [
        ("gtp-go", "bench --size 5 --seconds 0.01"),
        ("reversi-proto", "bench --threads 1"),
        ("arena", "play nim"),
    ] {
        let (output, sink) = std::io::pipe().unwrap();
        drop(output);
        let ended = program(name).args(arguments.split(' ')).stdout(sink).output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{arguments}: {ended:?}");
    }
}
