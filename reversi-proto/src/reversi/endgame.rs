//! The exact solver for the last squares, where ordering must be cheap and nothing is evaluated.
//!
//! Each function answers one question: is the final margin above `alpha`? It returns a lower bound
//! above `alpha` if so, and otherwise an upper bound. Scores here are in whole discs.

use common::reversi::{Board, Square, squares};

use super::geometry::{
    CORNERS, last_flips, odd_quadrants, prefer, quadrant, stable_opponents, touches_opponent,
    weighed_count,
};
use super::kernels::Kernels;
use super::params::{STABILITY_SLACK, UNSORTED_EMPTIES};

/// The fewest empty squares that [`Solver::test`] takes.
pub const FEWEST_EMPTIES: u32 = 4;
/// The most, which is also the most moves that it has to sort.
pub const MOST_EMPTIES: u32 = 11;

/// A board's bounds, and its best move or 0.
#[derive(Clone, Copy)]
struct Memo {
    board: Board,
    bounds: (i8, i8),
    best: u64,
}

/// One thread's recent results. The shared table is too far away for searches this small.
pub struct Memos(Box<[Memo]>);

impl Memos {
    const BITS: u32 = 12;

    pub fn new() -> Memos {
        let board = Board { own: 0, other: 0 };
        Memos(vec![Memo { board, bounds: (0, 0), best: 0 }; 1 << Memos::BITS].into())
    }

    #[inline(always)]
    fn slot(&mut self, board: Board) -> &mut Memo {
        let hash = board.own.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ board.other;
        &mut self.0[(hash.wrapping_mul(0xbf58_476d_1ce4_e5b9) >> (64 - Memos::BITS)) as usize]
    }
}

