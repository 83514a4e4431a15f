//! Matches between engines, kept in folders from which they can be resumed and summed up.

mod columns;
mod conditions;
mod folder;
mod game;
mod json;
mod openings;
mod options;
mod referee;
mod schedule;
mod statistics;
mod summary;
mod totals;

use std::sync::Mutex;

use anyhow::{Result, anyhow, bail, ensure};
use common::model::{Language, Message, Phrasebook};
use common::protocol::remark;
use indicatif::{ProgressBar, ProgressStyle};

use self::conditions::Conditions;
use self::folder::{Folder, Terms};
use self::game::GameResult;
pub use self::options::{MatchOptions, ReportOptions};
use self::referee::Referee;
use self::schedule::{Schedule, share_out};
use self::summary::print_summary;
use self::totals::Totals;

static WORDS: Phrasebook = common::phrasebook!();

const DEFAULT_GAMES: u32 = 100;

/// Plays the games of a match that its folder lacks, and sums them all up.
pub fn run_match(options: &MatchOptions) -> Result<()> {
    play_match(options).map_err(|error| translated(error, options.output.language()))
}

fn play_match(options: &MatchOptions) -> Result<()> {
    let MatchOptions { engines, shard, output, .. } = options;
    let (conditions, language) = (Conditions::new(&options.choice, &options.play)?, output.language());
    let Conditions { variant, seats, .. } = &conditions;
    if engines.len() != *seats {
        let problem = WORDS.say("seats-and-engines").with("game", variant).with("seats", seats);
        let problem = problem.with("engines", engines.len());
        ensure!(variant.entry().option("players").is_some(), problem);
        bail!(WORDS.say("see-players").about("problem", problem));
    }
    let launches: Vec<_> =
        engines.iter().map(|command| conditions.launch(command)).collect::<Result<_>>()?;
    let referee = || Referee::new(&conditions, engines, &launches);
    // A mistyped command is found before any file is made.
    let mut referees = vec![referee()];
    referees[0].start_engines()?;

    let terms = conditions.terms(engines.clone());
    let folder = Folder::create(options.out.as_deref(), &terms)?;
    let in_folder = |message: Message| message.with("folder", folder.path().display()).text(language);
    let games = options.games.unwrap_or_else(|| conditions.whole_rounds(DEFAULT_GAMES));
    let schedule = Schedule { games, seats: *seats, shard: *shard };
    let mut played = folder.results()?;
    played.retain(|game| schedule.includes(game.number));
    if !played.is_empty() {
        remark(in_folder(WORDS.say("already-played").with("games", played.len())));
    }

    let missing = schedule.missing(&played);
    let progress = progress_bar(missing.len() as u64, language)?;
    let mut totals = Totals::new(*seats, output.sprt);
    played.iter().for_each(|game| totals.add(0, game));
    let totals = Mutex::new(totals);
    let totals = || totals.lock().expect("another game's thread panicked");
    referees.resize_with(missing.len().min(options.play.jobs.into()), referee);
    // A round is played to its end even if one of its games has decided the test.
    let is_needed = |&number: &u32| !schedule.begins_round(number) || !totals().is_decided();
    share_out(&mut referees, missing.into_iter().take_while(is_needed), |referee, number| {
        let (game, record) = referee.play(number)?;
        folder.save(&game, record)?;
        totals().add(0, &game);
        let [wins, draws, losses] = totals().tallies[0].counts();
        progress.set_message(format!("+{wins} ={draws} -{losses}"));
        progress.inc(1);
        Ok(())
    })?;
    progress.finish_and_clear();

    remark(in_folder(WORDS.say("games-are-in")));
    print_summary(&totals(), &terms, output)
}

/// Sums up match folders.
pub fn run_report(options: &ReportOptions) -> Result<()> {
    // Games with the same openings and number are the same game, whichever folder they are in.
    let mut matches: Vec<(Terms, Vec<GameResult>)> = Vec::new();
    for path in &options.folders {
        let (folder, terms) = Folder::open(path)?;
        if let Some((first, _)) = matches.first() {
            let comparable = Terms { openings: first.openings.clone(), ..terms.clone() };
            let (a, b) = (options.folders[0].display(), path.display());
            ensure!(
                comparable == *first,
                "{a} and {b} hold matches between other engines or under other conditions"
            );
        }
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
