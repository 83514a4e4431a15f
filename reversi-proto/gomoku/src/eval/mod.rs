//! The evaluation and the order of moves: a small network over the lines through each empty point.
//!
//! - A point's channels are the sum of its four lines' weights, cut off at zero.
//! - They pass through a gate into the sum of each row, column and diagonal that the point is on.
//!   That is how a point learns of the others on its lines.
//! - The sum over all points, and the squares of the lines' sums, feed one hidden layer. That gives
//!   the value, and a taste.
//! - A move's rating is the taste times its point's channels, plus each of its lines' sums times
//!   its interest in that line.
//!
//! Here are the parts that training shares with the search, in floating point.

mod network;
mod sums;
mod weights;

use std::array::from_fn;

use common::Color;
use common::games::gomoku::Point;

pub(crate) use self::network::Network;
pub use self::sums::Grid;
pub(crate) use self::sums::{Channels, Sums};
pub use self::weights::{BadWeights, CHANNELS, HIDDEN, Side, WIDTH, Weights};
use self::weights::{FAR, LEVELS};
use crate::lines::Kind;
use crate::points::distance;
use crate::shapes::threat::SUSPECT;
use crate::state::State;

/// The score, or the rating of a move, that multiplies the odds by e.
pub const UNIT: i32 = 256;
/// No estimate goes beyond this.
pub const MOST: i32 = 20 * UNIT;
/// The sum over the points is scaled by this on its way to the hidden layer.
pub const POOL_SCALE: f32 = 0.125;
/// The squares of the lines' sums are scaled by this.
pub const SQUARE_SCALE: f32 = 1.0 / 32.0;
/// The weights of a move's interest are scaled by this.
pub const INTEREST_SCALE: f32 = 0.25;
/// A channel counts in this part of 1.
const CHANNEL_STEPS: i32 = 128;

/// What the network is told of a position besides its points.
#[derive(Clone, Copy)]
pub struct Context {
    /// The side to move.
    pub mover: Color,
    /// The row of [`Side::threats`].
    pub threats: usize,
    /// The board's lines.
    pub grid: Grid,
    recent: [Option<Point>; 2],
}

impl Context {
    /// That of a state.
    #[inline]
    pub fn of(state: &State) -> Context {
        let level = |color| LEVELS - (state.threats(color) & !SUSPECT).leading_zeros() as usize;
        let (mover, size) = (state.mover(), state.board().size());
        let threats = LEVELS * level(mover) + level(mover.opponent());
        Context { mover, threats, grid: Grid::new(size), recent: state.recent() }
    }

    /// A point's column in each row of [`Side::distances`].
    #[inline(always)]
    pub fn distances(&self, point: Point) -> [usize; 3] {
        let from = |recent: Option<Point>| recent.map_or(0, |recent| apart(recent, point));
        let (x, y) = self.grid.margins(point);
        [from(self.recent[0]), from(self.recent[1]), inland(x, y)]
    }
}

/// The column for the distance between two points.
fn apart(a: Point, b: Point) -> usize {
    let (long, short) = distance(a, b);
    if long < FAR { FAR * long + short } else { 0 }
}

/// The column for a point's distances from the edges.
fn inland(x: usize, y: usize) -> usize {
    FAR * x.max(y).min(FAR - 1) + x.min(y).min(FAR - 1)
}

impl Side {
    /// The sum of the weights of a kind of line, for a side of this colour. It is rounded as the
    /// search will have it, so that training allows for that.
    #[inline]
    pub fn line(&self, kind: &Kind, color: Color) -> [f32; CHANNELS] {
        let steps = CHANNEL_STEPS as f32;
        let sum = gather(self.lines.as_flattened(), kind, color);
        from_fn(|n| f32::from(rounded(sum[n] * steps)) / steps)
    }

    /// The part of each of a point's channels that reaches the sum of a line of this kind.
    #[inline]
    pub fn gate(&self, kind: &Kind, color: Color) -> [f32; CHANNELS] {
        let sum = gather(self.gates.as_flattened(), kind, color);
        from_fn(|n| 1.0 + sum[n])
    }

    /// What the sum of a line of this kind adds to the rating of a move on it, with Black's
    /// channels first.
    #[inline]
    pub fn interest(&self, kind: &Kind, mover: Color) -> [f32; WIDTH] {
        let sum = gather(self.interests.as_flattened(), kind, mover);
        turned(from_fn(|n| INTEREST_SCALE * sum[n]), mover)
    }

    /// The hidden layer, from the sum over the points and the summed squares of the lines' sums.
    /// Both are scaled, and have the mover's channels first.
    #[inline(always)]
    pub fn hidden(&self, [pool, squares]: &[[f32; WIDTH]; 2], context: &Context) -> [f32; HIDDEN] {
        let mut units = layer(self.threats[context.threats], pool, &self.pooled);
        add(&mut units, 1.0, &layer([0.0; HIDDEN], squares, &self.squared));
        cut_off(units)
    }

    /// The taste, from the hidden layer.
    #[inline(always)]
    pub fn taste(&self, hidden: &[f32; HIDDEN]) -> [f32; WIDTH] {
        layer(self.usual_taste, hidden, &self.taste)
    }
}

/// The sum of the rows of a kind's features.
#[inline(always)]
fn gather<const N: usize>(rows: &[[f32; N]], kind: &Kind, color: Color) -> [f32; N] {
    let mut sum = [0.0; N];
    kind.features(color).for_each(|feature| add(&mut sum, 1.0, &rows[feature]));
    sum
}

/// A vector with zero in place of its negative numbers.
#[inline(always)]
pub fn cut_off<const N: usize>(mut vector: [f32; N]) -> [f32; N] {
    for number in &mut vector {
        *number = if *number > 0.0 { *number } else { 0.0 };
    }
    vector
}

/// Adds a multiple of one vector to another.
#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], factor: f32, term: &[f32; N]) {
    for index in 0..N {
        sum[index] += factor * term[index];
    }
}

/// A dot product, in an order that vector instructions can keep.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    let half = |lane: usize| sums[lane] + sums[lane + 4];
    (half(0) + half(2)) + (half(1) + half(3))
}

#[inline(always)]
fn layer<const N: usize, const M: usize>(
    bias: [f32; M],
    inputs: &[f32; N],
    rows: &[[f32; M]; N],
) -> [f32; M] {
    // Two sums, so that an addition need not wait for the last.
    let (mut even, mut odd) = (bias, [0.0; M]);
    for (inputs, rows) in inputs.as_chunks::<2>().0.iter().zip(rows.as_chunks::<2>().0) {
        add(&mut even, inputs[0], &rows[0]);
        add(&mut odd, inputs[1], &rows[1]);
    }
    add(&mut even, 1.0, &odd);
    even
}

/// The halves of the channels with the mover's first, or back again.
#[inline(always)]
pub fn turned<T: Copy>(mut channels: [T; WIDTH], mover: Color) -> [T; WIDTH] {
    if mover == Color::White {
        let (black, white) = channels.split_at_mut(CHANNELS);
        black.swap_with_slice(white);
    }
    channels
}

/// A number that fits in 16 bits, rounded. Unlike a cast, this compiles to vector instructions.
#[inline(always)]
fn rounded(number: f32) -> i16 {
    /// Adding it leaves the nearest whole number in the low bits.
    const SHIFTER: f32 = (3 << 22) as f32;
    (number + SHIFTER).to_bits() as i16
}
