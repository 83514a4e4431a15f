//! Tunes Double-step's evaluation by matches, with Spall's SPSA: all costs are shaken at once,
//! the two opposite shakes play each other, and the costs move towards the winner.

use anyhow::Result;
use common::Color;
use common::double_step::DoubleStep;
use common::game::{Game, Outcome, Record};
use common::model::Stop;
use indicatif::ProgressIterator;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use reversi_proto::folk::double_step::{Costs, Racer};
use reversi_proto::player::{Limits, Player};

/// In hundredths of a step.
const SHAKE: f64 = 20.0;
/// How far a won pair of games moves each cost at first; this falls to nothing.
const STRIDE: f64 = 1.5;
const RANDOM_TURNS: usize = 4;
const TABLE_BYTES: usize = 1 << 18;

#[derive(clap::Args)]
pub struct Options {
    /// Pairs of games to tune with; a fifth as many then measure the result
    #[arg(long, default_value_t = 4000)]
    pairs: usize,
    /// The depth of the searches
    #[arg(long, default_value_t = 2)]
    depth: u32,
}

/// Starts from the engine's costs, and prints new ones with their score against those.
pub fn tune(options: &Options) -> Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut costs = Costs::TUNED.0.map(f64::from);
    let rounded = |costs: [f64; _]| Costs(costs.map(|cost| cost.round() as i32));
    for pair in (0..options.pairs).progress() {
        let signs = costs.map(|_| if rng.random() { 1.0 } else { -1.0 });
        let shaken =
            [SHAKE, -SHAKE].map(|by| rounded(std::array::from_fn(|i| costs[i] + by * signs[i])));
        let stride = STRIDE
            * (1.0 - pair as f64 / options.pairs as f64)
            * play_pair(shaken, options.depth, &mut rng)?;
        costs.iter_mut().zip(signs).for_each(|(cost, sign)| *cost += stride * sign);
    }

    let (tuned, pairs) = (rounded(costs), options.pairs.div_ceil(5));
    let results =
        (0..pairs).progress().map(|_| play_pair([tuned, Costs::TUNED], options.depth, &mut rng));
    let share = 50.0 + 50.0 * results.sum::<Result<f64>>()? / pairs.max(1) as f64;
    Costs::NAMES.iter().zip(tuned.0).for_each(|(name, cost)| println!("{cost:5}  {name}"));
    println!("{tuned:?} scored {share:.1}% in {} games against the engine's costs", 2 * pairs);
    Ok(())
}

/// The first side's result from one random opening with both colours: from -1 to 1.
fn play_pair(sides: [Costs; 2], depth: u32, rng: &mut impl Rng) -> Result<f64> {
    let mut opening = Record::<DoubleStep>::default();
    for _ in 0..RANDOM_TURNS {
        opening.play(*opening.position().moves().choose(rng).expect("no game is so short"))?;
    }
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let mut result = 0.0;
    for first in Color::BOTH {
        let mut players = [Racer::new(sides[0], TABLE_BYTES)?, Racer::new(sides[1], TABLE_BYTES)?];
        let mut record = opening.clone();
        while record.outcome().is_none() {
            let player = &mut players[usize::from(record.position().to_move() != first)];
            record
                .play(player.search(&record, limits, Stop::NEVER, &mut |_| {}).lines[0].moves[0])?;
        }
        if let Some(Outcome::Win(winner)) = record.outcome() {
            result += if winner == first { 0.5 } else { -0.5 };
        }
    }
    Ok(result)
}
