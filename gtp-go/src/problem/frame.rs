//! A problem on a small board of its own, where the network is several times as fast.

use common::Color;
use common::go::{Board, Game, KoRule, Move, Point, Points, Rules, Size};

/// Area counting makes it free to play a fight out.
const RULES: Rules = Rules { ko: KoRule::Simple, ..Rules::CHINESE };
/// The empty lines that are kept around the stones.
const MARGIN: usize = 2;

/// How much a point's owner matters beside that of a stone that is shut in: for an outer stone, a
/// point next to one that is shut in, and a point next to an outer one.
const OUTER_STONE: f32 = 0.6;
const INNER_LIBERTY: f32 = 0.5;
const OUTER_LIBERTY: f32 = 0.15;

/// The part of a board that holds stones.
pub struct Frame {
    /// The small board, with the side to move.
    pub game: Game,
    /// The real point of its A1.
    origin: Point,
    /// Where moves are looked for.
    pub area: Points,
    /// The part of that which is close to stones that are shut in.
    pub heart: Points,
    /// How much each point's owner matters, in reading order. They add up to 1.
    pub stakes: Vec<f32>,
}

impl Frame {
    /// The frame of a fight among `stones`, of which the `outer` ones are not shut in.
    pub fn new(board: &Board, mover: Color, stones: Points, outer: Points) -> Frame {
        let span = |line: fn(Point) -> usize, lines: usize| {
            let taken = || board.occupied().iter().map(line);
            let first = taken().min().unwrap_or(0).saturating_sub(MARGIN);
            (first, lines.min(taken().max().unwrap_or(lines) + MARGIN + 1) - first)
        };
        let (left, width) = span(Point::column, board.size().width());
        let (bottom, height) = span(Point::row, board.size().height());
        let size = Size::rectangle(width, height).expect("a margin is left, or the whole side");
        let mut frame = Frame {
            game: Game::new(size, RULES, 0.5),
            origin: Point::new(left, bottom),
            area: Points::NONE,
            heart: Points::NONE,
            stakes: Vec::new(),
        };
        let framed = frame.board(board).expect("the margin holds every liberty");
        frame.game = Game::from_position(framed, mover, RULES, 0.5);

        let (stones, inner) = (frame.points(stones), frame.points(stones - outer));
        let grow = |points: Points| (points | points.adjacent()) & Points::all(size);
        frame.area = grow(grow(stones | grow(inner)));
        frame.heart = grow(stones | grow(inner));
        let layers = [
            (inner, 1.0),
            (stones, OUTER_STONE),
            (grow(inner), INNER_LIBERTY),
            (grow(stones), OUTER_LIBERTY),
        ];
        let stake = |point| {
            layers.iter().find(|(layer, _)| layer.contains(point)).map_or(0.0, |&(_, stake)| stake)
        };
        let total: f32 = size.points().map(stake).sum();
        frame.stakes = size.points().map(|point| stake(point) / total.max(1.0)).collect();
        frame
    }

    /// A position of the real board in the frame, unless that leaves a chain without a liberty.
    pub fn board(&self, real: &Board) -> Option<Board> {
        let of = |color| self.points(real.stones(color)).iter().map(move |point| (color, point));
        Board::with_stones(self.game.size(), Color::BOTH.into_iter().flat_map(of)).ok()
    }

    /// Those of the real board's points that are in the frame, as points of the frame.
    pub fn points(&self, real: Points) -> Points {
        let moved = real.iter().filter_map(|point| {
            let column = point.column().checked_sub(self.origin.column())?;
            Some(Point::new(column, point.row().checked_sub(self.origin.row())?))
        });
        moved.collect::<Points>() & Points::all(self.game.size())
    }

    /// A move in the frame, on the real board.
    pub fn real(&self, mv: Move) -> Move {
        let Move::Play(point) = mv else { return mv };
        let (column, row) = (self.origin.column(), self.origin.row());
        Move::Play(Point::new(column + point.column(), row + point.row()))
    }
}
