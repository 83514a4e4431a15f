//! `gtp-go` as a server's bot, sent what gtp2ogs sends.

use std::io::Write;
use std::process::Stdio;

use regex::Regex;

use crate::process::{Engine, program};

/// Thirty moves in which the second player gets the larger side, with much still open.
const MOVES: &str = "C3 F3 C4 F4 C5 F5 C6 F6 C7 F7 B3 G3 B4 G4 B5 G5 B6 G6 B7 G7 \
    A4 E5 A5 H4 A6 H5 A3 H6 A7 E4";

/// The answer of a new process that is given the first `count` moves, as the pool manager does it.
fn pooled_move(count: usize, komi: f32, colors: [&str; 2]) -> String {
    let mut engine = Engine::start("gtp-go", "--threads 1 --seed 1 --visits 40");
    for command in ["boardsize 9", "clear_board", &format!("komi {komi}")] {
        engine.ask(command);
    }
    for (vertex, color) in MOVES.split_whitespace().take(count).zip(colors.iter().cycle()) {
        engine.ask(&format!("play {color} {vertex}"));
    }
    engine.ask(&format!("genmove {}", colors[count % 2]))
}

#[test]
fn a_lost_game_is_resigned_by_a_process_that_has_not_seen_it_before() {
    for (komi, colors) in [(30.5, ["black", "white"]), (-30.5, ["white", "black"])] {
        assert_eq!(pooled_move(30, komi, colors), "resign");
        // The winner, and the loser on its first hopeless turn.
        assert_ne!(pooled_move(29, komi, colors), "resign");
        assert_ne!(pooled_move(22, komi, colors), "resign");
    }
}

#[test]
fn the_chat_gets_the_win_rate_in_the_form_that_gtp2ogs_reads() {
    let said = |options: &[&str]| {
        let mut command = program("gtp-go");
        command.args(["--visits", "20"]).args(options).stdin(Stdio::piped());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"boardsize 9\r\ngenmove black\r\n").unwrap();
        let output = child.wait_with_output().unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let [replies, chat] = said(&["--chat"]);
    let form = r"KataGo.*\nMALKOVICH:Visits \d+ Winrate \d+\.\d\d% ScoreLead -?\d+\.\d ScoreStdev \d+\.\d PV (\w+)";
    let found = Regex::new(form).unwrap().captures(&chat).unwrap_or_else(|| panic!("{chat}"));
    assert_eq!(replies.split_whitespace().collect::<Vec<_>>(), ["=", "=", &found[1]]);
    assert!(!said(&[])[1].contains("MALKOVICH"));
}

/// More threads than cores would each finish late. Linux lists a process's threads.
#[cfg(target_os = "linux")]
#[test]
fn no_more_threads_search_than_there_are_cores() {
    let mut engine = Engine::start("gtp-go", "--threads 1024");
    engine.send("lz-analyze b 5");
    while !engine.line().starts_with("info") {}
    let threads = std::fs::read_dir(format!("/proc/{}/task", engine.id())).unwrap().count();
    // One more reads the input.
    assert!(threads <= std::thread::available_parallelism().unwrap().get() + 1, "{threads}");
}
