//! The pieces on a board: their moves, and who has won.

use super::{Board, Slot, Slots};
use crate::model::{Seat, Standing};

/// A position of a race, by slots. This is the form for searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: &'static Board,
    armies: [Slots; Seat::MOST],
    occupied: Slots,
    turns: u16,
    mover: Seat,
    finisher: Option<Seat>,
}

impl Position {
    /// Every army in its camp.
    pub fn start(board: &'static Board) -> Position {
        let camps = Seat::all(board.seats()).map(|seat| board.course(seat).camp);
        Position::new(board, &camps.collect::<Vec<_>>(), 0)
    }

    /// Takes an army for each seat. They must not overlap.
    pub(super) fn new(board: &'static Board, armies: &[Slots], turns: u16) -> Position {
        let mut position = Position {
            board,
            armies: std::array::from_fn(|seat| armies.get(seat).copied().unwrap_or_default()),
            occupied: armies.iter().fold(Slots::default(), |all, &army| all | army),
            turns,
            mover: Seat::new(usize::from(turns) % board.seats()),
            finisher: None,
        };
        position.finisher = Seat::all(board.seats()).find(|&seat| position.has_finished(seat));
        position
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &'static Board {
        self.board
    }

    /// One seat's pieces.
    #[inline]
    pub fn army(&self, seat: Seat) -> Slots {
        self.armies[seat.index()]
    }

    /// Everybody's pieces.
    #[inline]
    pub fn occupied(&self) -> Slots {
        self.occupied
    }

    /// The turns made, by all seats together.
    #[inline]
    pub fn turns(&self) -> u16 {
        self.turns
    }

    /// Whose turn it is.
    #[inline]
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// The seat that has won by its goal.
    #[inline]
    pub fn finisher(&self) -> Option<Seat> {
        self.finisher
    }

    /// Whether somebody has finished, or the turns have run out.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.finisher.is_some() || self.turns >= self.board.turn_limit()
    }

    /// Whether a seat's goal is full, and more than half of the pieces there are its own.
    #[inline]
    pub fn has_finished(&self, seat: Seat) -> bool {
        let goal = self.board.course(seat).goal;
        (goal & !self.occupied).is_empty() && 2 * (goal & self.army(seat)).len() > goal.len()
    }

    /// The sum over a seat's pieces of the way to its goal's tip.
    pub fn way_left(&self, seat: Seat) -> u32 {
        let way = &self.board.course(seat).way;
        self.army(seat).iter().map(|slot| u32::from(way[slot.index()])).sum()
    }

    /// The places, if the game is over. All but a finisher are placed by their way left.
    #[inline]
    pub fn standing(&self) -> Option<Standing> {
        let rank = |seat| (Some(seat) != self.finisher, self.way_left(seat));
        self.is_over().then(|| Standing::ranked(self.board.seats(), rank))
    }

    /// Shows `visit` each of a seat's pieces, with all the slots that one move can take it to.
    #[inline]
    pub fn each_reach(&self, seat: Seat, mut visit: impl FnMut(Slot, Slots)) {
        let hops = (!self.board.has_long_hops()).then(|| self.board.hops(self.occupied));
        self.army(seat).iter().for_each(|from| {
            let mut reach = self.board.neighbours(from) & !self.occupied;
            reach.0[from.class()] |= match &hops {
                Some(hops) => hops.chains(from),
                None => self.board.long_chains(from, self.occupied),
            };
            visit(from, reach);
        });
    }

    /// Moves one of the mover's pieces to an empty slot, and leaves the turn with the mover.
    #[inline]
    pub fn shift(&mut self, from: Slot, to: Slot) {
        for slot in [from, to] {
            self.armies[self.mover.index()].toggle(slot);
            self.occupied.toggle(slot);
        }
        self.finisher = self.board.goal_owner(to).filter(|&owner| self.has_finished(owner));
    }

    /// Gives the turn to the next seat.
    #[inline]
    pub fn end_turn(&mut self) {
        self.turns += 1;
        self.mover = self.mover.next(self.board.seats());
    }

    /// The slots that a move of the piece on `from` visits by the fewest hops, with both its ends.
    pub(super) fn path(&self, from: Slot, to: Slot, long: bool) -> Option<Vec<Slot>> {
        if self.board.neighbours(from).contains(to) {
            return Some(vec![from, to]);
        }
        let mut others = self.occupied;
        others.toggle(from);
        let mut paths = vec![vec![from]];
        let mut tried = 0;
        while let Some(path) = paths.get(tried).cloned() {
            let at = path[path.len() - 1];
            if at == to {
                return Some(path);
            }
            self.board.each_hop(at, &others, long, |landing| {
                if !paths.iter().any(|known| known.last() == Some(&landing)) {
                    paths.push([&path[..], &[landing]].concat());
                }
            });
            tried += 1;
        }
        None
    }
}
