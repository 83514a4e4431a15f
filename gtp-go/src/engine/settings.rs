//! What a user can choose.

use std::num::NonZeroUsize;
use std::time::Duration;

use common::clock::DEFAULT_LAG;
use common::go::Rules;

use super::Level;

/// An engine's options.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The rules until a command changes them.
    pub rules: Rules,
    /// The strength of play. Analysis and counting are always at full strength.
    pub level: Level,
    /// What the controller charges for a move beyond the thinking.
    pub lag: Duration,
    /// The most time for one move.
    pub move_time: Option<Duration>,
    /// The most visits for one move.
    pub visits: Option<u32>,
    /// The number of search threads.
    pub threads: NonZeroUsize,
    /// The most memory for the tree and the cache together, in bytes.
    pub memory: usize,
    /// Fixes every random choice.
    pub seed: Option<u64>,
    /// Whether to think on the opponent's time.
    pub ponder: bool,
    /// Whether to resign lost games.
    pub resign: bool,
    /// Whether to capture dead stones before passing, whatever the rules say.
    pub capture_dead: bool,
    /// Whether to accept others' moves that break the ko rule.
    pub lenient: bool,
    /// Whether to draw searches on GoGui's board. Unless told, it does once GoGui is there.
    pub live_graphics: Option<bool>,
}

impl Settings {
    /// The time for a move when there is no other limit and no clock.
    pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(2);
    /// The default of `memory`, in units of 2<sup>20</sup> bytes.
    pub const DEFAULT_MEGABYTES: usize = 512;

    /// `threads`, but no more than the cores. A thread without a core of its own finishes its
    /// evaluation late, and the clock runs out.
    pub(crate) fn usable_threads(&self) -> usize {
        self.threads.min(std::thread::available_parallelism().unwrap_or(self.threads)).get()
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            rules: Rules::CHINESE,
            level: Level::FULL,
            lag: DEFAULT_LAG,
            move_time: None,
            visits: None,
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            memory: Settings::DEFAULT_MEGABYTES << 20,
            seed: None,
            ponder: false,
            resign: true,
            capture_dead: false,
            lenient: false,
            live_graphics: None,
        }
    }
}

/// How an engine presents itself, for GUIs that were written for another.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Manner {
    /// In place of its own name.
    pub name: Option<String>,
    /// In place of its own version.
    pub version: Option<String>,
    /// Whether `genmove` writes `PASS`, and `loadsgf` names the side to move and takes move 0 for
    /// the game's end, as in GNU Go.
    pub like_gnugo: bool,
}
