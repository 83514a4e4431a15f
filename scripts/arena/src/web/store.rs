//! The games on disk: a JSON file for each, replaced whole after every event.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Context;
use axum::http::StatusCode;
use common::model::{Message, State};
use common::protocol::{read_file, write_file};
use serde::{Deserialize, Serialize};

use super::WORDS;
use super::game::{Event, Game};
use super::problem::Problem;
use super::terms::{Player, Terms};
use crate::contest::json;

/// The version of the files.
const VERSION: u32 = 1;
/// The most games that are kept. None is ever removed unasked.
const MAX_GAMES: usize = 2000;
const ID_DIGITS: usize = 12;

/// A game's name in addresses and in the folder. It is hexadecimal, and so can be no path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Id(String);

impl TryFrom<String> for Id {
    type Error = Message;

    fn try_from(text: String) -> Result<Id, Message> {
        let is_id = text.len() == ID_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_id { Ok(Id(text.to_ascii_lowercase())) } else { Err(WORDS.say("no-such-game")) }
    }
}

impl std::fmt::Display for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// What the list of games shows, so that it need replay none.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub players: Vec<Player>,
    pub moves: usize,
    pub is_over: bool,
}

/// A file's content.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    version: u32,
    pub summary: Summary,
    pub terms: Terms,
    pub events: Vec<Event>,
}

/// When a file was written and how long it is, which together show whether it has changed.
pub type Stamp = (SystemTime, u64);

pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// The folder `club` in Boyi's data folder, which is made if need be.
    pub fn open() -> anyhow::Result<Store> {
        let folder = common::protocol::data_folder()?.join("club");
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(Store { folder })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn path(&self, id: &Id) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    /// The games, the last to change first.
    pub fn list(&self) -> Result<Vec<(Id, SystemTime)>, Problem> {
        let listed = |entry: io::Result<fs::DirEntry>| {
            let name = entry.ok()?.file_name();
            let id = Id::try_from(name.to_str()?.strip_suffix(".json")?.to_owned()).ok()?;
            self.stamp(&id).ok().map(|(time, _)| (id, time))
        };
        let mut games: Vec<_> = fs::read_dir(&self.folder)?.filter_map(listed).collect();
        games.sort_by_key(|&(_, time)| Reverse(time));
        Ok(games)
    }

    /// Keeps a new game.
    pub fn add(&self, game: &Game) -> Result<Id, Problem> {
        if self.list()?.len() >= MAX_GAMES {
            return Err(WORDS.say("too-many-games").count("most", MAX_GAMES).into());
        }
        let id = Id(format!("{:016x}", rand::random::<u64>())[..ID_DIGITS].to_owned());
        self.write(&id, game)?;
        Ok(id)
    }

    pub fn stamp(&self, id: &Id) -> io::Result<Stamp> {
        let file = fs::metadata(self.path(id))?;
        Ok((file.modified()?, file.len()))
    }

    pub fn write(&self, id: &Id, game: &Game) -> io::Result<Stamp> {
        let summary = Summary {
            players: game.players.clone(),
            moves: game.session.table().moves().len(),
            is_over: matches!(game.session.state(), State::Over(..)),
        };
        let (terms, events) = (game.terms.clone(), game.events.clone());
        let stored = Stored { version: VERSION, summary, terms, events };
        write_file(&self.path(id), &serde_json::to_vec(&stored)?)?;
        self.stamp(id)
    }

    pub fn read(&self, id: &Id) -> Result<Stored, Problem> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let bytes = read_file(&self.path(id))?;
        let damaged = |cause| WORDS.say("damaged-game").with("id", id).with("cause", cause);
        match json::parsed(&bytes).map_err(damaged)? {
            Versioned { version: VERSION } => Ok(json::parsed(&bytes).map_err(damaged)?),
            Versioned { version } => {
                let newer = WORDS.say("other-version").with("id", id).with("version", version);
                Err(newer.with("own", VERSION).into())
            }
        }
    }

    pub fn remove(&self, id: &Id) -> io::Result<()> {
        fs::remove_file(self.path(id))
    }
}

impl From<io::Error> for Problem {
    fn from(cause: io::Error) -> Problem {
        match cause.kind() {
            ErrorKind::NotFound => Problem(StatusCode::NOT_FOUND, WORDS.say("no-such-game")),
            _ => Problem(StatusCode::INTERNAL_SERVER_ERROR, WORDS.say("disk").with("cause", cause)),
        }
    }
}
