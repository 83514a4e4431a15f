//! `gtp-go` as a program: whole games, options, stopping, and network files.

use std::fs;
use std::process::Stdio;

use common::Color;
use common::go::{Game, Move, Point, Points, Rules, Size, life, score};

use crate::process::{Engine, program};

fn gtp_go(options: &str) -> Engine {
    Engine::start("gtp-go", options)
}

/// Lets the engine play both sides until two passes, and checks each move against the rules.
fn self_play(engine: &mut Engine, side: usize, rules: &str) -> Game {
    let mut game = Game::new(Size::new(side).unwrap(), rules.parse().unwrap(), 7.5);
    engine.ask(&format!("boardsize {side}"));
    engine.ask(&format!("kata-set-rules {rules}"));
    while game.passes() < 2 {
        let reply = engine.ask(&format!("genmove {}", game.to_move()));
        game.play(game.to_move(), reply.parse().unwrap()).unwrap();
        assert!(game.move_count() < 5 * side * side + 50, "{rules} never ends:\n{}", game.board());
    }
    game
}

fn dead(engine: &mut Engine) -> Points {
    engine
        .ask("final_status_list dead")
        .split_whitespace()
        .map(|word| word.parse::<Point>().unwrap())
        .collect()
}

#[test]
fn games_end_under_every_rule_set_and_on_odd_sizes() {
    let mut engine = gtp_go("--threads 1 --seed 1 --visits 16 --no-resign");
    for ((name, rules), side) in
        Rules::NAMED.into_iter().cycle().zip([2, 3, 4, 5, 6, 7, 8, 9, 10, 3, 2, 9, 19])
    {
        let game = self_play(&mut engine, side, name);
        let dead = dead(&mut engine);
        assert_eq!(engine.ask("final_score"), score::points(&game, dead).to_string());
        assert!(rules.friendly_pass || dead.is_empty());
        assert!(
            side < 7 || game.move_count() > side * side / 4,
            "{name} ends too soon:\n{}",
            game.board()
        );
    }
}

#[test]
fn low_levels_end_their_games_with_the_borders_closed() {
    for level in [1, 3, 6] {
        let mut engine = gtp_go(&format!("--threads 1 --seed 1 --level {level} --no-resign"));
        let game = self_play(&mut engine, 9, "chinese");
        let mut board = *game.board();
        board.remove(dead(&mut engine));
        let areas = life::areas(&board);
        let neutral = board.empties() - areas[Color::Black] - areas[Color::White];
        assert!(neutral.len() <= 4 && game.move_count() < 160, "level {level}:\n{}", game.board());
    }
}

#[test]
fn with_capture_dead_no_dead_stone_is_left() {
    let mut engine = gtp_go("--threads 1 --seed 2 --visits 40 --no-resign --capture-dead");
    for _ in 0..3 {
        let game = self_play(&mut engine, 9, "chinese");
        assert_eq!(engine.ask("final_status_list dead"), "", "\n{}", game.board());
    }
}

#[test]
fn a_seed_fixes_the_game_and_other_seeds_vary_it() {
    let moves = |seed: u64| -> Vec<(Color, Move)> {
        let options = format!("--threads 1 --visits 20 --no-resign --seed {seed}");
        self_play(&mut gtp_go(&options), 7, "chinese").moves().collect()
    };
    let first = moves(1);
    assert_eq!(first, moves(1));
    assert!((2..5).any(|seed| moves(seed) != first));
}

#[test]
fn reg_genmove_repeats_itself_and_plays_nothing() {
    let mut engine = gtp_go("--threads 1 --visits 60");
    engine.ask("boardsize 9");
    let first = engine.ask("reg_genmove b");
    engine.ask("genmove b");
    engine.ask("undo");
    assert_eq!([engine.ask("reg_genmove b"), engine.ask("list_stones b")], [first, String::new()]);
}

#[test]
fn an_interrupt_ends_an_hour_long_search_with_a_move() {
    let mut engine = gtp_go("--move-time 3600 --memory 60000");
    engine.send("genmove b\nname\n# interrupt");
    assert!(engine.reply()[2..].parse::<Move>().is_ok());
    assert_eq!(engine.reply(), "= Boyi");
}

#[test]
fn printsgf_replaces_a_file_whole_and_loadsgf_reads_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut engine) = (folder.path().join("my game 1.sgf"), gtp_go("--rules japanese"));
    fs::write(&file, "old").unwrap();
    for command in ["boardsize 9", "komi 0.5", "fixed_handicap 3", "play w E5", "play b pass"] {
        engine.ask(command);
    }
    let record = engine.ask("printsgf");
    engine.ask(&format!("printsgf \"{}\"", file.display()));
    assert_eq!(fs::read_to_string(&file).unwrap().trim(), record);
    for bad in [folder.path().to_owned(), folder.path().join("missing/game.sgf")] {
        engine.send(&format!("printsgf {}", bad.display()));
        assert!(engine.reply().starts_with("? cannot save file: "));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    let mut other = gtp_go("");
    other.ask(&format!("loadsgf {}", file.display()));
    assert_eq!(other.ask("printsgf"), record);
}

#[test]
fn pondering_gives_way_to_commands_and_to_the_end_of_input() {
    let mut engine = gtp_go("--ponder --visits 10 --memory 60000");
    for command in ["genmove b", "name", "play w A1", "genmove b"] {
        engine.ask(command);
    }
    assert!(engine.exits_cleanly());
}

#[test]
fn the_built_in_network_is_an_ordinary_file_for_model() {
    let raw = |engine: &mut Engine| engine.ask("kata-raw-nn all");
    let file = "../gtp-go/data/network.bin.gz";
    let built_in = raw(&mut gtp_go(""));
    assert_eq!(built_in.matches("symmetry").count(), 8);
    assert_eq!(raw(&mut gtp_go(&format!("--model {file}"))), built_in);
    assert_eq!(raw(&mut Engine::spawn(program("gtp-go").env("GTP_GO_MODEL", ""))), built_in);
}

#[test]
fn bad_options_and_networks_are_explained_on_standard_error() {
    let folder = tempfile::tempdir().unwrap();
    let newer = folder.path().join("newer.bin");
    fs::write(&newer, "name\n18\n22\n19\n").unwrap();
    for (options, model, expected) in [
        ("", newer.as_os_str(), "newer.bin: the network has format 18"),
        ("--model missing.bin.gz", "".as_ref(), "cannot load missing.bin.gz"),
        ("--rules chess", "".as_ref(), "unknown rules chess"),
        ("--level 11", "".as_ref(), "expected a level from 1 to 10"),
        ("--precision f64", "".as_ref(), "expected f32 or i16"),
        ("--threads 0", "".as_ref(), "--threads"),
        ("--move-time nan", "".as_ref(), "expected a number of seconds"),
        ("bench --size 20", "".as_ref(), "board size 20 is not from 2 to 19"),
    ] {
        let mut command = program("gtp-go");
        command.args(options.split_whitespace()).env("GTP_GO_MODEL", model).stdin(Stdio::null());
        let output = command.output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty(), "{options}");
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn bench_prints_rates_and_the_same_signature_for_any_threads() {
    let signature = |threads: &str| {
        let options = ["bench", "--size", "7", "--seconds", "0.1", "--threads", threads];
        let output =
            String::from_utf8(program("gtp-go").args(options).output().unwrap().stdout).unwrap();
        assert!(output.contains("\nevaluations/s ") && output.contains("\nvisits/s "), "{output}");
        output.split_once("signature").unwrap().1.to_owned()
    };
    assert_eq!(signature("1"), signature("2"));
}
