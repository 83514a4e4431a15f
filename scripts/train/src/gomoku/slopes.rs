//! The network forwards and backwards: the losses on some positions, and their slopes.

use bytemuck::cast;
use common::Color;
use common::games::gomoku::Rule;
use fearless_simd::{Level, dispatch};
use reversi_proto::gomoku::Weights;
use reversi_proto::gomoku::eval::{
    CHANNELS, INTEREST_SCALE, POOL_SCALE, SQUARE_SCALE, Side, WIDTH, add, cut_off, dot, turned,
};
use reversi_proto::gomoku::lines::{Kind, Lines};

use super::games::RULES;
use super::labels::{Sample, Spot, chance};

/// How much the value's loss counts beside the ratings'.
const VALUE_WEIGHT: f32 = 4.0;
/// A move whose chance is wrong by less teaches the lines' sums nothing.
const SLIGHT_ERROR: f32 = 3e-4;

/// Black's channels, then White's.
type Channels = [f32; WIDTH];

/// The weights of one kind of line, summed over its features; or their slopes.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row {
    line: Channels,
    gate: Channels,
    /// By the mover.
    interests: [Channels; 2],
}

impl Row {
    #[inline(always)]
    fn gather(kind: &Kind, sides: [&Side; 2]) -> Row {
        let side = |color: Color| sides[color as usize];
        Row {
            line: cast(Color::BOTH.map(|color| side(color).line(kind, color))),
            gate: cast(Color::BOTH.map(|color| side(color).gate(kind, color))),
            interests: Color::BOTH.map(|color| side(color).interest(kind, color)),
        }
    }

    /// Adds these slopes to those of the kind's features, for one colour.
    #[inline(always)]
    fn scatter(&self, kind: &Kind, color: Color, slopes: &mut Side) {
        let half = |channels: &Channels| channels.as_chunks::<CHANNELS>().0[color as usize];
        let interest = turned(self.interests[color as usize], color);
        for feature in kind.features(color) {
            add(&mut slopes.lines.as_flattened_mut()[feature], 1.0, &half(&self.line));
            add(&mut slopes.gates.as_flattened_mut()[feature], 1.0, &half(&self.gate));
            add(&mut slopes.interests.as_flattened_mut()[feature], INTEREST_SCALE, &interest);
        }
    }
}

/// Adds a batch's slopes, and gives its summed losses of the values and of the ratings.
pub fn add_batch(batch: &[Sample], sides: &[Side], slopes: &mut [Side]) -> [f32; 2] {
    let mut losses = [0.0; 2];
    for rule in RULES {
        let more = dispatch!(Level::new(), _simd => add_rule(rule, batch, sides, slopes));
        add(&mut losses, 1.0, &more);
    }
    losses
}

#[inline(always)]
fn add_rule(rule: Rule, batch: &[Sample], sides: &[Side], slopes: &mut [Side]) -> [f32; 2] {
    let (kinds, side) = (Lines::of(rule).kinds(), |color| Weights::side(rule, color));
    let both = Color::BOTH.map(|color| &sides[side(color)]);
    let mut pass = Pass {
        rows: kinds.iter().map(|kind| Row::gather(kind, both)).collect(),
        row_slopes: vec![Row::default(); kinds.len()],
        ..Pass::default()
    };
    let mut losses = [0.0; 2];
    for sample in batch.iter().filter(|sample| sample.rule == rule) {
        let mover = side(sample.context.mover);
        add(&mut losses, 1.0, &pass.run(sample, &sides[mover], &mut slopes[mover]));
    }
    for (kind, row) in kinds.iter().zip(&pass.row_slopes) {
        for color in Color::BOTH {
            row.scatter(kind, color, &mut slopes[side(color)]);
        }
    }
    losses
}

/// Each of a point's lines: its kind, and its number on the board.
#[inline(always)]
fn lines(spot: &Spot) -> impl Iterator<Item = (usize, usize)> {
    spot.kinds.iter().zip(&spot.lines).map(|(&kind, &line)| (kind.into(), line.into()))
}

/// Adds two vectors' product, channel by channel.
#[inline(always)]
fn add_product(sum: &mut Channels, a: &Channels, b: &Channels) {
    let (mut total, a, b) = (*sum, *a, *b);
    for n in 0..WIDTH {
        total[n] += a[n] * b[n];
    }
    *sum = total;
}

