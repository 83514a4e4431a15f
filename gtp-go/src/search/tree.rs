//! The search tree: its nodes, the way down by PUCT, and the way back up.

use std::sync::Arc;

use common::Color;
use common::go::{Move, Size};

use super::evaluation::{Evaluation, Value};
use super::params::{
    EXPLORATION, EXPLORATION_BASE, EXPLORATION_GROWTH, FIRST_PLAY_REDUCTION,
    ROOT_FIRST_PLAY_REDUCTION,
};
use super::{Candidate, MoveSet};

const ROOT: usize = 0;

/// Sums over a node's visits, from White's view.
#[derive(Clone, Copy, Default)]
struct Totals {
    visits: u32,
    utility: f64,
    outcome: f64,
    lead: f64,
    score: f64,
}

impl Totals {
    fn of(value: Value, utility: f32, visits: u32) -> Totals {
        let sum = |x: f32| f64::from(x) * f64::from(visits);
        let Value { outcome, lead, score, .. } = value;
        Totals {
            visits,
            utility: sum(utility),
            outcome: sum(outcome),
            lead: sum(lead),
            score: sum(score),
        }
    }

    fn add(&mut self, other: Totals) {
        self.visits += other.visits;
        self.utility += other.utility;
        self.outcome += other.outcome;
        self.lead += other.lead;
        self.score += other.score;
    }

    fn mean(&self, sum: f64) -> f32 {
        (sum / f64::from(self.visits.max(1))) as f32
    }
}

#[derive(Default)]
struct Node {
    /// `None` until the first visit has come back.
    evaluation: Option<Arc<Evaluation>>,
    /// One for each of the evaluation's first moves. They always lie after their parent.
    children: Vec<usize>,
    totals: Totals,
    /// The visits that ended here: one, or all of them if the game is over.
    own_visits: u32,
    /// Visits on their way through here. Each counts as a loss, to send other threads elsewhere.
    in_flight: u32,
}

impl Node {
    fn moves(&self) -> &[(Move, f32)] {
        self.evaluation.as_ref().map_or(&[], |evaluation| &evaluation.moves)
    }
}

/// The way from the root to a leaf.
#[derive(Default)]
pub struct Path {
    nodes: Vec<usize>,
    pub moves: Vec<Move>,
}

pub struct Tree {
    nodes: Vec<Node>,
    size: Size,
    to_move: Color,
    /// The score expected at the root.
    centre: f32,
    evaluation_bytes: usize,
}

impl Tree {
    /// A tree whose root has had its one visit.
    pub fn new(evaluation: Arc<Evaluation>, size: Size, to_move: Color) -> Tree {
        let totals = Totals::of(evaluation.value, 0.0, 1);
        let root = Node { evaluation: Some(evaluation), totals, own_visits: 1, ..Node::default() };
        Tree::from_nodes(vec![root], size, to_move)
    }

    /// What lies below `mv`, if the search has been there and the game goes on.
    pub fn into_subtree(mut self, mv: Move) -> Option<Tree> {
        let (_, child) = self.root_children().find(|&((own, _), _)| own == mv)?;
        let mut kept = vec![std::mem::take(&mut self.nodes[child])];
        let mut next = 0;
        while next < kept.len() {
            for rank in 0..kept[next].children.len() {
                let renumbered = kept.len();
                let old = std::mem::replace(&mut kept[next].children[rank], renumbered);
                kept.push(std::mem::take(&mut self.nodes[old]));
            }
            next += 1;
        }
        let playable = !kept[ROOT].moves().is_empty();
        playable.then(|| Tree::from_nodes(kept, self.size, self.to_move.opponent()))
    }

    /// Centres the utility on the new root's score, which means summing everything again.
    fn from_nodes(nodes: Vec<Node>, size: Size, to_move: Color) -> Tree {
        let root = nodes[ROOT].totals;
        let mut tree =
            Tree { nodes, size, to_move, centre: root.mean(root.score), evaluation_bytes: 0 };
        for index in (0..tree.nodes.len()).rev() {
            let node = &tree.nodes[index];
            let Some(evaluation) = &node.evaluation else { continue };
            let mut totals = tree.totals(evaluation.value, node.own_visits);
            node.children.iter().for_each(|&child| totals.add(tree.nodes[child].totals));
            tree.evaluation_bytes += evaluation.bytes();
            tree.nodes[index].totals = totals;
        }
        // Any of the root's moves may be asked for, not only the likeliest so far.
        while tree.nodes[ROOT].children.len() < tree.nodes[ROOT].moves().len() {
            tree.add_child(ROOT);
        }
        tree
    }

    /// The root's visits.
    pub fn visits(&self) -> u32 {
        self.nodes[ROOT].totals.visits
    }

    /// The visits that have not come back yet.
    pub fn in_flight(&self) -> u32 {
        self.nodes[ROOT].in_flight
    }

    /// The memory that the tree takes, with room for its vectors' growth.
    pub fn bytes(&self) -> usize {
        self.evaluation_bytes + 2 * self.nodes.len() * (size_of::<Node>() + size_of::<usize>())
    }

