//! Nim (捡石子棋): take stones from one heap; the last stone wins, or in misère play loses.

mod entry;

use std::fmt;
use std::str::FromStr;

use nom::character::complete::{char, u32 as number};
use nom::combinator::all_consuming;
use nom::multi::separated_list1;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use self::entry::WORDS;
pub use self::entry::{DEALS, ENTRY};
use crate::Color;
use crate::game::{Game, IllegalMove, NotationError, Outcome, fields, side_to_move};
use crate::model::{Language, Message, Presented};
use crate::picture::Picture;

/// The most heaps.
pub const MAX_HEAPS: usize = 64;
/// The most stones in a heap.
pub const MAX_STONES: u32 = 1_000_000;

/// Taking stones. It is written `HEAP:COUNT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take {
    /// Counted from 1. A heap keeps its number when empty.
    pub heap: usize,
    /// How many.
    pub count: u32,
}

impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.heap, self.count)
    }
}

impl FromStr for Take {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Take, NotationError> {
        let parsed: IResult<&str, _> =
            all_consuming(separated_pair(number, char(':'), number)).parse(text);
        let (_, (heap, count)) = parsed.map_err(|_| WORDS.say("expected-move"))?;
        Ok(Take { heap: heap as usize, count })
    }
}

/// A position, written `2,4,5,7,9 black`. With `MISERE`, whoever takes the last stone loses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nim<const MISERE: bool> {
    heaps: Vec<u32>,
    to_move: Color,
}

impl<const MISERE: bool> Nim<MISERE> {
    /// A position with these heaps, if they are within the limits.
    pub fn new(heaps: Vec<u32>, to_move: Color) -> Result<Self, NotationError> {
        Ok(Nim::within_limits(heaps, to_move)?)
    }

    fn within_limits(heaps: Vec<u32>, to_move: Color) -> Result<Self, Message> {
        if !(1..=MAX_HEAPS).contains(&heaps.len()) {
            Err(WORDS.say("heap-count").with("most", MAX_HEAPS).with("heaps", heaps.len()))
        } else if let Some(heap) = heaps.iter().find(|&&heap| heap > MAX_STONES) {
            Err(WORDS.say("heap-too-large").with("most", MAX_STONES).with("stones", heap))
        } else {
            Ok(Nim { heaps, to_move })
        }
    }

    /// The stones in each heap.
    pub fn heaps(&self) -> &[u32] {
        &self.heaps
    }

    /// The heaps added in binary without carries.
    pub fn nim_sum(&self) -> u32 {
        self.heaps.iter().fold(0, |sum, heap| sum ^ heap)
    }

    fn check(&self, Take { heap, count }: Take) -> Result<(), Message> {
        let refusal = match self.heaps.get(heap.wrapping_sub(1)) {
            None => WORDS.say("no-such-heap").count("heaps", self.heaps.len()),
            Some(0) => WORDS.say("empty-heap"),
            Some(_) if count == 0 => WORDS.say("take-one"),
            Some(&stones) if count > stones => {
                WORDS.say("too-few").with("stones", stones).with("count", count)
            }
            Some(_) => return Ok(()),
        };
        Err(refusal.with("heap", heap))
    }

    fn after(&self, Take { heap, count }: Take) -> Self {
        let mut heaps = self.heaps.clone();
        heaps[heap - 1] -= count;
        Nim { heaps, to_move: self.to_move.opponent() }
    }
}

/// The lecture's deal: 25 to 30 stones in 4 to 7 heaps of different sizes from 1 to 10.
pub fn deal<const MISERE: bool>(rng: &mut impl Rng) -> Nim<MISERE> {
    let count = rng.random_range(4..=7);
    loop {
        let mut heaps = (1..=10).sample(rng, count);
        heaps.sort_unstable();
        if (25..=30).contains(&heaps.iter().sum::<u32>()) {
            return Nim { heaps, to_move: Color::Black };
        }
    }
}

impl<const MISERE: bool> Default for Nim<MISERE> {
    fn default() -> Self {
        Nim { heaps: vec![2, 4, 5, 7, 9], to_move: Color::Black }
    }
}

impl<const MISERE: bool> Game for Nim<MISERE> {
    type Move = Take;

    const NAME: &'static str = "Nim";
    const NOTATION: &'static str = "a move is HEAP:COUNT, such as 2:3 to take three stones from heap 2; \
        a position is the heaps and the side to move, such as 2,4,5,7,9 black";

    fn to_move(&self) -> Color {
        self.to_move
    }

    fn successors(&self, mut visit: impl FnMut(Take, Self)) {
        for (heap, &stones) in (1..).zip(&self.heaps) {
            (1..=stones)
                .map(|count| Take { heap, count })
                .for_each(|take| visit(take, self.after(take)));
        }
    }

    fn play(&self, take: Take) -> Result<Self, IllegalMove> {
        self.check(take)?;
        Ok(self.after(take))
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = if MISERE { self.to_move } else { self.to_move.opponent() };
        (self.move_count() == 0).then_some(Outcome::Win(winner))
    }

    fn picture(&self, last: Option<Take>) -> Picture {
        self.scene(last).picture(Language::English)
    }

    fn from_text(text: &str) -> Result<Self, Message> {
        let [heaps, to_move] = fields(text, "2,4,5,7,9 black")?;
        let parsed: IResult<&str, _> =
            all_consuming(separated_list1(char(','), number)).parse(heaps);
        let unreadable = |_| {
            WORDS
                .say("expected-heaps")
                .with("most", MAX_STONES)
                .with("text", format!("{heaps:.30}"))
        };
        Nim::within_limits(parsed.map_err(unreadable)?.1, side_to_move(to_move)?)
    }

    fn move_from_text(text: &str) -> Result<Take, Message> {
        text.parse().map_err(|_| WORDS.say("expected-move"))
    }

    fn move_count(&self) -> u64 {
        self.heaps.iter().copied().map(u64::from).sum()
    }
}

impl<const MISERE: bool> fmt::Display for Nim<MISERE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heaps: Vec<String> = self.heaps.iter().map(u32::to_string).collect();
        write!(f, "{} {}", heaps.join(","), self.to_move)
    }
}

impl<const MISERE: bool> FromStr for Nim<MISERE> {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Ok(Self::from_text(text)?)
    }
}
