//! The network in floats, as it is trained: to and from the engine's integers, and its slopes.

use bytemuck::{Pod, Zeroable, cast_slice_mut, zeroed_box};
use rand::{Rng, RngExt};
use reversi_proto::reversi::network::views::{PICKS, ROWS, SET_ROWS, VIEWS, first_row};
use reversi_proto::reversi::network::{
    CHANNEL_ONE, CHANNELS, EXTRAS, HIDDEN, HIDDEN_ONE, HIGHEST_HIDDEN, Inputs, Network,
    OUTPUT_DISC, WEIGHT_ONE,
};
use reversi_proto::reversi::patterns::PHASES;

/// The output counts in this many discs, which keeps its weights about as large as the others.
pub const OUTPUT_UNIT: f32 = 4.0;
const OUTPUT_ONE: i32 = OUTPUT_DISC * OUTPUT_UNIT as i32;
const HIGHEST_CHANNEL: f32 = i8::MAX as f32 / CHANNEL_ONE as f32;
const HIGHEST_UNIT: f32 = HIGHEST_HIDDEN as f32 / HIDDEN_ONE as f32;

pub type Channels = [f32; CHANNELS];
type Units = [f32; HIDDEN];

/// The channels of a view, and then those of its mirror image.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [Channels; 2]);

/// As the engine's head; or the slopes of its weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    biases: [Channels; 64],
    hidden_biases: [Units; 64],
    from_channels: [[Units; CHANNELS]; PHASES],
    from_extras: [[Units; EXTRAS]; PHASES],
    output: [Units; PHASES],
}

pub struct Floats {
    pub rows: Vec<Row>,
    pub head: Box<Head>,
}

/// What the layers held for one position.
pub struct Pass {
    views: [Channels; VIEWS],
    pooled: Channels,
    extras: [f32; EXTRAS],
    hidden: Units,
    /// In discs.
    pub correction: f32,
}

impl Floats {
    /// Random weights. A row starts as the sum of one vector for each of its squares, so that
    /// similar contents start alike.
    pub fn untrained(rng: &mut impl Rng) -> Floats {
        let mut random = |numbers: &mut [f32], size: f32| {
            numbers.fill_with(|| rng.random_range(-size..size));
        };
        let mut rows = vec![Row::zeroed(); SET_ROWS];
        for pick in 0..PICKS {
            let rows = &mut rows[first_row(pick)..first_row(pick + 1)];
            let base: usize = if rows.len() == 256 { 2 } else { 3 };
            for place in (0..8).map(|digit| base.pow(digit)) {
                let mut digits = [Row::zeroed(); 3];
                random(cast_slice_mut(&mut digits), 0.03);
                for (number, Row(halves)) in rows.iter_mut().enumerate() {
                    (0..2).for_each(|n| {
                        add(&mut halves[n], 1.0, &digits[number / place % base].0[n])
                    });
                }
            }
        }
        let mut head = zeroed_box::<Head>();
        random(head.from_channels[0].as_flattened_mut(), 0.1);
        random(head.from_extras[0].as_flattened_mut(), 0.2);
        random(&mut head.output[0], 0.1);
        head.from_channels = [head.from_channels[0]; PHASES];
        head.from_extras = [head.from_extras[0]; PHASES];
        head.output = [head.output[0]; PHASES];
        Floats { rows: rows.repeat(ROWS / SET_ROWS), head }
    }

    pub fn from_network(network: &Network) -> Floats {
        let mut floats = Floats { rows: vec![Row::zeroed(); ROWS], head: zeroed_box() };
        floats.pair_with(&mut network.clone(), |float, integer, one| {
            *float = f32::from(*integer) / one as f32;
        });
        floats
    }

    pub fn into_network(mut self) -> Network {
        let mut network = Network::default();
        self.pair_with(&mut network, |float, integer, one| {
            *integer = (*float * one as f32).round() as i16;
        });
        network
    }

