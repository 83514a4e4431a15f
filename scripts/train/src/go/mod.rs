//! Data for distilling a Go network: a teacher or the built-in network plays, and each position is model-labelled
//! with the teacher's own policy, value, score and ownership.

mod record;
mod selfplay;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use common::go::Size;
use gtp_go::net::{Description, Network, Runner};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::shards;

/// The board of each shard, in rotation. Shards hold about equally many points, so this is also
/// how training time is shared out. Small boards teach the most fighting for their cost.
const SIDES: [usize; 40] = [
    9, 19, 13, 9, 19, 7, 9, 19, 11, 9, 19, 13, 9, 19, 15, 9, 19, 5, 13, 10, //
    9, 19, 13, 9, 19, 8, 9, 19, 12, 9, 19, 13, 9, 17, 6, 7, 19, 14, 9, 0,
];
/// These take turns at the `0` above.
const RARE_SIDES: [usize; 5] = [4, 16, 3, 18, 2];
const POINTS_PER_SHARD: usize = 400_000;
/// Tiny boards have few positions to learn.
const MOST_POSITIONS_PER_SHARD: usize = 8_000;

#[derive(clap::Args)]
pub struct Options {
    /// The KataGo network that plays and labels
    #[arg(long)]
    teacher: PathBuf,
    /// The folder for the shards; those already there are kept
    #[arg(long)]
    out: PathBuf,
    /// How many shards there are to be
    #[arg(long)]
    shards: u64,
}

pub fn generate(options: &Options) -> Result<()> {
    let teacher = Description::open(&options.teacher)
        .with_context(|| format!("cannot load {}", options.teacher.display()))?;
    let teacher = Arc::new(Network::new(teacher));
    let networks = [teacher, Arc::new(Network::new(Description::built_in()))];
    shards::fill(&options.out, options.shards, |number| shard(&networks, number)).map(drop)
}

/// `networks` are the teacher and the student.
fn shard(networks: &[Arc<Network>; 2], number: u64) -> Vec<u8> {
    let (round, turn) = (number as usize / SIDES.len(), number as usize % SIDES.len());
    let side = if SIDES[turn] == 0 { RARE_SIDES[round % RARE_SIDES.len()] } else { SIDES[turn] };
    let size = Size::new(side).expect("the tables hold valid sizes");
    let wanted = (POINTS_PER_SHARD / size.area()).min(MOST_POSITIONS_PER_SHARD);

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(number);
    let (mut encoder, mut runners) = (networks[0].encoder(), networks.clone().map(Runner::new));
    let (mut bytes, mut positions) = (record::header(size), 0);
    while positions < wanted {
        selfplay::play(size, &mut encoder, &mut runners, &mut rng, |features, prediction| {
            record::append(&mut bytes, features, prediction);
            positions += 1;
        });
    }
    bytes
}
