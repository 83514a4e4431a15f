//! `gtp-go` as a teacher: handicap games and the low levels.

use common::Color;
use common::go::{Game, Move, Point, Rules, Size, handicap};

use crate::process::Engine;

fn gtp_go(options: &str) -> Engine {
    Engine::start("gtp-go", &format!("--threads 1 --seed 1 {options}"))
}

fn play(engine: &mut Engine, color: Color, points: impl IntoIterator<Item = Point>) {
    points.into_iter().for_each(|point| _ = engine.ask(&format!("play {color} {point}")));
}

#[test]
fn against_five_stones_either_colour_plays_on_at_every_level() {
    for level in [1, 4, 7, 10] {
        let mut engine = gtp_go(&format!("--visits 40 --level {level}"));
        for (teacher, side) in [(Color::White, 9), (Color::Black, 9), (Color::White, 13)] {
            for command in [&format!("boardsize {side}"), "komi 0.5"] {
                engine.ask(command);
            }
            let stones = handicap::fixed(Size::new(side).unwrap(), 5).unwrap();
            play(&mut engine, teacher.opponent(), stones);
            let reply = engine.ask(&format!("genmove {teacher}"));
            let point: Point = reply.parse().unwrap_or_else(|_| panic!("level {level}: {reply}"));
            let inner = 1..side - 1;
            assert!(inner.contains(&point.column()) && inner.contains(&point.row()), "{point}");
        }
    }
}

#[test]
fn white_neither_passes_nor_resigns_while_a_handicap_game_is_young() {
    for stones in [5, 9] {
        let (mut teacher, mut pupil) = (gtp_go("--visits 30"), gtp_go("--level 5"));
        let mut game = Game::new(Size::new(9).unwrap(), Rules::CHINESE, 0.5);
        game.place_handicap(&handicap::fixed(game.size(), stones).unwrap()).unwrap();
        for command in ["boardsize 9", "komi 0.5", &format!("fixed_handicap {stones}")] {
            teacher.ask(command);
            pupil.ask(command);
        }
        while game.board().occupied().len() < 21 {
            let reply = teacher.ask("genmove w");
            let point: Point =
                reply.parse().unwrap_or_else(|_| panic!("{reply}\n{}", game.board()));
            play(&mut pupil, Color::White, [point]);
            let answer: Move = pupil.ask("genmove b").parse().unwrap();
            teacher.ask(&format!("play b {answer}"));
            game.play(Color::White, Move::Play(point)).unwrap();
            game.play(Color::Black, answer).unwrap();
        }
    }
}

#[test]
fn reports_keep_the_true_score_while_white_catches_up() {
    let mut engine = gtp_go("--visits 40");
    for command in ["komi 0.5", "fixed_handicap 9"] {
        engine.ask(command);
    }
    let report = engine.ask("kata-genmove_analyze w maxmoves 1");
    let lead = report.split_whitespace().skip_while(|&word| word != "scoreLead").nth(1).unwrap();
    assert!(lead.parse::<f32>().unwrap() < -50.0, "{report}");
}

#[test]
fn the_levels_for_pupils_play_a_lost_game_to_its_end() {
    for (level, last) in [(1, "pass"), (6, "pass"), (7, "resign")] {
        let mut engine = gtp_go(&format!("--level {level}"));
        // On 9x9, a game can be over before it is late enough to resign.
        for command in ["boardsize 13", "komi 130.5"] {
            engine.ask(command);
        }
        let mut black_moves = std::iter::repeat_with(|| {
            let black = engine.ask("genmove b");
            assert_ne!(engine.ask("genmove w"), "resign");
            black
        });
        let ending = black_moves.find(|reply| ["pass", "resign"].contains(&reply.as_str()));
        assert_eq!(ending.unwrap(), last, "level {level}");
    }
}
