//! Whose turn it is, the Swap2 opening, and the end of the game.

use super::{Board, Foul, Point, Rule, Size, WORDS, notation};
use crate::Color;
use crate::model::{Language, Message, Playable, Presented, Refusal, Seat, Standing};
use crate::picture::Picture;

/// A stone, or one of Swap2's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A stone on this point.
    Place(Point),
    /// The stones keep their colours, and White plays next.
    Keep,
    /// The stones change colours, so that each player has the other's, and Black plays next.
    Swap,
    /// White places two more stones, and leaves the choice to Black.
    Add,
}

impl Move {
    /// Where it puts a stone.
    pub fn point(self) -> Option<Point> {
        if let Move::Place(point) = self { Some(point) } else { None }
    }
}

/// How far Swap2 has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Black places three stones, and White chooses.
    Opening,
    /// White places two more, and Black chooses.
    Adding,
    /// Each side plays its own stones. A game without Swap2 starts here.
    Settled,
}

/// A board, a rule and a turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    rule: Rule,
    phase: Phase,
    next_stone: Color,
    stones: usize,
    /// Who has a winning run.
    winner: Option<Color>,
}

impl Position {
    /// An empty board, with Black to move.
    pub fn new(rule: Rule, size: Size) -> Position {
        let (board, phase) = (Board::new(size), Phase::Settled);
        Position { board, rule, phase, next_stone: Color::Black, stones: 0, winner: None }
    }

    /// An empty board at the start of Swap2, which needs a rule that is the same for both colours.
    pub fn swap2(rule: Rule, size: Size) -> Result<Position, Message> {
        Position::new(rule, size).in_phase(Phase::Opening)
    }

    /// Any stones, in any numbers. Only the side that has just moved may have a winning run.
    pub fn set_up(rule: Rule, board: Board, to_move: Color) -> Result<Position, Message> {
        let has_won = |color| board.stones(color).any(|point| board.wins(rule, point, color));
        if has_won(to_move) {
            return Err(WORDS.say("mover-has-won").about("side", Seat::from(to_move).name()));
        }
        let winner = Some(to_move.opponent()).filter(|&color| has_won(color));
        let stones = Color::BOTH.iter().map(|&color| board.stones(color).count()).sum();
        Ok(Position { board, rule, phase: Phase::Settled, next_stone: to_move, stones, winner })
    }

    /// The same stones in a phase of Swap2, if they can occur there.
    pub(super) fn in_phase(self, phase: Phase) -> Result<Position, Message> {
        let stones = if phase == Phase::Opening { 0..=3 } else { 3..=5 };
        if self.rule == Rule::Renju {
            return Err(WORDS.say("no-swap2-in-renju"));
        } else if !stones.contains(&self.stones)
            || self.board.stones(Color::White).count() != self.stones / 2
        {
            return Err(WORDS.say("not-swap2"));
        }
        Ok(Position { phase, next_stone: Color::BOTH[self.stones % 2], ..self })
    }

    /// The stones.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Which runs win.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's columns and rows.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// How far Swap2 has come.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The colour of the next stone: once the colours are settled, the side to move.
    pub fn next_stone(&self) -> Color {
        self.next_stone
    }

    /// The number of stones on the board.
    pub fn stone_count(&self) -> usize {
        self.stones
    }

    /// The side that has a winning run.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    /// What Swap2 lets the side to move choose between, if it is not to place a stone.
    pub fn choices(&self) -> &'static [Move] {
        match (self.phase, self.stones) {
            (Phase::Opening, 3) => &[Move::Keep, Move::Swap, Move::Add],
            (Phase::Adding, 5) => &[Move::Keep, Move::Swap],
            _ => &[],
        }
    }

    /// Black's forbidden points, whoever is to move. Only Renju has any.
    pub fn forbidden(&self) -> Vec<(Point, Foul)> {
        let empties = self.board.empties().filter(|_| self.rule == Rule::Renju);
        empties.filter_map(|point| Some((point, self.board.foul(point)?))).collect()
    }

    /// Why the next stone may not go on this point although it is empty, if that is so.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        let is_bound = self.rule == Rule::Renju && self.next_stone == Color::Black;
        if is_bound && self.board.is_empty(point) { self.board.foul(point) } else { None }
    }

    fn open_points(&self) -> impl Iterator<Item = Point> {
        self.board.empties().filter(|&point| self.foul(point).is_none())
    }
}

impl Playable for Position {
    type Move = Move;

    const NAME: &'static str = "Gomoku";
    const NOTATION: &'static str = "a move is a point such as h8, with column i and row 1 at the \
        bottom; a position is h8,i8 h9 white, or moves such as h8h9i8";

    fn seat_to_move(&self) -> Seat {
        match (self.phase, self.choices().is_empty()) {
            (Phase::Settled, _) => self.next_stone.into(),
            (Phase::Opening, true) | (Phase::Adding, false) => Seat::BLACK,
            (Phase::Opening, false) | (Phase::Adding, true) => Seat::WHITE,
        }
    }

    fn each_move(&self, visit: impl FnMut(Move)) {
        match self.choices() {
            [] if self.winner.is_some() => {}
            [] => self.open_points().map(Move::Place).for_each(visit),
            choices => choices.iter().copied().for_each(visit),
        }
    }

    fn after(&self, mv: Move) -> Position {
        let (mut next, color) = (self.clone(), self.next_stone);
        match mv {
            Move::Place(point) => {
                next.winner = self.board.wins(self.rule, point, color).then_some(color);
                next.board.set(point, Some(color));
                (next.next_stone, next.stones) = (color.opponent(), self.stones + 1);
            }
            Move::Keep => next.phase = Phase::Settled,
            Move::Add => next.phase = Phase::Adding,
            Move::Swap => {
                for point in self.size().points() {
                    next.board.set(point, self.board.stone(point).map(Color::opponent));
                }
                (next.phase, next.next_stone) = (Phase::Settled, color.opponent());
            }
        }
        next
    }

    fn play(&self, mv: Move) -> Result<Position, Message> {
        match (mv, self.choices()) {
            _ if self.standing().is_some() => Err(crate::model::WORDS.say("game-over")),
            (Move::Place(point), []) => {
                self.board.clone().place(point, self.next_stone)?;
                let refusal = match self.foul(point) {
                    None => return Ok(self.after(mv)),
                    Some(Foul::Overline) => WORDS.say("overline"),
                    Some(Foul::DoubleFour) => WORDS.say("double-four"),
                    Some(Foul::DoubleThree) => WORDS.say("double-three"),
                };
                Err(refusal.with("point", point))
            }
            (_, []) => Err(WORDS.say("nothing-to-choose")),
            (_, choices) if choices.contains(&mv) => Ok(self.after(mv)),
            (_, choices) => Err(WORDS.say("choose").count("choices", choices.len())),
        }
    }

    /// Black loses if all the empty points are forbidden.
    fn standing(&self) -> Option<Standing> {
        match self.winner {
            Some(winner) => Some(Standing::won_by(winner.into(), 2)),
            None if self.open_points().next().is_some() => None,
            None if self.board.empties().next().is_some() => Some(Standing::won_by(Seat::WHITE, 2)),
            None => Some(Standing::drawn(2)),
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        text.parse().map_err(Refusal::Unreadable)
    }

    fn read_position(&self, text: &str) -> Result<Position, Message> {
        notation::read_position(self.rule, self.size(), text)
    }

    fn picture(&self, last: Option<Move>) -> Picture {
        self.scene(last).picture(Language::English)
    }
}
