//! What the games' players share: alpha-beta, tables of solved games, and levels.

mod alpha_beta;
mod levels;
mod tablebase;

use common::model::{Playable, Record};
use rand::Rng;
use rand::seq::IndexedRandom;

/// A game of this many random moves, or fewer if it ends.
fn random_game<G: Playable>(start: G, moves: usize, rng: &mut impl Rng) -> Record<G> {
    let mut record = Record::new(start);
    while record.moves().len() < moves && record.standing().is_none() {
        record.push(*record.position().moves().choose(rng).unwrap()).unwrap();
    }
    record
}
