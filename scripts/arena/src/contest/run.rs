//! One run of a match: finding its folder, and playing the games that are not in there yet.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, bail};
use common::model::Message;

use super::WORDS;
use super::conditions::Conditions;
use super::folder::{ENGINES_FILE, Folder, Terms, Writer};
use super::game::GameResult;
use super::referee::{Entrant, Referee};
use super::schedule::{Shard, share_out};
use super::sources::{self, Sources};

/// Where a match is to be kept.
pub enum Place {
    /// Here, which is refused if an engine has changed since the games in it were played.
    Exactly(PathBuf),
    /// Here, or after such a change in the next of `PATH-2`, `PATH-3` and so on.
    From(PathBuf),
}

/// A match whose folder has been claimed.
pub struct Run<'a> {
    conditions: &'a Conditions<'a>,
    entrants: Vec<&'a Entrant>,
    referees: Vec<Referee<'a>>,
    sources: Sources,
    writer: Writer,
    /// The games that were in the folder, by number.
    pub played: Vec<GameResult>,
    /// Why the match starts afresh, if an engine has changed.
    pub notice: Option<Message>,
}

impl<'a> Run<'a> {
    /// With `try_engines`, an engine that cannot play is found before any file is made.
    pub fn open(
        conditions: &'a Conditions<'a>,
        entrants: Vec<&'a Entrant>,
        (place, shard): (Place, Shard),
        try_engines: bool,
    ) -> Result<Run<'a>> {
        let mut sources = Sources::read(entrants.iter().map(|entrant| &entrant.launch));
        let mut referee = Referee::new(conditions, &entrants);
        if try_engines {
            referee.try_engines()?;
            sources.drop_outputs();
        }
        let terms = conditions.terms(&entrants);
        let (path, change) = choose(place, &terms, &sources)?;
        let writer = Writer::create(&path, &terms, shard, &conditions.watchdog)?;
        let played = writer.folder().results()?;
        if let Some(earlier) = writer.folder().checksums()?.filter(|_| !played.is_empty()) {
            sources.keep_only(&earlier);
        }
        let afresh = |change| WORDS.say("starts-afresh").about("change", change);
        let notice = change.filter(|_| played.is_empty()).map(afresh);
        Ok(Run { conditions, entrants, referees: vec![referee], sources, writer, played, notice })
    }

    pub fn path(&self) -> &Path {
        self.writer.folder().path()
    }

    /// Plays these games, `jobs` at a time, and shows `finished` each once it is saved.
    pub fn play(
        self,
        numbers: impl Iterator<Item = u32> + Send,
        jobs: usize,
        finished: impl Fn(GameResult) + Sync,
    ) -> Result<()> {
        let Run { conditions, entrants, mut referees, sources, writer, .. } = self;
        referees.resize_with(jobs.max(1), || Referee::new(conditions, &entrants));
        let note = |sources: &mut Sources| {
            sources.drop_outputs();
            writer.note_checksums(sources.checksums())
        };
        // The sources, and whether the first game has ended.
        let shared = Mutex::new((sources, false));
        let locked = || shared.lock().expect("another game's thread panicked");
        share_out(&mut referees, numbers, |referee, number| {
            let (game, record) = referee.play(number)?;
            if let (sources, is_noted @ false) = &mut *locked() {
                *is_noted = true;
                note(sources)?;
            }
            writer.save(&game, record)?;
            finished(game);
            Ok(())
        })?;
        locked().0.look_again();
        drop(referees);
        note(&mut locked().0)
    }
}

/// The folder for a match, and the change for which another was passed over.
fn choose(place: Place, terms: &Terms, sources: &Sources) -> Result<(PathBuf, Option<Message>)> {
    let (Place::Exactly(first) | Place::From(first)) = &place;
    let (mut path, mut last_change) = (first.clone(), None);
    for number in 2_u32.. {
        let Some(change) = change_since(&path, terms, sources)? else { break };
        if let Place::Exactly(_) = place {
            let refusal = WORDS.say("choose-another").about("change", change);
            bail!(refusal.with("file", path.join(ENGINES_FILE).display()));
        }
        (path, last_change) = (first.clone(), Some(change));
        path.as_mut_os_string().push(format!("-{number}"));
    }
    Ok((path, last_change))
}

/// What has changed since this match's games in a folder were played, if it has any.
fn change_since(path: &Path, terms: &Terms, sources: &Sources) -> Result<Option<Message>> {
    let Some(folder) = Folder::holding(path, terms)? else { return Ok(None) };
    let earlier = folder.checksums()?.unwrap_or_default();
    Ok(match sources::changed(&earlier, &sources.checksums()) {
        Some(old) if !folder.results()?.is_empty() => {
            Some(WORDS.say("changed").with("file", &old.file).with("folder", path.display()))
        }
        _ => None,
    })
}
