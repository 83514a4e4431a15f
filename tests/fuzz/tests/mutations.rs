//! The fuzzers' checks, on every seed and on a fixed sample of damaged ones.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

/// What often matters to a parser.
const TOKENS: [&str; 16] = [
    "",
    "\n",
    "\r",
    " ",
    "(",
    ")",
    "[",
    "]",
    ";",
    "\\",
    "-1",
    "0",
    "4294967296",
    "1e309",
    "\u{feff}",
    "围",
];

fn holds(target: &str, cases: u32, check: fn(&[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(target);
    let mut seeds: Vec<Vec<u8>> =
        fs::read_dir(folder).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    seeds.sort();
    seeds.iter().for_each(|seed| check(seed));

    let token = select(&TOKENS[..]).prop_map(|token| token.as_bytes().to_vec());
    let byte = prop_oneof![b' '..=b'~', any::<u8>()].prop_map(|byte| vec![byte]);
    let edit = (any::<Index>(), 0_usize..4, prop_oneof![token, byte]);
    let damaged =
        (select(seeds), prop::collection::vec(edit, 1..5)).prop_map(|(mut bytes, edits)| {
            for (place, removed, added) in edits {
                let start = place.index(bytes.len() + 1);
                bytes.splice(start..(start + removed).min(bytes.len()), added);
            }
            bytes
        });
    let rng_seed = RngSeed::Fixed(1);
    let config =
        ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() };
    let outcome = TestRunner::new(config).run(&damaged, |bytes| {
        check(&bytes);
        Ok(())
    });
    assert!(outcome.is_ok(), "{outcome:?}");
}

#[test]
fn gtp() {
    holds("gtp", 500, boyi_fuzz::gtp);
}

#[test]
fn nboard() {
    holds("nboard", 1000, boyi_fuzz::nboard);
}

#[test]
fn gomocup() {
    holds("gomocup", 1000, boyi_fuzz::gomocup);
}

#[test]
fn sgf() {
    holds("sgf", 5000, boyi_fuzz::sgf);
}

#[test]
fn records() {
    holds("records", 5000, boyi_fuzz::records);
}

#[test]
fn gomoku_records() {
    holds("gomoku_records", 5000, boyi_fuzz::gomoku_records);
}

#[test]
fn positions() {
    holds("positions", 5000, boyi_fuzz::positions);
}

#[test]
fn network() {
    holds("network", 1000, boyi_fuzz::network);
}

#[test]
fn queries() {
    holds("queries", 1500, boyi_fuzz::queries);
}

#[test]
fn config() {
    holds("config", 1500, boyi_fuzz::config);
}
