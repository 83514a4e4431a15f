//! Listing the games of a file.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::builder::NonEmptyStringValueParser;
use common::Color;
use common::game::Record;
use common::model::Language;
use common::reversi::records::{Header, RecordError};
use common::reversi::{Move, Position};
use common::text::printable;
use console::{Alignment, pad_str};
use reversi_proto::reversi::Opening;
use reversi_proto::review::game_json;
use serde_json::json;

use crate::{archives, json_opening};

const HEADINGS: [&str; 8] = ["#", "Black", "White", "Result", "Moves", "Opening", "Date", "Event"];
const WIDTHS: [usize; 8] = [5, 19, 19, 6, 5, 21, 10, 0];

#[derive(clap::Args)]
pub struct Options {
    /// A transcript, a PGN, GGF, SGF or WTHOR file, or - for standard input
    file: PathBuf,
    /// List only this player's games; a word of the name will do
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    player: Option<String>,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
}

/// Prints a line for each game, and says whether all could be read.
pub fn run(Options { file, player, json }: &Options, out: impl Write) -> Result<bool> {
    let cannot_load = || format!("cannot load {}", file.display());
    let archive = archives::open(file).with_context(cannot_load)?;
    let mut games = archive.games().peekable();
    if games.peek().is_none_or(Result::is_err) {
        let cause = games.next().and_then(Result::err);
        return Err(cause.unwrap_or(RecordError::NoSuchGame { games: 0 }))
            .with_context(cannot_load);
    }

    // A file may hold a million games, so each is written as it is read.
    let (mut out, mut listed, mut is_sound) = (BufWriter::new(out), 0, true);
    match json {
        true => write!(out, "{}", json_opening())?,
        false => writeln!(out, "{}", row(HEADINGS.map(String::from)))?,
    }
    for (number, game) in (1..).zip(games) {
        let header = game.as_ref().map(|game| game.header()).unwrap_or_default();
        if game.is_ok() && archives::sides(&header, player.as_deref()).is_empty() {
            continue;
        }
        let record = game.and_then(|game| game.record());
        if *json {
            let mut game = game_json(&header, record.as_ref().ok());
            game["number"] = json!(number);
            game["error"] = json!(record.as_ref().err().map(ToString::to_string));
            write!(out, "{}\n{game}", if listed == 0 { "" } else { "," })?;
        } else {
            writeln!(out, "{}", line(number, &header, &record))?;
        }
        (listed, is_sound) = (listed + 1, is_sound && record.is_ok());
    }
    if *json {
        writeln!(out, "\n]}}")?;
    }
    out.flush()?;
    if let Some(name) = player.as_ref().filter(|_| listed == 0) {
        bail!("{} holds no game of {}", file.display(), printable(name));
    }
    Ok(is_sound)
}

fn line(number: usize, header: &Header, record: &Result<Record<Position>, RecordError>) -> String {
    let [black, white] = Color::BOTH.map(|color| header.players[color].clone());
    let record = match record {
        Ok(record) => record,
        Err(cause) => {
            return row([number.to_string(), black, white, format!("unreadable: {cause}")]);
        }
    };
    let moves = record.moves().filter(|&mv| mv != Move::Pass).count().to_string();
    let opening = Opening::of_game(record).map_or("", |opening| opening.name(Language::English));
    let result = record.result().unwrap_or_else(|| header.result.clone());
    let (date, event) = (header.date.clone(), header.event.clone());
    row([number.to_string(), black, white, result, moves, opening.to_owned(), date, event])
}

/// The cells in columns, with a dash for what is not known.
fn row<const N: usize>(cells: [String; N]) -> String {
    let cell = |(column, text): (usize, &String)| {
        let side = if column == 0 { Alignment::Right } else { Alignment::Left };
        pad_str(if text.is_empty() { "-" } else { text }, WIDTHS[column], side, None).into_owned()
    };
    cells.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ")
}
