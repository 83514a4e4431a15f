//! What a stone on an empty point would make along one line, for every content of that line.
//!
//! A line is a word with two bits for each point. The points around the empty one are its window.

use common::Color;
use common::games::gomoku::Rule;

/// The two bits of a point that is off the board. An empty one has 0.
pub const BORDER: u64 = 3;
/// The points on each side that can matter: four for the five, and one for what lies beyond it.
pub const MOST_REACH: usize = 5;

/// The two bits of a stone.
#[inline]
pub const fn bits(color: Color) -> u64 {
    color as u64 + 1
}

/// What a stone makes along one line. A closed shape becomes the next closed one with one more
/// stone, and an open shape the next open one. A wide shape can do so in more ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Shape {
    /// There is no room for five.
    Dead,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    OpenTwo,
    WideTwo,
    WidestTwo,
    ClosedThree,
    WideClosedThree,
    OpenThree,
    WideThree,
    /// It threatens five, and one stone can stop that.
    Four,
    /// It threatens five, and no stone can stop that.
    OpenFour,
    /// A run that wins.
    Five,
    /// Renju's overline, or two fours on one line.
    Foul,
}

impl Shape {
    /// Every shape, in order.
    pub const ALL: [Shape; 15] = {
        use Shape::*;
        [
            Dead,
            ClosedOne,
            OpenOne,
            ClosedTwo,
            OpenTwo,
            WideTwo,
            WidestTwo,
            ClosedThree,
            WideClosedThree,
            OpenThree,
            WideThree,
            Four,
            OpenFour,
            Five,
            Foul,
        ]
    };

    /// Whether one more stone makes an open four.
    pub fn is_three(self) -> bool {
        matches!(self, Shape::OpenThree | Shape::WideThree)
    }

    /// The enemy stones that it takes to stop the five, if this is a four.
    pub fn fours(self) -> u8 {
        u8::from(self == Shape::Four) + 2 * u8::from(self == Shape::OpenFour)
    }
}

/// The bits of the threats that a stone on some point would make, the weakest first.
pub mod threat {
    /// An open three.
    pub const THREE: u8 = 1;
    /// A four of any kind.
    pub const FOUR: u8 = 2;
    /// A four, and on another line something that can lead to more.
    pub const FOUR_PLUS: u8 = 4;
    /// Two open threes.
    pub const DOUBLE_THREE: u8 = 8;
    /// A four and an open three.
    pub const FOUR_THREE: u8 = 16;
    /// An open four, or two fours.
    pub const OPEN_FOUR: u8 = 32;
    /// A win.
    pub const FIVE: u8 = 64;
    /// The point may be forbidden.
    pub const SUSPECT: u8 = 128;
}

/// The [`threat`] bits of a point's four shapes. Renju's Black `has_fouls`, and gets only the bits
/// that hold whatever is forbidden.
pub fn threats(shapes: [Shape; 4], has_fouls: bool) -> u8 {
    let count = |is: fn(Shape) -> bool| shapes.iter().filter(|&&shape| is(shape)).count();
    let fours: u8 = shapes.iter().map(|shape| shape.fours()).sum();
    let threes = count(Shape::is_three);
    let is_foul = shapes.contains(&Shape::Foul) || count(|shape| shape.fours() > 0) > 1;
    if shapes.contains(&Shape::Five) {
        return threat::FIVE;
    } else if has_fouls && is_foul {
        return threat::SUSPECT;
    }
    let is_suspect = has_fouls && threes > 1;
    let holding = [
        (threat::THREE, threes > 0),
        (threat::FOUR, fours > 0),
        (threat::FOUR_PLUS, fours > 1 || fours > 0 && count(|shape| shape >= Shape::OpenTwo) > 1),
        (threat::DOUBLE_THREE, threes > 1 && !is_suspect),
        (threat::FOUR_THREE, fours > 0 && threes > 0 && !is_suspect),
        (threat::OPEN_FOUR, fours > 1 && !is_suspect),
        (threat::SUSPECT, is_suspect),
    ];
    holding.iter().filter(|(_, holds)| *holds).map(|(bit, _)| bit).sum()
}

/// One rule's shapes, by window.
pub struct Shapes {
    rule: Rule,
    reach: usize,
    /// Black's shape is in the low four bits, and White's in the high four.
    by_window: Vec<u8>,
}

