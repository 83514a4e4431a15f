//! Reviewing a game from a file.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use common::protocol::{check_outputs, print, read_file, write_file};
use common::report::progress_bar;
use common::reversi::records;
use reversi_proto::reversi::Reversi;
use reversi_proto::review::{Effort, review};

#[derive(clap::Args)]
pub struct Options {
    /// A transcript, or a PGN, GGF, SGF or WTHOR file
    game: PathBuf,
    /// Which of the file's games
    #[arg(long, value_name = "N", default_value = "1")]
    number: NonZeroUsize,
    /// Write a page here, with a graph and diagrams
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

pub fn run(
    player: &mut Reversi,
    Options { game, number, html }: &Options,
    effort: Effort,
) -> Result<()> {
    let record = (|| anyhow::Ok(records::load(&read_file(game)?, *number)?))()
        .with_context(|| format!("cannot load {}", game.display()))?;
    check_outputs(game, html.as_deref())?;

    let mut report = review(player, &record, effort, progress_bar());
    let name = game.file_name().unwrap_or_default().display();
    report.facts.insert(0, ("Game", format!("{name}, number {number}")));
    print(report.summary(true))?;
    let Some(path) = html else { return Ok(()) };
    write_file(path, report.html().as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}
