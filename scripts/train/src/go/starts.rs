//! How training games begin: their rules, komi and handicap.

use common::go::{Compensation, Game, Point, Rules, Size, Tax, handicap};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

const RULES: [Rules; 8] = [
    Rules::CHINESE,
    Rules::CHINESE,
    Rules::CHINESE,
    Rules::JAPANESE,
    Rules::JAPANESE,
    Rules::AGA,
    Rules::NEW_ZEALAND,
    Rules::TROMP_TAYLOR,
];
/// These games have a button or a tax, which few named rule sets do.
const UNUSUAL_RULES: f64 = 0.04;
const HANDICAP_GAMES: f64 = 0.15;

pub fn rules(rng: &mut impl Rng) -> Rules {
    if !rng.random_bool(UNUSUAL_RULES) {
        return RULES[rng.random_range(0..RULES.len())];
    }
    match rng.random_range(0..3) {
        0 => Rules { button: true, ..Rules::AGA },
        1 => Rules { tax: Tax::Seki, ..Rules::CHINESE },
        _ => Rules { tax: Tax::All, compensation: Compensation::Zero, ..Rules::CHINESE },
    }
}

/// An empty board, or one with handicap stones.
pub fn game(size: Size, rng: &mut impl Rng) -> Game {
    let komi = match rng.random_range(0..4) {
        0 => to_half_points(rng.random_range(-8.0..16.0)),
        _ => [5.5, 6.5, 7.0, 7.5, 7.5][rng.random_range(0..5)],
    };
    let mut game = Game::new(size, rules(rng), komi);
    if size.side() >= 7 && rng.random_bool(HANDICAP_GAMES) {
        let count = rng.random_range(2..=(size.side() / 2 + 1).min(handicap::most_fixed(size)));
        let stones: Vec<Point> = match handicap::fixed(size, count) {
            Ok(stones) if rng.random_bool(0.7) => stones,
            _ => size.points().sample(rng, count),
        };
        // A free placement can only fail to be a handicap if it fills the board.
        game.place_handicap(&stones).expect("a few stones fit on an empty board");
        game.komi = 0.5;
    }
    game
}

pub fn to_half_points(komi: f64) -> f64 {
    (komi * 2.0).round() / 2.0
}
