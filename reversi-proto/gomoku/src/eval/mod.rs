//! The evaluation and the order of moves: a small network over the lines through each empty point.
//!
//! A point's channels are the sum of its four lines' weights, cut off at zero. The sum over all
//! points is kept up to date in 16-bit integers, and feeds one hidden layer. That gives the value,
//! and a taste, whose product with a point's channels rates a move there.

mod weights;

use std::array::from_fn;

use common::games::gomoku::{Point, Rule, Size};
use common::{ByColor, Color};
use fearless_simd::{Level, Simd, dispatch};

pub use self::weights::{BadWeights, CHANNELS, HIDDEN, Side, WIDTH, Weights};
use self::weights::{FAR, LEVELS};
use crate::kernels;
use crate::lines::{Kind, Lines};
use crate::points::distance;
use crate::shapes::threat::SUSPECT;
use crate::state::{Change, State};

/// The score, or the rating of a move, that multiplies the odds by e.
pub const UNIT: i32 = 256;
/// No estimate goes beyond this.
pub const MOST: i32 = 20 * UNIT;
/// The sum over the points is scaled by this on its way to the hidden layer.
pub const POOL_SCALE: f32 = 0.125;
/// A channel counts in this part of 1.
const CHANNEL_STEPS: i32 = 128;

/// Black's channels, then White's, of a line, of a point, or summed over the points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Channels([i16; WIDTH]);

/// What the network is told of a position besides its points.
#[derive(Clone, Copy)]
pub struct Context {
    /// The side to move.
    pub mover: Color,
    /// The row of [`Side::threats`].
    pub threats: usize,
    recent: [Option<Point>; 2],
    /// The last column and row.
    last: (usize, usize),
}

impl Context {
    /// That of a state.
    #[inline]
    pub fn of(state: &State) -> Context {
        let level = |color| LEVELS - (state.threats(color) & !SUSPECT).leading_zeros() as usize;
        let (mover, size) = (state.mover(), state.board().size());
        let threats = LEVELS * level(mover) + level(mover.opponent());
        Context {
            mover,
            threats,
            recent: state.recent(),
            last: (size.columns() - 1, size.rows() - 1),
        }
    }

    /// A point's column in each row of [`Side::distances`].
    #[inline(always)]
    pub fn distances(&self, point: Point) -> [usize; 3] {
        let from = |recent: Option<Point>| recent.map_or(0, |recent| apart(recent, point));
        let (x, y) = self.margins(point);
        [from(self.recent[0]), from(self.recent[1]), inland(x, y)]
    }

    /// A point's distances from the nearer side and from the nearer end.
    #[inline(always)]
    fn margins(&self, point: Point) -> (usize, usize) {
        let (x, y) = point.cell();
        (x.min(self.last.0 - x), y.min(self.last.1 - y))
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
        let mut sum = [0.0; CHANNELS];
        kind.features(color)
            .for_each(|feature| add(&mut sum, 1.0, &self.lines.as_flattened()[feature]));
        let steps = CHANNEL_STEPS as f32;
        sum.map(|channel| f32::from(rounded(channel * steps)) / steps)
    }

    /// The hidden layer, from the sum over the points.
    #[inline(always)]
    pub fn hidden(&self, pool: &[f32; WIDTH], context: &Context) -> [f32; HIDDEN] {
        layer(self.threats[context.threats], &pool.map(|sum| sum * POOL_SCALE), &self.pooled)
            .map(|unit| if unit > 0.0 { unit } else { 0.0 })
    }

    /// The taste, from the hidden layer.
    #[inline(always)]
    pub fn taste(&self, hidden: &[f32; HIDDEN]) -> [f32; WIDTH] {
        layer(self.usual_taste, hidden, &self.taste)
    }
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
    let [a, b, c, d] = [0, 1, 2, 3].map(|lane| sums[lane] + sums[lane + 4]);
    (a + c) + (b + d)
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

/// The weights for one rule, summed for each kind of line and quantised.
pub(crate) struct Network {
    level: Level,
    lines: Vec<Channels>,
    sides: ByColor<Box<Side>>,
    placings: ByColor<Placing>,
}

/// [`Side::distances`], quantised and laid out for quick look-ups.
struct Placing {
    /// For each of the last two moves, by a point's index less the move's, plus [`Point::INDICES`].
    /// The last third is far from everything, and serves where there was no move.
    recent: [Vec<i16>; 2],
    /// By the distances from the nearer side and from the nearer end.
    edges: [[i16; Size::MOST / 2]; Size::MOST / 2],
}

impl Placing {
    fn new(side: &Side) -> Placing {
        let weight = |row: usize, column: usize| rounded(side.distances[row][column] * UNIT as f32);
        let recent = [0, 1].map(|row| {
            let (mut weights, middle) =
                (vec![weight(row, 0); 3 * Point::INDICES], Size::USUAL.centre());
            for point in Size::USUAL.points() {
                weights[Point::INDICES + point.index() - middle.index()] =
                    weight(row, apart(middle, point));
            }
            weights
        });
        Placing { recent, edges: from_fn(|x| from_fn(|y| weight(2, inland(x, y)))) }
    }
}

impl Network {
    fn new(weights: &Weights, rule: Rule) -> Network {
        let sides = ByColor::from_fn(|color| Box::new(weights.sides()[Weights::side(rule, color)]));
        let quantised = |kind: &Kind| {
            let both = Color::BOTH.map(|color| sides[color].line(kind, color));
            let channels: [f32; WIDTH] = bytemuck::cast(both);
            Channels(channels.map(|channel| rounded(channel * CHANNEL_STEPS as f32)))
        };
        let lines = Lines::of(rule).kinds().iter().map(quantised).collect();
        let placings = ByColor::from_fn(|color| Placing::new(&sides[color]));
        Network { level: Level::new(), lines, sides, placings }
    }

