//! Star points and handicap placement.

use super::{Board, Point, Points, SetupError, Size};

/// Why a handicap cannot be given. The texts open with GTP's names for the causes.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum HandicapError {
    /// There are stones on the board.
    #[error("board not empty")]
    NotEmpty,
    /// The board is too small to have fixed handicap points.
    #[error("invalid number of stones: boards below 7x7 have no fixed handicap")]
    NoFixedPoints,
    /// Too few stones or too many.
    #[error("invalid number of stones: {given} is not from 2 to {most}")]
    Count {
        /// The number asked for.
        given: usize,
        /// The most that this board takes.
        most: usize,
    },
    /// A point is repeated or off the board.
    #[error("bad vertex list: {0}")]
    Vertices(#[from] SetupError),
}

/// The most stones that [`fixed`] places on a board.
pub fn most_fixed(size: Size) -> usize {
    let most = |lines| match lines {
        ..7 => 0,
        _ if lines == 7 || lines % 2 == 0 => 4,
        _ => 9,
    };
    most(size.width()).min(most(size.height()))
}

/// The points of GTP's `fixed_handicap`.
pub fn fixed(size: Size, stones: usize) -> Result<Vec<Point>, HandicapError> {
    match most_fixed(size) {
        0 => return Err(HandicapError::NoFixedPoints),
        most => check_count(stones, most)?,
    }
    let star_lines = |lines: usize| {
        let near = if lines >= 13 { 3 } else { 2 };
        (near, lines / 2, lines - 1 - near)
    };
    let ((left, x, right), (bottom, y, top)) =
        (star_lines(size.width()), star_lines(size.height()));
    let corners = [(left, bottom), (right, top), (left, top), (right, bottom)];
    let sides = [(left, y), (right, y), (x, bottom), (x, top)];
    let centre = (stones >= 5 && stones % 2 == 1).then_some((x, y));
    let outer = corners.into_iter().chain(sides).take(stones - usize::from(centre.is_some()));
    Ok(outer.chain(centre).map(|(column, row)| Point::new(column, row)).collect())
}

/// A free handicap: the fixed points as far as they go, then always the most open point.
pub fn free(size: Size, stones: usize) -> Result<Vec<Point>, HandicapError> {
    check_free(&Board::new(size), stones)?;
    let mut placed = fixed(size, stones.min(most_fixed(size))).unwrap_or_default();
    while placed.len() < stones {
        // Squared distances; an edge counts as a stone mirrored in the line just beyond it.
        let room = |&point: &Point| {
            let (x, y) = (point.column(), point.row());
            let (right, above) = (size.width() - 1 - x, size.height() - 1 - y);
            let to_edge = (2 * x.min(y).min(right).min(above) + 1).pow(2);
            let to =
                |stone: &Point| stone.column().abs_diff(x).pow(2) + stone.row().abs_diff(y).pow(2);
            placed.iter().map(to).fold(to_edge, usize::min)
        };
        placed.extend(size.points().max_by_key(room));
    }
    Ok(placed)
}

/// Checks that `board` can take a free handicap of this many stones.
pub fn check_free(board: &Board, stones: usize) -> Result<(), HandicapError> {
    if !board.occupied().is_empty() {
        return Err(HandicapError::NotEmpty);
    }
    check_count(stones, board.size().area() - 1)
}

fn check_count(given: usize, most: usize) -> Result<(), HandicapError> {
    if (2..=most).contains(&given) { Ok(()) } else { Err(HandicapError::Count { given, most }) }
}

/// The marked points: the centre (天元) if there is one, the corners, and the sides from 15x15 up.
pub fn star_points(size: Size) -> Points {
    let (width, height) = (size.width(), size.height());
    let stones = most_fixed(size).min(if width.min(height) >= 15 { 9 } else { 4 });
    let centre = (size.area() % 2 == 1).then(|| Point::new(width / 2, height / 2));
    fixed(size, stones).unwrap_or_default().into_iter().chain(centre).collect()
}
