//! The engine against plain twins that know only the rules.

mod play;
mod proofs;
mod state;

use boyi_engine::player::{Analysis, Limits};
use boyi_engine::strategy::Strategy;
use boyi_gomoku::{Gomoku, Weights};
use common::games::gomoku::{Move, Position, Rule, Size};
use common::model::{Playable, Record, Stop};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

fn position(rule: Rule, text: &str) -> Position {
    Position::new(rule, Size::USUAL).read_position(text).unwrap()
}

fn player(nodes: u64) -> Gomoku {
    let start = Position::new(Rule::Freestyle, Size::USUAL);
    let mut player = Gomoku::new(start, Weights::built_in(), 1 << 20).unwrap();
    player.most_nodes = Some(nodes);
    player
}

fn search(player: &mut Gomoku, position: &Position, limits: Limits) -> Analysis<Position> {
    player.search(&Record::new(position.clone()), limits, Stop::NEVER, &mut |_| {})
}

/// The position after so many random moves, or after fewer if the game would have to end.
fn scattered(mut position: Position, stones: usize, rng: &mut Xoshiro256PlusPlus) -> Position {
    for _ in 0..stones {
        let moves: Vec<Move> = position.moves();
        let mut tries = moves.sample(rng, 8).map(|&mv| position.after(mv));
        match tries.find(|next| next.standing().is_none()) {
            Some(next) => position = next,
            None => break,
        }
    }
    position
}
