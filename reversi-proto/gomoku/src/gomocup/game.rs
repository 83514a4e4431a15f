//! The stones that a manager has given, which need not be a legal game.

use common::Color;
use common::games::gomoku::{Board, Move, Point, Position, Rule, Size};
use common::model::Record;

use super::syntax::{Item, Pair};

/// A point as the protocol writes it.
pub fn written(point: Point) -> String {
    format!("{},{}", point.cell().0, point.cell().1)
}

/// The stones in the order in which they came, and the colour of the next.
#[derive(Clone)]
pub struct Game {
    pub size: Size,
    stones: Vec<(Point, Color)>,
    next: Color,
}

impl Game {
    pub fn new(size: Size) -> Game {
        Game { size, stones: Vec::new(), next: Color::Black }
    }

    /// The stones of `BOARD`. The engine moves next, and is Black if both sides have as many.
    pub fn from_fields(size: Size, items: &[Item]) -> Result<Game, String> {
        let own_stones = items.iter().filter(|(_, field)| *field == Some(1)).count();
        let own = if 2 * own_stones == items.len() { Color::Black } else { Color::White };
        let mut game = Game::new(size);
        for &(pair, field) in items {
            game.next = match field {
                Some(1) => own,
                Some(2) => own.opponent(),
                Some(3) => return Err("continuous games are not supported".to_owned()),
                _ => return Err("expected x,y,1 for an own stone or x,y,2 for another".to_owned()),
            };
            game.place(pair)?;
        }
        Ok(Game { next: own, ..game })
    }

    pub fn stone_count(&self) -> usize {
        self.stones.len()
    }

    pub fn point(&self, (x, y): Pair) -> Result<Point, String> {
        self.size.point(x, y).ok_or_else(|| format!("{x},{y} is not on the board"))
    }

    /// Adds the next stone.
    pub fn place(&mut self, pair: Pair) -> Result<(), String> {
        let point = self.point(pair)?;
        if self.stones.iter().any(|&(taken, _)| taken == point) {
            return Err(format!("{} is occupied", written(point)));
        }
        self.stones.push((point, self.next));
        self.next = self.next.opponent();
        Ok(())
    }

    /// Removes a stone, whose colour then moves next.
    pub fn take_back(&mut self, pair: Pair) -> Result<(), String> {
        let point = self.point(pair)?;
        let index = self.stones.iter().position(|&(taken, _)| taken == point);
        (_, self.next) =
            self.stones.remove(index.ok_or_else(|| format!("{} is empty", written(point)))?);
        Ok(())
    }

    pub fn board(&self) -> Board {
        self.board_before(0)
    }

    fn board_before(&self, last: usize) -> Board {
        let mut board = Board::new(self.size);
        let earlier = &self.stones[..self.stones.len() - last];
        earlier.iter().for_each(|&(point, color)| board.set(point, Some(color)));
        board
    }

    /// The position, reached by its last two moves where those are legal. There is none if the
    /// side to move has five already.
    pub fn record(&self, rule: Rule) -> Option<Record<Position>> {
        (0..=self.stones.len().min(2)).rev().find_map(|last| {
            let first = self.next.by_turns().nth(last)?;
            let mut record =
                Record::new(Position::set_up(rule, self.board_before(last), first).ok()?);
            for &(point, color) in &self.stones[self.stones.len() - last..] {
                record.play_for(Some(color.into()), Move::Place(point)).ok()?;
            }
            Some(record)
        })
    }
}
