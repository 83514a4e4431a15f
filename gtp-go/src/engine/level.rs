//! Playing below full strength.

use std::fmt;
use std::str::FromStr;

/// A strength from 1 to 10.
///
/// The upper levels search less. The lower ones draw their moves from the network's first
/// impression, ever more widely, so their mistakes are moves that a player might think of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

/// The visits and the temperature of each level. Even the lowest searches enough to end a game.
const LEVELS: [(Option<u32>, Option<f32>); 10] = [
    (Some(16), Some(2.6)),
    (Some(16), Some(1.9)),
    (Some(16), Some(1.45)),
    (Some(16), Some(1.15)),
    (Some(16), Some(0.85)),
    (Some(16), Some(0.45)),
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

    pub(super) fn temperature(self) -> Option<f32> {
        LEVELS[usize::from(self.0 - 1)].1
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
