//! The files that engines' commands name, by which an engine that has been edited is told from the
//! one that played a folder's games.
//!
//! A command may also name a file that the engine writes, such as its log. That is known by its
//! changing while the engine starts, plays its first game or quits, and is left out.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::game::Side;
use super::scripts;
use crate::client::Launch;

/// A file's content at some time, as a folder keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checksum {
    engine: Side,
    pub file: String,
    sha256: String,
}

impl Checksum {
    fn is_of_same_file(&self, other: &Checksum) -> bool {
        (self.engine, &self.file) == (other.engine, &other.file)
    }
}

struct Source {
    checksum: Checksum,
    path: PathBuf,
    modified: Option<SystemTime>,
    /// No engine writes such a file, so a change to one is always an edit.
    is_code: bool,
}

/// The files of a match's engines, as they were before the engines were started.
pub struct Sources(Vec<Source>);

impl Sources {
    pub fn read<'a>(launches: impl Iterator<Item = &'a Launch>) -> Sources {
        let mut sources = Vec::new();
        for (engine, launch) in Side::ALL.into_iter().zip(launches) {
            let read = |file: &Path, path: &Path, is_code| {
                let (modified, file) = (modified(path), file.display().to_string());
                let checksum = Checksum { engine, file, sha256: sha256(path)? };
                Some(Source { checksum, path: path.to_owned(), modified, is_code })
            };
            // Only the program's name counts, as it may be installed elsewhere.
            let (program, named) = (launch.program_file(), named_files(launch.arguments()));
            let imported = scripts::reached_from(program.iter().chain(&named));
            sources.extend(program.and_then(|path| read(path.file_name()?.as_ref(), &path, true)));
            for path in named.into_iter().chain(imported) {
                let is_code = scripts::is_script(&path) || path.extension() == Some("jar".as_ref());
                sources.extend(read(&path, &path, is_code));
            }
        }
        Sources(sources)
    }

    pub fn checksums(&self) -> Vec<Checksum> {
        self.0.iter().map(|source| source.checksum.clone()).collect()
    }

    /// Leaves out the files that an earlier run has left out.
    pub fn keep_only(&mut self, earlier: &[Checksum]) {
        self.0.retain(|source| earlier.iter().any(|old| old.is_of_same_file(&source.checksum)));
    }

    /// Leaves out the files that have been written since they were last looked at.
    pub fn drop_outputs(&mut self) {
        self.0.retain(|source| source.is_code || source.modified == modified(&source.path));
    }

    /// Takes all that has been written so far for an edit.
    pub fn look_again(&mut self) {
        self.0.iter_mut().for_each(|source| source.modified = modified(&source.path));
    }
}

/// A file that both lists have, with different contents.
pub fn changed<'a>(earlier: &'a [Checksum], later: &[Checksum]) -> Option<&'a Checksum> {
    earlier.iter().find(|&old| later.iter().any(|new| new.is_of_same_file(old) && new != old))
}

/// The files among these arguments: also in `--model=FILE`, in a shell's `-c`, as Python's `-m`,
/// and as Java's class.
fn named_files(arguments: &[String]) -> Vec<PathBuf> {
    let parts = arguments.iter().flat_map(|word| word.split([' ', '=', ',', ';', '"', '\'']));
    let mut paths: Vec<PathBuf> =
        arguments.iter().map(String::as_str).chain(parts).map(PathBuf::from).collect();
    let modules = arguments.windows(2).filter(|pair| pair[0] == "-m");
    paths.extend(modules.map(|pair| PathBuf::from(pair[1].replace('.', "/") + ".py")));
    paths.extend(arguments.iter().map(|class| PathBuf::from(format!("{class}.class"))));
    paths.retain(|path| path.is_file());
    paths.sort();
    paths.dedup();
    paths
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

fn sha256(path: &Path) -> Option<String> {
    let (mut file, mut hash) = (BufReader::new(File::open(path).ok()?), Sha256::new());
    while let chunk @ [_, ..] = file.fill_buf().ok()? {
        hash.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Some(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
