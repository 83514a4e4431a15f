//! The search tree: its nodes, the way down by PUCT, and the way back up.

use std::sync::Arc;

use common::Color;
use common::go::{Move, Points, Size};

use super::bias::{Biases, Errors, Pattern};
use super::evaluation::Evaluation;
use super::node::{Node, Nodes};
use super::params::{
    EXPLORATION_BASE, MOST_WEIGHT, SCATTER_EFFECT, SCATTER_PRIOR, UNIT_ERROR, USUAL_SCATTER,
    UTILITY_RANGE,
};
use super::root::{Impression, Noise};
use super::stats::Stats;
use super::{MoveSet, Scope, Tuning};
use crate::net::Symmetry;

/// The root's index. As a child's, it means that the move has not been tried.
const ROOT: usize = 0;
const NODES_BETWEEN_CHECKS: usize = 4096;

/// The way from the root to a leaf.
#[derive(Default)]
pub struct Path {
    nodes: Vec<usize>,
    pub moves: Vec<Move>,
}

pub struct Tree {
    nodes: Nodes,
    pub size: Size,
    pub to_move: Color,
    /// Those of the root. Of the moves that they turn into each other, only one is searched.
    pub symmetries: Vec<Symmetry>,
    pub tuning: Tuning,
    /// Only if the root has had an evaluation of its own, under this tuning.
    pub impression: Option<Impression>,
    /// The score expected at the root.
    centre: f32,
    biases: Biases,
    evaluation_bytes: usize,
    scratch: Vec<(Stats, f32)>,
}

impl Tree {
    /// A tree whose root has had its one visit.
    pub fn new(evaluation: Arc<Evaluation>, size: Size, to_move: Color, tuning: Tuning) -> Tree {
        let stats = Stats::of(evaluation.value, 0.0, 1.0, 1);
        let root = Node {
            evaluation: Some(evaluation),
            stats,
            visits: 1,
            own_visits: 1,
            ..Node::default()
        };
        Tree::from_nodes(Nodes(vec![root]), &[to_move], size, tuning, &|| false)
            .expect("nothing gives up")
    }

    /// What lies below `mv`, if the search has been there and the game goes on. For a large tree
    /// this takes a while, so it asks now and then whether to `give_up`.
    pub fn into_subtree(mut self, mv: Move, give_up: &dyn Fn() -> bool) -> Option<Tree> {
        let rank = self.root().moves().iter().position(|&(own, _)| own == mv)?;
        let child = *self.root().children.get(rank).filter(|&&child| child != ROOT)?;
        let mut kept = Nodes(vec![std::mem::take(&mut self.nodes[child])]);
        let mut colors = vec![self.to_move.opponent()];
        let mut next = 0;
        while next < kept.len() {
            for rank in 0..kept[next].children.len() {
                if kept[next].children[rank] != ROOT {
                    let renumbered = kept.len();
                    let old = std::mem::replace(&mut kept[next].children[rank], renumbered);
                    kept.push(std::mem::take(&mut self.nodes[old]));
                    colors.push(colors[next].opponent());
                }
            }
            next += 1;
            if next % NODES_BETWEEN_CHECKS == 0 && give_up() {
                return None;
            }
        }
        if kept[ROOT].moves().is_empty() {
            return None;
        }
        Tree::from_nodes(kept, &colors, self.size, self.tuning, give_up)
    }

