//! Wheel (车轮棋), a form of the Roman game Rota: get three pieces on a diameter.

mod entry;

use std::fmt;
use std::str::FromStr;

pub use self::entry::ENTRY;
use self::entry::WORDS;
use crate::game::{Game, IllegalMove, NotationError, Outcome, fields, side_to_move};
use crate::grid::{self, GridGame, Point, Step, points};
use crate::model::{self, Language, Message, Presented, Seat};
use crate::picture::Picture;
use crate::{ByColor, Color};

const PIECES: u32 = 3;
const HUB: Point = Point::new(1, 1);
const DIAMETERS: [u64; 4] = [0x00_0700, 0x02_0202, 0x04_0201, 0x01_0204];

/// A turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// One of the first three: a new piece, written `b2`.
    Place(Point),
    /// A later one, written `a1-b2`.
    Step(Step),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => point.fmt(f),
            Move::Step(step) => step.fmt(f),
        }
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Move, NotationError> {
        Ok(Wheel::move_from_text(text)?)
    }
}

/// A position, written `a1,b2 c3 white`: Black's pieces, White's, and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wheel {
    pieces: ByColor<u64>,
    to_move: Color,
}

fn joined(a: Point, b: Point) -> bool {
    matches!(a.distance(b), (0, 1) | (1, 0)) || (a.distance(b) == (1, 1) && (a == HUB || b == HUB))
}

impl Wheel {
    fn own(&self) -> u64 {
        self.pieces[self.to_move]
    }

    fn empties(&self) -> u64 {
        Self::POINTS & !self.pieces[Color::Black] & !self.pieces[Color::White]
    }

    fn is_placing(&self) -> bool {
        self.own().count_ones() < PIECES
    }

    /// The points that a legal move changes.
    fn check(&self, mv: Move) -> Result<u64, Message> {
        let (Move::Place(to) | Move::Step(Step { to, .. })) = mv;
        let us = || Seat::from(self.to_move).name();
        Err(match mv {
            _ if self.outcome().is_some() => model::WORDS.say("game-over"),
            Move::Place(_) if !self.is_placing() => WORDS.say("all-placed").about("side", us()),
            Move::Step(_) if self.is_placing() => WORDS.say("place-first").about("side", us()),
            Move::Step(Step { from, .. }) if self.own() & from.bit() == 0 => {
                model::WORDS.say("no-piece").about("side", us()).with("point", from)
            }
            _ if Self::POINTS & to.bit() == 0 => model::WORDS.say("off-board").with("point", to),
            _ if self.empties() & to.bit() == 0 => model::WORDS.say("occupied").with("point", to),
            Move::Step(Step { from, .. }) if !joined(from, to) => {
                model::WORDS.say("not-one-step").with("from", from).with("to", to)
            }
            Move::Place(_) => return Ok(to.bit()),
            Move::Step(step) => return Ok(step.bits()),
        })
    }

    fn after(&self, changed: u64) -> Wheel {
        let mut pieces = self.pieces;
        pieces[self.to_move] ^= changed;
        Wheel { pieces, to_move: self.to_move.opponent() }
    }
}

impl Default for Wheel {
    fn default() -> Wheel {
        Wheel { pieces: ByColor::default(), to_move: Color::Black }
    }
}

impl Game for Wheel {
    type Move = Move;

    const NAME: &'static str = "Wheel";
    const NOTATION: &'static str = "a move is a point such as b2 to place a piece, or a step such as a1-b2; \
        a position is Black's pieces, White's (- for none) and the side to move, such as a1,b2 c3 white";
    const DRAWING_REPETITION: Option<usize> = Some(3);

    fn to_move(&self) -> Color {
        self.to_move
    }

    fn successors(&self, mut visit: impl FnMut(Move, Wheel)) {
        for to in points(self.empties()).filter(|_| self.outcome().is_none()) {
            if self.is_placing() {
                visit(Move::Place(to), self.after(to.bit()));
                continue;
            }
            for step in
                points(self.own()).filter(|&from| joined(from, to)).map(|from| Step { from, to })
            {
                visit(Move::Step(step), self.after(step.bits()));
            }
        }
    }

    fn play(&self, mv: Move) -> Result<Wheel, IllegalMove> {
        Ok(self.after(self.check(mv)?))
    }

    fn outcome(&self) -> Option<Outcome> {
        Color::BOTH
            .into_iter()
            .find(|&color| DIAMETERS.contains(&self.pieces[color]))
            .map(Outcome::Win)
    }

    fn picture(&self, last: Option<Move>) -> Picture {
        self.scene(last).picture(Language::English)
    }

    fn from_text(text: &str) -> Result<Wheel, Message> {
        let [black, white, to_move] = fields(text, "a1,b2 c3 white")?;
        let (sets, to_move) =
            (grid::read_pieces([black, white], [Self::POINTS; 2])?, side_to_move(to_move)?);
        let [black, white] = sets.map(u64::count_ones);
        if black.max(white) > PIECES {
            return Err(WORDS.say("too-many-pieces").with("pieces", PIECES));
        } else if black != white + u32::from(to_move == Color::White)
            && (black, white) != (PIECES, PIECES)
        {
            let refusal = WORDS.say("wrong-turn").with("black", black).with("white", white);
            return Err(refusal.about("side", Seat::from(to_move).name()));
        }
        Ok(Wheel { pieces: ByColor::from_fn(|color| sets[color as usize]), to_move })
    }

    fn move_from_text(text: &str) -> Result<Move, Message> {
        let place = grid::read_point(text).map(Move::Place);
        let either = place.or_else(|_| grid::read_step(text).map(Move::Step));
        either.map_err(|_| WORDS.say("expected-move"))
    }
}

impl GridGame for Wheel {
    const SIDE: usize = 3;
    const POINTS: u64 = 0x07_0707;

    fn pieces(&self, color: Color) -> u64 {
        self.pieces[color]
    }

    fn touched(mv: Move) -> Vec<Point> {
        match mv {
            Move::Place(point) => vec![point],
            Move::Step(step) => vec![step.from, step.to],
        }
    }
}

impl fmt::Display for Wheel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [black, white] = Color::BOTH.map(|color| grid::write_pieces(self.pieces[color]));
        write!(f, "{black} {white} {}", self.to_move)
    }
}

impl FromStr for Wheel {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Wheel, NotationError> {
        Ok(Wheel::from_text(text)?)
    }
}