/// One rule's rows, and room for the work on a position.
#[derive(Default)]
struct Pass {
    rows: Vec<Row>,
    row_slopes: Vec<Row>,
    points: Vec<Channels>,
    sums: Vec<Channels>,
    sum_slopes: Vec<Channels>,
    /// For each move, the slope of the loss by its rating.
    errors: Vec<f32>,
}

impl Pass {
    /// Adds one position's slopes, and gives its losses.
    #[inline(always)]
    fn run(&mut self, sample: &Sample, side: &Side, slopes: &mut Side) -> [f32; 2] {
        let (context, mover) = (&sample.context, sample.context.mover);
        let inputs = self.sum_points(sample);
        let hidden = side.hidden(&inputs, context);
        let (value, taste) =
            (chance(dot(&hidden, &side.value)), turned(side.taste(&hidden), mover));
        let losses = [(value - sample.target).powi(2), self.rate(sample, side, &taste)];

        let taste_slope = turned(self.back_from_ratings(sample, slopes), mover);
        let value_slope = VALUE_WEIGHT * (value - sample.target);
        add(&mut slopes.usual_taste, 1.0, &taste_slope);
        add(&mut slopes.value, value_slope, &hidden);
        let mut hidden_slope = hidden;
        for (unit, slope) in hidden_slope.iter_mut().enumerate().filter(|(_, unit)| **unit > 0.0) {
            add(&mut slopes.taste[unit], hidden[unit], &taste_slope);
            *slope = value_slope * side.value[unit] + dot(&side.taste[unit], &taste_slope);
        }
        add(&mut slopes.threats[context.threats], 1.0, &hidden_slope);
        let [mut pool_slope, mut square_slope] = [[0.0; WIDTH]; 2];
        for n in 0..WIDTH {
            add(&mut slopes.pooled[n], inputs[0][n], &hidden_slope);
            add(&mut slopes.squared[n], inputs[1][n], &hidden_slope);
            pool_slope[n] = POOL_SCALE * dot(&side.pooled[n], &hidden_slope);
            square_slope[n] = 2.0 * SQUARE_SCALE * dot(&side.squared[n], &hidden_slope);
        }
        let square_slope = turned(square_slope, mover);
        for (slope, sum) in self.sum_slopes.iter_mut().zip(&self.sums) {
            add_product(slope, &square_slope, sum);
        }
        self.back_to_rows(sample, &turned(pool_slope, mover), &taste);
        losses
    }

    /// Works out the points' channels and the lines' sums, and gives the hidden layer's inputs.
    #[inline(always)]
    fn sum_points(&mut self, sample: &Sample) -> [Channels; 2] {
        for sums in [&mut self.sums, &mut self.sum_slopes] {
            sums.clear();
            sums.resize(sample.context.grid.line_count(), [0.0; WIDTH]);
        }
        self.points.clear();
        let [mut pool, mut squares, mut scaled] = [[0.0; WIDTH]; 3];
        for spot in &sample.points {
            let mut sum = [0.0; WIDTH];
            for (kind, _) in lines(spot) {
                add(&mut sum, 1.0, &self.rows[kind].line);
            }
            let point = cut_off(sum);
            for (kind, line) in lines(spot) {
                add_product(&mut self.sums[line], &point, &self.rows[kind].gate);
            }
            add(&mut pool, POOL_SCALE, &point);
            self.points.push(point);
        }
        for sum in &self.sums {
            add_product(&mut squares, sum, sum);
        }
        add(&mut scaled, SQUARE_SCALE, &squares);
        [turned(pool, sample.context.mover), turned(scaled, sample.context.mover)]
    }

