//! A match on disk: `match.json` with its terms, and for each game a record and a `.json` result.
//! `engines.json` has checksums of the engines' files.
//!
//! Every file is written whole or not at all, and a game counts once its result is there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use common::model::Seat;
use serde::{Deserialize, Serialize};

use super::WORDS;
use super::claim::Claim;
use super::game::{DuelResult, GameResult};
use super::json::{self, digest};
use super::schedule::Shard;
use super::sources::Checksum;
use crate::choice::Choice;
use crate::client::watchdog::Watchdog;

const FORMAT_FOR_TWO: u32 = 1;
const FORMAT_FOR_MORE: u32 = 2;
const TERMS_FILE: &str = "match.json";
pub const ENGINES_FILE: &str = "engines.json";
const ENGINES_FORMAT: u32 = 1;

/// All that must stay the same for games to belong to one match. Its JSON names the match's folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(flatten)]
    pub choice: Choice,
    /// A tournament's own terms have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub engines: Vec<String>,
    pub time: Option<String>,
    pub nboard_depth: u32,
    pub openings: String,
}

impl Terms {
    /// Eight digits that differ between terms.
    pub fn digest(&self) -> Result<String> {
        Ok(format!("{:08x}", digest(serde_json::to_vec(self)?)))
    }
}

#[derive(Serialize, Deserialize)]
struct EngineFiles {
    files: Vec<Checksum>,
}

/// A match's folder, for reading.
pub struct Folder {
    path: PathBuf,
    seats: usize,
}

impl Folder {
    pub fn open(path: &Path) -> Result<(Folder, Terms)> {
        let file = path.join(TERMS_FILE);
        let terms: Terms = json::read(&file, &[FORMAT_FOR_TWO, FORMAT_FOR_MORE])?;
        let seats = terms.engines.len();
        let is_possible = (2..=Seat::MOST).contains(&seats);
        ensure!(is_possible, "cannot read {}: no game is for {seats} engines", file.display());
        Ok((Folder { path: path.to_owned(), seats }, terms))
    }

    /// The folder, if it holds the match with these terms. One that holds another is refused.
    pub fn holding(path: &Path, terms: &Terms) -> Result<Option<Folder>> {
        if !path.join(TERMS_FILE).exists() {
            return Ok(None);
        }
        let (folder, found) = Folder::open(path)?;
        let refusal = WORDS.say("another-match").with("folder", path.display());
        ensure!(found == *terms, refusal.with("file", TERMS_FILE));
        Ok(Some(folder))
    }

    /// Those of the engines' files when the games were played, if they were noted.
    pub fn checksums(&self) -> Result<Option<Vec<Checksum>>> {
        let path = self.path.join(ENGINES_FILE);
        let read = || json::read(&path, &[ENGINES_FORMAT]).map(|EngineFiles { files }| files);
        path.exists().then(read).transpose()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn format(&self) -> u32 {
        if self.seats == 2 { FORMAT_FOR_TWO } else { FORMAT_FOR_MORE }
    }

    /// The finished games, by number.
    pub fn results(&self) -> Result<Vec<GameResult>> {
        let mut results: Vec<GameResult> = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let number = name.strip_prefix("game-").and_then(|name| name.strip_suffix(".json"));
            if let Some(number @ 1..) = number.and_then(|number| number.parse().ok()) {
                results.push(GameResult { number, ..self.read_result(&path)? });
            }
        }
        results.sort_by_key(|result| result.number);
        results.dedup_by_key(|result| result.number);
        Ok(results)
    }

    fn read_result(&self, path: &Path) -> Result<GameResult> {
        let game: GameResult = match self.format() {
            FORMAT_FOR_TWO => json::read::<DuelResult>(path, &[FORMAT_FOR_TWO])?.into(),
            format => json::read(path, &[format])?,
        };
        let seats = self.seats;
        ensure!(game.fits(seats), "cannot read {}: it is no game for {seats}", path.display());
        Ok(game)
    }
}

/// A match's folder, claimed for writing.
pub struct Writer {
    folder: Folder,
    claim: Claim,
}

impl Writer {
    /// Makes the folder of a match with these terms, or takes up one that already holds it.
    pub fn create(path: &Path, terms: &Terms, shard: Shard, watchdog: &Watchdog) -> Result<Writer> {
        let folder = Folder { path: path.to_owned(), seats: terms.engines.len() };
        let claim =
            Claim::take(path, shard, watchdog, |claim| match Folder::holding(path, terms)? {
                Some(_) => remove_old_drafts(path),
                None => claim.write(TERMS_FILE, &json::written(folder.format(), terms)?),
            })?;
        Ok(Writer { folder, claim })
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn note_checksums(&self, files: Vec<Checksum>) -> Result<()> {
        if self.folder.checksums()?.as_ref() == Some(&files) {
            return Ok(());
        }
        self.claim.write(ENGINES_FILE, &json::written(ENGINES_FORMAT, &EngineFiles { files })?)
    }

    pub fn save(&self, game: &GameResult, (extension, record): (&str, String)) -> Result<()> {
        let result = match self.folder.format() {
            FORMAT_FOR_TWO => json::written(FORMAT_FOR_TWO, &DuelResult::from(game))?,
            format => json::written(format, game)?,
        };
        let name = format!("game-{:04}", game.number);
        self.claim.write(&format!("{name}.{extension}"), &record)?;
        self.claim.write(&format!("{name}.json"), &result)
    }
}

/// Earlier versions wrote their temporary files beside the games, named as `.tmpAb12Cd` is.
fn remove_old_drafts(folder: &Path) -> Result<()> {
    let is_random = |rest: &str| rest.len() == 6 && rest.bytes().all(|b| b.is_ascii_alphanumeric());
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().strip_prefix(".tmp").is_some_and(is_random) {
            fs::remove_file(entry.path()).ok();
        }
    }
    Ok(())
}
