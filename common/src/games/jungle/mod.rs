//! Jungle (斗兽棋): eight animals a side race for the opposing den, across a river and past traps.
//!
//! A set of squares is a `u64`, with a bit for each [`Square::index`].

mod entry;

pub use self::entry::ENTRY;
use crate::Color;
use crate::model::{Language, Message, Playable, Presented, Refusal, Seat, Standing, quiet};
use crate::picture::{Cell, Picture};

/// The board's width.
pub const COLUMNS: usize = 7;
/// Its height.
pub const ROWS: usize = 9;
/// The river: columns b, c, e and f of rows 4 to 6.
pub const WATER: u64 = 0b011_0110 * (1 << 21 | 1 << 28 | 1 << 35);
const LAND: u64 = u64::MAX >> 1 & !WATER;

/// A side's own den.
#[inline]
pub const fn den(color: Color) -> Square {
    Square::new(3, 0).seen_by(color)
}

/// The three traps around a side's own den.
#[inline]
pub const fn traps(color: Color) -> u64 {
    den(color).neighbours()
}

/// The animals, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs)]
pub enum Animal {
    Rat,
    Cat,
    Dog,
    Wolf,
    Leopard,
    Tiger,
    Lion,
    Elephant,
}

impl Animal {
    /// All eight, in order.
    pub const ALL: [Animal; 8] = {
        use Animal::*;
        [Rat, Cat, Dog, Wolf, Leopard, Tiger, Lion, Elephant]
    };
}

/// A square, or [`Square::GONE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// Where a captured animal is. It has no neighbours, and is nobody's.
    pub const GONE: Square = Square(63);

    /// The square in this column and row, counted from 0.
    #[inline]
    pub const fn new(column: usize, row: usize) -> Square {
        assert!(column < COLUMNS && row < ROWS);
        Square((row * COLUMNS + column) as u8)
    }

    /// From 0 for a1 to 62 for g9, row by row.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % 64
    }

    /// Its column and row.
    pub const fn cell(self) -> Cell {
        (self.index() % COLUMNS, self.index() / COLUMNS)
    }

    /// A set of this square alone.
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// The squares that are one step away.
    #[inline]
    pub const fn neighbours(self) -> u64 {
        WAYS[self.index()].steps
    }

    /// This square of the board from a side's own end: for White, with the board turned round.
    #[inline]
    pub const fn seen_by(self, color: Color) -> Square {
        if matches!(color, Color::Black) { self } else { Square(62 - self.0) }
    }
}

/// The squares of a set, in order.
#[inline]
pub fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| Square(set.trailing_zeros() as u8))?;
        set &= set - 1;
        Some(square)
    })
}

/// The ways out of a square.
#[derive(Clone, Copy)]
struct Ways {
    steps: u64,
    /// The water that a jump crosses, and where it lands. Only column d has a use for both.
    jumps: [(u64, u64); 2],
}

static WAYS: [Ways; 64] = {
    let mut ways = [Ways { steps: 0, jumps: [(0, 0); 2] }; 64];
    let mut each = 0;
    while each < 4 * COLUMNS * ROWS {
        let (from, direction) = (each / 4, each % 4);
        let (column, row) = Square(from as u8).cell();
        let is_open = [column > 0, column + 1 < COLUMNS, row > 0, row + 1 < ROWS][direction];
        let stride = [-1, 1, -(COLUMNS as isize), COLUMNS as isize][direction];
        if is_open {
            let (mut to, mut water) = (from as isize + stride, 0);
            ways[from].steps |= 1 << to;
            while WATER & 1 << to != 0 {
                (water, to) = (water | 1 << to, to + stride);
            }
            if water != 0 && WATER & 1 << from == 0 {
                ways[from].jumps[direction % 2] = (water, 1 << to);
            }
        }
        each += 1;
    }
    ways
};

/// A step or a jump, written `g3-g4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the animal was.
    pub from: Square,
    /// Where it goes.
    pub to: Square,
}

/// A position, written as rows 9 to 1, the side to move, and the moves since a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Jungle {
    /// The side to move's, then its opponent's.
    animals: [[Square; 8]; 2],
    /// The same squares as sets.
    occupied: [u64; 2],
    to_move: Color,
    quiet_moves: u8,
}

impl Jungle {
    /// The square of each of [`Animal::ALL`]: the side to move's, then its opponent's.
    #[inline]
    pub fn animals(&self) -> &[[Square; 8]; 2] {
        &self.animals
    }

    /// The squares of the side to move, and of its opponent.
    #[inline]
    pub fn occupied(&self) -> [u64; 2] {
        self.occupied
    }

    /// Whose turn it is.
    #[inline]
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The moves since a capture.
    #[inline]
    pub fn quiet_moves(&self) -> u8 {
        self.quiet_moves
    }

