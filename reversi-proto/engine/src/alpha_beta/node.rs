//! One thread's search below the root. Scores are for the side to move, and outside the window
//! they are only bounds.

use std::mem;

use common::model::Playable;

use super::ordering::{Experience, pick};
use super::table::{Entry, Table};
use super::{Heuristics, INFINITY, MAX_PLY, MOST_EVALUATION, Rated, SHARP, WIN, is_decided};
use crate::player::{Alarm, Stopped};

const NODES_PER_LOOK: u64 = 1024;
/// The greatest depths at which futility gives up a position, and its quiet moves.
const FUTILE_POSITION_DEPTH: u32 = 5;
const FUTILE_MOVE_DEPTH: u32 = 3;
/// There, this many moves are tried, and twice the square of the depth.
const EARLY_MOVES: usize = 4;
/// A pass is searched less deeply by this, and by a quarter of the depth.
const PASS_REDUCTION: u32 = 3;
/// The rating of the table's move if it is a quiet one, which is learnt from like any other.
const FIRST_AND_QUIET: i32 = i32::MAX - 1;

/// Alpha and beta.
pub type Window = (i32, i32);

/// What the threads of one search have in common.
pub struct Shared<'a, H> {
    pub heuristics: &'a H,
    pub table: &'a Table,
    /// The keys of the positions that would draw the game by occurring once more.
    pub drawing: Vec<u64>,
    /// Their sum. Entries are stored under it, so no proof outlives the repetitions that it assumed.
    pub salt: u64,
}

pub struct Searcher<'a, H: Heuristics> {
    shared: &'a Shared<'a, H>,
    alarm: Alarm<'a>,
    pub nodes: u64,
    next_look: u64,
    /// The key at each ply on the way down.
    path: [u64; MAX_PLY],
    /// Room for the moves at each ply.
    lists: Vec<Rated<H>>,
    experience: Box<Experience>,
}

/// A position that is being searched.
struct Node<'a, G> {
    position: &'a G,
    ply: usize,
    depth: u32,
    /// Whether its moves may be reduced.
    is_selective: bool,
    /// The most that a quiet move is expected to reach, where that is a reason to skip it.
    hope: Option<i32>,
}

/// A score with a decided game's moves counted from `plies` earlier.
fn from_earlier(score: i32, plies: i32) -> i32 {
    if is_decided(score) { score - score.signum() * plies } else { score }
}

fn is_quiet(rating: i32) -> bool {
    rating < SHARP || rating == FIRST_AND_QUIET
}

