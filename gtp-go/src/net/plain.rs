//! The plain twin of the fast path: direct convolutions, one number at a time.

use common::go::Size;

use super::description::{
    Activation, Attention, Block, Conv, Convolutions, Description, FeedForward, Middle, Norm,
    Pooling, pooled_for_value, pooled_with_maxima,
};
use super::features::SPATIAL_FEATURES;
use super::prediction::{Heads, softmax};
use super::{Evaluator, Features, Prediction};

/// Evaluates a network just as its file describes it. Slow; tests compare the fast path with it.
pub struct Plain(pub Description);

/// The channels of each point, in reading order.
type Planes = Vec<Vec<f32>>;

impl Evaluator for Plain {
    fn evaluate(&mut self, features: &Features) -> Prediction {
        let Description { stem, global, blocks, tip, policy, value, readout, .. } = &self.0;
        let size = features.size;
        let bits = |&mask: &u32| (0..SPATIAL_FEATURES).map(|i| (mask >> i & 1) as f32).collect();
        let mut trunk = convolve(size, stem, &features.spatial.iter().map(bits).collect());
        add_bias(&mut trunk, &global.apply(&features.global));
        let trunk = normalise(tip, &run(size, blocks, trunk));

        let mut moves = convolve(size, &policy.conv, &trunk);
        let policy_pooled = add_pooled(size, &policy.pooling, &trunk, &mut moves);
        let moves = convolve(size, &policy.to_moves, &normalise(&policy.norm, &moves));
        let values = normalise(&value.norm, &convolve(size, &value.conv, &trunk));
        let heads = Heads {
            policy_logits: channel(&moves, 0).collect(),
            policy_pooled,
            ownership_logits: channel(&convolve(size, &value.to_ownership, &values), 0).collect(),
            value_pooled: pooled_for_value(&means(&values), size),
        };
        readout.predict(heads, features)
    }
}

fn run(size: Size, blocks: &[Block], mut trunk: Planes) -> Planes {
    for block in blocks {
        let residual = match block {
            Block::Convolutions(block) => convolutions(size, block, &trunk),
            Block::Attention(block) => attention(size, block, &trunk),
            Block::FeedForward(block) => feed_forward(size, block, &trunk),
        };
        trunk.iter_mut().zip(&residual).for_each(|(point, change)| add(point, change, 1.0));
    }
    trunk
}

fn convolutions(size: Size, block: &Convolutions, trunk: &Planes) -> Planes {
    let input = normalise(&block.norm_in, trunk);
    let mut middle = convolve(size, &block.conv_in, &input);
    match &block.middle {
        Middle::Nothing => {}
        Middle::Pooling(pooling) => drop(add_pooled(size, pooling, &input, &mut middle)),
        Middle::Blocks(inner) => middle = run(size, inner, middle),
    }
    convolve(size, &block.conv_out, &normalise(&block.norm_out, &middle))
}

fn attention(size: Size, block: &Attention, trunk: &Planes) -> Planes {
    let &Attention { heads, key_heads, key_width, value_width, .. } = block;
    let (input, width) = (normalise(&block.norm, trunk), size.width());
    let [queries, keys, values] =
        [&block.queries, &block.keys, &block.values].map(|conv| convolve(size, conv, &input));
    let mut mixed = vec![vec![0.0; heads * value_width]; trunk.len()];
    for head in 0..heads {
        let key_head = head / (heads / key_heads);
        let rotated = |planes: &Planes, head: usize| -> Planes {
            let rotate = |(index, point): (usize, &Vec<f32>)| {
                let mut channels = point[head * key_width..][..key_width].to_vec();
                let frequencies = block.frequencies.iter().skip(key_head * key_width / 2);
                for ([x, y], [across, down]) in
                    channels.as_chunks_mut().0.iter_mut().zip(frequencies)
                {
                    let (sin, cos) =
                        (across * (index % width) as f32 + down * (index / width) as f32).sin_cos();
                    (*x, *y) = (*x * cos - *y * sin, *x * sin + *y * cos);
                }
                channels
            };
            planes.iter().enumerate().map(rotate).collect()
        };
        let keys = rotated(&keys, key_head);
        for (query, mixed) in rotated(&queries, head).iter().zip(&mut mixed) {
            let score = |key: &Vec<f32>| {
                query.iter().zip(key).map(|(a, b)| a * b).sum::<f32>() / (key_width as f32).sqrt()
            };
            let mut shares: Vec<f32> = keys.iter().map(score).collect();
            softmax(&mut shares, |share| share);
            for (value, share) in values.iter().zip(shares) {
                add(
                    &mut mixed[head * value_width..],
                    &value[key_head * value_width..][..value_width],
                    share,
                );
            }
        }
    }
    convolve(size, &block.merge, &mixed)
}

fn feed_forward(size: Size, block: &FeedForward, trunk: &Planes) -> Planes {
    let input = normalise(&block.norm, trunk);
    let (mut hidden, gates) =
        (convolve(size, &block.hidden, &input), convolve(size, &block.gate, &input));
    for (value, gate) in hidden.iter_mut().flatten().zip(gates.iter().flatten()) {
        *value = Activation::Silu.apply(*value) * gate;
    }
    convolve(size, &block.merge, &hidden)
}

/// Adds a pooling branch's bias to `main`, and returns the pooled features.
fn add_pooled(size: Size, pooling: &Pooling, input: &Planes, main: &mut Planes) -> Vec<f32> {
    let branch = normalise(&pooling.norm, &convolve(size, &pooling.conv, input));
    let maximum = |index| channel(&branch, index).fold(-1.0, f32::max);
    let maxima: Vec<f32> = (0..pooling.conv.outputs).map(maximum).collect();
    let pooled = pooled_with_maxima(&means(&branch), &maxima, size);
    add_bias(main, &pooling.to_bias.apply(&pooled));
    pooled
}

fn convolve(size: Size, conv: &Conv, input: &Planes) -> Planes {
    let (width, height) = (size.width(), size.height());
    let shifted = |line: usize, by: usize, lines| {
        (line + by).checked_sub(conv.width / 2).filter(|&n| n < lines)
    };
    let mut output = vec![vec![0.0; conv.outputs]; input.len()];
    for (index, sums) in output.iter_mut().enumerate() {
        for tap in 0..conv.width * conv.width {
            let y = shifted(index / width, tap / conv.width, height);
            let Some((y, x)) = y.zip(shifted(index % width, tap % conv.width, width)) else {
                continue;
            };
            for (from, &value) in input[y * width + x].iter().enumerate() {
                add(sums, conv.row(tap, from), value);
            }
        }
    }
    output
}

fn normalise(norm: &Norm, input: &Planes) -> Planes {
    let mut scales = vec![1.0; input.len()];
    if let Some(rms) = norm.rms {
        scales = input
            .iter()
            .map(|point| point.iter().map(|x| x * x).sum::<f32>() / point.len() as f32)
            .collect();
        rms.to_scales(&mut scales);
    }
    let point = |(point, own): (&Vec<f32>, f32)| {
        let value =
            |(i, x): (usize, &f32)| norm.activation.apply(x * own * norm.scale[i] + norm.bias[i]);
        point.iter().enumerate().map(value).collect()
    };
    input.iter().zip(scales).map(point).collect()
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
