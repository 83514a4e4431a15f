//! Dead shapes, sekis, false eyes and the pass, in every orientation and with both colours.

use common::Color::{Black, White};
use common::go::{Game, Move, Points, Rules, score};
use common::protocol::Stop;

use crate::{View, engine};

/// Puts a corner of five rows and six columns under a wall, on a board that is otherwise settled.
fn settled(corner: &str) -> String {
    let rows = corner.trim().lines().map(|row| format!("{row} X O .\n"));
    ". . . . . . X O .\n".repeat(8 - corner.trim().lines().count())
        + "X X X X X X X O .\n"
        + &rows.collect::<String>()
}

fn assert_dead(corner: &str, dead: &str) {
    let mut engine = engine(1);
    for view in View::all(9, &settled(corner)) {
        engine.start_from(view.board);
        assert_eq!(engine.verdict().dead, view.chains(dead), "\n{}", view.board);
    }
}

#[test]
fn bent_four_in_the_corner_is_dead() {
    assert_dead("O O X X X X\n. O O O O X\nX O O O O X\nX X . O O X", "B2");
}

#[test]
fn a_bulky_five_with_three_stones_in_it_is_dead() {
    assert_dead("O O O O O X\nX X . O O X\nX . O O O X", "D1");
}

#[test]
fn a_flowered_six_with_its_vital_point_taken_is_dead() {
    assert_dead("O O O O X X\nO X O O O X\nX X X O O X\n. . O O O X", "D1");
}

#[test]
fn an_eye_wins_the_race_against_no_eye() {
    assert_dead("O O O O O X\nX X X . O X\n. X X O O X", "E1");
}

#[test]
fn three_stones_in_a_straight_five_are_a_seki() {
    assert_dead("O O O O O O\n. X X X . O", "");
}

#[test]
fn stones_in_a_living_group_are_dead() {
    assert_dead("O O O O O O\n. X . O . O", "B1");
}

#[test]
fn a_false_eye_is_no_territory_and_costs_nothing_by_area() {
    let diagram = ". . . X O . . . .\n".repeat(7) + ". . X X O O O . .\n. . X . X . O . .";
    for view in View::all(9, &diagram) {
        let lead = |rules| {
            let game = Game::from_position(view.board, Black, rules, 0.0);
            score::points(&game, Points::NONE).white_lead
                * f64::from(view.color(White).white_sign())
        };
        assert_eq!([lead(Rules::JAPANESE), lead(Rules::CHINESE)], [7.0, 6.0], "\n{}", view.board);
    }
}

#[test]
fn one_false_eye_makes_the_next_false_but_a_neutral_point_may_connect() {
    let lead = |bottom: &str| {
        let diagram = ". . X O . . . . .\n".repeat(6) + bottom;
        let board = View::all(9, &diagram).next().unwrap().board;
        score::points(&Game::from_position(board, Black, Rules::JAPANESE, 0.0), Points::NONE)
            .white_lead
    };
    // White has 30 points above these rows, and Black 12.
    assert_eq!(lead(". . X O O O O O .\n. . X X O X X O .\n. . . X X . X O ."), 33.0 - 19.0);
    assert_eq!(lead(". . X O O O O O .\n. . X X . X X O .\n. . . X X . X O ."), 33.0 - 20.0);
}

#[test]
fn nobody_passes_while_a_move_decides_a_group() {
    let mut engine = engine(2);
    for view in View::all(9, &settled("O O O O O X\n. . O O O X\n. . . O O X")) {
        for mover in [Black, White] {
            let mut game = Game::from_position(view.board, mover.opponent(), Rules::JAPANESE, 0.5);
            game.play(mover.opponent(), Move::Pass).unwrap();
            engine.start(game);
            assert_ne!(engine.suggest(mover, Stop::NEVER), Move::Pass, "{mover}\n{}", view.board);
        }
    }
}
