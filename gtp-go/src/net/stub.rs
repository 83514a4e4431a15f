//! A stand-in for a network, for testing the search by itself.

use std::hash::{DefaultHasher, Hash, Hasher};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Evaluator, Features, Prediction};

/// Gives arbitrary opinions that depend on the position alone. Unlike a network's, they are
/// the same with every CPU's vector instructions.
pub struct Stub;

impl Evaluator for Stub {
    fn evaluate(&mut self, features: &Features) -> Prediction {
        let mut hasher = DefaultHasher::new();
        features.spatial.hash(&mut hasher);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(hasher.finish());
        let (area, win) = (features.size.area(), rng.random_range(0.4..0.6));
        Prediction {
            policy_logits: (0..area).map(|_| rng.random_range(-2.0..2.0)).collect(),
            ownership: vec![0.0; area],
            win,
            loss: 1.0 - win,
            score_deviation: 10.0,
            ..Prediction::default()
        }
    }
}
