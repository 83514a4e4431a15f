//! The blocks in their tray: where they can slide, and how a layout is written.
//!
//! A set of cells is a set of [`Point`]s. The bits past the tray's edges are never empty cells, and
//! so serve as its walls.

use std::fmt;
use std::str::FromStr;

use super::Metric;
use super::entry::WORDS;
use crate::grid::{Point, Step, points};
use crate::model::Message;
use crate::text::{plain, printable};

pub(super) const COLUMNS: usize = 4;
pub(super) const ROWS: usize = 5;
pub(super) const CELLS: u64 = 0x1f1f_1f1f;
/// Where Cao Cao's bottom left cell must come.
pub(super) const EXIT: Point = Point::new(1, 0);
/// Up, down, right and left, as rotations of a set of cells.
const DIRECTIONS: [u32; 4] = [1, 64 - 1, 8, 64 - 8];
const LEAST_EMPTY: usize = 2;

/// A kind of block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `S`, of one cell.
    Soldier,
    /// `H`, a general two cells wide.
    Lying,
    /// `V`, a general two cells high.
    Upright,
    /// `C`, of two cells by two.
    CaoCao,
}

impl Shape {
    const ALL: [Shape; 4] = [Shape::Soldier, Shape::Lying, Shape::Upright, Shape::CaoCao];

    /// Its columns and rows.
    #[inline]
    pub const fn size(self) -> (usize, usize) {
        (1 + self as usize % 2, 1 + self as usize / 2)
    }

    /// What a layout shows on each of its cells.
    pub const fn letter(self) -> char {
        ['S', 'H', 'V', 'C'][self as usize]
    }

    /// The cells of the blocks that have these bottom left cells.
    #[inline]
    pub(super) const fn cover(self, corners: u64) -> u64 {
        let (width, height) = self.size();
        let left = corners | corners << (height - 1);
        left | left << (8 * (width - 1))
    }

    /// The bottom left cells at which it lies wholly on `cells`.
    #[inline]
    const fn fits(self, cells: u64) -> u64 {
        let (width, height) = self.size();
        let left = cells & cells >> (height - 1);
        left & left >> (8 * (width - 1))
    }

    /// The bottom left cells from which it can step up, down, right or left onto `empty` cells.
    #[inline]
    const fn steps_into(self, empty: u64) -> u64 {
        let (width, height) = self.size();
        let (row, column) = (empty & empty >> (8 * (width - 1)), empty & empty >> (height - 1));
        row >> height | row << 1 | column >> (8 * width) | column << 8
    }
}

/// A layout: one Cao Cao, any other blocks, and at least two empty cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tray {
    /// The bottom left cells of the blocks of each shape.
    corners: [u32; 4],
}

impl Tray {
    #[inline]
    pub(super) fn corners(self, shape: Shape) -> u64 {
        self.corners[shape as usize].into()
    }

    #[inline]
    pub(super) fn empty(self) -> u64 {
        Shape::ALL.into_iter().fold(CELLS, |empty, shape| empty & !shape.cover(self.corners(shape)))
    }

    /// Each block, with its bottom left cell.
    pub fn blocks(self) -> impl Iterator<Item = (Shape, Point)> {
        let blocks = move |shape| points(self.corners(shape)).map(move |corner| (shape, corner));
        Shape::ALL.into_iter().flat_map(blocks)
    }

    /// The block that covers a cell.
    pub fn block_on(self, cell: Point) -> Option<(Shape, Point)> {
        self.blocks().find(|(shape, corner)| shape.cover(corner.bit()) & cell.bit() != 0)
    }

    /// Whether Cao Cao is at the exit.
    #[inline]
    pub fn is_solved(self) -> bool {
        self.corners(Shape::CaoCao) == EXIT.bit()
    }

    /// Shows `visit` every slide and its result, whether the puzzle is solved or not.
    #[inline]
    pub fn slides(self, metric: Metric, mut visit: impl FnMut(Step, Tray)) {
        let empty = self.empty();
        // One loop over the few blocks that can move is easier to predict than one for each shape.
        let movable = |all, shape: Shape| all | self.corners(shape) & shape.steps_into(empty);
        for from in points(Shape::ALL.into_iter().fold(0, movable)) {
            let shape = self.shape_at(from);
            for to in points(reach(shape, from, empty, metric)) {
                visit(Step { from, to }, self.moved(shape, Step { from, to }));
            }
        }
    }

    /// The shape of the block that has this bottom left cell.
    #[inline]
    fn shape_at(self, corner: Point) -> Shape {
        let index = |shape| shape as usize * usize::from(self.corners(shape) & corner.bit() != 0);
        Shape::ALL[Shape::ALL.map(index).iter().sum::<usize>() % Shape::ALL.len()]
    }

