//! A turn, and its notation.

use std::fmt;
use std::str::FromStr;

use super::entry::WORDS;
use crate::game::NotationError;
use crate::grid::{Step, joined_by};

/// A turn, written `a2-b2,b2-c2` or `a2-b2-c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Only with no step to make.
    Pass,
    /// Black's first turn, a winning step, or a step that no second can follow.
    One(Step),
    /// The usual turn.
    Two(Step, Step),
}

impl Turn {
    /// Its steps, in order.
    #[inline]
    pub fn steps(self) -> impl Iterator<Item = Step> {
        let steps = match self {
            Turn::Pass => [None, None],
            Turn::One(step) => [Some(step), None],
            Turn::Two(first, second) => [Some(first), Some(second)],
        };
        steps.into_iter().flatten()
    }

    /// The points that it empties or fills, which are the same for all its spellings.
    #[inline]
    pub fn bits(self) -> u64 {
        match self {
            Turn::Pass => 0,
            Turn::One(step) => step.bits(),
            Turn::Two(first, second) => first.bits() ^ second.bits(),
        }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Turn::Pass => f.write_str("pass"),
            Turn::One(step) => step.fmt(f),
            Turn::Two(first, second) => write!(f, "{first},{second}"),
        }
    }
}

impl FromStr for Turn {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Turn, NotationError> {
        let step = |from, to| Step { from, to };
        let paths: Option<Vec<_>> = text.split(',').map(|path| joined_by('-', path)).collect();
        let paths: Vec<&[_]> = paths.iter().flatten().map(Vec::as_slice).collect();
        match paths[..] {
            [&[a, b]] => Ok(Turn::One(step(a, b))),
            [&[a, b, c]] => Ok(Turn::Two(step(a, b), step(b, c))),
            [&[a, b], &[c, d]] => Ok(Turn::Two(step(a, b), step(c, d))),
            _ if text.eq_ignore_ascii_case("pass") => Ok(Turn::Pass),
            _ => Err(WORDS.say("expected-move").into()),
        }
    }
}
