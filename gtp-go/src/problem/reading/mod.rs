//! A search of one fight by the network, for the side that gets more of the stones at stake.
//!
//! Unlike the search for a game's move, it does not care who wins the game, looks harder at
//! unlikely moves, shares transpositions, and takes a ko to be worth about half of what hangs on it.

mod findings;

use std::collections::HashMap;
use std::sync::Arc;

use common::Color;
use common::go::{Board, Game, Move, Point, Points};

use super::frame::Frame;
use crate::net::{Encoder, Evaluator, Network, Passes, Prediction, Runner, Symmetry};

const ROOT: usize = 0;
/// How often the side that has begun to answer kos with threats can do so in one line.
const KO_THREATS: u8 = 3;
/// The part of a ko's gain that goes to the side that needs threats for it.
const KO_SHARE: f32 = 0.6;
const KOMI_STEPS: usize = 2;

/// The temperature of the network's policy, and the part of the prior that is shared out evenly:
/// at the root, and below it.
const ROOT_FLATTENING: (f32, f32) = (2.0, 0.15);
const FLATTENING: (f32, f32) = (1.4, 0.0);
/// The factor on the prior of a move at the fringe of the fight.
const FRINGE: f32 = 0.3;
const KO_PRIOR: f32 = 0.4;
const PASS_PRIOR: f32 = 0.03;

/// Values are measured in the standard deviation of all those seen, which is at least this.
const LEAST_SPREAD: f32 = 0.03;
/// The weight of a move's prior against its value: at the root, for the solving side's other
/// moves, and for the replies.
const EXPLORATION: [f32; 3] = [2.5, 1.0, 1.5];
/// How much worse than its position an untried move is taken to be.
const FIRST_PLAY_REDUCTION: f32 = 0.1;
/// No first move gets more of the visits. A small sure gain must not hide a large one.
const MOST_SHARE: f32 = 0.4;
/// How much more a child weighs in its parent's value for being better than the others.
const SHARPNESS: f32 = 3.0;

/// All that decides how a line can go on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    board: Board,
    mover: Color,
    passes: u8,
    /// The side that has taken back a ko at once, and how often.
    threats_used: Option<(Color, u8)>,
}

struct Edge {
    mv: Move,
    prior: f32,
    visits: u32,
    child: Option<usize>,
    /// Whether this is the line's first move to take back a ko at once.
    starts_ko: bool,
}

struct Node {
    state: State,
    edges: Vec<Edge>,
    visits: u32,
    /// The network's own value, and the search's: the mover's share of the stakes, from -1 to 1.
    guess: f32,
    value: f32,
}

pub struct Reading {
    frame: Frame,
    runner: Runner,
    encoder: Encoder,
    nodes: Vec<Node>,
    known: HashMap<State, usize>,
    /// The sum of Black's values over the nodes, and of their squares.
    values: [f32; 2],
    /// The same for each point's ownership.
    owners: Vec<[f32; 2]>,
    /// The first moves that the real game's ko rule forbids.
    forbidden: Points,
}

impl Reading {
    /// The reading of a fight among `stones`, of which the `outer` ones are not shut in.
    pub fn new(network: &Arc<Network>, real: &Game, stones: Points, outer: Points) -> Reading {
        let frame = Frame::new(real.board(), real.to_move(), stones, outer);
        let illegal = Points::all(real.size()) - real.legal_and_ko_points(real.to_move()).0;
        let mut reading = Reading {
            runner: Runner::new(Arc::clone(network)),
            encoder: network.encoder(),
            nodes: Vec::new(),
            known: HashMap::new(),
            values: [0.0; 2],
            owners: vec![[0.0; 2]; frame.game.size().area()],
            forbidden: frame.points(illegal),
            frame,
        };
        reading.even_komi();
        let game = reading.frame.game.clone();
        let (board, mover) = (*game.board(), game.to_move());
        reading.add_node(State { board, mover, passes: 0, threats_used: None }, &game);
        reading
    }

    /// Makes the game hang on the fight, since a network grows careless when the winner is clear.
    fn even_komi(&mut self) {
        let mut game = self.frame.game.clone();
        for _ in 0..KOMI_STEPS {
            let mut lead = 0.0;
            for color in Color::BOTH {
                game.set_to_move(color);
                lead += self.predict(&game).0.lead * color.white_sign() / 2.0;
            }
            let most = game.size().area() as f64;
            game.komi = (game.komi - f64::from(lead)).clamp(-most, most).floor() + 0.5;
        }
        self.frame.game.komi = game.komi;
    }

