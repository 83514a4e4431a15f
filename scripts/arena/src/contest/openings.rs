//! The opening of each round of games. It depends on the seed and the round's number alone, so a
//! resumed match and the shards of one agree.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use common::model::{self, Message, Table, Variant};
use common::protocol::read_file;
use common::text::{decode, plain, printable};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::WORDS;
use super::json::digest;

/// The moves of one opening.
pub const MAX_LENGTH: u16 = 1000;
/// The moves of all a file's openings together.
const MAX_MOVES: usize = 5_000_000;
const MAX_FILE_BYTES: usize = 32 << 20;
/// Leaving aside its comment.
const MAX_LINE_BYTES: usize = 64 << 10;

pub struct Openings {
    variant: Variant,
    seed: u64,
    source: Source,
    fingerprint: String,
}

enum Source {
    Random(u16),
    Listed(List),
}

/// A file's openings. There may be millions, so they share one string.
#[derive(Default)]
struct List {
    /// A line for each opening, with a space between its moves.
    text: String,
    lines: Vec<Range<usize>>,
}

impl Openings {
    pub fn new(
        variant: &Variant,
        file: Option<&Path>,
        moves: Option<u16>,
        seed: u64,
    ) -> Result<Openings> {
        let (source, fingerprint) = match file {
            None => {
                let moves = moves.unwrap_or(variant.entry().opening_moves);
                (Source::Random(moves), format!("{moves} random moves, seed {seed}"))
            }
            Some(path) => {
                let refusal = WORDS.say("cannot-load").with("file", path.display());
                let mut list = read(variant, path).map_err(|why| refusal.about("why", why))?;
                list.lines.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
                let digest = digest(list.lines.iter().flat_map(|at| list.text[at.clone()].bytes()));
                let fingerprint = format!("{} from a file, digest {digest:08x}", list.lines.len());
                (Source::Listed(list), fingerprint)
            }
        };
        Ok(Openings { variant: variant.clone(), seed, source, fingerprint })
    }

    /// Differs between sources that give different openings.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// Legal moves that leave the game unfinished.
    pub fn for_round(&self, round: u32) -> Result<Vec<String>> {
        let length = match &self.source {
            Source::Random(length) => *length,
            Source::Listed(List { text, lines }) => {
                let line = &text[lines[round as usize % lines.len()].clone()];
                return Ok(line.split_whitespace().map(str::to_owned).collect());
            }
        };
        let mut rng =
            Xoshiro256PlusPlus::seed_from_u64(self.seed.rotate_left(32) ^ u64::from(round));
        let (mut table, mut opening) = (self.variant.table()?, Vec::new());
        for _ in 0..length {
            let mut moves = table.opening_moves();
            moves.shuffle(&mut rng);
            let Some(mv) = moves.into_iter().find(|mv| goes_on_after(&mut *table, mv)) else {
                break;
            };
            opening.push(mv);
        }
        Ok(opening)
    }
}

/// Makes the move unless it ends the game.
fn goes_on_after(table: &mut dyn Table, mv: &str) -> bool {
    let length = table.moves().len();
    let goes_on = table.play(mv).is_ok() && is_open(table);
    if !goes_on {
        table.truncate(length);
    }
    goes_on
}

fn is_open(table: &dyn Table) -> bool {
    table.state().mover().is_some()
}

fn check_size(is_within_limits: bool) -> Result<(), Message> {
    if is_within_limits {
        return Ok(());
    }
    let refusal = WORDS.say("openings-too-large").with("each", MAX_LENGTH).with("all", MAX_MOVES);
    Err(refusal.with("megabytes", MAX_FILE_BYTES >> 20))
}

/// Moves with spaces between them, or as the game itself runs them together. `#` starts a comment.
fn read(variant: &Variant, path: &Path) -> Result<List, Message> {
    let bytes = read_file(path).map_err(|cause| Message::of_error(&cause))?;
    check_size(bytes.len() <= MAX_FILE_BYTES)?;
    let text = decode(&bytes);
    drop(bytes);
    let lines = text.lines().map(|line| line.split(['#', '＃']).next().unwrap_or(line).trim());
    let lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
    // Counting words finds most files that are too large, and far sooner than playing them would.
    let mut words = lines.clone().flat_map(|(_, line)| line.split_whitespace());
    check_size(words.nth(MAX_MOVES).is_none())?;

    let (start, mut list, mut moves_in_all) = (variant.table()?, List::default(), 0);
    for (number, line) in lines {
        let located = |why| model::WORDS.say("on-line").count("line", number).about("why", why);
        let moves = read_line(start.fork(), line).map_err(located)?;
        moves_in_all += moves.len();
        check_size(moves_in_all <= MAX_MOVES)?;
        let begin = list.text.len();
        list.text.extend([&moves.join(" "), "\n"]);
        list.lines.push(begin..list.text.len());
    }
    if list.lines.is_empty() { Err(WORDS.say("no-opening")) } else { Ok(list) }
}

fn read_line(mut table: Box<dyn Table>, line: &str) -> Result<Vec<String>, Message> {
    check_size(line.len() <= MAX_LINE_BYTES)?;
    let moves = table.split_opening(&printable(&plain(line)))?;
    check_size(moves.len() <= MAX_LENGTH.into())?;
    for (number, mv) in (1..).zip(&moves) {
        table.play(mv).map_err(|why| {
            let refusal = WORDS.say("at-move").count("number", number);
            refusal.with("move", format!("{mv:.20}")).about("why", why.into())
        })?;
    }
    if is_open(&*table) { Ok(moves) } else { Err(WORDS.say("opening-ends-game")) }
}
