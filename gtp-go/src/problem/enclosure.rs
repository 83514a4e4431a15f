//! The groups that are shut in, and the area in which each must live or die.

use common::go::{Board, Point, Points, life};
use common::{ByColor, Color};

use crate::solver::Question;

/// A leftover empty region of up to this many points belongs to the area beside it.
const POCKET: usize = 7;
/// An outer chain with more liberties than this is safe. Any other of the attacker's needs so many
/// beyond the area, or it can be captured: an outer one, and an inner one.
const SHORT_OF_LIBERTIES: usize = 3;
const LIBERTIES_BEYOND: [usize; 2] = [2, 3];
/// How far from its stones a side's own ground reaches.
const CLAIM: usize = 4;

/// The chains that have the open board before them, or two eyes. They are taken to be safe.
pub fn outer_stones(board: &Board) -> Points {
    let (size, empties) = (board.size(), board.empties());
    let clear_view = if size.side() >= 13 { 5 } else { 3 };
    let outer = |color: Color| {
        let (own, other) = (board.stones(color), board.stones(color.opponent()));
        let free = empties - other.adjacent();
        let looks_out = |stone: &Point| {
            [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().any(|(right, up): (isize, isize)| {
                let step = |steps: isize| {
                    let column = stone.column().checked_add_signed(right * steps)?;
                    let row = stone.row().checked_add_signed(up * steps)?;
                    (column < size.width() && row < size.height()).then(|| Point::new(column, row))
                };
                // Along the first two lines there is only room to crawl.
                let (line, lines) = match up {
                    0 => (stone.row(), size.height()),
                    _ => (stone.column(), size.width()),
                };
                (2..lines.saturating_sub(2)).contains(&line)
                    && (1..=clear_view).all(|steps| step(steps).is_some_and(|p| free.contains(p)))
            })
        };
        own.iter().filter(looks_out).collect::<Points>().flood(own)
            | (life::certain(board, color, false) & own)
    };
    Color::BOTH.into_iter().map(outer).collect()
}

/// A group that is more or less shut in.
#[derive(Clone, Copy)]
pub struct Enclosure {
    pub group: Points,
    pub question: Question,
    /// Whether it has no way to open ground at all.
    pub is_sealed: bool,
}

impl Enclosure {
    /// Whether the area holds every empty point that the group can reach.
    pub fn is_walled_in(&self, board: &Board) -> bool {
        let open = board.empties() | board.stones(self.question.defender);
        (self.group.flood(open) - self.question.area).is_empty()
    }

    /// The same with one more step of room for the group, wherever it has no refuge.
    pub fn widened(self, board: &Board) -> Enclosure {
        let mut question = self.question;
        let (defender, attacker) = (question.defender, question.defender.opponent());
        let reach = self.group.flood(question.area - board.stones(attacker));
        let room =
            (reach.adjacent() & board.empties()) - question.area - question.refuges[defender];
        question.area |= room | (room.adjacent() & board.empties() & question.refuges[attacker]);
        question.refuges[attacker] |= (question.area.adjacent() & board.empties()) - question.area;
        Enclosure { question, ..self }
    }
}

/// Each group of stones that are not `outer`, with the question that `mover` would ask about it.
pub fn enclosures(board: &Board, mover: Color, outer: Points) -> Vec<Enclosure> {
    let mut enclosures = Vec::new();
    for defender in Color::BOTH {
        let mut left = board.stones(defender) - outer;
        while let Some(chain) = left.components().max_by_key(|chain| chain.len()) {
            let (mut question, group) = enclose(board, outer, defender, chain);
            let Question { area, refuges, .. } = question;
            let reach = group.flood(area - board.stones(defender.opponent()));
            let is_sealed = !reach.adjacent().meets(refuges[defender]);
            if defender == mover {
                // A step into the open is too little to call life. It takes eyes, or friends.
                question.refuges[mover] = Points::NONE;
                question.refuges[mover.opponent()] = (area.adjacent() & board.empties()) - area;
            }
            enclosures.push(Enclosure { group, question, is_sealed });
            left -= group;
        }
    }
    enclosures
}

/// The question about the group of `chain`, and that group.
///
/// The area reaches two steps from the group, and takes in the pockets that this leaves and the
/// attackers that are short of liberties. The group takes in the inner stones near it.
fn enclose(board: &Board, outer: Points, defender: Color, chain: Points) -> (Question, Points) {
    let (all, empties) = (Points::all(board.size()), board.empties());
    let (inner, attackers) = (board.stones(defender) - outer, board.stones(defender.opponent()));
    let high = shrunk(shrunk(all));
    let step = |points: Points| points | (points.adjacent() & empties);

    let (mut group, mut area) = (chain, Points::NONE);
    loop {
        let before = area;
        area |= step(step(group));
        area |= (empties - area)
            .components()
            .filter(|pocket| pocket.len() <= POCKET && pocket.adjacent().meets(area))
            .collect();
        for stones in (area.adjacent() & attackers).flood(attackers).components() {
            let liberties = stones.adjacent() & empties;
            let needed = LIBERTIES_BEYOND[usize::from(!stones.meets(outer))];
            let is_hemmed = !stones.meets(outer) || liberties.len() <= SHORT_OF_LIBERTIES;
            if is_hemmed && (liberties - area).len() < needed {
                area |= stones | liberties;
            }
        }
        let near = step(group) | (area & attackers & group.adjacent());
        group |= (near.adjacent() & inner).flood(inner);
        area |= step((area.adjacent() & inner).flood(inner));
        if area == before {
            break;
        }
    }

    // Each side is safe on the ground near its own outer stones, and wherever it reaches open ground.
    let safe = ByColor::from_fn(|color| board.stones(color) - area);
    let mut claimed = safe;
    for _ in 0..CLAIM {
        claimed =
            ByColor::from_fn(|c| claimed[c] | ((step(claimed[c]) - area) - claimed[c.opponent()]));
    }
    let refuges = ByColor::from_fn(|color| {
        let open = high - safe[color.opponent()].adjacent();
        let unclaimed = if color == defender { Points::NONE } else { all - claimed[defender] };
        (claimed[color] | open | unclaimed) & (empties - area) & area.adjacent()
    });
    // Small chains may be given up.
    let largest = group.components().map(Points::len).max().unwrap_or(0);
    let target = group.components().filter(|chain| 2 * chain.len() > largest).collect();
    (Question { defender, target, area, refuges }, group)
}

/// The points of a set that have all four neighbours in it.
fn shrunk(points: Points) -> Points {
    points.iter().filter(|&point| (Points::from(point).adjacent() & points).len() == 4).collect()
}
