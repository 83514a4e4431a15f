//! Every phrase of the workspace exists in both languages, and every key in the code has a phrase.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The files below a folder that hold source.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let skipped = ["target", "node_modules", "tests"];
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let wanted = entries.filter(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        !name.starts_with('.') && !skipped.contains(&&*name)
    });
    wanted.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

fn workspace() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    ["common", "gtp-go", "reversi-proto", "scripts"]
        .iter()
        .flat_map(|name| sources(&root.join(name)))
        .collect()
}

fn name_at(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next().unwrap()
}

/// Each key of a Fluent file, with the variables that its phrase uses.
fn phrases(path: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let (mut phrases, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), String::new());
    for line in fs::read_to_string(path).unwrap().lines().filter(|line| !line.starts_with('#')) {
        if !name_at(line).is_empty() {
            key = name_at(line).to_owned();
        }
        let variables = line.split('$').skip(1).map(|rest| name_at(rest).to_owned());
        phrases.entry(key.clone()).or_default().extend(variables);
    }
    phrases.remove("");
    phrases
}

#[test]
fn both_languages_have_the_same_keys_and_chinese_needs_no_other_variables() {
    let books: Vec<_> = workspace().into_iter().filter(|path| path.ends_with("en.ftl")).collect();
    assert!(books.len() > common::catalog::GAMES.len() / 2);
    for path in books {
        let (english, chinese) = (phrases(&path), phrases(&path.with_file_name("zh.ftl")));
        assert_eq!(Vec::from_iter(english.keys()), Vec::from_iter(chinese.keys()), "{path:?}");
        for (key, variables) in chinese {
            assert!(variables.is_subset(&english[&key]), "{key} in {path:?}");
        }
    }
}

#[test]
fn every_key_in_the_code_has_a_phrase() {
    let files = workspace();
    let books = files.iter().filter(|path| path.ends_with("en.ftl"));
    let keys: BTreeSet<String> = books.flat_map(|path| phrases(path).into_keys()).collect();
    for path in files.iter().filter(|path| path.extension().is_some_and(|kind| kind == "rs")) {
        for rest in fs::read_to_string(path).unwrap().split("WORDS.say(\"").skip(1) {
            assert!(keys.contains(name_at(rest)), "{} in {path:?}", name_at(rest));
        }
    }
}