    #[inline(always)]
    fn sum<const N: usize>(&self, kinds: [u16; N]) -> [i16; WIDTH] {
        let mut sum = [0_i16; WIDTH];
        for kind in kinds {
            let line = &self.lines[usize::from(kind)].0;
            (0..WIDTH).for_each(|n| sum[n] = sum[n].wrapping_add(line[n]));
        }
        sum
    }

    /// Brings the sum over the points up to date with these changes.
    pub fn update(&self, pool: &mut Channels, changes: &[Change]) {
        dispatch!(self.level, _simd => self.apply(pool, changes));
    }

    #[inline(always)]
    fn apply(&self, pool: &mut Channels, changes: &[Change]) {
        let mut sums = pool.0;
        for change in changes {
            let (before, after) = (self.sum(change.before), self.sum(change.after));
            for n in 0..WIDTH {
                sums[n] = sums[n].wrapping_add(after[n].max(0) - before[n].max(0));
            }
        }
        pool.0 = sums;
    }

    #[inline(always)]
    fn hidden(&self, pool: &Channels, context: &Context) -> [f32; HIDDEN] {
        let (sums, mut pool) = (turned(pool.0, context.mover), [0.0; WIDTH]);
        (0..WIDTH).for_each(|n| pool[n] = f32::from(sums[n] as u16) / CHANNEL_STEPS as f32);
        self.sides[context.mover].hidden(&pool, context)
    }

    /// The mover's score.
    pub fn value(&self, pool: &Channels, context: &Context) -> i32 {
        let weights = &self.sides[context.mover].value;
        let value = dispatch!(self.level, _simd => dot(&self.hidden(pool, context), weights));
        ((value * UNIT as f32) as i32).clamp(-MOST, MOST)
    }

    /// Adds the rating of each move. `kinds` has the lines through every point.
    pub fn rate(
        &self,
        pool: &Channels,
        context: &Context,
        kinds: &[[u16; 4]],
        moves: &[Point],
        ratings: &mut [i32],
    ) {
        dispatch!(self.level, simd => self.rate_all(pool, context, kinds, moves, ratings, #[inline(always)] |lines, taste| kernels::product(simd.level(), lines, taste)));
    }

    #[inline(always)]
    fn rate_all(
        &self,
        pool: &Channels,
        context: &Context,
        kinds: &[[u16; 4]],
        moves: &[Point],
        ratings: &mut [i32],
        product: impl Fn([&[i16; WIDTH]; 4], &[i16; WIDTH]) -> i32,
    ) {
        let (side, placing) = (&self.sides[context.mover], &self.placings[context.mover]);
        let (exact, mut taste) = (side.taste(&self.hidden(pool, context)), [0; WIDTH]);
        (0..WIDTH).for_each(|n| taste[n] = rounded(exact[n] * UNIT as f32));
        let taste = turned(taste, context.mover);
        let [last, earlier] = [0, 1].map(|age| {
            let start =
                context.recent[age].map_or(2 * Point::INDICES, |mv| Point::INDICES - mv.index());
            &placing.recent[age][start..][..Point::INDICES]
        });
        for (&point, rating) in moves.iter().zip(ratings) {
            let (index, (x, y)) = (point.index(), context.margins(point));
            let line = |way: usize| &self.lines[usize::from(kinds[index][way])].0;
            let placed =
                i32::from(last[index]) + i32::from(earlier[index]) + i32::from(placing.edges[x][y]);
            let tasted = product([line(0), line(1), line(2), line(3)], &taste) / CHANNEL_STEPS;
            *rating = (tasted + placed).clamp(-4 * MOST, 4 * MOST);
        }
    }
}

/// A number that fits in 16 bits, rounded. Unlike a cast, this compiles to vector instructions.
#[inline(always)]
fn rounded(number: f32) -> i16 {
    /// Adding it leaves the nearest whole number in the low bits.
    const SHIFTER: f32 = (3 << 22) as f32;
    (number + SHIFTER).to_bits() as i16
}

#[cfg(test)]
mod tests {
    use common::games::gomoku::Position;
    use common::model::Playable;

    use super::*;

    #[test]
    fn the_vector_kernels_give_exactly_what_the_plain_code_does() {
        let (weights, start) = (Weights::built_in(), Position::new(Rule::Renju, Size::USUAL));
        let network = weights.network(Rule::Renju);
        for text in ["h8i9h10h11g10i11f10", "a1b2c1c3d1d4f2e3"] {
            let state = State::new(&start.read_position(text).unwrap(), &weights);
            let (context, moves) = (Context::of(&state), Vec::from_iter(state.board().empties()));
            let kinds =
                Vec::from_iter((0..Point::INDICES).map(|n| state.kinds_at(Point::from_index(n))));
            let [mut fast, mut plain] = [Channels::default(); 2];
            network.update(&mut fast, state.journal());
            network.apply(&mut plain, state.journal());
            assert!(fast == plain && plain != Channels::default());

            let value = dot(&network.hidden(&plain, &context), &network.sides[context.mover].value);
            assert_eq!(network.value(&fast, &context), (value * UNIT as f32) as i32);
            let mut ratings = [(); 2].map(|()| vec![0; moves.len()]);
            network.rate(&fast, &context, &kinds, &moves, &mut ratings[0]);
            network.rate_all(
                &plain,
                &context,
                &kinds,
                &moves,
                &mut ratings[1],
                kernels::plain_product,
            );
            assert_eq!(ratings[0], ratings[1]);
        }
    }
}
