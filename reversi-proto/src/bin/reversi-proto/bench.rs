//! The search's speed, and a signature of its behaviour.

use std::io::{self, Write};
use std::time::Instant;

use common::game::{Game, Record};
use common::model::Stop;
use common::reversi::Position;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use reversi_proto::player::Player;
use reversi_proto::reversi::Reversi;

use crate::problems::Allowance;

const POSITIONS: usize = 12;
/// Each part's name, empty squares and depth.
const PARTS: [(&str, u32, Option<u32>); 2] = [("midgame", 40, Some(14)), ("endgame", 20, None)];

/// Searches positions of random games. On one thread, the signature is the same on every machine;
/// a change that is meant to leave the search's behaviour alone leaves it alone.
pub fn run(player: &mut Reversi, allowance: Allowance, mut out: impl Write) -> io::Result<()> {
    let (mut rng, mut signature) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for (name, empties, depth) in PARTS {
        let records: Vec<_> = (0..POSITIONS).map(|_| random_game(empties, &mut rng)).collect();
        let start = Instant::now();
        let allowance = Allowance { depth: allowance.depth.or(depth), ..allowance };
        let search = |game| player.search(game, allowance.limits(), Stop::NEVER, &mut |_| {}).nodes;
        let nodes: u64 = records.iter().map(search).sum();
        writeln!(out, "{name} nodes/s {:.0}", nodes as f64 / start.elapsed().as_secs_f64())?;
        signature += nodes;
    }
    writeln!(out, "signature {signature}")
}

fn random_game(empties: u32, rng: &mut Xoshiro256PlusPlus) -> Record<Position> {
    let mut record = Record::<Position>::default();
    while record.position().board().empties().count_ones() > empties
        && let Some(&mv) = record.position().moves().choose(rng)
    {
        record.play(mv).expect("it is one of the legal moves");
    }
    record
}
