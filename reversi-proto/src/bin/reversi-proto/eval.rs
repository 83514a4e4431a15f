//! Scoring the best moves of each position in a file.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use common::game::Record;
use common::protocol::Stop;
use common::reversi::Position;
use common::reversi::obf::Problem;
use reversi_proto::player::{Limits, Line, Player};
use reversi_proto::reversi::Reversi;
use serde_json::json;

use crate::problems::{self, Allowance, Answer};

#[derive(clap::Args)]
pub struct Options {
    /// An .obf file, or - for standard input: a position on each line
    file: PathBuf,
    /// How many of the best moves get a score
    #[arg(long, value_name = "N", default_value = "1")]
    moves: NonZeroUsize,
    /// Print each line as a JSON object
    #[arg(long)]
    json: bool,
}

/// Prints a line for each position.
pub fn run(
    player: &mut Reversi,
    options: &Options,
    allowance: Allowance,
    mut out: impl Write,
) -> Result<()> {
    for (number, Problem { position, .. }) in (1..).zip(&problems::load(&options.file)?) {
        let limits = Limits { lines: options.moves.get(), ..allowance.limits() };
        let analysis = player.search(&Record::new(*position), limits, Stop::NEVER, &mut |_| {});
        let answer = Answer::new(position, &analysis);
        if options.json {
            let scored = |Line { moves, score, .. }: &Line<Position>| {
                let pv: Vec<_> = moves.iter().map(ToString::to_string).collect();
                json!({"move": pv[0], "score": answer.score_json(*score), "pv": pv})
            };
            let mut object = answer.json(number, position, analysis.nodes);
            object["moves"] = analysis.lines.iter().map(scored).collect();
            writeln!(out, "{object}")?;
            continue;
        }
        write!(out, "{number:4}")?;
        if answer.mv.is_none() {
            write!(out, "  {:>4} {:>6}", "-", answer.score_text(answer.score))?;
        }
        for Line { moves, score, .. } in &analysis.lines {
            write!(out, "  {:>4} {:>6}", moves[0].to_string(), answer.score_text(*score))?;
        }
        writeln!(out, "  {}", answer.certainty_text())?;
    }
    Ok(())
}
