//! The kinds of line through an empty point: all that the search and the network tell apart.

use std::collections::HashMap;
use std::sync::OnceLock;

use common::Color;
use common::games::gomoku::Rule;

use crate::shapes::{Shape, Shapes, bits, threats};

/// A side sees this many points each way, or up to an enemy stone or the border.
const SIGHT: usize = 4;
/// What a side can see one way.
const HALF_VIEWS: usize = (2 << SIGHT) - 1;
/// What it can see both ways, left and right being alike.
pub const VIEWS: usize = HALF_VIEWS * (HALF_VIEWS + 1) / 2;
/// The shapes of both sides.
pub const SHAPE_PAIRS: usize = Shape::ALL.len() * Shape::ALL.len();

/// A kind of line. Kind 0 stands for every line of a point that is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind {
    shapes: [Shape; 2],
    /// What each colour sees, unless there is no stone in sight.
    views: Option<[u16; 2]>,
}

impl Kind {
    /// What a stone of this colour would make.
    #[inline]
    pub fn shape(&self, color: Color) -> Shape {
        self.shapes[color as usize]
    }

    /// Whether there is no stone in sight. The network ignores such a line.
    #[inline]
    pub fn is_bare(&self) -> bool {
        self.views.is_none()
    }

    /// The rows of [`Side::lines`](crate::eval::Side::lines) that it has for a side of this colour.
    #[inline]
    pub fn features(&self, color: Color) -> impl Iterator<Item = usize> + use<> {
        let (own, other) = (color as usize, color.opponent() as usize);
        let shapes = Shape::ALL.len() * self.shapes[own] as usize + self.shapes[other] as usize;
        let rows = |views: [u16; 2]| {
            [usize::from(views[own]), VIEWS + usize::from(views[other]), 2 * VIEWS + shapes]
        };
        self.views.map(rows).into_iter().flatten()
    }
}

/// What a colour sees of a window, and whether that includes a stone.
fn view(window: usize, reach: usize, color: Color) -> (u16, bool) {
    let [left, right] = [false, true].map(|is_high| {
        let slots = (0..SIGHT).map(|steps| if is_high { reach + steps } else { reach - 1 - steps });
        let contents = slots.map(|slot| (window >> (2 * slot) & 3) as u64);
        let seen = contents.take_while(|&content| content == 0 || content == bits(color));
        // A leading one marks how far it sees.
        seen.fold(1_u16, |half, content| half << 1 | u16::from(content != 0))
    });
    let (low, high) = (left.min(right) - 1, left.max(right) - 1);
    (high * (high + 1) / 2 + low, !left.is_power_of_two() || !right.is_power_of_two())
}

/// The weakest shape of each class. Those of one class make the same threats.
const CLASSES: [Shape; 7] = {
    use Shape::*;
    [Dead, OpenTwo, OpenThree, Four, OpenFour, Five, Foul]
};

fn class(shape: Shape) -> u32 {
    CLASSES.partition_point(|&weakest| weakest <= shape) as u32 - 1
}

/// One rule's tables.
pub struct Lines {
    /// The shapes, by window.
    pub shapes: Shapes,
    by_window: Vec<u16>,
    kinds: Vec<Kind>,
    /// Each kind's [`class`] for Black, and 16 bits higher for White.
    classes: Vec<u32>,
    /// Each colour's threats, by the classes of its four shapes in three bits each.
    threats: [[u8; 1 << 12]; 2],
}

impl Lines {
    /// The tables for a rule, which are made on first use.
    pub fn of(rule: Rule) -> &'static Lines {
        static TABLES: [OnceLock<Lines>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Lines::new(rule))
    }

    fn new(rule: Rule) -> Lines {
        let shapes = Shapes::new(rule);
        let mut kinds = vec![Kind { shapes: [Shape::Dead; 2], views: None }];
        let (mut by_window, mut numbers) = (vec![0; 1 << (4 * shapes.reach())], HashMap::new());
        for window in shapes.windows() {
            let [black, white] = Color::BOTH.map(|color| view(window, shapes.reach(), color));
            let views = (black.1 || white.1).then_some([black.0, white.0]);
            let kind = Kind { shapes: Color::BOTH.map(|color| shapes.get(window, color)), views };
            by_window[window] = *numbers.entry(kind).or_insert_with(|| {
                kinds.push(kind);
                kinds.len() as u16 - 1
            });
        }
        let threats = Color::BOTH.map(|color| {
            std::array::from_fn(|packed: usize| {
                let shape = |shift: u32| CLASSES[(packed >> shift & 7).min(CLASSES.len() - 1)];
                threats([0, 3, 6, 9].map(shape), (rule, color) == (Rule::Renju, Color::Black))
            })
        });
        let both = |kind: &Kind| class(kind.shapes[0]) | class(kind.shapes[1]) << 16;
        Lines { shapes, by_window, classes: kinds.iter().map(both).collect(), kinds, threats }
    }

    /// Every kind, by its number.
    #[inline]
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// The number of a window's kind.
    #[inline]
    pub fn kind(&self, window: usize) -> u16 {
        self.by_window[window]
    }

    /// Each colour's threats on a point with these kinds of line.
    #[inline(always)]
    pub fn threats(&self, kinds: [u16; 4]) -> [u8; 2] {
        let class = |way: usize| self.classes[usize::from(kinds[way])] << (3 * way);
        let packed = (class(0) | class(1) | class(2) | class(3)) as usize;
        [self.threats[0][packed & 0xfff], self.threats[1][packed >> 16 & 0xfff]]
    }
}
