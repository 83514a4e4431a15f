//! The network's inputs, on positions whose answers can be seen at a glance.

use common::Color::{self, Black, White};
use common::go::{Board, Game, Points, Rules, Size};
use gtp_go::net::{Encoder, Features, Passes};

use crate::random_game;

fn encode(game: &Game) -> Features {
    Encoder::new(false).encode(game, Passes::AsPlayed)
}

fn position(diagram: &str, to_move: Color, rules: Rules) -> Game {
    Game::from_position(Board::from_diagram(diagram).unwrap(), to_move, rules, 7.5)
}

fn after(side: usize, rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(Size::new(side).unwrap(), rules, 7.5);
    moves.split(' ').for_each(|mv| game.play(game.to_move(), mv.parse().unwrap()).unwrap());
    game
}

/// The points of a plane, from the bottom left.
fn plane(features: &Features, plane: usize) -> String {
    let set = |&point: &_| features.spatial[features.size.index(point)] >> plane & 1 == 1;
    let points: Points = features.size.points().filter(set).collect();
    points.iter().map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_ladder_works_until_a_stone_breaks_it() {
    let rows = "........ ........ ........ ........ ........ .XO..... ..XX.... ........";
    let working = encode(&position(rows, Black, Rules::CHINESE));
    assert_eq!([plane(&working, 14), plane(&working, 17)], ["C3", "C4"]);
    let broken = encode(&position(
        &rows.replacen("........ ........", "........ ......O.", 1),
        Black,
        Rules::CHINESE,
    ));
    assert_eq!([plane(&broken, 14), plane(&broken, 17)], ["", ""]);
}

#[test]
fn stones_liberties_ko_and_history_are_seen_by_the_side_to_move() {
    let features = encode(&after(5, Rules::CHINESE, "A2 B2 B1 C1 A5 A1"));
    let planes = [1, 2, 3, 4, 5, 6, 9, 10, 13].map(|index| plane(&features, index));
    assert_eq!(planes, ["A2 A5", "A1 C1 B2", "A1 A2", "A5", "C1 B2", "B1", "A1", "A5", "B2"]);
    assert_eq!(features.global[5..10], [-0.375, 1.0, 0.5, 0.0, 0.0]);
    assert_eq!(features.global[18], -0.5);
}

#[test]
fn certainly_dead_stones_are_in_the_opponents_area() {
    let features = encode(&position("O.X.X XXXXX ..... ..... ....O", White, Rules::CHINESE));
    assert_eq!(
        [plane(&features, 18), plane(&features, 19)],
        ["E1", "A4 B4 C4 D4 E4 A5 B5 C5 D5 E5"]
    );
}

#[test]
fn territory_rules_charge_for_stones_played() {
    let features = encode(&after(9, Rules::JAPANESE, "E5 pass C3"));
    assert_eq!(features.global[5], 9.5 / 20.0);
    assert_eq!(
        (features.global[1], features.global[9], plane(&features, 19)),
        (1.0, 1.0, String::new())
    );
}

#[test]
fn a_friendly_pass_hides_that_the_game_may_end() {
    let seen = |rules, moves, passes| {
        let features = Encoder::new(false).encode(&after(9, rules, moves), passes);
        (features.global[0], plane(&features, 10), features.global[14])
    };
    assert_eq!(seen(Rules::TROMP_TAYLOR, "E5 pass", Passes::Resumed), (1.0, "E5".into(), 1.0));
    assert_eq!(seen(Rules::CHINESE, "E5 pass", Passes::AsPlayed), (0.0, "".into(), 0.0));
    assert_eq!(seen(Rules::CHINESE, "E5 pass pass", Passes::AsPlayed), (1.0, "".into(), 1.0));
    assert_eq!(seen(Rules::CHINESE, "E5 pass pass", Passes::Resumed), (0.0, "".into(), 0.0));
}

#[test]
fn remembered_ladders_equal_fresh_ones() {
    let mut encoder = Encoder::new(false);
    for side in [5, 6, 9, 19] {
        let mut game = random_game(side, Rules::CHINESE);
        while game.undo().is_some() {
            assert_eq!(encoder.encode(&game, Passes::AsPlayed), encode(&game));
        }
    }
}
