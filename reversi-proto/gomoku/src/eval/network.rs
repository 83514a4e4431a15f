//! The network as the search runs it: in 16-bit integers, but for its hidden layer.

use std::array::from_fn;
use std::sync::Arc;

use common::games::gomoku::{Point, Rule, Size};
use common::{ByColor, Color};
use fearless_simd::{Level, dispatch};

use super::{
    CHANNEL_STEPS, CHANNELS, Channels, Context, HIDDEN, MOST, POOL_SCALE, SQUARE_SCALE, Side, Sums,
    UNIT, WIDTH, Weights, apart, dot, inland, rounded, turned,
};
use crate::kernels::{GATE_LOSS, Kernels, Vector};
use crate::lines::{Kind, Lines};
use crate::state::Change;

/// A gate counts in this part of 1.
const GATE_STEPS: i32 = 1 << 12;
/// A line's sum counts in this part of 1.
const SUM_STEPS: i32 = (CHANNEL_STEPS * GATE_STEPS) >> GATE_LOSS;
/// An interest counts in this part of 1.
const INTEREST_STEPS: i32 = 1024;
/// The bits that an interest times a line's sum has beyond a taste times a channel.
const INTEREST_SHIFT: u32 = (INTEREST_STEPS * SUM_STEPS / (UNIT * CHANNEL_STEPS)).ilog2();

/// No rating goes beyond this, which leaves room for a point's index in the same word.
const MOST_RATING: i32 = 1 << 20;

/// The weights for one rule, summed for each kind of line and quantised.
pub(crate) struct Network {
    level: Level,
    lines: Vec<Channels>,
    gates: Vec<Channels>,
    interests: ByColor<Vec<Channels>>,
    rule: Rule,
    sides: Arc<[Side]>,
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

fn quantised(channels: [f32; WIDTH], steps: i32) -> Channels {
    let most = f32::from(i16::MAX);
    Channels(from_fn(|n| rounded((channels[n] * steps as f32).clamp(-most, most))))
}

impl Network {
    pub(super) fn new(sides: &Arc<[Side]>, rule: Rule) -> Network {
        let side = |color| &sides[Weights::side(rule, color)];
        let kinds = || Lines::of(rule).kinds().iter();
        let table = |half: fn(&Side, &Kind, Color) -> [f32; CHANNELS], steps| {
            let both = |kind| Color::BOTH.map(|color| half(side(color), kind, color));
            kinds().map(|kind| quantised(bytemuck::cast(both(kind)), steps)).collect()
        };
        let interests = |mover| {
            kinds()
                .map(|kind| quantised(side(mover).interest(kind, mover), INTEREST_STEPS))
                .collect()
        };
        Network {
            level: Level::new(),
            lines: table(Side::line, CHANNEL_STEPS),
            gates: table(Side::gate, GATE_STEPS),
            interests: ByColor::from_fn(interests),
            placings: ByColor::from_fn(|color| Placing::new(side(color))),
            rule,
            sides: Arc::clone(sides),
        }
    }

    #[inline(always)]
    fn side(&self, color: Color) -> &Side {
        &self.sides[Weights::side(self.rule, color)]
    }

    /// The channels of a point with these kinds of line.
    #[inline(always)]
    fn channels(&self, kernels: impl Kernels, kinds: [u16; 4]) -> [i16; WIDTH] {
        let line = |way: usize| &self.lines[usize::from(kinds[way])].0;
        kernels.channels([line(0), line(1), line(2), line(3)])
    }

    /// Adds a layer to the sums that accounts for all these changes.
    pub fn update(&self, sums: &mut Sums, changes: &[Change]) {
        dispatch!(self.level, simd => self.update_by(Vector(simd), sums, changes));
    }

    #[inline(always)]
    fn update_by(&self, kernels: impl Kernels, sums: &mut Sums, changes: &[Change]) {
        let (grid, done) = (sums.grid, sums.end());
        let (pool, lines) = sums.push(changes.len());
        for change in &changes[done..] {
            let before = self.channels(kernels, change.before);
            let after = self.channels(kernels, change.after);
            kernels.exchange(&mut pool.0, &before, &after);
            for (way, line) in grid.lines(change.point).into_iter().enumerate() {
                let gate = |kinds: [u16; 4]| &self.gates[usize::from(kinds[way])].0;
                let old = kernels.gated(&before, gate(change.before));
                let new = kernels.gated(&after, gate(change.after));
                kernels.exchange(&mut lines[line].0, &old, &new);
            }
        }
    }

