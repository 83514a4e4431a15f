//! Watermelon (西瓜棋): six pieces a side step along a circle's lines, and capture by enclosing.
//!
//! A set of points is a `u32`, with a bit for each of the 21 in the order of their names.

mod entry;

pub use self::entry::ENTRY;
use crate::Color;
use crate::grid::{Point, Step, read_step};
use crate::model::{Language, Message, Playable, Presented, Refusal, Seat, Standing, quiet};
use crate::picture::Picture;

/// The pieces that a side starts with.
pub const MOST_PIECES: usize = 6;
/// A side that is left with fewer loses.
pub const FEWEST_PIECES: usize = 3;
/// Every point.
pub const ALL: u32 = (1 << POINTS.len()) - 1;

/// The points, by their numbers.
pub const POINTS: [Point; 21] = {
    let (mut points, mut number) = ([Point::new(0, 0); 21], 0);
    while number < points.len() {
        points[number] = named(b"a3a4a5b4c1c4c7d1d2d3d4d5d6d7e1e4e7f4g3g4g5", 2 * number);
        number += 1;
    }
    points
};

/// The 36 links: the rim, the inner circle, the four arcs, and the cross.
const LINKS: [&[u8]; 8] = [
    b"a3a4a5c7d7e7g5g4g3e1d1c1a3",
    b"c4d5e4d3c4",
    b"a3b4a5",
    b"c7d6e7",
    b"g5f4g3",
    b"e1d2c1",
    b"a4b4c4d4e4f4g4",
    b"d1d2d3d4d5d6d7",
];

const fn named(names: &[u8], at: usize) -> Point {
    Point::new((names[at] - b'a') as usize, (names[at + 1] - b'1') as usize)
}

/// A point as a set, which is empty if the point is not on the board.
#[inline]
pub const fn bit(point: Point) -> u32 {
    static BITS: [u32; 64] = {
        let (mut bits, mut number) = ([0; 64], 0);
        while number < POINTS.len() {
            bits[POINTS[number].bit().trailing_zeros() as usize] = 1 << number;
            number += 1;
        }
        bits
    };
    BITS[point.bit().trailing_zeros() as usize]
}

/// The point of a set that has just one.
#[inline]
pub const fn point(bit: u32) -> Point {
    POINTS[bit.trailing_zeros() as usize]
}

/// Each point of a set, as a set of its own.
#[inline]
pub fn bits(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The points that are one step from some point of a set.
#[inline]
pub fn neighbours(set: u32) -> u32 {
    const HALF: usize = 11;
    const SETS: usize = 1 << HALF;
    /// For each set of the lower points, and then for each of the higher ones.
    static AROUND: [[u32; SETS]; 2] = {
        let (mut each, mut line) = ([0; 2 * HALF], 0);
        while line < LINKS.len() {
            let mut at = 2;
            while at < LINKS[line].len() {
                let (a, b) = (bit(named(LINKS[line], at - 2)), bit(named(LINKS[line], at)));
                each[a.trailing_zeros() as usize] |= b;
                each[b.trailing_zeros() as usize] |= a;
                at += 2;
            }
            line += 1;
        }
        let (mut around, mut set) = ([[0; SETS]; 2], 1_usize);
        while set < SETS {
            let (lowest, rest) = (set.trailing_zeros() as usize, set & (set - 1));
            around[0][set] = around[0][rest] | each[lowest];
            around[1][set] = around[1][rest] | each[HALF + lowest];
            set += 1;
        }
        around
    };
    AROUND[0][set as usize % SETS] | AROUND[1][(set as usize >> HALF) % SETS]
}

/// Those of `pieces` whose chains touch no empty point.
#[inline]
pub fn enclosed(pieces: u32, opposing: u32) -> u32 {
    let mut doubtful = pieces & !neighbours(ALL & !(pieces | opposing));
    loop {
        let freed = doubtful & neighbours(pieces & !doubtful);
        if freed == 0 {
            return doubtful;
        }
        doubtful ^= freed;
    }
}

/// Shows `visit` each step of a piece of `own` to an empty point, as the two points' sets.
#[inline]
pub fn each_step(own: u32, other: u32, mut visit: impl FnMut(u32, u32)) {
    for from in bits(own) {
        bits(neighbours(from) & !(own | other)).for_each(|to| visit(from, to));
    }
}

/// A position, written as Black's pieces, White's, the side to move, and the moves since a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Watermelon {
    pieces: [u32; 2],
    to_move: Color,
    quiet_moves: u8,
}

impl Watermelon {
    /// The pieces of the side to move, and of its opponent.
    #[inline]
    pub fn pieces(&self) -> [u32; 2] {
        self.pieces
    }

    /// The moves since a capture.
    #[inline]
    pub fn quiet_moves(&self) -> u8 {
        self.quiet_moves
    }

    /// Whether the side to move is left with too few pieces.
    #[inline]
    pub fn is_lost(&self) -> bool {
        bits(self.pieces[0]).nth(FEWEST_PIECES - 1).is_none()
    }
}

impl Playable for Watermelon {
    type Move = Step;

    const NAME: &'static str = "Watermelon";
    const NOTATION: &'static str = "a move is a step such as d2-d3; a position is Black's pieces, \
        White's (- for none), the side to move and the moves since a capture, \
        such as a3,c1,d1,d2,e1,g3 a5,c7,d6,d7,e7,g5 black 0";
    const DRAWING_REPETITION: Option<usize> = Some(3);

    #[inline]
    fn seat_to_move(&self) -> Seat {
        self.to_move.into()
    }

    #[inline]
    fn each_move(&self, mut visit: impl FnMut(Step)) {
        if !self.is_lost() && self.quiet_moves < quiet::LIMIT {
            let [own, other] = self.pieces;
            each_step(own, other, |from, to| visit(Step { from: point(from), to: point(to) }));
        }
    }

    #[inline]
    fn after(&self, step: Step) -> Watermelon {
        let (own, other) = (self.pieces[0] ^ bit(step.from) ^ bit(step.to), self.pieces[1]);
        let captured = enclosed(other, own);
        Watermelon {
            pieces: [other ^ captured, own],
            to_move: self.to_move.opponent(),
            quiet_moves: if captured != 0 { 0 } else { self.quiet_moves + 1 },
        }
    }

    fn play(&self, step: Step) -> Result<Watermelon, Message> {
        self.check(step).map(|()| self.after(step))
    }

    #[inline]
    fn standing(&self) -> Option<Standing> {
        if self.is_lost() {
            return Some(Standing::lost_by(self.seat_to_move(), 2));
        }
        (self.quiet_moves == quiet::LIMIT).then(|| Standing::drawn(2))
    }

    fn read_move(&self, text: &str) -> Result<Step, Refusal> {
        read_step(text).map_err(Refusal::Unreadable)
    }

    fn read_position(&self, text: &str) -> Result<Watermelon, Message> {
        text.parse()
    }

    fn picture(&self, last: Option<Step>) -> Picture {
        self.scene(last).picture(Language::English)
    }

    fn repeats(&self, earlier: &Watermelon) -> bool {
        (self.pieces, self.to_move) == (earlier.pieces, earlier.to_move)
    }
}