    /// Visits each weight in both forms, with the integer that stands for 1 in it.
    fn pair_with(&mut self, network: &mut Network, visit: impl Fn(&mut f32, &mut i16, i32)) {
        let bytes = |floats: &mut [f32], bytes: &mut [i8]| {
            for (float, byte) in floats.iter_mut().zip(bytes) {
                let mut wide = i16::from(*byte);
                visit(float, &mut wide, CHANNEL_ONE);
                *byte = wide.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
            }
        };
        let (ours, theirs) = (&mut *self.head, &mut *network.head);
        bytes(cast_slice_mut(&mut self.rows), cast_slice_mut(&mut network.rows[..]));
        bytes(ours.biases.as_flattened_mut(), theirs.biases.as_flattened_mut());
        for unit in 0..HIDDEN {
            for (floats, integers) in ours.hidden_biases.iter_mut().zip(&mut theirs.hidden_biases) {
                visit(&mut floats[unit], &mut integers[unit], HIDDEN_ONE);
            }
            for phase in 0..PHASES {
                let inputs =
                    ours.from_channels[phase].iter_mut().chain(&mut ours.from_extras[phase]);
                for (input, floats) in inputs.enumerate() {
                    let integer = &mut theirs.hidden[phase][input / 2][unit][input % 2];
                    visit(&mut floats[unit], integer, WEIGHT_ONE);
                }
                visit(&mut ours.output[phase][unit], &mut theirs.output[phase][unit], OUTPUT_ONE);
            }
        }
    }

    #[inline(always)]
    pub fn forward(&self, inputs: &Inputs) -> Pass {
        let (head, phase) = (&self.head, inputs.phase());
        let (mut views, mut pooled) = ([head.biases[inputs.empties]; VIEWS], [0.0; CHANNELS]);
        for view in 0..VIEWS {
            let (mut own, mut lent) = (views[view], views[view ^ 1]);
            for pick in 0..PICKS {
                let Row(halves) = &self.rows[inputs.row(view, pick)];
                add(&mut own, 1.0, &halves[0]);
                add(&mut lent, 1.0, &halves[1]);
            }
            (views[view], views[view ^ 1]) = (own, lent);
        }
        for view in &views {
            add(&mut pooled, 1.0, &clipped(*view, HIGHEST_CHANNEL));
        }

        let extras = inputs.extras.map(|extra| f32::from(extra) / CHANNEL_ONE as f32);
        let mut hidden = head.hidden_biases[inputs.empties];
        for (&input, weights) in pooled.iter().zip(&head.from_channels[phase]) {
            add(&mut hidden, input, weights);
        }
        for (&input, weights) in extras.iter().zip(&head.from_extras[phase]) {
            add(&mut hidden, input, weights);
        }
        let hidden = clipped(hidden, HIGHEST_UNIT);
        let correction = OUTPUT_UNIT * dot(&hidden, &head.output[phase]);
        Pass { views, pooled, extras, hidden, correction }
    }

    /// Takes the loss's slope by the output. Adds the head's slopes to `slopes`, and gives those
    /// of each view's sum.
    #[inline(always)]
    pub fn backward(
        &self,
        inputs: &Inputs,
        pass: &Pass,
        slope: f32,
        slopes: &mut Head,
    ) -> [Channels; VIEWS] {
        let (phase, mut hidden, mut pooled) = (inputs.phase(), [0.0; HIDDEN], [0.0; CHANNELS]);
        add(&mut slopes.output[phase], slope, &pass.hidden);
        add(&mut hidden, slope, &self.head.output[phase]);
        let hidden = unless_clipped(hidden, &pass.hidden, HIGHEST_UNIT);
        add(&mut slopes.hidden_biases[inputs.empties], 1.0, &hidden);
        for (weights, &input) in slopes.from_extras[phase].iter_mut().zip(&pass.extras) {
            add(weights, input, &hidden);
        }
        for (channel, pooled) in pooled.iter_mut().enumerate() {
            add(&mut slopes.from_channels[phase][channel], pass.pooled[channel], &hidden);
            *pooled = dot(&hidden, &self.head.from_channels[phase][channel]);
        }
        let mut views = pass.views;
        for view in &mut views {
            *view = unless_clipped(pooled, view, HIGHEST_CHANNEL);
            add(&mut slopes.biases[inputs.empties], 1.0, view);
        }
        views
    }
}

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    let mut new = *sums;
    for index in 0..N {
        new[index] += factor * terms[index];
    }
    *sums = new;
}

