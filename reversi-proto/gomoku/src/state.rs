//! The board that a search works on: every empty point's shapes and threats, kept up to date.

use std::sync::Arc;

use common::games::gomoku::{Board, DIRECTIONS, Point, Position, Rule, Size};
use common::{ByColor, Color};

use crate::eval::{Context, Grid, Network, Sums, Weights};
use crate::lines::Lines;
use crate::points::{COLUMN, Points, rated, unrated};
use crate::shapes::{BORDER, MOST_REACH, Shape, bits, threat};

/// The lines of one direction: as many as there are diagonals.
const LINES: usize = 2 * Size::MOST - 1;
/// The low bit of each point of a line.
const LOW_BITS: u64 = u64::MAX / 3;
const MOVER_KEY: u64 = 0x9e37_79b9_7f4a_7c15;

/// How a move changed the kinds of line through a point.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub before: [u16; 4],
    pub after: [u16; 4],
    pub point: Point,
    /// Each colour's threats there, before.
    threats: [u8; 2],
}

/// What is saved whole at each move.
#[derive(Clone, Copy, Default)]
struct Frame {
    key: u64,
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
    tables: &'static Lines,
    network: Arc<Network>,
    board: Board,
    mover: Color,
    empties: Points,
    empty_count: usize,
    lines: [[u64; LINES]; 4],
    /// The kinds of line through each point.
    kinds: [[u16; 4]; Point::INDICES],
    /// Each point's [`threat`] bits. Only empty points have any.
    threats: ByColor<[u8; Point::INDICES]>,
    frame: Frame,
    earlier: Vec<Frame>,
    journal: Vec<Change>,
    /// The network's sums. They are brought up to date only when they are needed.
    sums: Sums,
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
            tables: Lines::of(rule),
            network: weights.network(rule),
            board: board.clone(),
            mover: position.next_stone(),
            empties: Points::all(size),
            empty_count: board.empties().count(),
            lines: [[u64::MAX; LINES]; 4],
            kinds: [[0; 4]; _],
            threats: ByColor::from_fn(|_| [0; _]),
            frame: Frame::default(),
            earlier: Vec::new(),
            journal: Vec::new(),
            sums: Sums::new(Grid::new(size)),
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
            state.replace(
                point,
                [0, 1, 2, 3].map(|way| state.tables.kind(state.window(point, way))),
            );
        }
        state.gather_threats();
        state.update_sums();
        state
    }

    /// Puts the mover's stone on an empty point.
    pub fn play(&mut self, point: Point) {
        let color = self.mover;
        self.begin(Some(point));
        self.frame.key ^= stone_key(point, color);
        self.frame.near.add_around(point);
        self.board.set(point, Some(color));
        self.empties.flip(point);
        self.empty_count -= 1;
        self.flip_lines(point, bits(color));
        self.replace(point, [0; 4]);
        self.renew_line::<0>(point);
        self.renew_line::<1>(point);
        self.renew_line::<2>(point);
        self.renew_line::<3>(point);
        self.gather_threats();
    }

    /// Works out the empty points that see a new stone along one direction.
    #[inline(always)]
    fn renew_line<const WAY: usize>(&mut self, point: Point) {
        let ((line, place), tables) = (locate(point, WAY), self.tables);
        let (line, reach) = (self.lines[WAY][line], tables.shapes.reach());
        let within_reach = ((1 << (4 * reach + 2)) - 1) << (2 * (place - reach));
        let mut empties = !(line | line >> 1) & LOW_BITS & within_reach;
        while empties != 0 {
            let other = empties.trailing_zeros() as usize / 2;
            let neighbour = point.step(DIRECTIONS[WAY] * (other as isize - place as isize));
            let mut kinds = self.kinds[neighbour.index()];
            kinds[WAY] = tables.kind(tables.shapes.window(line, other));
            self.replace(neighbour, kinds);
            empties &= empties - 1;
        }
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
        for change in self.journal.drain(self.frame.journal_length..) {
            let index = change.point.index();
            self.kinds[index] = change.before;
            [self.threats[Color::Black][index], self.threats[Color::White][index]] = change.threats;
        }
        self.sums.take_back(self.journal.len());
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
    fn replace(&mut self, point: Point, after: [u16; 4]) {
        let index = point.index();
        let before = self.kinds[index];
        let threats = [self.threats[Color::Black][index], self.threats[Color::White][index]];
        self.journal.push(Change { before, after, point, threats });
        self.kinds[index] = after;
        [self.threats[Color::Black][index], self.threats[Color::White][index]] =
            self.tables.threats(after);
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
        self.kinds_at(point).map(|kind| self.tables.kinds()[usize::from(kind)].shape(color))
    }

    /// The numbers of the kinds of line through a point.
    #[inline]
    pub fn kinds_at(&self, point: Point) -> [u16; 4] {
        self.kinds[point.index()]
    }

    /// The shape at `point` if the enemy had a stone `steps` from it along a direction.
    #[inline]
    pub fn shape_if_blocked(&self, point: Point, color: Color, way: usize, steps: isize) -> Shape {
        let (line, place) = locate(point, way);
        let stone = bits(color.opponent()) << (2 * place.wrapping_add_signed(steps));
        self.tables
            .shapes
            .get(self.tables.shapes.window(self.lines[way][line] | stone, place), color)
    }

    /// The steps from `point` to the empty points in its window along a direction.
    #[inline]
    pub fn empties_along(&self, point: Point, way: usize) -> impl Iterator<Item = isize> + use<> {
        let ((line, place), reach) = (locate(point, way), self.tables.shapes.reach() as isize);
        let line = self.lines[way][line];
        let is_empty = move |steps| line >> (2 * place.wrapping_add_signed(steps)) & 3 == 0;
        (-reach..=reach).filter(move |&steps| steps != 0 && is_empty(steps))
    }

    #[inline]
    fn window(&self, point: Point, direction: usize) -> usize {
        let (line, place) = locate(point, direction);
        self.tables.shapes.window(self.lines[direction][line], place)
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

    #[cfg(test)]
    pub(crate) fn journal(&self) -> &[Change] {
        &self.journal
    }

    /// Brings the network's sums up to date.
    #[inline]
    fn update_sums(&mut self) {
        let done = self.sums.end();
        // Each position on the way keeps its own, for the moves that will be tried from there.
        let frames = self.earlier.iter().rev().take_while(|frame| frame.journal_length > done);
        let behind = &self.earlier[self.earlier.len() - frames.count()..];
        let ends = behind.iter().chain([&self.frame]).map(|frame| frame.journal_length);
        for end in ends.chain([self.journal.len()]) {
            if end > self.sums.end() {
                self.network.update(&mut self.sums, &self.journal[..end]);
            }
        }
    }

    /// The mover's prospects, without search.
    #[inline]
    pub fn evaluate(&mut self) -> i32 {
        self.update_sums();
        self.network.value(&self.sums, &Context::of(self))
    }

    /// Adds each move's rating: the logarithm of the chance that it is best, plus a constant.
    #[inline]
    pub fn rate(&mut self, moves: &[Point], ratings: &mut Vec<i32>) {
        self.update_sums();
        let start = ratings.len();
        ratings.resize(start + moves.len(), 0);
        self.network.rate(
            &self.sums,
            &Context::of(self),
            &self.kinds,
            moves,
            &mut ratings[start..],
        );
    }

    /// Puts the likeliest moves first. `spare` is room for the work, and is left as it was.
    pub fn sort(&mut self, moves: &mut [Point], spare: &mut Vec<i32>) {
        if moves.len() > 1 {
            let start = spare.len();
            self.rate(moves, spare);
            let keys = &mut spare[start..];
            keys.iter_mut().zip(&*moves).for_each(|(key, &point)| *key = rated(point, -*key));
            keys.sort_unstable();
            moves
                .iter_mut()
                .zip(spare.drain(start..))
                .for_each(|(point, key)| *point = unrated(key).0);
        }
    }
}
