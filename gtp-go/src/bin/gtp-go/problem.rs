//! `gtp-go problem`: the answer to each problem in some files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use common::Color;
use common::go::{Game, sgf};
use common::protocol::{Stop, print, read_file, remark};
use common::text::printable;
use gtp_go::engine::{DEFAULT_KOMI, Engine};
use gtp_go::problem::{Fate, Solution};
use serde_json::json;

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
    #[arg(long = "for", value_name = "black|white")]
    mover: Option<Color>,
    /// Print a line of JSON for each problem
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<()> {
    let paths = files::find(&arguments.paths, None)?;
    let mut engine = Engine::new(options.network()?, options.settings());
    let mut failed = 0;
    for path in &paths {
        let file = printable(&path.display().to_string());
        let solved = open(path, &file, options).and_then(|game| {
            let mover = arguments.mover.unwrap_or(game.to_move());
            engine.start(game);
            Ok((mover, engine.solve(mover, Stop::NEVER)?))
        });
        match solved.with_context(|| format!("cannot solve {file}")) {
            Ok((mover, solution)) => {
                let describe = if arguments.json { as_json } else { as_text };
                print(describe(&file, engine.game(), mover, &solution) + "\n")?;
            }
            Err(error) if paths.len() == 1 => return Err(error),
            Err(error) => {
                remark(format_args!("gtp-go: {}", printable(&format!("{error:#}"))));
                failed += 1;
            }
        }
    }
    ensure!(failed == 0, "{failed} of the {} files could not be solved", paths.len());
    Ok(())
}

/// The stones that a file sets up, since its moves are the solution. A file that sets up no stones
/// of one side is a game, and the problem is its last position.
fn open(path: &Path, name: &str, options: &Options) -> Result<Game> {
    let (bytes, rules) = (read_file(path)?, options.settings().rules);
    let (mut game, mut notes) = sgf::read(&bytes, Some(1), rules, DEFAULT_KOMI)?;
    if Color::BOTH.into_iter().any(|color| game.board().stones(color).is_empty()) {
        (game, notes) = sgf::read(&bytes, None, rules, DEFAULT_KOMI)?;
    }
    notes.remarks.iter().for_each(|note| remark(format_args!("gtp-go: {name}: {note}")));
    Ok(game)
}

fn as_text(file: &str, game: &Game, mover: Color, solution: &Solution) -> String {
    let Solution { line, stone, fate, proven, .. } = solution;
    let owner = game.board().at(*stone).unwrap_or(mover);
    let fate = match fate {
        Fate::Dies => "dies",
        Fate::Ko => "depends on a ko",
        Fate::Seki => "lives in seki",
        Fate::Lives => "lives",
    };
    let (first, certainty) = (line[0], if *proven { "proven" } else { "not proven" });
    let line: Vec<String> = line.iter().map(ToString::to_string).collect();
    format!(
        "{file}: {mover} {first}, and the {owner} group at {stone} {fate} ({certainty})\n  {}",
        line.join(" ")
    )
}

fn as_json(file: &str, _: &Game, mover: Color, solution: &Solution) -> String {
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
