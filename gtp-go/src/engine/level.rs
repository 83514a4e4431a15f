//! Playing below full strength.

use std::fmt;
use std::str::FromStr;

/// A strength from 1 to 10.
///
/// The upper levels search less. The lower ones overlook moves as people do, ever more of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

/// Each level's visits, and its chance of noticing a move at a glance. Even the lowest searches
/// enough to end a game.
const LEVELS: [(Option<u32>, Option<f32>); 10] = [
    (Some(16), Some(0.02)),
    (Some(16), Some(0.06)),
    (Some(16), Some(0.12)),
    (Some(16), Some(0.2)),
    (Some(16), Some(0.33)),
    (Some(16), Some(0.55)),
    (Some(12), None),
    (Some(50), None),
    (Some(250), None),
    (None, None),
];

/// Text that names no level.
#[derive(Debug, thiserror::Error)]
#[error("expected a level from 1 to 10")]
pub struct LevelError;

impl Level {
    /// Full strength.
    pub const FULL: Level = Level(10);

    pub(super) fn visits(self) -> Option<u32> {
        LEVELS[usize::from(self.0 - 1)].0
    }

    pub(super) fn attention(self) -> Option<f32> {
        LEVELS[usize::from(self.0 - 1)].1
    }

    /// The levels for pupils play to the end. Their opponents lose many a won game, and have to
    /// learn how to finish one.
    pub(super) fn may_resign(self) -> bool {
        self.attention().is_none()
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Level, LevelError> {
        text.parse().ok().filter(|level| (1..=10).contains(level)).map(Level).ok_or(LevelError)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