    #[inline]
    pub(super) fn moved(mut self, shape: Shape, step: Step) -> Tray {
        for other in Shape::ALL {
            self.corners[other as usize] ^= step.bits() as u32 * u32::from(other == shape);
        }
        self
    }

    /// A number that only this layout and its mirror image have. They are equally far from the exit.
    #[inline]
    pub fn mirror_key(self) -> u64 {
        let [soldiers, lying, upright, cao_cao] = self.corners;
        // Cao Cao counts as two upright generals that overlap, as no real ones do.
        let tall = upright | cao_cao | cao_cao << 1;
        let key = |soldiers: u32, lying: u32, tall: u32| {
            u64::from(soldiers | tall) << 32 | u64::from(lying | tall)
        };
        // A column is a byte, and a wide block's corner moves to its other column.
        let mirrored_tall = (upright | (cao_cao | cao_cao << 1) << 8).swap_bytes();
        let mirrored = key(soldiers.swap_bytes(), (lying << 8).swap_bytes(), mirrored_tall);
        key(soldiers, lying, tall).min(mirrored)
    }
}

/// The cells next to these.
#[inline]
fn spread(cells: u64) -> u64 {
    DIRECTIONS.into_iter().fold(0, |next, direction| next | cells.rotate_left(direction))
}

/// Where one move can take the bottom left cell of a block.
#[inline]
pub(super) fn reach(shape: Shape, from: Point, empty: u64, metric: Metric) -> u64 {
    let room = shape.fits(empty | shape.cover(from.bit())) & !from.bit();
    match metric {
        Metric::Block => flood(from, room, spread),
        Metric::Line => DIRECTIONS.into_iter().fold(0, |reached, direction| {
            reached | flood(from, room, |cells| cells.rotate_left(direction))
        }),
        Metric::Step => spread(from.bit()) & room,
    }
}

#[inline]
fn flood(from: Point, room: u64, next: impl Fn(u64) -> u64) -> u64 {
    let (mut reached, mut front) = (0, next(from.bit()) & room);
    while front != 0 {
        reached |= front;
        front = next(front) & room & !reached;
    }
    reached
}

impl fmt::Display for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |cell| self.block_on(cell).map_or('.', |(shape, _)| shape.letter());
        let row = |row| (0..COLUMNS).map(|column| letter(Point::new(column, row))).collect();
        f.write_str(&(0..ROWS).rev().map(row).collect::<Vec<String>>().join("/"))
    }
}

impl FromStr for Tray {
    type Err = Message;

    fn from_str(text: &str) -> Result<Tray, Message> {
        let mut tray = Tray { corners: [0; 4] };
        for (shape, mut cells) in Shape::ALL.into_iter().zip(read_cells(text)?) {
            // The first cell that is left can only be some block's bottom left one.
            while let Some(corner) = points(cells).next() {
                if shape.fits(cells) & corner.bit() == 0 {
                    let broken = WORDS.say("broken-block").with("letter", shape.letter());
                    return Err(broken.with("point", corner));
                }
                tray.corners[shape as usize] |= corner.bit() as u32;
                cells &= !shape.cover(corner.bit());
            }
        }
        let [leaders, empty] =
            [tray.corners(Shape::CaoCao), tray.empty()].map(|cells| cells.count_ones() as usize);
        if leaders != 1 {
            return Err(WORDS.say("one-cao-cao").count("found", leaders));
        } else if empty < LEAST_EMPTY {
            return Err(WORDS.say("too-full").count("found", empty));
        }
        Ok(tray)
    }
}

/// The cells that show each shape's letter.
fn read_cells(text: &str) -> Result<[u64; 4], Message> {
    let text = plain(text);
    let count = text.split('/').count();
    if count != ROWS {
        return Err(WORDS.say("five-rows").count("found", count));
    }
    let mut cells = [0; 4];
    for (row, letters) in (0..ROWS).rev().zip(text.split('/').map(str::trim)) {
        let count = letters.chars().count();
        if count != COLUMNS {
            return Err(WORDS.say("four-cells").count("row", row + 1).count("found", count));
        }
        for (column, letter) in letters.chars().enumerate().filter(|&(_, letter)| letter != '.') {
            let cell = Point::new(column, row);
            let is_named = |shape: &Shape| shape.letter().eq_ignore_ascii_case(&letter);
            let shape = Shape::ALL.into_iter().find(is_named).ok_or_else(|| {
                let letter = printable(&letter.to_string());
                WORDS.say("unknown-letter").with("letter", letter).with("point", cell)
            })?;
            cells[shape as usize] |= cell.bit();
        }
    }
    Ok(cells)
}
