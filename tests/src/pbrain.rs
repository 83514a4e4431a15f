//! `pbrain-boyi`, as Piskvork, Gomocup's judge, c-gomoku-cli and Yixin-Board talk to it.

use std::fs::File;
use std::io::{Read, Seek};
use std::time::{Duration, Instant};

use common::games::gomoku::{Move, Point, Position, Rule, Size};
use common::model::Playable;
use regex::Regex;

use crate::process::{Engine, program};

/// Yixin-Board's "no limit", under which only a stop or a proof ends a search.
const ENDLESS: &str = "info timeout_turn 2000000;info timeout_match 100000000;info max_node -1";
/// Black has two open twos that cross at 9,7. The engine is Black.
const CROSSING: &str = "7,7,1;0,0,2;8,7,1;0,2,2;9,8,1;0,4,2;9,9,1;0,6,2";
/// The engine has four in a row, which only 7,7 completes.
const OWN_FOUR: &str = "3,7,1;2,7,2;4,7,1;0,0,2;5,7,1;0,2,2;6,7,1;0,4,2";

/// The program, whose standard error must stay empty: Piskvork would take a line there for a move.
struct Brain {
    engine: Engine,
    errors: File,
}

impl Brain {
    fn new(options: &str) -> Brain {
        let (errors, mut command) = (tempfile::tempfile().unwrap(), program("pbrain-boyi"));
        command.args(options.split_whitespace()).env("RUST_LOG", "trace");
        Brain { engine: Engine::spawn(command.stderr(errors.try_clone().unwrap())), errors }
    }

    /// With short searches, on the usual board.
    fn started() -> Brain {
        let mut brain = Brain::new("--nodes 2000");
        assert_eq!(brain.ask("START 15"), "OK");
        brain
    }

    /// Sends lines, which semicolons separate here.
    fn tell(&mut self, lines: &str) {
        self.engine.send_part(&format!("{}\r\n", lines.replace(';', "\r\n")));
    }

    fn ask(&mut self, lines: &str) -> String {
        self.tell(lines);
        self.engine.line()
    }

    /// The lines of the live display, and the move that ends them.
    fn display(&mut self, lines: &str) -> (Vec<String>, String) {
        let mut shown = vec![self.ask(lines)];
        while shown.last().unwrap().starts_with(char::is_alphabetic) {
            shown.push(self.engine.line());
        }
        let last = shown.pop().unwrap();
        (shown, last)
    }

    fn points(&mut self, lines: &str) -> Vec<Point> {
        self.ask(lines).split(' ').map(point).collect()
    }

    /// Nothing more may come, on either stream.
    fn finish(mut self) {
        assert!(self.ask("ABOUT").starts_with("name="));
        self.tell("END");
        assert_eq!(self.engine.rest(), [""; 0]);
        assert!(self.engine.exits_cleanly());
        let mut errors = String::new();
        self.errors.rewind().and_then(|()| self.errors.read_to_string(&mut errors)).unwrap();
        assert_eq!(errors, "");
    }
}

fn point(text: &str) -> Point {
    let pair = text.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    pair.map_or_else(|| panic!("{text:?} is no move"), |(x, y)| Point::new(x, y))
}

/// The `BOARD` command for stones that were played by turns.
fn board(stones: &[Point]) -> String {
    let line = |(number, point): (usize, &Point)| {
        format!("{},{},{};", point.cell().0, point.cell().1, 1 + (stones.len() - number) % 2)
    };
    format!("BOARD;{}DONE", stones.iter().enumerate().map(line).collect::<String>())
}

fn stones(moves: &str) -> Vec<Point> {
    let names = Regex::new(r"[a-o]\d+").unwrap();
    names.find_iter(moves).map(|m| m.as_str().parse::<Move>().unwrap().point().unwrap()).collect()
}

