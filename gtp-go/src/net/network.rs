//! A network packed for speed, and a thread's means of running it.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};

use super::accelerator::Accelerator;
use super::description::{
    Block, Convolutions, Dense, Description, Middle, Pooling, Readout, pooled_for_value,
    pooled_with_maxima,
};
use super::kernels::{Lane, sized};
use super::layers::{PackedNorm, Stage, Workspace};
use super::prediction::Heads;
use super::product::Precision;
use super::stem::Stem;
use super::transformer::{PackedAttention, PackedFeedForward};
use super::{Encoder, Evaluator, Features, Prediction};

/// Packed weights, shared by all threads.
pub struct Network {
    name: String,
    assumes_suicide: bool,
    stem: Stem,
    blocks: Vec<PackedBlock>,
    /// The heads' first convolutions: the policy's, its pooling branch's, and the value's.
    heads: Stage,
    policy_pooling: PackedPooling,
    to_moves: Stage,
    to_ownership: Stage,
    readout: Readout,
}

enum PackedBlock {
    Convolutions(PackedConvolutions),
    Attention(PackedAttention),
    FeedForward(PackedFeedForward),
}

struct PackedConvolutions {
    /// Includes the convolution of a pooling branch, after the block's own channels.
    enter: Stage,
    pooling: Option<PackedPooling>,
    inner: Vec<PackedBlock>,
    leave: Stage,
}

struct PackedPooling {
    norm: PackedNorm,
    to_bias: Dense,
}

impl Network {
    /// Packs a network in the precision that is fastest on this kind of CPU.
    pub fn new(description: Description) -> Network {
        Network::with_precision(description, Precision::default())
    }

    /// Packs a network, freeing each block of the description as it goes.
    pub fn with_precision(description: Description, precision: Precision) -> Network {
        Network::pack(description, precision, None)
    }

    /// Packs a network whose blocks leave their 3x3 convolutions to `accelerator`.
    pub fn accelerated(description: Description, accelerator: Accelerator) -> Network {
        Network::pack(description, Precision::default(), Some(accelerator))
    }

    fn pack(
        description: Description,
        precision: Precision,
        accelerator: Option<Accelerator>,
    ) -> Network {
        let Description {
            name,
            assumes_suicide,
            stem,
            global,
            blocks,
            tip,
            policy,
            value,
            readout,
        } = description;
        Network {
            name,
            assumes_suicide,
            stem: Stem::new(&stem, global),
            blocks: PackedBlock::all(blocks, precision, accelerator),
            heads: Stage::new(&tip, &[&policy.conv, &policy.pooling.conv, &value.conv], precision),
            policy_pooling: PackedPooling::new(policy.pooling),
            to_moves: Stage::new(&policy.norm, &[&policy.to_moves], Precision::F32),
            to_ownership: Stage::new(&value.norm, &[&value.to_ownership], Precision::F32),
            readout,
        }
    }

    /// The name in the network's file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The version of its file's format.
    pub(crate) fn format(&self) -> usize {
        self.readout.format
    }

    /// An encoder of the features that this network expects.
    pub fn encoder(&self) -> Encoder {
        Encoder::new(self.assumes_suicide)
    }

    /// The multiplications for each point of the board: a measure of its cost on any machine.
    pub fn cost(&self) -> usize {
        self.blocks.iter().map(PackedBlock::cost).sum::<usize>() + self.heads.cost()
    }
}

impl PackedBlock {
    fn all(
        blocks: Vec<Block>,
        precision: Precision,
        accelerator: Option<Accelerator>,
    ) -> Vec<PackedBlock> {
        let pack = |block| match block {
            Block::Convolutions(block) => {
                PackedBlock::Convolutions(PackedConvolutions::new(*block, precision, accelerator))
            }
            Block::Attention(block) => {
                PackedBlock::Attention(PackedAttention::new(&block, precision))
            }
            Block::FeedForward(block) => {
                PackedBlock::FeedForward(PackedFeedForward::new(&block.pruned(), precision))
            }
        };
        blocks.into_iter().map(pack).collect()
    }

    fn cost(&self) -> usize {
        match self {
            PackedBlock::Convolutions(block) => block.cost(),
            PackedBlock::Attention(block) => block.cost(),
            PackedBlock::FeedForward(block) => block.cost(),
        }
    }

    fn run<S: Simd>(&self, simd: S, trunk: &mut [Lane], scratch: &mut Scratch) {
        let mut buffer = scratch.spare.pop().unwrap_or_default();
        match self {
            PackedBlock::Convolutions(block) => block.run(simd, trunk, &mut buffer, scratch),
            PackedBlock::Attention(block) => {
                block.run(simd, trunk, &mut buffer, &mut scratch.space)
            }
            PackedBlock::FeedForward(block) => {
                block.run(simd, trunk, &mut buffer, &mut scratch.space)
            }
        }
        scratch.spare.push(buffer);
    }
}