    #[inline(always)]
    fn hidden(&self, kernels: impl Kernels, sums: &Sums, context: &Context) -> [f32; HIDDEN] {
        let (pool, lines) = sums.top();
        let (squares, mut inputs) = (kernels.squares(lines), [[0.0; WIDTH]; 2]);
        for n in 0..WIDTH {
            inputs[0][n] = f32::from(pool.0[n] as u16) * (POOL_SCALE / CHANNEL_STEPS as f32);
            inputs[1][n] = squares[n] as f32 * (SQUARE_SCALE / SUM_STEPS.pow(2) as f32);
        }
        let inputs = [turned(inputs[0], context.mover), turned(inputs[1], context.mover)];
        self.side(context.mover).hidden(&inputs, context)
    }

    /// The mover's score.
    pub fn value(&self, sums: &Sums, context: &Context) -> i32 {
        dispatch!(self.level, simd => self.value_by(Vector(simd), sums, context))
    }

    #[inline(always)]
    fn value_by(&self, kernels: impl Kernels, sums: &Sums, context: &Context) -> i32 {
        let value = dot(&self.hidden(kernels, sums, context), &self.side(context.mover).value);
        ((value * UNIT as f32) as i32).clamp(-MOST, MOST)
    }

    /// Writes the rating of each move. `kinds` has the lines through every point.
    pub fn rate(
        &self,
        sums: &Sums,
        context: &Context,
        kinds: &[[u16; 4]],
        moves: &[Point],
        ratings: &mut [i32],
    ) {
        dispatch!(self.level, simd => self.rate_by(Vector(simd), sums, context, kinds, moves, ratings));
    }

    #[inline(always)]
    fn rate_by(
        &self,
        kernels: impl Kernels,
        sums: &Sums,
        context: &Context,
        kinds: &[[u16; 4]],
        moves: &[Point],
        ratings: &mut [i32],
    ) {
        let (side, placing) = (self.side(context.mover), &self.placings[context.mover]);
        let (exact, mut taste) = (side.taste(&self.hidden(kernels, sums, context)), [0; WIDTH]);
        for n in 0..WIDTH {
            taste[n] = rounded(exact[n] * UNIT as f32);
        }
        let taste = turned(taste, context.mover);
        let recent = |age: usize| {
            let start =
                context.recent[age].map_or(2 * Point::INDICES, |mv| Point::INDICES - mv.index());
            &placing.recent[age][start..][..Point::INDICES]
        };
        let (last, earlier) = (recent(0), recent(1));
        let (interests, lines) = (&self.interests[context.mover], sums.top().1);
        for (&point, rating) in moves.iter().zip(ratings) {
            let (index, (x, y)) = (point.index(), context.grid.margins(point));
            let (kinds, through) = (kinds[index], context.grid.lines(point));
            let pair = |way: usize| [&interests[usize::from(kinds[way])].0, &lines[through[way]].0];
            let pairs = [pair(0), pair(1), pair(2), pair(3)];
            let product =
                kernels.products([&self.channels(kernels, kinds), &taste], pairs, INTEREST_SHIFT);
            let placed =
                i32::from(last[index]) + i32::from(earlier[index]) + i32::from(placing.edges[x][y]);
            *rating = (product / CHANNEL_STEPS + placed).clamp(-MOST_RATING, MOST_RATING);
        }
    }
}

#[cfg(test)]
mod tests {
    use common::games::gomoku::Position;
    use common::model::Playable;

    use super::*;
    use crate::kernels::Plain;
    use crate::state::State;

    #[test]
    fn the_vector_kernels_give_exactly_what_the_plain_code_does() {
        let (weights, start) = (Weights::built_in(), Position::new(Rule::Renju, Size::USUAL));
        let mut network = Network::new(&weights.sides().into(), Rule::Renju);
        let mut levels = vec![Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(fearless_simd::Simd::level));
        levels.push(Level::new());
        let texts = ["h8i9h10h11g10i11f10", "a1b2c1c3d1d4f2e3"];
        for (level, text) in levels.into_iter().flat_map(|level| texts.map(|text| (level, text))) {
            network.level = level;
            let state = State::new(&start.read_position(text).unwrap(), &weights);
            let (context, moves) = (Context::of(&state), Vec::from_iter(state.board().empties()));
            let kinds =
                Vec::from_iter((0..Point::INDICES).map(|n| state.kinds_at(Point::from_index(n))));
            let [mut fast, mut plain] = [(); 2].map(|()| Sums::new(context.grid));
            network.update(&mut fast, state.journal());
            network.update_by(Plain, &mut plain, state.journal());
            assert!(fast.top() == plain.top() && *plain.top().0 != Channels::default());

            assert_eq!(network.value(&fast, &context), network.value_by(Plain, &plain, &context));
            let mut ratings = [(); 2].map(|()| vec![0; moves.len()]);
            network.rate(&fast, &context, &kinds, &moves, &mut ratings[0]);
            network.rate_by(Plain, &plain, &context, &kinds, &moves, &mut ratings[1]);
            assert_eq!(ratings[0], ratings[1]);
        }
    }
}
