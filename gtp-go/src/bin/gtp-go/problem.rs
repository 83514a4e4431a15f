//! `gtp-go problem`: the answer to each problem in some files.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use common::Color;
use common::go::{Game, sgf};
use common::model::{Language, LanguageOption, Message, Seat};
use common::protocol::{Stop, print, read_file, remark};
use common::text::printable;
use gtp_go::engine::{DEFAULT_KOMI, Engine};
use gtp_go::problem::{NoProblem, Solution};
use serde_json::json;

use crate::WORDS;
use crate::options::Options;
use crate::review::files;

/// The version of what `--json` prints.
const JSON_FORMAT: u32 = 1;

#[derive(Args)]
pub struct Arguments {
    /// Problems in SGF, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Who moves first, whatever the file says
    #[arg(long = "for", value_name = "black|white", value_parser = |text: &str| Seat::read_typed(text, 2))]
    mover: Option<Seat>,
    /// Print a line of JSON for each problem
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageOption,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<()> {
    let language = arguments.language.get();
    let paths = files::find(&arguments.paths, None, language)?;
    let mut engine = Engine::new(options.network()?, options.settings());
    let mut failed = 0;
    for path in &paths {
        let file = printable(&path.display().to_string());
        let solved = open(path, &file, options, language).and_then(|game| {
            let mover = arguments.mover.and_then(Seat::color).unwrap_or(game.to_move());
            engine.start(game);
            let solution = engine.solve(mover, Stop::NEVER);
            Ok((mover, solution.map_err(|NoProblem| WORDS.say("empty-board"))?))
        });
        let what = || WORDS.say("cannot-solve").with("file", &file).text(language);
        match solved.map_err(|why| anyhow!(why.text(language)).context(what())) {
            Ok((mover, solution)) if arguments.json => {
                print(as_json(&file, mover, &solution) + "\n")?
            }
            Ok((mover, solution)) => {
                print(as_text(&file, engine.game(), mover, &solution, language) + "\n")?;
            }
            Err(error) if paths.len() == 1 => return Err(error),
            Err(error) => {
                remark(format_args!("gtp-go: {}", printable(&format!("{error:#}"))));
                failed += 1;
            }
        }
    }
    let failures = WORDS.say("some-unsolved").count("failed", failed).count("files", paths.len());
    ensure!(failed == 0, failures.text(language));
    Ok(())
}

/// The stones that a file sets up, since its moves are the solution. A file that sets up no stones
/// of one side is a game, and the problem is its last position.
fn open(path: &Path, name: &str, options: &Options, language: Language) -> Result<Game, Message> {
    let bytes = read_file(path).map_err(|cause| Message::of_error(&cause))?;
    let read = |before| {
        sgf::read(&bytes, before, options.settings().rules, DEFAULT_KOMI)
            .map_err(|why| why.message())
    };
    let (mut game, mut notes) = read(Some(1))?;
    if Color::BOTH.into_iter().any(|color| game.board().stones(color).is_empty()) {
        (game, notes) = read(None)?;
    }
    for note in notes.remarks {
        remark(format_args!("gtp-go: {name}: {}", note.text(language)));
    }
    Ok(game)
}

fn as_text(
    file: &str,
    game: &Game,
    mover: Color,
    solution: &Solution,
    language: Language,
) -> String {
    let Solution { line, stone, fate, proven, .. } = solution;
    let owner = game.board().at(*stone).unwrap_or(mover);
    let answer = WORDS
        .say("solution")
        .with("file", file)
        .about("mover", Seat::from(mover).name())
        .with("first", line[0])
        .about("owner", Seat::from(owner).name())
        .with("stone", stone)
        .with("fate", fate)
        .with("proven", proven);
    let line: Vec<String> = line.iter().map(ToString::to_string).collect();
    format!("{}\n  {}", answer.text(language), line.join(" "))
}

fn as_json(file: &str, mover: Color, solution: &Solution) -> String {
    let line: Vec<String> = solution.line.iter().map(ToString::to_string).collect();
    let answer = json!({
        "format": JSON_FORMAT,
        "file": file,
        "colour": mover.to_string(),
        "move": line[0],
        "result": solution.fate.to_string(),
        "group": solution.stone.to_string(),
        "proven": solution.proven,
        "line": line,
    });
    answer.to_string()
}
