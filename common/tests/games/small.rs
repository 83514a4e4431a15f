//! The games that are a `Game`: what that trait promises, and their counts of moves.

use std::collections::HashSet;

use common::cat_mouse::CatMouse;
use common::double_step::DoubleStep;
use common::game::{Game, Record, perft};
use common::nim::Nim;
use common::reversi;
use common::wheel::Wheel;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

fn conforms<G: Game>() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..100 {
        let (mut record, mut earlier) = (Record::<G>::default(), Vec::new());
        while record.outcome().is_none() {
            let (position, moves) = (record.position().clone(), record.position().moves());
            check_position(&position);
            earlier.push(record.clone());
            record.play(*moves.choose(&mut rng).expect("a game that goes on has a move")).unwrap();
            assert!(earlier.len() < 10_000, "the game does not end");
        }
        check_position(record.position());
        let last = record.moves().last().unwrap();
        assert!(record.clone().play(last).is_err(), "{last} was played after the end");
        while let Some(expected) = earlier.pop() {
            record.truncate(earlier.len());
            assert_eq!(record, expected);
        }
    }
}

fn check_position<G: Game>(position: &G) {
    assert_eq!(position.to_string().parse().as_ref(), Ok(position));
    assert_eq!(position.outcome().is_some(), position.move_count() == 0);
    assert!(position.picture(None).to_string().lines().all(|line| !line.trim().is_empty()));
    let (mut names, mut results) = (HashSet::new(), HashSet::new());
    position.successors(|mv, next| {
        let name = mv.to_string();
        assert_eq!((name.to_lowercase(), name.to_uppercase().parse()), (name.clone(), Ok(mv)));
        assert_eq!(position.play(mv).as_ref(), Ok(&next));
        assert_eq!(next.to_move(), position.to_move().opponent());
        assert!(names.insert(name) && results.insert(next), "{mv} is listed twice in {position}");
    });
    assert_eq!(names.len() as u64, position.move_count());
}

fn counts<G: Game>(position: &G, expected: &[u64]) {
    let counted: Vec<u64> =
        (1..=expected.len() as u32).filter_map(|n| perft(position, n, &|| false)).collect();
    assert_eq!(counted, expected, "{position}");
}

#[test]
fn reversi() {
    conforms::<reversi::Position>();
    let published = [4, 12, 56, 244, 1396, 8200, 55092, 390_216, 3_005_288, 24_571_056];
    counts(&reversi::Position::default(), &published);
}

#[test]
fn nim() {
    conforms::<Nim<false>>();
    conforms::<Nim<true>>();
    counts(&Nim::<false>::default(), &[27, 628, 12532, 214_173]);
}

#[test]
fn cat_and_mouse() {
    conforms::<CatMouse>();
    counts(&CatMouse::default(), &[4, 8, 32, 90, 338, 930, 3356, 10346]);
}

#[test]
fn wheel() {
    conforms::<Wheel>();
    counts(&Wheel::default(), &[9, 72, 504, 3024, 15120, 57600, 220_608]);
}

#[test]
fn double_step() {
    conforms::<DoubleStep>();
    counts(&DoubleStep::default(), &[6, 158, 6613, 336_038]);
    for (position, expected) in [
        ("e2,e4,f5,g3,g6 f2,f4,e5,c7,d6 24", [35, 1972, 52351, 2_663_786, 73_882_442]),
        ("e2,g3,g4,g5,g6 f2,b7,c7,d7,e6 30", [7, 116, 639, 10476, 60757]),
        ("a1,g3,g4,g5,g6 a2,b1,d6,e7,f7 96", [1, 31, 37, 1345, 0]),
    ] {
        counts(&position.parse::<DoubleStep>().unwrap(), &expected);
    }
}

#[test]
fn a_finished_position_refuses_a_move_by_itself() {
    fn refusal<G: Game>(position: &str, mv: &str) -> String {
        let position = G::from_text(position).unwrap();
        position.play(G::move_from_text(mv).unwrap()).unwrap_err().to_string()
    }
    assert_eq!(refusal::<CatMouse>("c3 e1 20", "c3-b3"), "the game is over");
    assert_eq!(refusal::<Wheel>("a1,b2,c3 b1,c1 white", "a2"), "the game is over");
}

#[test]
fn double_steps_picture_marks_the_end_points_that_are_still_open() {
    let position: DoubleStep = "f2,g3,g4,g5,g6 b1,c1,d1,e7,f7 30".parse().unwrap();
    let picture = position.picture(None).to_string();
    let rows = picture.lines().filter(|line| line.trim_start().starts_with(char::is_numeric));
    let marks: String = rows.flat_map(str::chars).filter(char::is_ascii_lowercase).collect();
    assert_eq!(marks, "wwwb", "\n{picture}");
}
