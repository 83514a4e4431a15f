//! `gtp-go review`: the mistakes of a game or of many, as text, JSON, SGF and pages.

pub mod files;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use common::Color;
use common::go::read_komi;
use common::model::{LanguageOption, Message};
use common::protocol::{check_outputs, print, read_file, write_file};
use common::report::files::INDEX;
use common::report::{self, Overview, progress_bar_in};
use common::text::{plain, printable};
use gtp_go::review::{PlayerError, Record, Reviewer};
use serde_json::{Value, json};

use self::files::Job;
use crate::WORDS;
use crate::options::Options;

/// The version of what `--json` prints.
const JSON_FORMAT: u32 = 1;

#[derive(Args)]
pub struct Arguments {
    /// Games in SGF, GIB or NGF, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Judge only this player's moves
    #[arg(long = "for", value_name = "black|white|NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    player: Option<String>,
    /// The komi, whatever the record says
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = komi)]
    komi: Option<f64>,
    /// Print one JSON object in place of the tables
    #[arg(long)]
    json: bool,
    /// Write each game's page and annotated record into this folder, with an index.html
    #[arg(long, value_name = "DIR", conflicts_with_all = ["sgf", "html"])]
    out: Option<PathBuf>,
    /// Write the one game here, with win rates and better lines added
    #[arg(long, value_name = "OUT")]
    sgf: Option<PathBuf>,
    /// Write the one game's page here, with a board, graphs and diagrams
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageOption,
}

/// Why a file is not reviewed.
enum Unusable {
    Unreadable(Message),
    /// `--for` picks no side of it.
    NotTheirs(Message),
}

fn komi(text: &str) -> Result<f64> {
    read_komi(&plain(text)).context("expected a number")
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<()> {
    let is_batch = arguments.paths.len() > 1 || arguments.paths[0].is_dir();
    let (jobs, language) = (arguments.jobs(is_batch)?, arguments.language.get());
    let mut reviewer = Reviewer::new(options.network()?, &options.settings());
    let (mut overview, mut games, mut unreadable) = (Overview::default(), Vec::new(), 0);
    for job in &jobs {
        let file = job.game.display().to_string();
        let (record, side) = match arguments.open(&job.game, options) {
            Ok(opened) => opened,
            Err(Unusable::Unreadable(why)) if !is_batch => {
                return Err(arguments.failure("cannot-load", &job.game, &why));
            }
            Err(Unusable::NotTheirs(why)) if !is_batch => bail!(why.text(language)),
            Err(unusable) => {
                // A club's folder holds other people's games too.
                unreadable += usize::from(matches!(unusable, Unusable::Unreadable(_)));
                let (Unusable::Unreadable(why) | Unusable::NotTheirs(why)) = unusable;
                overview.skip(file, why);
                continue;
            }
        };
        arguments.make_folder()?;
        let review =
            reviewer.review(&record, side, progress_bar_in(language)).in_language(language);
        if arguments.json {
            let mut game = review.json();
            game["file"] = file.as_str().into();
            games.push(game);
        } else if is_batch {
            print(format_args!("== {}\n{}\n", printable(&file), review.summary()))?;
        } else {
            print(review.summary())?;
        }
        job.sgf.iter().try_for_each(|path| arguments.save(path, review.annotated().to_string()))?;
        job.html.iter().try_for_each(|path| arguments.save(path, review.html()))?;
        let page = job.html.as_deref().and_then(Path::file_name).unwrap_or_default();
        overview.add(file, &page.to_string_lossy(), &record.players(), &review.report());
    }

    if arguments.json {
        let (games, players, skipped) =
            (Value::from(games), overview.players(), overview.skipped());
        let all =
            json!({"format": JSON_FORMAT, "games": games, "players": players, "skipped": skipped});
        print(format_args!("{all}\n"))?;
    } else if is_batch {
        print(overview.text(language))?;
    }
    ensure!(
        overview.skipped().len() < jobs.len(),
        report::WORDS.say("none-reviewed").text(language)
    );
    if let Some(folder) = &arguments.out {
        arguments.save(&folder.join(INDEX), overview.html(language))?;
    }
    let failures = report::WORDS.say("some-unreadable").count("failed", unreadable);
    ensure!(unreadable == 0, failures.count("files", jobs.len()).text(language));
    Ok(())
}

impl Arguments {
    /// The games, each with outputs that have been checked.
    fn jobs(&self, is_batch: bool) -> Result<Vec<Job>> {
        let language = self.language.get();
        let games = files::find(&self.paths, self.out.as_deref(), language)?;
        if let Some(folder) = &self.out {
            return files::into_folder(games, folder, language);
        }
        let outputs = [&self.sgf, &self.html].into_iter().flatten().map(PathBuf::as_path);
        if is_batch && outputs.clone().next().is_some() {
            bail!(WORDS.say("one-game-only").text(language));
        }
        check_outputs(&games[0], outputs)?;
        let job = |game| Job { game, sgf: self.sgf.clone(), html: self.html.clone() };
        Ok(games.into_iter().map(job).collect())
    }

    /// A game, and the one side to judge in it.
    fn open(&self, game: &Path, options: &Options) -> Result<(Record, Option<Color>), Unusable> {
        let bytes =
            read_file(game).map_err(|cause| Unusable::Unreadable(Message::of_error(&cause)))?;
        let mut record = Record::read(&bytes, options.settings().rules, self.komi)
            .map_err(|cause| Unusable::Unreadable(cause.message()))?;
        if let Some(rules) = options.rules {
            record.assume_rules(rules);
        }
        let side = self.player.as_deref().map(|name| record.side_of(name)).transpose();
        Ok((record, side.map_err(|PlayerError(why)| Unusable::NotTheirs(why))?))
    }

    fn make_folder(&self) -> Result<()> {
        self.out.iter().try_for_each(|folder| {
            fs::create_dir_all(folder).map_err(|cause| {
                self.failure("cannot-make-folder", folder, &Message::of_error(&cause))
            })
        })
    }

    fn save(&self, path: &Path, text: String) -> Result<()> {
        write_file(path, text.as_bytes())
            .map_err(|cause| self.failure("cannot-write", path, &Message::of_error(&cause)))
    }

    /// One of the report's phrases about a path, with its cause.
    fn failure(&self, key: &str, path: &Path, why: &Message) -> anyhow::Error {
        let (what, language) =
            (report::WORDS.say(key).with("path", path.display()), self.language.get());
        anyhow!(why.text(language)).context(what.text(language))
    }
}
