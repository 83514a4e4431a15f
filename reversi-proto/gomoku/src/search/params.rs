//! The tuned numbers of the search. Depths are in plies, and margins in the evaluation's unit.

/// How far the first window reaches to each side of the last score.
pub const ASPIRATION: f32 = 40.0;
/// A position this far above beta for each ply of depth is not searched.
pub const FUTILITY: f32 = 110.0;
/// Nor is one this far below alpha for each ply, unless fours win it.
pub const RAZORING: f32 = 220.0;
/// The least depth at which passing is tried.
pub const PASS_DEPTH: f32 = 3.0;
/// How much shallower the search after a pass is, besides a third of the depth.
pub const PASS_REDUCTION: f32 = 3.0;
/// How much shallower a position is searched that has no best move yet.
pub const UNKNOWN_REDUCTION: f32 = 0.5;
/// The depth that the likeliest move takes.
pub const MOVE_COST: f32 = 1.0;
/// The depth that an answer to a three takes.
pub const DEFENCE_COST: f32 = 0.5;
/// A move's reduction for each factor of e by which it is less likely than the likeliest.
pub const UNLIKELY_REDUCTION: f32 = 0.6;
/// Its reduction for the product of the logarithms of the depth and of its number.
pub const LATE_REDUCTION: f32 = 0.45;
/// The further reduction where a cut-off was expected.
pub const CUT_REDUCTION: f32 = 0.7;
/// How much less a move of the principal variation's nodes is reduced.
pub const PRINCIPAL_RELIEF: f32 = 1.0;
/// A move that is reduced to below this depth is skipped.
pub const LEAST_DEPTH: f32 = -1.5;
/// The moves that are tried at the least depth.
pub const LEAST_MOVES: f32 = 3.0;
/// How many more are tried for each ply.
pub const MOVES_PER_PLY: f32 = 2.0;
/// The most that a move's history adds to its rating.
pub const HISTORY: f32 = 300.0;
/// What is added to the rating of the move that last refuted a sibling.
pub const KILLER: f32 = 250.0;
/// The least depth at which a best move is tested for being the only good one.
pub const SINGULAR_DEPTH: f32 = 6.0;
/// By how much, for each ply, the others must then be worse.
pub const SINGULAR_MARGIN: f32 = 12.0;