    /// Centres the utility on the new root's score, which means summing everything again. `colors`
    /// has each node's side to move.
    fn from_nodes(
        nodes: Nodes,
        colors: &[Color],
        size: Size,
        tuning: Tuning,
        give_up: &dyn Fn() -> bool,
    ) -> Option<Tree> {
        let mut tree = Tree {
            centre: nodes[ROOT].stats.score,
            nodes,
            size,
            to_move: colors[ROOT],
            symmetries: Vec::new(),
            tuning,
            impression: None,
            biases: Biases::default(),
            evaluation_bytes: 0,
            scratch: Vec::new(),
        };
        let is_stopped =
            |index: usize| (index + 1).is_multiple_of(NODES_BETWEEN_CHECKS) && give_up();
        for (index, node) in tree.nodes.iter_mut().enumerate() {
            if is_stopped(index) {
                return None;
            }
            let Some(evaluation) = &node.evaluation else { continue };
            node.own_utility =
                evaluation.value.utility(tuning.worth, tree.centre, size.mean_side());
            tree.evaluation_bytes += evaluation.bytes();
            if let Some((pattern, errors)) = node.bias {
                tree.biases.replace(pattern, Errors::default(), errors);
            }
        }
        for (index, &color) in colors.iter().enumerate().rev() {
            if is_stopped(index) {
                return None;
            }
            tree.recompute(index, color);
        }
        // Any of the root's moves may be asked for, not only the likely ones.
        tree.widen(ROOT);
        Some(tree)
    }

    /// Gives the root another evaluation, which lists every legal move. Its children stay.
    pub fn replace_root(&mut self, evaluation: Evaluation) {
        let root = &self.nodes[ROOT];
        let child_of = |&(mv, _): &(Move, f32)| {
            let mut known = root.moves().iter().zip(&root.children);
            known.find(|((own, _), _)| *own == mv).map_or(ROOT, |(_, &child)| child)
        };
        let mut children: Vec<usize> = evaluation.moves.iter().map(child_of).collect();
        children.truncate(children.iter().rposition(|&child| child != ROOT).map_or(0, |at| at + 1));
        let root = &mut self.nodes[ROOT];
        root.children = children;
        root.own_utility =
            evaluation.value.utility(self.tuning.worth, self.centre, self.size.mean_side());
        self.evaluation_bytes += evaluation.bytes();
        let old = root.evaluation.replace(Arc::new(evaluation));
        self.evaluation_bytes -= old.map_or(0, |old| old.bytes());
        self.recompute(ROOT, self.to_move);
    }

    /// Takes the root's symmetries, and returns the moves of `allowed` that are left to search.
    pub fn fold_symmetries(&mut self, mut symmetries: Vec<Symmetry>, allowed: MoveSet) -> MoveSet {
        if !self.tuning.folds_symmetries {
            symmetries.truncate(1);
        }
        let mut edges: Vec<_> = self.edges(self.root()).collect();
        edges.sort_by_key(|(_, _, child)| std::cmp::Reverse(child.map_or(0, |child| child.visits)));
        let mut twins = Points::NONE;
        for point in edges.iter().filter_map(|(mv, ..)| mv.point()) {
            if !twins.contains(point) {
                let images = symmetries.iter().map(|symmetry| symmetry.image(self.size, point));
                twins |= images.filter(|&image| image != point).collect();
            }
        }
        self.symmetries = symmetries;
        MoveSet { points: allowed.points - twins, ..allowed }
    }

    pub fn root(&self) -> &Node {
        &self.nodes[ROOT]
    }