    /// Starts a visit with one of the moves `allowed`. It must be ended with [`Tree::back_up`].
    ///
    /// Returns false, and starts nothing, if other threads are evaluating every leaf on offer.
    pub fn descend(&mut self, allowed: MoveSet, path: &mut Path) -> bool {
        path.moves.clear();
        path.nodes.clear();
        path.nodes.push(ROOT);
        let (mut index, mut color) = (ROOT, self.to_move);
        while !self.nodes[index].moves().is_empty() {
            let Some(rank) = self.select(index, color, allowed) else { return false };
            if rank == self.nodes[index].children.len() {
                self.add_child(index);
            }
            path.moves.push(self.nodes[index].moves()[rank].0);
            (index, color) = (self.nodes[index].children[rank], color.opponent());
            path.nodes.push(index);
        }
        path.nodes.iter().for_each(|&index| self.nodes[index].in_flight += 1);
        true
    }

    /// Ends a visit with its leaf's evaluation.
    pub fn back_up(&mut self, path: &Path, evaluation: Arc<Evaluation>) {
        let leaf = &mut self.nodes[path.nodes[path.moves.len()]];
        if leaf.evaluation.is_none() {
            self.evaluation_bytes += evaluation.bytes();
        }
        leaf.own_visits += 1;
        let value = leaf.evaluation.get_or_insert(evaluation).value;
        let visit = self.totals(value, 1);
        for &index in &path.nodes {
            self.nodes[index].in_flight -= 1;
            self.nodes[index].totals.add(visit);
        }
    }

    /// The rank of the move with the best sum of results and promise.
    fn select(&self, index: usize, color: Color, allowed: MoveSet) -> Option<usize> {
        let (node, sign) = (&self.nodes[index], color.white_sign());
        let untried = Node::default();
        let children = node.children.iter().map(|&child| &self.nodes[child]).chain([&untried]);
        let options = node.moves().iter().zip(children);

        let tried = options.clone().filter(|(_, child)| child.totals.visits > 0);
        let tried_prior: f32 = tried.map(|((_, prior), _)| prior).sum();
        let reduction =
            if index == ROOT { ROOT_FIRST_PLAY_REDUCTION } else { FIRST_PLAY_REDUCTION };
        let first_play =
            sign * node.totals.mean(node.totals.utility) - reduction * tried_prior.sqrt();
        let visits = (node.totals.visits + node.in_flight) as f32;
        let exploration = (EXPLORATION + EXPLORATION_GROWTH * (visits / EXPLORATION_BASE).ln_1p())
            * visits.sqrt();

        let mut best = None;
        for (rank, (&(mv, prior), child)) in options.enumerate() {
            let weight = (child.totals.visits + child.in_flight) as f32;
            let result = match (child.totals.visits, child.in_flight) {
                _ if index == ROOT && !allowed.contains(mv) => continue,
                (0, 0) => first_play,
                (0, _) => continue,
                (_, losses) => (sign * child.totals.utility as f32 - losses as f32) / weight,
            };
            let urgency = result + exploration * prior / (1.0 + weight);
            if best.is_none_or(|(_, most)| urgency > most) {
                best = Some((rank, urgency));
            }
        }
        best.map(|(rank, _)| rank)
    }

    /// The root's moves, most visited first; ties go to the better result, then the prior.
    /// A move without visits shows the root's values.
    pub fn candidates(&self) -> Vec<Candidate> {
        let sign = self.to_move.white_sign();
        let candidate = |((mv, prior), child): ((Move, f32), usize)| {
            let visits = self.nodes[child].totals.visits;
            let totals = self.nodes[if visits > 0 { child } else { ROOT }].totals;
            Candidate {
                mv,
                prior,
                visits,
                win_rate: (1.0 + sign * totals.mean(totals.outcome)) / 2.0,
                lead: sign * totals.mean(totals.lead),
                utility: sign * totals.mean(totals.utility),
            }
        };
        let mut candidates: Vec<Candidate> = self.root_children().map(candidate).collect();
        candidates.sort_by(|a, b| b.visits.cmp(&a.visits).then(b.utility.total_cmp(&a.utility)));
        candidates
    }

    /// The mean over all visits of each point's owner, in reading order, with White positive.
    pub fn ownership(&self) -> Vec<f32> {
        let mut means = vec![0.0; self.size.area()];
        for node in &self.nodes {
            let Some(evaluation) = &node.evaluation else { continue };
            let weight = node.own_visits as f32 / self.visits() as f32 / Evaluation::OWNED;
            for (mean, &owner) in means.iter_mut().zip(&evaluation.ownership) {
                *mean += weight * f32::from(owner);
            }
        }
        means
    }

    fn root_children(&self) -> impl Iterator<Item = ((Move, f32), usize)> {
        let root = &self.nodes[ROOT];
        root.moves().iter().copied().zip(root.children.iter().copied())
    }

    fn add_child(&mut self, parent: usize) {
        let child = self.nodes.len();
        self.nodes[parent].children.push(child);
        self.nodes.push(Node::default());
    }

    fn totals(&self, value: Value, visits: u32) -> Totals {
        Totals::of(value, value.utility(self.centre, self.size.side()), visits)
    }
}
