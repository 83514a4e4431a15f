//! The quickest way home for an army that nobody hinders, by beam search.
//!
//! Such an ending is a puzzle for one, and far too long for alpha-beta. The other pieces are taken to
//! stay where they are.

use std::collections::HashSet;

use boyi_engine::player::{Alarm, Stopped};
use common::games::race::{Position, Slot};
use common::model::Seat;

use super::eval::Costs;

/// For each place in the beam, this many moves are chosen by their gain and then evaluated.
const CANDIDATES: usize = 6;
/// No plan is longer than this many turns for each piece.
const MOST_TURNS_PER_PIECE: usize = 4;
/// An army is as good as home when its last piece is no further than this from its goal's edge.
const NEARLY_HOME: u8 = 2;

/// A move, from a slot to a slot.
pub type Shift = (Slot, Slot);

/// Whether the seat to move has passed all the pieces that are still racing, or is as good as home.
pub fn is_alone(position: &Position) -> bool {
    let (board, seat) = (position.board(), position.mover());
    let way = |slot: Slot| board.course(seat).way[slot.index()];
    let last = position.army(seat).iter().map(way).max().unwrap_or(0);
    let edge = board.course(seat).goal.iter().map(way).max().unwrap_or(0);
    let rivals = Seat::all(board.seats()).filter(|&rival| rival != seat);
    let mut racing =
        rivals.flat_map(|rival| (position.army(rival) & !board.course(rival).goal).iter());
    last <= edge + NEARLY_HOME || racing.all(|slot| way(slot) >= last)
}

/// Whether the seat to move could finish with exactly these moves, if nobody else moved.
pub fn finishes(start: &Position, plan: &[Shift]) -> bool {
    let mut position = *start;
    for &(from, to) in plan {
        let mut is_legal = false;
        position.each_reach(start.mover(), |piece, reach| {
            is_legal |= piece == from && reach.contains(to)
        });
        if !is_legal || position.finisher().is_some() {
            return false;
        }
        position.shift(from, to);
    }
    position.finisher() == Some(start.mover())
}

/// A position in the beam.
struct Reached {
    position: Position,
    cost: i32,
    /// The move that led here, and the place in the beam before that it was made from.
    by: (Shift, usize),
}

/// A beam search for the seat to move.
pub struct Beam<'a> {
    pub costs: &'a Costs,
    /// How many positions are kept after each move.
    pub width: usize,
    pub alarm: Alarm<'a>,
    pub nodes: u64,
}

impl Beam<'_> {
    /// A way to finish in at most `most_turns` that begins with none of `barred`, if it finds one.
    pub fn plan(
        &mut self,
        start: &Position,
        barred: &[Shift],
        most_turns: usize,
    ) -> Result<Option<Vec<Shift>>, Stopped> {
        let (seat, board) = (start.mover(), start.board());
        let mut beam = vec![Reached { position: *start, cost: 0, by: Default::default() }];
        let mut seen = HashSet::from([start.army(seat)]);
        let (mut history, mut candidates) = (Vec::<Vec<(Shift, usize)>>::new(), Vec::new());
        for turn in 0..most_turns.min(MOST_TURNS_PER_PIECE * board.pieces()) {
            candidates.clear();
            for (place, reached) in beam.iter().enumerate() {
                if self.alarm.has_rung() {
                    return Err(Stopped);
                }
                self.costs.each_gain(&reached.position, |from, to, gain| {
                    if turn > 0 || !barred.contains(&(from, to)) {
                        candidates.push((reached.cost - gain, (from, to), place));
                    }
                });
            }
            let kept = candidates.len().min(CANDIDATES * self.width);
            if kept < candidates.len() {
                candidates.select_nth_unstable(kept);
            }

            let mut next = Vec::new();
            for &(_, shift @ (from, to), place) in &candidates[..kept] {
                let mut position = beam[place].position;
                position.shift(from, to);
                if position.finisher() == Some(seat) {
                    return Ok(Some(trace(&history, (shift, place))));
                } else if position.finisher().is_none() && seen.insert(position.army(seat)) {
                    let cost =
                        self.costs.army(&position, &board.hops(position.occupied()), seat, true);
                    next.push(Reached { position, cost, by: (shift, place) });
                    self.nodes += 1;
                }
            }
            next.sort_by_cached_key(|reached| (reached.cost, reached.by));
            next.truncate(self.width);
            history.push(next.iter().map(|reached| reached.by).collect());
            beam = next;
        }
        Ok(None)
    }
}

/// The moves that lead up to the last one, and that too.
fn trace(history: &[Vec<(Shift, usize)>], (last, mut place): (Shift, usize)) -> Vec<Shift> {
    let mut plan = vec![last];
    for level in history.iter().rev() {
        plan.push(level[place].0);
        place = level[place].1;
    }
    plan.reverse();
    plan
}
