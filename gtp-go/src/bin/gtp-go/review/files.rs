//! Which files are reviewed, and where each review goes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use common::model::Language;
use common::report::files::{Pages, identity, search};

use crate::WORDS;

const EXTENSIONS: [&str; 3] = ["sgf", "gib", "ngf"];

/// A game, and where its annotated record and its page go.
pub struct Job {
    pub game: PathBuf,
    pub sgf: Option<PathBuf>,
    pub html: Option<PathBuf>,
}

/// The files named, and the records in and below the folders named, each once; there is at least
/// one. The folder `out` is not entered unless it is named.
pub fn find(paths: &[PathBuf], out: Option<&Path>, language: Language) -> Result<Vec<PathBuf>> {
    let mut games = Vec::new();
    for path in paths {
        let before = games.len();
        if path.is_dir() {
            games.extend(search(path, &EXTENSIONS, out)?);
            ensure!(
                games.len() > before,
                WORDS.say("no-records").with("path", path.display()).text(language)
            );
        } else {
            games.push(path.clone());
        }
    }
    let mut seen = HashSet::new();
    games.retain(|game| seen.insert(identity(game)));
    Ok(games)
}

/// Names each game's outputs in `folder` after its file, with a number where two would clash.
pub fn into_folder(games: Vec<PathBuf>, folder: &Path, language: Language) -> Result<Vec<Job>> {
    let inputs: HashSet<PathBuf> = games.iter().map(|game| identity(game)).collect();
    let mut pages = Pages::default();
    let job = |game: PathBuf| {
        let stem = pages.claim(&game.file_stem().unwrap_or_default().to_string_lossy());
        let [sgf, html] = ["sgf", "html"].map(|kind| folder.join(format!("{stem}.{kind}")));
        for output in [&sgf, &html] {
            let is_input = inputs.contains(&identity(output));
            ensure!(
                !is_input,
                WORDS.say("output-is-input").with("path", output.display()).text(language)
            );
        }
        Ok(Job { game, sgf: Some(sgf), html: Some(html) })
    };
    games.into_iter().map(job).collect()
}
