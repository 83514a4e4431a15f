//! What every game of the text protocol must satisfy, tried by random play.

use std::collections::HashSet;

use common::game::{Game, Record, perft};
use common::reversi;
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
    assert!(position.diagram().lines().all(|line| !line.trim().is_empty()));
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
