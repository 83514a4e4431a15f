//! Labelled positions, and the bytes of a shard of them.
//!
//! A shard is `BOYIRVS\0` and the format's version as a `u32`, then for each position the mover's
//! discs and the opponent's as `u64` and the label as `f32`, all little-endian.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use common::reversi::Board;

const HEADER: &[u8; 12] = b"BOYIRVS\0\x01\0\0\0";
const RECORD: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub board: Board,
    /// The final margin of the side to move: proven near the end, and model-labelled before that.
    pub discs: f32,
}

impl Sample {
    pub fn empties(&self) -> u32 {
        self.board.empties().count_ones()
    }
}

pub fn encode(samples: &[Sample]) -> Vec<u8> {
    let mut bytes = HEADER.to_vec();
    for Sample { board, discs } in samples {
        bytes.extend([board.own, board.other].map(u64::to_le_bytes).as_flattened());
        bytes.extend(discs.to_le_bytes());
    }
    bytes
}

pub fn read(paths: &[PathBuf]) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for path in paths {
        let mut read_one = || {
            let bytes = fs::read(path)?;
            let records = bytes.strip_prefix(HEADER).context("not a shard of format 1")?;
            let (records, rest) = records.as_chunks::<RECORD>();
            ensure!(rest.is_empty(), "it is cut short; delete it and it will be made again");
            for record in records {
                let (&[own, other], label) = record.as_chunks() else {
                    unreachable!("20 is 8 + 8 + 4")
                };
                let board =
                    Board { own: u64::from_le_bytes(own), other: u64::from_le_bytes(other) };
                samples.push(Sample { board, discs: f32::from_le_bytes(label.try_into()?) });
            }
            Ok(())
        };
        read_one().with_context(|| format!("cannot load {}", path.display()))?;
    }
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_of_the_first_release_is_read_whole() {
        let folder =
            PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/released");
        let samples = read(&[folder.join("reversi.shard")]).unwrap();
        let start = Board { own: 0x8_1000_0000, other: 0x10_0800_0000 };
        assert_eq!((samples.len(), samples[119]), (120, Sample { board: start, discs: -46.0 }));
    }
}
