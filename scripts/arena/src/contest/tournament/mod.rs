//! A round robin of named engines: a match for every way to fill the seats, each in its own folder.

mod ratings;
mod standings;
mod view;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use common::model::{Language, LanguageOption};
use common::protocol::remark;
use common::text::{plain, printable};
use indicatif::ProgressBar;

use self::standings::{Pairing, Standings};
use self::view::View;
use super::claim::Claim;
use super::conditions::Conditions;
use super::folder::Terms;
use super::options::{MAX_GAMES, PlayOptions};
use super::referee::{Entrant, Referee};
use super::run::{Place, Run};
use super::schedule::{Schedule, Shard, share_out};
use super::summary::print_lines;
use super::{WORDS, json, progress_bar, translated};
use crate::choice::Choice;
use crate::plainly::Plainly;

const DEFAULT_GAMES: u32 = 10;
const MAX_ENTRANTS: usize = 100;
const MAX_MATCHES: usize = 5000;
const MAX_NAME_CHARACTERS: usize = 40;
/// How much of a name goes into the name of a folder. Six such must fit in 255 bytes.
const FOLDER_NAME_CHARACTERS: usize = 9;
const TERMS_FILE: &str = "tournament.json";
const FORMAT: u32 = 1;
const PAGE_FILE: &str = "index.html";

/// Play a round robin of named engines; the same command resumes it
#[derive(clap::Args)]
pub struct TournamentOptions {
    #[command(flatten)]
    choice: Choice,
    /// Each engine's name and its command line, such as 'Mei=python3 mei.py'
    #[arg(required = true, value_name = "NAME=COMMAND")]
    entrants: Vec<String>,
    /// Games in each match [default: 10, in whole rounds]
    #[arg(long, value_name = "N", value_parser = Plainly(value_parser!(u32).range(1..=MAX_GAMES)))]
    games: Option<u32>,
    /// The folder for the matches and the page [default: one in arena-tournaments]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    play: PlayOptions,
    /// End the output with the standings as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lang: LanguageOption,
}

/// Plays the games of a tournament that its folder lacks, and shows the standings.
pub fn run_tournament(options: &TournamentOptions) -> Result<()> {
    let language = options.lang.get();
    play_tournament(options, language).map_err(|error| translated(error, language))
}

fn play_tournament(options: &TournamentOptions, language: Language) -> Result<()> {
    let conditions = Conditions::new(&options.choice, &options.play, language)?;
    let entrants = read_entrants(&options.entrants, &conditions)?;
    let groups = groups(entrants.len(), conditions.seats)?;
    // An engine that cannot start is found before any file is made, and not after hours of play.
    for entrant in &entrants {
        Referee::new(&conditions, &[entrant]).try_engines()?;
    }

    let names: Vec<&str> = entrants.iter().map(|entrant| &*entrant.name).collect();
    let terms = conditions.terms(&[]);
    let usual = format!("{}-{}", terms.choice.game, digest_with_names(&terms, &names)?);
    let folder = options.out.clone().unwrap_or_else(|| Path::new("arena-tournaments").join(usual));
    let claim = claim_folder(&folder, &terms, &conditions)?;

    let games = options.games.unwrap_or_else(|| conditions.whole_rounds(DEFAULT_GAMES));
    let round_robin = RoundRobin {
        conditions: &conditions,
        entrants: &entrants,
        folder: &folder,
        schedule: Schedule { games, seats: conditions.seats, shard: Shard::WHOLE },
        progress: progress_bar(u64::from(games) * groups.len() as u64, language)?,
    };
    let pairings = round_robin.play(groups, options.play.jobs.into())?;

    let standings = Standings::new(&entrants, &pairings);
    let view =
        View { standings: &standings, pairings: &pairings, conditions: &conditions, language };
    claim.write(PAGE_FILE, &view.page()?)?;
    let page = folder.join(PAGE_FILE);
    let kept = WORDS.say("tournament-is-in").with("folder", folder.display());
    remark(kept.with("page", page.display()).text(language));
    print_lines(&view.lines(), options.json.then(|| view.json(&page)))
}

/// In the order of their names, so that the order on the command line does not matter.
fn read_entrants(arguments: &[String], conditions: &Conditions<'_>) -> Result<Vec<Entrant>> {
    let (least, mut entrants, mut taken) = (conditions.seats, Vec::new(), HashSet::new());
    let counts = WORDS.say("entrants").with("least", least).with("most", MAX_ENTRANTS);
    ensure!((least..=MAX_ENTRANTS).contains(&arguments.len()), counts);
    for argument in arguments {
        let refusal = |key| WORDS.say(key).with("text", printable(&format!("{argument:.60}")));
        let parts = argument.split_once(['=', '＝']).map(|(a, b)| (a.trim(), b.trim()));
        // In `gtp-go --model=FILE` the sign is the option's own.
        let is_named = |&(name, command): &(&str, &str)| {
            !name.is_empty() && !command.is_empty() && !name.contains(" -")
        };
        let Some((name, command)) = parts.filter(is_named) else { bail!(refusal("unnamed")) };
        let is_fit = name.chars().count() <= MAX_NAME_CHARACTERS && printable(name) == name;
        ensure!(is_fit, refusal("bad-name").with("most", MAX_NAME_CHARACTERS));
        ensure!(taken.insert(plain(name)), WORDS.say("name-twice").with("name", name));
        entrants.push(conditions.entrant(name, command)?);
    }
    entrants.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entrants)
}

