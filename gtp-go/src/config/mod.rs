//! KataGo's config files, and what their keys mean here.
//!
//! Whoever obeys a key takes it out of the [`Config`], so the keys that are left are the ignored.

mod gtp;
mod kinds;
mod params;
mod syntax;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use common::protocol::read_file;
use common::text;

pub(crate) use self::kinds::{Count, Flag, Kind};
pub(crate) use self::params::{NO_HUMAN_MODEL, PLAY, Param, Params, SEARCH, as_text, models};
use self::syntax::{Malformed, Statement};

/// The most files in one config, and the most keys and bytes in each.
const MOST_FILES: usize = 64;
const MOST_KEYS: usize = 10_000;
const MOST_BYTES: usize = 1 << 20;

/// Keys that are other names for the second.
const ALIASES: [(&str, &str); 1] = [("numSearchThreadsPerAnalysisThread", "numSearchThreads")];

/// Why a config cannot be used. The text says where and why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ConfigError(String);

impl ConfigError {
    fn new(place: impl Display, cause: impl Display) -> ConfigError {
        ConfigError(text::printable(&format!("{place}: {cause}")))
    }
}

#[derive(Clone, Debug)]
struct Entry {
    value: String,
    /// Where it was given, for an error.
    place: String,
}

/// Keys and their values. A later file or override replaces what an earlier one gave.
#[derive(Clone, Debug, Default)]
pub struct Config {
    entries: BTreeMap<String, Entry>,
}

impl Config {
    /// Adds a file's keys, and those of the files that it includes.
    pub fn read(&mut self, path: &Path) -> Result<(), ConfigError> {
        self.include(path, &mut Vec::new())
    }

    /// Adds the keys of a file that is already in memory, and so cannot include others.
    pub fn read_bytes(&mut self, bytes: &[u8]) -> Result<(), ConfigError> {
        self.add("config", bytes, &mut |_, _| Err(ConfigError::new("config", "cannot include")))
    }

    /// Adds the argument of `-override-config`: `KEY=VALUE,...`. An empty value removes its key.
    pub fn override_with(&mut self, list: &str) -> Result<(), ConfigError> {
        const PLACE: &str = "-override-config";
        for pair in list.split(',').filter(|pair| !pair.trim().is_empty()) {
            let bad = || ConfigError::new(PLACE, format!("expected KEY=VALUE, not {pair:.60}"));
            let (key, value) = pair.split_once('=').ok_or_else(bad)?;
            let (key, value) = (canonical(key.trim()).to_owned(), value.trim().to_owned());
            if value.is_empty() {
                self.entries.remove(&key);
            } else {
                self.entries.insert(key, Entry { value, place: PLACE.to_owned() });
            }
        }
        Ok(())
    }

    /// The keys that nothing has obeyed. Those about logs are one entry, since a GUI would take
    /// `logErrorsAndWarnings` on standard error for an error.
    pub fn ignored(&self) -> Vec<String> {
        let shown = |key: &String| match key.starts_with("log") {
            true => "log*".to_owned(),
            false => text::printable(&format!("{key:.60}")),
        };
        let mut keys: Vec<String> = self.entries.keys().map(shown).collect();
        keys.dedup();
        keys
    }

    /// Takes a key out, and gives its value to `read`.
    pub(crate) fn take_with<T, E: Display>(
        &mut self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, ConfigError> {
        let Some(Entry { value, place }) = self.entries.remove(key) else { return Ok(None) };
        let bad = |cause| ConfigError::new(place, format!("bad {key} {value:.40}: {cause}"));
        read(&value).map(Some).map_err(bad)
    }

    pub(crate) fn take<K: Kind>(
        &mut self,
        key: &str,
        kind: K,
    ) -> Result<Option<K::Value>, ConfigError> {
        self.take_with(key, |text| kind.read(text))
    }

    /// Takes the keys of `table` and those that are fixed at the start, and sets them in `params`.
    /// The limits and the seed that `params` has already were asked for by name, and stay.
    pub(crate) fn take_params(
        &mut self,
        table: &[Param],
        params: &mut Params,
    ) -> Result<(), ConfigError> {
        let given = params.settings.clone();
        for param in table {
            self.take_with(param.name, |text| (param.set)(params, text))?;
        }
        let Params { settings, preferences } = params;
        let hashed =
            |text: &str| Ok::<_, String>(BuildHasherDefault::<DefaultHasher>::new().hash_one(text));
        let seeds =
            [self.take_with("searchRandSeed", hashed)?, self.take_with("nnRandSeed", hashed)?];
        settings.seed = given.seed.or(seeds[0]).or(seeds[1]);
        settings.visits = given.visits.or(settings.visits);
        settings.move_time = given.move_time.or(settings.move_time);
        preferences.tuning.turns_board = self.take("nnRandomize", Flag)?.unwrap_or(true);
        // KataGo takes -1 for no cache.
        let power = self.take("nnCacheSizePowerOfTwo", Count::<i32>(-1, 48))?;
        preferences.cache_entries = power.map(|power| 1 << power.clamp(0, 30));
        Ok(())
    }

    fn include(&mut self, path: &Path, seen: &mut Vec<PathBuf>) -> Result<(), ConfigError> {
        let name = format!("{:.300}", path.display().to_string());
        let unreadable =
            |cause: &dyn Display| ConfigError::new(format!("cannot read {name}"), cause);
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if seen.contains(&real) {
            return Err(unreadable(&"it is included twice"));
        } else if seen.len() == MOST_FILES {
            return Err(unreadable(&format!("a config may have at most {MOST_FILES} files")));
        }
        seen.push(real);
        let bytes = read_file(path).map_err(|cause| unreadable(&cause))?;
        let folder = path.parent().unwrap_or(path);
        self.add(&name, &bytes, &mut |config, other| config.include(&folder.join(other), seen))
    }

    fn add(&mut self, name: &str, bytes: &[u8], include: Include<'_>) -> Result<(), ConfigError> {
        if bytes.len() > MOST_BYTES {
            return Err(ConfigError::new(name, "a config file may have at most 1 MiB"));
        }
        let mut own = BTreeMap::new();
        for (number, line) in (1..).zip(text::decode(bytes).lines()) {
            let place = || format!("{name}, line {number}");
            let malformed = |Malformed| {
                ConfigError::new(place(), format!("expected KEY = VALUE, not {line:.60}"))
            };
            let (key, value) = match syntax::parse(line).map_err(malformed)? {
                None => continue,
                Some(Statement::Include(other)) => {
                    include(self, other)?;
                    continue;
                }
                Some(Statement::Set(key, value)) => (canonical(key).to_owned(), value),
            };
            if own.insert(key.clone(), value.clone()).is_some_and(|earlier| earlier != value) {
                let cause = format!("{key:.60} has had another value; delete one of the two lines");
                return Err(ConfigError::new(place(), cause));
            } else if own.len() > MOST_KEYS {
                return Err(ConfigError::new(place(), format!("more than {MOST_KEYS} keys")));
            }
            self.entries.insert(key, Entry { value, place: place() });
        }
        Ok(())
    }
}

/// Obeys an `@include`.
type Include<'a> = &'a mut dyn FnMut(&mut Config, &str) -> Result<(), ConfigError>;

fn canonical(key: &str) -> &str {
    ALIASES.iter().find(|(alias, _)| *alias == key).map_or(key, |(_, name)| name)
}
