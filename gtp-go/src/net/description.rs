//! A network's layers and weights as its file gives them, with nothing arranged for speed.

use common::go::Size;
use serde::Serialize;

/// A network as read from a file. The shapes of its layers are known to fit together.
///
/// It is serialised for the trainer alone, in a form that may change.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Description {
    /// The name in the file.
    pub name: String,
    /// Whether pass-alive areas are to be found as if suicide were allowed, whatever the rules.
    pub assumes_suicide: bool,
    pub(super) stem: Conv,
    /// From the global features to a bias on every point of the stem's output.
    pub(super) global: Dense,
    pub(super) blocks: Vec<Block>,
    /// Between the last block and the heads.
    pub(super) tip: Norm,
    pub(super) policy: PolicyHead,
    pub(super) value: ValueHead,
    pub(super) readout: Readout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Activation {
    Identity,
    Relu,
    Mish,
    Silu,
}

impl Activation {
    pub fn apply(self, x: f32) -> f32 {
        match self {
            Activation::Identity => x,
            Activation::Relu => x.max(0.0),
            Activation::Mish => x * softplus(x).tanh(),
            Activation::Silu => x / (1.0 + (-x).exp()),
        }
    }
}

pub fn softplus(x: f32) -> f32 {
    x.max(0.0) + (-x.abs()).exp().ln_1p()
}

/// A square convolution with zero padding. Weights are ordered by row, column, input, output.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Conv {
    pub width: usize,
    pub inputs: usize,
    pub outputs: usize,
    pub weights: Vec<f32>,
}

impl Conv {
    /// The weights from one input channel to every output, at one place of the kernel.
    pub fn row(&self, tap: usize, input: usize) -> &[f32] {
        &self.weights[(tap * self.inputs + input) * self.outputs..][..self.outputs]
    }

    /// The convolution whose outputs are these of ours times `scale`; `None` gives zeros.
    pub fn outputs_from(&self, channels: &[Option<usize>], scale: f32) -> Conv {
        let rows = self.weights.chunks_exact(self.outputs);
        let weights =
            rows.flat_map(|row| channels.iter().map(move |c| c.map_or(0.0, |c| row[c] * scale)));
        Conv { outputs: channels.len(), weights: weights.collect(), ..*self }
    }
}

/// A division by the root of the channels' mean square.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rms {
    pub epsilon: f32,
    /// Whether the mean is the whole board's, and not each point's own.
    pub over_board: bool,
}

impl Rms {
    /// Turns each point's mean square into its factor.
    #[inline(always)]
    pub fn to_scales(self, values: &mut [f32]) {
        if self.over_board {
            values.fill(values.iter().sum::<f32>() / values.len() as f32);
        }
        values.iter_mut().for_each(|value| *value = (*value + self.epsilon).sqrt().recip());
    }
}

/// `activation(x * scale + bias)` for each channel, after `rms` if there is one. A batch
/// normalisation is folded into the scale and the bias.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Norm {
    pub rms: Option<Rms>,
    pub scale: Vec<f32>,
    pub bias: Vec<f32>,
    pub activation: Activation,
}

impl Norm {
    pub fn identity(channels: usize) -> Norm {
        Norm {
            rms: None,
            scale: vec![1.0; channels],
            bias: vec![0.0; channels],
            activation: Activation::Identity,
        }
    }
}

/// A fully connected layer. Weights are ordered by input, then output.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dense {
    pub weights: Vec<f32>,
    /// One for each output; zeros where the file has none.
    pub bias: Vec<f32>,
    pub activation: Activation,
}

impl Dense {
    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    #[inline(always)] // so that it is vectorised for the caller's instruction set
    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        let mut output = self.bias.clone();
        for (x, row) in input.iter().zip(self.weights.chunks_exact(self.outputs())) {
            for (sum, weight) in output.iter_mut().zip(row) {
                *sum += x * weight;
            }
        }
        output.iter_mut().for_each(|x| *x = self.activation.apply(*x));
        output
    }
}

/// A side branch that is pooled over the board and comes back as a bias on every point.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pooling {
    pub conv: Conv,
    pub norm: Norm,
    pub to_bias: Dense,
}

/// What is added to the trunk, step by step.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Block {
    Convolutions(Box<Convolutions>),
    Attention(Box<Attention>),
    FeedForward(Box<FeedForward>),
}

/// Every point attends to every other. The matrices are 1x1 convolutions, head after head.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Attention {
    pub norm: Norm,
    pub heads: usize,
    /// Each head of keys and values serves an equal run of the heads of queries.
    pub key_heads: usize,
    pub key_width: usize,
    pub value_width: usize,
    pub queries: Conv,
    pub keys: Conv,
    pub values: Conv,
    pub merge: Conv,
    /// Rotary positions: for each key head and each pair of neighbouring channels, the angle by
    /// which the pair turns for each column and for each row. Empty if there are none.
    pub frequencies: Vec<[f32; 2]>,
}