    fn predict(&mut self, game: &Game) -> (Prediction, Vec<(Move, f32)>) {
        // A network that is shown the last moves trusts them, and most of those tried here are bad.
        let features = self.encoder.encode_recent(game, Passes::Resumed, 0);
        let prediction =
            self.runner.evaluate_under(Symmetry::from_bits(game.board().key()), &features);
        let policy = prediction.policy(&features);
        (prediction, policy)
    }

    fn add_node(&mut self, state: State, game: &Game) -> usize {
        let (prediction, policy) = self.predict(game);
        let guess: f32 =
            prediction.ownership.iter().zip(&self.frame.stakes).map(|(a, b)| a * b).sum();
        let sums = std::iter::once(&mut self.values).chain(&mut self.owners);
        for (sums, own) in sums.zip(std::iter::once(guess).chain(prediction.ownership)) {
            *sums = [sums[0] - own * state.mover.white_sign(), sums[1] + own * own];
        }
        let edges = if state.passes < 2 { self.edges(&state, policy) } else { Vec::new() };
        self.known.insert(state, self.nodes.len());
        self.nodes.push(Node { state, edges, visits: 1, guess, value: guess });
        self.nodes.len() - 1
    }

    fn edges(&self, state: &State, policy: Vec<(Move, f32)>) -> Vec<Edge> {
        let played = state.board.occupied() - self.frame.game.board().occupied();
        let is_root = self.nodes.is_empty();
        let area = if is_root {
            self.frame.area - self.forbidden
        } else {
            self.frame.area | played.adjacent()
        };
        let (temperature, even) = if is_root { ROOT_FLATTENING } else { FLATTENING };
        let edge = |mv, prior| Edge { mv, prior, visits: 0, child: None, starts_ko: false };
        let local =
            policy.into_iter().filter(|(mv, _)| mv.point().is_some_and(|p| area.contains(p)));
        let mut edges: Vec<Edge> =
            local.map(|(mv, prior)| edge(mv, prior.max(1e-9).powf(1.0 / temperature))).collect();
        let heart = self.frame.heart | played.adjacent();
        for edge in
            edges.iter_mut().filter(|edge| !edge.mv.point().is_some_and(|p| heart.contains(p)))
        {
            edge.prior *= FRINGE;
        }
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        let count = edges.len() as f32;
        edges
            .iter_mut()
            .for_each(|edge| edge.prior = (1.0 - even) * edge.prior / total + even / count);

        let may_threaten =
            state.threats_used.is_none_or(|(by, used)| by == state.mover && used < KO_THREATS);
        if let Some(ko) = state.board.ko().filter(|_| may_threaten && !is_root) {
            edges.push(Edge {
                starts_ko: state.threats_used.is_none(),
                ..edge(Move::Play(ko), KO_PRIOR)
            });
        }
        if !is_root || edges.is_empty() {
            edges.push(edge(Move::Pass, PASS_PRIOR));
        }
        edges
    }

    /// The standard deviation of the values seen, which is the measure of what is at stake.
    fn spread(&self) -> f32 {
        deviation(self.values, self.nodes.len()).max(LEAST_SPREAD)
    }

    /// How much the owner of a real point has varied from line to line, from 0 to 1.
    pub fn unrest(&self, real: Point) -> f32 {
        let place = self.frame.points(real.into()).first().map(|p| self.frame.game.size().index(p));
        place.map_or(0.0, |place| deviation(self.owners[place], self.nodes.len()))
    }

    pub fn visits(&self) -> u32 {
        self.nodes[ROOT].visits
    }

    /// Follows the most urgent moves to a new position, and evaluates it.
    pub fn visit(&mut self) {
        let (mut path, mut index) = (Vec::new(), ROOT);
        while let Some(rank) = self.select(index) {
            path.push((index, rank));
            let edge = &self.nodes[index].edges[rank];
            let (visits, child) = (edge.visits, edge.child);
            let child = child.unwrap_or_else(|| self.open(&path));
            // Another line may have brought the child further already, or this one may be a cycle.
            if self.nodes[child].visits > visits || path.iter().any(|&(node, _)| node == child) {
                break;
            }
            index = child;
        }
        if self.nodes[index].edges.is_empty() {
            self.nodes[index].visits += 1;
        }
        for &(index, rank) in path.iter().rev() {
            self.nodes[index].edges[rank].visits += 1;
            self.nodes[index].visits += 1;
            self.back_up(index);
        }
    }

