//! The quick look for a win by continuous fours (VCF) at the leaves. It follows only fours that
//! build on the last, and so may miss a win, but any that it finds is real.

use boyi_engine::player::Stopped;
use common::Color;
use common::games::gomoku::{Point, Rule};

use super::Searcher;
use crate::points::distance;
use crate::shapes::threat::{FOUR, FOUR_PLUS, FOUR_THREE, SUSPECT};
use crate::state::State;
use crate::tactics::Danger;

/// The positions that one look may visit.
const MOST_NODES: u64 = 150;

/// Whether two points are close, or could be in one five.
fn are_related(a: Point, b: Point) -> bool {
    let (long, short) = distance(a, b);
    long <= 2 || long <= 4 && (short == 0 || short == long)
}

/// Adds the fours that may lead somewhere, those with a three first.
fn promising(state: &State, last: Option<Point>, moves: &mut Vec<Point>) {
    let (start, mover) = (moves.len(), state.mover());
    if state.danger() == Danger::Four {
        state.candidates(moves);
        if moves.get(start).is_some_and(|&block| state.threats_at(block, mover) & FOUR == 0) {
            moves.truncate(start);
        }
        return;
    }
    // In Renju any four wins whose block is forbidden.
    let can_trap = (state.rule(), mover) == (Rule::Renju, Color::White)
        && state.threats(Color::Black) & SUSPECT != 0;
    state.each_threat(mover, if can_trap { FOUR } else { FOUR_PLUS }, |point| {
        if state.threats_at(point, mover) & FOUR_THREE != 0 {
            moves.insert(start, point);
        } else if last.is_none_or(|last| are_related(last, point)) {
            moves.push(point);
        }
    });
}

impl Searcher<'_> {
    /// The first move and the plies of a win by fours, if one is found.
    #[inline]
    pub(super) fn win_by_fours(&mut self) -> Result<Option<(Point, usize)>, Stopped> {
        if self.state.threats(self.state.mover()) & FOUR == 0 || self.sight < 3 {
            return Ok(None);
        }
        self.try_fours(None, self.sight, self.nodes + MOST_NODES)
    }

    fn try_fours(
        &mut self,
        last: Option<Point>,
        sight: usize,
        most_nodes: u64,
    ) -> Result<Option<(Point, usize)>, Stopped> {
        let list = |state: &State, moves: &mut Vec<Point>| promising(state, last, moves);
        self.with_moves(list, |this, range| {
            for index in range {
                let four = this.moves[index];
                if this.nodes < most_nodes
                    && !this.state.is_forbidden(four)
                    && let Some(plies) =
                        this.after(four, |this| this.block_four(four, sight - 1, most_nodes))?
                {
                    return Ok(Some((four, plies + 1)));
                }
            }
            Ok(None)
        })
    }

    /// The plies in which the mover loses to more fours, however it blocks this one.
    fn block_four(
        &mut self,
        four: Point,
        sight: usize,
        most_nodes: u64,
    ) -> Result<Option<usize>, Stopped> {
        if self.state.danger() != Danger::Four || self.state.sure_win().is_some() {
            return Ok(None);
        }
        let go_on = |this: &mut Self| match this.state.sure_win() {
            Some((_, plies)) => Ok((plies < sight).then_some(plies)),
            None if sight < 4 => Ok(None),
            None => Ok(this.try_fours(Some(four), sight - 1, most_nodes)?.map(|(_, plies)| plies)),
        };
        self.with_moves(State::candidates, |this, range| {
            let mut longest = Danger::Four.plies();
            for index in range {
                let block = this.moves[index];
                if !this.state.is_forbidden(block) {
                    let Some(plies) = this.after(block, go_on)? else { return Ok(None) };
                    longest = longest.max(plies + 1);
                }
            }
            Ok(Some(longest))
        })
    }
}
