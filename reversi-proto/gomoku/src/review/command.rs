//! `gomoku-proto review`.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use boyi_engine::engine::Settings;
use common::games::gomoku::records::{self, Game, Reading};
use common::model::{LanguageOption, Message};
use common::protocol::{check_outputs, print, read_file, read_input, write_file};
use common::report::{self, progress_bar_in};
use common::text::printable;

use super::{Effort, Review};
use crate::Gomoku;

/// For each search, unless nodes are the limit.
const DEFAULT_TIME: Duration = Duration::from_millis(500);

/// Show the forced wins that were missed or allowed in a game, and its other mistakes
#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
pub struct Options {
    /// A .psq, SGF or RenLib file, a list of moves, or the moves themselves
    game: PathBuf,
    /// Which of the file's games, or of a library's lines
    #[arg(long, value_name = "N", default_value = "1")]
    number: NonZeroUsize,
    /// Write a page here, with a board, a graph and diagrams
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageOption,
}

impl Options {
    /// Reviews the game. `reading` has the rule and the board for a file that names none.
    pub fn run(&self, player: &mut Gomoku, reading: Reading, settings: Settings) -> io::Result<()> {
        let language = self.language.get();
        let failure = |what: Message, path: &Path, why: Message| {
            let what = what.with("path", format!("{:.200}", path.display().to_string()));
            let whole = report::WORDS.say("labelled").about("label", what).about("text", why);
            io::Error::other(printable(&whole.text(language)))
        };
        let mut game = self
            .load(Reading { number: self.number, ..reading })
            .map_err(|why| failure(report::WORDS.say("cannot-load"), &self.game, why))?;
        check_outputs(&self.game, self.html.as_deref())?;
        if reading.overrules {
            game.notes.rule = Some(reading.rule);
        }

        let time = settings.move_time.or(player.most_nodes.is_none().then_some(DEFAULT_TIME));
        let effort = Effort { depth: settings.depth, time };
        let review = Review::new(player, game, effort, progress_bar_in(language));
        if let Some(path) = &self.html {
            write_file(path, review.html(language).as_bytes()).map_err(|why| {
                failure(report::WORDS.say("cannot-write"), path, Message::of_error(&why))
            })?;
        }
        print(review.summary(language))
    }

    fn load(&self, reading: Reading) -> Result<Game, Message> {
        let text = self.game.to_string_lossy();
        let has_extension = self.game.extension().and_then(|ending| ending.to_str());
        let has_extension = has_extension.is_some_and(|e| e.chars().all(char::is_alphabetic));
        let is_path = self.game.exists() || has_extension || text.contains(['/', '\\']);
        let bytes = match &*text {
            "-" => read_input(),
            _ if is_path => read_file(&self.game),
            moves => Ok(moves.into()),
        };
        records::load(&bytes.map_err(|why| Message::of_error(&why))?, &reading)
    }
}
