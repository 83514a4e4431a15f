//! Matches and tournaments between engines, kept in folders from which they can be resumed and summed up.

mod claim;
mod columns;
mod conditions;
mod folder;
mod game;
pub mod json;
mod openings;
mod options;
mod referee;
mod run;
mod schedule;
mod scripts;
mod sources;
mod statistics;
mod summary;
mod totals;
mod tournament;

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, anyhow, bail, ensure};
use common::model::{Language, Message, Phrasebook};
use common::protocol::remark;
use indicatif::{ProgressBar, ProgressStyle};

use self::conditions::Conditions;
use self::folder::{Folder, Terms};
use self::game::GameResult;
pub use self::options::{MatchOptions, ReportOptions};
use self::referee::Entrant;
use self::run::{Place, Run};
use self::schedule::Schedule;
use self::summary::print_summary;
use self::totals::Totals;
pub use self::tournament::{TournamentOptions, run_tournament};

static WORDS: Phrasebook = common::phrasebook!();

const DEFAULT_GAMES: u32 = 100;

/// Plays the games of a match that its folder lacks, and sums them all up.
pub fn run_match(options: &MatchOptions) -> Result<()> {
    play_match(options).map_err(|error| translated(error, options.output.language()))
}

fn play_match(options: &MatchOptions) -> Result<()> {
    let MatchOptions { engines, shard, output, .. } = options;
    let language = output.language();
    let conditions = Conditions::new(&options.choice, &options.play, language)?;
    let Conditions { variant, seats, .. } = &conditions;
    if engines.len() != *seats {
        let problem = WORDS.say("seats-and-engines").with("game", variant).with("seats", seats);
        let problem = problem.with("engines", engines.len());
        ensure!(variant.entry().option("players").is_some(), problem);
        bail!(WORDS.say("see-players").about("problem", problem));
    }
    let entrants = engines.iter().map(|command| conditions.entrant(command, command));
    let entrants: Vec<Entrant> = entrants.collect::<Result<_>>()?;
    let terms = conditions.terms(&Vec::from_iter(&entrants));
    let name = format!("{}-{}", terms.choice.game, terms.digest()?);
    let usual = Place::From(Path::new("arena-matches").join(name));
    let place = options.out.clone().map_or(usual, Place::Exactly);
    let mut run = Run::open(&conditions, Vec::from_iter(&entrants), (place, *shard), true)?;

    let games = options.games.unwrap_or_else(|| conditions.whole_rounds(DEFAULT_GAMES));
    let schedule = Schedule { games, seats: *seats, shard: *shard };
    run.played.retain(|game| schedule.includes(game.number));
    let (folder, missing) = (run.path().display().to_string(), schedule.missing(&run.played));
    let resumed = WORDS.say("already-played").with("games", run.played.len());
    let resumed = (!run.played.is_empty()).then(|| resumed.with("folder", &folder));
    run.notice.iter().chain(&resumed).for_each(|message| remark(message.text(language)));

    let mut totals = Totals::new(*seats, output.sprt);
    run.played.iter().for_each(|game| totals.add(0, game));
    let totals = Mutex::new(totals);
    let totals = || totals.lock().expect("another game's thread panicked");
    let progress = progress_bar(missing.len() as u64, language)?;
    let jobs = missing.len().min(options.play.jobs.into());
    // A round is played to its end even if one of its games has decided the test.
    let is_needed = |&number: &u32| !schedule.begins_round(number) || !totals().is_decided();
    run.play(missing.into_iter().take_while(is_needed), jobs, |game| {
        totals().add(0, &game);
        let [wins, draws, losses] = totals().tallies[0].counts();
        progress.set_message(format!("+{wins} ={draws} -{losses}"));
        progress.inc(1);
    })?;
    progress.finish_and_clear();

    remark(WORDS.say("games-are-in").with("folder", folder).text(language));
    print_summary(&totals(), &terms, output)
}

/// Sums up match folders.
pub fn run_report(options: &ReportOptions) -> Result<()> {
    sum_up(options).map_err(|error| translated(error, options.output.language()))
}

fn sum_up(options: &ReportOptions) -> Result<()> {
    // Games with the same openings and number are the same game, whichever folder they are in.
    let mut matches: Vec<(Terms, Vec<GameResult>)> = Vec::new();
    let mut checksums = Vec::new();
    for path in &options.folders {
        let (folder, terms) = Folder::open(path)?;
        if let Some((first, _)) = matches.first() {
            let comparable = Terms { openings: first.openings.clone(), ..terms.clone() };
            let (a, b) = (options.folders[0].display(), path.display());
            ensure!(comparable == *first, WORDS.say("unlike-matches").with("a", a).with("b", b));
        }
        let own = folder.checksums()?.unwrap_or_default();
        if let Some(old) = sources::changed(&checksums, &own) {
            let warning = WORDS.say("other-version").with("file", &old.file);
            remark(warning.with("folder", path.display()).text(options.output.language()));
        }
        checksums = if own.is_empty() { checksums } else { own };
        match matches.iter_mut().find(|(known, _)| *known == terms) {
            Some((_, results)) => results.extend(folder.results()?),
            None => matches.push((terms, folder.results()?)),
        }
    }
    let mut totals = Totals::new(matches[0].0.engines.len(), options.output.sprt);
    for (number, (_, results)) in matches.iter_mut().enumerate() {
        results.sort_by_key(|result| result.number);
        results.dedup_by_key(|result| result.number);
        results.iter().for_each(|result| totals.add(number, result));
    }
    print_summary(&totals, &matches[0].0, &options.output)
}

fn progress_bar(games: u64, language: Language) -> Result<ProgressBar> {
    let template = WORDS.say("progress").with("bar", "{wide_bar}").with("done", "{pos}/{len}");
    let template = template.with("time", "{eta}").text(language) + " {msg}";
    Ok(ProgressBar::new(games).with_style(ProgressStyle::with_template(&template)?))
}

/// The error in a language, if it is one of the messages for people.
fn translated(error: anyhow::Error, language: Language) -> anyhow::Error {
    match error.downcast_ref::<Message>() {
        Some(message) if error.chain().count() == 1 => anyhow!(message.text(language)),
        _ => error,
    }
}
