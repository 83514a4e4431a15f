//! The folder of downloaded networks, and the file in it that names the default.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use common::protocol::{data_folder, read_file, write_file};
use serde_json::{Value, json};

use super::catalogue::{self, BUILT_IN, Entry};

/// The version of `default.json`, which is `{"version": 1, "network": NAME}`.
const VERSION: u64 = 1;

/// Nothing is created until something is saved.
pub struct Store {
    pub folder: PathBuf,
}

impl Store {
    /// Under `BOYI_HOME`, or else in the platform's data folder.
    pub fn locate() -> Result<Store> {
        Ok(Store { folder: data_folder()?.join("networks") })
    }

    pub fn path(&self, entry: &Entry) -> PathBuf {
        self.folder.join(entry.file)
    }

    fn default_path(&self) -> PathBuf {
        self.folder.join("default.json")
    }

    /// The default network; `None` is the built-in one.
    pub fn default(&self) -> Result<Option<&'static Entry>> {
        let path = self.default_path();
        let read = || {
            let choice: Value = match read_file(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                bytes => serde_json::from_slice(&bytes?)?,
            };
            if choice["version"] != VERSION {
                bail!("its version is {}, and this program reads {VERSION}", choice["version"]);
            }
            match choice["network"].as_str().context("it names no network")? {
                BUILT_IN => Ok(None),
                name => catalogue::find(name).map(Some),
            }
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn set_default(&self, name: &str) -> Result<()> {
        let text = format!("{}\n", json!({"version": VERSION, "network": name}));
        self.save(self.default_path(), text.as_bytes())
    }

    pub fn save(&self, path: PathBuf, bytes: &[u8]) -> Result<()> {
        fs::create_dir_all(&self.folder)
            .and_then(|()| write_file(&path, bytes))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
