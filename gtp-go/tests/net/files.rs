//! Reading network files, whole and damaged.

use std::io::Write;
use std::sync::Arc;

use common::go::Rules;
use flate2::Compression;
use flate2::write::GzEncoder;
use gtp_go::net::{Description, Evaluator, Network, Passes, Runner};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::random_game;
use crate::writer::network;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    Description::read(bytes.as_ref()).map(drop).unwrap_err().to_string()
}

fn text(format: usize) -> String {
    String::from_utf8(network(format, false)).unwrap()
}

#[test]
fn text_binary_and_compressed_files_give_the_same_network() {
    for format in 8..=17 {
        let expected = Description::read(&network(format, true)[..]).unwrap();
        let windows_text = text(format).replace('\n', "\r\n").into();
        for bytes in [gzip(&network(format, true)), gzip(text(format).as_bytes()), windows_text] {
            assert!(Description::read(&bytes[..]).unwrap() == expected, "format {format}");
        }
    }
}

#[test]
fn the_built_in_network_is_at_most_four_megabytes() {
    assert!(include_bytes!("../../data/network.bin.gz").len() <= 4_000_000);
}

#[test]
fn other_formats_are_named() {
    for format in [3, 7, 18, 99] {
        let expected =
            format!("the network has format {format}, but only formats 8 to 17 are supported");
        assert_eq!(error(gzip(format!("name\n{format}\n22\n19\n").as_bytes())), expected);
    }
    for other in [&b""[..], b"(;GM[1] SZ[19])", b"PK\x03\x04\xff\xfe", &[0; 9999]] {
        assert!(error(other).starts_with("not a KataGo network"));
    }
}

#[test]
fn errors_name_the_layer_and_the_cause() {
    for (from, to, expected) in [
        ("conv 3 3 20 9", "conv 3 3 21 9", "in \"conv\": the number of inputs is 21, not 20"),
        ("conv 3 3 20 9", "conv 3 3 20 4000000000", "outputs is 4000000000, not from 1 to 4096"),
        ("conv 3 3 20 9 1 1", "conv 3 3 20 9 2 2", "a 3x3 convolution with dilation [2, 2]"),
        ("trunk 3", "trunk 999999999", "the number of blocks is 999999999"),
        ("ordinary_block", "odd_block", "unknown kind of block \"odd_block\""),
        ("ACTIVATION_MISH", "ACTIVATION_X", "unknown activation"),
        (" 0.001 ", " -1 ", "an epsilon is -1, not a positive number"),
        ("150\n0", "150\n1", "a player profile as input"),
        ("bias 3\n", "bias 3\nnan ", "in \"bias\": a weight is not a finite number"),
    ] {
        let found = error(text(15).replacen(from, to, 1));
        assert!(found.contains(expected), "{found}");
    }
    assert!(error(text(8) + "1").contains("more after the last layer"));
}

#[test]
fn endless_nesting_is_refused() {
    let level = "nested_bottleneck_block b 1 norm 1 0.1 0 0 0 1 relu conv 1 1 1 1 1 1 0.5 ";
    let start = format!(
        "n 8 22 19 trunk 1 1 1 1 1 1 stem 1 1 22 1 1 1 {}m 19 1 {}",
        "0 ".repeat(22),
        "0 ".repeat(19)
    );
    assert!(error(start + &level.repeat(100_000)).contains("levels of nesting"));
}

#[test]
fn a_file_cut_anywhere_or_with_a_wrong_checksum_is_refused() {
    let mut bytes = gzip(&network(14, true));
    for length in (200..bytes.len()).step_by(997).chain(bytes.len() - 8..bytes.len()) {
        assert!(
            error(&bytes[..length]).contains("it ends too soon"),
            "{}",
            error(&bytes[..length])
        );
    }
    let checksum = bytes.len() - 6;
    bytes[checksum] ^= 1;
    assert!(error(bytes).contains("checksum"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Weights are most of a file, so the damage is aimed at the words between them.
    #[test]
    fn a_damaged_file_is_refused_or_runs(
        line: prop::sample::Index,
        offset in 0_usize..24,
        byte in prop_oneof![b'0'..=b'9', any::<u8>()],
    ) {
        let mut bytes = network(15, true);
        let starts: Vec<usize> = (0..bytes.len() - 24)
            .filter(|&i| bytes[i] == b'\n' && bytes[i + 1..i + 5].iter().all(u8::is_ascii))
            .collect();
        bytes[line.get(&starts) + offset] = byte;
        if let Ok(description) = Description::read(&bytes[..]) {
            let network = Network::new(description);
            let features = network.encoder().encode(&random_game(3, Rules::CHINESE), Passes::AsPlayed);
            let prediction = Runner::new(Arc::new(network)).evaluate(&features);
            prop_assert!((0.0..=1.0).contains(&prediction.win));
        }
    }
}
