//! Players for the folk games.

mod commands;
pub mod double_step;
pub mod jungle;
pub mod klotski;
pub mod nim;
pub mod race;
pub mod retrograde;
pub mod watermelon;

pub use boyi_engine::clicks;
use boyi_engine::player::Strength;

/// The levels of a solved game: each sees only so far, and chooses at random where it sees no
/// difference. The last sees everything.
const fn horizons(depths: [u32; 9]) -> [Strength; 10] {
    let mut levels = [Strength { depth: None, noise: 0.1 }; 10];
    let mut level = 0;
    while level < depths.len() {
        levels[level].depth = Some(depths[level]);
        level += 1;
    }
    levels
}
