//! The tree's nodes, and their storage.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use common::go::Move;

use super::bias::{Errors, Pattern};
use super::evaluation::Evaluation;
use super::stats::Stats;

/// Freeing more nodes than this would keep a user waiting.
const MOST_FREED_AT_ONCE: usize = 20_000;
/// Freeing holds up the allocator, so the command that dropped them gets to answer first.
const FREEING_DELAY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Node {
    /// `None` until the first visit has come back.
    pub evaluation: Option<Arc<Evaluation>>,
    /// For the evaluation's first moves. They always lie after their parent.
    pub children: Vec<usize>,
    pub stats: Stats,
    pub visits: u32,
    /// The visits that ended here: one, or all of them if the game is over.
    pub own_visits: u32,
    /// Visits on their way through here. Each counts as a loss, to send other threads elsewhere.
    pub in_flight: u32,
    /// The utility of the evaluation alone.
    pub own_utility: f32,
    /// What the node has added to its pattern.
    pub bias: Option<(Pattern, Errors)>,
}

impl Node {
    pub fn moves(&self) -> &[(Move, f32)] {
        self.evaluation.as_ref().map_or(&[], |evaluation| &evaluation.moves)
    }
}

/// Nodes that, if they are many, are freed on a thread of their own.
pub struct Nodes(pub Vec<Node>);

impl Drop for Nodes {
    fn drop(&mut self) {
        if self.len() > MOST_FREED_AT_ONCE {
            let nodes = std::mem::take(&mut self.0);
            // If no thread can be had, they are freed here, with the closure.
            drop(thread::Builder::new().spawn(move || {
                thread::sleep(FREEING_DELAY);
                drop(nodes);
            }));
        }
    }
}

impl Deref for Nodes {
    type Target = Vec<Node>;

    fn deref(&self) -> &Vec<Node> {
        &self.0
    }
}

impl DerefMut for Nodes {
    fn deref_mut(&mut self) -> &mut Vec<Node> {
        &mut self.0
    }
}
