//! SGF as Reversi programs write it, in three spellings of a square.

use super::{RecordError, append, check_standard};
use crate::game::Record;
use crate::records::sgf::{Node, first_value};
use crate::reversi::{Move, Position, Square};
use crate::{ByColor, Color};

/// Where a pair of letters counts its rows from. Edax's `f5` is the same under both.
#[derive(Clone, Copy)]
enum Rows {
    /// As in Quarry, where f5 is `fe`.
    FromFirst,
    /// As in GoGui, where f5 is `fd`.
    FromEighth,
}

/// Takes the spelling that replays legally; if neither does, the one that gets further.
pub fn replay(nodes: &[Node<'_>]) -> Result<Record<Position>, RecordError> {
    // GoGui knows only Go, and labels its records so.
    let default_size = match first_value(nodes, "GM") {
        Some("2") => "8",
        None | Some("1") => "19",
        Some(game) => return Err(RecordError::Variant(format!("SGF's game number {game:.10}"))),
    };
    check_standard(first_value(nodes, "SZ").or(Some(default_size)), first_value(nodes, "KM"))?;
    let reach = |error: &RecordError| {
        if let RecordError::Move { number, .. } = error { *number } else { 0 }
    };
    replay_as(nodes, Rows::FromFirst).or_else(|first| {
        replay_as(nodes, Rows::FromEighth)
            .map_err(|second| if reach(&second) > reach(&first) { second } else { first })
    })
}

fn replay_as(nodes: &[Node<'_>], rows: Rows) -> Result<Record<Position>, RecordError> {
    let mut record = Record::new(start(nodes, rows)?);
    for property in nodes.iter().flatten() {
        if let Some(color) = property.mover() {
            let mv = match property.values[0].trim() {
                "" | "tt" => Ok(Move::Pass),
                text => square(text, rows).map(Move::Place).or(text.parse().ok()).ok_or(text),
            };
            append(&mut record, Some(color), mv)?;
        }
    }
    Ok(record)
}

/// The set-up discs if there are any, else the usual four.
fn start(nodes: &[Node<'_>], rows: Rows) -> Result<Position, RecordError> {
    let (mut discs, mut first_mover) = (ByColor::<u64>::default(), None);
    for property in nodes.iter().flatten() {
        first_mover = first_mover.or(property.mover());
        let Some(owner) = property.set_up() else { continue };
        if first_mover.is_some() {
            return Err(RecordError::Variant("setting up discs after the first move".into()));
        }
        for value in property.values.iter().map(|value| value.trim()) {
            let unreadable =
                || RecordError::Damaged(format!("the set-up disc [{value:.20}] is on no square"));
            let area = rectangle(value, rows).ok_or_else(unreadable)?;
            discs =
                ByColor::from_fn(
                    |c| if owner == Some(c) { discs[c] | area } else { discs[c] & !area },
                );
        }
    }
    let named = first_value(nodes, "PL").and_then(|color| color.parse().ok());
    let set_up = Position::new(discs, named.or(first_mover).unwrap_or(Color::Black));
    Ok(set_up.filter(|_| discs != ByColor::default()).unwrap_or_default())
}

/// One square, or those between two corners.
fn rectangle(text: &str, rows: Rows) -> Option<u64> {
    let (first, second) = text.split_once(':').unwrap_or((text, text));
    let corners = [square(first, rows)?.index(), square(second, rows)?.index()];
    let between = |[a, b]: [usize; 2], line: usize| (a.min(b)..=a.max(b)).contains(&line);
    let inside = |&i: &usize| {
        between(corners.map(|c| c % 8), i % 8) && between(corners.map(|c| c / 8), i / 8)
    };
    Some((0..64).filter(inside).map(|i| 1 << i).sum())
}

fn square(text: &str, rows: Rows) -> Option<Square> {
    let &[column @ b'a'..=b'h', row] = text.to_ascii_lowercase().as_bytes() else { return None };
    let row = match (row, rows) {
        (b'1'..=b'8', _) => row - b'1',
        (b'a'..=b'h', Rows::FromFirst) => row - b'a',
        (b'a'..=b'h', Rows::FromEighth) => b'h' - row,
        _ => return None,
    };
    Square::new((column - b'a').into(), row.into())
}