impl Shapes {
    /// The points on each side that a window holds.
    #[inline]
    pub fn reach(&self) -> usize {
        self.reach
    }

    /// The window around the point at `place` in a line.
    #[inline]
    pub fn window(&self, line: u64, place: usize) -> usize {
        let (half, near) = (2 * self.reach, (line >> (2 * (place - self.reach))) as usize);
        let mask = (1 << half) - 1;
        near & mask | (near >> 2) & mask << half
    }

    /// One side's shape.
    #[inline]
    pub fn get(&self, window: usize, color: Color) -> Shape {
        Shape::ALL[usize::from(self.by_window[window] >> (4 * color as u8) & 15)]
    }

    pub(crate) fn new(rule: Rule) -> Shapes {
        let reach = if rule == Rule::Freestyle { MOST_REACH - 1 } else { MOST_REACH };
        let mut shapes = Shapes { rule, reach, by_window: vec![0; 1 << (4 * reach)] };
        // A stone raises a window's number, and a shape follows from those with one more stone.
        for window in shapes.windows().rev() {
            let [black, white] = Color::BOTH.map(|color| shapes.classify(window, color) as u8);
            shapes.by_window[window] = black | white << 4;
        }
        shapes
    }

    /// The windows that can occur, in order: beyond the border there is only more of it.
    pub(crate) fn windows(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let reach = self.reach;
        let halves = |is_low: bool| -> Vec<usize> {
            let is_border = |half: usize, slot: usize| (half >> (2 * slot) & 3) as u64 == BORDER;
            let is_possible =
                |&half: &usize| (0..reach).map(|slot| is_border(half, slot) != is_low).is_sorted();
            (0..1 << (2 * reach)).filter(is_possible).collect()
        };
        let (low, high) = (halves(true), halves(false));
        (0..low.len() * high.len())
            .map(move |n| high[n / low.len()] << (2 * reach) | low[n % low.len()])
    }

    fn classify(&self, window: usize, color: Color) -> Shape {
        let (own, enemy) = (bits(color) as usize, bits(color.opponent()) as usize);
        let content = |slot: usize| window >> (2 * slot) & 3;
        let (reach, slots) = (self.reach, 2 * self.reach);
        let below = (0..reach).rev().take_while(|&slot| content(slot) == own).count();
        let above = (reach..slots).take_while(|&slot| content(slot) == own).count();
        let length = below + 1 + above;
        let is_closed = below.max(above) < reach
            && content(reach - 1 - below) == enemy
            && content(reach + above) == enemy;
        let has_fouls = (self.rule, color) == (Rule::Renju, Color::Black);
        if self.rule.wins(color, length, is_closed) {
            return Shape::Five;
        } else if has_fouls && length > 5 {
            return Shape::Foul;
        }

        let empties = || (0..slots).filter(|&slot| content(slot) == 0);
        let after = |slot: usize, stone: usize| self.get(window | stone << (2 * slot), color);
        let mut counts = [0_u8; Shape::ALL.len()];
        empties().for_each(|slot| counts[after(slot, own) as usize] += 1);
        let ways = |first: Shape, last: Shape| counts[first as usize..=last as usize].iter().sum();
        if counts[Shape::Five as usize] > 0 {
            let is_stoppable = empties().any(|slot| after(slot, enemy) < Shape::Four);
            return match (is_stoppable, has_fouls && length != 4) {
                (true, _) => Shape::Four,
                (false, true) => Shape::Foul,
                (false, false) => Shape::OpenFour,
            };
        }
        use Shape::*;
        let (open_fours, fours): (u8, u8) = (ways(OpenFour, OpenFour), ways(Four, Four));
        match (open_fours, fours, ways(OpenThree, WideThree)) {
            (2.., _, _) => WideThree,
            (1, _, _) => OpenThree,
            (_, 3.., _) => WideClosedThree,
            (_, 1.., _) => ClosedThree,
            (_, _, 4..) => WidestTwo,
            (_, _, 3) => WideTwo,
            (_, _, 1..) => OpenTwo,
            _ if ways(ClosedThree, WideClosedThree) > 0 => ClosedTwo,
            _ if ways(OpenTwo, WidestTwo) > 0 => OpenOne,
            _ if ways(ClosedTwo, ClosedTwo) > 0 => ClosedOne,
            _ => Dead,
        }
    }
}
