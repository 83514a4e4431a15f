//! The search's constants. They start from the values that KataGo publishes for play.

/// The weight of a move's prior against its results, at few visits.
pub const EXPLORATION: f32 = 1.0;
/// How much that grows with the logarithm of the visits, counted in `EXPLORATION_BASE`s.
pub const EXPLORATION_GROWTH: f32 = 0.45;
pub const EXPLORATION_BASE: f32 = 500.0;

/// Where results scatter more than `USUAL_SCATTER`, exploring is worth more. That value counts as
/// `SCATTER_PRIOR` visits, and `SCATTER_EFFECT` is the part of the exploration that follows it.
pub const USUAL_SCATTER: f32 = 0.4;
pub const SCATTER_PRIOR: f32 = 2.0;
pub const SCATTER_EFFECT: f32 = 0.85;

/// The points that a position's evaluation lists. Only the root and bans need the others.
pub const LISTED_MOVES: usize = 48;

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

/// The most that a utility can be.
pub const UTILITY_RANGE: f32 = 1.0 + SCORE_WEIGHT + GAIN_WEIGHT;

/// An evaluation that expects an error of `UNIT_ERROR` in its utility weighs about as much as one
/// visit, and a surer one up to `MOST_WEIGHT`. A point of score counts as `ERROR_PER_POINT`.
pub const UNIT_ERROR: f32 = 0.25;
pub const MOST_WEIGHT: f32 = 8.0;
pub const ERROR_PER_POINT: f32 = 0.015;

/// A move this much worse than likelier ones keeps a third of the visits beyond its prior's due.
pub const NOISE_SCALE: f32 = 0.15;

/// How much of the network's error in a local pattern is taken off its other evaluations there,
/// and the power of a node's weight by which it counts towards that error.
pub const BIAS_FACTOR: f32 = 0.45;
pub const BIAS_POWER: f32 = 0.85;

/// The move played is the one whose utility is best after taking off this many standard errors,
/// among those with at least `LEAST_SHARE` of the heaviest one's weight.
pub const CAUTION: f32 = 5.0;
pub const LEAST_SHARE: f32 = 0.15;

/// The part of the search's memory that it fills. The allocator's headers and gaps take the rest.
pub const FILLED_SHARE: f64 = 0.75;
/// The part of that which goes to the cache; the rest is the tree's.
pub const CACHE_SHARE: f64 = 0.25;
/// The cache's slots are made at launch, so it does not grow with the memory beyond this.
pub const MOST_CACHE_BYTES: usize = 1 << 30;
