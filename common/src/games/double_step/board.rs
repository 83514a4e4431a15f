//! The pieces as bitboards, and the turns that they allow.

use super::Turn;
use crate::Color;
use crate::grid::{Point, Step, points};

/// The 6x6 points from a1 to f6.
pub const SQUARE: u64 = 0x3f3f_3f3f_3f3f;

/// The end points that a side races to: g2 to g6 for Black, b7 to f7 for White.
#[inline]
pub const fn ends(color: Color) -> u64 {
    match color {
        Color::Black => 0x003e_0000_0000_0000,
        Color::White => 0x0000_4040_4040_4000,
    }
}

/// The shift to the left that takes a side's pieces one step towards its end points.
#[inline]
pub const fn forward(color: Color) -> u32 {
    match color {
        Color::Black => 8,
        Color::White => 1,
    }
}

/// The pieces, seen by the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The side to move.
    pub color: Color,
    /// Its pieces.
    pub own: u64,
    /// The opponent's.
    pub other: u64,
}

impl Board {
    /// Where the piece on `from` can step or jump to.
    #[inline]
    pub fn destinations(self, from: Point) -> u64 {
        let (piece, ahead) = (from.bit() & SQUARE, forward(self.color));
        let steps = (piece << 1 | piece >> 1 | piece << 8 | piece >> 8) & SQUARE;
        let entries = (piece | piece << ahead & self.other) << ahead & ends(self.color);
        (steps | entries) & !(self.own | self.other)
    }

    /// Every step, in the order of their names.
    #[inline]
    pub fn steps(self) -> impl Iterator<Item = Step> {
        points(self.own)
            .flat_map(move |from| points(self.destinations(from)).map(move |to| Step { from, to }))
    }

    /// The board after a step, with the same side to move.
    #[inline]
    pub fn stepped(self, step: Step) -> Board {
        Board { own: self.own ^ step.bits(), ..self }
    }

    /// The board seen by the opponent, once our pieces stand on `own`.
    #[inline]
    pub fn after(self, own: u64) -> Board {
        Board { color: self.color.opponent(), own: self.other, other: own }
    }

    /// Shows `visit` every spelling of every turn, in the order of their names, with where it
    /// leaves our pieces. Black's first turn `is_single`.
    #[inline]
    pub fn turns(self, is_single: bool, mut visit: impl FnMut(Turn, u64)) {
        // A winning step is a whole turn, so a side that has one may not make some other single step.
        let wins = |first| self.stepped(first).own == ends(self.color);
        let starts_turn = |first| wins(first) || self.second_steps(first).next().is_some();
        let is_single = is_single || !self.steps().any(starts_turn);
        for first in self.steps() {
            let halfway = self.stepped(first);
            if is_single || wins(first) {
                visit(Turn::One(first), halfway.own);
            } else {
                self.second_steps(first).for_each(|second| {
                    visit(Turn::Two(first, second), halfway.stepped(second).own)
                });
            }
        }
        if is_single && self.steps().next().is_none() {
            visit(Turn::Pass, self.own);
        }
    }

    /// The steps that can follow `first` without undoing it.
    #[inline]
    fn second_steps(self, first: Step) -> impl Iterator<Item = Step> {
        self.stepped(first).steps().filter(move |second| second.bits() != first.bits())
    }

    /// The sum over our pieces of the columns (Black) or rows (White) still to cross.
    #[inline]
    pub fn way_left(self) -> u32 {
        let line = |(column, row)| if self.color == Color::Black { column } else { row };
        points(self.own).map(|point| 6 - line(point.cell()) as u32).sum()
    }
}
