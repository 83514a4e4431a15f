//! The exact solver for the last squares, where ordering must be cheap and nothing is evaluated.
//!
//! Each function answers one question: is the final margin above `alpha`? It returns a lower bound
//! above `alpha` if so, and otherwise an upper bound. Scores here are in whole discs.

use std::hint::select_unpredictable as select;

use common::reversi::{Board, Square, squares};

use super::geometry::{
    CORNERS, Isolation, last_flips, odd_quadrants, prefer, quadrant, stable_opponents,
    weighed_count,
};
use super::kernels::Kernels;
use super::memos::Memos;
use super::params::{MEMO_EMPTIES, STABILITY_SURPLUS, UNSORTED_EMPTIES};
use super::table::Key;

/// The fewest empty squares that [`Solver::test`] takes.
pub const FEWEST_EMPTIES: u32 = 5;
/// The most.
pub const MOST_EMPTIES: u32 = 12;
/// Room for the moves of such a board, in whole vector registers.
const MOST_MOVES: usize = (MOST_EMPTIES as usize).next_power_of_two();

/// An upper bound of at most `alpha` from the opponent's stable discs, where one is likely.
#[inline(always)]
pub fn stability_bound(board: Board, alpha: i32, empties: u32) -> Option<i32> {
    let twice = |discs: u64| 2 * discs.count_ones() as i32;
    if 64 * twice(board.other) < (64 - alpha) * (64 + STABILITY_SURPLUS + empties as i32) {
        return None;
    }
    Some(64 - twice(stable_opponents(board))).filter(|&bound| bound <= alpha)
}

pub struct Solver<'a, K> {
    pub kernels: K,
    pub memos: &'a mut Memos,
    pub nodes: u64,
}

