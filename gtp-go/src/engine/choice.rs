//! From a search to a move: variety in the opening, and when to pass.
//!
//! The search alone passes badly. Near the end most moves change nothing, so noise decides between
//! a pass, a neutral point and a stone thrown away. So the last part of the budget is spent on
//! the moves that a person would consider, and one of those is played unless it proves worse.

use std::time::Instant;

use common::Color;
use common::go::{Game, Move, Points, life, score};
use common::model::Stop;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::budget::Budget;
use super::judge::Judge;
use super::{Level, Verdict, catch_up, oversight};
use crate::search::{Candidate, Findings, Limits, MoveSet, Search, Watch};

/// The part of the budget that is kept for the second look.
const SECOND_LOOK: f64 = 0.2;
/// What the proper move may seem to lose, in points and in win rate, and still be played.
const TOLERATED_POINTS: f32 = 1.0;
const TOLERATED_WIN_RATE: f32 = 0.05;
/// In the opening, any well-visited move within this utility of the best may be played.
const OPENING_MARGIN: f32 = 0.02;
/// The part of the budget that goes to catching up, and the evaluations that it needs time for.
const CATCHING_UP: f64 = 0.55;
const LEAST_TO_CATCH_UP: u32 = 16;

/// The moves worth searching: those in certain territory, ours or not, can change nothing.
pub fn useful_moves(game: &Game) -> MoveSet {
    let certain = Color::BOTH.map(|color| life::certain(game.board(), color, game.rules.suicide));
    MoveSet { points: game.board().empties() - certain.into_iter().collect(), pass: true }
}

/// The choice of one move.
pub struct Choice<'a, 'w> {
    pub search: &'a mut Search,
    pub judge: &'a mut Judge,
    pub game: &'a Game,
    /// The moves on offer. If none of them is legal, the pass is played.
    pub offered: MoveSet,
    pub budget: Budget,
    /// Without it there is no chance, and the best move is played.
    pub chance: Option<(&'a mut Xoshiro256PlusPlus, Level)>,
    pub stop: Stop<'a>,
    pub watch: &'a mut Watch<'w>,
}

impl Choice<'_, '_> {
    /// The move for the side to move, with the results of the best one. Where the rules have no
    /// friendly pass, it is no pass while a dead stone of the opponent's can still be approached.
    pub fn make(mut self) -> Candidate {
        let (game, budget) = (self.game, self.budget);
        let legal = game.legal_and_ko_points(game.to_move()).0;
        let offered = MoveSet { points: self.offered.points & legal, ..self.offered };
        let useful = useful_moves(game).points & offered.points;
        let points = if useful.is_empty() && !offered.pass { offered.points } else { useful };
        let open = MoveSet { points, pass: self.offered.pass || points.is_empty() };
        let hope = self.catch_up(open);
        let mut first_look = budget.share(1.0 - SECOND_LOOK);
        if points.is_empty() {
            first_look.visits = Some(1);
        }
        let findings = self.run(open, first_look);
        let (best, visits) = (findings.candidates(open)[0], findings.visits());
        let ownership = findings.ownership(None).means;
        let would_pass = best.mv == Move::Pass;

        let mut verdict = Verdict::new(game, &ownership);
        let must_go_on =
            !points.is_empty() && catch_up::is_too_early_to_pass(game, &best, &verdict);
        let hope = hope.filter(|_| catch_up::is_far_behind(game, &best));
        if must_go_on {
            let mv = hope.unwrap_or_else(|| self.stone(points, budget.share(1.0), false).mv);
            return Candidate { mv, ..best };
        }
        let mut proper = proper_moves(game, &verdict, offered, would_pass);
        let mut rest = budget.share(1.0);
        // A pass rests on the very verdict that will count the game.
        if would_pass || game.passes() > 0 || proper.is_some_and(|(moves, _)| moves.pass) {
            let began = Instant::now();
            let judged = match budget.deadline {
                Some(deadline) => self.judge.verdict_by(game, deadline, budget.pace, &ownership),
                None => self.judge.verdict(game),
            };
            rest = budget.delayed(began.elapsed()).share(1.0);
            // The judge lets each side move first, and so has doubts that this turn need not have.
            let agreed = verdict.settled && verdict.dead == judged.dead;
            verdict = Verdict { settled: judged.settled || agreed, ..judged };
            proper = proper_moves(game, &verdict, offered, would_pass);
            // Reading may have found a group that the search took for settled.
            let urgent = (self.judge.urgent(game.to_move()) & offered.points).first();
            if let Some(point) = urgent.filter(|_| would_pass || proper.is_some()) {
                return Candidate { mv: Move::Play(point), ..best };
            }
        }

        if let Some((proper, required)) = proper {
            // A tree kept from the last move may have used up the visits already.
            rest.visits =
                budget.share(SECOND_LOOK).visits.map(|extra| visits.saturating_add(extra));
            let findings = self.run(proper, rest);
            let mut rival = findings.candidates(proper)[0];
            // If every point keeps its owner either way, the best move neither gains nor guards.
            let changes_nothing = verdict.settled
                && [best.mv, rival.mv]
                    .iter()
                    .all(|&mv| verdict.holds(&findings.ownership(Some(mv)).means));
            if rival.mv == Move::Pass && game.passes() > 0 {
                // This pass ends the game, and the count is surer than a small network's estimate.
                let counted = score::points(game, verdict.dead).white_lead as f32
                    * game.to_move().white_sign();
                rival.lead = rival.lead.max(counted);
                rival.win_rate = rival.win_rate.max(f32::from(counted > 0.0));
            }
            let will_do = will_do(&rival, &best, changes_nothing, game.passes() > 0);
            return if required || will_do { rival } else { best };
        } else if would_pass {
            return best;
        }

        match hope {
            Some(mv) if !verdict.settled => Candidate { mv, ..best },
            _ => self.stone(points, rest, verdict.settled),
        }
    }