/// An upper bound of at most `alpha` from the opponent's stable discs, where one is likely.
#[inline(always)]
pub fn stability_bound(board: Board, alpha: i32, empties: u32) -> Option<i32> {
    let bound = |discs: u64| 64 - 2 * discs.count_ones() as i32;
    if alpha < 2 * empties as i32 - STABILITY_SLACK || bound(board.other) > alpha {
        return None;
    }
    Some(bound(stable_opponents(board))).filter(|&bound| bound <= alpha)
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
        let empties = board.empties();
        self.descend(
            board,
            self.kernels.moves(board),
            alpha,
            empties.count_ones(),
            odd_quadrants(empties),
        )
    }

    #[inline(always)]
    fn descend(&mut self, board: Board, moves: u64, alpha: i32, empties: u32, odd: u64) -> i32 {
        let kernels = self.kernels;
        if empties > UNSORTED_EMPTIES {
            self.sorted(board, moves, alpha, empties, odd)
        } else if empties > FEWEST_EMPTIES {
            self.by_parity(board, moves, alpha, empties, odd)
        } else {
            kernels.enter(
                #[inline(always)]
                || self.last_four(board, alpha, odd),
            )
        }
    }

    /// Tries first the moves that leave the opponent the fewest replies.
    fn sorted(&mut self, board: Board, moves: u64, alpha: i32, empties: u32, odd: u64) -> i32 {
        let kernels = self.kernels;
        kernels.enter(
            #[inline(always)]
            || {
                self.nodes += 1;
                if let Some(bound) = self.without_moving(board, moves, alpha, empties, odd) {
                    return bound;
                }
                let known = *self.memos.slot(board);
                let mut memo = if known.board == board {
                    known
                } else {
                    Memo { board, bounds: (-64, 64), best: 0 }
                };
                if i32::from(memo.bounds.0) > alpha {
                    return memo.bounds.0.into();
                } else if i32::from(memo.bounds.1) <= alpha {
                    return memo.bounds.1.into();
                }

                // A cost is sorted with the move's place in `children` and its square below it.
                let mut costs = [u32::MAX; MOST_EMPTIES as usize];
                let mut children = [(0, 0); MOST_EMPTIES as usize];
                let mut count = 0;
                for square in squares(moves) {
                    let flips = kernels.flips(board, square);
                    let replies = kernels.moves(board.after(square, flips));
                    let is = |squares: u64| u32::from(squares & square.bit() != 0);
                    let cost = 4 * weighed_count(replies) + 2 * is(!odd) + 2 * is(!CORNERS);
                    costs[count] =
                        ((cost + 1) * is(!memo.best)) << 16 | (count << 8 | square.index()) as u32;
                    children[count] = (flips, replies);
                    count += 1;
                }

                let mut best = -64;
                for _ in 0..count {
                    let cheapest =
                        costs[..count].iter().fold(u32::MAX, |least, &cost| least.min(cost));
                    let (place, square) =
                        ((cheapest >> 8 & 0xff) as usize, Square::lowest(1 << (cheapest & 63)));
                    costs[place] = u32::MAX;
                    let (flips, replies) = children[place];
                    let child = board.after(square, flips);
                    best = best.max(-self.descend(
                        child,
                        replies,
                        -alpha - 1,
                        empties - 1,
                        odd ^ quadrant(square),
                    ));
                    if best > alpha {
                        memo.best = square.bit();
                        break;
                    }
                }
                *(if best > alpha { &mut memo.bounds.0 } else { &mut memo.bounds.1 }) = best as i8;
                *self.memos.slot(board) = memo;
                best
            },
        )
    }

    /// Tries the odd quadrants first.
    fn by_parity(&mut self, board: Board, moves: u64, alpha: i32, empties: u32, odd: u64) -> i32 {
        let kernels = self.kernels;
        kernels.enter(
            #[inline(always)]
            || {
                self.nodes += 1;
                if let Some(bound) = self.without_moving(board, moves, alpha, empties, odd) {
                    return bound;
                }
                let (mut best, mut left) = (-64, moves);
                while left != 0 && best <= alpha {
                    let square = Square::lowest(prefer(prefer(left, odd), CORNERS));
                    left ^= square.bit();
                    let child = board.after(square, kernels.flips(board, square));
                    let odd = odd ^ quadrant(square);
                    best = best.max(if empties - 1 == FEWEST_EMPTIES {
                        -self.last_four(child, -alpha - 1, odd)
                    } else {
                        -self.by_parity(child, kernels.moves(child), -alpha - 1, empties - 1, odd)
                    });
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
        let mut left = board.empties();
        let mut next = || {
            let square = Square::lowest(prefer(left, odd));
            left ^= square.bit();
            square
        };
        let [a, b, c, d] = [next(), next(), next(), next()];
        let orders = [(a, [b, c, d]), (b, [a, c, d]), (c, [d, a, b]), (d, [c, a, b])];
        self.last(
            board,
            alpha,
            orders,
            #[inline(always)]
            |solver, board, alpha, rest| solver.last_three(board, alpha, rest),
        )
    }

    #[inline(always)]
    fn last_three(&mut self, board: Board, alpha: i32, [a, b, c]: [Square; 3]) -> i32 {
        self.last(
            board,
            alpha,
            [(a, [b, c]), (b, [a, c]), (c, [a, b])],
            #[inline(always)]
            |solver, board, alpha, rest| solver.last_two(board, alpha, rest),
        )
    }

    #[inline(always)]
    fn last_two(&mut self, board: Board, alpha: i32, [a, b]: [Square; 2]) -> i32 {
        self.last(
            board,
            alpha,
            [(a, b), (b, a)],
            #[inline(always)]
            |solver, board, _, square| solver.last_one(board, square),
        )
    }

    /// With so few squares it is quicker to try each than to generate the moves. `orders` pairs
    /// each square with the others, which `reply` then searches. It must be a closure that is
    /// marked to be inlined: a function's name is called through a shim without vector instructions.
    #[inline(always)]
    fn last<Rest: Copy, const N: usize>(
        &mut self,
        mut board: Board,
        mut alpha: i32,
        orders: [(Square, Rest); N],
        reply: impl Fn(&mut Self, Board, i32, Rest) -> i32,
    ) -> i32 {
        const NO_MOVE: i32 = -65;
        let mut sign = 1;
        loop {
            self.nodes += 1;
            let mut best = NO_MOVE;
            for &(square, rest) in &orders {
                if touches_opponent(board, square) {
                    let flips = self.kernels.flips(board, square);
                    if flips != 0 {
                        best = best.max(-reply(self, board.after(square, flips), -alpha - 1, rest));
                        if best > alpha {
                            break;
                        }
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

    #[inline(always)]
    fn last_one(&mut self, board: Board, square: Square) -> i32 {
        self.nodes += 1;
        let lead = 2 * board.own.count_ones() as i32 - 63;
        let own = 2 * last_flips(board.own, square);
        if own != 0 {
            return lead + own + 1;
        }
        let other = 2 * last_flips(board.other, square);
        if other != 0 { lead - other - 1 } else { lead + lead.signum() }
    }
}
