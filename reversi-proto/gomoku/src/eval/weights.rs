//! The network's weights, and their file.

use std::sync::{Arc, OnceLock};

use bytemuck::{Pod, Zeroable};
use common::Color;
use common::games::gomoku::Rule;

use super::Network;
use crate::lines::{SHAPE_PAIRS, VIEWS};

/// The numbers that describe a point, as one side sees it.
pub const CHANNELS: usize = 16;
/// Those of both sides.
pub const WIDTH: usize = 2 * CHANNELS;
/// The units of the hidden layer.
pub const HIDDEN: usize = 32;
/// The features of lines are kept in pages of this many.
const PAGE: usize = 256;
const PAGES: usize = (2 * VIEWS + SHAPE_PAIRS).div_ceil(PAGE);
/// The strongest threats that a side can have, none included.
pub const LEVELS: usize = 8;
/// Distances are told apart below this.
pub const FAR: usize = 8;

const MAGIC: &[u8] = b"Boyi Gomoku weights 3\n";
/// A file has each weight in 16 bits, in this part of 1.
const STEPS: f32 = 2048.0;

/// The weights of one side: how it sees a point, and how it judges when it is to move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Side {
    /// What each feature of a line adds to a point.
    pub lines: [[[f32; CHANNELS]; PAGE]; PAGES],
    /// What each feature adds to the gate through which a point's channels reach the line's sum.
    pub gates: [[[f32; CHANNELS]; PAGE]; PAGES],
    /// What each feature adds to a move's interest in the line's sum, the mover's channels first.
    pub interests: [[[f32; WIDTH]; PAGE]; PAGES],
    /// From the sum over the points, the mover's channels first, to the hidden layer.
    pub pooled: [[f32; HIDDEN]; WIDTH],
    /// The same from the squares of the lines' sums.
    pub squared: [[f32; HIDDEN]; WIDTH],
    /// The hidden layer's bias, by both sides' strongest threats.
    pub threats: [[f32; HIDDEN]; LEVELS * LEVELS],
    /// From the hidden layer to the value.
    pub value: [f32; HIDDEN],
    /// From the hidden layer to the taste: what each of a point's channels adds to its rating.
    pub taste: [[f32; WIDTH]; HIDDEN],
    /// The taste's bias.
    pub usual_taste: [f32; WIDTH],
    /// What is added to a rating for the distances from the last two moves, and from the edges.
    pub distances: [[f32; FAR * FAR]; 3],
}

/// Bytes that hold no weights.
#[derive(Debug, thiserror::Error)]
#[error("it is not a file of Gomoku weights in format 3")]
pub struct BadWeights;

/// The weights for every rule.
#[derive(Clone)]
pub struct Weights {
    sides: Arc<[Side]>,
    networks: [OnceLock<Arc<Network>>; Rule::ALL.len()],
}

impl Weights {
    /// One side serves both colours, except in Renju, which has one for each.
    pub const SIDES: usize = 3;

    /// Which of the sides a colour uses.
    #[inline]
    pub fn side(rule: Rule, color: Color) -> usize {
        if rule == Rule::Renju { 1 + color as usize } else { 0 }
    }

    /// Takes [`Weights::SIDES`] sides, and rounds them as a file would.
    pub fn new(sides: &[Side]) -> Weights {
        Weights::from_bytes(&encode(sides)).expect("there are so many sides")
    }

    /// The weights that come with the program. They were fitted to its own games.
    pub fn built_in() -> Weights {
        Weights::from_bytes(include_bytes!("../../data/weights.bin"))
            .expect("they are in this format")
    }

    /// Reads a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, BadWeights> {
        let length = Weights::SIDES * size_of::<Side>() / 2;
        let body =
            bytes.strip_prefix(MAGIC).filter(|body| body.len() == length).ok_or(BadWeights)?;
        let weight = |&pair| f32::from(i16::from_le_bytes(pair)) / STEPS;
        let weights: Vec<f32> = body.as_chunks().0.iter().map(weight).collect();
        Ok(Weights { sides: bytemuck::cast_slice(&weights).into(), networks: Default::default() })
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&self.sides)
    }

    /// The weights of each side.
    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    pub(crate) fn network(&self, rule: Rule) -> Arc<Network> {
        Arc::clone(
            self.networks[rule as usize].get_or_init(|| Arc::new(Network::new(&self.sides, rule))),
        )
    }
}

fn encode(sides: &[Side]) -> Vec<u8> {
    let weights = bytemuck::cast_slice::<Side, f32>(sides).iter();
    let bytes = weights.flat_map(|weight| ((weight * STEPS).round() as i16).to_le_bytes());
    MAGIC.iter().copied().chain(bytes).collect()
}
