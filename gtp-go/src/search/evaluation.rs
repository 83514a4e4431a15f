//! What the search keeps of a position's evaluation, and what that is worth.

use std::f32::consts::FRAC_2_PI;

use common::Color;
use common::go::{Game, Move, Points, life, score};

use super::params::{ERROR_PER_POINT, GAIN_SCALE, LISTED_MOVES, SCORE_SCALE};
use super::tuning::Worth;
use crate::net::{Features, Prediction};

/// How a position stands, from White's view.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    /// The chance of a win less that of a loss.
    pub outcome: f32,
    pub lead: f32,
    pub score: f32,
    pub score_deviation: f32,
    /// The chance that a long cycle voids the game.
    pub no_result: f32,
}

impl Value {
    /// The number that White maximises, when the root expects the score `centre`.
    pub fn utility(self, worth: Worth, centre: f32, side: f32) -> f32 {
        // An uncertain score flattens the curve, much as averaging over its distribution would.
        let curve = |points: f32, scale: f32| {
            FRAC_2_PI * (points / (scale * side).hypot(self.score_deviation)).atan()
        };
        worth.win * self.outcome
            + worth.score * curve(self.score, SCORE_SCALE)
            + worth.gain * curve(self.score - centre, GAIN_SCALE)
    }
}

/// One position's evaluation, shared by the tree and the cache.
#[derive(Clone, Debug)]
pub struct Evaluation {
    /// Legal moves and their priors, likeliest first. None once the game is over.
    pub moves: Box<[(Move, f32)]>,
    /// The legal points that are too unlikely to be listed, and the mean of their priors.
    unlisted: (Points, f32),
    pub value: Value,
    /// How far off the utility is likely to be, if the network says.
    pub error: Option<f32>,
    /// In reading order; [`Evaluation::OWNED`] is White's for certain.
    pub ownership: Box<[i8]>,
}

impl Evaluation {
    pub const OWNED: f32 = 127.0;

    /// A network's opinion, given for `to_move`.
    pub fn predicted(prediction: &Prediction, features: &Features, to_move: Color) -> Evaluation {
        let sign = to_move.white_sign();
        let mut moves = prediction.policy(features);
        let likelier = |(_, a): &(Move, f32), (_, b): &(Move, f32)| b.total_cmp(a);
        let mut unlisted = (Points::NONE, 0.0);
        // The pass comes last, and stays in the list however unlikely it is.
        let points = moves.len() - 1;
        if points > LISTED_MOVES {
            moves[..points].select_nth_unstable_by(LISTED_MOVES, likelier);
            for (mv, prior) in moves.drain(LISTED_MOVES..points) {
                unlisted.0 |= mv.point().into_iter().collect();
                unlisted.1 += prior / (points - LISTED_MOVES) as f32;
            }
        }
        moves.sort_by(likelier);
        let error =
            prediction.uncertainty.map(|[_, outcome, score]| outcome + ERROR_PER_POINT * score);
        let value = Value {
            outcome: sign * (prediction.win - prediction.loss),
            lead: sign * prediction.lead,
            score: sign * prediction.score_mean * (1.0 - prediction.no_result),
            score_deviation: prediction.score_deviation,
            no_result: prediction.no_result,
        };
        let ownership =
            prediction.ownership.iter().map(|x| (x * sign * Self::OWNED) as i8).collect();
        Evaluation { moves: moves[..].into(), unlisted, value, error, ownership }
    }

    /// A game that is over, counted with every stone alive.
    pub fn counted(game: &Game) -> Evaluation {
        // Any finite komi is allowed, but the sums in the tree must stay finite too.
        let lead = score::points(game, Points::NONE).white_lead.clamp(-1e4, 1e4) as f32;
        let outcome = if lead == 0.0 { 0.0 } else { lead.signum() };
        let areas = life::areas(game.board());
        let ownership = game.size().points().map(|point| {
            let owner = Color::BOTH.into_iter().find(|&color| areas[color].contains(point));
            (owner.map_or(0.0, Color::white_sign) * Self::OWNED) as i8
        });
        Evaluation {
            moves: Box::default(),
            unlisted: (Points::NONE, 0.0),
            error: Some(0.0),
            value: Value { outcome, lead, score: lead, score_deviation: 0.0, no_result: 0.0 },
            ownership: ownership.collect(),
        }
    }

    /// The same opinion, of a game that goes no further.
    pub fn ended(&self) -> Evaluation {
        Evaluation { moves: Box::default(), unlisted: (Points::NONE, 0.0), ..self.clone() }
    }

    /// The same opinion with other priors, for all the legal moves.
    pub fn listing(self, moves: Vec<(Move, f32)>) -> Evaluation {
        Evaluation { moves: moves.into(), unlisted: (Points::NONE, 0.0), ..self }
    }

    /// The same with every legal move in the list, unless they are there already.
    pub fn widened(&self) -> Option<Evaluation> {
        let (points, prior) = self.unlisted;
        (!points.is_empty()).then(|| {
            let rest = points.iter().map(|point| (Move::Play(point), prior));
            let moves = self.moves.iter().copied().chain(rest).collect();
            Evaluation { moves, unlisted: (Points::NONE, 0.0), ..self.clone() }
        })
    }

    /// The memory that this takes.
    pub fn bytes(&self) -> usize {
        size_of::<Evaluation>() + size_of_val(&*self.moves) + self.ownership.len()
    }
}
