//! The fitted numbers: the evaluation's weights, and the errors that ProbCut expects.
//!
//! A file is `BOYIREV\0`, then little-endian `i16`: the format's version, the errors, and the tables
//! of each phase from the last. That is format 2; in format 3 a [`Network`] follows. It is not
//! compressed, so the built-in tables are used where they lie in the program.

use std::borrow::Cow;
use std::sync::Arc;

use super::errors::Errors;
use super::network::Network;
use super::patterns::{self, OFFSETS, PHASES, TERMS, WEIGHTS};
use super::{DISC, Score};

const MAGIC: &[u8; 8] = b"BOYIREV\0";
const TABLES_ALONE: i16 = 2;
const WITH_NETWORK: i16 = 3;
const ERRORS_AT: usize = MAGIC.len() / 2 + 1;
const WEIGHTS_AT: usize = ERRORS_AT + 2 * Errors::STAGES;
const NETWORK_AT: usize = WEIGHTS_AT + PHASES * WEIGHTS;

/// Stored numbers count in this fraction of a disc.
const UNITS_PER_DISC: Score = 256;

/// Why some bytes are no weights.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// Another kind of file.
    #[error("not a file of Reversi weights")]
    Unrecognised,
    /// A format from another release.
    #[error("the weights have format {0}, but this program reads formats 2 and 3")]
    Version(i16),
    /// The file is damaged.
    #[error("the file is cut short or too long")]
    Length,
}

/// An evaluation. Its bytes are those of its file.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights {
    words: Cow<'static, [[u8; 2]]>,
    /// A copy of the file's last part, where vector instructions read it fastest.
    network: Option<Arc<Network>>,
}

impl Weights {
    /// The weights inside the program.
    pub fn built_in() -> Weights {
        let bytes: &[u8] = include_bytes!("../../data/weights.bin");
        Weights::parse(Cow::Borrowed(bytes.as_chunks().0), bytes.len())
            .expect("the tests load them")
    }

    /// Reads a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        Weights::parse(Cow::Owned(bytes.as_chunks().0.to_vec()), bytes.len())
    }

    /// Tables alone, from weights in discs, phase after phase. Any that are missing are zero.
    pub fn new(errors: &Errors, discs: impl IntoIterator<Item = f32>) -> Weights {
        let weights = discs.into_iter().chain(std::iter::repeat(0.0)).take(PHASES * WEIGHTS);
        let numbers = errors.midgame.into_iter().chain(errors.endgame).chain(weights);
        let rounded = numbers.map(|discs| (discs * UNITS_PER_DISC as f32).round() as i16);
        let words = [TABLES_ALONE].into_iter().chain(rounded).map(i16::to_le_bytes);
        Weights { words: MAGIC.as_chunks().0.iter().copied().chain(words).collect(), network: None }
    }

    /// The same tables and errors, with this network.
    pub fn with_network(&self, network: &Network) -> Weights {
        let mut words = self.words[..NETWORK_AT].to_vec();
        words[ERRORS_AT - 1] = WITH_NETWORK.to_le_bytes();
        words.extend(network.to_bytes().as_chunks().0);
        let length = 2 * words.len();
        Weights::parse(words.into(), length).expect("it has the format's length")
    }

    /// The same tables and network, with these errors.
    pub fn with_errors(&self, errors: &Errors) -> Weights {
        self.with_tables(errors, self.discs())
    }

    /// The same network, over these errors and tables, as [`Weights::new`] takes them.
    pub fn with_tables(&self, errors: &Errors, discs: impl IntoIterator<Item = f32>) -> Weights {
        let tables = Weights::new(errors, discs);
        self.network().map(|network| tables.with_network(network)).unwrap_or(tables)
    }

    /// The network, unless these are tables alone.
    #[inline(always)]
    pub fn network(&self) -> Option<&Network> {
        self.network.as_deref()
    }

    /// The bytes of the file.
    pub fn as_bytes(&self) -> &[u8] {
        self.words.as_flattened()
    }

    /// The tables' weights in discs, as [`Weights::new`] takes them.
    pub fn discs(&self) -> impl Iterator<Item = f32> {
        (WEIGHTS_AT..NETWORK_AT).map(|index| self.in_discs(index))
    }

    /// The errors, as [`Weights::new`] takes them.
    pub fn errors(&self) -> Errors {
        let from = |start: usize| std::array::from_fn(|stage| self.in_discs(start + stage));
        Errors { midgame: from(ERRORS_AT), endgame: from(ERRORS_AT + Errors::STAGES) }
    }

    /// The sum of the terms' weights. It always leaves room for a proven result to be better.
    #[inline(always)]
    pub(super) fn sum(&self, empties: u32, terms: &[u16; TERMS]) -> Score {
        let weights = &self.words[WEIGHTS_AT + patterns::phase(empties) * WEIGHTS..][..WEIGHTS];
        // In parts this short the loop is unrolled, and each table's offset becomes a constant.
        let sum = part::<0, 16>(weights, terms)
            + part::<16, 32>(weights, terms)
            + part::<32, 48>(weights, terms)
            + part::<48, 64>(weights, terms)
            + part::<64, TERMS>(weights, terms);
        (sum / (UNITS_PER_DISC / DISC)).clamp(-63 * DISC, 63 * DISC)
    }

    fn in_discs(&self, index: usize) -> f32 {
        f32::from(i16::from_le_bytes(self.words[index])) / UNITS_PER_DISC as f32
    }

    /// `length` is the file's, which may have had an odd byte after its words.
    fn parse(words: Cow<'static, [[u8; 2]]>, length: usize) -> Result<Weights, WeightsError> {
        let network_length = match words.get(ERRORS_AT - 1).map(|&word| i16::from_le_bytes(word)) {
            _ if !words.as_flattened().starts_with(MAGIC) => {
                return Err(WeightsError::Unrecognised);
            }
            Some(TABLES_ALONE) | None => 0,
            Some(WITH_NETWORK) => Network::BYTES,
            Some(version) => return Err(WeightsError::Version(version)),
        };
        if length != 2 * NETWORK_AT + network_length {
            return Err(WeightsError::Length);
        }
        let rest = words[NETWORK_AT..].as_flattened();
        let network = (!rest.is_empty()).then(|| Arc::new(Network::from_bytes(rest)));
        Ok(Weights { words, network })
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
