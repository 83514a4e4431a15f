//! Quick games to the very end, as a second opinion on a finished position.
//!
//! Both sides answer ataris, take vital points, keep their eyes and never put a chain in atari
//! unless its capture would leave a dead shape. So dead stones come off, while a seki stays as it
//! is, which is just where networks go wrong.

use super::{Board, Chain, Point, Points, life};
use crate::{ByColor, Color};

/// Plays on from `board` until neither side has a sensible move, and returns each side's area.
///
/// `random(n)` gives a number below `n`.
pub fn play_out(
    mut board: Board,
    mut color: Color,
    random: &mut impl FnMut(usize) -> usize,
) -> ByColor<Points> {
    let (mut urgent, mut passes) = (Points::NONE, 0);
    let mut points = Vec::with_capacity(board.size().area());
    // Cycles other than the simple ko are cut short here.
    for _ in 0..2 * board.size().area() + 20 {
        let mut pick = |among: Points| {
            points.clear();
            points.extend(among.iter());
            while !points.is_empty() {
                let point = points.swap_remove(random(points.len()));
                if let Some(next) = after_sensible(&board, color, point) {
                    return Some((point, next));
                }
            }
            None
        };
        if let Some((point, next)) = pick(urgent).or_else(|| pick(board.empties())) {
            urgent = answers(&next, color, point, board.occupied() - next.occupied());
            (board, passes) = (next, 0);
        } else if passes == 1 {
            break;
        } else {
            board.lift_ko();
            (urgent, passes) = (Points::NONE, 1);
        }
        color = color.opponent();
    }
    life::areas(&board)
}

/// Where the other side should look first after `mover` has played on `point`.
fn answers(board: &Board, mover: Color, point: Point, captured: Points) -> Points {
    let other = mover.opponent();
    let last_liberty = |color, stone: Point| board.chain_short_of_liberties(color, stone.into(), 1);
    if let Some(chain) = last_liberty(mover, point) {
        return chain.liberties;
    }
    let around = Points::from(point).adjacent();
    let mut urgent = Points::NONE;
    for chain in
        (around & board.stones(other)).iter().filter_map(|stone| last_liberty(other, stone))
    {
        let attackers = chain.stones.adjacent() & board.stones(mover);
        let captures = attackers.iter().filter_map(|stone| last_liberty(mover, stone));
        urgent |= captures.map(|attacker| attacker.liberties).collect::<Points>() | chain.liberties;
    }
    // The vital point of an eye space that the move has made.
    let seeds = (around & board.empties()).iter().chain(captured.first());
    let spaces = seeds.filter_map(|seed| eye_space(board, mover, seed));
    urgent |= spaces.filter(|space| space.len() >= 3).filter_map(vital_point).collect();
    urgent
}

/// The board after a legal move, unless that fills an eye or throws a chain away.
fn after_sensible(board: &Board, color: Color, point: Point) -> Option<Board> {
    if spoils_eye(board, color, point) {
        return None;
    }
    let mut next = *board;
    let captures = next.play(color, point, false).ok()?[color] > 0;
    match next.chain_short_of_liberties(color, point.into(), 1) {
        Some(chain) if !captures && !is_sacrifice(&next, color, chain) => None,
        _ => Some(next),
    }
}

/// Whether the point is in a small eye space of `color` that a stone there would only shrink.
fn spoils_eye(board: &Board, color: Color, point: Point) -> bool {
    let Some(space) = eye_space(board, color, point) else { return false };
    let stone = Points::from(point);
    let walls = stone.adjacent() & board.stones(color);
    let must_connect =
        walls.iter().any(|wall| board.chain_short_of_liberties(color, wall.into(), 1).is_some());
    let diagonals = stone.adjacent().adjacent() & board.stones(color.opponent());
    let cuts = diagonals.iter().filter(|&other| neighbours(stone.adjacent(), other) == 2).count();
    let is_false = space == stone && cuts + usize::from(walls.len() < 4) >= 2;
    // Connecting there early prepares an approach, which takes three liberties. In a seki it kills.
    let joined = || walls.flood(board.stones(color)).adjacent() & board.empties();
    let may_connect = is_false && (joined() - stone).len() >= 3;
    !must_connect && !may_connect && (space - stone).components().nth(1).is_none()
}

/// The empty region around `point`, if it is small and touches no stone but those of `color`.
fn eye_space(board: &Board, color: Color, point: Point) -> Option<Points> {
    const SMALL: usize = 7;
    let mut space = Points::from(point);
    loop {
        let around = space.adjacent();
        let grown = space | (around & board.empties());
        if around.meets(board.stones(color.opponent())) || grown.len() > SMALL {
            return None;
        } else if grown == space {
            return Some(space);
        }
        space = grown;
    }
}

/// Whether it is worth giving up a chain that is in atari: a single stone, or a shape whose
/// capture gives one eye at most, or in a corner a ko, to captors that have nothing else.
fn is_sacrifice(board: &Board, color: Color, Chain { stones, liberties }: Chain) -> bool {
    let enemies = board.stones(color.opponent());
    let captors = (stones.adjacent() & enemies).flood(enemies);
    let is_square = || stones.iter().all(|stone| neighbours(stones, stone) == 2);
    let room = |point| neighbours(Points::all(board.size()), point);
    let bends_in_corner = |stone| room(stone) == 2 && neighbours(stones, stone) == 2;
    let is_bent_four =
        || stones.iter().any(bends_in_corner) && liberties.iter().all(|point| room(point) < 4);
    match stones.len() {
        1 => true,
        _ if captors.adjacent() & board.empties() != liberties => false,
        ..=3 => true,
        4 if is_square() || is_bent_four() => true,
        _ => vital_point(stones).is_some(),
    }
}

/// The point that decides whether a connected space of three to six makes one eye or two: it
/// touches all the others, but for the far corner of a square that it is a part of.
fn vital_point(space: Points) -> Option<Point> {
    space.iter().find(|&point| {
        let near = Points::from(point).adjacent() & space;
        let far = space - near - point.into();
        let is_corner = |corner| neighbours(near, corner) == 2;
        far.is_empty() || (near.len() >= 3 && far.len() == 1 && far.iter().all(is_corner))
    })
}

fn neighbours(among: Points, point: Point) -> usize {
    (Points::from(point).adjacent() & among).len()
}
