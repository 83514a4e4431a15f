//! A position of Double-step: the pieces and the turns made.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::entry::WORDS;
use super::{Board, SQUARE, Turn, ends, forward};
use crate::Color;
use crate::game::{Game, IllegalMove, NotationError, Outcome, fields};
use crate::grid::{self, GridGame, Point, Step, points};
use crate::model::{self, Language, Message, Presented, Seat};
use crate::picture::{Glyph, Ink, Picture};

/// After this many turns of both sides together, the side with less way left wins.
pub const TURNS: u8 = 100;
const PIECES: u32 = 5;

/// A position, written `a2,a3,a4,a5,a6 b1,c1,d1,e1,f1 0`: Black's pieces, White's, and the turns made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DoubleStep {
    board: Board,
    turns: u8,
}

impl DoubleStep {
    /// The pieces, seen by the side to move.
    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    /// The turns made.
    #[inline]
    pub fn turns(&self) -> u8 {
        self.turns
    }

    /// Shows `visit` every spelling of every turn, and its result, even if the game is over.
    /// It is quicker than [`Game::successors`], which lists each result once.
    #[inline]
    pub fn all_turns(&self, mut visit: impl FnMut(Turn, DoubleStep)) {
        let after = |own| DoubleStep { board: self.board.after(own), turns: self.turns + 1 };
        self.board.turns(self.turns == 0, |turn, own| visit(turn, after(own)));
    }

    /// The position after a turn that is known to be legal.
    #[inline]
    pub fn play_unchecked(&self, turn: Turn) -> DoubleStep {
        DoubleStep { board: self.board.after(self.board.own ^ turn.bits()), turns: self.turns + 1 }
    }

    /// Why a turn that is not legal is not.
    pub(super) fn fault(&self, turn: Turn) -> Message {
        let (mut board, us) = (self.board, self.board.color);
        let (shared, side) = (|key| model::WORDS.say(key), Seat::from(us).name());
        for step @ Step { from, to } in turn.steps() {
            return match () {
                () if board.own == ends(us) => WORDS.say("first-step-wins"),
                () if board.own & from.bit() == 0 => {
                    shared("no-piece").about("side", side).with("point", from)
                }
                () if ends(us) & from.bit() != 0 => WORDS.say("home-stays").with("point", from),
                () if Self::POINTS & to.bit() == 0 => shared("off-board").with("point", to),
                () if ends(us.opponent()) & to.bit() != 0 => {
                    WORDS.say("opposing-end").with("point", to)
                }
                () if (board.own | board.other) & to.bit() != 0 => {
                    shared("occupied").with("point", to)
                }
                () if board.destinations(from) & to.bit() == 0 => {
                    WORDS.say("no-step-or-jump").with("from", from).with("to", to)
                }
                () => {
                    board = board.stepped(step);
                    continue;
                }
            };
        }
        match turn {
            Turn::Pass => WORDS.say("can-step").about("side", side),
            Turn::One(_) => WORDS.say("two-steps"),
            Turn::Two(..) if self.turns == 0 => WORDS.say("single-first-turn"),
            Turn::Two(..) => WORDS.say("there-and-back"),
        }
    }
}

pub(super) fn joined(a: Point, b: Point) -> bool {
    let enters = |color| b.bit() & ends(color) == a.bit() << forward(color);
    let inside = b.bit() & SQUARE != 0 && matches!(a.distance(b), (0, 1) | (1, 0));
    a.bit() & SQUARE != 0 && (inside || Color::BOTH.into_iter().any(enters))
}

impl Default for DoubleStep {
    fn default() -> DoubleStep {
        let board = Board { color: Color::Black, own: 0x3e, other: 0x0101_0101_0100 };
        DoubleStep { board, turns: 0 }
    }
}

impl Game for DoubleStep {
    type Move = Turn;

    const NAME: &'static str = "DoubleStep";
    const NOTATION: &'static str = "a move is its steps, such as a2-b2,a3-b3 or a2-b2-c2, or pass; \
        a position is Black's pieces, White's and the turns made, such as a2,a3,a4,a5,a6 b1,c1,d1,e1,f1 0";

