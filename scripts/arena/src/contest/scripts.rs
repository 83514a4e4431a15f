//! The scripts that a bot consists of: those that its first one imports or runs, and so on.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use common::protocol::read_file;

const EXTENSIONS: [&str; 8] = ["py", "js", "mjs", "sh", "bat", "rb", "lua", "pl"];
/// No more are followed.
const MAX_SCRIPTS: usize = 1000;

pub fn is_script(path: &Path) -> bool {
    EXTENSIONS.iter().any(|&known| path.extension() == Some(known.as_ref())) && path.is_file()
}

/// The other scripts that those among these files lead to.
pub fn reached_from<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    let mut unread: Vec<PathBuf> = files.filter(|path| is_script(path)).cloned().collect();
    let mut seen: HashSet<_> = unread.iter().map(|path| path.canonicalize().ok()).collect();
    let mut reached = Vec::new();
    while let Some(script) = unread.pop() {
        for path in named_in(&script) {
            if reached.len() < MAX_SCRIPTS && seen.insert(path.canonicalize().ok()) {
                unread.push(path.clone());
                reached.push(path);
            }
        }
    }
    reached
}

/// The scripts beside this one that it names: as files, or as Python's modules and packages.
fn named_in(script: &Path) -> Vec<PathBuf> {
    let (bytes, mut paths) = (read_file(script).unwrap_or_default(), Vec::new());
    let folder = script.parent().unwrap_or(script);
    for line in String::from_utf8_lossy(&bytes).lines() {
        let code = line.split('#').next().unwrap_or(line);
        let is_import = matches!(code.split_whitespace().next(), Some("import" | "from"));
        for word in code.split(|c: char| !c.is_alphanumeric() && !"._-/".contains(c)) {
            // In `$(dirname $0)/bot.py` the name follows a slash.
            paths.push(folder.join(word.trim_start_matches('/')));
            if is_import && let Some(module) = word.split(['.', '/']).find(|s| !s.is_empty()) {
                let package = fs::read_dir(folder.join(module)).into_iter().flatten().flatten();
                paths.extend(package.map(|entry| entry.path()));
                paths.push(folder.join(module).with_extension("py"));
            }
        }
    }
    paths.retain(|path| is_script(path));
    paths.sort();
    paths
}
