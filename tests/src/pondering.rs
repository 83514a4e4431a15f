//! An engine that ponders works while it waits, and one that does not rests.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use crate::process::Engine;

/// The CPU time that the process has used, in hundredths of a second.
fn ticks(engine: &Engine) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/stat", engine.id())).unwrap();
    let times = status.rsplit_once(')').unwrap().1.split_whitespace().skip(11).take(2);
    times.map(|time| time.parse::<u64>().unwrap()).sum()
}

/// Waits until the first engine has done a fifth of a second's work unasked, however long that
/// takes on a busy machine. In that time the second must have done next to none.
fn only_the_first_works(engines: &[Engine; 2], name: &str) {
    let before = engines.each_ref().map(ticks);
    let worked = (0..6000).any(|_| {
        sleep(Duration::from_millis(10));
        ticks(&engines[0]) >= before[0] + 20
    });
    assert!(worked, "{name} does not ponder");
    assert!(ticks(&engines[1]) < before[1] + 5, "{name} ponders unasked");
}

#[test]
fn each_engine_ponders_after_its_own_move_if_it_may() {
    for (name, options, command) in [
        ("gtp-go", "", "genmove b"),
        ("reversi-proto", "--no-book", "genmove"),
        ("gomoku-proto", "", "genmove"),
        ("jungle-proto", "", "genmove"),
    ] {
        let engines = ["--ponder", ""].map(|ponder| {
            let options = format!("--threads 1 --move-time 0.05 {options} {ponder}");
            let mut engine = Engine::start(name, &options);
            engine.ask(command);
            engine
        });
        only_the_first_works(&engines, name);
    }
}

#[test]
fn pbrain_ponders_when_the_manager_allows_it() {
    let engines = [1, 0].map(|ponder| {
        let mut engine = Engine::start("pbrain-boyi", "");
        engine.send(&format!("START 15\nINFO timeout_turn 50\nINFO pondering {ponder}\nTURN 7,7"));
        while !engine.line().starts_with(|c: char| c.is_ascii_digit()) {}
        engine
    });
    only_the_first_works(&engines, "pbrain-boyi");
}

#[test]
fn reversi_ponders_for_nboard_too() {
    let engines = ["--ponder", ""].map(|ponder| {
        let options = format!("--threads 1 --move-time 0.05 --no-book {ponder}");
        let mut engine = Engine::start("reversi-proto", &options);
        engine.send("nboard 2\ngo");
        while !engine.line().starts_with("===") {}
        engine.send("move F5");
        engine
    });
    only_the_first_works(&engines, "reversi-proto");
}