#[test]
fn it_says_who_it_is_before_any_start() {
    let mut brain = Brain::new("");
    let form = Regex::new(r#"^name="Boyi", version="[\d.]+", author="[^"]+", country="[^"]*"$"#);
    assert!(form.unwrap().is_match(&brain.ask("\u{feff}about")));
    assert_eq!(brain.ask("BEGIN"), "ERROR START must come first");
    assert_eq!(brain.ask("hello"), "UNKNOWN command");
    brain.finish();
}

#[test]
fn two_of_them_play_legal_games_under_every_rule_and_on_any_board() {
    let mut brains = [Brain::new("--nodes 300"), Brain::new("--level 3")];
    for (rule, (columns, rows)) in
        Rule::ALL.into_iter().cycle().zip([(20, 20), (15, 15), (15, 15), (22, 9), (7, 7), (5, 5)])
    {
        for brain in &mut brains {
            assert_eq!(brain.ask(&format!("RECTSTART {columns},{rows}")), "OK");
            brain.tell(&format!("INFO rule {};INFO folder C:\\a b;INFO evaluate 1,1", rule.code()));
        }
        let mut position = Position::new(rule, Size::new(columns, rows).unwrap());
        let mut request = "BEGIN".to_owned();
        while position.standing().is_none() {
            let reply = brains[position.stone_count() % 2].ask(&request);
            position = position.play(Move::Place(point(&reply))).unwrap();
            request = format!("TURN {reply}");
        }
    }
    brains.into_iter().for_each(Brain::finish);
}

#[test]
fn fields_say_whose_a_stone_is_and_not_its_colour() {
    let mut brain = Brain::started();
    assert_eq!(brain.ask(&format!("BOARD;{OWN_FOUR};DONE")), "7,7");
    assert_eq!(brain.ask(&format!("BOARD;14,14,2;{OWN_FOUR};DONE")), "7,7");
    assert_eq!(brain.ask("board;3,7,2;4,7,2;5,7,2;6,7,2;2,7,1;0,0,1;0,2,1;done"), "7,7");
    assert_eq!(brain.ask("BOARD;DONE"), "7,7");
    brain.finish();
}

#[test]
fn stones_are_taken_back_and_put_down() {
    let mut brain = Brain::started();
    assert_eq!(brain.ask("BEGIN"), "7,7");
    assert_eq!(brain.ask("TURN 7,7"), "ERROR 7,7 is occupied");
    assert_eq!(brain.ask("TAKEBACK 7,7"), "OK");
    assert_eq!(brain.ask("TAKEBACK 7,7"), "ERROR 7,7 is empty");
    assert_eq!(brain.ask("PLAY 3,4"), "3,4");
    assert_eq!(brain.ask("BEGIN"), "ERROR BEGIN needs an empty board");
    assert_eq!(brain.ask("RESTART"), "OK");
    assert_eq!(brain.ask("BEGIN"), "7,7");
    brain.finish();
}

#[test]
fn bad_input_gets_one_error_and_changes_nothing() {
    let mut brain = Brain::started();
    brain.tell(&format!("yxboard;{OWN_FOUR};done"));
    let (long, many) = ("TURN ".repeat(1 << 18), format!("BOARD;{}DONE", "1,1,1;".repeat(500)));
    for (lines, cause) in [
        ("START 4", "5"),
        ("START 23", "22"),
        ("START", "size"),
        ("START 99999999999999999999", "size"),
        ("TURN 15,0", "not on the board"),
        ("TURN -1,0", "x,y"),
        ("TURN h8", "x,y"),
        ("TURN 1,1,1", "x,y"),
        ("RESTART now", "no argument"),
        ("BOARD;1,1,1;1,1,2;DONE", "occupied"),
        ("BOARD;1,1;DONE", "x,y,1"),
        ("BOARD;1,1,3;DONE", "continuous"),
        ("BOARD;one;2,2,1;DONE", "point or DONE"),
        ("SWAP2BOARD;1,1;DONE", "0, 3 or 5"),
        ("yxblock;7,7;20,20;done", "not on the board"),
        ("INFO rule 3;TURN 7,7", "rule must be"),
        ("INFO timeout_turn soon;TURN 7,7", "timeout_turn is not a whole number"),
        ("INFO max_memory 1000;TURN 7,7", "max_memory is less"),
        (&long, "line longer"),
        (&many, "more than 484"),
    ] {
        let reply = brain.ask(lines);
        assert!(reply.starts_with("ERROR ") && reply.contains(cause), "{cause}: {reply}");
    }
    assert_eq!(brain.ask("yxnbest 1"), "7,7");
    brain.finish();
}

#[test]
fn a_finished_game_still_gets_an_empty_point_and_a_full_board_an_error() {
    let mut brain = Brain::started();
    let finished = stones("a1b1a2b2a3b3a4b4a5");
    assert!(!finished.contains(&brain.points(&board(&finished))[0]));
    let full: Vec<_> = Size::square(5).unwrap().points().collect();
    assert_eq!(brain.ask("START 5"), "OK");
    assert_eq!(brain.ask(&board(&full[1..])), "0,0");
    assert_eq!(brain.ask(&board(&full)), "ERROR the board is full");
    brain.finish();
}

#[test]
fn swap2_is_answered_at_each_step() {
    let mut brain = Brain::started();
    let opening = brain.points("SWAP2BOARD;DONE");
    assert!(opening.len() == 3 && (0..3).all(|n| opening[n] != opening[(n + 1) % 3]));
    assert_eq!(brain.ask("SWAP2BOARD;7,7;0,0;8,7;DONE"), "SWAP");
    assert_eq!(brain.points("SWAP2BOARD;0,0;7,7;14,14;DONE").len(), 1);
    assert_eq!(brain.ask("SWAP2BOARD;7,7;0,0;8,7;14,0;7,8;DONE"), "SWAP");
    assert_eq!(brain.points("SWAP2BOARD;0,0;7,7;14,14;8,7;0,14;DONE").len(), 1);

    assert_eq!(brain.ask("start 15"), "OK");
    brain.tell("yxswap2step1");
    for number in 1..=3 {
        let form = Regex::new(&format!(r"^MESSAGE SWAP2 MOVE{number} \d+ \d+$")).unwrap();
        assert!(form.is_match(&brain.engine.line()));
    }
    for (stones, step, expected) in [
        ("7,7,2;0,0,1;8,7,2", 2, "SWAP1 YES"),
        ("0,0,2;7,7,1;14,14,2", 2, "SWAP1 NO"),
        ("7,7,2;0,0,1;8,7,2;14,0,1;7,8,2", 3, "SWAP2 YES"),
        ("0,0,2;7,7,1;14,14,2;8,7,1;0,14,2", 3, "SWAP2 NO"),
    ] {
        let reply = brain.ask(&format!("yxboard;{stones};done;yxswap2step{step}"));
        assert_eq!(reply, format!("MESSAGE SWAP2 {expected}"));
    }
    brain.finish();
}

#[test]
fn forbidden_points_are_shown_and_avoided_under_either_number_for_renju() {
    let mut brain = Brain::started();
    assert_eq!(brain.ask(&format!("yxboard;{CROSSING};done;yxshowforbid")), "FORBID .");
    for code in [2, 4] {
        brain.tell(&format!("info rule {code};yxboard;{CROSSING};done"));
        assert_eq!(brain.ask("yxshowforbid"), "FORBID 0907.");
        assert_ne!(brain.points("yxnbest 1"), [point("9,7")]);
    }
    brain.finish();
}

#[test]
fn moves_are_barred_and_unbarred() {
    let mut brain = Brain::started();
    let search = format!("board;{OWN_FOUR};done");
    for unbar in ["yxblockundo;7,7;done", "yxblockreset"] {
        assert_ne!(brain.points(&format!("yxblock;7,7;done;{search}")), [point("7,7")]);
        assert_eq!(brain.ask(&format!("{unbar};yxhashclear;{search}")), "7,7");
    }
    brain.finish();
}

#[test]
fn several_lines_and_balancing_moves_are_given() {
    let (mut brain, set_up) = (Brain::started(), "yxboard;7,7,2;7,8,1;9,9,2;done");
    let (shown, best) = brain.display(&format!("{set_up};yxnbest 3"));
    let firsts: Vec<_> =
        shown[shown.len() - 3..].iter().map(|line| line.split(' ').nth(9).unwrap()).collect();
    assert!(firsts[0] == best && (0..3).all(|n| firsts[n] != firsts[(n + 1) % 3]), "{shown:?}");
    assert!(shown.iter().all(|line| line.starts_with("MESSAGE ")));
    assert_eq!(brain.points(&format!("{set_up};yxbalanceone 0")).len(), 1);
    assert_eq!(brain.points(&format!("{set_up};yxbalancetwo -50")).len(), 2);
    brain.finish();
}

#[test]
fn the_live_display_comes_only_when_it_is_asked_for() {
    let (mut brain, search) = (Brain::started(), format!("board;{OWN_FOUR};done"));
    let (shown, best) = brain.display(&format!("info show_detail 3;{search}"));
    assert_eq!(best, "7,7");
    for line in ["MESSAGE REALTIME BEST 7,7", "INFO PV 0", "INFO EVAL +M1", "INFO PV DONE"] {
        assert!(shown.iter().any(|shown| shown == line), "{line}: {shown:?}");
    }
    assert_eq!(brain.ask(&format!("info show_detail 0;{search}")), "7,7");
    brain.finish();
}

#[test]
fn a_declined_command_swallows_the_lines_that_belong_to_it() {
    let mut brain = Brain::started();
    for lines in [
        "yxquerydatabaseall;7,7;8,8;done",
        "yxeditlabeldatabase 7,7 a;7,7;done",
        "yxsoosorvstep2;7,7;done",
        "yxblockpathreset",
        "yxhashdump;begin",
    ] {
        assert_eq!(brain.ask(lines), "UNKNOWN command");
    }
    brain.finish();
}

/// What once made another engine fail: two sizes, unknown keys, an empty list, and stops.
#[test]
fn yixin_board_gets_one_move_for_each_search() {
    let mut brain = Brain::new("--force-utf8");
    assert_eq!(brain.ask("info show_detail 0;yxshowinfo"), "MESSAGE INFO MAX_THREAD_NUM 256");
    assert_eq!(brain.engine.line(), "MESSAGE INFO MAX_HASH_SIZE 25");
    assert_eq!(brain.ask("start 15 15"), "OK");
    brain.tell(&format!("{ENDLESS};info caution_factor 2;info thread_num 2;info hash_size 1024"));
    assert_eq!(brain.ask("yxstop;BOARD;DONE;yxstop"), "7,7");
    for _ in 0..20 {
        assert_eq!(brain.ask("start 15 15;yxboard;7,7,2;done;yxnbest 1;yxstop;yxstop"), "OK");
        assert_ne!(point(&brain.engine.line()), point("7,7"));
    }
    brain.finish();
}

#[test]
fn a_search_ends_with_end_or_with_the_input() {
    for ending in ["END", ""] {
        let mut brain = Brain::new("");
        assert_eq!(brain.ask(&format!("START 20;{ENDLESS};TURN 2,2;{ending}")), "OK");
        assert!(brain.engine.rest().len() <= 1 && brain.engine.exits_cleanly());
    }
}

/// Without the limit in question, the search would outlast the test's patience.
#[test]
fn each_limit_alone_ends_a_search() {
    for limit in [
        "timeout_turn 0",
        "timeout_turn 50",
        "timeout_match 300",
        "time_left 200",
        "time_left -5",
        "max_depth 3",
        "max_node 5000",
    ] {
        let mut brain = Brain::new("");
        assert_eq!(brain.ask(&format!("{ENDLESS};INFO {limit};START 20")), "OK");
        assert_eq!(brain.points("TURN 2,2").len(), 1);
        brain.finish();
    }
}

#[test]
fn pondering_loses_no_line_and_says_nothing() {
    let mut brain = Brain::started();
    brain.tell("INFO pondering 1;INFO max_node -1;INFO timeout_turn 10");
    for column in 0..15 {
        assert_eq!(brain.points(&format!("INFO time_left 9999;BOARD;{column},3,2;DONE")).len(), 1);
    }
    brain.finish();
}

#[cfg(target_os = "linux")]
#[test]
fn the_whole_process_stays_within_max_memory() {
    const LIMIT: usize = 24 << 20;
    let mut brain = Brain::new("--nodes 100000");
    brain.tell(&format!("INFO max_memory {LIMIT};INFO hash_size 1000000;INFO thread_num 2"));
    assert_eq!(brain.ask("START 22"), "OK");
    for rule in Rule::ALL {
        assert_eq!(brain.points(&format!("INFO rule {};BOARD;2,2,2;DONE", rule.code())).len(), 1);
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", brain.engine.id())).unwrap();
    let peak = &Regex::new(r"VmHWM:\s*(\d+) kB").unwrap().captures(&status).unwrap()[1];
    assert!(peak.parse::<usize>().unwrap() << 10 <= LIMIT, "{peak} kB");
    brain.finish();
}

/// Other engines have looped here, or answered with an occupied point.
#[test]
fn a_four_whose_block_is_forbidden_gets_a_legal_move_at_once() {
    let lost = stones("h8a1i8a3j9l6j10m5o3n4e1k7");
    let mut crowded = lost.clone();
    crowded.extend(stones("a15b15c15d15e15f15g15h15a14b14c14d14e14f14g14h14"));
    let mut brain = Brain::new("");
    assert_eq!(brain.ask(&format!("START 15;{ENDLESS};INFO rule 4")), "OK");
    for stones in [lost, crowded] {
        let start = Position::new(Rule::Renju, Size::USUAL);
        let position = stones.iter().fold(start, |so_far, &p| so_far.play(Move::Place(p)).unwrap());
        assert!(position.foul(point("9,7")).is_some());
        assert!(position.play(Move::Place(brain.points(&board(&stones))[0])).is_ok());
    }
    brain.tell("yxstop");
    brain.finish();
}

#[test]
fn a_rule_may_come_late_and_in_lower_case_on_any_size() {
    let mut brain = Brain::new("");
    assert_eq!(brain.ask("start 15;info timeout_turn 100;info rule 0"), "OK");
    assert_eq!(brain.ask("board;7,7,2;8,7,1;6,7,2;0,0,1;5,7,2;0,2,1;4,7,2;done"), "3,7");
    brain.finish();
}

#[test]
fn the_gap_in_six_is_neither_a_win_nor_a_threat_under_exactly_five() {
    let mut brain = Brain::started();
    for (six, four) in [(1, 2), (2, 1)] {
        let six = [1, 2, 3, 5, 6].map(|x| format!("{x},7,{six};")).concat();
        let four = [0, 1, 2, 3].map(|y| format!("14,{y},{four};")).concat();
        let search = format!("BOARD;{six}{four}DONE");
        assert_eq!(brain.ask(&format!("INFO rule 1;{search}")), "14,4");
    }
    let stones = "1,7,1;2,7,1;3,7,1;5,7,1;6,7,1;14,0,2;14,1,2;14,2,2;14,3,2";
    assert_eq!(brain.ask(&format!("INFO rule 0;BOARD;{stones};DONE")), "4,7");
    // With an open three of its own, it wins unless it has to block.
    let stones = "1,7,2;2,7,2;3,7,2;5,7,2;6,7,2;0,7,1;7,7,1;12,2,1;12,3,1;12,4,1";
    assert_eq!(brain.ask(&format!("BOARD;{stones};DONE")), "4,7");
    assert!(brain.ask(&format!("INFO rule 1;BOARD;{stones};DONE")).starts_with("12,"));
    brain.finish();
}

#[test]
fn a_move_time_is_used_even_with_another_request_waiting() {
    let mut brain = Brain::new("");
    assert_eq!(brain.ask("START 15"), "OK");
    let start = Instant::now();
    brain.points("INFO timeout_turn 600;BOARD;7,7,1;8,8,2;DONE;ABOUT");
    assert!(start.elapsed() > Duration::from_millis(100));
}

#[test]
fn a_search_goes_to_the_depth_that_is_set_and_ranks_its_lines_from_one() {
    let mut brain = Brain::new("");
    assert_eq!(brain.ask("START 15"), "OK");
    let (shown, _) = brain.display("INFO max_depth 4;INFO show_detail 2;BOARD;7,7,1;8,8,2;DONE");
    assert!(shown.last().unwrap().starts_with("MESSAGE 1. depth 4 "), "{shown:?}");
    assert!(!shown.iter().any(|line| line.contains("REALTIME")), "{shown:?}");

    let last = |key| -> f64 {
        shown.iter().rev().find_map(|line| line.strip_prefix(key)).unwrap().parse().unwrap()
    };
    let win_rate = 1.0 / (1.0 + (-last("INFO EVAL ") / 100.0).exp());
    assert!((win_rate - last("INFO WINRATE ")).abs() < 0.004, "{shown:?}");
    brain.finish();
}

#[test]
fn the_engine_moves_for_its_own_stones_in_whatever_order_they_are_listed() {
    let mut brain = Brain::started();
    // Both sides have four in a row, and the engine's own come last.
    let fours = "BOARD;0,0,2;1,0,2;2,0,2;3,0,2;0,7,1;1,7,1;2,7,1;3,7,1;DONE";
    assert_eq!(brain.ask(fours), "4,7");
    brain.finish();
}

#[test]
fn swap2_adds_two_stones_to_an_even_opening() {
    let mut brain = Brain::new("--nodes 2000 --threads 1 --seed 1");
    assert_eq!(brain.ask("START 15"), "OK");
    let added = (0..10).any(|_| {
        let own = brain.ask("SWAP2BOARD;DONE").replace(' ', ";");
        brain.ask(&format!("SWAP2BOARD;{own};DONE")).split(' ').count() == 2
    });
    assert!(added, "none of the engine's own openings was even");
    brain.finish();
}
