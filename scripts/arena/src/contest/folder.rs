//! A match on disk: `match.json` with its terms, and for each game a record and a `.json` result.
//!
//! Every file is written whole or not at all, and a game counts once its result is there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use common::model::Seat;
use common::protocol::write_file;
use serde::{Deserialize, Serialize};

use super::game::{DuelResult, GameResult};
use super::json::{self, digest};
use crate::choice::Choice;

const FORMAT_FOR_TWO: u32 = 1;
const FORMAT_FOR_MORE: u32 = 2;
const TERMS_FILE: &str = "match.json";

/// All that must stay the same for games to belong to one match. Its JSON names the match's folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(flatten)]
    pub choice: Choice,
    pub engines: Vec<String>,
    pub time: Option<String>,
    pub nboard_depth: u32,
    pub openings: String,
}

pub struct Folder {
    path: PathBuf,
    seats: usize,
}

impl Folder {
    /// A folder for a match with these terms; one that already holds it is taken up.
    pub fn create(path: Option<&Path>, terms: &Terms) -> Result<Folder> {
        let name = format!("{}-{:08x}", terms.choice.game, digest(serde_json::to_vec(terms)?));
        let path = path.map_or_else(|| Path::new("arena-matches").join(name), Path::to_owned);
        let folder = Folder { path, seats: terms.engines.len() };
        let shown = folder.path.display();
        fs::create_dir_all(&folder.path).with_context(|| format!("cannot create {shown}"))?;
        if !folder.path.join(TERMS_FILE).exists() {
            folder.write(TERMS_FILE, &json::written(folder.format(), terms)?)?;
        }
        let (_, found) = Folder::open(&folder.path)?;
        ensure!(
            found == *terms,
            "{shown} holds a match with other engines or options (see its {TERMS_FILE}); choose another --out"
        );
        Ok(folder)
    }

    pub fn open(path: &Path) -> Result<(Folder, Terms)> {
        let file = path.join(TERMS_FILE);
        let terms: Terms = json::read(&file, &[FORMAT_FOR_TWO, FORMAT_FOR_MORE])?;
        let seats = terms.engines.len();
        let is_possible = (2..=Seat::MOST).contains(&seats);
        ensure!(is_possible, "cannot read {}: no game is for {seats} engines", file.display());
        Ok((Folder { path: path.to_owned(), seats }, terms))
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

    pub fn save(&self, game: &GameResult, (extension, record): (&str, String)) -> Result<()> {
        let result = match self.format() {
            FORMAT_FOR_TWO => json::written(FORMAT_FOR_TWO, &DuelResult::from(game))?,
            format => json::written(format, game)?,
        };
        let name = format!("game-{:04}", game.number);
        self.write(&format!("{name}.{extension}"), &record)?;
        self.write(&format!("{name}.json"), &result)
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path.join(name);
        write_file(&path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
    }
}
