//! Resumable work: numbered files, each made from its number alone and written whole or not at all.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

/// Where shards go, how many there are to be, and how many are made at once.
#[derive(clap::Args)]
pub struct Shards {
    /// The folder for the shards; those already there are kept
    #[arg(long)]
    out: PathBuf,
    /// How many shards there are to be
    #[arg(long)]
    shards: u64,
    /// Threads; by default one for each core
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    threads: usize,
}

impl Shards {
    /// Makes the shards that are missing, lowest number first.
    pub fn fill(&self, make: impl Fn(u64) -> Vec<u8> + Sync) -> Result<()> {
        let out = &self.out;
        fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
        let path = |number: u64| out.join(format!("{number:06}.shard"));
        let missing: Vec<u64> = (0..self.shards).filter(|&number| !path(number).exists()).collect();
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} shards, {eta} left")?;
        let progress = ProgressBar::new(missing.len() as u64).with_style(style);
        rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?.install(|| {
            missing.into_iter().par_bridge().try_for_each(|number| {
                write_whole(&path(number), &make(number)).map(|()| progress.inc(1))
            })
        })
    }
}

/// Writes a file under another name and then renames it, so that a kill leaves no half of one.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new("")))?;
        file.write_all(bytes)?;
        Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
