//! Input past each limit of `docs/limits.md` is refused by name, and large input below one works.
//!
//! On Linux the programs run under caps on their memory and their CPU time, and with a stack as small
//! as Windows gives.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::process::{Engine, path};

const GAME: &str = "f5d6c3d3c4f4f6f3e6e7";

fn capped(name: &str, folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(path(name));
    if cfg!(target_os = "linux") {
        command = Command::new("sh");
        // The cap counts address space, of which the allocator would reserve much for each thread.
        command.env("MALLOC_ARENA_MAX", "1");
        let caps = "ulimit -v 500000 && ulimit -t 30 && ulimit -s 1024";
        command.args(["-c", &format!(r#"{caps} && exec "$0" "$@""#)]);
        command.arg(path(name));
    }
    command.current_dir(folder).env_remove("GTP_GO_MODEL").args(arguments.split_whitespace());
    command
}

fn engine(name: &str, folder: &Path) -> Engine {
    Engine::spawn(&mut capped(name, folder, "--level 1"))
}

/// The command is refused with this cause, and the engine goes on as it was.
fn refuses(engine: &mut Engine, command: &str, cause: &str) {
    let before = engine.ask("showboard");
    engine.send(command);
    let reply = engine.reply();
    assert!(reply.starts_with('?') && reply.contains(cause), "{command:.40}: {reply:.200}");
    assert_eq!(engine.ask("showboard"), before);
}

fn fails(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)) && error.contains(cause), "{error}");
}

#[test]
fn a_line_larger_than_the_memory_gets_one_error() {
    let mut engine = engine("nim-proto", Path::new("."));
    let part = "x".repeat(1 << 20);
    (0..600).for_each(|_| engine.send_part(&part));
    engine.send("");
    assert_eq!(engine.reply(), "? line longer than 1048576 bytes");
    assert_eq!(engine.ask("to_move"), "black");
}

#[test]
fn input_that_is_sent_far_ahead_waits_and_is_all_answered() {
    let mut engine =
        Engine::spawn(&mut capped("doublestep-proto", Path::new("."), "--move-time 1"));
    engine.send("genmove");
    let line = format!("name # {}", "x".repeat(1_000_000));
    (0..600).for_each(|_| engine.send(&line));
    assert!(engine.reply().starts_with('='));
    assert!((0..600).all(|_| engine.reply() == "= Boyi"));
}

#[test]
fn go_records_past_a_limit_are_refused() {
    let folder = tempdir().unwrap();
    let (file, mut engine) = (folder.path().join("f"), engine("gtp-go", folder.path()));
    engine.ask("play b D4");
    let parts = "at most 1000000 nodes, variations and values";
    for (text, cause) in [
        ("(;".repeat(10_000_000), parts),
        (format!("(;{}", "(".repeat(20_000_000)), parts),
        (format!("(;{})", ";C[]".repeat(5_000_000)), parts),
        (format!("(;AB{})", "[]".repeat(10_000_000)), parts),
        (format!("(;{})", ";B[];W[]".repeat(5_001)), "at most 10000 moves"),
    ] {
        fs::write(&file, text).unwrap();
        refuses(&mut engine, "loadsgf f", cause);
    }
    File::create(&file).unwrap().set_len(129 << 20).unwrap();
    refuses(&mut engine, "loadsgf f", "larger than 128 MB");
    #[cfg(unix)]
    refuses(&mut engine, "loadsgf /dev/zero", "larger than 128 MB");
}

#[test]
fn a_large_collection_in_gb2312_loads() {
    let folder = tempdir().unwrap();
    let mut engine = engine("gtp-go", folder.path());
    // 黑棋 in each comment, which grows by half in UTF-8.
    let comment = b"\xba\xda\xc6\xe5".repeat(300);
    for label in ["CA[GB2312]", ""] {
        let game = [b"(;SZ[9]", label.as_bytes(), b"C[", &comment, b"];B[ee])"].concat();
        fs::write(folder.path().join("f"), game.repeat(100_000)).unwrap();
        engine.ask("clear_board");
        engine.ask("loadsgf f");
        refuses(&mut engine, "play w E5", "illegal move");
    }
}

#[test]
fn a_go_game_ends_where_its_record_could_no_longer_be_read() {
    let folder = tempdir().unwrap();
    let mut engine = engine("gtp-go", folder.path());
    engine.ask(&format!("gogui-play_sequence {}", "b pass w pass ".repeat(5000)));
    for command in ["play b D4", "genmove b", "lz-genmove_analyze", "gogui-play_sequence b D4"] {
        refuses(&mut engine, command, "at most 10000 moves");
    }
    for command in ["printsgf f", "clear_board", "loadsgf f", "undo", "play w D4"] {
        engine.ask(command);
    }
}

