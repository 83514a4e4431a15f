//! Network files, features and inference.

mod built_in;
mod features;
mod files;
mod inference;
mod writer;

use common::go::{Game, Move, Rules, Size};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

/// A game of random legal moves that covers about half of the board.
fn random_game(side: usize, rules: Rules) -> Game {
    random_game_on(Size::new(side).unwrap(), rules)
}

fn random_game_on(size: Size, rules: Rules) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(size.side() as u64);
    let mut game = Game::new(size, rules, 6.5);
    for _ in 0..size.area() / 2 {
        let point = game.legal_and_ko_points(game.to_move()).0.iter().choose(&mut rng);
        game.play(game.to_move(), point.map_or(Move::Pass, Move::Play)).unwrap();
    }
    game
}
