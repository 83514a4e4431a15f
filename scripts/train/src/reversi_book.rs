//! Grows the Reversi opening book, always at the end of the line that is likeliest to be played
//! (Lincke's drop-out expansion).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use common::game::{Game, Record};
use common::model::Stop;
use common::report::progress_bar;
use common::reversi::Position;
use reversi_proto::player::{Limits, Player};
use reversi_proto::reversi::{Book, Reversi, Weights};

use crate::shards::write_whole;

/// The moves within this many discs of the best go into the book.
const MARGIN: f32 = 4.0;
/// A line that is one move longer is as unlikely as one that gives away this many discs.
const MOVE_COST: f32 = 0.75;
const TABLE_BYTES: usize = 64 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// The book's file; what is there is kept
    #[arg(long, default_value = "runs/book.txt")]
    out: PathBuf,
    /// How many positions are to be searched in all
    #[arg(long, default_value_t = 500)]
    positions: usize,
    /// The depth of each search
    #[arg(long, default_value_t = 18, value_parser = clap::value_parser!(u32).range(1..=40))]
    depth: u32,
}

pub fn grow(&Options { ref out, positions, depth }: &Options) -> Result<()> {
    let load = || anyhow::Ok(fs::read_to_string(out)?.parse::<Book>()?);
    let mut book = if out.exists() {
        load().with_context(|| format!("cannot load {}", out.display()))?
    } else {
        out.parent().map_or(Ok(()), fs::create_dir_all)?;
        Book::default()
    };
    let threads = NonZeroUsize::new(rayon::current_num_threads()).unwrap_or(NonZeroUsize::MIN);
    let mut player = Reversi::new(Weights::built_in(), threads, TABLE_BYTES)?;
    let (limits, mut progress) =
        (Limits { depth: Some(depth), margin: MARGIN, ..Limits::default() }, progress_bar());
    while book.searched() < positions
        && let Some(position) = likeliest_leaf(&book)
    {
        progress(book.searched(), positions);
        let lines = player.search(&Record::new(position), limits, Stop::NEVER, &mut |_| {}).lines;
        book.add(
            &position,
            lines.iter().filter_map(|line| Some((position.play(line.moves[0]).ok()?, line.score))),
        );
        write_whole(out, book.to_string().as_bytes())?;
    }
    Ok(())
}

/// The position without moves in the book that costs least to reach, and has a choice of moves.
fn likeliest_leaf(book: &Book) -> Option<Position> {
    let (mut reached, mut seen) = (vec![Position::default()], HashSet::new());
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((cost, index))) = queue.pop() {
        let position = reached[index];
        if !seen.insert(position) || position.board().moves() == 0 {
            continue;
        }
        let moves = book.moves(&position);
        let Some(&(.., best)) = moves.first() else { return Some(position) };
        for (_, after, score) in moves {
            queue
                .push(Reverse((cost + ((best - score + MOVE_COST) * 100.0) as u32, reached.len())));
            reached.push(after);
        }
    }
    None
}
