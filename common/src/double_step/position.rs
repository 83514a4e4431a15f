//! A position of Double-step: the pieces and the turns made.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::{Board, SQUARE, Turn, ends, forward};
use crate::Color;
use crate::game::{Game, IllegalMove, NotationError, Outcome, fields};
use crate::grid::{self, GridGame, Point, Step, points};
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

    /// Why a turn that is not legal is not.
    fn fault(&self, turn: Turn) -> String {
        let (mut board, us) = (self.board, self.board.color);
        for step @ Step { from, to } in turn.steps() {
            match () {
                () if board.own == ends(us) => {
                    return "the first step wins, so the turn ends there".into();
                }
                () if board.own & from.bit() == 0 => return format!("{us} has no piece on {from}"),
                () if ends(us) & from.bit() != 0 => {
                    return format!("the piece on {from} is on an end point, and stays");
                }
                () if Self::POINTS & to.bit() == 0 => return format!("{to} is not on the board"),
                () if ends(us.opponent()) & to.bit() != 0 => {
                    return format!("{to} is one of the opponent's end points");
                }
                () if (board.own | board.other) & to.bit() != 0 => {
                    return format!("{to} is occupied");
                }
                () if board.destinations(from) & to.bit() == 0 => {
                    return format!(
                        "{to} is not one step along a line from {from}, nor a jump over an opposing piece onto an end point"
                    );
                }
                () => board = board.stepped(step),
            }
        }
        match turn {
            Turn::Pass => format!("{us} can step, so may not pass"),
            Turn::One(_) => "a turn is two steps, written like a2-b2,a3-b3 or a2-b2-c2".into(),
            Turn::Two(..) if self.turns == 0 => {
                "the first turn of the game is a single step, such as a2-b2".into()
            }
            Turn::Two(..) => "there and back is no turn; it must change the position".into(),
        }
    }
}

fn joined(a: Point, b: Point) -> bool {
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
        found.ok_or_else(|| IllegalMove(self.fault(turn)))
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
        let left = TURNS - self.turns;
        grid::draw(self, last, joined).with_caption(format_args!(
            "Black (X) races to the points b, White (O) to w. Turns left: {left}"
        ))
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
        let [black, white, turns] = fields(text, "a2,a3,a4,a5,a6 b1,c1,d1,e1,f1 0")?;
        let sets =
            grid::read_pieces([black, white], Color::BOTH.map(|color| SQUARE | ends(color)))?;
        Err(NotationError(match turns.parse() {
            _ if sets.map(u64::count_ones) != [PIECES; 2] => {
                format!("each side must have {PIECES} pieces")
            }
            _ if sets == Color::BOTH.map(ends) => "both sides have won".to_owned(),
            Ok(turns @ 0..=TURNS) => {
                let mover = usize::from(turns % 2);
                let board =
                    Board { color: Color::BOTH[mover], own: sets[mover], other: sets[1 - mover] };
                return Ok(DoubleStep { board, turns });
            }
            _ => format!("the turns made must be from 0 to {TURNS}, not {turns:.20}"),
        }))
    }
}
