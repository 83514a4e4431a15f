//! `gtp-go review`: the mistakes of a game or of many, as text, JSON, SGF and pages.

pub mod files;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use common::Color;
use common::go::read_komi;
use common::protocol::{check_outputs, print, read_file, write_file};
use common::report::{Overview, progress_bar};
use common::text::printable;
use gtp_go::review::{PlayerError, Record, Reviewer};
use serde_json::{Value, json};

use self::files::{INDEX, Job};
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
}

fn komi(text: &str) -> Result<f64> {
    read_komi(text).context("expected a number")
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<()> {
    let is_batch = arguments.paths.len() > 1 || arguments.paths[0].is_dir();
    let jobs = arguments.jobs(is_batch)?;
    let mut reviewer = Reviewer::new(options.network()?, &options.settings());
    let (mut overview, mut games, mut unreadable) = (Overview::default(), Vec::new(), 0);
    for job in &jobs {
        let file = job.game.display().to_string();
        let (record, side) = match arguments.open(&job.game, options) {
            Ok(opened) => opened,
            Err(error) if is_batch => {
                // A club's folder holds other people's games too.
                unreadable += usize::from(!error.is::<PlayerError>());
                overview.skip(file, error.root_cause().to_string());
                continue;
            }
            Err(error) => return Err(error),
        };
        arguments.make_folder()?;
        let review = reviewer.review(&record, side, progress_bar());
        if arguments.json {
            let mut game = review.json();
            game["file"] = file.as_str().into();
            games.push(game);
        } else if is_batch {
            print(format_args!("== {}\n{}\n", printable(&file), review.summary()))?;
        } else {
            print(review.summary())?;
        }
        job.sgf.iter().try_for_each(|path| save(path, review.annotated().to_string()))?;
        job.html.iter().try_for_each(|path| save(path, review.html()))?;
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
        print(&overview)?;
    }
    ensure!(overview.skipped().len() < jobs.len(), "no game could be reviewed");
    if let Some(folder) = &arguments.out {
        save(&folder.join(INDEX), overview.html())?;
    }
    ensure!(unreadable == 0, "{unreadable} of the {} files could not be read", jobs.len());
    Ok(())
}

impl Arguments {
    /// The games, each with outputs that have been checked.
    fn jobs(&self, is_batch: bool) -> Result<Vec<Job>> {
        let games = files::find(&self.paths, self.out.as_deref())?;
        if let Some(folder) = &self.out {
            return files::into_folder(games, folder);
        }
        let outputs = [&self.sgf, &self.html].into_iter().flatten().map(PathBuf::as_path);
        if is_batch && outputs.clone().next().is_some() {
            bail!("--sgf and --html are for one game; for several, give --out a folder");
        }
        check_outputs(&games[0], outputs)?;
        let job = |game| Job { game, sgf: self.sgf.clone(), html: self.html.clone() };
        Ok(games.into_iter().map(job).collect())
    }

    /// A game, and the one side to judge in it.
    fn open(&self, game: &Path, options: &Options) -> Result<(Record, Option<Color>)> {
        let read =
            || anyhow::Ok(Record::read(&read_file(game)?, options.settings().rules, self.komi)?);
        let mut record = read().with_context(|| format!("cannot load {}", game.display()))?;
        if let Some(rules) = options.rules {
            record.assume_rules(rules);
        }
        let side = self.player.as_deref().map(|name| record.side_of(name)).transpose()?;
        Ok((record, side))
    }

    fn make_folder(&self) -> Result<()> {
        self.out.iter().try_for_each(|folder| {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))
        })
    }
}

fn save(path: &Path, text: String) -> Result<()> {
    write_file(path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
}
