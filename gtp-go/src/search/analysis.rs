//! A search's findings as a client gets them. GTP and the JSON protocol each only word this.

use common::Color;
use common::go::{Move, Points};

use super::node::Node;
use super::root::{own_results, results_in_hindsight};
use super::stats::Stats;
use super::{Candidate, Findings, MoveSet};
use crate::net::Symmetry;

/// Which of the two boards of ownership are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct WantedOwners {
    pub means: bool,
    pub deviations: bool,
}

/// What a client wants in an [`Analysis`].
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// The moves that may be listed.
    pub moves: MoveSet,
    /// Moves without visits fill the list up to this length.
    pub least_moves: usize,
    pub most_moves: usize,
    /// The most moves in a line after its first.
    pub line_length: Option<usize>,
    /// Whose view all values take; without one, that of the side to move.
    pub view: Option<Color>,
    pub root_owners: WantedOwners,
    pub move_owners: WantedOwners,
}

/// How the game stands, in the view that was asked for.
#[derive(Clone, Copy, Debug)]
pub struct Values {
    pub visits: u32,
    pub weight: f32,
    pub win_rate: f32,
    pub lead: f32,
    pub score: f32,
    pub score_deviation: f32,
    pub utility: f32,
    /// The chance that a long cycle voids the game.
    pub no_result: f32,
}

/// Each point's owner in reading order, with 1 for the side whose view it is.
#[derive(Clone, Debug, Default)]
pub struct Owners {
    pub means: Option<Vec<f32>>,
    pub deviations: Option<Vec<f32>>,
}

/// One of the root's moves.
#[derive(Clone, Debug)]
pub struct MoveAnalysis {
    pub mv: Move,
    /// The move that was searched in its place, being the same by symmetry.
    pub twin_of: Option<Move>,
    /// Whether it is the move to play, or as good by symmetry.
    pub is_best: bool,
    pub prior: f32,
    pub values: Values,
    /// The win rate and the utility, if things are as bad for the mover as they may still be.
    pub cautious_win_rate: f32,
    pub cautious_utility: f32,
    /// The move and the expected ones after it, each with its visits.
    pub line: Vec<(Move, u32)>,
    pub owners: Owners,
}

/// All that is reported of a position.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The best first.
    pub moves: Vec<MoveAnalysis>,
    pub root: Values,
    pub owners: Owners,
    /// The network's own opinion of the root.
    pub raw: Values,
    /// Its doubts, as in [`Prediction`](crate::net::Prediction).
    pub uncertainty: Option<[f32; 3]>,
    /// For each point in reading order and then the pass, with `None` for an illegal move. It is
    /// empty unless the search was tuned to keep the whole policy.
    pub policy: Vec<Option<f32>>,
}

impl Analysis {
    pub fn new(findings: Findings<'_>, wanted: &Wanted) -> Analysis {
        let (tree, root) = (findings.0, findings.0.root());
        let view =
            View { findings, wanted, sign: wanted.view.unwrap_or(tree.to_move).white_sign() };
        let impression = tree.impression.as_ref();
        Analysis {
            moves: view.moves(),
            root: Values {
                weight: root.stats.weight,
                ..view.values(&results_in_hindsight(tree), root.visits)
            },
            owners: view.owners(None, wanted.root_owners),
            raw: view.values(&own_results(tree), 1),
            uncertainty: impression.and_then(|impression| impression.uncertainty),
            policy: impression.map(|impression| impression.policy.clone()).unwrap_or_default(),
        }
    }
}

struct View<'a> {
    findings: Findings<'a>,
    wanted: &'a Wanted,
    /// Turns White's values into those of the view.
    sign: f32,
}

impl View<'_> {
    fn moves(&self) -> Vec<MoveAnalysis> {
        let (mut moves, mut listed) = (Vec::new(), Points::NONE);
        for candidate in self.findings.candidates(self.wanted.moves) {
            let room = match candidate.visits {
                0 => self.wanted.least_moves.min(self.wanted.most_moves),
                _ => self.wanted.most_moves,
            };
            if moves.len() >= room {
                break;
            }
            let searched = self.searched(&candidate, moves.is_empty());
            for (twin, symmetry) in self.findings.twins(candidate.mv) {
                if moves.len() < room && twin.point().is_none_or(|point| !listed.contains(point)) {
                    moves.push(self.turned(&searched, symmetry));
                    listed |= twin.point().into_iter().collect();
                }
            }
        }
        moves
    }

    fn searched(&self, candidate: &Candidate, is_best: bool) -> MoveAnalysis {
        let &Candidate { mv, prior, visits, weight, win_rate, utility, doubt, .. } = candidate;
        let node: &Node = self.findings.after(mv).unwrap_or(self.findings.0.root());
        // A utility's range is twice a win rate's.
        let least_win_rate = if visits == 0 { 0.0 } else { (win_rate - doubt / 2.0).max(0.0) };
        let from_mover = self.sign * self.findings.0.to_move.white_sign();
        let mut line = self.findings.line(mv);
        line.truncate(self.wanted.line_length.map_or(usize::MAX, |length| length + 1));
        MoveAnalysis {
            mv,
            twin_of: None,
            is_best,
            prior,
            values: Values { weight, ..self.values(&node.stats, visits) },
            cautious_win_rate: 0.5 + from_mover * (least_win_rate - 0.5),
            cautious_utility: from_mover * (utility - doubt),
            line,
            owners: self.owners(Some(mv), self.wanted.move_owners),
        }
    }

    /// The analysis of a move's image. All but the prior carries over.
    fn turned(&self, searched: &MoveAnalysis, symmetry: Symmetry) -> MoveAnalysis {
        let (tree, size) = (self.findings.0, self.findings.size());
        let image = |mv| symmetry.move_image(size, mv);
        let board = |values: &Option<Vec<f32>>| Some(symmetry.apply(size, values.as_ref()?));
        let mv = image(searched.mv);
        let index = mv.point().map_or(size.area(), |point| size.index(point));
        let own_prior = tree.impression.as_ref().and_then(|impression| impression.policy[index]);
        MoveAnalysis {
            mv,
            twin_of: (mv != searched.mv).then_some(searched.mv),
            prior: own_prior.unwrap_or(searched.prior),
            line: searched.line.iter().map(|&(mv, visits)| (image(mv), visits)).collect(),
            owners: Owners {
                means: board(&searched.owners.means),
                deviations: board(&searched.owners.deviations),
            },
            ..*searched
        }
    }

    fn values(&self, stats: &Stats, visits: u32) -> Values {
        Values {
            visits,
            weight: stats.weight,
            win_rate: ((1.0 + self.sign * stats.outcome) / 2.0).clamp(0.0, 1.0),
            lead: self.sign * stats.lead,
            score: self.sign * stats.score,
            score_deviation: stats.score_deviation(),
            utility: self.sign * stats.utility,
            no_result: stats.no_result,
        }
    }

    fn owners(&self, mv: Option<Move>, wanted: WantedOwners) -> Owners {
        if !wanted.means && !wanted.deviations {
            return Owners::default();
        }
        let ownership = self.findings.ownership(mv);
        let in_view = |owner: &f32| (self.sign * owner).clamp(-1.0, 1.0);
        Owners {
            means: wanted.means.then(|| ownership.means.iter().map(in_view).collect()),
            deviations: wanted.deviations.then_some(ownership.deviations),
        }
    }
}
