//! `gtp-go review`: a game's mistakes, as text, SGF and a page.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use common::protocol::{check_outputs, print, read_file, write_file};
use common::report::progress_bar;
use gtp_go::review::review;

use crate::options::Options;

#[derive(Args)]
pub struct Arguments {
    /// The game's SGF file
    game: PathBuf,
    /// Write the game here, with win rates and better lines added
    #[arg(long, value_name = "OUT")]
    sgf: Option<PathBuf>,
    /// Write a page here, with graphs and diagrams
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

pub fn run(Arguments { game, sgf, html }: &Arguments, options: &Options) -> Result<()> {
    let (sgf, html) = (sgf.as_deref(), html.as_deref());
    let network = options.network()?;
    let unreadable = || format!("cannot load {}", game.display());
    let bytes = read_file(game).with_context(unreadable)?;
    check_outputs(game, [sgf, html].into_iter().flatten())?;

    let (report, document) =
        review(network, options.settings(), &bytes, progress_bar()).with_context(unreadable)?;

    print(report.summary(false))?;
    let save = |path: &Path, text: String| {
        write_file(path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    };
    sgf.map_or(Ok(()), |path| save(path, document.to_string()))?;
    html.map_or(Ok(()), |path| save(path, report.html()))
}
