//! From a search to a move: variety in the opening, and when to pass.
//!
//! The search alone passes badly. Near the end most moves change nothing, so noise decides between
//! a pass, a neutral point and a stone thrown away. So the last part of the budget is spent on
//! the moves that a person would consider, and one of those is played unless it proves worse.

use std::time::{Duration, Instant};

use common::Color;
use common::go::{Game, Move, Points, life, score};
use common::protocol::Stop;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::Verdict;
use crate::search::{Candidate, Limits, MoveSet, Search};

/// The part of the budget that is kept for the second look.
const SECOND_LOOK: f64 = 0.2;
/// What the proper move may seem to lose, in points and in win rate, and still be played.
const TOLERATED_POINTS: f32 = 1.0;
const TOLERATED_WIN_RATE: f32 = 0.05;
/// In the opening, any well-visited move within this utility of the best may be played.
const OPENING_MARGIN: f32 = 0.02;

/// What one move may cost.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub start: Instant,
    pub time: Option<Duration>,
    pub visits: Option<u32>,
}

impl Budget {
    fn share(self, share: f64) -> Limits {
        Limits {
            visits: self.visits.map(|visits| (f64::from(visits) * share).ceil() as u32),
            deadline: self.time.map(|time| self.start + time.mul_f64(share)),
            one_thread: false,
        }
    }
}

/// The moves worth searching: those in certain territory, ours or not, can change nothing.
pub fn useful_moves(game: &Game) -> MoveSet {
    let certain = Color::BOTH.map(|color| life::certain(game.board(), color, game.rules.suicide));
    MoveSet { points: game.board().empties() - certain.into_iter().collect(), pass: true }
}

/// The move for the side to move. Where the rules have no friendly pass, it is no pass while a
/// dead stone of the opponent's can still be approached. With `variety`, openings vary.
pub fn choose(
    search: &mut Search,
    game: &Game,
    budget: Budget,
    variety: Option<&mut impl Rng>,
    stop: Stop<'_>,
) -> Candidate {
    let useful = useful_moves(game);
    let forced = useful.points.is_empty();
    let first_look = if forced {
        Limits { visits: Some(1), ..Limits::default() }
    } else {
        budget.share(1.0 - SECOND_LOOK)
    };
    let findings = search.run(game, useful, first_look, stop);
    let best = findings.candidates(useful)[0];
    let verdict = Verdict::new(game, &findings.ownership());
    let mut rest = budget.share(1.0);

    if let Some((proper, required)) = proper_moves(game, &verdict, best.mv == Move::Pass) {
        // A tree kept from the last move may have used up the visits already.
        let extra = budget.share(SECOND_LOOK).visits;
        rest.visits = extra.map(|extra| findings.visits().saturating_add(extra));
        let mut rival = search.run(game, proper, rest, stop).candidates(proper)[0];
        if rival.mv == Move::Pass && game.passes() > 0 {
            // This pass ends the game, and the count is surer than a small network's estimate.
            let counted = score::points(game, verdict.dead).white_lead as f32;
            rival.lead = rival.lead.max(counted * game.to_move().white_sign());
        }
        let no_worse = (rival.visits > 0 || rival.mv != Move::Pass)
            && rival.lead >= best.lead - TOLERATED_POINTS
            && rival.win_rate >= best.win_rate - TOLERATED_WIN_RATE;
        return if required || no_worse { rival } else { best };
    } else if best.mv == Move::Pass {
        return best;
    }

    let stones = MoveSet { pass: false, ..useful };
    let candidates = search.run(game, stones, rest, stop).candidates(stones);
    match variety {
        Some(rng) if game.board().occupied().len() < game.size().side() / 2 => {
            vary(&candidates, rng)
        }
        _ => candidates[0],
    }
}

/// The legal moves that good manners or the rules prefer to the search's choice, if any, and
/// whether one of them must be played.
fn proper_moves(game: &Game, verdict: &Verdict, would_pass: bool) -> Option<(MoveSet, bool)> {
    let us = game.to_move();
    let (legal, _) = game.legal_and_ko_points(us);
    let only = |points| MoveSet { points, pass: false };
    let captures = (verdict.dead & game.board().stones(us.opponent())).adjacent() & legal;
    if !game.rules.friendly_pass && !captures.is_empty() {
        return (would_pass || verdict.settled).then_some((only(captures), would_pass));
    }
    let open = life::fillable_dame(&verdict.cleared, us) & legal;
    match (would_pass, open.is_empty()) {
        (true, false) => Some((only(open), false)),
        (false, true) if verdict.settled => {
            Some((MoveSet { points: Points::NONE, pass: true }, false))
        }
        _ => None,
    }
}

fn vary(candidates: &[Candidate], rng: &mut impl Rng) -> Candidate {
    let best = candidates[0];
    let weight = |candidate: &Candidate| {
        let close = candidate.utility >= best.utility - OPENING_MARGIN;
        if close && candidate.visits >= best.visits / 4 { f64::from(candidate.visits) } else { 0.0 }
    };
    *candidates.choose_weighted(rng, weight).unwrap_or(&best)
}
