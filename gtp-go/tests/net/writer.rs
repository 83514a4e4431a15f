//! Writes small networks with random weights and every kind of block, in any format.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// None is a multiple of 16, so that padding is tested too.
const TRUNK: usize = 20;
const MIDDLE: usize = 9;
const POOLED: usize = 18;

#[derive(Clone, Copy, PartialEq)]
enum Rotation {
    None,
    Fixed,
    Learnt,
}

pub struct Writer {
    bytes: Vec<u8>,
    format: usize,
    binary: bool,
    rng: Xoshiro256PlusPlus,
    activations: usize,
}

/// The uncompressed file. The text and the binary form have the same weights.
pub fn network(format: usize, binary: bool) -> Vec<u8> {
    with_tip(format, binary, (format >= 17).then_some(false))
}

/// With `Some`, the trunk ends in an RMS normalisation, over the whole board or at each point.
pub fn with_tip(format: usize, binary: bool, rms_over_board: Option<bool>) -> Vec<u8> {
    let rng = Xoshiro256PlusPlus::seed_from_u64(format as u64);
    let mut w = Writer { bytes: Vec::new(), format, binary, rng, activations: 0 };
    w.line(format!("random {format} 22 19"));
    w.line_from(13, "20 21 22 23 40 0.25 150");
    w.line_from(15, "0 0 0 0 0 0 0 0");
    let extra = if format >= 17 { 3 } else { 0 };
    w.line(format!("trunk {} {TRUNK} {MIDDLE} {MIDDLE} {POOLED} {POOLED}", 3 + extra));
    w.line_from(15, &format!("{} 0 0 0 0 0", u8::from(rms_over_board.is_some())));
    w.conv([5, 3, 1][format % 3], 22, TRUNK);
    w.matrix(19, TRUNK);
    w.block(TRUNK, false);
    w.block(TRUNK, true);
    if format >= 17 {
        w.attention(TRUNK, [4, 2, 34, 5], Rotation::Learnt);
        w.feed_forward(TRUNK);
        w.attention(TRUNK, [1, 1, 7, 18], Rotation::None);
    }
    w.line(format!("nested_bottleneck_block nested {}", 2 + extra));
    w.norm(TRUNK);
    w.conv(1, TRUNK, MIDDLE);
    w.block(MIDDLE, true);
    w.block(MIDDLE, false);
    if format >= 17 {
        w.attention(MIDDLE, [3, 1, 6, 4], Rotation::Fixed);
        w.attention(MIDDLE, [2, 2, 8, 8], Rotation::Fixed);
        w.feed_forward(MIDDLE);
    }
    w.norm(MIDDLE);
    w.conv(1, MIDDLE, TRUNK);
    if let Some(over_board) = rms_over_board {
        w.line(format!("tip {TRUNK} 0.001 {} 0", u8::from(over_board)));
        w.floats(TRUNK, 1.0, 0.3);
        w.floats(TRUNK, 0.0, 0.3);
        w.activation();
    } else {
        w.norm(TRUNK);
    }

    let policies = [1, 2, 4][usize::from(format >= 12) + usize::from(format >= 16)];
    w.line("policy");
    w.line_from(17, "4 0 0 0");
    w.conv_with_pooling(1, TRUNK);
    w.norm(MIDDLE);
    w.conv(1, MIDDLE, policies);
    if format >= 15 {
        w.layer(3 * POOLED, MIDDLE);
        w.activation();
        w.matrix(MIDDLE, policies);
    } else {
        w.matrix(3 * POOLED, policies);
    }

    w.line("value");
    w.line_from(17, "0 0 0");
    w.conv(1, TRUNK, POOLED);
    w.norm(POOLED);
    w.layer(3 * POOLED, MIDDLE);
    w.activation();
    w.layer(MIDDLE, 3);
    w.layer(MIDDLE, if format >= 9 { 6 } else { 4 });
    w.conv(1, POOLED, 1);
    w.bytes
}

impl Writer {
    fn line(&mut self, text: impl AsRef<str>) {
        self.bytes.extend(text.as_ref().bytes().chain([b'\n']));
    }