#[test]
fn the_last_game_of_a_large_collection_loads_in_every_format() {
    let folder = tempdir().unwrap();
    let mut engine = engine("reversi-proto", folder.path());
    let moves = || (0..GAME.len() / 2).map(|i| (["B", "W"][i % 2], &GAME[2 * i..][..2]));
    let bracketed =
        |node: &str| -> String { moves().map(|(c, mv)| format!("{node}{c}[{mv}]")).collect() };
    for game in [
        format!("{GAME}\n"),
        format!("[Event \"x\"]\n{GAME}\n"),
        format!("(;GM[Othello]TY[8]{};)\n", bracketed("")),
        format!("(;GM[2]SZ[8]{})\n", bracketed(";")),
    ] {
        fs::write(folder.path().join("f"), game.repeat(100_000)).unwrap();
        engine.ask("clear_board");
        engine.ask("loadgame f 100000");
        assert_eq!(engine.ask("transcript"), GAME);
        refuses(&mut engine, "loadgame f 100001", "only 100000 games");
    }
}

#[test]
fn reversi_transcripts_up_to_the_largest_file_load_in_any_encoding() {
    let folder = tempdir().unwrap();
    let mut engine = engine("reversi-proto", folder.path());
    let games = format!("{GAME}\r\n").repeat(6_000_000);
    // The same title in UTF-8 and in GBK.
    for title in ["黑白棋\n".as_bytes(), b"\xba\xda\xb0\xd7\xc6\xe5\n"] {
        fs::write(folder.path().join("f"), [title, games.as_bytes()].concat()).unwrap();
        engine.ask("clear_board");
        engine.ask("loadgame f 1000");
        assert_eq!(engine.ask("transcript"), GAME);
    }
}

#[test]
fn a_reversi_search_does_without_the_threads_that_cannot_be_started() {
    let options = "--threads 1024 --depth 11 --no-book";
    let mut engine = Engine::spawn(&mut capped("reversi-proto", Path::new("."), options));
    assert!(["c4", "d3", "e6", "f5"].contains(&&*engine.ask("genmove")));
}

#[test]
fn an_endless_reversi_game_is_refused_where_it_goes_wrong() {
    let folder = tempdir().unwrap();
    let mut engine = engine("reversi-proto", folder.path());
    for (text, cause) in [
        ("f5 ".repeat(20_000_000), "move 2"),
        (format!("[Event \"x\"]\n{}", "f5\n".repeat(20_000_000)), "move 2"),
        (format!("[FEN \"{}\"]", "8".repeat(60_000_000)), "FEN"),
    ] {
        fs::write(folder.path().join("f"), text).unwrap();
        refuses(&mut engine, "loadgame f", cause);
    }
}

#[test]
fn counts_that_could_never_finish_are_refused() {
    for name in ["reversi-proto", "doublestep-proto", "wheel-proto"] {
        let mut engine = engine(name, Path::new("."));
        refuses(&mut engine, "perft 60", "too many sequences");
        refuses(&mut engine, "perft 201", "at most 200");
    }
}

#[test]
fn numbers_past_their_limits_are_refused_at_launch() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("f"), "pass ".repeat(20_000_000)).unwrap();
    for (name, arguments, cause) in [
        ("reversi-proto", "--hash 65537", "1..=65536"),
        ("reversi-proto", "--threads 1025", "1..=1024"),
        ("doublestep-proto", "--depth 101", "1..=100"),
        ("gtp-go", "--memory 65537", "1..=65536"),
        ("arena", "match nim a b --games 10000001", "1..=10000000"),
        ("arena", "match go a b --openings f", "at most 1000 moves"),
    ] {
        fails(&mut capped(name, folder.path(), arguments), cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn more_memory_than_the_machine_has_is_an_error_and_no_crash() {
    let folder = tempdir().unwrap();
    for name in ["reversi-proto", "doublestep-proto"] {
        fails(&mut capped(name, folder.path(), "--hash 65536"), "cannot allocate");
    }
    let mut engine =
        Engine::spawn(&mut capped("gtp-go", folder.path(), "--memory 65536 --visits 2"));
    engine.ask("genmove b");

    // A sparse file, whose first block claims more weights than fit under the cap.
    let floats = |count: usize| format!("@BIN@{}\n", "\0".repeat(4 * count));
    let norm = format!("norm 4096 0.001 0 0 {}{} activation", floats(4096), floats(4096));
    let start = format!(
        "n 8 22 19 trunk 1 4096 1 1 1 1 stem 1 1 22 4096 1 1 {} m 19 4096 {} ordinary_block b {norm} \
         conv 3 3 4096 4096 1 1 @BIN@",
        floats(22 * 4096),
        floats(19 * 4096),
    );
    let file = folder.path().join("f");
    fs::write(&file, start).unwrap();
    File::options().write(true).open(&file).unwrap().set_len(1 << 30).unwrap();
    fails(&mut capped("gtp-go", folder.path(), "--model f"), "out of memory");
    fs::write(&file, "n 8 22 19 trunk 1 4097").unwrap();
    fails(&mut capped("gtp-go", folder.path(), "--model f"), "not from 1 to 4096");
}
