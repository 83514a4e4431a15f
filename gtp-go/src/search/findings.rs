//! What a search has found: the moves in order, their lines, and who owns each point.

use common::go::{Move, Size};

use super::MoveSet;
use super::evaluation::Evaluation;
use super::node::Node;
use super::params::LEAST_SHARE;
use super::tree::Tree;
use crate::net::Symmetry;

/// Below this part of the visits, a node's own ownership stands for all that lies under it. That
/// bounds the work however large the tree is.
const LEAST_OWNERSHIP_SHARE: f32 = 0.002;

/// A legal move at the root, with its results from the view of the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// The network's probability for it.
    pub prior: f32,
    /// The visits that began with it.
    pub visits: u32,
    /// From 0 to 1; a draw counts half.
    pub win_rate: f32,
    /// In points.
    pub lead: f32,
    /// The final score that the network's own play would reach.
    pub score: f32,
    /// Its standard deviation.
    pub score_deviation: f32,
    /// What the search maximises: mostly the win rate, from -1 to 1, and some of the score.
    pub utility: f32,
    /// How far below that the true utility may still lie.
    pub doubt: f32,
    /// The visits, each counted by how sure its evaluation is.
    pub weight: f32,
}

/// Each point's expected owner in reading order, from -1 for Black to 1 for White.
#[derive(Clone, Debug, PartialEq)]
pub struct Ownership {
    /// Over all visits.
    pub means: Vec<f32>,
    /// How much the visits disagree.
    pub deviations: Vec<f32>,
}

/// What a search has found so far.
#[derive(Clone, Copy)]
pub struct Findings<'a>(pub(super) &'a Tree);

impl<'a> Findings<'a> {
    /// The board's size.
    pub fn size(self) -> Size {
        self.0.size
    }

    /// The visits at the root.
    pub fn visits(self) -> u32 {
        self.0.visits()
    }

    /// The legal moves among `allowed`: the one to play, then the others by their visits. Those
    /// without visits show the root's values.
    pub fn candidates(self, allowed: MoveSet) -> Vec<Candidate> {
        let edges = self.0.edges(self.0.root()).filter(|&(mv, ..)| allowed.contains(mv));
        let mut candidates: Vec<_> =
            edges.map(|(mv, prior, child)| self.candidate(mv, prior, child)).collect();
        candidates
            .sort_by(|a, b| b.weight.total_cmp(&a.weight).then(b.utility.total_cmp(&a.utility)));
        let heaviest = candidates.first().map_or(0.0, |first| first.weight);
        let rivals =
            candidates.iter().take_while(|c| c.visits > 1 && c.weight >= LEAST_SHARE * heaviest);
        let upside_down = |candidate: &Candidate| candidate.doubt - candidate.utility;
        let safest =
            rivals.enumerate().min_by(|(_, a), (_, b)| upside_down(a).total_cmp(&upside_down(b)));
        if let Some((rank, _)) = safest {
            candidates[..=rank].rotate_right(1);
        }
        candidates
    }

    /// The results of all visits together, in the form of a pass that no visit has tried.
    pub fn overall(self) -> Candidate {
        self.candidate(Move::Pass, 1.0, None)
    }

    /// The moves that the position's symmetry makes as good as `mv`, that one first, each with
    /// the symmetry that gives it. The search tries only one of them.
    pub fn twins(self, mv: Move) -> Vec<(Move, Symmetry)> {
        let mut twins: Vec<(Move, Symmetry)> = Vec::new();
        for &symmetry in &self.0.symmetries {
            let image = symmetry.move_image(self.0.size, mv);
            if twins.iter().all(|&(twin, _)| twin != image) {
                twins.push((image, symmetry));
            }
        }
        twins
    }

    /// `mv` and the most visited moves after it, each with its visits.
    pub fn line(self, mv: Move) -> Vec<(Move, u32)> {
        let mut node = self.after(mv);
        let mut line = vec![(mv, node.map_or(0, |node| node.visits))];
        while let Some(parent) = node {
            let next =
                self.0.visited(parent).min_by_key(|(.., child)| std::cmp::Reverse(child.visits));
            line.extend(next.map(|(mv, _, child)| (mv, child.visits)));
            node = next.map(|(.., child)| child);
        }
        line
    }

    /// The ownership after `mv`, or without one or before its first visit, of the root.
    pub fn ownership(self, mv: Option<Move>) -> Ownership {
        let top = mv.and_then(|mv| self.after(mv)).unwrap_or(self.0.root());
        let (mut means, mut squares) =
            (vec![0.0; self.0.size.area()], vec![0.0; self.0.size.area()]);
        let mut pending = vec![top];
        while let Some(node) = pending.pop() {
            let share = |visits: u32| visits as f32 / top.visits as f32;
            let mut visits = node.visits;
            if share(visits) >= LEAST_OWNERSHIP_SHARE {
                let large = |child: &&Node| share(child.visits) >= LEAST_OWNERSHIP_SHARE / 2.0;
                for child in self.0.visited(node).map(|(.., child)| child).filter(large) {
                    visits -= child.visits;
                    pending.push(child);
                }
            }
            let owners =
                node.evaluation.as_ref().map_or(&[][..], |evaluation| &evaluation.ownership);
            for ((mean, square), &owner) in means.iter_mut().zip(&mut squares).zip(owners) {
                let owner = f32::from(owner) / Evaluation::OWNED;
                *mean += share(visits) * owner;
                *square += share(visits) * owner * owner;
            }
        }
        let deviation = |(mean, square): (&f32, f32)| (square - mean * mean).max(0.0).sqrt();
        Ownership { deviations: means.iter().zip(squares).map(deviation).collect(), means }
    }

    /// The memory that the tree takes.
    pub fn bytes(self) -> usize {
        self.0.bytes()
    }

    /// Whether the move to play among `allowed` would stay the most visited even if another got
    /// all the visits `to_come`.
    pub(super) fn is_decided(self, allowed: MoveSet, to_come: f32) -> bool {
        let (mut first, mut second) = (0, 0);
        for (.., child) in self.0.visited(self.0.root()).filter(|&(mv, ..)| allowed.contains(mv)) {
            (first, second) = (first.max(child.visits), second.max(first.min(child.visits)));
        }
        (first - second) as f32 > to_come && self.candidates(allowed)[0].visits == first
    }

    pub(super) fn after(self, mv: Move) -> Option<&'a Node> {
        self.0.visited(self.0.root()).find(|&(own, ..)| own == mv).map(|(.., child)| child)
    }

    fn candidate(self, mv: Move, prior: f32, child: Option<&Node>) -> Candidate {
        let (stats, sign) = (child.unwrap_or(self.0.root()).stats, self.0.to_move.white_sign());
        Candidate {
            mv,
            prior,
            visits: child.map_or(0, |child| child.visits),
            win_rate: ((1.0 + sign * stats.outcome) / 2.0).clamp(0.0, 1.0),
            lead: sign * stats.lead,
            score: sign * stats.score,
            score_deviation: stats.score_deviation(),
            utility: sign * stats.utility,
            doubt: stats.doubt(),
            weight: child.map_or(0.0, |child| child.stats.weight),
        }
    }
}
