//! Life that follows from the stones alone, with no reading.

use super::{Board, Points};
use crate::{ByColor, Color};

/// What `color` keeps even if it always passes: its pass-alive chains, and the regions between
/// them in which the opponent has no room for two eyes, with any stones there.
///
/// This is Benson's algorithm ("Life in the game of Go", 1976). Where `suicide` is allowed the
/// opponent can clear its own stones out of an eye, so those points must be liberties too.
pub fn certain(board: &Board, color: Color, suicide: bool) -> Points {
    let own = board.stones(color);
    let others = Points::all(board.size()) - own;
    let fillable = if suicide { others } else { board.empties() };
    let beside_own = own.adjacent();
    // A region that reaches far from our stones is neither an eye nor safe from invasion.
    let inner = others - beside_own;
    let mut regions: Vec<Points> = others
        .components()
        .filter(|&region| !(region & fillable).meets(inner) || (region & inner).len() <= 1)
        .collect();
    if regions.len() < 2 {
        return Points::NONE;
    }

    let mut chains: Vec<(Points, Points)> =
        own.components().map(|stones| (stones, stones.adjacent())).collect();
    loop {
        let mut beside_mortal = Points::NONE;
        chains.retain(|&(_, around)| {
            let vital = |region: &&Points| ((**region & fillable) - around).is_empty();
            let alive = regions.iter().filter(vital).nth(1).is_some();
            if !alive {
                beside_mortal |= around;
            }
            alive
        });
        if beside_mortal.is_empty() {
            break;
        }
        regions.retain(|region| !region.meets(beside_mortal));
    }
    regions.retain(|&region| (region & inner).len() <= 1);
    chains.into_iter().map(|(stones, _)| stones).chain(regions).collect()
}

/// The empty points from which only stones of `color` can be reached.
pub fn surrounded(board: &Board, color: Color) -> Points {
    if board.stones(color).is_empty() {
        return Points::NONE;
    }
    let empties = board.empties();
    empties - (board.stones(color.opponent()).adjacent() & empties).flood(empties)
}

/// Each side's stones and surrounded points, with nothing taken for dead.
pub fn areas(board: &Board) -> ByColor<Points> {
    ByColor::from_fn(|color| board.stones(color) | surrounded(board, color))
}

/// The neutral points that `color` can fill without putting itself in atari.
pub fn fillable_dame(board: &Board, color: Color) -> Points {
    neutral(board).iter().filter(|&point| safely_filled(board, color, point).is_some()).collect()
}

/// The surrounded points that `color` will have to fill, on a board cleared of dead stones.
///
/// Each is the last liberty of stones that it joins to others, once the neutral points are gone.
/// That holds whoever fills those, so stones that a neutral point can join count as one chain.
pub fn false_eyes(board: &Board, color: Color) -> Points {
    let (mut own, mut territory) = (board.stones(color), surrounded(board, color));
    let neutral = neutral(board);
    loop {
        let last_liberty = |chain: Points| {
            let liberties = chain.adjacent() & territory;
            let joins = liberties.adjacent().meets(own - chain);
            (liberties.len() == 1 && joins).then_some(liberties)
        };
        let Some(point) = (own | neutral).components().find_map(last_liberty) else {
            return own - board.stones(color);
        };
        own |= point;
        territory -= point;
    }
}

/// The stones and eyes of the groups in seki, on a board cleared of dead stones.
///
/// Players often leave neutral points open, so those are filled first. A group is in seki if it
/// then still shares a liberty that neither side dares to take, and has no room for two eyes.
pub fn seki(board: &Board) -> Points {
    /// The smallest single eye space that lives whatever its shape.
    const LIVING_SPACE: usize = 7;

    let mut filled = *board;
    let mut shared = neutral(board);
    while let Some((point, next)) = shared.iter().find_map(|point| {
        let by = |color| safely_filled(&filled, color, point);
        Color::BOTH.into_iter().find_map(by).map(|next| (point, next))
    }) {
        filled = next;
        shared -= point.into();
    }
    let in_seki = |color| {
        let eyes = surrounded(board, color);
        let groups = (filled.stones(color) | eyes).components();
        groups.filter(move |&group| {
            let space = group & eyes;
            group.adjacent().meets(shared)
                && space.len() < LIVING_SPACE
                && true_eyes(&filled, color, space) < 2
        })
    };
    Color::BOTH.into_iter().flat_map(in_seki).collect::<Points>() - neutral(board)
}

fn neutral(board: &Board) -> Points {
    board.empties() - surrounded(board, Color::Black) - surrounded(board, Color::White)
}

/// The board after `color` adds a stone to one of its chains, capturing nothing and leaving that
/// chain two liberties or more.
fn safely_filled(board: &Board, color: Color, point: super::Point) -> Option<Board> {
    let (mut next, stone) = (*board, Points::from(point));
    next.lift_ko();
    let safe = stone.adjacent().meets(board.stones(color))
        && next.play(color, point, false).is_ok_and(|prisoners| prisoners[color] == 0)
        && next.chain_short_of_liberties(color, stone, 1).is_none();
    safe.then_some(next)
}

/// The parts of `space`, but for single points that a chain has as its only eye liberty while
/// other chains border them too: those will have to be filled.
fn true_eyes(board: &Board, color: Color, space: Points) -> usize {
    let is_false = |eye: Points| {
        let mut walls = board.chains(color).filter(|chain| chain.liberties.meets(eye));
        eye.len() == 1
            && walls.any(|wall| {
                wall.liberties & space == eye
                    && (eye.adjacent() & board.stones(color)) - wall.stones != Points::NONE
            })
    };
    space.components().filter(|&eye| !is_false(eye)).count()
}
