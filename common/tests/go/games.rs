//! Ko rules, handicap and diagrams, on positions whose answers are known.

use std::collections::HashSet;

use common::Color::{Black, White};
use common::go::handicap::{self, HandicapError};
use common::go::{Board, Game, IllegalMove, Move, Points, Rules, SetupError, Size};

use crate::{list, play, points, size};

#[test]
fn sending_two_and_returning_one_is_forbidden_by_positional_superko_alone() {
    for (name, rules) in Rules::NAMED {
        let mut game = Game::new(size(5), rules, 0.0);
        play(&mut game, "bA2 wB2 bB1 wC2 bA5 wD1 bC1 wA1");
        let point = list("B1")[0];
        let forbidden = matches!(name, "chinese" | "tromp-taylor");
        let expected = if forbidden { Err(IllegalMove::Superko(point)) } else { Ok(()) };
        assert_eq!(game.check(Black, Move::Play(point)), expected, "{name}");
    }
}

#[test]
fn passes_lift_a_simple_ko_but_no_superko() {
    for (rules, retaken) in [(Rules::JAPANESE, true), (Rules::AGA, false), (Rules::CHINESE, false)]
    {
        let mut game = Game::new(size(5), rules, 0.0);
        play(&mut game, "bA2 wB2 bB1 wC1 bA5 wA1");
        let retake = "B1".parse().unwrap();
        assert_eq!(game.check(Black, retake), Err(IllegalMove::Ko(list("B1")[0])));
        assert_eq!(game.legal_and_ko_points(Black).1, points("B1"));
        assert!(game.clone().play_leniently(Black, retake).is_ok());
        play(&mut game, "bpass wpass");
        assert_eq!(game.play(Black, retake).is_ok(), retaken);
    }
}

#[test]
fn fixed_handicaps_follow_the_specification() {
    let fixed = |side, stones| handicap::fixed(size(side), stones).map(Points::from_iter);
    assert_eq!(fixed(19, 3), Ok(points("D4 Q16 D16")));
    assert_eq!(fixed(19, 5), Ok(points("D4 Q16 D16 Q4 K10")));
    assert_eq!(fixed(19, 6), Ok(points("D4 Q16 D16 Q4 D10 Q10")));
    assert_eq!(fixed(19, 8), Ok(points("D4 Q16 D16 Q4 D10 Q10 K4 K16")));
    assert_eq!(fixed(13, 2), Ok(points("D4 K10")));
    assert_eq!(fixed(9, 7), Ok(points("C3 G7 C7 G3 C5 G5 E5")));
    assert_eq!(fixed(12, 5), Err(HandicapError::Count { given: 5, most: 4 }));
    assert_eq!(fixed(7, 5), Err(HandicapError::Count { given: 5, most: 4 }));
    assert_eq!(fixed(6, 2), Err(HandicapError::NoFixedPoints));
}

#[test]
fn a_rectangle_has_the_star_lines_of_its_width_and_of_its_height() {
    let size = |width, height| Size::rectangle(width, height).unwrap();
    assert_eq!(handicap::fixed(size(9, 13), 7), Ok(list("C4 G10 C10 G4 C7 G7 E7")));
    assert_eq!(handicap::most_fixed(size(9, 12)), 4);
    assert_eq!(handicap::most_fixed(size(19, 6)), 0);
    assert_eq!(Points::from_iter(handicap::free(size(3, 8), 23).unwrap()).len(), 23);
    assert_eq!(
        Board::new(size(5, 3)).to_string(),
        " 3 . . . . .\n 2 . . + . .\n 1 . . . . .\n   A B C D E"
    );
}

#[test]
fn a_free_handicap_can_fill_all_points_but_one() {
    for side in 2..=19 {
        let mut game = Game::new(size(side), Rules::CHINESE, 0.5);
        game.place_handicap(&handicap::free(size(side), side * side - 1).unwrap()).unwrap();
        assert_eq!((game.board().empties().len(), game.to_move(), game.undo()), (1, White, None));
        assert!(handicap::free(size(side), side * side).is_err());
    }
}

