//! The board that a search works on: every empty point's shapes and threats, kept up to date.

use std::sync::Arc;

use common::games::gomoku::{Board, DIRECTIONS, Point, Position, Rule, Size};
use common::{ByColor, Color};

use crate::eval::{Combination, Patterns, Weights};
use crate::points::{COLUMN, Points};
use crate::shapes::{BORDER, MOST_REACH, Shape, Shapes, bits, threat};

/// The lines of one direction: as many as there are diagonals.
const LINES: usize = 2 * Size::MOST - 1;
/// The low bit of each point of a line.
const LOW_BITS: u64 = u64::MAX / 3;
const MOVER_KEY: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a stone of each colour would make on an empty point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Cell {
    /// Four bits for each direction.
    shapes: [u16; 2],
    combinations: [Combination; 2],
}

/// What is saved whole at each move.
#[derive(Clone, Copy, Default)]
struct Frame {
    key: u64,
    /// The sum of the points' values, by the side to move.
    value: [i32; 2],
    /// The threats of all points together.
    threats: ByColor<u8>,
    near: Points,
    /// The last move, and the one before it.
    recent: [Option<Point>; 2],
    journal_length: usize,
}

/// A position that moves are made on and taken back from.
#[derive(Clone)]
pub struct State {
    rule: Rule,
    shapes: &'static Shapes,
    patterns: Arc<Patterns>,
    board: Board,
    mover: Color,
    empties: Points,
    empty_count: usize,
    lines: [[u64; LINES]; 4],
    cells: [Cell; Point::INDICES],
    /// Each point's [`threat`] bits. Only empty points have any.
    threats: ByColor<[u8; Point::INDICES]>,
    frame: Frame,
    earlier: Vec<Frame>,
    /// What the cells held before each change.
    journal: Vec<(Point, Cell, [u8; 2])>,
}

/// Which line of a direction a point is on, and its place there.
#[inline]
fn locate(point: Point, direction: usize) -> (usize, usize) {
    let (column, row) = point.cell();
    let line = [column, row, column + Size::MOST - 1 - row, column + row][direction];
    (line, MOST_REACH + if direction == 0 { row } else { column })
}