    /// The move that catches up best, if the first impression is of being far behind.
    ///
    /// This comes before the search under the true komi, so that reports are all of that one.
    fn catch_up(&mut self, open: MoveSet) -> Option<Move> {
        let points = open.points - catch_up::lone_edge(self.game);
        if points.is_empty() || !self.budget.affords(LEAST_TO_CATCH_UP) {
            return None;
        }
        let glance = Limits { visits: Some(1), ..self.budget.share(CATCHING_UP) };
        let outlook = self.search.run(self.game, open, glance, self.stop).overall();
        if !catch_up::is_far_behind(self.game, &outlook) {
            return None;
        }
        let (game, stones) =
            (catch_up::evened(self.game, &outlook), MoveSet { points, pass: false });
        let findings = self.search.run(&game, stones, self.budget.share(CATCHING_UP), self.stop);
        Some(pick(&game, findings, stones, &mut self.chance, false).mv)
    }

    /// Searches on among `points`, and picks one.
    fn stone(&mut self, points: Points, limits: Limits, settled: bool) -> Candidate {
        let stones = MoveSet { points, pass: false };
        let findings = self.search.run_watched(self.game, stones, limits, self.stop, self.watch);
        pick(self.game, findings, stones, &mut self.chance, settled)
    }

    fn run(&mut self, allowed: MoveSet, limits: Limits) -> Findings<'_> {
        self.search.run_watched(self.game, allowed, limits, self.stop, self.watch)
    }
}

/// The moves of `offered` that good manners or the rules prefer to the search's choice, if any, and
/// whether one of them must be played.
fn proper_moves(
    game: &Game,
    verdict: &Verdict,
    offered: MoveSet,
    would_pass: bool,
) -> Option<(MoveSet, bool)> {
    let us = game.to_move();
    let only = |points| MoveSet { points, pass: false };
    let captures = (verdict.dead & game.board().stones(us.opponent())).adjacent() & offered.points;
    if !game.rules.friendly_pass && !captures.is_empty() {
        return (would_pass || verdict.settled).then_some((only(captures), would_pass));
    }
    let dame = life::fillable_dame(&verdict.cleared, us) & offered.points;
    if !dame.is_empty() {
        (would_pass || verdict.settled).then_some((only(dame), false))
    } else {
        (!would_pass && verdict.settled && offered.pass).then_some((MoveSet::PASS, false))
    }
}

/// Whether the `proper` move may be played instead of the search's `best`.
///
/// A small network can take a board for settled while the moves that decide a close game are left.
/// So only the opponent's pass lets `changes_nothing` overrule a fall in the win rate.
fn will_do(proper: &Candidate, best: &Candidate, changes_nothing: bool, after_pass: bool) -> bool {
    let keeps_points = changes_nothing || proper.lead >= best.lead - TOLERATED_POINTS;
    let keeps_chances = proper.win_rate >= best.win_rate - TOLERATED_WIN_RATE;
    (keeps_points && keeps_chances) || (changes_nothing && after_pass)
}

/// The one of `stones` that the level plays, with the results of the best.
fn pick(
    game: &Game,
    findings: Findings<'_>,
    stones: MoveSet,
    chance: &mut Option<(&mut Xoshiro256PlusPlus, Level)>,
    settled: bool,
) -> Candidate {
    let candidates = findings.candidates(stones);
    let Some((rng, level)) = chance else { return candidates[0] };
    let chosen = match level.attention() {
        Some(attention) if !settled => {
            oversight::choose(game, &candidates, &findings.ownership(None).means, attention, rng)
        }
        _ if game.board().occupied().len() < game.size().side() / 2 => vary(&candidates, rng),
        _ => candidates[0].mv,
    };
    Candidate {
        mv: findings.twins(chosen).choose(rng).map_or(chosen, |&(mv, _)| mv),
        ..candidates[0]
    }
}

fn vary(candidates: &[Candidate], rng: &mut Xoshiro256PlusPlus) -> Move {
    let best = candidates[0];
    let weight = |candidate: &Candidate| {
        let close = candidate.utility >= best.utility - OPENING_MARGIN;
        if close && candidate.visits >= best.visits / 4 { f64::from(candidate.visits) } else { 0.0 }
    };
    candidates.choose_weighted(rng, weight).unwrap_or(&best).mv
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outlook(win_rate: f32, lead: f32) -> Candidate {
        Candidate {
            mv: Move::Pass,
            prior: 0.1,
            visits: 30,
            win_rate,
            lead,
            score: lead,
            score_deviation: 5.0,
            utility: 2.0 * win_rate - 1.0,
            doubt: 0.2,
            weight: 30.0,
        }
    }

    #[test]
    fn a_close_game_that_looks_settled_goes_on_until_the_opponent_passes() {
        let (pass, best) = (outlook(0.24, -2.3), outlook(0.33, -1.2));
        assert!(!will_do(&pass, &best, true, false));
        assert!(will_do(&pass, &best, true, true));
        assert!(!will_do(&pass, &best, false, true));
    }

    #[test]
    fn in_a_decided_game_points_count_only_if_some_would_change_hands() {
        let (pass, best) = (outlook(0.98, 20.0), outlook(0.99, 23.0));
        assert!(will_do(&pass, &best, true, false));
        assert!(!will_do(&pass, &best, false, false));
        assert!(will_do(&outlook(0.98, 22.5), &best, false, false));
    }
}
