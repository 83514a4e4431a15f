//! The points of a board as bits, laid out so that a whole set of them can hop at once.
//!
//! A hop moves a piece an even distance along both axes of the lattice. So the points fall into four
//! classes, by the parity of their coordinates, and only a step changes a piece's class. Each class
//! of the largest board fits one word, in which a hop is a rotation.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The number of classes.
pub const CLASSES: usize = 4;
/// The number of slots.
pub const SLOTS: usize = CLASSES * 64;
/// How many bits apart the rows of a class are.
const STRIDE: i32 = 8;

/// The directions of a square lattice. A triangular one has the first six.
pub(super) const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, 1), (1, -1), (1, 1), (-1, -1)];

/// The rotation of a class's word that makes a hop in a direction.
#[inline]
pub(super) const fn rotation((across, up): (i32, i32)) -> u32 {
    (across + STRIDE * up).rem_euclid(64) as u32
}

/// Where a point of the board is kept in a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub u8);

impl Slot {
    /// The slot for these coordinates of the lattice.
    pub(super) const fn at((x, y): (i32, i32)) -> Slot {
        let class = (x & 1) + 2 * (y & 1);
        Slot(class as u8 * 64 + rotation((x >> 1, y >> 1)) as u8)
    }

    /// Below [`SLOTS`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Below [`CLASSES`].
    #[inline]
    pub const fn class(self) -> usize {
        self.index() / 64
    }

    /// Its bit in the word of its class.
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}

/// A set of slots: a word for each class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slots(pub [u64; CLASSES]);

impl Slots {
    /// Whether it has this slot.
    #[inline]
    pub fn contains(&self, slot: Slot) -> bool {
        self.0[slot.class()] & slot.bit() != 0
    }

    /// Adds a slot that it lacks, or removes one that it has.
    #[inline]
    pub fn toggle(&mut self, slot: Slot) {
        self.0[slot.class()] ^= slot.bit();
    }

    /// How many it has.
    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Its slots, in order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Slot> {
        (0..CLASSES).flat_map(move |class| {
            let mut word = self.0[class];
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros())?;
                word &= word - 1;
                Some(Slot(class as u8 * 64 + bit as u8))
            })
        })
    }
}

impl FromIterator<Slot> for Slots {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Slots {
        let mut set = Slots::default();
        slots.into_iter().for_each(|slot| set.0[slot.class()] |= slot.bit());
        set
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Slots {
            type Output = Slots;

            #[inline]
            fn $method(self, other: Slots) -> Slots {
                Slots(std::array::from_fn(|class| self.0[class].$method(other.0[class])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Slots {
    type Output = Slots;

    #[inline]
    fn not(self) -> Slots {
        Slots(self.0.map(|word| !word))
    }
}
