//! How training games begin: their rules, komi and handicap.

use common::go::{Counting, Game, KoRule, Point, Rules, Size, Tax, handicap};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

const RULES: [Rules; 8] = [
    Rules::CHINESE,
    Rules::CHINESE,
    // What KataGo's clients mean by Chinese rules.
    Rules { ko: KoRule::Simple, ..Rules::CHINESE },
    Rules::JAPANESE,
    Rules::JAPANESE,
    Rules::AGA,
    Rules::NEW_ZEALAND,
    Rules::TROMP_TAYLOR,
];
/// In these games each rule is drawn by itself. A network that has met two rules only together
/// can answer wildly when a user parts them.
const MIXED_RULES: f64 = 0.1;
const HANDICAP_GAMES: f64 = 0.15;

pub fn rules(rng: &mut impl Rng) -> Rules {
    let usual = RULES[rng.random_range(0..RULES.len())];
    if !rng.random_bool(MIXED_RULES) {
        return usual;
    }
    let counting = any(Counting::NAMES, rng);
    Rules {
        ko: any(KoRule::NAMES, rng),
        counting,
        tax: any(Tax::NAMES, rng),
        suicide: rng.random(),
        button: counting == Counting::Area && rng.random(),
        ..usual
    }
}

fn any<T: Copy>(choices: &[(&str, T)], rng: &mut impl Rng) -> T {
    choices[rng.random_range(0..choices.len())].1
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn every_mix_of_the_rules_that_a_network_is_told_comes_up() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let told = |r: Rules| (r.ko, r.counting, r.tax, r.suicide, r.button);
        let mixes: HashSet<_> = (0..20_000).map(|_| told(rules(&mut rng))).collect();
        // The kos, the taxes and suicide, each by territory, by area, and by area with a button.
        assert_eq!(mixes.len(), 3 * 3 * 2 * 3);
    }
}
