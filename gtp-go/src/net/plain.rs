//! The plain twin of the fast path: direct convolutions, one number at a time.

use super::description::{
    Block, Conv, Description, Middle, Norm, Pooling, pooled_for_value, pooled_with_maxima,
};
use super::features::SPATIAL_FEATURES;
use super::prediction::Heads;
use super::{Evaluator, Features, Prediction};

/// Evaluates a network just as its file describes it. Slow; tests compare the fast path with it.
pub struct Plain(pub Description);

/// The channels of each point, in reading order.
type Planes = Vec<Vec<f32>>;

impl Evaluator for Plain {
    fn evaluate(&mut self, features: &Features) -> Prediction {
        let Description { stem, global, blocks, tip, policy, value, readout, .. } = &self.0;
        let bits = |&mask: &u32| (0..SPATIAL_FEATURES).map(|i| (mask >> i & 1) as f32).collect();
        let mut trunk = convolve(stem, &features.spatial.iter().map(bits).collect());
        add_bias(&mut trunk, &global.apply(&features.global));
        let trunk = normalise(tip, &run(blocks, trunk));

        let mut moves = convolve(&policy.conv, &trunk);
        let policy_pooled = add_pooled(&policy.pooling, &trunk, &mut moves);
        let moves = convolve(&policy.to_moves, &normalise(&policy.norm, &moves));
        let values = normalise(&value.norm, &convolve(&value.conv, &trunk));
        let heads = Heads {
            policy_logits: channel(&moves, 0).collect(),
            policy_pooled,
            ownership_logits: channel(&convolve(&value.to_ownership, &values), 0).collect(),
            value_pooled: pooled_for_value(&means(&values), features.size.side()),
        };
        readout.predict(heads, features)
    }
}

fn run(blocks: &[Block], mut trunk: Planes) -> Planes {
    for block in blocks {
        let input = normalise(&block.norm_in, &trunk);
        let mut middle = convolve(&block.conv_in, &input);
        match &block.middle {
            Middle::Nothing => {}
            Middle::Pooling(pooling) => drop(add_pooled(pooling, &input, &mut middle)),
            Middle::Blocks(inner) => middle = run(inner, middle),
        }
        let residual = convolve(&block.conv_out, &normalise(&block.norm_out, &middle));
        trunk.iter_mut().zip(&residual).for_each(|(point, change)| add(point, change, 1.0));
    }
    trunk
}

/// Adds a pooling branch's bias to `main`, and returns the pooled features.
fn add_pooled(pooling: &Pooling, input: &Planes, main: &mut Planes) -> Vec<f32> {
    let branch = normalise(&pooling.norm, &convolve(&pooling.conv, input));
    let maximum = |index| channel(&branch, index).fold(-1.0, f32::max);
    let maxima: Vec<f32> = (0..pooling.conv.outputs).map(maximum).collect();
    let pooled = pooled_with_maxima(&means(&branch), &maxima, input.len().isqrt());
    add_bias(main, &pooling.to_bias.apply(&pooled));
    pooled
}

fn convolve(conv: &Conv, input: &Planes) -> Planes {
    let side = input.len().isqrt();
    let shifted =
        |line: usize, by: usize| (line + by).checked_sub(conv.width / 2).filter(|&n| n < side);
    let mut output = vec![vec![0.0; conv.outputs]; input.len()];
    for (index, sums) in output.iter_mut().enumerate() {
        for tap in 0..conv.width * conv.width {
            let y = shifted(index / side, tap / conv.width);
            let Some((y, x)) = y.zip(shifted(index % side, tap % conv.width)) else { continue };
            for (from, &value) in input[y * side + x].iter().enumerate() {
                add(sums, conv.row(tap, from), value);
            }
        }
    }
    output
}

fn normalise(norm: &Norm, input: &Planes) -> Planes {
    let value = |(i, x): (usize, &f32)| norm.activation.apply(x * norm.scale[i] + norm.bias[i]);
    input.iter().map(|point| point.iter().enumerate().map(value).collect()).collect()
}

fn channel(planes: &Planes, index: usize) -> impl Iterator<Item = f32> {
    planes.iter().map(move |point| point[index])
}

fn means(planes: &Planes) -> Vec<f32> {
    (0..planes[0].len()).map(|i| channel(planes, i).sum::<f32>() / planes.len() as f32).collect()
}

fn add_bias(planes: &mut Planes, bias: &[f32]) {
    planes.iter_mut().for_each(|point| add(point, bias, 1.0));
}

fn add(sums: &mut [f32], values: &[f32], factor: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * factor);
}
