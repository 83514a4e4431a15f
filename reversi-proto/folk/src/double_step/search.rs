//! Principal-variation search over whole turns, with a table and late-move reductions.
//!
//! No move is ever left out, only searched less deeply, so a won or lost score is a proof.

use common::double_step::{DoubleStep, TURNS};
use common::game::{Game, Outcome};

use super::eval::{Costs, STEP};
use boyi_engine::player::{Alarm, OutOfMemory, Stopped};

/// A game won on turn `n` scores this less `n`. Positions carry their turn, so it needs no
/// adjusting in the table.
const WIN: i32 = 30_000;
pub const INFINITY: i32 = WIN + 1;
const NODES_PER_LOOK: u64 = 2048;
/// Moves after this many lose a turn of depth, and another for each step that they seem to waste.
const UNREDUCED_MOVES: usize = 4;

/// Whether a score is that of a finished game.
pub fn is_decided(score: i32) -> bool {
    score.abs() >= WIN - i32::from(TURNS)
}

/// What is known of a position.
#[derive(Clone, Copy)]
pub struct Entry {
    lower: i32,
    upper: i32,
    depth: u32,
    /// Where the best move leaves the mover's pieces.
    pub best: u64,
}

/// Entries with their whole positions, so that a proof never rests on a hash.
pub struct Table(Box<[[u64; 4]]>);

impl Table {
    pub fn new(bytes: usize) -> Result<Table, OutOfMemory> {
        bytemuck::try_zeroed_slice_box((bytes / 32).max(1))
            .map(Table)
            .map_err(|()| OutOfMemory(bytes))
    }

    fn locate(&self, position: &DoubleStep) -> (usize, [u64; 2]) {
        let key =
            [position.board().own | u64::from(position.turns()) << 56, position.board().other];
        let hash = (key[0].wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ key[1])
            .wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (((u128::from(hash) * self.0.len() as u128) >> 64) as usize, key)
    }

    pub fn get(&self, position: &DoubleStep) -> Option<Entry> {
        let (index, key) = self.locate(position);
        let [own, other, best, data] = self.0[index];
        let field = |place: u32| i32::from((data >> (16 * place)) as i16);
        ([own, other] == key).then(|| Entry {
            lower: field(0),
            upper: field(1),
            depth: field(2) as u32,
            best,
        })
    }

    fn insert(&mut self, position: &DoubleStep, entry: Entry) {
        let (index, [own, other]) = self.locate(position);
        let data = [entry.depth as i32, entry.upper, entry.lower]
            .iter()
            .fold(0, |data, &x| data << 16 | u64::from(x as u16));
        self.0[index] = [own, other, entry.best, data];
    }
}

pub struct Searcher<'a> {
    pub costs: Costs,
    pub table: &'a mut Table,
    pub alarm: Alarm<'a>,
    pub nodes: u64,
    pub next_look: u64,
    /// The rated moves of every position on the way down, as one stack.
    pub pending: Vec<(i32, DoubleStep)>,
}

impl Searcher<'_> {
    /// The score for the side to move. Outside `alpha..beta` it is only a bound.
    pub fn search(
        &mut self,
        position: &DoubleStep,
        (alpha, beta): (i32, i32),
        depth: u32,
    ) -> Result<i32, Stopped> {
        if depth == 0 || position.outcome().is_some() {
            return Ok(self.rate(position));
        } else if self.nodes >= self.next_look {
            self.next_look = self.nodes + NODES_PER_LOOK;
            if self.alarm.has_rung() {
                return Err(Stopped);
            }
        }
        let known = self.table.get(position);
        if let Some(Entry { lower, upper, depth: draft, .. }) = known {
            if lower >= beta && (draft >= depth || (lower > 0 && is_decided(lower))) {
                return Ok(lower);
            } else if upper <= alpha && (draft >= depth || (upper < 0 && is_decided(upper))) {
                return Ok(upper);
            }
        }

        let floor = self.pending.len();
        position.all_turns(|_, next| self.pending.push((0, next)));
        let found =
            self.try_moves(floor, known.map_or(0, |entry| entry.best), (alpha, beta), depth);
        self.pending.truncate(floor);
        let (score, best) = found?;
        let (lower, upper) = (
            if score > alpha { score } else { -INFINITY },
            if score < beta { score } else { INFINITY },
        );
        self.table.insert(position, Entry { lower, upper, depth, best });
        Ok(score)
    }

    /// The best score of the pending moves, and where that move leaves the pieces.
    fn try_moves(
        &mut self,
        floor: usize,
        first: u64,
        (alpha, beta): (i32, i32),
        depth: u32,
    ) -> Result<(i32, u64), Stopped> {
        // Sorted by the way left, a move's spellings lie together and the quickest moves come first.
        let way_left = |next: &DoubleStep| next.board().after(next.board().own).way_left();
        self.pending[floor..].iter_mut().for_each(|(rating, next)| *rating = way_left(next) as i32);
        self.pending[floor..].sort_unstable_by_key(|&(way, next)| {
            (next.board().other != first, way, next.board().other)
        });
        let (mut kept, mut best) = (floor, (-INFINITY, first));
        for index in floor..self.pending.len() {
            let (_, next) = self.pending[index];
            if kept == floor || self.pending[kept - 1].1 != next {
                self.pending[kept] = (-self.rate(&next), next);
                best = best.max((self.pending[kept].0, next.board().other));
                if depth == 1 && best.0 >= beta {
                    break;
                }
                kept += 1;
            }
        }
        if depth == 1 {
            return Ok(best);
        }
        self.pending.truncate(kept);
        self.pending[floor..]
            .sort_unstable_by_key(|&(rating, next)| (next.board().other != first, -rating));

        let (top_rating, mut best) = (best.0, (-INFINITY, first));
        for rank in 0..kept - floor {
            let ((rating, next), alpha) = (self.pending[floor + rank], alpha.max(best.0));
            // A search that reaches the last turn stays whole, so that it can prove a draw too.
            let is_whole =
                rank < UNREDUCED_MOVES || u32::from(next.turns()) + depth > u32::from(TURNS);
            let reduction = if is_whole { 0 } else { 1 + ((top_rating - rating) / STEP) as u32 };
            let mut score = INFINITY;
            if reduction > 0 {
                score = -self.search(
                    &next,
                    (-alpha - 1, -alpha),
                    (depth - 1).saturating_sub(reduction),
                )?;
            }
            if score > alpha && rank > 0 && beta > alpha + 1 {
                score = -self.search(&next, (-alpha - 1, -alpha), depth - 1)?;
            }
            if score > alpha {
                score = -self.search(&next, (-beta, -alpha), depth - 1)?;
            }
            if score > best.0 {
                best = (score, next.board().other);
                if score >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    fn rate(&mut self, position: &DoubleStep) -> i32 {
        self.nodes += 1;
        let won = WIN - i32::from(position.turns());
        match position.outcome() {
            None => self.costs.evaluate(position),
            Some(Outcome::Draw) => 0,
            Some(Outcome::Win(winner)) if winner == position.to_move() => won,
            Some(Outcome::Win(_)) => -won,
        }
    }
}
