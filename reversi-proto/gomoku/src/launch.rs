//! The options that both programs have.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use boyi_engine::engine::Settings;
use boyi_engine::launch::{Play, Searching};
use clap::value_parser;
use common::games::gomoku::{Position, Rule, Size};
use common::protocol::read_file;

use crate::{Gomoku, Weights};

/// The game, and how to play it.
#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
pub struct Options {
    /// freestyle, standard, renju or caro
    #[arg(long, global = true, default_value_t)]
    pub rule: Rule,
    /// The board's lines each way, from 5 to 22
    #[arg(long, global = true, value_name = "N", default_value = "15", value_parser = size)]
    pub size: Size,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    searching: Searching,
    /// The most positions to search for one move
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
    /// Search threads [default: one for each core; in pbrain-boyi, one]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS as i64))]
    threads: Option<u16>,
    /// Evaluation weights from the training tool, in place of the built-in ones
    #[arg(long, global = true, value_name = "FILE")]
    weights: Option<PathBuf>,
}

/// The most search threads.
pub const MOST_THREADS: usize = 256;

fn size(text: &str) -> Result<Size, common::model::Message> {
    Size::square(text.parse().unwrap_or(0))
}

impl Options {
    /// The engine's settings.
    pub fn settings(&self) -> Settings {
        Settings { depth: self.searching.depth, ponder: self.ponder, ..self.play.settings() }
    }

    /// The player for games that begin at `start`, with these threads unless others were asked for.
    pub fn player(&self, start: Position, threads: NonZeroUsize) -> io::Result<Gomoku> {
        let load = |path: &PathBuf| {
            let weights =
                read_file(path).and_then(|b| Weights::from_bytes(&b).map_err(io::Error::other));
            weights
                .map_err(|why| io::Error::other(format!("cannot load {}: {why}", path.display())))
        };
        let weights = self.weights.as_ref().map_or_else(|| Ok(Weights::built_in()), load)?;
        let mut player =
            Gomoku::new(start, weights, self.searching.table_bytes()).map_err(io::Error::other)?;
        player.threads = self.threads.and_then(|n| NonZeroUsize::new(n.into())).unwrap_or(threads);
        player.most_nodes = self.nodes;
        Ok(player)
    }
}