/// `merge(silu(hidden(x)) * gate(x))`, where `x` is the normalised trunk.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FeedForward {
    pub norm: Norm,
    pub hidden: Conv,
    pub gate: Conv,
    pub merge: Conv,
}

impl FeedForward {
    /// The same without the hidden channels whose weights training has decayed to nothing.
    pub fn pruned(&self) -> FeedForward {
        /// A channel is dead if the product of its largest weights is less than this part of any other's.
        const DEAD: f64 = 1e-12;
        let FeedForward { norm, hidden, gate, merge } = self;
        let largest_into = |conv: &Conv, channel: usize| {
            largest(conv.weights[channel..].iter().step_by(conv.outputs))
        };
        let reach = |c| largest_into(hidden, c) * largest_into(gate, c) * largest(merge.row(0, c));
        let reaches: Vec<f64> = (0..merge.inputs).map(reach).collect();
        let least = DEAD * reaches.iter().copied().fold(0.0, f64::max);
        let live: Vec<usize> = (0..merge.inputs).filter(|&c| reaches[c] >= least).collect();
        let weights = live.iter().flat_map(|&c| merge.row(0, c)).copied().collect();
        let outputs: Vec<_> = live.iter().copied().map(Some).collect();
        FeedForward {
            norm: norm.clone(),
            hidden: hidden.outputs_from(&outputs, 1.0),
            gate: gate.outputs_from(&outputs, 1.0),
            merge: Conv { inputs: live.len(), weights, ..*merge },
        }
    }
}

/// In 64 bits, so that products of these neither overflow nor vanish.
fn largest<'a>(values: impl IntoIterator<Item = &'a f32>) -> f64 {
    values.into_iter().fold(0.0, |most: f32, value| value.abs().max(most)).into()
}

/// `conv_out(norm_out(middle(conv_in(norm_in(x)))))`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Convolutions {
    pub norm_in: Norm,
    pub conv_in: Conv,
    pub middle: Middle,
    pub norm_out: Norm,
    pub conv_out: Conv,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Middle {
    /// An ordinary block.
    Nothing,
    /// A global-pooling block. The branch reads what `conv_in` reads.
    Pooling(Pooling),
    /// A nested bottleneck.
    Blocks(Vec<Block>),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PolicyHead {
    pub conv: Conv,
    pub pooling: Pooling,
    pub norm: Norm,
    /// Its first channel is the policy; the others are not used.
    pub to_moves: Conv,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ValueHead {
    pub conv: Conv,
    pub norm: Norm,
    pub to_ownership: Conv,
}

/// The small layers after the heads' pooling, and the units of their outputs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Readout {
    pub format: usize,
    pub to_pass: Vec<Dense>,
    pub hidden: Dense,
    pub to_outcome: Dense,
    pub to_scores: Dense,
    pub units: Units,
}

/// What the six score outputs are multiplied by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Units {
    pub score_mean: f32,
    pub score_deviation: f32,
    pub lead: f32,
    pub time_left: f32,
    pub outcome_error: f32,
    pub score_error: f32,
}

/// The pooled features of a [`Pooling`] branch: means, means scaled by the board's size, maxima.
pub fn pooled_with_maxima(means: &[f32], maxima: &[f32], size: Size) -> Vec<f32> {
    let scaled = means.iter().map(|mean| mean * size_factor(size));
    means.iter().copied().chain(scaled).chain(maxima.iter().copied()).collect()
}

/// The pooled features of the value head: means, and two scalings of them by the board's size.
pub fn pooled_for_value(means: &[f32], size: Size) -> Vec<f32> {
    let factors = [1.0, size_factor(size), size_factor(size).powi(2) - 0.1];
    factors.iter().flat_map(|factor| means.iter().map(move |mean| mean * factor)).collect()
}

fn size_factor(size: Size) -> f32 {
    (size.mean_side() - 14.0) * 0.1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pruning_drops_the_channels_that_any_of_the_three_layers_has_let_die() {
        let conv = |inputs, outputs, weights: &[f32]| Conv {
            width: 1,
            inputs,
            outputs,
            weights: weights.into(),
        };
        let block = FeedForward {
            norm: Norm::identity(2),
            hidden: conv(2, 5, &[1e-20, 1.0, 2.0, 3.0, 0.0, 0.0, 4.0, 5.0, 6.0, -1e-4]),
            gate: conv(2, 5, &[1.0, 2.0, 0.0, 3.0, 4.0, 5.0, 6.0, 0.0, 7.0, 8.0]),
            merge: conv(5, 2, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 0.0, -1e-30, 7.0, 8.0]),
        };
        let pruned = block.pruned();
        assert_eq!(pruned.hidden, conv(2, 2, &[1.0, 0.0, 4.0, -1e-4]));
        assert_eq!(pruned.gate, conv(2, 2, &[2.0, 4.0, 6.0, 8.0]));
        assert_eq!(pruned.merge, conv(2, 2, &[3.0, 4.0, 7.0, 8.0]));
    }
}
