//! The search for moves that leave the game as even as possible, which Swap2 needs.

use boyi_engine::player::{Alarm, Stopped};
use common::games::gomoku::Point;

use super::pvs::Node;
use super::{INFINITY, Score, Searcher};
use crate::shapes::threat::FIVE;

/// This many of the likeliest first moves are tried, where two are wanted.
const FIRST_MOVES: usize = 6;
/// Each iteration keeps two thirds of the candidates, and at least this many.
const FINALISTS: usize = 4;

impl Searcher<'_> {
    /// The one or two moves that bring the present mover's score nearest to `target`, with that
    /// score. There are none if the game would have to end.
    pub fn balance(
        &mut self,
        is_pair: bool,
        target: Score,
        depth: u32,
    ) -> Option<(Vec<Point>, Score)> {
        let mut candidates = Vec::new();
        for first in
            self.quiet_moves().into_iter().take(if is_pair { FIRST_MOVES } else { usize::MAX })
        {
            if is_pair {
                self.state.play(first);
                candidates
                    .extend(self.quiet_moves().into_iter().map(|next| (vec![first, next], 0)));
                self.state.undo();
            } else {
                candidates.push((vec![first], 0));
            }
        }
        let alarm = std::mem::replace(&mut self.alarm, Alarm::NEVER);
        for depth in 0..=depth {
            let scores = candidates.iter().map(|(moves, _)| self.score_after(moves, depth as f32));
            let Ok(scores) = scores.collect::<Result<Vec<_>, _>>() else { break };
            candidates.iter_mut().zip(scores).for_each(|(candidate, score)| candidate.1 = score);
            candidates.sort_by_key(|(_, score)| score.abs_diff(target));
            candidates.truncate(FINALISTS.max(candidates.len() * 2 / 3));
            self.alarm = alarm;
        }
        candidates.into_iter().next()
    }

    /// The legal moves that make no five, the likeliest first, and near a stone if there is one.
    fn quiet_moves(&mut self) -> Vec<Point> {
        let state = &self.state;
        let is_quiet = |&point: &Point| {
            !state.is_forbidden(point) && state.threats_at(point, state.mover()) & FIVE == 0
        };
        let (near, far): (Vec<_>, _) =
            state.board().empties().filter(is_quiet).partition(|&point| state.is_near(point));
        let mut moves = if near.is_empty() { far } else { near };
        self.state.sort(&mut moves, &mut self.rated);
        moves
    }

    fn score_after(&mut self, moves: &[Point], depth: f32) -> Result<Score, Stopped> {
        match moves.split_first() {
            Some((&first, rest)) => Ok(-self.after(first, |this| this.score_after(rest, depth))?),
            None => {
                self.search(Node { alpha: -INFINITY, beta: INFINITY, depth, ply: 0, is_cut: false })
            }
        }
    }
}