impl<K: Kernels> Solver<'_, K> {
    /// For a board with from [`FEWEST_EMPTIES`] to [`MOST_EMPTIES`] empty squares.
    #[inline(always)]
    pub fn test(&mut self, board: Board, alpha: i32) -> i32 {
        let (moves, empties) = (self.kernels.moves(board), board.empties());
        self.descend(board, moves, alpha, empties.count_ones(), odd_quadrants(empties))
    }

    #[inline(always)]
    fn descend(&mut self, board: Board, moves: u64, alpha: i32, empties: u32, odd: u64) -> i32 {
        if empties > UNSORTED_EMPTIES {
            self.remembered(board, moves, alpha, empties, odd)
        } else {
            self.by_parity(board, moves, alpha, empties, odd)
        }
    }

    /// Looks for the answer among the memos, and otherwise leaves it there.
    fn remembered(&mut self, board: Board, moves: u64, alpha: i32, empties: u32, odd: u64) -> i32 {
        let kernels = self.kernels;
        kernels.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let key = (empties >= MEMO_EMPTIES).then(|| Key::new(board));
                let (lower, upper) = key.map_or((-64, 64), |key| self.memos.get(key));
                if lower > alpha {
                    return lower;
                } else if upper <= alpha {
                    return upper;
                } else if let Some(bound) = self.without_moving(board, moves, alpha, empties, odd) {
                    return bound;
                }
                let best = self.sorted(board, moves, alpha, empties, odd);
                if let Some(key) = key {
                    self.memos.insert(key, select(best > alpha, (best, upper), (lower, best)));
                }
                best
            },
        )
    }

    /// Tries first the moves that leave the opponent the fewest replies. A reply counts for more in
    /// a corner, or on a lone square, where it cannot be answered nearby.
    #[inline(always)]
    fn sorted(&mut self, board: Board, moves: u64, alpha: i32, empties: u32, odd: u64) -> i32 {
        let (kernels, isolation) = (self.kernels, Isolation::of(board.empties()));
        // A cost is sorted with the move's place in `children` and its square below it.
        let (mut costs, mut children) = ([u32::MAX; MOST_MOVES], [(0, 0); MOST_MOVES]);
        let (mut count, mut cheapest) = (0, u32::MAX);
        for square in squares(moves) {
            let flips = kernels.flips(board, square);
            let child = board.after(square, flips);
            if empties > MEMO_EMPTIES {
                self.memos.prefetch(kernels, Key::new(child));
            }
            let replies = kernels.moves(child);
            let is = |squares: u64| u32::from(squares & square.bit() != 0);
            let lone = (replies & isolation.lone_after(square)).count_ones();
            let cost = 2 * (replies.count_ones() + weighed_count(replies) + lone + is(!CORNERS));
            let entry = (cost + is(!odd)) << 16 | (count << 8 | square.index()) as u32;
            (costs[count % MOST_MOVES], children[count % MOST_MOVES]) = (entry, (flips, replies));
            (count, cheapest) = (count + 1, cheapest.min(entry));
        }

        let mut best = -64;
        loop {
            let place = (cheapest >> 8) as usize % MOST_MOVES;
            let (square, (flips, replies)) =
                (Square::lowest(1 << (cheapest & 63)), children[place]);
            (costs[place], count) = (u32::MAX, count - 1);
            let (child, odd) = (board.after(square, flips), odd ^ quadrant(square));
            best = best.max(-self.descend(child, replies, -alpha - 1, empties - 1, odd));
            if best > alpha || count == 0 {
                return best;
            }
            cheapest = costs.iter().fold(u32::MAX, |least, &cost| least.min(cost));
        }
    }

    /// Tries the lone squares first, and then the odd quadrants.
    fn by_parity(&mut self, board: Board, moves: u64, alpha: i32, empties: u32, odd: u64) -> i32 {
        let kernels = self.kernels;
        kernels.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if let Some(bound) = self.without_moving(board, moves, alpha, empties, odd) {
                    return bound;
                }
                let (mut best, mut left, lone) = (-64, moves, Isolation::of(board.empties()).lone);
                while left != 0 {
                    let square = Square::lowest(prefer(prefer(prefer(left, lone), odd), CORNERS));
                    let child = board.after(square, kernels.flips(board, square));
                    let odd = odd ^ quadrant(square);
                    best = best.max(if empties == FEWEST_EMPTIES {
                        -self.last_four(child, -alpha - 1, odd)
                    } else {
                        -self.by_parity(child, kernels.moves(child), -alpha - 1, empties - 1, odd)
                    });
                    left = select(best > alpha, 0, left ^ square.bit());
                }
                best
            },
        )
    }

    /// The answer, if the mover must pass or the opponent's stable discs give it.
    #[inline(always)]
    fn without_moving(
        &mut self,
        board: Board,
        moves: u64,
        alpha: i32,
        empties: u32,
        odd: u64,
    ) -> Option<i32> {
        if moves != 0 {
            return stability_bound(board, alpha, empties);
        }
        Some(match self.kernels.moves(board.passed()) {
            0 => board.final_margin(),
            moves => -self.descend(board.passed(), moves, -alpha - 1, empties, odd),
        })
    }

    #[inline(always)]
    fn last_four(&mut self, board: Board, alpha: i32, odd: u64) -> i32 {
        if let Some(bound) = stability_bound(board, alpha, 4) {
            self.nodes += 1;
            return bound;
        }
        self.last(
            board,
            alpha,
            (board.empties(), odd),
            #[inline(always)]
            |solver, board, alpha, empty| solver.last_three(board, alpha, empty),
        )
    }

    /// `empty` is the board's empty squares, which are known before its flips are.
    #[inline(always)]
    fn last_three(&mut self, board: Board, alpha: i32, empty: u64) -> i32 {
        self.last(
            board,
            alpha,
            (empty, 0),
            #[inline(always)]
            |solver, board, alpha, empty| solver.last_two(board, alpha, empty),
        )
    }

    /// With so few squares it is quicker to try each than to generate the moves. `reply` searches
    /// the board after one. It must be a closure that is marked to be inlined: a function's name is
    /// called through a shim without vector instructions.
    #[inline(always)]
    fn last(
        &mut self,
        mut board: Board,
        mut alpha: i32,
        (empty, odd): (u64, u64),
        reply: impl Fn(&mut Self, Board, i32, u64) -> i32,
    ) -> i32 {
        const NO_MOVE: i32 = -65;
        let (lone, mut sign) = (Isolation::of(empty).lone, 1);
        loop {
            self.nodes += 1;
            let (mut best, mut left) = (NO_MOVE, empty);
            while left != 0 {
                let square = Square::lowest(prefer(prefer(left, lone), odd));
                left ^= square.bit();
                let flips = self.kernels.flips(board, square);
                if flips != 0 {
                    let child = board.after(square, flips);
                    best = best.max(-reply(self, child, -alpha - 1, empty ^ square.bit()));
                    if best > alpha {
                        return sign * best;
                    }
                }
            }
            if best != NO_MOVE {
                return sign * best;
            } else if sign < 0 {
                return -board.final_margin();
            }
            (board, alpha, sign) = (board.passed(), -alpha - 1, -1);
        }
    }

    /// Tries first the square that flips more. A mispredicted branch costs more than the flips of
    /// both squares, so there are as few branches as can be.
    #[inline(always)]
    fn last_two(&mut self, mut board: Board, mut alpha: i32, empty: u64) -> i32 {
        let (a, b, mut sign) = (Square::lowest(empty), Square::lowest(empty & (empty - 1)), 1);
        loop {
            self.nodes += 1;
            let (at_a, at_b) = (self.kernels.flips(board, a), self.kernels.flips(board, b));
            if at_a | at_b != 0 {
                let is_a_first = at_a.count_ones() >= at_b.count_ones();
                let (more, fewer) =
                    (select(is_a_first, at_a, at_b), select(is_a_first, at_b, at_a));
                let (first, second) = (select(is_a_first, a, b), select(is_a_first, b, a));
                let mut best = -self.last_one(board.other ^ more, second);
                if select(best > alpha, 0, fewer) != 0 {
                    best = best.max(-self.last_one(board.other ^ fewer, first));
                }
                return sign * best;
            } else if sign < 0 {
                return -board.final_margin();
            }
            (board, alpha, sign) = (board.passed(), -alpha - 1, -1);
        }
    }

    /// The final margin of the side to move, which has the discs `own`.
    #[inline(always)]
    fn last_one(&mut self, own: u64, square: Square) -> i32 {
        self.nodes += 1;
        let (lead, (gain, loss)) = (2 * own.count_ones() as i32 - 63, last_flips(own, square));
        // If neither side can play the square, it goes to the winner.
        let after_pass = select((loss != 0) | (lead < 0), -2 * loss - 1, 1);
        lead + select(gain != 0, 2 * gain + 1, after_pass)
    }
}