    /// The same animals with the opponent to move, and the count of moves begun anew.
    #[inline]
    pub fn passed(&self) -> Jungle {
        let ([ours, theirs], [own, other]) = (self.animals, self.occupied);
        let to_move = self.to_move.opponent();
        Jungle { animals: [theirs, ours], occupied: [other, own], to_move, quiet_moves: 0 }
    }

    /// Where each animal of the side to move can go, even if the game is over.
    #[inline]
    pub fn destinations(&self) -> [u64; 8] {
        let ([ours, theirs], [own, other]) = (&self.animals, self.occupied);
        let open = !(own | other | den(self.to_move).bit()) | other & traps(self.to_move);
        let their = |animal: Animal| theirs[animal as usize].bit();
        let (mut destinations, mut prey) = ([0; 8], 0);
        for animal in Animal::ALL {
            let from = ours[animal as usize];
            let Ways { steps, jumps } = &WAYS[from.index()];
            prey |= their(animal);
            destinations[animal as usize] = match animal {
                Animal::Rat => {
                    let element = if WATER & from.bit() != 0 { WATER } else { LAND };
                    steps & (open | (prey | their(Animal::Elephant)) & element)
                }
                Animal::Tiger | Animal::Lion => {
                    let [a, b] =
                        jumps.map(|(water, to)| if (own | other) & water == 0 { to } else { 0 });
                    (steps | a | b) & LAND & (open | prey)
                }
                Animal::Elephant => steps & LAND & (open | prey & !their(Animal::Rat)),
                _ => steps & LAND & (open | prey),
            };
        }
        destinations
    }

    #[inline]
    fn is_den_taken(&self) -> bool {
        self.occupied[1] & den(self.to_move).bit() != 0
    }

    #[inline]
    fn is_stuck(&self) -> bool {
        // Nearly always there is a free step straight up or down the board.
        let [own, other] = self.occupied;
        let free = LAND & !(own | other | den(self.to_move).bit());
        (own << COLUMNS | own >> COLUMNS) & free == 0 && self.destinations() == [0; 8]
    }

    #[inline]
    fn legal_destinations(&self) -> [u64; 8] {
        let is_over = self.is_den_taken() || self.quiet_moves == quiet::LIMIT;
        if is_over { [0; 8] } else { self.destinations() }
    }
}

impl Playable for Jungle {
    type Move = Move;

    const NAME: &'static str = "Jungle";
    const NOTATION: &'static str = "a move is two squares, such as g3-g4; a position is rows 9 to 1 \
        with capitals for Black, the side to move and the moves since a capture, \
        such as l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L black 0";
    const DRAWING_REPETITION: Option<usize> = Some(3);

    #[inline]
    fn seat_to_move(&self) -> Seat {
        self.to_move.into()
    }

    #[inline]
    fn each_move(&self, mut visit: impl FnMut(Move)) {
        for (from, set) in self.animals[0].into_iter().zip(self.legal_destinations()) {
            squares(set).for_each(|to| visit(Move { from, to }));
        }
    }

    #[inline]
    fn move_count(&self) -> u64 {
        self.legal_destinations().iter().map(|set| u64::from(set.count_ones())).sum()
    }

    #[inline]
    fn after(&self, Move { from, to }: Move) -> Jungle {
        let ([ours, theirs], [own, other]) = (self.animals, self.occupied);
        let moved =
            |animals: [Square; 8], old, new| animals.map(|s| if s == old { new } else { s });
        Jungle {
            animals: [moved(theirs, to, Square::GONE), moved(ours, from, to)],
            occupied: [other & !to.bit(), own ^ from.bit() ^ to.bit()],
            to_move: self.to_move.opponent(),
            quiet_moves: if other & to.bit() != 0 { 0 } else { self.quiet_moves + 1 },
        }
    }

    fn play(&self, mv: Move) -> Result<Jungle, Message> {
        self.check(mv).map(|()| self.after(mv))
    }

    #[inline]
    fn standing(&self) -> Option<Standing> {
        if self.is_den_taken() || self.is_stuck() {
            return Some(Standing::lost_by(self.seat_to_move(), 2));
        }
        (self.quiet_moves == quiet::LIMIT).then(|| Standing::drawn(2))
    }

    fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        text.parse().map_err(Refusal::Unreadable)
    }

    fn read_position(&self, text: &str) -> Result<Jungle, Message> {
        text.parse()
    }

    fn picture(&self, last: Option<Move>) -> Picture {
        self.scene(last).picture(Language::English)
    }

    fn repeats(&self, earlier: &Jungle) -> bool {
        (self.animals, self.to_move) == (earlier.animals, earlier.to_move)
    }
}
