//! Our rules against GNU Go's, an implementation that shares nothing with them.

use std::env;
use std::process::Command;

use common::Color;
use common::go::{Game, KoRule, Move, Points, Rules, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::process::Engine;

const GAMES: usize = 1000;

#[test]
#[ignore = "needs GNU Go, as `gnugo` on the PATH or named by GNUGO"]
fn a_thousand_random_games_agree_on_legality_and_captures() {
    let variants = [
        (KoRule::Simple, false, "--simple-ko --forbid-suicide"),
        (KoRule::Positional, false, "--positional-superko --forbid-suicide"),
        (KoRule::Situational, false, "--situational-superko --forbid-suicide"),
        // GNU Go lets a suicide repeat a position, so that is left to the plain twin's tests.
        (KoRule::Simple, true, "--simple-ko --allow-suicide"),
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut ko_bans = 0;
    for (ko, suicide, flags) in variants {
        let path = env::var_os("GNUGO").unwrap_or("gnugo".into());
        let mut gnugo =
            Engine::spawn(Command::new(path).args(["--mode", "gtp"]).args(flags.split(' ')));
        for number in 0..GAMES / variants.len() {
            // Every size, but mostly the small ones, where kos and long cycles are common.
            let side = if number % 4 == 0 { 2 + number / 4 % 18 } else { 2 + number % 6 };
            let game =
                Game::new(Size::new(side).unwrap(), Rules { ko, suicide, ..Rules::CHINESE }, 0.0);
            ko_bans += replay(&mut gnugo, game, &mut rng);
        }
    }
    assert!(ko_bans > GAMES, "only {ko_bans} positions had a ko ban");
}

/// Plays a random game, then compares every position. Returns how many had a ko ban.
fn replay(gnugo: &mut Engine, mut game: Game, rng: &mut Xoshiro256PlusPlus) -> usize {
    gnugo.ask(&format!("boardsize {}", game.size()));
    gnugo.ask("clear_board");
    let (mut positions, mut ko_bans) = (Vec::new(), 0);
    // GNU Go remembers at most 500 moves.
    for _ in 0..(2 * game.size().area() + 40).min(490) {
        let color = game.to_move();
        let (legal, ko) = game.legal_and_ko_points(color);
        let point = legal.iter().choose(rng).filter(|_| rng.random_bool(0.97));
        let mv = point.map_or(Move::Pass, Move::Play);
        game.play(color, mv).unwrap();
        gnugo.send(&format!("all_legal {color}\nplay {color} {mv}"));
        gnugo.send("list_stones black\ncaptures black\nlist_stones white\ncaptures white");
        positions.push((legal, *game.board(), Color::BOTH.map(|color| game.captures(color))));
        ko_bans += usize::from(!ko.is_empty());
    }

    let mut reply = || gnugo.reply().strip_prefix('=').expect("GNU Go refused").trim().to_owned();
    let points = |text: String| {
        text.split_whitespace().map(|w| w.parse::<common::go::Point>().unwrap()).collect::<Points>()
    };
    for (number, (legal, board, captures)) in positions.into_iter().enumerate() {
        let moves =
            || game.moves().take(number).map(|(_, mv)| format!("{mv} ")).collect::<String>();
        assert_eq!(
            points(reply()),
            legal,
            "{:?} on size {} after {}",
            game.rules,
            game.size(),
            moves()
        );
        reply();
        for color in Color::BOTH {
            assert_eq!(points(reply()), board.stones(color), "after {}", moves());
            assert_eq!(reply(), captures[color as usize].to_string(), "after {}", moves());
        }
    }
    ko_bans
}