    /// A node's moves, each with its prior and, once a visit has come back from it, its node.
    pub fn edges<'a>(
        &'a self,
        node: &'a Node,
    ) -> impl Iterator<Item = (Move, f32, Option<&'a Node>)> {
        node.moves().iter().enumerate().map(|(rank, &(mv, prior))| {
            (mv, prior, self.child(node, rank).filter(|child| child.visits > 0))
        })
    }

    /// The same for the visited moves alone.
    pub fn visited<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = (Move, f32, &'a Node)> {
        let tried = self.edges(node).take(node.children.len());
        tried.filter_map(|(mv, prior, child)| Some((mv, prior, child?)))
    }

    /// The root's visits.
    pub fn visits(&self) -> u32 {
        self.root().visits
    }

    /// The visits that have not come back yet.
    pub fn in_flight(&self) -> u32 {
        self.root().in_flight
    }

    /// The memory that the tree takes, with room for its vectors' growth.
    pub fn bytes(&self) -> usize {
        let nodes = 2 * self.nodes.len() * (size_of::<Node>() + size_of::<usize>());
        self.evaluation_bytes + nodes + self.biases.bytes()
    }

    /// Starts a visit within `scope`. It must be ended with [`Tree::back_up`].
    ///
    /// Returns false, and starts nothing, if other threads are evaluating every leaf on offer.
    pub fn descend(&mut self, scope: Scope<'_>, path: &mut Path) -> bool {
        path.moves.clear();
        path.nodes.clear();
        path.nodes.push(ROOT);
        let all = MoveSet { points: Points::all(self.size), pass: true };
        let (mut index, mut color, mut offered) = (ROOT, self.to_move, scope.root);
        while !self.nodes[index].moves().is_empty() {
            let mut allowed = offered.unbanned(scope.bans, color, path.moves.len());
            if index != ROOT && allowed != all {
                self.widen(index);
                allowed.pass |=
                    !self.nodes[index].moves().iter().any(|&(mv, _)| allowed.contains(mv));
            }
            let Some(rank) = self.select(index, color, allowed) else { return false };
            path.moves.push(self.nodes[index].moves()[rank].0);
            (index, color, offered) = (self.child_or_new(index, rank), color.opponent(), all);
            path.nodes.push(index);
        }
        path.nodes.iter().for_each(|&index| self.nodes[index].in_flight += 1);
        true
    }

    /// Ends a visit with its leaf's evaluation.
    pub fn back_up(&mut self, path: &Path, evaluation: Arc<Evaluation>, pattern: Option<Pattern>) {
        let leaf = &mut self.nodes[path.nodes[path.moves.len()]];
        if leaf.evaluation.is_none() {
            self.evaluation_bytes += evaluation.bytes();
            leaf.own_utility =
                evaluation.value.utility(self.tuning.worth, self.centre, self.size.mean_side());
            leaf.bias = pattern.map(|pattern| (pattern, Errors::default()));
            leaf.evaluation = Some(evaluation);
        }
        leaf.own_visits += 1;
        for (depth, &index) in path.nodes.iter().enumerate().rev() {
            self.nodes[index].in_flight -= 1;
            self.nodes[index].visits += 1;
            self.recompute(
                index,
                if depth % 2 == 0 { self.to_move } else { self.to_move.opponent() },
            );
        }
    }

    /// Sets a node's results from its children's and its own evaluation.
    fn recompute(&mut self, index: usize, color: Color) {
        let mut children = std::mem::take(&mut self.scratch);
        children.clear();
        children
            .extend(self.visited(&self.nodes[index]).map(|(_, prior, child)| (child.stats, prior)));
        let mut stats = Stats::of_children(&mut children, color.white_sign());
        self.scratch = children;

        let Some(evaluation) = &self.nodes[index].evaluation else { return };
        let (value, weight) = (evaluation.value, self.weight_of(evaluation));
        let node = &mut self.nodes[index];
        let mut utility = node.own_utility;
        if let Some((pattern, errors)) = &mut node.bias {
            if stats.weight > 0.0 {
                let new = Errors::of(stats.utility - utility, stats.weight);
                self.biases.replace(*pattern, std::mem::replace(errors, new), new);
            }
            utility += self.biases.correction(*pattern);
        }
        let own = Stats::of(value, utility, weight, node.own_visits);
        stats.add(&own, own.weight);
        node.stats = stats;
    }

    /// The rank of the move with the best sum of results and promise.
    fn select(&self, index: usize, color: Color, allowed: MoveSet) -> Option<usize> {
        let (node, sign) = (&self.nodes[index], color.white_sign());
        let (mut tried_prior, mut tried_weight) = (0.0, 0.01);
        for (_, prior, child) in self.visited(node) {
            (tried_prior, tried_weight) = (tried_prior + prior, tried_weight + child.stats.weight);
        }
        // Until the likely moves are tried, the node's own evaluation says more than they do.
        let trust = f32::min(tried_prior * tried_prior, 1.0);
        let tuning = &self.tuning;
        let (reduction, mut noise) = match index {
            ROOT => (
                tuning.root_first_play_reduction,
                Noise::new(tuning.root_noise, node.visits + node.in_flight),
            ),
            _ => (tuning.first_play_reduction, None),
        };
        let first_play = sign * (trust * node.stats.utility + (1.0 - trust) * node.own_utility)
            - reduction * tried_prior.sqrt();
        let exploration = self.exploration(node, tried_weight);

        let mut best = None;
        for (rank, &(mv, prior)) in node.moves().iter().enumerate() {
            let (result, weight) = match self.child(node, rank) {
                _ if !allowed.contains(mv) => continue,
                Some(&Node { stats, in_flight, visits: 1.., .. }) => {
                    let (losses, weight) = (in_flight as f32, stats.weight + in_flight as f32);
                    (
                        (sign * stats.utility * stats.weight - UTILITY_RANGE * losses) / weight,
                        weight,
                    )
                }
                Some(Node { in_flight: 1.., .. }) => continue,
                _ => (first_play, 0.0),
            };
            let (result, prior) = noise.as_mut().map_or((result, prior), |n| n.blur(result, prior));
            let urgency = result + exploration * prior / (1.0 + weight);
            if best.is_none_or(|(_, most)| urgency > most) {
                best = Some((rank, urgency));
            }
            if rank >= node.children.len() {
                break; // the rest are untried too, and less likely
            }
        }
        best.map(|(rank, _)| rank)
    }

    /// What a prior of 1 adds to an untried move's urgency, at a node whose children weigh this much.
    pub fn exploration(&self, node: &Node, tried_weight: f32) -> f32 {
        let growth = self.tuning.exploration_growth * (tried_weight / EXPLORATION_BASE).ln_1p();
        (self.tuning.exploration + growth)
            * tried_weight.sqrt()
            * (1.0 + SCATTER_EFFECT * (scatter(&node.stats) / USUAL_SCATTER - 1.0))
    }

    /// What one visit's evaluation weighs.
    pub fn weight_of(&self, evaluation: &Evaluation) -> f32 {
        // Exact results have no error, but weigh more only beside a network that knows its own.
        let weighs = self.root().evaluation.as_ref().is_some_and(|root| root.error.is_some());
        match evaluation.error {
            Some(error) if weighs => UNIT_ERROR / (error + UNIT_ERROR / MOST_WEIGHT),
            _ => 1.0,
        }
    }

    fn child(&self, node: &Node, rank: usize) -> Option<&Node> {
        node.children.get(rank).filter(|&&child| child != ROOT).map(|&child| &self.nodes[child])
    }

    fn child_or_new(&mut self, parent: usize, rank: usize) -> usize {
        if self.child(&self.nodes[parent], rank).is_none() {
            let (new, children) = (self.nodes.len(), &mut self.nodes[parent].children);
            children.resize(children.len().max(rank + 1), ROOT);
            children[rank] = new;
            self.nodes.push(Node::default());
        }
        self.nodes[parent].children[rank]
    }

    fn widen(&mut self, index: usize) {
        if let Some(evaluation) = &mut self.nodes[index].evaluation
            && let Some(wide) = evaluation.widened()
        {
            self.evaluation_bytes += wide.bytes() - evaluation.bytes();
            *evaluation = Arc::new(wide);
        }
    }
}

/// The standard deviation of a node's utilities, drawn towards the usual one while they are few.
fn scatter(stats: &Stats) -> f32 {
    let seen = (stats.weight - 1.0).max(0.0);
    let squares = stats.utility_variance() * stats.weight + USUAL_SCATTER.powi(2) * SCATTER_PRIOR;
    (squares / (seen + SCATTER_PRIOR)).sqrt()
}