impl<'a, H: Heuristics> Searcher<'a, H> {
    pub fn new(shared: &'a Shared<'a, H>, root: &H::Game, alarm: Alarm<'a>) -> Searcher<'a, H> {
        let (path, lists) = ([H::key(root); MAX_PLY], vec![Vec::new(); MAX_PLY]);
        Searcher {
            shared,
            alarm,
            nodes: 0,
            next_look: 0,
            path,
            lists,
            experience: Experience::new(),
        }
    }

    /// The score of the move that led to `position`, for the side that made it.
    #[inline]
    pub fn score_move(
        &mut self,
        position: &H::Game,
        (alpha, beta): Window,
        depth: u32,
        ply: usize,
    ) -> Result<i32, Stopped> {
        self.nodes += 1;
        Ok(-match self.ending(position, ply) {
            Some(score) => score,
            None if depth == 0 => self.quiesce(position, (-beta, -alpha), ply),
            None => self.search(position, (-beta, -alpha), depth, ply)?,
        })
    }

    /// The score of a position that needs no search. Going round in a circle counts as a draw.
    #[inline]
    fn ending(&mut self, position: &H::Game, ply: usize) -> Option<i32> {
        if let Some(standing) = position.standing() {
            let (won, us) = (WIN - ply as i32, position.seat_to_move());
            return Some(standing.winner().map_or(0, |seat| if seat == us { won } else { -won }));
        } else if ply + 1 == MAX_PLY {
            return Some(self.evaluate(position));
        } else if H::Game::DRAWING_REPETITION.is_none() {
            return None;
        }
        let (key, quiet_moves) = (H::key(position), H::quiet_moves(position) as usize);
        self.path[ply] = key;
        let since_capture = &self.path[ply.saturating_sub(quiet_moves)..ply];
        (since_capture.contains(&key) || self.shared.drawing.contains(&key)).then_some(0)
    }

    #[inline]
    fn evaluate(&self, position: &H::Game) -> i32 {
        self.shared.heuristics.evaluate(position).clamp(-MOST_EVALUATION, MOST_EVALUATION)
    }

    /// Plays out captures and threats.
    fn quiesce(&mut self, position: &H::Game, (alpha, beta): Window, ply: usize) -> i32 {
        let is_threatened = H::is_threatened(position);
        let mut best = if is_threatened { ply as i32 + 2 - WIN } else { self.evaluate(position) };
        if best >= beta {
            return best;
        }
        let mut list = self.take_list(ply);
        if is_threatened {
            self.shared.heuristics.list_moves(position, 0, &mut list);
        } else {
            self.shared.heuristics.list_captures(position, &mut list);
        }
        for rank in 0..list.len() {
            let next = H::after(position, pick(&mut list, rank).0);
            let window = (-beta, -alpha.max(best));
            self.nodes += 1;
            let score = self.ending(&next, ply + 1);
            best = best.max(-score.unwrap_or_else(|| self.quiesce(&next, window, ply + 1)));
            if best >= beta {
                break;
            }
        }
        self.lists[ply] = list;
        best
    }

    #[inline]
    fn take_list(&mut self, ply: usize) -> Rated<H> {
        self.lists[ply].clear();
        mem::take(&mut self.lists[ply])
    }

    fn search(
        &mut self,
        position: &H::Game,
        window @ (alpha, beta): Window,
        depth: u32,
        ply: usize,
    ) -> Result<i32, Stopped> {
        if self.nodes >= self.next_look {
            self.next_look = self.nodes + NODES_PER_LOOK;
            if self.alarm.has_rung() {
                return Err(Stopped);
            }
        }
        // No win from here can be quicker than one that is known already.
        if alpha >= WIN - ply as i32 - 1 {
            return Ok(alpha);
        }
        let key = H::key(position) ^ self.shared.salt;
        let known = self.shared.table.get(key);
        if let Some(score) =
            known.and_then(|entry| recall::<H>(entry, position, window, depth, ply))
        {
            return Ok(score);
        }

        // A search that reaches the last move stays whole, so that it can prove a draw too.
        let is_threatened = H::is_threatened(position);
        let is_selective = !is_threatened && depth < H::moves_left(position);
        let mut node = Node {
            position,
            ply,
            depth: depth + u32::from(is_threatened),
            is_selective,
            hope: None,
        };
        if is_selective
            && beta == alpha + 1
            && let Some(score) = self.prune(&mut node, beta)?
        {
            return Ok(score);
        }

        let first = known.map(|entry| entry.best);
        let mut list = self.rated_moves(&node, first);
        let found = self.try_moves(&node, &mut list, window);
        self.lists[ply] = list;
        let (score, best) = found?;
        let entry = Entry {
            score: from_earlier(score, -(ply as i32)) as i16,
            best: best.or(first).unwrap_or(u16::MAX),
            depth: depth as u16,
            bounds: u8::from(score > alpha) * Entry::LOWER + u8::from(score < beta) * Entry::UPPER,
            age: self.shared.table.age,
        };
        self.shared.table.insert(key, entry);
        Ok(score)
    }

    /// A score of at least `beta`, if the position is so good that its moves need no search.
    #[inline]
    fn prune(&mut self, node: &mut Node<'_, H::Game>, beta: i32) -> Result<Option<i32>, Stopped> {
        let Node { position, ply, depth, .. } = *node;
        let passed = if depth >= PASS_REDUCTION { H::passed(position) } else { None };
        if H::FUTILITY.is_none() && passed.is_none() {
            return Ok(None);
        }
        let worth = self.evaluate(position);
        if let Some(swing) = H::FUTILITY.map(|gain| gain * depth as i32) {
            if depth <= FUTILE_POSITION_DEPTH && worth - swing >= beta {
                return Ok(Some(worth - swing));
            }
            node.hope = (depth <= FUTILE_MOVE_DEPTH).then_some(worth + swing);
        }
        let Some(passed) = passed.filter(|_| worth >= beta && !is_decided(beta)) else {
            return Ok(None);
        };
        let depth = depth.saturating_sub(1 + PASS_REDUCTION + depth / 4);
        let score = self.score_move(&passed, (beta - 1, beta), depth, ply + 1)?;
        Ok((score >= beta).then_some(score.min(worth)))
    }

    /// The moves, with the one whose code is `first` rated above all.
    #[inline]
    fn rated_moves(&mut self, node: &Node<'_, H::Game>, first: Option<u16>) -> Rated<H> {
        let mut list = self.take_list(node.ply);
        self.shared.heuristics.list_moves(node.position, node.depth, &mut list);
        for (mv, rating) in &mut list {
            if first == Some(H::code(*mv)) {
                *rating = if *rating < SHARP { FIRST_AND_QUIET } else { i32::MAX };
            } else if H::LEARNS_ORDER && *rating < SHARP {
                *rating = self.experience.rate(node.ply, H::code(*mv), *rating);
            }
        }
        list
    }

    /// The best score, and that move's code if it is above alpha.
    #[inline]
    fn try_moves(
        &mut self,
        node: &Node<'_, H::Game>,
        list: &mut Rated<H>,
        (mut alpha, beta): Window,
    ) -> Result<(i32, Option<u16>), Stopped> {
        let Node { position, ply, depth, is_selective, hope } = *node;
        // Only a threatened side can have an empty list.
        let floor = if list.is_empty() { ply as i32 + 2 - WIN } else { -INFINITY };
        let (mut best, mut best_code, mut top_rating) = (floor, None, None);
        for rank in 0..list.len() {
            let (mv, rating) = pick(list, rank);
            let mut reduction = 0;
            if is_selective && rating < SHARP {
                let is_late = rank >= EARLY_MOVES + (2 * depth * depth) as usize;
                // A loss is proven only when every move has been tried.
                if !is_decided(best) && hope.is_some_and(|hope| hope <= alpha || is_late) {
                    break;
                }
                reduction = H::reduction(depth, rank, *top_rating.get_or_insert(rating) - rating);
            }

            let (next, scout) = (H::after(position, mv), (alpha, alpha + 1));
            let mut score = INFINITY;
            if reduction > 0 && depth > 1 {
                let depth = (depth - 1).saturating_sub(reduction);
                score = self.score_move(&next, scout, depth, ply + 1)?;
            }
            if score > alpha && rank > 0 && depth > 1 && beta > alpha + 1 {
                score = self.score_move(&next, scout, depth - 1, ply + 1)?;
            }
            if score > alpha {
                score = self.score_move(&next, (alpha, beta), depth - 1, ply + 1)?;
            }

            best = best.max(score);
            if score > alpha {
                (alpha, best_code) = (score, Some(H::code(mv)));
            }
            if score >= beta {
                if H::LEARNS_ORDER && is_quiet(rating) {
                    let tried = list[..rank].iter().filter(|(_, rating)| is_quiet(*rating));
                    self.experience.learn(
                        ply,
                        depth,
                        H::code(mv),
                        tried.map(|(mv, _)| H::code(*mv)),
                    );
                }
                break;
            }
        }
        Ok((best, best_code))
    }
}

/// The entry's score, if it settles this search.
#[inline]
fn recall<H: Heuristics>(
    entry: Entry,
    position: &H::Game,
    (alpha, beta): Window,
    depth: u32,
    ply: usize,
) -> Option<i32> {
    let (stored, is_deep) = (i32::from(entry.score), u32::from(entry.depth) >= depth);
    let (score, is_proof) = (from_earlier(stored, ply as i32), is_decided(stored));
    // The proof may have been found when more quiet moves were left.
    if is_proof && (WIN - stored.abs()) as u32 > H::QUIET_LIMIT - H::quiet_moves(position) {
        return None;
    }
    let is_above = entry.bounds & Entry::LOWER != 0 && score >= beta;
    let is_below = entry.bounds & Entry::UPPER != 0 && score <= alpha;
    let is_settled = (is_above && (is_deep || is_proof && score > 0))
        || (is_below && (is_deep || is_proof && score < 0));
    is_settled.then_some(score)
}