    /// Works out the moves' errors, and gives the ratings' loss.
    #[inline(always)]
    fn rate(&mut self, sample: &Sample, side: &Side, taste: &Channels) -> f32 {
        let (errors, mover) = (&mut self.errors, sample.context.mover as usize);
        errors.clear();
        for ((distances, point), spot) in sample.moves.iter().zip(&self.points).zip(&sample.points)
        {
            let mut terms = [0.0; WIDTH];
            add_product(&mut terms, point, taste);
            for (kind, line) in lines(spot) {
                add_product(&mut terms, &self.rows[kind].interests[mover], &self.sums[line]);
            }
            let placing =
                distances.iter().zip(&side.distances).map(|(&n, row)| row[usize::from(n)]);
            errors.push(dot(&terms, &[1.0; WIDTH]) + placing.sum::<f32>());
        }
        let highest = errors.iter().copied().fold(f32::MIN, f32::max);
        errors.iter_mut().for_each(|rating| *rating = (*rating - highest).max(-20.0).exp());
        let total: f32 = errors.iter().sum();
        errors.iter_mut().for_each(|odds| *odds /= total);
        let loss = -errors[0].ln();
        errors[0] -= 1.0;
        loss
    }

    /// Passes the moves' errors on, and gives the taste's slope.
    #[inline(always)]
    fn back_from_ratings(&mut self, sample: &Sample, slopes: &mut Side) -> Channels {
        let (mut taste_slope, mover) = ([0.0; WIDTH], sample.context.mover as usize);
        for (index, &error) in self.errors.iter().enumerate() {
            add(&mut taste_slope, error, &self.points[index]);
            for (&n, row) in sample.moves[index].iter().zip(&mut slopes.distances) {
                row[usize::from(n)] += error;
            }
            if error.abs() > SLIGHT_ERROR {
                for (kind, line) in lines(&sample.points[index]) {
                    add(&mut self.sum_slopes[line], error, &self.rows[kind].interests[mover]);
                    add(&mut self.row_slopes[kind].interests[mover], error, &self.sums[line]);
                }
            }
        }
        taste_slope
    }

    /// Passes all slopes through the gates and the points' channels.
    #[inline(always)]
    fn back_to_rows(&mut self, sample: &Sample, pool_slope: &Channels, taste: &Channels) {
        for (index, (spot, point)) in sample.points.iter().zip(&self.points).enumerate() {
            let mut slope = *pool_slope;
            add(&mut slope, self.errors.get(index).copied().unwrap_or(0.0), taste);
            for (kind, line) in lines(spot) {
                add_product(&mut slope, &self.sum_slopes[line], &self.rows[kind].gate);
            }
            for n in 0..WIDTH {
                slope[n] = if point[n] > 0.0 { slope[n] } else { 0.0 };
            }
            for (kind, line) in lines(spot) {
                add(&mut self.row_slopes[kind].line, 1.0, &slope);
                add_product(&mut self.row_slopes[kind].gate, &self.sum_slopes[line], point);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::zeroed_vec;

    use super::*;
    use crate::gomoku::games::play;
    use crate::gomoku::labels::samples;

    #[test]
    fn the_steepest_slope_of_each_layer_is_how_the_loss_changes() {
        /// The smallest that the rounding of a line's weights lets through.
        const STEP: f32 = 1.0 / 128.0;
        let weights = Weights::built_in();
        let games = play(&weights, 100, 2, 1);
        let batch: Vec<_> = games.iter().flat_map(|game| samples(game, &weights)).collect();
        // Without the value's weights, the layers below have the slopes of the ratings' loss alone.
        let (mut sides, mut slopes) = (weights.sides().to_vec(), zeroed_vec(Weights::SIDES));
        sides.iter_mut().for_each(|side| side.value.fill(0.0));
        add_batch(&batch, &sides, &mut slopes);

        let layers: [fn(&mut Side) -> &mut [f32]; 6] = [
            |side| side.lines.as_flattened_mut().as_flattened_mut(),
            |side| side.gates.as_flattened_mut().as_flattened_mut(),
            |side| side.interests.as_flattened_mut().as_flattened_mut(),
            |side| side.pooled.as_flattened_mut(),
            |side| side.squared.as_flattened_mut(),
            |side| side.taste.as_flattened_mut(),
        ];
        for (number, layer) in layers.into_iter().enumerate() {
            let all = layer(&mut slopes[0]).iter().copied().enumerate();
            let (index, slope) = all.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap();
            let [below, above] = [-STEP, STEP].map(|step| {
                let mut sides = sides.clone();
                layer(&mut sides[0])[index] += step;
                add_batch(&batch, &sides, &mut zeroed_vec(Weights::SIDES))[1]
            });
            let change = (above - below) / (2.0 * STEP);
            assert!((change / slope - 1.0).abs() < 0.1, "layer {number}: {change}, not {slope}");
        }
    }
}
