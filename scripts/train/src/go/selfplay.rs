//! Varied games, played straight from a policy. The teacher labels some positions and moves in
//! them. The student moves in the rest, so that the teacher corrects its mistakes.

use std::ops::RangeInclusive;

use common::Color;
use common::go::{Board, Game, Move, Points, Size};
use gtp_go::net::{
    Encoder, Evaluator, Features, Passes, Prediction, Runner, Symmetry, largest_komi,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::starts::{self, to_half_points};
use super::{fights, record};

/// About this share of the positions comes from generated fights, each of `FIGHT_MOVES` at most.
const FIGHT_SHARE: f64 = 0.14;
const FIGHT_MOVES: usize = 20;
/// On the sizes that problems are read on, these games stop half way and go on in each corner alone.
const QUARTERED_GAMES: f64 = 0.3;
const PROBLEM_SIDES: RangeInclusive<usize> = 9..=15;
/// On a large board these games stop early, since most games are decided before the endgame.
const CUT_GAMES: f64 = 0.55;
/// In these games komi follows the lead, so that the winner stays in doubt and the value has
/// something to teach. The rest stay as lopsided as they get.
const REBALANCED_GAMES: f64 = 0.8;
const REBALANCE_CHANCE: f64 = 0.25;
/// In these games one side plays far worse, as many opponents will.
const UNEVEN_GAMES: f64 = 0.15;
/// In these the networks are told that one side searches more than the other.
const ADVANTAGE_GAMES: f64 = 0.05;
/// Counting and problems show a position without its last moves, and with either side to move.
const BARE_CHANCE: f64 = 0.02;
/// A search looks at bad moves too, so the student must see what follows them.
const RANDOM_MOVE_CHANCE: f64 = 0.01;
const EARLY_PASS_CHANCE: f64 = 0.003;

/// Where games are played and labelled.
pub struct Table {
    pub encoder: Encoder,
    pub teacher: Runner,
    pub student: Runner,
    pub rng: Xoshiro256PlusPlus,
    pub label_chance: f64,
    pub shard: Vec<u8>,
    /// The records in `shard`.
    pub positions: usize,
}

/// How one game is played.
#[derive(Clone, Copy)]
struct Style {
    /// Where stones may be played.
    area: Points,
    most_moves: usize,
    /// The moves at the start that are drawn more widely.
    opening: usize,
    temperatures: [f32; 2],
    rebalanced: bool,
    /// How many times White's playouts are to be taken as doubled.
    advantage: f32,
}

impl Table {
    /// Plays one game or one fight.
    pub fn play(&mut self, size: Size) {
        let (rng, area) = (&mut self.rng, size.area());
        let mut style = Style {
            area: Points::all(size),
            most_moves: 2 * area,
            opening: size.side() / 2,
            temperatures: [rng.random_range(0.5..1.05); 2],
            rebalanced: rng.random_bool(REBALANCED_GAMES),
            advantage: 0.0,
        };
        // A game gives about two positions for every three points.
        let fights_per_game = FIGHT_SHARE * (2 * area / 3) as f64 / FIGHT_MOVES as f64;
        if size.side() >= fights::LEAST_SIDE && rng.random_bool(1.0 - 1.0 / (1.0 + fights_per_game))
        {
            let board = fights::board(size, rng);
            return self.fight(board, style);
        }
        if PROBLEM_SIDES.contains(&size.side()) && rng.random_bool(QUARTERED_GAMES) {
            style.most_moves = rng.random_range(area / 3..2 * area / 3);
            let game = starts::game(size, rng);
            let game = self.play_on(game, &style);
            for (board, area) in fights::corners(game.board(), &mut self.rng) {
                self.fight(board, Style { area, ..style });
            }
            return;
        }
        if rng.random_bool(UNEVEN_GAMES) {
            style.temperatures[rng.random_range(0..2)] = rng.random_range(1.2..1.6);
        }
        if rng.random_bool(ADVANTAGE_GAMES) {
            style.advantage = rng.random_range(-3.0..3.0);
        }
        if size.side() > 13 && rng.random_bool(CUT_GAMES) {
            style.most_moves = rng.random_range(area / 3..2 * area / 3);
        }
        let game = starts::game(size, rng);
        self.play_on(game, &style);
    }

    fn fight(&mut self, board: Board, style: Style) {
        let first = Color::BOTH[self.rng.random_range(0..2)];
        let mut game = Game::from_position(board, first, starts::rules(&mut self.rng), 0.5);
        let features = self.encoder.encode(&game, Passes::AsPlayed);
        rebalance(&mut game, &self.student.evaluate(&features), &mut self.rng);
        self.play_on(game, &Style { most_moves: FIGHT_MOVES, opening: 0, ..style });
    }

    /// Plays to the second pass or the last move allowed.
    fn play_on(&mut self, mut game: Game, style: &Style) -> Game {
        while game.passes() < 2 && game.move_count() < style.most_moves {
            let color = game.to_move();
            let mut features = self.encoder.encode(&game, Passes::AsPlayed);
            features.set_advantage(style.advantage * color.white_sign());
            let chooser = if self.rng.random_bool(self.label_chance) {
                self.label(&features)
            } else {
                self.student.evaluate_under(Symmetry::from_bits(self.rng.random()), &features)
            };
            if self.rng.random_bool(self.label_chance * BARE_CHANCE) {
                let color = Color::BOTH[self.rng.random_range(0..2)];
                self.label_bare(&game, color);
            }

            if style.rebalanced && self.rng.random_bool(REBALANCE_CHANCE) {
                rebalance(&mut game, &chooser, &mut self.rng);
            }
            let opening = game.move_count() < style.opening;
            let temperature = if opening { 1.5 } else { style.temperatures[color as usize] };
            let mut policy = chooser.policy(&features);
            policy.retain(|&(mv, _)| !matches!(mv, Move::Play(at) if !style.area.contains(at)));
            let mv = choose(&policy, temperature, &mut self.rng);
            game.play(color, mv).expect("the policy holds legal moves only");
        }
        if game.passes() >= 2 {
            Color::BOTH.into_iter().for_each(|color| self.label_bare(&game, color));
        }
        game
    }

    fn label(&mut self, features: &Features) -> Prediction {
        let symmetry = Symmetry::from_bits(self.rng.random());
        let prediction = self.teacher.evaluate_under(symmetry, features);
        record::append(&mut self.shard, features, &prediction);
        self.positions += 1;
        prediction
    }

    fn label_bare(&mut self, game: &Game, to_move: Color) {
        let mut board = *game.board();
        board.lift_ko();
        let bare = Game::from_position(board, to_move, game.rules, game.komi);
        let features = self.encoder.encode(&bare, Passes::AsPlayed);
        self.label(&features);
    }
}

/// Moves the komi to somewhere near the one that makes the game even.
fn rebalance(game: &mut Game, prediction: &Prediction, rng: &mut impl Rng) {
    let spread = 1.0 + prediction.score_deviation.min(15.0) * 0.6;
    let change = rng.random_range(-spread..spread) - prediction.lead * game.to_move().white_sign();
    let limit = largest_komi(game.size());
    game.komi = to_half_points(game.komi + f64::from(change)).clamp(-limit, limit);
}

fn choose(policy: &[(Move, f32)], temperature: f32, rng: &mut impl Rng) -> Move {
    let choice = if rng.random_bool(EARLY_PASS_CHANCE) {
        None
    } else if rng.random_bool(RANDOM_MOVE_CHANCE) {
        policy.choose(rng)
    } else {
        policy.choose_weighted(rng, |(_, chance)| chance.powf(1.0 / temperature)).ok()
    };
    choice.map_or(Move::Pass, |&(mv, _)| mv)
}
