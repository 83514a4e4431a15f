//! The evaluation and the order of moves: sums of fitted weights, one for each shape on a point and
//! one for each pair of them.

use std::sync::{Arc, LazyLock, OnceLock};

use common::Color;
use common::games::gomoku::{Point, Rule};

use crate::points::distance;
use crate::shapes::{Shape, threat, threats};
use crate::state::State;
use crate::tactics::Danger;

/// The score, or the rating of a move, that multiplies the odds by e.
pub const UNIT: i32 = 256;
/// No estimate goes beyond this.
pub const MOST: i32 = 20 * UNIT;

const MAGIC: &[u8] = b"Boyi Gomoku weights 1\n";
const SHAPES: usize = Shape::ALL.len();
/// The weights of a point's shapes: the pairs, and then the single ones.
const BLOCK: usize = SHAPES * SHAPES + SHAPES;
/// The strongest threat that a side can have.
const LEVELS: usize = 8;
/// Distances from a recent move are told apart below this.
const FAR: usize = 6;
const VALUES: usize = 0;
const RATINGS: usize = VALUES + 2 * BLOCK;
const THREATS: usize = RATINGS + 4 * BLOCK;
const DISTANCES: usize = THREATS + LEVELS * LEVELS;
/// The weights for one side to move.
pub const SET: usize = DISTANCES + 2 * FAR * FAR;
/// One set serves the rules that are the same for both sides, and Renju has one for each.
pub const SETS: usize = 3;

/// Bytes that hold no weights.
#[derive(Debug, thiserror::Error)]
#[error("it is not a file of Gomoku weights in format 1")]
pub struct BadWeights;

/// The weights for every rule.
#[derive(Clone)]
pub struct Weights {
    values: Vec<i16>,
    patterns: [OnceLock<Arc<Patterns>>; 2],
}

impl Weights {
    /// Takes [`SETS`] times [`SET`] weights.
    pub fn new(values: Vec<i16>) -> Weights {
        assert_eq!(values.len(), SETS * SET);
        Weights { values, patterns: Default::default() }
    }

    /// A guess, for training to start from.
    pub fn untrained() -> Weights {
        const WORTH: [i16; SHAPES] = [0, 0, 1, 2, 6, 7, 8, 8, 9, 24, 28, 26, 60, 60, 0];
        let mut set = [0; SET];
        for (block, factor) in [3, -2, 14, 10, 8, 14].into_iter().enumerate() {
            let singles = &mut set[block * BLOCK + SHAPES * SHAPES..][..SHAPES];
            singles.copy_from_slice(&WORTH.map(|worth| worth * factor));
        }
        Weights::new(set.repeat(SETS))
    }

    /// The weights that come with the program.
    pub fn built_in() -> Weights {
        Weights::from_bytes(include_bytes!("../data/weights.bin")).expect("they are in this format")
    }

    /// Reads a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, BadWeights> {
        let body = bytes.strip_prefix(MAGIC).filter(|body| body.len() == 2 * SETS * SET);
        let pairs = body.ok_or(BadWeights)?.as_chunks().0.iter();
        Ok(Weights::new(pairs.copied().map(i16::from_le_bytes).collect()))
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        MAGIC.iter().copied().chain(self.values.iter().flat_map(|v| v.to_le_bytes())).collect()
    }

    /// The weights, as the features number them.
    pub fn values(&self) -> &[i16] {
        &self.values
    }

    pub(crate) fn patterns(&self, rule: Rule) -> Arc<Patterns> {
        let patterns = &self.patterns[usize::from(rule == Rule::Renju)];
        Arc::clone(patterns.get_or_init(|| Arc::new(Patterns::new(&self.values, rule))))
    }
}

fn set(rule: Rule, mover: Color) -> usize {
    if rule == Rule::Renju { SET * (1 + mover as usize) } else { 0 }
}

fn shape_features(block: usize, mut shapes: [Shape; 4], visit: &mut impl FnMut(usize)) {
    shapes.sort();
    for (index, &shape) in shapes.iter().enumerate().filter(|(_, shape)| **shape != Shape::Dead) {
        visit(block + SHAPES * SHAPES + shape as usize);
        let others = shapes[index + 1..].iter().filter(|_| shape >= Shape::ClosedTwo);
        others.for_each(|&other| visit(block + SHAPES * shape as usize + other as usize));
    }
}

fn threat_feature(state: &State) -> usize {
    let level = |color| LEVELS - (state.threats(color) & !threat::SUSPECT).leading_zeros() as usize;
    THREATS + LEVELS * level(state.mover()) + level(state.mover().opponent())
}

fn distance_feature(age: usize, recent: Option<Point>, point: Point) -> usize {
    let (long, short) = recent.map_or((FAR, 0), |recent| distance(recent, point));
    DISTANCES + FAR * FAR * age + if long < FAR { FAR * long + short } else { 0 }
}

