//! The JSON files of matches and tournaments. Each has the number of its format.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use common::protocol::read_file;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const MAX_BYTES: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

/// A file's text.
pub fn written(format: u32, content: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(&Versioned { format, content })? + "\n")
}

/// Reads a file that has one of these formats.
pub fn read<T: DeserializeOwned>(path: &Path, formats: &[u32]) -> Result<T> {
    let read = || {
        let bytes = read_file(path)?;
        ensure!(bytes.len() <= MAX_BYTES, "larger than {} MB", MAX_BYTES >> 20);
        let Versioned::<serde_json::Value> { format, content } = parsed(&bytes)?;
        let known = formats.iter().map(u32::to_string).collect::<Vec<_>>().join(" or ");
        ensure!(
            formats.contains(&format),
            "it has format {format}, but this program reads format {known}"
        );
        Ok(serde_json::from_value(content)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// JSON is UTF-8, to which some editors add a byte-order mark.
pub fn parsed<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}

/// FNV-1a. It names things on disk, so unlike the standard library's hash it must never change.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> u32 {
    bytes
        .into_iter()
        .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
