//! The numbers that steer the search, together so that they can be tuned.
//!
//! Most of the midgame's were chosen by what a move loses against a much deeper search, at equal
//! nodes, and the endgame's by the time to solve. Both used positions of the engine's own games.

/// ProbCut's margins in standard deviations, from the boldest, each with the percentage of a
/// normal distribution that lies within it. One more level, [`EXACT`], cuts nothing.
pub const SELECTIVITIES: [(f32, u8); 5] = [(1.0, 68), (1.6, 89), (2.0, 95), (2.4, 98), (2.6, 99)];
/// The selectivity that cuts nothing.
pub const EXACT: u8 = SELECTIVITIES.len() as u8;
/// The selectivity of a midgame search. Matches chose it: the boldest level looks deeper, but
/// loses by about 40 Elo, and margins of two deviations gain nothing more.
pub const MIDGAME_SELECTIVITY: u8 = 1;
/// The fewest empties at which ProbCut is tried in the endgame.
pub const PROBCUT_EMPTIES: u32 = 12;
/// The percentage of its margin by which the evaluation alone must clear a bound to cut off a
/// midgame search, and the same before the last move.
pub const STATIC_CUT: i32 = 115;
pub const LAST_STATIC_CUT: i32 = 80;
/// A shallow search is tried once the evaluation is this percentage of the way to its threshold.
pub const PROBE_PROMISE: i32 = 60;
/// The network seldom changes the tables' score by more than this, in sixteenths of a disc.
pub const NETWORK_REACH: i32 = 6 * 16;

/// The midgame search goes on until it is this far from the end; the endgame's is then cheaper.
pub const MIDGAME_GAP: u32 = 15;
/// The selectivities of the searches that prepare the solver, each with the fewest empties at which
/// it is worth its time.
pub const LADDER: [(u8, u32); 3] = [(0, 17), (1, 22), (3, 24)];

/// What one reply of the opponent's costs when moves are sorted, in sixteenths of a disc.
pub const MIDGAME_REPLY_COST: i32 = 8;
pub const ENDGAME_REPLY_COST: i32 = 30;
/// In the endgame, also what an empty square beside the mover's discs costs, what each of the
/// mover's next moves is worth, and what it is worth to be a shallower search's choice.
pub const FRONTIER_COST: i32 = 12;
pub const MOBILITY_BONUS: i32 = 7;
pub const HINT_BONUS: i32 = 3 * 16;
/// What a move has to spare beyond this counts half, since it is almost sure to do already.
pub const AMPLE_LEAD: i32 = 12 * 16;
/// A position whose evaluation falls short by more than this is sorted with little care.
pub const HOPELESS_LAG: i32 = 6 * 16;
/// The least depth at which each move's table entry is checked for a cut-off before any is searched.
pub const TRANSPOSITION_DEPTH: u32 = 13;
/// The least depth at which threads share out a position's moves, in the midgame and the endgame.
pub const SHARED_DEPTH: u32 = 7;
pub const SHARED_EMPTIES: u32 = 13;

/// With this many empties or fewer, moves are not sorted by mobility.
pub const UNSORTED_EMPTIES: u32 = 6;
/// The fewest empties at which the solver remembers a result.
pub const MEMO_EMPTIES: u32 = 8;
/// Stable discs are counted if the opponent has more discs than would have to be stable: by this
/// many sixty-fourths, and one more for each empty square.
pub const STABILITY_SURPLUS: i32 = 12;

/// The depth of the searches that sort the moves of a position that is searched to `depth`.
#[inline(always)]
pub fn midgame_sorting_depth(depth: u32) -> u32 {
    (depth.saturating_sub(7) / 3).min(6)
}

/// The same for a search to the end. A proof is larger than a selective search, and repays more.
#[inline(always)]
pub fn endgame_sorting_depth(empties: u32, is_proof: bool) -> u32 {
    if is_proof { empties.saturating_sub(14) * 2 / 5 } else { empties.saturating_sub(16) / 3 }
        .min(6)
}

/// The depth that ProbCut predicts a search of `depth` by. It has the same parity, since whoever
/// moves last looks better than they are.
#[inline(always)]
pub fn probing_depth(depth: u32, is_exact: bool) -> u32 {
    depth.saturating_sub(if is_exact { 8 } else { 4 }) / 4 * 2 + depth % 2
}
