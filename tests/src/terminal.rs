//! `arena play`, with a person's lines piped in.

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Output;

use common::catalog::{self, GAMES};
use common::model::{Language, Message, Seat, State, Variant};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use tempfile::tempdir;

use crate::process::{Engine, program};

/// Runs a game with these lines as its input. ` ; ` stands for a line break.
fn run(folder: &Path, arguments: &[&str], lines: &str) -> Output {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(lines.replace(" ; ", "\n").as_bytes()).unwrap();
    input.rewind().unwrap();
    program("arena").current_dir(folder).arg("play").args(arguments).stdin(input).output().unwrap()
}

/// Checks that a text has these parts in this order, and no colour.
fn check(text: &str, expected: &[&str]) {
    assert!(!text.contains('\x1b'), "{text}");
    expected.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {text}")).1
    });
}

/// Checks a game that ends well, and gives its output.
fn play(folder: &Path, arguments: &[&str], lines: &str, expected: &[&str]) -> String {
    let output = run(folder, arguments, lines);
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    check(&text, expected);
    text
}

/// The same for a game that needs no files.
fn chat(arguments: &[&str], lines: &str, expected: &[&str]) -> String {
    play(tempdir().unwrap().path(), arguments, lines, expected)
}

/// The lines of a random game that people play to its end, and the sentences on that end.
fn random_game(variant: &Variant) -> (Vec<String>, Vec<Message>) {
    let (mut table, mut lines) = (variant.table().unwrap(), Vec::new());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    loop {
        match table.state() {
            State::Over(..) => return (lines, table.ending()),
            State::Counting => {
                table.count(&[]);
                lines.push("no".to_owned());
            }
            State::Turn(_) | State::CleanUp(_) => {
                let mv = table.legal_moves().choose(&mut rng).unwrap().clone();
                table.play(&mv).unwrap();
                lines.push(mv);
            }
        }
    }
}

/// The same for a puzzle, which its engine solves.
fn solution(variant: &Variant) -> (Vec<String>, Vec<Message>) {
    let (mut table, mut engine) =
        (variant.table().unwrap(), Engine::start(variant.entry().program, ""));
    while table.state().mover().is_some() {
        table.play(&engine.ask("genmove")).unwrap();
    }
    (table.moves().into_iter().map(|mv| mv.text).collect(), table.ending())
}

#[test]
fn people_play_every_game_of_the_catalogue_to_its_end_in_both_languages() {
    for &entry in GAMES {
        // The smallest board keeps a random game short.
        let size = entry.option("size").map(|option| option.values.samples().swap_remove(0));
        let variant =
            catalog::variant(entry.id, size.as_deref().map(|size| ("size", size))).unwrap();
        let is_puzzle = variant.table().unwrap().seats() == 1;
        let (lines, ending) = if is_puzzle { solution(&variant) } else { random_game(&variant) };
        for (language, refusal, end) in [
            (Language::English, "You cannot", "You can undo"),
            (Language::Chinese, "不能走", "你可以悔棋"),
        ] {
            let arguments = format!("{variant} --as all --lang {}", language.code());
            let arguments: Vec<&str> = arguments.split(' ').collect();
            let expected = [entry.name().text(language), ending[0].text(language), end.to_owned()];
            let text =
                chat(&arguments, &lines.join("\n"), &expected.each_ref().map(String::as_str));
            assert!(!text.contains(refusal), "{text}");
        }
    }
}

#[test]
fn our_engine_answers_in_every_other_seat_of_every_game() {
    for &entry in GAMES {
        let most = entry.option("players").and_then(|option| option.values.samples().pop());
        let variant =
            catalog::variant(entry.id, most.as_deref().map(|most| ("players", most))).unwrap();
        let table = variant.table().unwrap();
        let mut expected: Vec<String> = match table.seats() {
            2 => vec!["The engine plays".to_owned()],
            seats => {
                Seat::all(seats).skip(1).map(|seat| format!("{} plays", seat.title())).collect()
            }
        };
        expected.extend(["> undo".to_owned(), "no move to take back".to_owned()]);
        let arguments = format!("{variant} --level 1");
        let lines = format!("{} ; undo ; undo", table.opening_moves()[0]);
        chat(
            &Vec::from_iter(arguments.split(' ')),
            &lines,
            &Vec::from_iter(expected.iter().map(String::as_str)),
        );
    }
}

#[test]
fn a_wrong_move_is_explained_and_a_loosely_spelt_one_is_played() {
    let folder = tempdir().unwrap();
    for (game, wrong, why, right) in [
        ("go", "I5", "other than I", "q 4"),
        ("reversi", "a1", "a1 flips nothing for black", "F5"),
        ("nim", "1:3", "heap 1 has only 2", "5 5"),
        ("catmouse", "c3-d4", "d4 is not one step along a line from c3", "c3b3"),
        ("wheel", "a1-b2", "black has a piece to place first", "b2"),
        ("doublestep", "a2-b2-c2", "the first turn of the game is a single step", "a2 - b2"),
    ] {
        let lines = format!("rules ; moves ; {wrong} ; {right} ; undo ; undo ; resign");
        let expected = [
            "You play black",
            why,
            "The engine plays",
            "(",
            "no move to take back",
            "wins by resignation",
        ];
        play(folder.path(), &[game, "--level", "2"], &lines, &expected);
    }
}

