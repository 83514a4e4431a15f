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
