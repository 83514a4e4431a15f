//! The right to write to a folder, which two runs can hold at once only for different shards.
//!
//! Each run has a folder of its own in there, `.run-K-N-PID`. It holds the run's temporary files, and
//! a file that is locked for as long as the run lives. On a file system without locks nothing is
//! refused.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use common::protocol::write_file;

use super::WORDS;
use super::schedule::Shard;
use crate::client::watchdog::Watchdog;

const LOCK_FILE: &str = ".lock";
const RUN_PREFIX: &str = ".run-";

pub struct Claim {
    folder: PathBuf,
    own: PathBuf,
    lock: Option<File>,
}

impl Claim {
    /// Makes the folder if need be, and clears away what dead runs have left in it. `set_up` is
    /// called while no other run can be starting there.
    pub fn take(
        folder: &Path,
        shard: Shard,
        watchdog: &Watchdog,
        set_up: impl FnOnce(&Claim) -> Result<()>,
    ) -> Result<Claim> {
        let cannot = || format!("cannot write to {}", folder.display());
        fs::create_dir_all(folder).with_context(cannot)?;
        let gate = lock_file(folder).with_context(cannot)?;
        gate.lock().ok();
        for entry in fs::read_dir(folder).with_context(cannot)? {
            let path = entry?.path();
            let Some(other) = shard_of_run(&path) else { continue };
            match lock_file(&path).map(|lock| lock.try_lock()) {
                Ok(Ok(())) => drop(fs::remove_dir_all(&path)),
                Ok(Err(TryLockError::WouldBlock)) if !shard.is_apart_from(other) => {
                    bail!(WORDS.say("in-use").with("folder", folder.display()))
                }
                _ => {}
            }
        }

        let Shard { part, parts } = shard;
        let own = folder.join(format!("{RUN_PREFIX}{part}-{parts}-{}", std::process::id()));
        watchdog.remove_at_end(&own);
        let lock = fs::create_dir_all(&own).and_then(|()| lock_file(&own)).with_context(cannot)?;
        lock.lock().ok();
        let claim = Claim { folder: folder.to_owned(), own, lock: Some(lock) };
        set_up(&claim).map(|()| claim)
    }

    /// Writes one of the folder's files, whole or not at all.
    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let (draft, path) = (self.own.join(name), self.folder.join(name));
        let written = write_file(&draft, text.as_bytes()).and_then(|()| fs::rename(draft, &path));
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Windows would not remove a file that is open.
        self.lock = None;
        fs::remove_dir_all(&self.own).ok();
    }
}

fn lock_file(folder: &Path) -> io::Result<File> {
    File::options().create(true).write(true).truncate(false).open(folder.join(LOCK_FILE))
}

fn shard_of_run(path: &Path) -> Option<Shard> {
    let numbers = path.file_name()?.to_str()?.strip_prefix(RUN_PREFIX)?.split('-');
    match numbers.map(|number| number.parse().ok()).collect::<Option<Vec<u32>>>()?[..] {
        [part, parts, _process] => Some(Shard { part, parts }),
        _ => None,
    }
}
