//! The order of things in KataGo's network files, formats 8 to 17.
//!
//! Every layer is read knowing how many channels reach it, so a [`Description`] that comes out
//! of here can be run without further checks.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::ops::RangeInclusive;
use std::path::Path;

use super::description::{
    Activation, Attention, Block, Conv, Convolutions, Dense, Description, FeedForward, Middle,
    Norm, PolicyHead, Pooling, Readout, Rms, Units, ValueHead,
};
use super::features::{GLOBAL_FEATURES, SPATIAL_FEATURES};
use super::kernels::LANES;
use super::reader::{ModelError, Reader};

const FORMATS: RangeInclusive<usize> = 8..=17;
const CHANNELS: RangeInclusive<usize> = 1..=4096;
const MAX_BLOCKS: usize = 4096;
const MAX_HEADS: usize = 256;
const MAX_NESTING: usize = 4;
const STEM_WIDTHS: &[usize] = &[1, 3, 5, 7, 9];
const WIDTHS: &[usize] = &[1, 3];

type Result<T> = std::result::Result<T, ModelError>;

impl Description {
    /// The network inside the program.
    pub fn built_in() -> Description {
        Description::read(&include_bytes!("../../data/network.bin.gz")[..])
            .expect("the tests load the built-in network")
    }

    /// Reads a `.bin.gz` or `.txt.gz` file, or either without the compression.
    pub fn open(path: &Path) -> Result<Description> {
        Description::read(BufReader::new(File::open(path).map_err(ModelError::Io)?))
    }

    /// Reads such a file's bytes.
    pub fn read(source: impl BufRead) -> Result<Description> {
        let mut reader = Reader::new(source)?;
        let header = reader.parse("a name").and_then(|name| Ok((name, reader.parse("a format")?)));
        let (name, format) = header.map_err(|error| match error {
            ModelError::Damaged { .. } => ModelError::NotANetwork,
            other => other,
        })?;
        if !FORMATS.contains(&format) {
            return Err(ModelError::Format(format));
        }
        Parser { reader, format, blocks_left: MAX_BLOCKS }.network(name)
    }
}

struct Parser<'a> {
    reader: Reader<'a>,
    format: usize,
    blocks_left: usize,
}

