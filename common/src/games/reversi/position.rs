//! A Reversi position: the discs with their colours, and whose turn it is.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::entry::WORDS;
use super::{Board, Move, Square, diagram, squares};
use crate::game::{Game, IllegalMove, NotationError, Outcome};
use crate::model::{self, Language, Message, Presented, Seat};
use crate::picture::{Picture, piece};
use crate::{ByColor, Color};

/// A position. Its text is 64 cells of `X`, `O` or `-` from a1 to h8, a space, and `X` or `O`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    to_move: Color,
}

impl Position {
    /// A position with each side's discs; `None` if both have one on the same square.
    pub fn new(discs: ByColor<u64>, to_move: Color) -> Option<Position> {
        let board = Board { own: discs[to_move], other: discs[to_move.opponent()] };
        (board.own & board.other == 0).then_some(Position { board, to_move })
    }

    /// The discs, seen by the side to move.
    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    /// One side's discs.
    pub fn discs(&self, color: Color) -> u64 {
        if color == self.to_move { self.board.own } else { self.board.other }
    }

    /// `X` for a black disc, `O` for a white one, and otherwise `empty`.
    pub fn mark(&self, square: Square, empty: char) -> char {
        self.owner(square.bit()).map_or(empty, |color| piece(color).0)
    }

    /// The owner of a cell with this mark in a position's text.
    pub(super) fn cell(mark: char) -> Result<Option<Color>, Message> {
        match mark.to_ascii_lowercase() {
            'x' | '*' | 'b' => Ok(Some(Color::Black)),
            'o' | 'w' => Ok(Some(Color::White)),
            '-' | '.' => Ok(None),
            _ => Err(WORDS.say("bad-mark").with("mark", format!("{mark:?}"))),
        }
    }

    fn owner(&self, bit: u64) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.discs(color) & bit != 0)
    }

    /// The board after a legal move.
    pub(super) fn check(&self, mv: Move) -> Result<Board, Message> {
        let (board, side) = (self.board, || Seat::from(self.to_move).name());
        Err(match mv {
            Move::Place(square) if board.empties() & square.bit() == 0 => {
                model::WORDS.say("occupied").with("point", square)
            }
            Move::Place(square) => match board.flips(square) {
                0 => WORDS.say("flips-nothing").with("square", square).about("side", side()),
                flips => return Ok(board.after(square, flips)),
            },
            Move::Pass if board.moves() != 0 => WORDS.say("can-move").about("side", side()),
            Move::Pass if board.passed().moves() == 0 => model::WORDS.say("game-over"),
            Move::Pass => return Ok(board.passed()),
        })
    }

    #[inline]
    fn then(&self, board: Board) -> Position {
        Position { board, to_move: self.to_move.opponent() }
    }
}

impl Default for Position {
    fn default() -> Position {
        Position { board: Board::START, to_move: Color::Black }
    }
}

impl Game for Position {
    type Move = Move;

    const NAME: &'static str = "Othello";
    const NOTATION: &'static str = "a move is a square such as f5, or pass; \
        a position is 64 cells of X, O or - from a1 to h8, a space, and X or O to move";
    const SILENT_PASS: Option<Move> = Some(Move::Pass);

    fn to_move(&self) -> Color {
        self.to_move
    }

    #[inline]
    fn successors(&self, mut visit: impl FnMut(Move, Position)) {
        let (board, moves) = (self.board, self.board.moves());
        for square in squares(moves) {
            visit(Move::Place(square), self.then(board.after(square, board.flips(square))));
        }
        if moves == 0 && board.passed().moves() != 0 {
            visit(Move::Pass, self.then(board.passed()));
        }
    }

    fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        Ok(self.then(self.check(mv)?))
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.move_count() == 0).then(|| match self.board.final_margin() {
            1.. => Outcome::Win(self.to_move),
            0 => Outcome::Draw,
            _ => Outcome::Win(self.to_move.opponent()),
        })
    }

    fn picture(&self, last: Option<Move>) -> Picture {
        self.scene(last).picture(Language::English)
    }

    fn from_text(text: &str) -> Result<Position, Message> {
        let text = diagram::plain_line(text);
        if diagram::recognise(&text) {
            return diagram::parse(&text);
        }
        let marks = text.chars().take_while(|&mark| mark != ';');
        let cells = marks.filter(|mark| !mark.is_whitespace()).map(Position::cell);
        let cells = cells.collect::<Result<Vec<_>, _>>()?;
        let [_, .., Some(to_move)] = cells[..] else { return Err(WORDS.say("no-side")) };
        if cells.len() != 65 {
            return Err(WORDS.say("mark-count").count("marks", cells.len()));
        }
        let discs = |color| (0..64).filter(|&i| cells[i] == Some(color)).map(|i| 1 << i).sum();
        Ok(Position {
            board: Board { own: discs(to_move), other: discs(to_move.opponent()) },
            to_move,
        })
    }

    fn move_from_text(text: &str) -> Result<Move, Message> {
        text.parse().map_err(|_| WORDS.say("expected-move"))
    }

    fn margin(&self) -> Option<u32> {
        Some(self.board.final_margin().unsigned_abs())
    }

    #[inline]
    fn move_count(&self) -> u64 {
        match self.board.moves() {
            0 => u64::from(self.board.passed().moves() != 0),
            moves => moves.count_ones().into(),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        squares(u64::MAX).try_for_each(|square| f.write_char(self.mark(square, '-')))?;
        write!(f, " {}", piece(self.to_move).0)
    }
}

/// Reads other programs' marks too: `*` or `b` for Black, `w` for White and `.` for empty, in
/// either case, with white space anywhere. What follows a `;`, as in an `.obf` file, is skipped. A
/// board with its coordinates, as GGS, Edax or `showboard` print it, is read too.
impl FromStr for Position {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Position, NotationError> {
        Ok(Position::from_text(text)?)
    }
}