impl PackedConvolutions {
    fn new(
        block: Convolutions,
        precision: Precision,
        accelerator: Option<Accelerator>,
    ) -> PackedConvolutions {
        let Convolutions { norm_in, conv_in, middle, norm_out, conv_out } = block;
        let stage = |convs: &[_]| Stage::accelerated(&norm_in, convs, precision, accelerator);
        let enter = match &middle {
            Middle::Pooling(pooling) => stage(&[&conv_in, &pooling.conv]),
            _ => stage(&[&conv_in]),
        };
        let (pooling, inner) = match middle {
            Middle::Nothing => (None, Vec::new()),
            Middle::Pooling(pooling) => (Some(PackedPooling::new(pooling)), Vec::new()),
            Middle::Blocks(inner) => (None, PackedBlock::all(inner, precision, accelerator)),
        };
        PackedConvolutions {
            enter,
            pooling,
            inner,
            leave: Stage::accelerated(&norm_out, &[&conv_out], precision, accelerator),
        }
    }

    fn cost(&self) -> usize {
        self.enter.cost()
            + self.inner.iter().map(PackedBlock::cost).sum::<usize>()
            + self.leave.cost()
    }

    fn run<S: Simd>(
        &self,
        simd: S,
        trunk: &mut [Lane],
        buffer: &mut Vec<Lane>,
        scratch: &mut Scratch,
    ) {
        let area = scratch.space.area();
        let middle = sized(buffer, self.enter.output_lanes * area);
        self.enter.run(simd, (trunk, &[]), middle, false, &mut scratch.space);
        for block in &self.inner {
            block.run(simd, middle, scratch);
        }
        let (main, branch) = middle.split_at(self.leave.norm.lanes() * area);
        let shift = self.pooling.as_ref().map(|pool| pool.run(simd, branch, &mut scratch.space).1);
        self.leave.run(simd, (main, &shift.unwrap_or_default()), trunk, true, &mut scratch.space);
    }
}

impl PackedPooling {
    fn new(pooling: Pooling) -> PackedPooling {
        PackedPooling { norm: PackedNorm::new(&pooling.norm), to_bias: pooling.to_bias }
    }

    /// The pooled features, and the bias that they give.
    fn run<S: Simd>(
        &self,
        simd: S,
        input: &[Lane],
        space: &mut Workspace,
    ) -> (Vec<f32>, Vec<Lane>) {
        simd.vectorize(
            #[inline(always)]
            || {
                let [means, maxima] = self.norm.pool(simd, input, space);
                let pooled = pooled_with_maxima(&means, &maxima, space.size());
                let bias = Lane::split(&self.to_bias.apply(&pooled)).collect();
                (pooled, bias)
            },
        )
    }
}

/// Tensors for one size of board, kept from one evaluation to the next.
struct Scratch {
    space: Workspace,
    /// The stem's output before any position is added.
    empty_board: Vec<Lane>,
    /// Buffers not in use; each level of nesting borrows one.
    spare: Vec<Vec<Lane>>,
}

/// Runs a [`Network`] on one thread.
pub struct Runner {
    network: Arc<Network>,
    level: Level,
    scratch: Option<Scratch>,
}

impl Runner {
    /// Uses the best vector instructions that this CPU has.
    pub fn new(network: Arc<Network>) -> Runner {
        Runner::with_level(network, Level::new())
    }

    /// Uses these vector instructions.
    pub fn with_level(network: Arc<Network>, level: Level) -> Runner {
        Runner { network, level, scratch: None }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, features: &Features) -> Prediction {
        let (network, size, area) = (&*self.network, features.size, features.size.area());
        self.scratch.take_if(|scratch| scratch.space.size() != size);
        let scratch = self.scratch.get_or_insert_with(|| {
            let mut space = Workspace::new(size);
            let empty_board = network.stem.empty_board(simd, &mut space);
            Scratch { space, empty_board, spare: Vec::new() }
        });

        let mut trunk_buffer = scratch.spare.pop().unwrap_or_default();
        let trunk = sized(&mut trunk_buffer, network.stem.lanes * area);
        trunk.copy_from_slice(&scratch.empty_board);
        let inputs = (&features.spatial[..], &features.global[..]);
        network.stem.add_position(simd, inputs, trunk, &mut scratch.space);
        for block in &network.blocks {
            block.run(simd, trunk, scratch);
        }

        let mut heads_buffer = scratch.spare.pop().unwrap_or_default();
        let heads = sized(&mut heads_buffer, network.heads.output_lanes * area);
        let space = &mut scratch.space;
        network.heads.run(simd, (trunk, &[]), heads, false, space);
        let (moves, rest) = heads.split_at(network.to_moves.norm.lanes() * area);
        let (branch, values) = rest.split_at(network.policy_pooling.norm.lanes() * area);
        let (policy_pooled, shift) = network.policy_pooling.run(simd, branch, space);
        let [value_means, _] = network.to_ownership.norm.pool(simd, values, space);
        let mut first_channel = |stage: &Stage, input| {
            stage.run(simd, input, &mut trunk[..area], false, space);
            trunk[..area].iter().map(|lane| lane.0[0]).collect()
        };
        let heads = Heads {
            policy_logits: first_channel(&network.to_moves, (moves, &shift)),
            policy_pooled,
            ownership_logits: first_channel(&network.to_ownership, (values, &[])),
            value_pooled: pooled_for_value(&value_means, size),
        };
        scratch.spare.extend([heads_buffer, trunk_buffer]);
        network.readout.predict(heads, features)
    }
}

impl Evaluator for Runner {
    fn evaluate(&mut self, features: &Features) -> Prediction {
        dispatch!(self.level, simd => self.run(simd, features))
    }
}