    #[inline]
    fn to_move(&self) -> Color {
        self.board.color
    }

    /// Turns that reach the same position are one move, under the name that sorts first.
    fn successors(&self, mut visit: impl FnMut(Turn, DoubleStep)) {
        if self.outcome().is_none() {
            let mut reached = Vec::with_capacity(128);
            self.all_turns(|turn, next| {
                if !reached.contains(&next.board.other) {
                    reached.push(next.board.other);
                    visit(turn, next);
                }
            });
        }
    }

    fn play(&self, turn: Turn) -> Result<DoubleStep, IllegalMove> {
        if self.outcome().is_some() {
            return Err(IllegalMove::game_over());
        }
        let mut found = None;
        self.all_turns(|legal, next| found = found.or((legal == turn).then_some(next)));
        found.ok_or_else(|| self.fault(turn).into())
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let (board, us) = (self.board, self.board.color);
        let standing = match () {
            () if board.own == ends(us) => Ordering::Less,
            () if board.other == ends(us.opponent()) => Ordering::Greater,
            () if self.turns == TURNS => board.way_left().cmp(&board.after(board.own).way_left()),
            () => return None,
        };
        Some(match standing {
            Ordering::Less => Outcome::Win(us),
            Ordering::Equal => Outcome::Draw,
            Ordering::Greater => Outcome::Win(us.opponent()),
        })
    }

    fn picture(&self, last: Option<Turn>) -> Picture {
        self.scene(last).picture(Language::English)
    }

    fn from_text(text: &str) -> Result<DoubleStep, Message> {
        let [black, white, turns] = fields(text, "a2,a3,a4,a5,a6 b1,c1,d1,e1,f1 0")?;
        let sets =
            grid::read_pieces([black, white], Color::BOTH.map(|color| SQUARE | ends(color)))?;
        Err(match turns.parse() {
            _ if sets.map(u64::count_ones) != [PIECES; 2] => {
                WORDS.say("piece-count").with("pieces", PIECES)
            }
            _ if sets == Color::BOTH.map(ends) => WORDS.say("both-home"),
            Ok(turns @ 0..=TURNS) => {
                let mover = usize::from(turns % 2);
                let board =
                    Board { color: Color::BOTH[mover], own: sets[mover], other: sets[1 - mover] };
                return Ok(DoubleStep { board, turns });
            }
            _ => WORDS.say("bad-turns").with("most", TURNS).with("text", format!("{turns:.20}")),
        })
    }

    fn move_from_text(text: &str) -> Result<Turn, Message> {
        text.parse().map_err(|_| WORDS.say("expected-move"))
    }
}

impl GridGame for DoubleStep {
    const SIDE: usize = 7;
    const POINTS: u64 = SQUARE | ends(Color::Black) | ends(Color::White);

    fn pieces(&self, color: Color) -> u64 {
        if color == self.board.color { self.board.own } else { self.board.other }
    }

    fn touched(turn: Turn) -> Vec<Point> {
        turn.steps().flat_map(|step| [step.from, step.to]).collect()
    }

    fn spellings(&self) -> Vec<Turn> {
        let mut turns = Vec::new();
        self.all_turns(|turn, _| turns.extend(self.outcome().is_none().then_some(turn)));
        turns
    }

    fn labels(&self) -> Vec<(Point, Glyph)> {
        let open = |color, letter| {
            points(ends(color) & !self.pieces(color)).map(move |p| (p, (letter, Ink::Side(color))))
        };
        open(Color::Black, 'b').chain(open(Color::White, 'w')).collect()
    }
}

impl fmt::Display for DoubleStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [black, white] = Color::BOTH.map(|color| grid::write_pieces(self.pieces(color)));
        write!(f, "{black} {white} {}", self.turns)
    }
}

impl FromStr for DoubleStep {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<DoubleStep, NotationError> {
        Ok(DoubleStep::from_text(text)?)
    }
}
