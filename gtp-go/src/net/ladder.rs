//! Reading ladders, for the network's inputs.
//!
//! A network knows only the reading that it was trained with, so this gives KataGo's answers:
//! a ladder that depends on a ko fails, except that a chain dies in a double ko.

use common::go::{Board, Chain, Point, Points};
use common::{ByColor, Color};

/// Moves tried for one ladder before it is taken to fail.
const MAX_NODES: u32 = 25_000;

/// The ladders of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ladders {
    /// Stones in atari that cannot escape, and stones with two liberties that can be chased down.
    pub doomed: Points,
    /// For each colour, the moves that start a working ladder against it.
    pub attacks_on: ByColor<Points>,
}

impl Ladders {
    pub fn read(board: &Board) -> Ladders {
        let mut ladders = Ladders::default();
        for defender in Color::BOTH {
            let captured = |board: &Board, stones| {
                let mut board = *board;
                board.lift_ko();
                let mut chase = Chase { defender, nodes: 0 };
                chase.defend(&board, stones, 0).unwrap_or(false)
            };
            for Chain { stones, liberties } in board.chains(defender) {
                let works = |&attack: &Point| {
                    after(board, defender.opponent(), attack).is_some_and(|b| captured(&b, stones))
                };
                let doomed = match liberties.len() {
                    1 => captured(board, stones),
                    2 => {
                        let attacks: Points = liberties.iter().filter(works).collect();
                        ladders.attacks_on[defender] |= attacks;
                        !attacks.is_empty()
                    }
                    _ => false,
                };
                if doomed {
                    ladders.doomed |= stones;
                }
            }
        }
        ladders
    }
}

fn after(board: &Board, color: Color, point: Point) -> Option<Board> {
    let mut next = *board;
    next.play(color, point, false).ok().map(|_| next)
}

/// One ladder. Its methods say whether the chain is captured, or `None` once out of nodes.
struct Chase {
    defender: Color,
    nodes: u32,
}

impl Chase {
    fn defend(&mut self, board: &Board, stones: Points, depth: usize) -> Option<bool> {
        if depth >= board.size().area() * 3 / 2 {
            return Some(true);
        }
        let chain = board.chain_short_of_liberties(self.defender, stones, 1);
        let Some(chain) = chain.filter(|_| board.ko().is_none()) else { return Some(false) };
        let captures = self.captures(board, chain.stones);
        for point in captures.iter().chain((chain.liberties - captures).iter()) {
            if let Some(next) = after(board, self.defender, point) {
                self.count_node()?;
                if !self.attack(&next, chain.stones, depth + 1)? {
                    return Some(false);
                }
            }
        }
        Some(true)
    }

    fn attack(&mut self, board: &Board, stones: Points, depth: usize) -> Option<bool> {
        let Some(chain) = board.chain_short_of_liberties(self.defender, stones, 2) else {
            return Some(false);
        };
        let mut liberties = chain.liberties.iter();
        let (Some(first), Some(second)) = (liberties.next(), liberties.next()) else {
            return Some(true);
        };
        let room =
            |point| ((Points::from(point).adjacent() & board.empties()) - chain.liberties).len();
        let mut moves = [(first, room(first)), (second, room(second))];
        if moves.iter().all(|&(point, room)| room == 0 && self.is_useless_ko(board, point))
            && self.captures(board, chain.stones).is_empty()
        {
            return Some(true);
        }
        // Block the roomier side first; if the other one has three free points, it escapes there.
        if moves[1].1 > moves[0].1 {
            moves.swap(0, 1);
        }
        for (&(point, _), &(_, room_left)) in moves.iter().zip(moves.iter().rev()) {
            if room_left < 3
                && let Some(next) = after(board, self.defender.opponent(), point)
            {
                self.count_node()?;
                if self.defend(&next, chain.stones, depth + 1)? {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// The points where the defender captures a chain that touches `stones`.
    fn captures(&self, board: &Board, stones: Points) -> Points {
        let attacker = self.defender.opponent();
        let in_atari = |stone: Point| board.chain_short_of_liberties(attacker, stone.into(), 1);
        let touching = stones.adjacent() & board.stones(attacker);
        touching.iter().filter_map(in_atari).map(|chain| chain.liberties).collect()
    }

    /// Whether the attacker takes a ko at `point`, while filling it gains the defender nothing.
    fn is_useless_ko(&self, board: &Board, point: Point) -> bool {
        let mut board = *board;
        board.lift_ko();
        let still_short = |filled: Board| {
            filled.chain_short_of_liberties(self.defender, point.into(), 2).is_some()
        };
        after(&board, self.defender.opponent(), point).is_some_and(|taken| taken.ko().is_some())
            && after(&board, self.defender, point).is_none_or(still_short)
    }

    fn count_node(&mut self) -> Option<()> {
        self.nodes += 1;
        (self.nodes < MAX_NODES).then_some(())
    }
}