#[test]
fn a_hint_teaches_the_nim_sum_and_a_saved_game_is_never_overwritten() {
    let folder = tempdir().unwrap();
    let expected = [
        "Try 5:5. With best play you win.\nThe nim-sum is 13, and this makes it 0",
        "Saved as nim-1.txt",
        "Not saved",
        "Saved as nim-2.txt",
    ];
    play(
        folder.path(),
        &["nim"],
        "hint ; 5:5 ; save ; undo ; save nim-1.txt ; save ; quit",
        &expected,
    );
    assert!(
        fs::read_to_string(folder.path().join("nim-1.txt"))
            .unwrap()
            .contains("clear_board\nplay black 5:5\nplay white")
    );
}

#[test]
fn as_white_the_engine_moves_first_and_go_is_counted_by_agreement() {
    let folder = tempdir().unwrap();
    let expected = [
        "The engine plays pass",
        "white> C3",
        "The engine plays pass",
        "Dead stones, by the engine: none",
        "You win by 32.5!",
        "The game is over",
    ];
    play(
        folder.path(),
        &["go", "stand-in pass", "--size", "5", "--as", "white"],
        "C3 ; pass ; yes ; D4",
        &expected,
    );
}

#[test]
fn two_people_correct_the_dead_stones_and_see_the_count() {
    let position = "..XO./..XO./O.XO./..XO./..XO. black";
    let expected = [
        "Take turns",
        "black> pass",
        "white> pass",
        "Dead stones: D1 D2 D3 D4 D5.",
        "Dead stones: A3.",
        " 3 o b X O w\n",
        "Black: 5 stones + 10 territory = 15.\nWhite: 5 stones + 5 territory + 0.5 komi = 10.5.",
        "Black wins by 4.5.",
    ];
    let arguments =
        ["go", "stand-in pass D1", "--as", "both", "--komi", "0.5", "--position", position];
    chat(&arguments, "pass ; pass ; d2 ａ３ ; yes", &expected);
}

#[test]
fn double_step_shows_the_distances_that_decide_it() {
    let arguments =
        ["doublestep", "--as", "both", "--position", "a2,a3,a4,a5,c6 b1,c1,d1,e1,f1 99"];
    let expected =
        ["Way left: Black 28, White 30", "Black has 28 steps to go, and White 29.", "Black wins"];
    chat(&arguments, "b1-b2,c1-b1", &expected);
}

#[test]
fn people_need_no_engine_but_for_hints() {
    let arguments = ["wheel", "no-such-engine", "--as", "both"];
    let expected =
        ["There is no hint: no engine", "Black has three in a line", "Black wins.", "Take turns"];
    chat(&arguments, "hint ; a1 ; a2 ; b2 ; a3 ; c3 ; new", &expected);
}

#[test]
fn a_saved_game_goes_on_with_its_options_and_its_moves() {
    let folder = tempdir().unwrap();
    let arguments = ["nim", "--misere", "--as", "both", "--position", "１，２　white"];
    play(
        folder.path(),
        &arguments,
        "2:1 ; save 第１局.txt",
        &["white> 2:1", "Saved as 第１局.txt"],
    );
    let expected = ["last stone loses", "1,1 black", "The engine plays", "You win!"];
    play(folder.path(), &["nim", "--load", "第１局.txt"], "position ; 1:1", &expected);
    let typed = "＃ Options：－－ｍｉｓｅｒｅ\nplay black 5:5 ＃ 好棋\n";
    fs::write(folder.path().join("typed"), typed).unwrap();
    play(folder.path(), &["nim", "--as", "both", "--load", "typed"], "", &["last stone loses"]);

    let arguments = ["go", "--size", "９", "--handicap", "２", "--as", "both"];
    play(folder.path(), &arguments, "E5 ; save", &["Komi is 0.5", "white> E5", "go-1.sgf"]);
    let expected = [" 7 . . + . . . X", "(O)", "Komi is 0.5", "black> undo", "white> "];
    play(folder.path(), &["go", "--load", "go-1.sgf", "--as", "both"], "undo", &expected);
}

#[test]
fn a_start_that_cannot_be_had_is_refused_with_its_cause() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("nim.txt"), "# Game: Nim\nclear_board\nplay black 9:1\n").unwrap();
    for (arguments, why) in [
        (&["nim", "--as", "red"][..], "there is no red seat: this game has 2 seats"),
        (&["nim", "--position", "1,2"], "--position is no position of this game: expected 2 words"),
        (&["nim", "--load", "nim.txt"], "cannot load nim.txt: line 3: there is no heap 9"),
        (&["wheel", "--load", "nim.txt"], "it holds a game of Nim"),
        (&["nim", "--load", "none", "--lang", "zh"], "无法读取 none：没有这个文件"),
        (&["nim", "--deal", "3", "--position", "1 black"], "--deal chooses the start"),
        (&["wheel", "--handicap", "2", "--lang", "zh"], "--handicap 只适用于"),
        (&["wheel", "no-such-engine"], "no engine; install"),
    ] {
        let output = run(folder.path(), arguments, "");
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]), "{output:?}");
        check(&String::from_utf8(output.stderr).unwrap(), &[why]);
    }
}

