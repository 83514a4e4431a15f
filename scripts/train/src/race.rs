//! Tunes the evaluation of Chinese checkers or Halma by matches, with Spall's SPSA. Two opposite
//! shakes of the weights take every other seat, and the weights move towards the one with less way
//! left at the end, which says more than who won.

use std::num::NonZeroUsize;

use anyhow::Result;
use common::games::race::{Kind, Race};
use common::games::{chinese_checkers, halma};
use common::model::{Playable, Presented, Record, Seat, Stop};
use indicatif::ProgressIterator;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use reversi_proto::folk::race::{Runner, Weights};
use reversi_proto::player::Limits;
use reversi_proto::strategy::Strategy;

/// For each weight, in hundredths of a step.
const SHAKES: [f64; 8] = [30.0, 4.0, 15.0, 15.0, 25.0, 15.0, 20.0, 30.0];
/// The part of its shake by which a usual lead moves a weight at first; this falls to nothing.
const STRIDE: f64 = 0.1;
const RANDOM_TURNS: usize = 6;
const TABLE_BYTES: usize = 1 << 15;

#[derive(clap::Args)]
pub struct Options {
    /// Tune Halma on a board of this size, and not Chinese checkers
    #[arg(long, value_name = "SIZE")]
    halma: Option<usize>,
    /// How many play
    #[arg(long, default_value_t = 2)]
    players: usize,
    /// Pairs of games to tune with; a fifth as many then measure the result
    #[arg(long, default_value_t = 1000)]
    pairs: usize,
    /// The depth of the searches
    #[arg(long, default_value_t = 2)]
    depth: u32,
}

/// Starts from the engine's weights, and prints new ones with their lead over those.
pub fn tune(options: &Options) -> Result<()> {
    match options.halma {
        Some(size) => tune_from(halma::start(size, options.players)?, options),
        None => tune_from(chinese_checkers::start(options.players, false)?, options),
    }
}

fn tune_from<K: Kind>(start: Race<K>, options: &Options) -> Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut present = Weights::tuned(start.position().board());
    let mut values = present.each_mut().map(|weight| f64::from(*weight));
    let rounded = |values: [f64; 8]| {
        let mut weights = present;
        weights.each_mut().into_iter().zip(values).for_each(|(to, x)| *to = x.round() as i32);
        weights
    };
    let mut squares = 0.0;
    for pair in (0..options.pairs).progress() {
        let shakes = SHAKES.map(|shake| if rng.random() { shake } else { -shake });
        let sides =
            [1.0, -1.0].map(|by| rounded(std::array::from_fn(|i| values[i] + by * shakes[i])));
        let lead = play_pair(start, sides, options.depth, &mut rng)?;
        squares += lead * lead;
        let usual_lead = (squares / (pair + 1) as f64).sqrt().max(1.0);
        let stride = STRIDE * (1.0 - pair as f64 / options.pairs as f64) * lead / usual_lead;
        values.iter_mut().zip(shakes).for_each(|(value, shake)| *value += stride * shake);
    }

    let (tuned, pairs) = (rounded(values), options.pairs.div_ceil(5));
    let leads =
        (0..pairs).progress().map(|_| play_pair(start, [tuned, present], options.depth, &mut rng));
    let lead = leads.sum::<Result<f64>>()? / pairs.max(1) as f64;
    println!(
        "{tuned:#?}\nled the engine's weights by {lead:.1} in way left, in {} games",
        2 * pairs
    );
    Ok(())
}

/// How much less way the first side has left, for each seat, after one random opening played both ways.
fn play_pair<K: Kind>(
    start: Race<K>,
    sides: [Weights; 2],
    depth: u32,
    rng: &mut impl Rng,
) -> Result<f64> {
    let opening = (0..RANDOM_TURNS).fold(start, |race, _| {
        race.after(*race.opening_moves().choose(rng).expect("no game is so short"))
    });
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let runner = |weights| Runner::with_weights(start, weights, NonZeroUsize::MIN, TABLE_BYTES);
    let mut lead = 0.0;
    for first in 0..2 {
        let side = |seat: Seat| (seat.index() + first) % 2;
        let (mut players, mut record) =
            ([runner(sides[0])?, runner(sides[1])?], Record::new(opening));
        while record.standing().is_none() {
            let player = &mut players[side(record.position().seat_to_move())];
            let analysis = player.search(&record, limits, Stop::NEVER, &mut |_| {});
            record.play_for(None, analysis.lines[0].moves[0])?;
        }
        for seat in Seat::all(start.seats()) {
            let way = f64::from(record.position().position().way_left(seat));
            lead += if side(seat) == 0 { -way } else { way };
        }
    }
    Ok(lead / start.seats() as f64)
}
