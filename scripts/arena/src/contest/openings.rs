//! The opening of each pair of games. It depends on the seed and the pair's number alone, so a
//! resumed match and the shards of one agree.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use common::model::{Table, Variant};
use common::protocol::read_file;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::folder::digest;

/// Of a file, all its openings together, and of one opening.
const MAX_MOVES: usize = 5_000_000;
pub const MAX_LENGTH: u16 = 1000;

pub struct Openings<'a> {
    variant: &'a Variant,
    seed: u64,
    source: Source,
}

enum Source {
    Random(u16),
    Listed(Vec<Vec<String>>),
}

impl Openings<'_> {
    pub fn new<'a>(
        variant: &'a Variant,
        file: Option<&Path>,
        moves: Option<u16>,
        seed: u64,
    ) -> Result<Openings<'a>> {
        let source = match file {
            None => Source::Random(moves.unwrap_or(variant.entry().opening_moves)),
            Some(path) => {
                let mut list = read(variant, path)
                    .with_context(|| format!("cannot load {}", path.display()))?;
                list.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
                Source::Listed(list)
            }
        };
        Ok(Openings { variant, seed, source })
    }

    /// Differs between sources that give different openings.
    pub fn fingerprint(&self) -> String {
        match &self.source {
            Source::Random(moves) => format!("{moves} random moves, seed {}", self.seed),
            Source::Listed(list) => {
                let text: String = list.iter().map(|moves| moves.join(" ") + "\n").collect();
                format!("{} from a file, digest {:08x}", list.len(), digest(text.as_bytes()))
            }
        }
    }

    /// Legal moves that leave the game unfinished.
    pub fn for_pair(&self, pair: u32) -> Result<Vec<String>> {
        let length = match &self.source {
            Source::Listed(list) => return Ok(list[pair as usize % list.len()].clone()),
            Source::Random(length) => *length,
        };
        let mut rng =
            Xoshiro256PlusPlus::seed_from_u64(self.seed.rotate_left(32) ^ u64::from(pair));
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

/// Moves with spaces between them, or in Reversi any transcript. `#` starts a comment.
fn read(variant: &Variant, path: &Path) -> Result<Vec<Vec<String>>> {
    let bytes = read_file(path)?;
    let mut moves_in_all = 0;
    let mut opening = |line: &str| {
        let too_long = line.split_whitespace().nth(MAX_LENGTH.into()).is_some();
        ensure!(!too_long, "an opening may have at most {MAX_LENGTH} moves");
        let mut table = variant.table()?;
        let moves = table.split_opening(line)?;
        moves_in_all += moves.len().max(1);
        ensure!(
            moves_in_all <= MAX_MOVES,
            "the openings may have at most {MAX_MOVES} moves in all"
        );
        for (number, mv) in (1..).zip(&moves) {
            table.play(mv).map_err(|cause| anyhow!("move {number}, {mv:.20}: {cause}"))?;
        }
        ensure!(is_open(&*table), "the game is over after these moves");
        Ok(moves)
    };
    let text = common::text::decode(&bytes);
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line).trim());
    let numbered = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
    let list = numbered
        .map(|(number, line)| opening(line).with_context(|| format!("line {number}")))
        .collect::<Result<Vec<_>>>()?;
    ensure!(!list.is_empty(), "it holds no opening");
    Ok(list)
}
