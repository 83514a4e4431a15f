//! Both countings, seki, and results in stones.

use common::Color::{Black, White};
use common::go::score::{self, Score};
use common::go::{Board, Game, Point, Points, Rules, life};

use crate::{play, points, position, size};

/// A group of each colour with one eye, sharing the liberty at C1; the top is Black's and White's.
const SEKI: &str = "
    . . O X . . .
    . . O X . . .
    . . O X . . .
    . . O X . . .
    O O O X X X X
    X X X O O O X
    . X . O . O X";

fn result(game: &Game, dead: &str) -> String {
    score::points(game, points(dead)).to_string()
}

#[test]
fn the_chinese_result_is_stated_in_stones() {
    // Black's wall on column J, White's on L, and column K shared out between them.
    let with_column_k = |black_rows: usize, first_white_row: usize| {
        let column =
            |color, x, rows: std::ops::Range<usize>| rows.map(move |y| (color, Point::new(x, y)));
        let stones = column(Black, 8, 0..19)
            .chain(column(White, 10, 0..19))
            .chain(column(Black, 9, 0..black_rows))
            .chain(column(White, 9, first_white_row..19));
        let game = Game::from_position(
            Board::with_stones(size(19), stones).unwrap(),
            Black,
            Rules::CHINESE,
            7.5,
        );
        [score::points(&game, Points::NONE), score::stones(&game, Points::NONE)]
            .map(|s| s.to_string())
    };
    assert_eq!(with_column_k(14, 14), ["B+1.5", "B+0.75"]); // an area of 185
    assert_eq!(with_column_k(13, 14), ["B+0.5", "B+0.25"]); // 184.5
    assert_eq!(with_column_k(13, 13), ["W+0.5", "W+0.25"]); // 184
}

#[test]
fn territory_counts_prisoners_and_dead_stones_and_ignores_open_dame() {
    let diagram = ". X . O .   . X . O X   . X X O .   . X O O .   O X O . .";
    let mut game = position(diagram, Rules::JAPANESE, 6.5);
    play(&mut game, "bA2");
    // Black: 4 points and a prisoner. White: 6 points, a dead stone and komi.
    assert_eq!(result(&game, "E4"), "W+8.5");
    game.rules = Rules::CHINESE;
    // Black: 7 stones and 4 points. White: 6 stones, 6 points and komi.
    assert_eq!(result(&game, "E4"), "W+7.5");
}

#[test]
fn points_in_seki_count_only_by_area() {
    let game = position(SEKI, Rules::JAPANESE, 0.0);
    assert_eq!(life::seki(game.board()), points("A2 B2 C2 B1 A1 D2 E2 F2 D1 E1 F1"));
    assert_eq!(result(&game, ""), "B+4"); // 12 to 8
    assert_eq!(result(&position(SEKI, Rules::CHINESE, 0.0), ""), "B+6"); // 27 to 21
}

#[test]
fn stone_scoring_taxes_two_points_a_group() {
    let game = position(
        ".XO.OX. .XO.OX. .XO.OX. .XO.OX. .XO.OX. .XO.OX. .XO.OX.",
        "stone-scoring".parse().unwrap(),
        0.0,
    );
    assert_eq!(result(&game, ""), "B+5"); // 28 less 4, to 21 less 2
}

#[test]
fn the_button_is_worth_half_a_point_and_ends_nothing() {
    let mut game = Game::new(size(5), "aga-button".parse().unwrap(), 0.0);
    play(&mut game, "bpass wpass");
    assert_eq!((game.passes(), result(&game, "")), (1, "B+0.5".to_owned()));
}

#[test]
fn results_print_as_gtp_writes_them() {
    let texts = [0.0, -0.0, -30.0, 2.5, 6.3 - 7.0, 100.0]
        .map(|white_lead| Score { white_lead }.to_string());
    assert_eq!(texts, ["0", "0", "B+30", "W+2.5", "B+0.7", "W+100"]);
}

#[test]
fn a_group_with_a_false_eye_is_in_seki_unless_it_has_two_real_ones() {
    // Black's stone on F1 hangs on the false eye at E1, and shares G1 with White's one-eyed group.
    let seki = |first_row| {
        let diagram = format!("{} XXXXXOOOO {first_row}", "XXXXXXXXX ".repeat(7));
        life::seki(&Board::from_diagram(&diagram).unwrap())
    };
    let white = points("F2 G2 H2 J2 H1 J1");
    assert_eq!(seki(".X.X.X.O."), white);
    assert_eq!(seki(".XXX.X.O."), Points::all(size(9)) - points("G1"));
}

#[test]
fn a_point_that_must_be_filled_is_no_territory() {
    let count = |first_row| {
        let game = position(&format!(".XO.. .XO.. XXO.. .XOO. {first_row}"), Rules::JAPANESE, 0.0);
        (life::false_eyes(game.board(), Black), result(&game, ""))
    };
    assert_eq!(count("XOO.."), (points("A2"), "W+7".to_owned()));
    // The neutral point B1 can join the corner stone.
    assert_eq!(count("X.O.."), (Points::NONE, "W+6".to_owned()));
}

#[test]
fn neutral_points_can_be_filled_unless_they_hold_a_seki() {
    for color in [Black, White] {
        let fillable = |diagram| life::fillable_dame(&Board::from_diagram(diagram).unwrap(), color);
        assert_eq!(fillable(".X.O. .X.O. .X.O. .X.O. .X.O."), points("C1 C2 C3 C4 C5"));
        assert_eq!(fillable(SEKI), Points::NONE);
    }
}

#[test]
fn a_group_with_one_point_is_taxed_only_that() {
    let game = position(".XO.. XXO.. OOO.. ..... .....", "stone-scoring".parse().unwrap(), 0.0);
    assert_eq!(result(&game, ""), "W+16"); // 4 less 1, to 21 less 2
}

#[test]
fn the_button_goes_to_whoever_passes_first() {
    let mut game = Game::new(size(5), "aga-button".parse().unwrap(), 0.0);
    play(&mut game, "wpass");
    assert_eq!(result(&game, ""), "W+0.5");
}
