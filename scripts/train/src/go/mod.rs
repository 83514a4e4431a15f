//! Data for distilling a Go network: a teacher and its student play, and some positions are
//! model-labelled with the teacher's own policy, value, score and ownership.

mod fights;
mod record;
mod selfplay;
mod starts;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use common::go::Size;
use gtp_go::net::accelerator::{Channels, Convolution};
use gtp_go::net::{Description, Network, Runner};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::shards;

/// The board of each shard, in rotation. Shards hold about equally many points, so this is also
/// how training time is shared out.
const SIDES: [usize; 20] =
    [9, 19, 13, 19, 19, 19, 19, 0, 19, 19, 9, 19, 13, 19, 19, 19, 19, 0, 19, 19];
/// These take turns at the `0`s above.
const OTHER_SIDES: [usize; 24] =
    [7, 11, 9, 15, 8, 12, 9, 5, 10, 7, 9, 17, 6, 11, 9, 14, 4, 16, 7, 9, 12, 3, 18, 2];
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
    /// Leave out the shards before this number
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// The network that moves in the positions left unlabelled [default: the built-in one]
    #[arg(long)]
    student: Option<PathBuf>,
    /// How many positions in ten are labelled; a student shown most of a few games learns them by heart
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=10))]
    tenths: u8,
    /// Another seed gives other games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Do without Intel's matrix unit, which labels faster but only to two or three digits
    #[arg(long)]
    no_amx: bool,
}

fn open(path: &Path) -> Result<Description> {
    Description::open(path).with_context(|| format!("cannot load {}", path.display()))
}

pub fn print_layers(network: &Path) -> Result<()> {
    Ok(io::stdout().write_all(&serde_json::to_vec(&open(network)?)?)?)
}

pub fn generate(options: &Options) -> Result<()> {
    let student = options.student.as_deref().map_or_else(|| Ok(Description::built_in()), open)?;
    let amx = boyi_convolve::has_amx() && !options.no_amx;
    let pack =
        |file| if amx { Network::accelerated(file, on_matrix_unit) } else { Network::new(file) };
    let networks = [open(&options.teacher)?, student].map(pack).map(Arc::new);
    let make = |number| shard(&networks, options, number);
    shards::fill(&options.out, options.first..options.shards, make).map(drop)
}

fn on_matrix_unit(taps: &[[Vec<Channels>; 9]]) -> Convolution {
    let kernel = boyi_convolve::Kernel::new(taps);
    Box::new(move |size, input, output, add| {
        kernel.run([size.width(), size.height()], input, output, add);
    })
}

/// `networks` are the teacher and the student.
fn shard(networks: &[Arc<Network>; 2], options: &Options, number: u64) -> Vec<u8> {
    let side = match SIDES[number as usize % SIDES.len()] {
        0 => OTHER_SIDES[number as usize / (SIDES.len() / 2) % OTHER_SIDES.len()],
        side => side,
    };
    let size = Size::new(side).expect("the tables hold valid sizes");
    let wanted = (POINTS_PER_SHARD / size.area()).min(MOST_POSITIONS_PER_SHARD);

    let [teacher, student] = networks.clone().map(Runner::new);
    let mut table = selfplay::Table {
        encoder: networks[0].encoder(),
        teacher,
        student,
        rng: Xoshiro256PlusPlus::seed_from_u64(options.seed.rotate_left(24) ^ number),
        label_chance: f64::from(options.tenths) / 10.0,
        shard: record::header(size),
        positions: 0,
    };
    while table.positions < wanted {
        table.play(size);
    }
    table.shard
}

#[cfg(test)]
mod tests {
    use common::go::{Game, Rules};
    use gtp_go::net::{Evaluator, Features, Passes, Prediction};

    use super::*;

    /// Fights on three boards, each with the engine's prediction and then the matrix unit's.
    /// On a CPU without the unit, its plain twin runs.
    fn both_ways(description: Description) -> [(Features, [Prediction; 2]); 3] {
        let plain = Arc::new(Network::new(description.clone()));
        let fast = Arc::new(Network::accelerated(description, on_matrix_unit));
        let (mut encoder, mut runners) = (plain.encoder(), [plain, fast].map(Runner::new));
        [19, 7, 12].map(|side| {
            let board =
                fights::board(Size::new(side).unwrap(), &mut Xoshiro256PlusPlus::seed_from_u64(1));
            let game = Game::from_position(board, common::Color::Black, Rules::CHINESE, 7.5);
            let features = encoder.encode(&game, Passes::AsPlayed);
            let predictions = runners.each_mut().map(|runner| runner.evaluate(&features));
            assert_ne!(predictions[0], predictions[1]);
            (features, predictions)
        })
    }

    #[test]
    fn the_matrix_unit_labels_as_the_engine_does() {
        // The error grows with depth. This former student lies between b6c96 and b10c128 in that.
        let teacher = include_bytes!("../../../../tests/fixtures/go-8x64.bin.gz");
        for (features, predictions) in both_ways(Description::read(&teacher[..]).unwrap()) {
            let [expected, got] = predictions.map(|p| [p.policy_logits, p.ownership].concat());
            for (got, expected) in got.into_iter().zip(expected) {
                assert!((got - expected).abs() < 0.2, "{got} is not {expected}: {}", features.size);
            }
        }
    }

    #[test]
    fn the_built_in_student_plays_alike_on_the_matrix_unit() {
        for (features, predictions) in both_ways(Description::built_in()) {
            let [expected, got] = predictions.map(|prediction| prediction.policy(&features));
            for ((mv, got), (_, expected)) in got.into_iter().zip(expected) {
                assert!((got - expected).abs() < 0.05, "{mv}: {got} is not {expected}");
            }
        }
    }
}