#[test]
fn compensation_follows_the_rules_however_the_stones_came() {
    for ((name, rules), bonus) in Rules::NAMED.into_iter().zip([3.5, 0.5, 0.5, 2.5, 0.5, 0.5]) {
        let mut placed = Game::new(size(9), rules, 0.5);
        let mut played = placed.clone();
        placed.place_handicap(&list("C3 G7 C7")).unwrap();
        play(&mut played, "bC3 bG7 bC7 wG3 bE5");
        let mut with_passes = Game::new(size(9), rules, 0.5);
        play(&mut with_passes, "bC3 wpass bG7 wpass bC7 wG3 bE5 wpass bD5");
        let mut set_up = Game::from_position(*placed.board(), Black, rules, 0.5);
        set_up.take_start_as_handicap();
        for game in [placed, played, with_passes, set_up] {
            assert_eq!(game.white_bonus(), bonus, "{name}");
        }
    }
    for moves in [
        "bC3 wG3",
        "bC3 bG7 wG3 wE5",
        "bC3 wpass wpass bG7",
        "bC3 wpass bG7 wpass bpass",
        "bC3 wpass bG7 wG3 wE5",
    ] {
        let mut even = Game::new(size(9), Rules::CHINESE, 0.5);
        play(&mut even, moves);
        assert_eq!(even.handicap(), 0, "{moves}");
    }
    // Sabaki sends a problem's black stones as a handicap, and its white ones as moves.
    let mut problem = Game::new(size(9), Rules::CHINESE, 0.5);
    problem.place_handicap(&list("C3 G7 C7")).unwrap();
    play(&mut problem, "wD3 wD4 bE5");
    assert_eq!(problem.white_bonus(), 0.5);
}

#[test]
fn set_up_stones_must_make_a_position() {
    let [a1, a2, b1, c3] = list("A1 A2 B1 C3")[..] else { unreachable!() };
    let set_up = |stones: &[_]| Board::with_stones(size(2), stones.iter().copied());
    assert_eq!(set_up(&[(Black, c3)]), Err(SetupError::OffBoard(c3)));
    assert_eq!(set_up(&[(Black, a1), (White, a1)]), Err(SetupError::Repeated(a1)));
    assert_eq!(set_up(&[(Black, a1), (White, a2), (White, b1)]), Err(SetupError::NoLiberty(a1)));
}

#[test]
fn diagrams_mark_the_star_points() {
    let board = Board::from_diagram("X.. ... ..O").unwrap();
    assert_eq!(board.to_string(), " 3 X . .\n 2 . + .\n 1 . . O\n   A B C");
    assert_eq!(handicap::star_points(size(13)), points("D4 D10 K4 K10 G7"));
    assert_eq!(handicap::star_points(size(19)).len(), 9);
}

#[test]
fn a_game_remembers_its_ko_and_its_passes() {
    let mut game = Game::new(size(5), Rules::JAPANESE, 0.0);
    play(&mut game, "bA2 wB2 bpass wC1 bB1 wA1");
    assert_eq!(game.board().ko(), Some(list("B1")[0]));
    play(&mut game, "bA5 wpass");
    assert_eq!(game.board().ko(), None);
    let passes = game.earlier_passes().map(|(color, board)| (color, board.occupied().len()));
    assert_eq!(passes.collect::<Vec<_>>(), [(White, 5), (Black, 2)]);
}

#[test]
fn a_recorded_suicide_is_a_prisoner_and_ends_a_run_of_passes() {
    let mut game = Game::new(size(5), Rules::JAPANESE, 0.0);
    play(&mut game, "wA2 wB1 wpass");
    game.play_leniently(Black, "A1".parse().unwrap()).unwrap();
    assert_eq!((game.captures(White), game.passes(), game.board().occupied().len()), (1, 0, 2));
}

#[test]
fn every_pair_of_stones_has_a_key_of_its_own() {
    let (mut keys, all) = (HashSet::new(), || size(9).points());
    for (black, white) in all().flat_map(|a| all().map(move |b| (a, b))).filter(|(a, b)| a != b) {
        let board = Board::with_stones(size(9), [(Black, black), (White, white)]).unwrap();
        assert!(keys.insert(board.key()), "{black} and {white}");
    }
}

#[test]
fn a_free_handicap_keeps_off_every_edge_while_there_is_room() {
    for stone in handicap::free(size(19), 25).unwrap() {
        let inside = 2..=16;
        assert!(inside.contains(&stone.column()) && inside.contains(&stone.row()), "{stone}");
    }
}