impl Parser<'_> {
    fn network(mut self, name: String) -> Result<Description> {
        self.exactly("the number of spatial inputs", SPATIAL_FEATURES)?;
        self.exactly("the number of global inputs", GLOBAL_FEATURES)?;
        let units = self.units()?;
        let mut assumes_suicide = false;
        if self.format >= 15 {
            self.unused(1, "a player profile as input (it imitates human play)")?;
            assumes_suicide = self.flag()?;
            self.unused(6, "an option from a later format")?;
        }

        self.reader.enter_layer()?;
        let block_count = self.reader.count("the number of blocks", 1..=MAX_BLOCKS)?;
        let channels = self.reader.count("the number of channels", CHANNELS)?;
        for _ in 0..4 {
            self.reader.parse::<usize>("a number of channels")?; // each block repeats its own
        }
        let mut rms_at_tip = false;
        if self.format >= 15 {
            rms_at_tip = self.reader.count("the kind of the trunk's last norm", 0..=1)? == 1;
            self.unused(5, "a kind of trunk from a later format")?;
        }
        let stem = self.conv(STEM_WIDTHS, SPATIAL_FEATURES, Some(channels))?;
        let global = self.matrix(GLOBAL_FEATURES, Some(channels))?;
        let blocks = self.blocks(block_count, channels, 0)?;
        let tip = if rms_at_tip { self.tip_rms_norm(channels)? } else { self.norm(channels)? };

        let (policy, to_pass) = self.policy_head(channels)?;
        let (value, readout) = self.value_head(channels, to_pass, units)?;
        self.reader.finish()?;
        Ok(Description { name, assumes_suicide, stem, global, blocks, tip, policy, value, readout })
    }

    fn units(&mut self) -> Result<Units> {
        let mut values = [20.0, 20.0, 20.0, 20.0, 40.0, 0.25, 30.0];
        if self.format >= 13 {
            for value in &mut values {
                *value = self.positive("a multiplier")?;
            }
        }
        let [_, score_mean, score_deviation, lead, time_left, outcome_error, score_error] = values;
        Ok(Units { score_mean, score_deviation, lead, time_left, outcome_error, score_error })
    }

    fn blocks(&mut self, count: usize, channels: usize, depth: usize) -> Result<Vec<Block>> {
        if count > self.blocks_left || depth > MAX_NESTING {
            let limit = format!("over {MAX_BLOCKS} blocks or {MAX_NESTING} levels of nesting");
            return Err(ModelError::Unsupported(limit));
        }
        self.blocks_left -= count;
        (0..count).map(|_| self.block(channels, depth)).collect()
    }

    fn block(&mut self, channels: usize, depth: usize) -> Result<Block> {
        let kind: String = self.reader.parse("a kind of block")?;
        self.reader.enter_layer()?;
        let nested = match kind.as_str() {
            "ordinary_block" | "gpool_block" => None,
            "nested_bottleneck_block" => {
                Some(self.reader.count("the number of blocks", 1..=MAX_BLOCKS)?)
            }
            "transformer_attention_block" => return self.attention(channels),
            "transformer_ffn_block" => return self.feed_forward(channels),
            _ => return Err(self.reader.damaged(format!("unknown kind of block {kind:?}"))),
        };
        let norm_in = self.norm(channels)?;
        let conv_in = self.conv(WIDTHS, channels, None)?;
        let middle = match nested {
            Some(count) => Middle::Blocks(self.blocks(count, conv_in.outputs, depth + 1)?),
            None if kind == "gpool_block" => Middle::Pooling(self.pooling(&conv_in)?),
            None => Middle::Nothing,
        };
        let norm_out = self.norm(conv_in.outputs)?;
        let conv_out = self.conv(WIDTHS, conv_in.outputs, Some(channels))?;
        Ok(Block::Convolutions(Box::new(Convolutions {
            norm_in,
            conv_in,
            middle,
            norm_out,
            conv_out,
        })))
    }

    fn attention(&mut self, channels: usize) -> Result<Block> {
        let heads = self.reader.count("the number of heads", 1..=MAX_HEADS)?;
        let key_heads = self.reader.count("the number of key heads", 1..=heads)?;
        let widths = 1..=CHANNELS.end() / heads;
        let key_width = self.reader.count("the width of a key", widths.clone())?;
        let value_width = self.reader.count("the width of a value", widths)?;
        let (rotary, learnt) = (self.flag()?, self.flag()?);
        if heads % key_heads != 0 || (rotary && key_width % 2 == 1) {
            let cause = format!("{heads} heads cannot share {key_heads} keys of width {key_width}");
            return Err(self.reader.damaged(cause));
        }
        // Packing pads each head to whole lanes.
        self.reader.charge(heads * 6 * LANES * channels.next_multiple_of(LANES))?;
        let norm = self.rms_norm(channels)?;
        let queries = self.projection(channels, heads * key_width)?;
        let keys = self.projection(channels, key_heads * key_width)?;
        let values = self.projection(channels, key_heads * value_width)?;
        let merge = self.projection(heads * value_width, channels)?;
        let frequencies =
            if rotary { self.frequencies(key_heads, key_width / 2, learnt)? } else { Vec::new() };
        let attention = Attention {
            norm,
            heads,
            key_heads,
            key_width,
            value_width,
            queries,
            keys,
            values,
            merge,
            frequencies,
        };
        Ok(Block::Attention(Box::new(attention)))
    }

    fn frequencies(
        &mut self,
        key_heads: usize,
        pairs: usize,
        learnt: bool,
    ) -> Result<Vec<[f32; 2]>> {
        self.reader.enter_layer()?;
        if learnt {
            self.exactly("the number of key heads", key_heads)?;
            self.exactly("the number of pairs", pairs)?;
            self.exactly("the number of axes", 2)?;
            return Ok(self.reader.floats(key_heads * pairs * 2)?.as_chunks().0.to_vec());
        }
        // Half of the pairs follow the row and the rest the column, each ever more slowly.
        let base = self.positive("the base of the frequencies")?;
        let frequency = |step: usize| base.powf(-2.0 * step as f32 / pairs as f32);
        let pair = |index: usize| match index.checked_sub(pairs / 2) {
            None => [0.0, frequency(index)],
            Some(step) => [frequency(step), 0.0],
        };
        Ok((0..key_heads).flat_map(|_| (0..pairs).map(pair)).collect())
    }

    fn feed_forward(&mut self, channels: usize) -> Result<Block> {
        self.exactly("the number of channels", channels)?;
        let width = self.reader.count("the number of hidden channels", CHANNELS)?;
        if !self.flag()? {
            // The format names no activation for it, and KataGo does not run it either.
            return Err(ModelError::Unsupported("a feed-forward block without a gate".to_owned()));
        }
        let norm = self.rms_norm(channels)?;
        let (hidden, gate) = (self.projection(channels, width)?, self.projection(channels, width)?);
        let merge = self.projection(width, channels)?;
        Ok(Block::FeedForward(Box::new(FeedForward { norm, hidden, gate, merge })))
    }

    /// A matrix that is applied at every point.
    fn projection(&mut self, inputs: usize, outputs: usize) -> Result<Conv> {
        self.reader.enter_layer()?;
        self.shape(inputs, Some(outputs))?;
        self.kernel(1, inputs, outputs)
    }

    fn rms_norm(&mut self, channels: usize) -> Result<Norm> {
        let rms = Some(Rms { epsilon: self.norm_header(channels)?, over_board: false });
        Ok(Norm { rms, scale: self.reader.floats(channels)?, ..Norm::identity(channels) })
    }

    fn tip_rms_norm(&mut self, channels: usize) -> Result<Norm> {
        let rms = Some(Rms { epsilon: self.norm_header(channels)?, over_board: self.flag()? });
        self.unused(1, "a normalisation of groups of channels")?;
        let (scale, bias) = (self.reader.floats(channels)?, self.reader.floats(channels)?);
        Ok(Norm { rms, scale, bias, activation: self.activation()? })
    }

    /// Returns the epsilon.
    fn norm_header(&mut self, channels: usize) -> Result<f32> {
        self.reader.enter_layer()?;
        self.exactly("the number of channels", channels)?;
        self.positive("an epsilon")
    }

    /// The branch that runs beside `main`.
    fn pooling(&mut self, main: &Conv) -> Result<Pooling> {
        let conv = self.conv(&[main.width], main.inputs, None)?;
        let norm = self.norm(conv.outputs)?;
        let to_bias = self.matrix(3 * conv.outputs, Some(main.outputs))?;
        Ok(Pooling { conv, norm, to_bias })
    }

    fn policy_head(&mut self, channels: usize) -> Result<(PolicyHead, Vec<Dense>)> {
        self.reader.enter_layer()?;
        let policies = match self.format {
            ..12 => 1,
            12..16 => 2,
            16 => 4,
            17.. => self.reader.count("the number of policies", 2..=4)?,
        };
        self.head_options()?;
        let conv = self.conv(&[1], channels, None)?;
        let pooling = self.pooling(&conv)?;
        let norm = self.norm(conv.outputs)?;
        let to_moves = self.conv(&[1], conv.outputs, Some(policies))?;
        let pooled = 3 * pooling.conv.outputs;
        let to_pass = if self.format >= 15 {
            let hidden = self.hidden_layer(pooled)?;
            let last = self.matrix(hidden.outputs(), Some(policies))?;
            vec![hidden, last]
        } else {
            vec![self.matrix(pooled, Some(policies))?]
        };
        Ok((PolicyHead { conv, pooling, norm, to_moves }, to_pass))
    }

    fn value_head(
        &mut self,
        channels: usize,
        to_pass: Vec<Dense>,
        units: Units,
    ) -> Result<(ValueHead, Readout)> {
        let format = self.format;
        self.reader.enter_layer()?;
        self.head_options()?;
        let conv = self.conv(&[1], channels, None)?;
        let norm = self.norm(conv.outputs)?;
        let hidden = self.hidden_layer(3 * conv.outputs)?;
        let to_outcome = self.matrix_and_bias(hidden.outputs(), Some(3))?;
        let scores = if format >= 9 { 6 } else { 4 };
        let to_scores = self.matrix_and_bias(hidden.outputs(), Some(scores))?;
        let to_ownership = self.conv(&[1], conv.outputs, Some(1))?;
        let readout = Readout { format, to_pass, hidden, to_outcome, to_scores, units };
        Ok((ValueHead { conv, norm, to_ownership }, readout))
    }

    fn head_options(&mut self) -> Result<()> {
        self.unused(if self.format >= 17 { 3 } else { 0 }, "a kind of head from a later format")
    }

    fn conv(&mut self, widths: &[usize], inputs: usize, outputs: Option<usize>) -> Result<Conv> {
        self.reader.enter_layer()?;
        let height: usize = self.reader.parse("a kernel's height")?;
        let width: usize = self.reader.parse("a kernel's width")?;
        let outputs = self.shape(inputs, outputs)?;
        let dilation: [usize; 2] =
            [self.reader.parse("a dilation")?, self.reader.parse("a dilation")?];
        if height != width || !widths.contains(&width) || dilation != [1, 1] {
            let kind = format!("a {height}x{width} convolution with dilation {dilation:?}");
            return Err(ModelError::Unsupported(kind));
        }
        self.kernel(width, inputs, outputs)
    }

    fn kernel(&mut self, width: usize, inputs: usize, outputs: usize) -> Result<Conv> {
        // Packing pads the channels, so that is the size that must stay within the limit.
        let taps = width * width;
        self.reader
            .charge(taps * inputs.next_multiple_of(LANES) * outputs.next_multiple_of(LANES))?;
        Ok(Conv { width, inputs, outputs, weights: self.reader.floats(taps * inputs * outputs)? })
    }

    fn norm(&mut self, channels: usize) -> Result<Norm> {
        let epsilon = self.norm_header(channels)?;
        let (has_scale, has_bias) = (self.flag()?, self.flag()?);
        let mean = self.reader.floats(channels)?;
        let variance = self.reader.floats(channels)?;
        let mut scale = if has_scale { self.reader.floats(channels)? } else { vec![1.0; channels] };
        let mut bias = if has_bias { self.reader.floats(channels)? } else { vec![0.0; channels] };
        for channel in 0..channels {
            scale[channel] /= (variance[channel] + epsilon).sqrt();
            bias[channel] -= scale[channel] * mean[channel];
        }
        if !scale.iter().chain(&bias).all(|value| value.is_finite()) {
            return Err(self.reader.damaged("its statistics give no finite normalisation"));
        }
        Ok(Norm { rms: None, scale, bias, activation: self.activation()? })
    }

    fn activation(&mut self) -> Result<Activation> {
        self.reader.enter_layer()?;
        if self.format < 11 {
            return Ok(Activation::Relu);
        }
        match self.reader.parse::<String>("an activation")?.as_str() {
            "ACTIVATION_IDENTITY" => Ok(Activation::Identity),
            "ACTIVATION_RELU" => Ok(Activation::Relu),
            "ACTIVATION_MISH" => Ok(Activation::Mish),
            "ACTIVATION_SILU" => Ok(Activation::Silu),
            other => Err(self.reader.damaged(format!("unknown activation {other:?}"))),
        }
    }

    fn matrix(&mut self, inputs: usize, outputs: Option<usize>) -> Result<Dense> {
        self.reader.enter_layer()?;
        let outputs = self.shape(inputs, outputs)?;
        self.reader.charge(inputs * outputs)?;
        let weights = self.reader.floats(inputs * outputs)?;
        Ok(Dense { weights, bias: vec![0.0; outputs], activation: Activation::Identity })
    }

    fn matrix_and_bias(&mut self, inputs: usize, outputs: Option<usize>) -> Result<Dense> {
        let matrix = self.matrix(inputs, outputs)?;
        self.reader.enter_layer()?;
        self.exactly("the number of biases", matrix.outputs())?;
        Ok(Dense { bias: self.reader.floats(matrix.outputs())?, ..matrix })
    }

    fn hidden_layer(&mut self, inputs: usize) -> Result<Dense> {
        let layer = self.matrix_and_bias(inputs, None)?;
        Ok(Dense { activation: self.activation()?, ..layer })
    }

    /// Reads a layer's numbers of inputs and outputs, and returns the second.
    fn shape(&mut self, inputs: usize, outputs: Option<usize>) -> Result<usize> {
        self.exactly("the number of inputs", inputs)?;
        self.reader.count("the number of outputs", outputs.map_or(CHANNELS, |count| count..=count))
    }

    fn exactly(&mut self, what: &str, count: usize) -> Result<()> {
        self.reader.count(what, count..=count).map(drop)
    }

    fn flag(&mut self) -> Result<bool> {
        Ok(self.reader.count("a flag", 0..=1)? == 1)
    }

    fn positive(&mut self, what: &str) -> Result<f32> {
        match self.reader.parse::<f32>(what)? {
            value if value > 0.0 && value.is_finite() => Ok(value),
            value => Err(self.reader.damaged(format!("{what} is {value}, not a positive number"))),
        }
    }

    /// Reads fields that are zero unless the network needs `feature`.
    fn unused(&mut self, fields: usize, feature: &str) -> Result<()> {
        for _ in 0..fields {
            if self.reader.parse::<i64>("an option")? != 0 {
                return Err(ModelError::Unsupported(feature.to_owned()));
            }
        }
        Ok(())
    }
}
