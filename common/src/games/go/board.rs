//! The stones on a board: chains, liberties, captures and the simple ko.

use super::{Point, Points, Size};
use crate::{ByColor, Color};

/// Why a stone may not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The board is too small for the point.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// A stone is there.
    #[error("{0} is occupied")]
    Occupied(Point),
    /// The stone's chain would have no liberty.
    #[error("{0} is suicide")]
    Suicide(Point),
    /// It takes back a ko at once.
    #[error("{0} retakes the ko")]
    Ko(Point),
    /// It brings back an earlier position.
    #[error("{0} repeats an earlier position")]
    Superko(Point),
}

/// Why some stones make no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// The board is too small for the point.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// Two stones share the point.
    #[error("{0} is given twice")]
    Repeated(Point),
    /// The chain on the point has no liberty.
    #[error("the chain at {0} has no liberty")]
    NoLiberty(Point),
}

/// Stones of one colour joined along lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chain {
    /// Its stones.
    pub stones: Points,
    /// The empty points next to them.
    pub liberties: Points,
}

/// A position in which every chain has a liberty. It is small: to try a move, play it on a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    stones: ByColor<Points>,
    /// Who may not play where, on the next move only.
    ko: Option<(Color, Point)>,
    key: u64,
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Board {
        Board { size, stones: ByColor::default(), ko: None, key: 0 }
    }

    /// A board with these stones set on it, none of them played.
    pub fn with_stones(
        size: Size,
        stones: impl IntoIterator<Item = (Color, Point)>,
    ) -> Result<Board, SetupError> {
        let mut board = Board::new(size);
        for (color, point) in stones {
            if !Points::all(size).contains(point) {
                return Err(SetupError::OffBoard(point));
            } else if board.at(point).is_some() {
                return Err(SetupError::Repeated(point));
            }
            board.add(color, point);
        }
        let smothered = Color::BOTH.into_iter().find_map(|color| {
            board.chains(color).find(|chain| chain.liberties.is_empty())?.stones.first()
        });
        smothered.map_or(Ok(board), |point| Err(SetupError::NoLiberty(point)))
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// One side's stones.
    #[inline]
    pub fn stones(&self, color: Color) -> Points {
        self.stones[color]
    }

    /// Both sides' stones.
    #[inline]
    pub fn occupied(&self) -> Points {
        self.stones[Color::Black] | self.stones[Color::White]
    }

    /// The points without a stone.
    #[inline]
    pub fn empties(&self) -> Points {
        Points::all(self.size) - self.occupied()
    }

    /// The stone on a point.
    #[inline]
    pub fn at(&self, point: Point) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.stones[color].contains(point))
    }

    /// The point where a ko was just taken.
    #[inline]
    pub fn ko(&self) -> Option<Point> {
        self.ko.map(|(_, point)| point)
    }

    /// A Zobrist hash of the stones alone.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Whether the two boards have the same stones, whatever their kos.
    #[inline]
    pub fn same_stones(&self, other: &Board) -> bool {
        self.stones == other.stones
    }

    /// One side's chains.
    #[inline]
    pub fn chains(&self, color: Color) -> impl Iterator<Item = Chain> + use<> {
        let empties = self.empties();
        let chain = move |stones: Points| Chain { stones, liberties: stones.adjacent() & empties };
        self.stones[color].components().map(chain)
    }

    /// The chain of `color` that holds the stones `seed`, if it has at most `most` liberties.
    ///
    /// Most chains show more liberties than that long before they have been walked to their end.
    #[inline]
    pub fn chain_short_of_liberties(
        &self,
        color: Color,
        seed: Points,
        most: usize,
    ) -> Option<Chain> {
        let (mut stones, empties) = (seed, self.empties());
        loop {
            let around = stones.adjacent();
            let liberties = around & empties;
            if liberties.iter().nth(most).is_some() {
                return None;
            }
            let new = (around & self.stones[color]) - stones;
            if new.is_empty() {
                return Some(Chain { stones, liberties });
            }
            stones |= new;
        }
    }

    /// Plays a stone and returns how many stones each side took prisoner.
    ///
    /// With `suicide`, a chain of several stones may take its own last liberty; a single stone
    /// never may. A refused move leaves the board as it was.
    #[inline]
    pub fn play(
        &mut self,
        color: Color,
        point: Point,
        suicide: bool,
    ) -> Result<ByColor<usize>, IllegalMove> {
        if !Points::all(self.size).contains(point) {
            return Err(IllegalMove::OffBoard(point));
        } else if self.at(point).is_some() {
            return Err(IllegalMove::Occupied(point));
        } else if self.ko == Some((color, point)) {
            return Err(IllegalMove::Ko(point));
        }
        let (opponent, stone) = (color.opponent(), Points::from(point));
        let around = stone.adjacent();
        let alone = !around.meets(self.stones[color]);
        let mut next = *self;
        next.add(color, point);
        next.ko = None;

        let mut prisoners = ByColor::default();
        for neighbour in (around & self.stones[opponent]).iter() {
            if next.stones[opponent].contains(neighbour)
                && let Some(chain) = next.chain_short_of_liberties(opponent, neighbour.into(), 0)
            {
                prisoners[color] += chain.stones.len();
                next.remove(chain.stones);
            }
        }
        if prisoners[color] == 0 {
            if let Some(chain) = next.chain_short_of_liberties(color, stone, 0) {
                if alone || !suicide {
                    return Err(IllegalMove::Suicide(point));
                }
                prisoners[opponent] = chain.stones.len();
                next.remove(chain.stones);
            }
        } else if prisoners[color] == 1 && alone && !around.meets(self.empties()) {
            next.ko = (around & next.empties()).first().map(|point| (opponent, point));
        }
        *self = next;
        Ok(prisoners)
    }

    /// Lifts the ko ban, as a pass does.
    #[inline]
    pub fn lift_ko(&mut self) {
        self.ko = None;
    }

    /// Takes whatever stones are on these points off the board.
    #[inline]
    pub fn remove(&mut self, points: Points) {
        for color in Color::BOTH {
            for point in (points & self.stones[color]).iter() {
                self.key ^= stone_key(color, point);
            }
            self.stones[color] -= points;
        }
    }

    #[inline]
    fn add(&mut self, color: Color, point: Point) {
        self.stones[color] |= point.into();
        self.key ^= stone_key(color, point);
    }
}

/// SplitMix64's output for the stone's number: as good as a table of random keys.
#[inline]
fn stone_key(color: Color, point: Point) -> u64 {
    let number = (point.bit() * 2 + color as usize + 1) as u64;
    let mut key = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}
