//! The two sides of every game.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

/// A side. Black moves first in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The first player.
    Black,
    /// The second player.
    White,
}

impl Color {
    /// Black, then White.
    pub const BOTH: [Color; 2] = [Color::Black, Color::White];

    /// The other side.
    #[inline]
    pub const fn opponent(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }

    /// This side, the other, and so on without end: who makes each move of a line.
    pub fn by_turns(self) -> impl Iterator<Item = Color> {
        [self, self.opponent()].into_iter().cycle()
    }

    /// `B` or `W`, as results and game records write it.
    pub const fn initial(self) -> char {
        match self {
            Color::Black => 'B',
            Color::White => 'W',
        }
    }

    /// The factor that turns a value from White's view into this side's, and back.
    #[inline]
    pub const fn white_sign(self) -> f32 {
        match self {
            Color::Black => -1.0,
            Color::White => 1.0,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Color::Black => "black",
            Color::White => "white",
        })
    }
}

/// Text that names no colour.
#[derive(Debug, thiserror::Error)]
#[error("expected black or white")]
pub struct ParseColorError;

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Color, ParseColorError> {
        match text.to_ascii_lowercase().as_str() {
            "b" | "black" => Ok(Color::Black),
            "w" | "white" => Ok(Color::White),
            _ => Err(ParseColorError),
        }
    }
}

/// One value for each side, indexed by [`Color`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByColor<T>([T; 2]);

impl<T> ByColor<T> {
    /// Asks `value` for Black's, then for White's.
    #[inline]
    pub fn from_fn(value: impl FnMut(Color) -> T) -> ByColor<T> {
        ByColor(Color::BOTH.map(value))
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    #[inline]
    fn index(&self, color: Color) -> &T {
        &self.0[color as usize]
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    #[inline]
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self.0[color as usize]
    }
}
