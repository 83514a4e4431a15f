//! The rules that [Chinese checkers](super::chinese_checkers) and [Halma](super::halma) share: each
//! army steps and hops from its camp to the opposite one. A game adds only its board and its names.

mod board;
mod notation;
mod position;
mod scene;
mod slots;

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::marker::PhantomData;

pub(super) use self::board::Plan;
pub use self::board::{Board, Course, Hops, Lattice};
pub use self::notation::{Move, Point};
pub use self::position::Position;
pub use self::slots::{CLASSES, SLOTS, Slot, Slots};
use crate::model::{
    self, Language, Message, Phrasebook, Playable, Presented, Refusal, Seat, Standing,
};
use crate::picture::Picture;

static WORDS: Phrasebook = crate::phrasebook!();

/// Which race it is.
pub trait Kind: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// As [`Playable::NAME`].
    const NAME: &'static str;
    /// As [`Playable::NOTATION`].
    const NOTATION: &'static str;
    /// A first move, for messages.
    const EXAMPLE: &'static str;
}

/// A position of the race `K`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Race<K>(Position, PhantomData<K>);

impl<K: Kind> Race<K> {
    pub(super) fn start(board: &'static Board) -> Race<K> {
        Race(Position::start(board), PhantomData)
    }

    /// The same by slots.
    pub fn position(&self) -> &Position {
        &self.0
    }
}

impl Position {
    /// The move between two slots.
    #[inline]
    pub fn named(&self, from: Slot, to: Slot) -> Move {
        Move::Go { from: self.board().point(from), to: self.board().point(to) }
    }

    fn is_stuck(&self) -> bool {
        let mut is_stuck = true;
        self.each_reach(self.mover(), |_, reach| is_stuck &= reach.is_empty());
        is_stuck
    }

    /// The slot of a piece that may be moved now.
    fn lifted(&self, point: Point) -> Result<Slot, Message> {
        let slot = notation::slot(self.board(), point)?;
        if self.army(self.mover()).contains(slot) {
            return Ok(slot);
        }
        Err(model::WORDS.say("no-piece").about("side", self.mover().name()).with("point", point))
    }

    /// The slot of a point that is empty once the piece on `lifted` is.
    fn landing(&self, lifted: Slot, point: Point) -> Result<Slot, Message> {
        let slot = notation::slot(self.board(), point)?;
        if slot != lifted && self.occupied().contains(slot) {
            return Err(model::WORDS.say("occupied").with("point", point));
        }
        Ok(slot)
    }

    fn check(&self, mv: Move) -> Result<(), Message> {
        let (from, to) = match mv {
            _ if self.is_over() => return Err(model::WORDS.say("game-over")),
            Move::Pass if self.is_stuck() => return Ok(()),
            Move::Pass => return Err(WORDS.say("must-move").about("side", self.mover().name())),
            Move::Go { from, to } => (from, to),
        };
        let start = self.lifted(from)?;
        let end = self.landing(start, to)?;
        let is_on_star = self.board().lattice() == Lattice::Triangular;
        let why = match self.path(start, end, self.board().has_long_hops()) {
            _ if start == end => WORDS.say("no-progress"),
            Some(_) => return Ok(()),
            None if is_on_star && self.path(start, end, true).is_some() => WORDS.say("long-hop"),
            None => WORDS.say("out-of-reach"),
        };
        Err(why.with("from", from).with("to", to))
    }

    /// Checks every hop of a chain that is spelled out.
    fn check_chain(&self, chain: &[Point]) -> Result<(), Message> {
        let (board, start) = (self.board(), self.lifted(chain[0])?);
        let (mut at, mut others) = (start, self.occupied());
        others.toggle(start);
        for &point in &chain[1..] {
            let (next, mut is_hop) = (self.landing(start, point)?, false);
            board.each_hop(at, &others, board.has_long_hops(), |slot| is_hop |= slot == next);
            if !is_hop {
                let is_step = board.neighbours(at).contains(next);
                let why = if is_step { WORDS.say("step-in-chain") } else { WORDS.say("no-hop") };
                return Err(why.with("from", board.point(at)).with("to", point));
            }
            at = next;
        }
        Ok(())
    }
}

impl<K: Kind> Playable for Race<K> {
    type Move = Move;

    const NAME: &'static str = K::NAME;
    const NOTATION: &'static str = K::NOTATION;

    fn seats(&self) -> usize {
        self.0.board().seats()
    }

    fn seat_to_move(&self) -> Seat {
        self.0.mover()
    }

    fn each_move(&self, mut visit: impl FnMut(Move)) {
        if self.0.is_over() {
            return;
        }
        let mut is_stuck = true;
        self.0.each_reach(self.0.mover(), |from, reach| {
            is_stuck &= reach.is_empty();
            reach.iter().for_each(|to| visit(self.0.named(from, to)));
        });
        if is_stuck {
            visit(Move::Pass);
        }
    }

    fn move_count(&self) -> u64 {
        let mut count = 0;
        self.0.each_reach(self.0.mover(), |_, reach| count += reach.len() as u64);
        if self.0.is_over() { 0 } else { count.max(1) }
    }

    #[inline]
    fn after(&self, mv: Move) -> Race<K> {
        let mut next = *self;
        if let Move::Go { from, to } = mv {
            let slot = |point| self.0.board().slot(point).expect("the move is legal");
            next.0.shift(slot(from), slot(to));
        }
        next.0.end_turn();
        next
    }

    fn play(&self, mv: Move) -> Result<Race<K>, Message> {
        self.0.check(mv).map(|()| self.after(mv))
    }

    #[inline]
    fn standing(&self) -> Option<Standing> {
        self.0.standing()
    }

    fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        match notation::read_points('-', text).as_deref() {
            _ if text.eq_ignore_ascii_case("pass") => Ok(Move::Pass),
            Some(chain @ &[from, .., to]) => {
                if chain.len() > 2 && !self.0.is_over() {
                    self.0.check_chain(chain).map_err(Refusal::Illegal)?;
                }
                Ok(Move::Go { from, to })
            }
            _ => Err(Refusal::Unreadable(WORDS.say("bad-move").with("example", K::EXAMPLE))),
        }
    }

    fn read_position(&self, text: &str) -> Result<Race<K>, Message> {
        notation::read_position(self.0.board(), text).map(|position| Race(position, PhantomData))
    }

    fn picture(&self, last: Option<Move>) -> Picture {
        self.scene(last).picture(Language::English)
    }
}

impl<K> fmt::Display for Race<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}
