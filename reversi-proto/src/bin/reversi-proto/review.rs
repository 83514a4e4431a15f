//! `reversi-proto review`: the mistakes of a game or of many, as text, JSON and pages.

use std::collections::HashSet;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use clap::builder::NonEmptyStringValueParser;
use common::model::{Language, LanguageOption, Message};
use common::protocol::{check_outputs, print, remark, write_file};
use common::report::files::{self, INDEX, Pages};
use common::report::{self, Overview, progress_bar_in};
use common::reversi::records::{RecordError, Stored};
use common::text::printable;
use reversi_proto::reversi::Reversi;
use reversi_proto::review::{Effort, Review, WORDS};
use serde_json::json;

use crate::{archives, json_opening};

/// Those of the files that a folder is searched for.
const EXTENSIONS: [&str; 5] = ["txt", "pgn", "ggf", "sgf", "wtb"];
/// The most games that the summary lists as unreadable.
const MAX_SKIPPED: usize = 10_000;

#[derive(clap::Args)]
pub struct Options {
    /// A transcript, a PGN, GGF, SGF or WTHOR file, a folder, - for standard input, or the moves
    #[arg(required = true, value_name = "GAME")]
    games: Vec<PathBuf>,
    /// Which of each file's games; N- is all from the Nth [default: all, but only the first of a
    /// single file without --player, --json or --out]
    #[arg(long, value_name = "N|N-M", value_parser = archives::numbers)]
    number: Option<RangeInclusive<usize>>,
    /// Judge only this player's games and moves; a word of the name will do
    #[arg(long, value_name = "NAME|black|white", value_parser = NonEmptyStringValueParser::new())]
    player: Option<String>,
    /// Print one JSON object in place of the tables
    #[arg(long)]
    json: bool,
    /// Write each game's page into this folder, with an index.html
    #[arg(long, value_name = "DIR", conflicts_with = "html")]
    out: Option<PathBuf>,
    /// Write the one game's page here, with a board, a graph and diagrams
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageOption,
}

/// The reviews of one command.
struct Batch<'a> {
    options: &'a Options,
    player: &'a mut Reversi,
    effort: Effort,
    language: Language,
    numbers: RangeInclusive<usize>,
    inputs: HashSet<PathBuf>,
    overview: Overview,
    pages: Pages,
    reviewed: usize,
}

/// Reviews the games, and says whether all could be read.
pub fn run(player: &mut Reversi, options: &Options, effort: Effort) -> Result<bool> {
    let (language, sources) = (options.language.get(), options.sources()?);
    let is_single_file = sources.len() == 1 && !options.games.iter().any(|path| path.is_dir());
    let wants_all = options.player.is_some() || options.json || options.out.is_some();
    let last =
        if is_single_file && (options.html.is_some() || !wants_all) { 1 } else { usize::MAX };
    let numbers = options.number.clone().unwrap_or(1..=last);
    let is_one_game = is_single_file && numbers.start() == numbers.end();
    ensure!(is_one_game || options.html.is_none(), WORDS.say("one-page").text(language));
    check_outputs(&sources[0], options.html.as_deref())?;

    let inputs = sources.iter().map(|path| files::identity(path)).collect();
    let (overview, pages) = Default::default();
    let mut batch =
        Batch { options, player, effort, language, numbers, inputs, overview, pages, reviewed: 0 };
    sources.iter().try_for_each(|source| batch.review_file(source))?;
    batch.finish()
}

impl Options {
    /// The arguments, with each folder replaced by its records, and each file once.
    fn sources(&self) -> Result<Vec<PathBuf>> {
        if let Some(moves) = archives::joined(&self.games) {
            return Ok(vec![moves]);
        }
        let (mut sources, mut seen) = (Vec::new(), HashSet::new());
        for path in &self.games {
            let found = match path.is_dir() {
                true => files::search(path, &EXTENSIONS, self.out.as_deref())?,
                false => vec![path.clone()],
            };
            let none = WORDS.say("no-reversi-records").with("path", path.display());
            ensure!(!found.is_empty(), none.text(self.language.get()));
            sources.extend(found.into_iter().filter(|path| seen.insert(files::identity(path))));
        }
        Ok(sources)
    }
}

