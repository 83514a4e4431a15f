//! `.obf` files: positions with the exact scores of their moves, one on each line.

use super::diagram::{Part, Parts};
use super::{Move, Position};

/// One line: `BOARD SIDE; A2:+38; C7:+36;`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The position.
    pub position: Position,
    /// Final margins for the side to move. The list may be partial or empty.
    pub scores: Vec<(Move, i32)>,
}

impl Problem {
    /// The best score that the file gives.
    pub fn score(&self) -> Option<i32> {
        self.scores.iter().map(|&(_, score)| score).max()
    }
}

/// A line that is no problem.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {}", crate::text::printable(.cause))]
pub struct ObfError {
    line: usize,
    cause: String,
}

/// Reads every problem. Blank lines are skipped, and `%` or `#` starts a comment. A board with its
/// coordinates may stand in place of a line.
pub fn parse(bytes: &[u8]) -> Result<Vec<Problem>, ObfError> {
    let read = |part: Part<'_>| match part {
        Part::Line(line) => {
            let line = line.split(['%', '#']).next().unwrap_or_default().trim();
            (!line.is_empty()).then(|| problem(line))
        }
        Part::Board(Ok(position)) => Some(Ok(Problem { position, scores: Vec::new() })),
        Part::Board(Err(cause)) => Some(Err(cause.to_string())),
    };
    Parts::new(&crate::text::decode(bytes))
        .filter_map(|(line, part)| Some(read(part)?.map_err(|cause| ObfError { line, cause })))
        .collect()
}

fn problem(line: &str) -> Result<Problem, String> {
    let (position, scores) = line.split_once(';').unwrap_or((line, ""));
    let position = position.parse().map_err(|cause| format!("{cause}"))?;
    let entries = scores.split(';').map(str::trim).filter(|entry| !entry.is_empty());
    let scores = entries.take_while(|&entry| entry != "--:-127").map(|entry| {
        let parts = entry.split_once(':');
        let parsed =
            parts.and_then(|(mv, score)| mv.trim().parse().ok().zip(score.trim().parse().ok()));
        parsed.ok_or_else(|| {
            format!("expected a move and its score, such as A2:+38, found {entry:.20}")
        })
    });
    Ok(Problem { position, scores: scores.collect::<Result<_, _>>()? })
}
