//! Games of the weights against themselves, with every position labelled.

use common::game::{Game, Record};
use common::model::Stop;
use common::reversi::Position;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use reversi_proto::player::{Certainty, Limits, Player};
use reversi_proto::reversi::Reversi;

use super::samples::Sample;

/// Most positions in a search follow a bad move, so the games must have some too. Each side of a
/// game draws its chance of a random move from these.
const RANDOM_MOVE_CHANCES: [f64; 6] = [0.03, 0.05, 0.1, 0.1, 0.2, 0.3];
/// A side that is further behind than this makes none, which keeps the games close.
const MOST_STRAYING_DEFICIT: f32 = 3.0;
const MOST_RANDOM_OPENING_MOVES: usize = 20;

#[derive(Clone, Copy)]
pub struct Style {
    pub depth: u32,
    /// With this many empty squares or fewer, positions are solved.
    pub solved_empties: u32,
    /// The share of a label that is the position's own search. The rest is the next position's
    /// label, as in TD(λ), unless the move was random.
    pub trust: f32,
}

pub fn play(player: &mut Reversi, style: Style, games: usize, seed: u64) -> Vec<Sample> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..games).flat_map(|_| game(player, style, &mut rng)).collect()
}

fn game(player: &mut Reversi, style: Style, rng: &mut impl Rng) -> Vec<Sample> {
    let chances =
        [(); 2].map(|()| RANDOM_MOVE_CHANCES[rng.random_range(0..RANDOM_MOVE_CHANCES.len())]);
    let opening = rng.random_range(8..=MOST_RANDOM_OPENING_MOVES);
    let mut record = Record::<Position>::default();
    // Each position with its search's score, and how much of its label that is.
    let mut searched: Vec<(Sample, f32)> = Vec::new();
    while let Some(&random) = record.position().moves().choose(rng) {
        let position = *record.position();
        let board = position.board();
        let depth = (board.empties().count_ones() > style.solved_empties).then_some(style.depth);
        let analysis =
            player.search(&record, Limits { depth, ..Limits::default() }, Stop::NEVER, &mut |_| {});
        let best = &analysis.lines[0];
        let is_tempted =
            searched.len() < opening || rng.random_bool(chances[position.to_move() as usize]);
        let strays = is_tempted && best.score >= -MOST_STRAYING_DEFICIT;
        let mv = if strays { random } else { best.moves[0] };
        let stands_alone =
            best.certainty == Certainty::Proven || (mv != best.moves[0] && style.trust > 0.0);
        searched.push((
            Sample { board, discs: best.score },
            if stands_alone { 1.0 } else { style.trust },
        ));
        record.play(mv).expect("both choices are legal");
    }

    let mut next = record.position().board().final_margin() as f32;
    let label = |(sample, trust): (Sample, f32)| {
        next = trust * sample.discs - (1.0 - trust) * next;
        Sample { discs: next, ..sample }
    };
    searched.into_iter().rev().map(label).collect()
}