impl Batch<'_> {
    fn review_file(&mut self, path: &Path) -> Result<()> {
        let file = path.display().to_string();
        let archive = match archives::moves(path).map_or_else(|| archives::open(path), Ok) {
            Ok(archive) => archive,
            Err(cause) => return self.skip(file, Message::of_error(&cause)),
        };
        let has_several = archive.games().nth(1).is_some();
        let mut count = 0;
        for (number, game) in (1..=*self.numbers.end()).zip(archive.games()) {
            count = number;
            match game {
                Err(cause) => return self.skip(file, Message::verbatim(cause)),
                Ok(_) if number < *self.numbers.start() => {}
                Ok(game) => self.review_game(path, number, has_several, game)?,
            }
        }
        if count < *self.numbers.start() {
            self.overview.skip(file, Message::verbatim(RecordError::NoSuchGame { games: count }));
        } else if has_several && self.options.number.is_none() && *self.numbers.end() == 1 {
            remark(printable(&WORDS.say("only-the-first").with("file", file).text(self.language)));
        }
        Ok(())
    }

    fn review_game(
        &mut self,
        path: &Path,
        number: usize,
        has_several: bool,
        game: Stored<'_>,
    ) -> Result<()> {
        let (options, language, header) = (self.options, self.language, game.header());
        let sides = archives::sides(&header, options.player.as_deref());
        if sides.is_empty() {
            return Ok(());
        }
        let file = path.display().to_string();
        let title = if has_several { format!("{file} #{number}") } else { file.clone() };
        let record = match game.record() {
            Ok(record) => record,
            Err(cause) => return self.skip(title, Message::verbatim(cause)),
        };
        let page = self.page(path, has_several.then_some(number))?;

        // What the table holds of other games would change the scores.
        if self.reviewed > 0 {
            self.player.forget();
        }
        let mut review = Review::new(self.player, &record, self.effort, progress_bar_in(language));
        (review.header, review.sides) = (header, sides);
        let name = path.file_name().unwrap_or_default().display().to_string();
        review.source = path.exists().then_some((name, number));
        let report = review.report(language);
        if options.json {
            let mut game = review.json();
            (game["file"], game["number"]) = (file.into(), number.into());
            // Each game is printed as it is done, since thousands would fill the memory.
            let before = if self.reviewed == 0 { json_opening() } else { ",".to_owned() };
            print(format_args!("{before}\n{game}"))?;
        } else {
            let gap = if self.reviewed == 0 { "" } else { "\n" };
            print(format_args!("{gap}{}", report.summary_in(options.out.is_none(), language)))?;
        }
        page.iter().try_for_each(|page| self.save(page, &review.html(language)))?;
        let link = page.as_deref().and_then(Path::file_name).unwrap_or_default();
        self.overview.add(title, &link.to_string_lossy(), &review.header.players, &report);
        self.reviewed += 1;
        Ok(())
    }

    /// Notes what cannot be read. The other games are still reviewed.
    fn skip(&mut self, title: String, cause: Message) -> Result<()> {
        if self.overview.skipped().len() >= MAX_SKIPPED {
            let limit = WORDS.say("too-many-unreadable").count("limit", MAX_SKIPPED);
            return Err(self
                .failure("cannot-load", title, &cause)
                .context(limit.text(self.language)));
        }
        self.overview.skip(title, cause);
        Ok(())
    }

    /// Where a game's page goes, if anywhere. The folder is made.
    fn page(&mut self, file: &Path, number: Option<usize>) -> Result<Option<PathBuf>> {
        let Some(folder) = &self.options.out else { return Ok(self.options.html.clone()) };
        fs::create_dir_all(folder).map_err(|cause| {
            self.failure("cannot-make-folder", folder.display(), &Message::of_error(&cause))
        })?;
        let stem = file
            .file_stem()
            .filter(|_| file.exists())
            .map_or("game".into(), |s| s.to_string_lossy());
        let stem = number.map_or(stem.to_string(), |number| format!("{stem}-{number}"));
        Ok(Some(folder.join(self.pages.claim(&stem) + ".html")))
    }

    /// Prints the summary, and says whether every game could be read.
    fn finish(self) -> Result<bool> {
        let (Batch { options, overview, language, .. }, skipped) = (&self, self.overview.skipped());
        match (self.reviewed, skipped, &options.player) {
            (0, [], Some(name)) => {
                bail!(WORDS.say("no-game-of").with("name", printable(name)).text(*language))
            }
            (0, [only], _) => return Err(self.failure("cannot-load", &only.file, &only.cause)),
            _ => {}
        }
        if options.json {
            let before = if self.reviewed == 0 { json_opening() } else { String::new() };
            let (players, skipped) = (json!(overview.players()), json!(skipped));
            print(format_args!("{before}\n],\"players\":{players},\"skipped\":{skipped}}}\n"))?;
        } else if self.reviewed + skipped.len() > 1 {
            print(format_args!("\n{}", overview.text(*language)))?;
        }
        ensure!(self.reviewed > 0, report::WORDS.say("none-reviewed").text(*language));
        if let Some(folder) = &options.out {
            self.save(&folder.join(INDEX), &overview.html(*language))?;
        }
        if !skipped.is_empty() {
            remark(
                WORDS.say("some-games-unreadable").count("failed", skipped.len()).text(*language),
            );
        }
        Ok(skipped.is_empty())
    }

    fn save(&self, path: &Path, page: &str) -> Result<()> {
        let written = match self.inputs.contains(&files::identity(path)) {
            true => Err(WORDS.say("is-an-input")),
            false => write_file(path, page.as_bytes()).map_err(|cause| Message::of_error(&cause)),
        };
        written.map_err(|why| self.failure("cannot-write", path.display(), &why))
    }

    /// One of the report's phrases about a path, with its cause.
    fn failure(&self, key: &str, path: impl ToString, why: &Message) -> anyhow::Error {
        let what = report::WORDS.say(key).with("path", printable(&path.to_string()));
        anyhow!(why.text(self.language)).context(what.text(self.language))
    }
}