    /// Finds or makes the node at the end of `path`.
    fn open(&mut self, path: &[(usize, usize)]) -> usize {
        let (index, rank) = path[path.len() - 1];
        let (mut state, mv) = (self.nodes[index].state, self.nodes[index].edges[rank].mv);
        if mv.point().is_some_and(|point| state.board.ko() == Some(point)) {
            state.threats_used =
                Some((state.mover, state.threats_used.map_or(1, |(_, used)| used + 1)));
        }
        state.board.lift_ko();
        state.passes = if mv == Move::Pass { state.passes + 1 } else { 0 };
        if let Move::Play(point) = mv {
            state.board.play(state.mover, point, false).expect("the edges are legal but for kos");
        }
        state.mover = state.mover.opponent();
        let child = self.known.get(&state).copied().unwrap_or_else(|| {
            let game =
                self.game_after(path.iter().map(|&(index, rank)| self.nodes[index].edges[rank].mv));
            self.add_node(state, &game)
        });
        self.nodes[index].edges[rank].child = Some(child);
        child
    }

    fn game_after(&self, moves: impl Iterator<Item = Move>) -> Game {
        let mut game = self.frame.game.clone();
        for mv in moves {
            game.play_leniently(game.to_move(), mv).expect("the edges are legal but for kos");
        }
        game
    }

    /// Each edge's value for the node's mover, once it has been tried.
    fn values<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = (&'a Edge, Option<f32>)> {
        let plain = |edge: &Edge| edge.child.map(|child| -self.nodes[child].value);
        node.edges.iter().map(move |edge| match plain(edge) {
            Some(won) if edge.starts_ko => {
                let others =
                    node.edges.iter().filter(|edge| !edge.starts_ko && edge.child.is_some());
                let lost =
                    others.max_by_key(|edge| edge.visits).and_then(plain).unwrap_or(node.guess);
                (edge, Some(won.min(lost + KO_SHARE * (won - lost))))
            }
            value => (edge, value),
        })
    }

    fn select(&self, index: usize) -> Option<usize> {
        let (node, spread) = (&self.nodes[index], self.spread());
        let is_reply = node.state.mover != self.nodes[ROOT].state.mover;
        let exploration = EXPLORATION[if index == ROOT { 0 } else { 1 + usize::from(is_reply) }];
        let promise = exploration * spread * (node.visits as f32).sqrt();
        let untried = node.value - FIRST_PLAY_REDUCTION * spread;
        let is_capped = index == ROOT && node.edges.len() as f32 * MOST_SHARE > 1.0;
        let has_room =
            |edge: &Edge| !is_capped || edge.visits as f32 <= MOST_SHARE * node.visits as f32;
        let open = self.values(node).enumerate().filter(|(_, (edge, _))| has_room(edge));
        let urgencies = open.map(|(rank, (edge, value))| {
            (rank, value.unwrap_or(untried) + promise * edge.prior / (1 + edge.visits) as f32)
        });
        urgencies.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(rank, _)| rank)
    }

    /// A mean of the children's values in which the better ones weigh more, so that it nears
    /// the best one's as soon as that stands out.
    fn back_up(&mut self, index: usize) {
        let (node, spread) = (&self.nodes[index], self.spread());
        let tried =
            || self.values(node).filter_map(|(edge, value)| Some((edge.visits as f32, value?)));
        let mean =
            tried().map(|(visits, value)| visits * value).sum::<f32>() / (node.visits - 1) as f32;
        let (mut sum, mut weights) = (0.0, 1e-9);
        for (visits, value) in tried() {
            let weight = visits * (SHARPNESS * (value - mean) / spread).min(3.0).exp();
            (sum, weights) = (sum + weight * value, weights + weight);
        }
        let value = sum / weights + (node.guess - sum / weights) / node.visits as f32;
        self.nodes[index].value = value;
    }
}

fn deviation([sum, squares]: [f32; 2], count: usize) -> f32 {
    (squares / count as f32 - (sum / count as f32).powi(2)).max(0.0).sqrt()
}