/// A well-mixed number for each small one: SplitMix64's last step.
#[inline]
fn mix(number: usize) -> u64 {
    let x = (number as u64).wrapping_mul(MOVER_KEY);
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

#[inline]
fn stone_key(point: Point, color: Color) -> u64 {
    mix(2 * point.index() + color as usize)
}

impl State {
    /// Works out every point from the stones alone.
    pub fn new(position: &Position, weights: &Weights) -> State {
        let (rule, size, board) = (position.rule(), position.size(), position.board());
        let mut state = State {
            rule,
            shapes: Shapes::of(rule),
            patterns: weights.patterns(rule),
            board: board.clone(),
            mover: position.next_stone(),
            empties: Points::all(size),
            empty_count: board.empties().count(),
            lines: [[u64::MAX; LINES]; 4],
            cells: [Cell::default(); _],
            threats: ByColor::from_fn(|_| [0; _]),
            frame: Frame::default(),
            earlier: Vec::new(),
            journal: Vec::new(),
        };
        // Entries for other rules and boards may stay in a table.
        state.frame.key = mix((rule as usize + 1) << 32 | size.columns() << 16 | size.rows());
        for point in size.points() {
            state.flip_lines(point, BORDER ^ board.stone(point).map_or(0, bits));
            if let Some(color) = board.stone(point) {
                state.frame.key ^= stone_key(point, color);
                state.frame.near.add_around(point);
                state.empties.flip(point);
            }
        }
        for point in board.empties() {
            (0..4).for_each(|way| state.reshape(point, way, state.window(point, way)));
        }
        state.gather_threats();
        state
    }

    /// Puts the mover's stone on an empty point.
    pub fn play(&mut self, point: Point) {
        let (color, reach) = (self.mover, self.shapes.reach());
        self.begin(Some(point));
        self.frame.key ^= stone_key(point, color);
        self.frame.near.add_around(point);
        self.board.set(point, Some(color));
        self.empties.flip(point);
        self.empty_count -= 1;
        self.flip_lines(point, bits(color));
        self.replace(point, [0; 2]);
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            let (line, place) = locate(point, direction);
            let line = self.lines[direction][line];
            let within_reach = ((1 << (4 * reach + 2)) - 1) << (2 * (place - reach));
            let mut empties = !(line | line >> 1) & LOW_BITS & within_reach;
            while empties != 0 {
                let other = empties.trailing_zeros() as usize / 2;
                let neighbour = point.step(step * (other as isize - place as isize));
                self.reshape(neighbour, direction, self.shapes.window(line, other));
                empties &= empties - 1;
            }
        }
        self.gather_threats();
    }

    /// Gives the turn away.
    pub fn pass(&mut self) {
        self.begin(None);
    }

    /// Takes back the last move or pass.
    pub fn undo(&mut self) {
        self.mover = self.mover.opponent();
        if let Some(point) = self.frame.recent[0] {
            self.board.set(point, None);
            self.empties.flip(point);
            self.empty_count += 1;
            self.flip_lines(point, bits(self.mover));
        }
        for (point, cell, [black, white]) in self.journal.drain(self.frame.journal_length..) {
            self.cells[point.index()] = cell;
            self.threats[Color::Black][point.index()] = black;
            self.threats[Color::White][point.index()] = white;
        }
        self.frame = self.earlier.pop().expect("a move was made");
    }

    #[inline]
    fn begin(&mut self, mv: Option<Point>) {
        self.earlier.push(self.frame);
        self.frame.recent = [mv, self.frame.recent[0]];
        self.frame.journal_length = self.journal.len();
        self.mover = self.mover.opponent();
    }

    #[inline]
    fn flip_lines(&mut self, point: Point, bits: u64) {
        for direction in 0..4 {
            let (line, place) = locate(point, direction);
            self.lines[direction][line] ^= bits << (2 * place);
        }
    }

    #[inline(always)]
    fn reshape(&mut self, point: Point, direction: usize, window: usize) {
        let (both, shift) = (u16::from(self.shapes.both(window)), 4 * direction);
        let [black, white] = self.cells[point.index()].shapes.map(|old| old & !(15 << shift));
        self.replace(point, [black | (both & 15) << shift, white | (both >> 4) << shift]);
    }

    #[inline(always)]
    fn replace(&mut self, point: Point, shapes: [u16; 2]) {
        let (index, old) = (point.index(), self.cells[point.index()]);
        self.journal.push((point, old, Color::BOTH.map(|color| self.threats[color][index])));
        let combinations = shapes.map(|shapes| self.patterns.combination(shapes));
        self.cells[index] = Cell { shapes, combinations };
        for color in Color::BOTH {
            let before = self.patterns.get(color, old.combinations[color as usize]);
            let after = self.patterns.get(color, combinations[color as usize]);
            self.threats[color][index] = after.threats;
            for mover in 0..2 {
                self.frame.value[mover] += i32::from(after.value[mover] - before.value[mover]);
            }
        }
    }

    #[inline]
    fn gather_threats(&mut self) {
        let columns = COLUMN..COLUMN * (self.board.size().columns() + 1);
        self.frame.threats = ByColor::from_fn(|color| {
            let words = self.threats[color][columns.clone()].as_chunks::<8>().0.iter();
            let all = words.fold(0, |all, &word| all | u64::from_le_bytes(word));
            all.to_le_bytes().into_iter().fold(0, |all, byte| all | byte)
        });
    }

    /// Which runs win.
    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The stones.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    #[inline]
    pub fn mover(&self) -> Color {
        self.mover
    }

    /// A hash of the rule, the board and the turn.
    #[inline]
    pub fn key(&self) -> u64 {
        self.frame.key ^ if self.mover == Color::White { MOVER_KEY } else { 0 }
    }

    /// The [key](State::key) after a move.
    #[inline]
    pub fn key_after(&self, point: Point) -> u64 {
        self.key() ^ MOVER_KEY ^ stone_key(point, self.mover)
    }

    /// The number of empty points.
    #[inline]
    pub fn empty_count(&self) -> usize {
        self.empty_count
    }

    /// The last move and the one before it, as far as they were made on this state.
    #[inline]
    pub fn recent(&self) -> [Option<Point>; 2] {
        self.frame.recent
    }

    /// The [`threat`] bits of all a side's points together.
    #[inline]
    pub fn threats(&self, color: Color) -> u8 {
        self.frame.threats[color]
    }

    /// The [`threat`] bits of one point.
    #[inline]
    pub fn threats_at(&self, point: Point, color: Color) -> u8 {
        self.threats[color][point.index()]
    }

    /// What a stone on an empty point would make in each direction.
    #[inline]
    pub fn shapes_at(&self, point: Point, color: Color) -> [Shape; 4] {
        let shapes = usize::from(self.cells[point.index()].shapes[color as usize]);
        [0, 4, 8, 12].map(|shift| Shape::ALL[shapes >> shift & 15])
    }

    /// The shape at `point` if the enemy had a stone `steps` from it along a direction.
    #[inline]
    pub fn shape_if_blocked(&self, point: Point, color: Color, way: usize, steps: isize) -> Shape {
        let (line, place) = locate(point, way);
        let stone = bits(color.opponent()) << (2 * place.wrapping_add_signed(steps));
        self.shapes.get(self.shapes.window(self.lines[way][line] | stone, place), color)
    }

    /// The steps from `point` to the empty points in its window along a direction.
    #[inline]
    pub fn empties_along(&self, point: Point, way: usize) -> impl Iterator<Item = isize> + use<> {
        let ((line, place), reach) = (locate(point, way), self.shapes.reach() as isize);
        let line = self.lines[way][line];
        let is_empty = move |steps| line >> (2 * place.wrapping_add_signed(steps)) & 3 == 0;
        (-reach..=reach).filter(move |&steps| steps != 0 && is_empty(steps))
    }

    #[inline]
    fn window(&self, point: Point, direction: usize) -> usize {
        let (line, place) = locate(point, direction);
        self.shapes.window(self.lines[direction][line], place)
    }

    /// Whether the mover may not play on this empty point.
    #[inline]
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.threats_at(point, self.mover) & threat::SUSPECT != 0
            && self.board.foul(point).is_some()
    }

    /// Shows `visit` the points where a side has any of these [`threat`] bits.
    #[inline]
    pub fn each_threat(&self, color: Color, wanted: u8, mut visit: impl FnMut(Point)) {
        if self.threats(color) & wanted == 0 {
            return;
        }
        let wanted = u64::from_le_bytes([wanted; 8]);
        let columns = self.threats[color].as_chunks::<COLUMN>().0.iter().enumerate();
        for (column, rows) in columns.skip(1).take(self.board.size().columns()) {
            let words: [u64; COLUMN / 8] = bytemuck::cast(*rows);
            if (words[0] | words[1] | words[2]) & wanted == 0 {
                continue;
            }
            for (part, word) in words[..3].iter().enumerate() {
                let mut found = u64::from_le(*word) & wanted;
                while found != 0 {
                    let byte = found.trailing_zeros() as usize / 8;
                    visit(Point::from_index(column * COLUMN + part * 8 + byte));
                    found &= !(0xff << (8 * byte));
                }
            }
        }
    }

    /// Shows `visit` the empty points that are near a stone, or else all the others.
    #[inline]
    pub fn each_empty(&self, is_near: bool, visit: impl FnMut(Point)) {
        self.empties.each(is_near, &self.frame.near, visit);
    }

    /// Whether a point is near a stone.
    #[inline]
    pub fn is_near(&self, point: Point) -> bool {
        self.frame.near.contains(point)
    }

    /// The mover's prospects, without search.
    #[inline]
    pub fn evaluate(&mut self) -> i32 {
        self.patterns.finish(self, self.frame.value[self.mover as usize])
    }

    /// Rates moves: a rating is the logarithm of the chance that the move is best, plus a constant.
    #[inline]
    pub fn rater(&self) -> impl Fn(Point) -> i32 {
        let rate = self.patterns.rater(self);
        move |point| rate(point, self.cells[point.index()].combinations)
    }
}