/// Sums in eight lanes, an order that the compiler can vectorise.
#[inline(always)]
fn dot(a: &Units, b: &Units) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

#[inline(always)]
fn clipped<const N: usize>(mut values: [f32; N], highest: f32) -> [f32; N] {
    for value in &mut values {
        *value = value.clamp(0.0, highest);
    }
    values
}

#[inline(always)]
fn unless_clipped<const N: usize>(
    mut slopes: [f32; N],
    values: &[f32; N],
    highest: f32,
) -> [f32; N] {
    for index in 0..N {
        let is_free = (0.0 < values[index]) & (values[index] < highest);
        slopes[index] = if is_free { slopes[index] } else { 0.0 };
    }
    slopes
}

#[cfg(test)]
mod tests {
    use reversi_proto::reversi::Weights;

    use super::*;
    use crate::reversi::{player, selfplay};

    fn positions(weights: &Weights) -> Vec<Inputs> {
        let style = selfplay::Style { depth: 1, solved_empties: 0, trust: 0.0 };
        let samples = selfplay::play(&mut player(weights), style, 2, 1);
        samples.iter().map(|sample| Inputs::read(sample.board, weights).0).collect()
    }

    #[test]
    fn the_floats_are_the_engines_network() {
        let weights = Weights::built_in();
        let network = weights.network().unwrap();
        let (floats, positions) = (Floats::from_network(network), positions(&weights));
        let gap = |inputs| {
            floats.forward(inputs).correction - network.correction(None, inputs) as f32 / 16.0
        };
        let mean = positions.iter().map(gap).map(f32::abs).sum::<f32>() / positions.len() as f32;
        assert!(mean < 0.1, "{mean} discs");
        assert!(floats.into_network() == *network);
    }

    #[test]
    fn the_slopes_say_what_a_small_step_does() {
        const STEP: f32 = 1e-4;
        let weights = Weights::built_in();
        let mut rng = <rand::rngs::Xoshiro256PlusPlus as rand::SeedableRng>::seed_from_u64(1);
        let mut floats = Floats::untrained(&mut rng);
        let (mut misses, mut changes) = (0.0, 0.0);
        for inputs in positions(&weights) {
            let (pass, mut slopes) = (floats.forward(&inputs), zeroed_box::<Head>());
            let views = floats.backward(&inputs, &pass, OUTPUT_UNIT, &mut slopes);
            let mut expected = 0.0;
            let [head, slopes] = [&mut *floats.head, &mut *slopes]
                .map(|head| cast_slice_mut::<_, f32>(std::slice::from_mut(head)));
            for (weight, slope) in head.iter_mut().zip(slopes) {
                let step = rng.random_range(-STEP..STEP);
                (*weight, expected) = (*weight + step, expected + step * *slope);
            }
            let row = inputs.row(3, 3);
            let step: Channels = std::array::from_fn(|_| rng.random_range(-STEP..STEP) * 10.0);
            add(&mut floats.rows[row].0[1], 1.0, &step);
            let pickers = (0..VIEWS).filter(|&view| inputs.row(view, 3) == row);
            expected += pickers.map(|view| dot(&views[view ^ 1], &step)).sum::<f32>();

            let change = floats.forward(&inputs).correction - pass.correction;
            (misses, changes) = (misses + (change - expected).abs(), changes + change.abs());
        }
        assert!(misses < 0.03 * changes, "{misses} of {changes}");
    }
}
