//! The French federation's WTHOR database: a header of 16 bytes, then 68 for each game.

use std::num::NonZeroUsize;

use super::{RecordError, append, check_standard};
use crate::game::Record;
use crate::reversi::{Move, Position, Square};

const HEADER: usize = 16;
const GAME: usize = 68;
/// A game opens with its tournament, its players and two scores.
const MOVES_AT: usize = 8;

/// A header starts with the century and a date, as bytes that no text starts with.
pub fn recognise(bytes: &[u8]) -> bool {
    bytes.len() >= HEADER && matches!(bytes, [19..=21, 0..=99, 0..=12, 0..=31, ..])
}

pub fn load(bytes: &[u8], number: NonZeroUsize) -> Result<Record<Position>, RecordError> {
    let games = u32::from_le_bytes([bytes[4], bytes[5], bytes[6], bytes[7]]) as usize;
    // Old files give the size as 0.
    check_standard(
        Some(bytes[12]).filter(|&size| size != 0).map(|s| s.to_string()).as_deref(),
        None,
    )?;
    if number.get() > games {
        return Err(RecordError::NoSuchGame { games });
    }
    let game = bytes[HEADER..].chunks_exact(GAME).nth(number.get() - 1);
    let game = game
        .ok_or_else(|| RecordError::Damaged(format!("the file ends before game {number} does")))?;

    let codes = &game[MOVES_AT..];
    let length = codes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
    let mut record = Record::default();
    for &code in &codes[..length] {
        let [column, row] = [code % 10, code / 10].map(|line| usize::from(line).wrapping_sub(1));
        let text = format!("the code {code}");
        append(&mut record, None, Square::new(column, row).map(Move::Place).ok_or(&text))?;
    }
    Ok(record)
}