/// The weights whose sum is the value of a position. It is the plain twin of [`State::evaluate`].
pub fn value_features(state: &State, mut visit: impl FnMut(usize)) {
    let set = set(state.rule(), state.mover());
    for point in state.board().empties() {
        for (side, color) in state.mover().by_turns().take(2).enumerate() {
            shape_features(set + VALUES + side * BLOCK, state.shapes_at(point, color), &mut visit);
        }
    }
    visit(set + threat_feature(state));
}

/// The weights whose sum is the rating of a move. It is the plain twin of [`State::rater`].
pub fn rating_features(state: &State, point: Point, mut visit: impl FnMut(usize)) {
    let set = set(state.rule(), state.mover());
    let block = set + RATINGS + 2 * BLOCK * usize::from(state.danger() != Danger::None);
    for (side, color) in state.mover().by_turns().take(2).enumerate() {
        shape_features(block + side * BLOCK, state.shapes_at(point, color), &mut visit);
        visit(set + distance_feature(side, state.recent()[side], point));
    }
}

/// The number of a point's four shapes, in whatever directions. Four dead ones have 0.
pub(crate) type Combination = u16;

/// Each combination's shapes, and the combination of each four shapes in four bits each.
static COMBINATIONS: LazyLock<(Vec<[Shape; 4]>, Vec<Combination>)> = LazyLock::new(|| {
    let (mut all, mut numbers) = (Vec::new(), vec![0; 1 << 16]);
    for packed in 0..numbers.len() {
        let mut parts = [12, 8, 4, 0].map(|shift| packed >> shift & 15);
        parts.sort_unstable();
        let sorted = parts.iter().fold(0, |high, part| high << 4 | part);
        if sorted < packed {
            numbers[packed] = numbers[sorted];
        } else if parts[3] < SHAPES {
            numbers[packed] = all.len() as Combination;
            all.push(parts.map(|part| Shape::ALL[part]));
        }
    }
    (all, numbers)
});

/// What a combination of one colour means. The numbers are by the side to move.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    pub threats: u8,
    pub value: [i16; 2],
    /// Without danger, and in it.
    rating: [[i16; 2]; 2],
}

/// The weights for one rule, summed for each combination.
pub(crate) struct Patterns {
    numbers: &'static [Combination; 1 << 16],
    by_color: [Vec<Pattern>; 2],
    sets: [Vec<i16>; 2],
}

impl Patterns {
    fn new(weights: &[i16], rule: Rule) -> Patterns {
        let sets = Color::BOTH.map(|mover| weights[set(rule, mover)..][..SET].to_vec());
        let pattern = |color: Color, shapes: [Shape; 4]| {
            let sums = |block: usize| {
                Color::BOTH.map(|mover| {
                    let (mut sum, block) = (0, block + BLOCK * usize::from(color != mover));
                    shape_features(block, shapes, &mut |n| {
                        sum += i32::from(sets[mover as usize][n])
                    });
                    sum.clamp(-MOST, MOST) as i16
                })
            };
            Pattern {
                threats: threats(shapes, (rule, color) == (Rule::Renju, Color::Black)),
                value: sums(VALUES),
                rating: [sums(RATINGS), sums(RATINGS + 2 * BLOCK)],
            }
        };
        let (all, numbers) = &*COMBINATIONS;
        let by_color = Color::BOTH.map(|color| all.iter().map(|&s| pattern(color, s)).collect());
        Patterns { numbers: numbers.first_chunk().expect("there is one for each"), by_color, sets }
    }

    #[inline]
    pub fn combination(&self, shapes: u16) -> Combination {
        self.numbers[usize::from(shapes)]
    }

    #[inline]
    pub fn get(&self, color: Color, combination: Combination) -> &Pattern {
        &self.by_color[color as usize][usize::from(combination)]
    }

    /// The value of a position, from the sum over its points.
    #[inline]
    pub fn finish(&self, state: &State, sum: i32) -> i32 {
        let set = &self.sets[state.mover() as usize];
        (sum + i32::from(set[threat_feature(state)])).clamp(-MOST, MOST)
    }

    #[inline]
    pub fn rater(&self, state: &State) -> impl Fn(Point, [Combination; 2]) -> i32 + use<'_> {
        let (mover, recent) = (state.mover() as usize, state.recent());
        let danger = usize::from(state.danger() != Danger::None);
        move |point, combinations| {
            let part = |n: usize| {
                i32::from(self.get(Color::BOTH[n], combinations[n]).rating[danger][mover])
                    + i32::from(self.sets[mover][distance_feature(n, recent[n], point)])
            };
            part(0) + part(1)
        }
    }
}