    fn line_from(&mut self, format: usize, text: &str) {
        if self.format >= format {
            self.line(text);
        }
    }

    fn floats(&mut self, count: usize, middle: f32, radius: f32) {
        let values: Vec<f32> =
            (0..count).map(|_| middle + self.rng.random_range(-radius..radius)).collect();
        if self.binary {
            self.bytes.extend(b"@BIN@");
            self.bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
            self.line("");
        } else {
            self.line(values.iter().map(|value| format!("{value} ")).collect::<String>());
        }
    }

    fn conv(&mut self, width: usize, inputs: usize, outputs: usize) {
        self.line(format!("conv {width} {width} {inputs} {outputs} 1 1"));
        let fan_in = width * width * inputs;
        self.floats(fan_in * outputs, 0.0, 2.0 / (fan_in as f32).sqrt());
    }

    fn matrix(&mut self, inputs: usize, outputs: usize) {
        self.line(format!("matrix {inputs} {outputs}"));
        self.floats(inputs * outputs, 0.0, 1.0 / (inputs as f32).sqrt());
    }

    fn layer(&mut self, inputs: usize, outputs: usize) {
        self.matrix(inputs, outputs);
        self.line(format!("bias {outputs}"));
        self.floats(outputs, 0.0, 0.5);
    }

    fn norm(&mut self, channels: usize) {
        let (scale, bias): (bool, bool) = self.rng.random();
        self.line(format!("norm {channels} 0.001 {} {}", u8::from(scale), u8::from(bias)));
        for (present, middle) in [(true, 0.0), (true, 1.0), (scale, 1.0), (bias, 0.0)] {
            if present {
                self.floats(channels, middle, 0.3);
            }
        }
        self.activation();
    }

    fn activation(&mut self) {
        self.activations += 1;
        let kind = ["MISH", "RELU", "SILU", "IDENTITY"][self.activations % 4];
        self.line("activation");
        self.line_from(11, &format!("ACTIVATION_{kind}"));
    }

    fn conv_with_pooling(&mut self, width: usize, inputs: usize) {
        self.conv(width, inputs, MIDDLE);
        self.conv(width, inputs, POOLED);
        self.norm(POOLED);
        self.matrix(3 * POOLED, MIDDLE);
    }

    fn rms_norm(&mut self, channels: usize) {
        self.line(format!("rms {channels} 0.001"));
        self.floats(channels, 2.0, 0.5);
    }

    fn attention(
        &mut self,
        channels: usize,
        [heads, key_heads, key, value]: [usize; 4],
        rotation: Rotation,
    ) {
        let flags = [rotation != Rotation::None, rotation == Rotation::Learnt].map(u8::from);
        self.line(format!(
            "transformer_attention_block block {heads} {key_heads} {key} {value} {} {}",
            flags[0], flags[1]
        ));
        self.rms_norm(channels);
        for outputs in [heads * key, key_heads * key, key_heads * value] {
            self.matrix(channels, outputs);
        }
        self.matrix(heads * value, channels);
        match rotation {
            Rotation::None => {}
            Rotation::Fixed => self.line("theta 50"),
            Rotation::Learnt => {
                self.line(format!("frequencies {key_heads} {} 2", key / 2));
                self.floats(key_heads * key, 0.0, 1.0);
            }
        }
    }

    fn feed_forward(&mut self, channels: usize) {
        self.line(format!("transformer_ffn_block block {channels} {POOLED} 1"));
        self.rms_norm(channels);
        self.matrix(channels, POOLED);
        self.matrix(channels, POOLED);
        self.matrix(POOLED, channels);
    }

    fn block(&mut self, channels: usize, pooling: bool) {
        self.line(if pooling { "gpool_block block" } else { "ordinary_block block" });
        self.norm(channels);
        if pooling {
            self.conv_with_pooling(3, channels);
        } else {
            self.conv(3, channels, MIDDLE);
        }
        self.norm(MIDDLE);
        self.conv(3, MIDDLE, channels);
    }
}
