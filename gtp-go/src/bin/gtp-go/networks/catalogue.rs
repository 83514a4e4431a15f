//! The networks that can be downloaded, and which of them suits this CPU.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow};
use common::go::{Game, Rules, Size};
use gtp_go::engine::{DEFAULT_KOMI, Settings};
use gtp_go::net::{Description, Evaluator, Network, Passes, Runner};

/// The name of the network inside the program.
pub const BUILT_IN: &str = "builtin";

/// A published network.
#[cfg_attr(not(feature = "download"), expect(dead_code))]
pub struct Entry {
    pub name: &'static str,
    pub about: &'static str,
    /// Where it is published.
    pub folder: &'static str,
    pub file: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

const TEST_MODELS: &str =
    "https://raw.githubusercontent.com/lightvector/KataGo/v1.16.4/cpp/tests/models";

const SMALL: Entry = Entry {
    name: "b6c96",
    about: "KataGo's smallest",
    folder: TEST_MODELS,
    file: "g170-b6c96-s175395328-d26788732.bin.gz",
    bytes: 3_827_339,
    sha256: "f5d32604e3675c480c7c8f6aa579a1ea857135628a0afccc8fa56330fbacd38d",
};
const MEDIUM: Entry = Entry {
    name: "b10c128",
    about: "for a slow computer, or for fast games",
    folder: TEST_MODELS,
    file: "g170e-b10c128-s1141046784-d204142634.bin.gz",
    bytes: 11_138_361,
    sha256: "1a8e05a4ea3fca20dab79410cbb566c760767fcdd2fa0b701cfe259a84cc8b04",
};
const KATRAIN: Entry = Entry {
    name: "b10c384h6nbttflrs",
    about: "the strongest in our matches; it also comes with KaTrain",
    folder: "https://github.com/lightvector/KataGo/releases/download/v1.17.1",
    file: "b10c384h6nbttflrs.bin.gz",
    bytes: 38_245_488,
    sha256: "0ba27eced5180b3e3d0b898b280c541112989765e789d1eb6cd0d31b2b2c1229",
};
const LARGE: Entry = Entry {
    name: "b28c512nbt",
    about: "for slow analysis, as a second opinion",
    folder: "https://media.katagotraining.org/uploaded/networks/models/kata1",
    file: "kata1-b28c512nbt-s8209287936-d4596492266.bin.gz",
    bytes: 271_379_670,
    sha256: "98cc831c49753972f5afb8e2132d6bcfcecaddaf479f1021c46ab722322e77da",
};

/// From the fastest to the slowest.
pub const ALL: [&Entry; 4] = [&SMALL, &MEDIUM, &KATRAIN, &LARGE];

/// About how many of the built-in network's evaluations take as long as one of `KATRAIN`'s.
const KATRAIN_COST: f64 = 25.0;
/// `KATRAIN` is chosen if it gets this many visits in a move's default time.
const ENOUGH_VISITS: f64 = 20.0;

pub fn find(name: &str) -> Result<&'static Entry> {
    ALL.into_iter().find(|entry| entry.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names = ALL.map(|entry| entry.name).join(", ");
        anyhow!("no network is called {name:?}; the names are {BUILT_IN}, {names}")
    })
}

/// Times this CPU, and chooses the network for it.
pub fn suitable(threads: NonZeroUsize) -> &'static Entry {
    let network = Arc::new(Network::new(Description::built_in()));
    let game = Game::new(Size::MAX, Rules::CHINESE, DEFAULT_KOMI);
    let features = network.encoder().encode(&game, Passes::AsPlayed);
    let mut runner = Runner::new(network);
    let time_one = |_| {
        let start = Instant::now();
        runner.evaluate(&features);
        start.elapsed().as_secs_f64()
    };
    let seconds = (0..20).map(time_one).fold(f64::INFINITY, f64::min);
    for_speed(threads.get() as f64 / seconds)
}

/// `speed` is the built-in network's evaluations a second on 19x19, by all threads together.
fn for_speed(speed: f64) -> &'static Entry {
    let visits = speed * Settings::DEFAULT_MOVE_TIME.as_secs_f64() / KATRAIN_COST;
    if visits >= ENOUGH_VISITS { &KATRAIN } else { &MEDIUM }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slow_machine_gets_the_smaller_network() {
        assert_eq!(for_speed(100.0).name, "b10c128");
        assert_eq!(for_speed(400.0).name, "b10c384h6nbttflrs");
    }
}