/// Every way to choose `seats` of the entrants, each in ascending order.
fn groups(entrants: usize, seats: usize) -> Result<Vec<Vec<usize>>> {
    let count = (0..seats).fold(1, |count, i| count * (entrants - i) as u64 / (i as u64 + 1));
    let refusal = WORDS.say("too-many-matches").with("matches", count).with("most", MAX_MATCHES);
    ensure!(count <= MAX_MATCHES as u64, refusal);
    let extended = |group: &Vec<usize>| -> Vec<Vec<usize>> {
        let first = group.last().map_or(0, |last| last + 1);
        let last = entrants - (seats - group.len());
        (first..=last).map(|next| [&group[..], &[next]].concat()).collect()
    };
    Ok((0..seats).fold(vec![Vec::new()], |groups, _| groups.iter().flat_map(extended).collect()))
}

/// Entrants may come and go, but the conditions stay: `terms` names no engines.
fn claim_folder(folder: &Path, terms: &Terms, conditions: &Conditions<'_>) -> Result<Claim> {
    Claim::take(folder, Shard::WHOLE, &conditions.watchdog, |claim| {
        let (file, page) = (folder.join(TERMS_FILE), folder.join(PAGE_FILE));
        if !file.exists() {
            ensure!(!page.exists(), WORDS.say("page-in-the-way").with("page", page.display()));
            return claim.write(TERMS_FILE, &json::written(FORMAT, terms)?);
        }
        let refusal = WORDS.say("another-tournament").with("folder", folder.display());
        ensure!(json::read::<Terms>(&file, &[FORMAT])? == *terms, refusal.with("file", TERMS_FILE));
        Ok(())
    })
}

fn digest_with_names(terms: &Terms, names: &[&str]) -> Result<String> {
    Ok(format!("{:08x}", json::digest(serde_json::to_vec(&(terms, names))?)))
}

struct RoundRobin<'a> {
    conditions: &'a Conditions<'a>,
    entrants: &'a [Entrant],
    folder: &'a Path,
    schedule: Schedule,
    progress: ProgressBar,
}

impl RoundRobin<'_> {
    /// Plays a match for each group. The jobs go to different matches as far as there are any.
    fn play(&self, groups: Vec<Vec<usize>>, jobs: usize) -> Result<Vec<Pairing>> {
        let mut by_job = vec![Vec::new(); jobs.min(groups.len())];
        let jobs_each = jobs / by_job.len();
        share_out(&mut by_job, groups.into_iter(), |pairings, group| {
            self.play_match(group, jobs_each).map(|pairing| pairings.push(pairing))
        })?;
        self.progress.finish_and_clear();
        let mut pairings: Vec<Pairing> = by_job.into_iter().flatten().collect();
        pairings.sort_by(|a, b| a.group.cmp(&b.group));
        Ok(pairings)
    }

    fn play_match(&self, group: Vec<usize>, jobs: usize) -> Result<Pairing> {
        let entrants: Vec<&Entrant> = group.iter().map(|&index| &self.entrants[index]).collect();
        let names: Vec<String> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
        let place = Place::From(self.folder.join(self.folder_name(&entrants)?));
        let mut run = Run::open(self.conditions, entrants, (place, Shard::WHOLE), false)?;
        if let Some(notice) = &run.notice {
            self.progress.suspend(|| remark(notice.text(self.conditions.language)));
        }

        let mut played = std::mem::take(&mut run.played);
        played.retain(|game| self.schedule.includes(game.number));
        self.progress.dec_length(played.len() as u64);
        let (missing, folder) = (self.schedule.missing(&played), run.path().to_owned());
        let (jobs, games) = (jobs.min(missing.len()), Mutex::new(played));
        run.play(missing.into_iter(), jobs, |game| {
            games.lock().expect("another game's thread panicked").push(game);
            self.progress.inc(1);
        })?;
        let mut games = games.into_inner().expect("a game's thread panicked");
        games.sort_by_key(|game| game.number);
        Ok(Pairing { group, names, folder, games })
    }

    /// The letters and digits of the names, and a digest that tells apart what they do not.
    fn folder_name(&self, entrants: &[&Entrant]) -> Result<String> {
        let names: Vec<&str> = entrants.iter().map(|entrant| &*entrant.name).collect();
        let letters = |name: &&str| -> String {
            name.chars().filter(|c| c.is_alphanumeric()).take(FOLDER_NAME_CHARACTERS).collect()
        };
        let mut parts: Vec<String> = names.iter().map(letters).filter(|s| !s.is_empty()).collect();
        parts.push(digest_with_names(&self.conditions.terms(entrants), &names)?);
        Ok(parts.join("-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_fill_the_seats_is_a_group_unless_there_are_too_many() {
        assert_eq!(groups(3, 2).unwrap(), [[0, 1], [0, 2], [1, 2]]);
        assert_eq!(groups(4, 3).unwrap(), [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]]);
        assert_eq!(groups(MAX_ENTRANTS, 2).unwrap().len(), 4950);
        assert!(groups(MAX_ENTRANTS, 6).unwrap_err().to_string().contains("1192052400 matches"));
    }
}
