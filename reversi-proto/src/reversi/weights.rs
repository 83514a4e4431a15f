//! The fitted numbers: the evaluation's weights, and the errors that ProbCut expects.
//!
//! A file is `BOYIREV\0`, then little-endian `i16`: the format's version, the errors, and the
//! weights of each phase from the last. It is not compressed, so the built-in one is used where it
//! lies in the program and costs nothing at launch.

use std::borrow::Cow;

use super::errors::Errors;
use super::patterns::{self, OFFSETS, PHASES, TERMS, WEIGHTS};
use super::{DISC, Score};

const MAGIC: &[u8; 8] = b"BOYIREV\0";
const VERSION: i16 = 2;
const ERRORS_AT: usize = MAGIC.len() / 2 + 1;
const WEIGHTS_AT: usize = ERRORS_AT + 2 * Errors::STAGES;

/// Stored numbers count in this fraction of a disc.
const UNITS_PER_DISC: Score = 256;

/// Why some bytes are no weights.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// Another kind of file.
    #[error("not a file of Reversi weights")]
    Unrecognised,
    /// A format from another release.
    #[error("the weights have format {0}, but this program reads format {VERSION}")]
    Version(i16),
    /// The file is damaged.
    #[error("the file is cut short or too long")]
    Length,
}

/// An evaluation. Its bytes are those of its file.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights(Cow<'static, [[u8; 2]]>);

impl Weights {
    /// The weights inside the program.
    pub fn built_in() -> Weights {
        let bytes: &[u8] = include_bytes!("../../data/weights.bin");
        Weights(Cow::Borrowed(bytes.as_chunks().0))
            .checked(bytes.len())
            .expect("the tests load them")
    }

    /// Reads a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        Weights(Cow::Owned(bytes.as_chunks().0.to_vec())).checked(bytes.len())
    }

    /// Rounds weights that are given in discs, phase after phase. Any that are missing are zero.
    pub fn new(errors: &Errors, discs: impl IntoIterator<Item = f32>) -> Weights {
        let weights = discs.into_iter().chain(std::iter::repeat(0.0)).take(PHASES * WEIGHTS);
        let numbers = errors.midgame.into_iter().chain(errors.endgame).chain(weights);
        let rounded = numbers.map(|discs| (discs * UNITS_PER_DISC as f32).round() as i16);
        let words = [VERSION].into_iter().chain(rounded).map(i16::to_le_bytes);
        Weights(MAGIC.as_chunks().0.iter().copied().chain(words).collect())
    }

    /// The bytes of the file.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }

    /// The weights in discs, as [`Weights::new`] takes them.
    pub fn discs(&self) -> impl Iterator<Item = f32> {
        (WEIGHTS_AT..self.0.len()).map(|index| self.in_discs(index))
    }

    /// The errors, as [`Weights::new`] takes them.
    pub fn errors(&self) -> Errors {
        let from = |start: usize| std::array::from_fn(|stage| self.in_discs(start + stage));
        Errors { midgame: from(ERRORS_AT), endgame: from(ERRORS_AT + Errors::STAGES) }
    }

    /// The sum of the terms' weights. It always leaves room for a proven result to be better.
    #[inline(always)]
    pub(super) fn sum(&self, empties: u32, terms: &[u16; TERMS]) -> Score {
        let weights = &self.0[WEIGHTS_AT + patterns::phase(empties) * WEIGHTS..][..WEIGHTS];
        // In parts this short the loop is unrolled, and each table's offset becomes a constant.
        let sum = part::<0, 16>(weights, terms)
            + part::<16, 32>(weights, terms)
            + part::<32, 48>(weights, terms)
            + part::<48, 64>(weights, terms)
            + part::<64, TERMS>(weights, terms);
        (sum / (UNITS_PER_DISC / DISC)).clamp(-63 * DISC, 63 * DISC)
    }

    fn in_discs(&self, index: usize) -> f32 {
        f32::from(i16::from_le_bytes(self.0[index])) / UNITS_PER_DISC as f32
    }

    fn checked(self, length: usize) -> Result<Weights, WeightsError> {
        match self.0.get(ERRORS_AT - 1).map(|&version| i16::from_le_bytes(version)) {
            _ if !self.as_bytes().starts_with(MAGIC) => Err(WeightsError::Unrecognised),
            Some(version) if version != VERSION => Err(WeightsError::Version(version)),
            _ if length != 2 * (WEIGHTS_AT + PHASES * WEIGHTS) => Err(WeightsError::Length),
            _ => Ok(self),
        }
    }
}

#[inline(always)]
fn part<const FROM: usize, const TO: usize>(weights: &[[u8; 2]], terms: &[u16; TERMS]) -> Score {
    let mut sum = 0;
    for term in FROM..TO {
        sum += Score::from(i16::from_le_bytes(weights[OFFSETS[term] + usize::from(terms[term])]));
    }
    sum
}
