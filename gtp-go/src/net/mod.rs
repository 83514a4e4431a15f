//! KataGo's networks: their files, their inputs, and running them on a CPU.
//!
//! A file is read into a [`Description`], which [`Plain`] evaluates as it stands. A [`Network`] is
//! the same weights packed for speed; each thread runs it through its own [`Runner`].

pub mod accelerator;
mod description;
mod features;
mod format;
mod kernels;
mod ladder;
mod layers;
mod multiply;
mod network;
mod plain;
mod prediction;
mod product;
mod reader;
mod stem;
mod stub;
mod symmetry;
mod transformer;
mod transforms;
mod winograd;

pub use description::Description;
pub use features::{Encoder, Features, GLOBAL_FEATURES, Passes, largest_komi};
pub use network::{Network, Runner};
pub use plain::Plain;
pub use prediction::Prediction;
pub use product::Precision;
pub use reader::ModelError;
pub use stub::Stub;
pub use symmetry::Symmetry;

/// Turns a position's features into a network's opinion of it.
pub trait Evaluator: Send {
    /// Evaluates the features as they are.
    fn evaluate(&mut self, features: &Features) -> Prediction;

    /// Shows the network a turned or mirrored board, and turns its answer back.
    fn evaluate_under(&mut self, symmetry: Symmetry, features: &Features) -> Prediction {
        let size = features.size;
        let spatial = symmetry.apply(size, &features.spatial);
        let mut prediction = self.evaluate(&Features { spatial, ..*features });
        prediction.policy_logits = symmetry.undo(size, &prediction.policy_logits);
        prediction.ownership = symmetry.undo(size, &prediction.ownership);
        prediction
    }
}
