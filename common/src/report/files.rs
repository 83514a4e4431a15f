//! Finding the records in a folder, and naming their reviews.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The summary's page in a folder of reviews.
pub const INDEX: &str = "index.html";

/// The files with one of these extensions in and below a folder, in order. The folder `out` is not
/// entered.
pub fn search(folder: &Path, extensions: &[&str], out: Option<&Path>) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries
        .map_err(|cause| io::Error::other(format!("cannot read {}: {cause}", folder.display())))?;
    // Hidden files include the `._game.sgf` that macOS leaves beside each file on a stick.
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut found = Vec::new();
    for path in entries.iter().map(fs::DirEntry::path) {
        let extension = path.extension().unwrap_or_default();
        if !path.is_dir() && extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            found.push(path);
        } else if path.is_dir() && !path.is_symlink() && out.map(identity) != Some(identity(&path))
        {
            found.extend(search(&path, extensions, out)?);
        }
    }
    Ok(found)
}

/// The same for every way of naming a file that exists.
pub fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The names of the pages in a folder of reviews.
#[derive(Clone, Debug, Default)]
pub struct Pages {
    /// In lower case, since many file systems do not tell the cases apart.
    taken: HashSet<String>,
}

impl Pages {
    /// Takes a name, without its extension: `wanted`, with a number if that is taken.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut stems =
            [wanted.to_owned()].into_iter().chain((2..).map(|n| format!("{wanted}-{n}")));
        let is_free = |stem: &String| {
            let page = format!("{stem}.html").to_lowercase();
            page != INDEX && self.taken.insert(page)
        };
        stems.find(is_free).expect("the numbers do not end")
    }
}
