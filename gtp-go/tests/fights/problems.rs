//! Problems on an open board, in every orientation and with both colours.

use common::Color::{self, Black, White};
use common::go::{Board, Game, Move, Rules, Size};
use common::protocol::Stop;
use gtp_go::problem::{Fate, NoProblem};

use crate::{View, engine};

/// Checks the first move, the fate of the chain at `group`, and whether that is proven.
fn assert_solved(
    diagram: &str,
    mover: Color,
    first: &str,
    (group, fate): (&str, Fate),
    proven: bool,
) {
    let mut engine = engine(300);
    for view in View::all(19, diagram) {
        engine.start_from(view.board);
        let solution = engine.solve(view.color(mover), Stop::NEVER).unwrap();
        let context = format!("{solution:?}\n{}", view.board);
        assert!(view.points(first).contains(solution.line[0].point().unwrap()), "{context}");
        assert!(view.chains(group).contains(solution.stone), "{context}");
        assert_eq!((solution.fate, solution.proven), (fate, proven), "{context}");

        let mut game = Game::from_position(view.board, view.color(mover), Rules::JAPANESE, 0.5);
        solution.line.iter().for_each(|&mv| game.play_leniently(game.to_move(), mv).unwrap());
    }
}

const BULKY_FIVE: &str = "
    X X X X X
    O O O O X
    . . O O X
    . . . O X";

#[test]
fn the_vital_point_kills() {
    assert_solved(BULKY_FIVE, Black, "B1", ("C2", Fate::Dies), true);
}

#[test]
fn the_vital_point_lives() {
    assert_solved("X X X X X\nO O O O X\n. . . O X", White, "B1", ("C2", Fate::Lives), true);
}

#[test]
fn a_bent_four_space_in_the_corner_is_a_ko() {
    let diagram = "X X X X X\nO O O O X\n. O O O X\n. . . O X";
    assert_solved(diagram, Black, "B1", ("C2", Fate::Ko), true);
}

#[test]
fn a_seki_is_told_from_life() {
    let diagram = "X X X X X X X\nO O O O O O X\n. X . X . O X";
    assert_solved(diagram, Black, "C1", ("C2", Fate::Seki), true);
}

#[test]
fn a_problem_with_two_answers_is_not_marked_proven() {
    let diagram = "X X X X\nO O O X\n. . O X\n. . O X\n. . O X";
    assert_solved(diagram, White, "A2 B2 B1", ("C2", Fate::Lives), false);
}

#[test]
fn the_fight_is_found_beside_a_settled_group() {
    let diagram = "
        X X X X X . . X X X X X X X
        O O O O X . . X O O O O O X
        . . . O X . . X O . O . O X";
    assert_solved(diagram, Black, "B1", ("C2", Fate::Dies), true);
}

#[test]
fn any_stones_get_a_legal_move_and_none_an_error() {
    let mut engine = engine(1);
    engine.start_from(Board::new(Size::MAX));
    assert_eq!(engine.solve(Black, Stop::NEVER), Err(NoProblem));
    let crowded = ". X X X X O O O . ".repeat(9 * 2) + &"X X X X X O O O O ".repeat(18);
    for diagram in ["X . . .", ". X X .", "X O . .", ". X X X X X X X .", &crowded] {
        engine.start_from(Board::from_diagram(diagram).unwrap());
        for mover in [Black, White] {
            let first: Move = engine.solve(mover, Stop::NEVER).unwrap().line[0];
            assert_eq!(engine.game().check(mover, first), Ok(()), "{diagram}");
        }
    }
}
