//! Learning within one search where the network errs (KataGo's "subtree value bias").
//!
//! A network that misjudges a local shape does so wherever in the tree the shape comes up. Once
//! searching below one such node has shown the error, the others can be corrected at once.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use common::Color;
use common::go::{Game, Points};

use super::params::{BIAS_FACTOR, BIAS_POWER};

/// The last two moves, and the stones near the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(u64);

impl Pattern {
    /// `None` after a pass, which has no place.
    pub fn of(game: &Game) -> Option<Pattern> {
        let mut moves = game.moves().rev();
        let (last, before) = (moves.next()?, moves.next());
        let near = (0..3).fold(Points::from(last.1.point()?), |near, _| near | near.adjacent());
        let stones = Color::BOTH.map(|color| game.board().stones(color) & near);
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        Some(Pattern(hasher.hash_one((last, before, stones, game.board().ko()))))
    }
}

/// A weighted sum of errors in utility, from White's view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    sum: f64,
    weight: f64,
}

impl Errors {
    /// One node's, if children of this weight found it to be `error` better than it seemed.
    pub fn of(error: f32, children_weight: f32) -> Errors {
        let weight = f64::from(children_weight.powf(BIAS_POWER));
        Errors { sum: f64::from(error) * weight, weight }
    }
}

/// The errors seen in each pattern.
#[derive(Default)]
pub struct Biases(HashMap<Pattern, Errors>);

impl Biases {
    /// Replaces what one node has added to a pattern.
    pub fn replace(&mut self, pattern: Pattern, old: Errors, new: Errors) {
        let errors = self.0.entry(pattern).or_default();
        errors.sum += new.sum - old.sum;
        errors.weight += new.weight - old.weight;
    }

    /// What to add to the network's utility in a pattern.
    pub fn correction(&self, pattern: Pattern) -> f32 {
        let errors = self.0.get(&pattern).filter(|errors| errors.weight > 1e-3);
        errors.map_or(0.0, |errors| BIAS_FACTOR * (errors.sum / errors.weight) as f32)
    }

    /// The memory that this takes, with room for its growth.
    pub fn bytes(&self) -> usize {
        2 * self.0.capacity() * size_of::<(Pattern, Errors)>()
    }
}
