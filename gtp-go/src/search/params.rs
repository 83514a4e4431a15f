//! The search's constants. They start from the values that KataGo publishes for play.

/// The weight of a move's prior against its results, at few visits.
pub const EXPLORATION: f32 = 1.0;
/// How much that grows with the logarithm of the visits, counted in `EXPLORATION_BASE`s.
pub const EXPLORATION_GROWTH: f32 = 0.45;
pub const EXPLORATION_BASE: f32 = 500.0;

/// How much worse than its parent an untried move is taken to be, once the likely ones are tried.
pub const FIRST_PLAY_REDUCTION: f32 = 0.2;
pub const ROOT_FIRST_PLAY_REDUCTION: f32 = 0.1;

/// The worth of the score itself beside a win's 1, and its scale in board sides.
pub const SCORE_WEIGHT: f32 = 0.1;
pub const SCORE_SCALE: f32 = 2.0;
/// The same for the gain over the score expected at the root. This keeps the engine playing for
/// points when the winner is no longer in doubt.
pub const GAIN_WEIGHT: f32 = 0.3;
pub const GAIN_SCALE: f32 = 0.75;

/// The part of the search's memory that goes to the cache; the rest is the tree's.
pub const CACHE_SHARE: f64 = 0.25;
