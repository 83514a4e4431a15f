//! A match on disk: `match.json` with its terms, and for each game a record and a `.json` result.
//!
//! Every file is written whole or not at all, and a game counts once its result is there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use common::protocol::{read_file, write_file};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::choice::Choice;

const FORMAT: u32 = 1;
const TERMS_FILE: &str = "match.json";
const MAX_JSON_BYTES: usize = 4 << 20;

/// All that must stay the same for games to belong to one match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(flatten)]
    pub choice: Choice,
    pub engines: [String; 2],
    pub time: Option<String>,
    pub nboard_depth: u32,
    pub openings: String,
}

/// One of the two engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    A,
    B,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameResult {
    /// From 1. Games 1 and 2 are a pair, and so on.
    pub number: u32,
    pub black: Side,
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// As SGF writes it, such as `B+12`, `W+R` or `0`.
    pub result: String,
    /// What the loser did, if it forfeited the game.
    pub forfeit: Option<String>,
    pub moves: usize,
    /// The time that A and B took for their moves.
    #[serde(default)]
    pub seconds: [f64; 2],
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

pub struct Folder(PathBuf);

impl Folder {
    /// A folder for a match with these terms; one that already holds it is taken up.
    pub fn create(path: Option<&Path>, terms: &Terms) -> Result<Folder> {
        let name = format!("{}-{:08x}", terms.choice.game, digest(&serde_json::to_vec(terms)?));
        let folder =
            Folder(path.map_or_else(|| Path::new("arena-matches").join(name), Path::to_owned));
        let shown = folder.0.display();
        fs::create_dir_all(&folder.0).with_context(|| format!("cannot create {shown}"))?;
        if !folder.0.join(TERMS_FILE).exists() {
            folder.write_json(TERMS_FILE, terms)?;
        }
        let (_, found) = Folder::open(&folder.0)?;
        ensure!(
            found == *terms,
            "{shown} holds a match with other engines or options (see its {TERMS_FILE}); choose another --out"
        );
        Ok(folder)
    }

    pub fn open(path: &Path) -> Result<(Folder, Terms)> {
        Ok((Folder(path.to_owned()), read_json(&path.join(TERMS_FILE))?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The finished games, by number.
    pub fn results(&self) -> Result<Vec<GameResult>> {
        let mut results: Vec<GameResult> = Vec::new();
        for entry in fs::read_dir(&self.0)? {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let number = name.strip_prefix("game-").and_then(|name| name.strip_suffix(".json"));
            if let Some(number @ 1..) = number.and_then(|number| number.parse().ok()) {
                results.push(GameResult { number, ..read_json(&path)? });
            }
        }
        results.sort_by_key(|result| result.number);
        Ok(results)
    }

    pub fn save(&self, result: &GameResult, (extension, record): (&str, String)) -> Result<()> {
        let name = format!("game-{:04}", result.number);
        self.write(&format!("{name}.{extension}"), &record)?;
        self.write_json(&format!("{name}.json"), result)
    }

    fn write_json(&self, name: &str, content: &impl Serialize) -> Result<()> {
        self.write(
            name,
            &(serde_json::to_string_pretty(&Versioned { format: FORMAT, content })? + "\n"),
        )
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        write_file(&self.0.join(name), text.as_bytes())
            .with_context(|| format!("cannot write {}", self.0.join(name).display()))
    }
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || {
        let bytes = read_file(path)?;
        ensure!(bytes.len() <= MAX_JSON_BYTES, "larger than {} MB", MAX_JSON_BYTES >> 20);
        match serde_json::from_str::<Versioned<serde_json::Value>>(&common::text::decode(&bytes))? {
            Versioned { format: FORMAT, content } => Ok(serde_json::from_value(content)?),
            Versioned { format, .. } => {
                bail!("it has format {format}, but this program reads format {FORMAT}")
            }
        }
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// FNV-1a. It names things on disk, so unlike the standard library's hash it must never change.
pub fn digest(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
