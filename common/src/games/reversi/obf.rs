//! `.obf` files: positions with the exact scores of their moves, one on each line.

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

/// Reads every problem. Blank lines are skipped, and `%` or `#` starts a comment.
pub fn parse(bytes: &[u8]) -> Result<Vec<Problem>, ObfError> {
    let text = crate::text::decode(bytes);
    let lines = text.lines().map(|line| line.split(['%', '#']).next().unwrap_or_default().trim());
    (1..)
        .zip(lines)
        .filter(|(_, text)| !text.is_empty())
        .map(|(line, text)| problem(text).map_err(|cause| ObfError { line, cause }))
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
