//! Several lines, levels, pondering and Swap2.

use std::collections::HashSet;
use std::time::Instant;

use boyi_engine::engine::{Engine, Settings};
use boyi_engine::player::{Limits, Line, Verdict};
use boyi_gomoku::Gomoku;
use common::games::gomoku::{Move, Phase, Position, Rule, Size};
use common::model::{Playable, Record, Stop};

use crate::{player, position, search};

const OPENING: &str = "c3d4f3e6";

fn engine(level: usize, seed: u64, ponder: bool) -> Engine<Gomoku> {
    let settings = Settings { level, seed: Some(seed), ponder, depth: Some(30), move_time: None };
    Engine::new(player(3000), settings)
}

#[test]
fn one_thread_and_a_limit_of_nodes_always_give_the_same_answer() {
    let answer = || search(&mut player(20_000), &position(Rule::Renju, OPENING), Limits::default());
    assert_eq!(answer(), answer());
}

#[test]
fn several_lines_are_legal_different_and_sorted() {
    for rule in Rule::ALL {
        let (position, limits) =
            (position(rule, OPENING), Limits { lines: 5, ..Limits::default() });
        let lines = search(&mut player(20_000), &position, limits).lines;
        assert_eq!(lines.iter().map(|line| line.moves[0]).collect::<HashSet<_>>().len(), 5);
        assert!(lines.is_sorted_by(|a, b| a.score >= b.score), "{lines:?}");
        for line in lines {
            assert!(line.moves.iter().try_fold(position.clone(), |now, &mv| now.play(mv)).is_ok());
        }
    }
}

#[test]
fn the_lines_that_ignore_a_three_are_proven_lost() {
    let position = position(Rule::Freestyle, "g8,h8,i8 h9,i9 white");
    let lines =
        search(&mut player(20_000), &position, Limits { lines: 4, ..Limits::default() }).lines;
    let blocks: HashSet<_> = lines[..2].iter().map(|line| line.moves[0].to_string()).collect();
    assert_eq!(blocks, ["f8", "j8"].map(str::to_owned).into());
    assert!(lines[2..].iter().all(|line| line.verdict() == Some(Verdict::Loss)), "{lines:?}");
}

#[test]
fn a_search_with_no_time_still_blocks_a_three() {
    let limits = Limits { deadline: Some(Instant::now()), ..Limits::default() };
    let position = position(Rule::Renju, "g8,h8,i8 h9,i9 white");
    let best = search(&mut player(u64::MAX), &position, limits).lines[0].moves[0].to_string();
    assert!(["f8", "j8"].contains(&best.as_str()), "{best}");
}

#[test]
fn a_higher_level_beats_a_lower_one() {
    for levels in [[4, 1], [7, 4]] {
        let mut wins = 0;
        for game in 0..20 {
            let mut engines = levels.map(|level| engine(level, game as u64, false));
            let (mut record, mut mover) =
                (Record::new(position(Rule::Freestyle, OPENING)), game % 2);
            while record.standing().is_none() {
                engines[mover].start(record.clone());
                record
                    .push(engines[mover].generate_for(None, Stop::NEVER).unwrap().unwrap())
                    .unwrap();
                mover = 1 - mover;
            }
            wins += u32::from(mover == 1 && record.position().winner().is_some());
        }
        assert!(wins >= 13, "{levels:?}: {wins} of 20");
    }
}

#[test]
fn pondering_saves_work_on_the_expected_move() {
    let after_own_move = |ponder| {
        let mut engine = engine(10, 1, ponder);
        engine.start(Record::new(position(Rule::Freestyle, OPENING)));
        engine.generate_for(None, Stop::NEVER).unwrap();
        engine.player().most_nodes = Some(300_000);
        engine
    };
    let expected = after_own_move(false).analyse(None, Limits::default(), Stop::NEVER, &mut |_| {});
    let Line { moves, depth, .. } = &expected.lines[0];
    let [without, with] = [false, true].map(|ponder| {
        let mut engine = after_own_move(ponder);
        engine.ponder(Stop::NEVER);
        engine.play_for(None, moves[0]).unwrap();
        let limits = Limits { depth: Some(depth - 2), ..Limits::default() };
        engine.analyse(None, limits, Stop::NEVER, &mut |_| {}).nodes
    });
    assert!(with < without, "{with} and {without}");
}

#[test]
fn swap2_opens_evenly_and_takes_the_better_side() {
    let start = Position::swap2(Rule::Standard, Size::USUAL).unwrap();
    let mut engine = engine(10, 1, false);
    engine.player().most_nodes = Some(50_000);
    engine.start(Record::new(start.clone()));
    while engine.record().position().phase() != Phase::Settled {
        engine.generate_for(None, Stop::NEVER).unwrap();
    }
    let score = engine.analyse(None, Limits::default(), Stop::NEVER, &mut |_| {}).lines[0].score;
    assert!(score.abs() < 1.0, "{score} in {}", engine.record().position());

    for (text, choice) in [
        ("h8,i8 a1 white opening", Move::Swap),
        ("a1,o15 h8 white opening", Move::Keep),
        ("h8,h9,i8 a1,o1 black adding", Move::Keep),
        ("a1,a15,o15 h8,i8 black adding", Move::Swap),
    ] {
        let position = start.read_position(text).unwrap();
        let lines = search(&mut player(5000), &position, Limits::default()).lines;
        assert_eq!(lines[0].moves[0], choice, "{text}");
    }
}
