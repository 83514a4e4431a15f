//! Fits Jungle's evaluation to its own games, from weights that only count animals and steps.
//!
//! Each round plays games with the last round's weights. Then the weights are fitted, by logistic
//! regression, to a blend of each quiet position's searched score and its game's result.

use std::num::NonZeroUsize;

use anyhow::Result;
use common::games::jungle::Jungle;
use common::model::{Playable, Record, Seat, Stop};
use indicatif::ProgressIterator;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use reversi_proto::alpha_beta::{Heuristics, UNIT};
use reversi_proto::folk::jungle::{Hunter, Weights};
use reversi_proto::player::Limits;
use reversi_proto::strategy::Strategy;

const TABLE_BYTES: usize = 1 << 17;
/// A game opens with this many random moves, and later has one now and then.
const RANDOM_MOVES: usize = 10;
const SLIP_CHANCE: f64 = 0.02;
/// A game is called a draw after this many moves without a capture.
const PATIENCE: u8 = 70;
/// An evaluation of this much makes the odds of winning e to 1.
const SCALE: f32 = 200.0;
/// The part of a target that is the game's result.
const RESULT_SHARE: f32 = 0.3;
/// The rounds whose games are fitted to.
const KEPT_ROUNDS: usize = 4;
const EPOCHS: usize = 12;
const BATCH: usize = 256;
/// Adam's first step, which falls to nothing, and how much of its two averages it keeps.
const STRIDE: f32 = 0.6;
const KEPT: [f32; 2] = [0.9, 0.999];
/// How hard each weight is drawn to its plain value, against the gradient of a position.
const PULL: f32 = 1e-6;

#[derive(clap::Args)]
pub struct Options {
    /// Rounds of playing and fitting
    #[arg(long, default_value_t = 8)]
    rounds: usize,
    /// Games in a round
    #[arg(long, default_value_t = 1500)]
    games: usize,
    /// The depth of the searches
    #[arg(long, default_value_t = 4)]
    depth: u32,
}

/// A position, and the side to move's chance of winning.
type Sample = (Jungle, f32);

fn chance(evaluation: f32) -> f32 {
    1.0 / (1.0 + (-evaluation / SCALE).exp())
}

/// Prints the weights as Rust, and their score against the plain weights and the engine's.
pub fn tune(options: &Options) -> Result<()> {
    let (mut weights, mut rounds) = (Weights::plain(), Vec::<Vec<Sample>>::new());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in (0..options.rounds).progress() {
        let seeds: Vec<u64> = (0..options.games).map(|_| rng.random()).collect();
        let games =
            seeds.into_par_iter().map(|seed| play([&weights; 2], options.depth, seed, SLIP_CHANCE));
        rounds.push(games.map(|game| Ok(game?.1)).collect::<Result<Vec<_>>>()?.concat());
        let mut samples = rounds[rounds.len().saturating_sub(KEPT_ROUNDS)..].concat();
        weights = fit(&weights, &mut samples, &mut rng);
    }

    let mut rest = &weights.0[..];
    for (meaning, count, width) in Weights::PARTS {
        println!("        // {meaning}");
        for line in rest.split_off(..count).unwrap_or_default().chunks(width) {
            println!(
                "       {}",
                line.iter().map(|weight| format!("{weight:5},")).collect::<String>()
            );
        }
    }
    let pairs = options.games.div_ceil(5);
    for (name, rival) in [("the plain weights", Weights::plain()), ("the engine's", Weights::TUNED)]
    {
        let points = (0..pairs as u64).into_par_iter().map(|seed| {
            let as_black = play([&weights, &rival], options.depth, seed, 0.0)?.0;
            Ok(as_black + 1.0 - play([&rival, &weights], options.depth, seed, 0.0)?.0)
        });
        let share = 50.0 * points.sum::<Result<f32>>()? / pairs.max(1) as f32;
        eprintln!("These scored {share:.1}% in {} games against {name}", 2 * pairs);
    }
    Ok(())
}

/// Black's points in one game, and its quiet positions.
fn play(
    sides: [&Weights; 2],
    depth: u32,
    seed: u64,
    slip_chance: f64,
) -> Result<(f32, Vec<Sample>)> {
    let player = |side: usize| Hunter::new(sides[side].clone(), NonZeroUsize::MIN, TABLE_BYTES);
    let (mut players, mut rng) =
        ([player(0)?, player(1)?], Xoshiro256PlusPlus::seed_from_u64(seed));
    let (mut record, mut samples) = (Record::new(Jungle::default()), Vec::new());
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    while record.standing().is_none() && record.position().quiet_moves() < PATIENCE {
        let position = *record.position();
        if record.moves().len() < RANDOM_MOVES || rng.random_bool(slip_chance) {
            record.push(*position.moves().choose(&mut rng).expect("the game goes on"))?;
            continue;
        }
        let player = &mut players[position.seat_to_move().index()];
        let best = player.search(&record, limits, Stop::NEVER, &mut |_| {}).lines.swap_remove(0);
        record.push(best.moves[0])?;
        let is_quiet =
            |position: &Jungle| position.quiet_moves() > 0 && !Weights::is_threatened(position);
        if is_quiet(record.position()) && !Weights::is_threatened(&position) {
            samples.push((position, chance(best.score * UNIT as f32)));
        }
    }
    let winner = record.standing().and_then(|standing| standing.winner());
    let points = |seat| winner.map_or(0.5, |winner| f32::from(winner == seat));
    for (position, target) in &mut samples {
        *target += RESULT_SHARE * (points(position.seat_to_move()) - *target);
    }
    Ok((points(Seat::BLACK), samples))
}

/// Minimises the cross-entropy with Adam.
fn fit(start: &Weights, samples: &mut [Sample], rng: &mut Xoshiro256PlusPlus) -> Weights {
    let (mut weights, plain) = (start.0.map(f32::from), Weights::plain().0.map(f32::from));
    let (mut means, mut squares) = ([0.0; Weights::COUNT], [1e-4; Weights::COUNT]);
    for epoch in 0..EPOCHS {
        samples.shuffle(rng);
        let stride = STRIDE * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
        for batch in samples.chunks_exact(BATCH) {
            let mut slopes = [0.0; Weights::COUNT];
            for (position, target) in batch {
                let mut sum = 0.0;
                Weights::each_feature(position, |number, sign| {
                    sum += sign as f32 * weights[number]
                });
                let error = (chance(sum) - target) / BATCH as f32;
                Weights::each_feature(position, |number, sign| {
                    slopes[number] += sign as f32 * error
                });
            }
            for (number, weight) in weights.iter_mut().enumerate() {
                let slope: f32 = slopes[number] + PULL * (*weight - plain[number]);
                means[number] += (1.0 - KEPT[0]) * (slope - means[number]);
                squares[number] += (1.0 - KEPT[1]) * (slope * slope - squares[number]);
                *weight -= stride * means[number] / (f32::sqrt(squares[number]) + 1e-4);
            }
        }
    }
    Weights(weights.map(|weight| weight.round() as i16))
}