#[test]
fn a_komi_that_looks_like_a_slip_is_questioned() {
    let output = run(tempdir().unwrap().path(), &["go", "--as", "both", "--komi", "３．７５"], "");
    check(&String::from_utf8(output.stderr).unwrap(), &["If you mean 3.75 stones"]);
}

#[test]
fn the_largest_heaps_have_only_their_smallest_moves_listed() {
    let position = format!("{} black", ["1000000"; 64].join(","));
    let expected = ["From 64 you can play:\n64:1  64:2", "64:9  64:10", "64:30\nblack> "];
    chat(&["nim", "--as", "both", "--position", &position], "64", &expected);
}

#[test]
fn boards_keep_their_columns_with_chinese_names_and_name_the_movers_marbles() {
    let rows = " 4  .  ~~~ ~~~  .  ~~~ ~~~(R鼠)\n 3 E象  .  W狼  .  P豹  .   .\n";
    chat(&["jungle", "--as", "both", "--lang", "zh"], "g3 g4", &[rows, "~ 是河"]);
    let rows = "##+-------++----------------++-------+##\n##|       ||      关羽      ||       |##";
    chat(&["klotski", "--lang", "zh"], "", &[rows]);
    let arguments = ["chinesecheckers", "--players", "6", "--as", "all"];
    let expected = ["X X X            k3 m3 o3", "a5 c5 e5 g5", "White has resigned"];
    chat(&arguments, "k3-m5 ; resign", &expected);
}

#[test]
fn nims_deal_is_the_engines_and_a_bare_one_is_random() {
    let dealt = Engine::start("nim-proto", "").ask("deal 7");
    chat(&["nim", "--deal", "7"], "position ; deal", &["This is deal 7.", &dealt, "This is deal "]);
    chat(&["nim", "--deal"], "", &["This is deal "]);
}

#[test]
fn a_person_and_an_engine_each_lose_on_time() {
    chat(
        &["wheel", "--time", "0.000001"],
        "b2",
        &["Clocks: black 0:00", "The engine wins on time."],
    );
    chat(&["wheel", "stand-in hang", "--time", "0.1", "--as", "white"], "", &["You win on time!"]);
    let clocks = "Clocks: black 60:00 + 3x30 s, white 60:00 + 3x30 s";
    chat(&["wheel", "--time", "3600+3x30", "--as", "both"], "", &[clocks]);
}

#[test]
fn a_game_whose_engine_dies_can_be_saved() {
    let folder = tempdir().unwrap();
    let output = run(folder.path(), &["wheel", "stand-in crash"], "b2 ; retry ; save ; quit");
    let expected =
        ["interrupted: the engine crashed", "> retry", "interrupted", "Saved as wheel-1.txt"];
    check(&String::from_utf8(output.stdout).unwrap(), &expected);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        fs::read_to_string(folder.path().join("wheel-1.txt")).unwrap().contains("play black b2")
    );
}

#[test]
fn a_puzzle_has_hints_and_is_solved() {
    let arguments = ["klotski", "--position", "VHHV/VSSV/SSHH/CC.S/CC.S"];
    let expected = ["|Soldier|", "EXIT", "Try a1-b1. That solves it.", "Solved in 1 move!"];
    chat(&arguments, "hint ; a1 b1", &expected);
    chat(
        &["klotski"],
        "b2 ; resign",
        &["From b2 you can play:\nb2-b1  b2-c1", "You have given up."],
    );
}

#[test]
fn a_game_is_played_in_chinese_on_a_chinese_keyboard() {
    let lines = "规则 ; ａ２——ｃ２ ; ａ２－ｂ２ ; 悔棋 ; ｒｅｓｉｇｎ";
    let expected =
        ["双步棋。你是黑方。", "不能走 a2——c2：从 a2 沿线", "引擎走", "引擎获胜（对手认输）。"];
    let text =
        chat(&["doublestep", "--lang", "zh", "--level", "１", "--as", "黑"], lines, &expected);
    let rules = text.split("黑方> ").nth(1).unwrap();
    let width = |line: &str| line.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum::<usize>();
    assert!((70..=78).contains(&rules.lines().map(width).max().unwrap()), "{rules}");
    assert!(!rules.lines().any(|line| line.starts_with(['，', '。', '）'])), "{rules}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_language_is_the_locales_unless_one_is_named() {
    for (locale, more, name) in [
        ("zh_CN.UTF-8", None, "车轮棋"),
        ("zh_CN", Some("--lang=en"), "Wheel"),
        ("fr_FR", None, "Wheel"),
    ] {
        let mut command = program("arena");
        command.env_clear().env("LANG", locale).args(["play", "wheel"]).args(more);
        assert!(command.output().unwrap().stdout.starts_with(name.as_bytes()), "{locale}");
    }
}
