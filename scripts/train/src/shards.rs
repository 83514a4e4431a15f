//! Resumable work: numbered files, each made from its number alone and written whole or not at all.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use common::protocol::write_file;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

/// Makes those of a folder's shards with these numbers that are missing, and returns the paths of all.
pub fn fill(
    folder: &Path,
    numbers: Range<u64>,
    make: impl Fn(u64) -> Vec<u8> + Sync,
) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let path = |number: u64| path(folder, number);
    let missing: Vec<u64> = numbers.clone().filter(|&number| !path(number).exists()).collect();
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} shards, {eta} left")?;
    let progress = ProgressBar::new(missing.len() as u64).with_style(style);
    missing.into_iter().par_bridge().try_for_each(|number| {
        write_whole(&path(number), &make(number)).map(|()| progress.inc(1))
    })?;
    Ok(numbers.map(path).collect())
}

/// How many shards a folder has, from number 0 on.
pub fn count(folder: &Path) -> u64 {
    (0..).take_while(|&number| path(folder, number).exists()).count() as u64
}

/// A seed for a round's games. Runs that start from different weights must not play the same ones.
pub fn seed(weights: &[u8], round: u64) -> u64 {
    weights.iter().fold(round, |seed, &byte| seed.wrapping_mul(31).wrapping_add(byte.into()))
}

fn path(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{number:06}.shard"))
}

/// Writes a file so that a kill leaves no half of it.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    write_file(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
