//! What the network's reading has found: the best moves, their lines, and advice for the solver.

use common::Color;
use common::go::{Board, Game, Move, Points, life};

use super::{Edge, ROOT, Reading, State};
use crate::problem::Fate;
use crate::solver::Guide;

const LONGEST_LINE: usize = 30;
/// The most liberties of a chain that is taken to be in seki.
const SEKI_LIBERTIES: usize = 3;
/// What the logarithm of its visits adds to a first move's value, in choosing among them.
const TRUST: f32 = 0.15;
/// First moves whose values are this close are equally good.
const EQUAL: f32 = 0.05;

/// The solver asks about a position once it has spent this many on it.
const WORTH_ADVICE: u64 = 3000;
/// A position's priors count as so many visits in that advice.
const PRIOR_VISITS: f32 = 20.0;

/// A move at the root, on the real board.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub mv: Move,
    /// In standard deviations of all the values seen.
    pub value: f32,
}

impl Reading {
    /// The first moves that have been tried, the best first. Before any visit, the likeliest.
    pub fn candidates(&self) -> Vec<Candidate> {
        let (root, spread) = (&self.nodes[ROOT], self.spread());
        let mut tried: Vec<(&Edge, f32)> = match root.visits {
            1 => root.edges.iter().map(|edge| (edge, edge.prior)).collect(),
            _ => self
                .values(root)
                .filter_map(|(edge, value)| Some((edge, value? / spread)))
                .collect(),
        };
        let sure_value = |&(edge, value): &(&Edge, f32)| {
            let visits = edge.visits.max(1) as f32;
            value + TRUST * visits.ln() - 1.0 / visits.sqrt()
        };
        tried.sort_by(|a, b| sure_value(b).total_cmp(&sure_value(a)));
        tried
            .iter()
            .map(|&(edge, value)| Candidate { mv: self.frame.real(edge.mv), value })
            .collect()
    }

    /// By how much a real move looks worse than the best.
    pub fn shortfall(&self, mv: Move) -> f32 {
        let candidates = self.candidates();
        let own = candidates.iter().find(|candidate| candidate.mv == mv);
        own.map_or(f32::INFINITY, |own| candidates[0].value - own.value)
    }

    /// The most visited line that starts with the real move `first`.
    fn line(&self, first: Move) -> Vec<&Edge> {
        let first = self.nodes[ROOT].edges.iter().find(|edge| self.frame.real(edge.mv) == first);
        let reply = |edge: &&Edge| {
            let replies = self.nodes[edge.child?].edges.iter();
            replies.filter(|reply| reply.visits > 1).max_by_key(|reply| reply.visits)
        };
        std::iter::successors(first, reply).take(LONGEST_LINE).collect()
    }

    /// The best line, on the real board, and what it leaves of the real stones `group`.
    pub fn conclusion(&mut self, group: Points) -> (Vec<Move>, Fate) {
        let mut line = self.line(self.candidates()[0].mv);
        // If the line's next move does as well at once and needs no return, the first only forces.
        if let [first, _, next, ..] = line[..] {
            let (next, direct) = (self.frame.real(next.mv), self.line(self.frame.real(next.mv)));
            if self.shortfall(next) < EQUAL && direct.get(2).is_some_and(|edge| edge.mv != first.mv)
            {
                line = direct;
            }
        }
        let is_ko = line.iter().any(|edge| edge.starts_ko);
        let moves: Vec<Move> = line.iter().map(|edge| edge.mv).collect();

        let game = self.game_after(moves.iter().copied());
        let (ownership, group) = (self.predict(&game).0.ownership, self.frame.points(group));
        let kept = |stones: Points, color: Color| {
            let sum: f32 = stones.iter().map(|point| ownership[game.size().index(point)]).sum();
            sum * color.white_sign() * game.to_move().white_sign() >= 0.0
        };
        let mut cleared = *game.board();
        for color in Color::BOTH {
            let chains = game.board().stones(color).components();
            cleared.remove(chains.filter(|&chain| !kept(chain, color)).collect());
        }
        let owner = group.first().and_then(|stone| self.frame.game.board().at(stone));
        let fate = match owner {
            _ if is_ko => Fate::Ko,
            Some(owner) if !kept(group, owner) => Fate::Dies,
            _ if seki(&cleared).meets(group) => Fate::Seki,
            _ => Fate::Lives,
        };
        (moves.into_iter().map(|mv| self.frame.real(mv)).collect(), fate)
    }
}

/// The stones in seki on an unfinished board, where chains in the open have no eyes yet either.
fn seki(board: &Board) -> Points {
    let eyeless = life::seki(board);
    let cramped = |color| {
        let chains = board.chains(color).filter(|chain| chain.liberties.len() <= SEKI_LIBERTIES);
        chains.map(|chain| chain.stones).collect::<Points>() & eyeless
    };
    let [black, white] = Color::BOTH.map(cramped);
    let shared = black.adjacent() & white.adjacent() & board.empties();
    [black, white].into_iter().map(|own| (shared.adjacent() & own).flood(own)).collect()
}

impl Guide for Reading {
    fn worth(&self) -> u64 {
        WORTH_ADVICE
    }

    fn chances(&mut self, board: &Board, mover: Color) -> Vec<(Move, f32)> {
        let Some(board) = self.frame.board(board) else { return Vec::new() };
        let state = State { board, mover, passes: 0, threats_used: None };
        let chances: Vec<(Move, f32)> =
            match self.known.get(&state).map(|&index| &self.nodes[index]) {
                Some(node) => {
                    let chance = |edge: &Edge| {
                        (edge.visits as f32 + PRIOR_VISITS * edge.prior)
                            / (node.visits as f32 + PRIOR_VISITS)
                    };
                    node.edges.iter().map(|edge| (edge.mv, chance(edge))).collect()
                }
                None => {
                    let Game { rules, komi, .. } = self.frame.game;
                    self.predict(&Game::from_position(board, mover, rules, komi)).1
                }
            };
        chances.into_iter().map(|(mv, chance)| (self.frame.real(mv), chance)).collect()
    }
}
