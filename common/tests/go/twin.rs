//! Random games, played on the bitboards and on the plain twin at once.

use std::collections::BTreeSet;

use common::Color;
use common::go::{Compensation, Game, KoRule, Move, Points, Rules, Size, life, score};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::plain::PlainGame;
use crate::size;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let ko = prop::sample::select(vec![KoRule::Simple, KoRule::Positional, KoRule::Situational]);
    let compensation = Compensation::Zero;
    (ko, any::<bool>()).prop_map(move |(ko, suicide)| Rules {
        ko,
        suicide,
        compensation,
        ..Rules::CHINESE
    })
}

/// Tries random moves, with some passes, undos and moves out of turn, and compares after each.
fn compare(size: Size, rules: Rules, seed: u64, steps: usize) -> (Game, PlainGame) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut game, mut plain) = (Game::new(size, rules, 0.5), PlainGame::new(size, rules));
    for _ in 0..steps {
        let color = if rng.random_bool(0.1) { game.to_move().opponent() } else { game.to_move() };
        if size.area() <= 36 || rng.random_bool(0.01) {
            let allowed = |&point: &_| plain.after(color, Move::Play(point)).is_some();
            assert_eq!(game.legal_and_ko_points(color).0, size.points().filter(allowed).collect());
        }
        let empty = game.board().empties().iter().choose(&mut rng).unwrap();
        let mv = match rng.random_range(0..20) {
            0 => Move::Pass,
            1 => Move::Play(size.points().choose(&mut rng).unwrap()),
            _ => Move::Play(empty),
        };
        if rng.random_bool(0.05) {
            assert_eq!(game.undo().is_some(), plain.history.len() > 1);
            plain.history.truncate((plain.history.len() - 1).max(1));
        } else {
            let entry = plain.after(color, mv);
            assert_eq!(
                game.play(color, mv).is_ok(),
                entry.is_some(),
                "{color} {mv}\n{}",
                game.board()
            );
            plain.history.extend(entry);
        }
        assert!(size.points().all(|p| game.board().at(p) == plain.stones().get(&p).copied()));
        assert_eq!(Color::BOTH.map(|color| game.captures(color)), plain.captures());
        assert_eq!(game.move_count() + 1, plain.history.len());
    }
    let margin = plain.area(Color::White) as f64 - plain.area(Color::Black) as f64;
    assert_eq!(score::points(&game, Points::NONE).white_lead, margin + 0.5);
    (game, plain)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn small_boards_full_of_kos_agree(side in 2_usize..=5, rules in any_rules(), seed: u64) {
        compare(size(side), rules, seed, 150);
    }
}

#[test]
fn every_size_agrees_and_undoes_to_the_start() {
    for side in 2..=19 {
        let (_, rules) = Rules::NAMED[3 + side % 3];
        let rules = Rules { compensation: Compensation::Zero, ..rules };
        let (mut game, _) = compare(size(side), rules, side as u64, 3 * side * side);
        while game.undo().is_some() {}
        assert_eq!(game, Game::new(size(side), rules, 0.5));
    }
}

#[test]
fn rectangles_agree() {
    for (width, height) in [(2, 3), (3, 2), (5, 4), (2, 19), (19, 2), (9, 13), (19, 6)] {
        let size = Size::rectangle(width, height).unwrap();
        compare(size, Rules::TROMP_TAYLOR, width as u64, 4 * size.area());
    }
}

#[test]
fn certain_life_is_what_no_run_of_moves_can_capture() {
    let mut living = 0;
    for seed in 0..600 {
        let rules = Rules { suicide: seed % 2 == 0, ..Rules::TROMP_TAYLOR };
        let (game, mut plain) = compare(size(4), rules, seed, 20 + seed as usize % 30);
        plain.rules.ko = KoRule::Simple;
        for color in Color::BOTH.into_iter().filter(|&color| game.board().stones(color).len() >= 7)
        {
            let certain =
                life::certain(game.board(), color, rules.suicide) & game.board().stones(color);
            let expected = plain.uncapturable(color);
            assert_eq!(certain.iter().collect::<BTreeSet<_>>(), expected, "\n{}", game.board());
            living += usize::from(!expected.is_empty());
        }
    }
    assert!(living > 20, "only {living} positions had certain life");
}
