//! Which files are reviewed, and where each review goes.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use common::model::Language;

use crate::WORDS;

/// The summary's page in the folder of outputs.
pub const INDEX: &str = "index.html";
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
    let (out, mut games) = (out.map(identity), Vec::new());
    for path in paths {
        let before = games.len();
        if path.is_dir() {
            search(path, out.as_deref(), &mut games)?;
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

fn search(folder: &Path, out: Option<&Path>, games: &mut Vec<PathBuf>) -> Result<()> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    // Hidden files include the `._game.sgf` that macOS leaves beside each file on a stick.
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for path in entries.iter().map(fs::DirEntry::path) {
        let extension = path.extension().unwrap_or_default();
        if !path.is_dir() && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            games.push(path);
        } else if path.is_dir() && !path.is_symlink() && out != Some(&identity(&path)) {
            search(&path, out, games)?;
        }
    }
    Ok(())
}

/// Names each game's outputs in `folder` after its file, with a number where two would clash.
pub fn into_folder(games: Vec<PathBuf>, folder: &Path, language: Language) -> Result<Vec<Job>> {
    let inputs: HashSet<PathBuf> = games.iter().map(|game| identity(game)).collect();
    // In lower case, since many file systems do not tell the cases apart.
    let mut taken = HashSet::from([INDEX.to_owned()]);
    let job = |game: PathBuf| {
        let own = game.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut stems =
            [own.clone()].into_iter().chain((2..).map(|number| format!("{own}-{number}")));
        let stem = stems.find(|stem| taken.insert(format!("{stem}.html").to_lowercase()));
        let stem = stem.expect("the numbers do not end");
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

/// The same for every way of naming a file that exists.
fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
