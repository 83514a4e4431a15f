//! The numbers that steer the search, together so that they can be tuned.

/// ProbCut's margins in standard deviations, from the boldest, each with the percentage of a
/// normal distribution that lies within it. One more level, [`EXACT`], cuts nothing.
pub const SELECTIVITIES: [(f32, u8); 3] = [(1.1, 73), (1.6, 89), (2.4, 98)];
/// The level of care that cuts nothing.
pub const EXACT: u8 = SELECTIVITIES.len() as u8;
/// The least depth at which ProbCut is tried in the midgame, and the fewest empties in the endgame.
pub const PROBCUT_DEPTH: u32 = 3;
pub const PROBCUT_EMPTIES: u32 = 12;

/// The midgame search goes on until it is this far from the end; the endgame's is then cheaper.
pub const MIDGAME_GAP: u32 = 12;
/// With fewer empties than this the solver needs no selective searches to prepare it.
pub const LADDER_EMPTIES: [u32; 3] = [17, 22, 26];

/// What one reply of the opponent's costs when moves are sorted, in sixteenths of a disc.
pub const MIDGAME_REPLY_COST: i32 = 8;
pub const ENDGAME_REPLY_COST: i32 = 24;
/// The least depth at which each move's table entry is checked for a cut-off before any is searched.
pub const TRANSPOSITION_DEPTH: u32 = 14;
/// The least depth at which threads share out a position's moves, in the midgame and the endgame.
pub const SHARED_DEPTH: u32 = 5;
pub const SHARED_EMPTIES: u32 = 13;

/// With this many empties or fewer, moves are not sorted by mobility.
pub const UNSORTED_EMPTIES: u32 = 6;
/// Stable discs are counted once `alpha` is within this of twice the empties.
pub const STABILITY_SLACK: i32 = 2;

/// The depth of the searches that sort the moves of a position that is searched to `depth`.
#[inline(always)]
pub fn sorting_depth(depth: u32, is_exact: bool) -> u32 {
    if is_exact { depth.saturating_sub(14) / 3 } else { depth.saturating_sub(6) / 3 }.min(6)
}
