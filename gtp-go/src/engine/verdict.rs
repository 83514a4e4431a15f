//! Which stones are dead, and whether the game is ready to be counted.

use common::go::{Board, Game, Points, life};
use common::{ByColor, Color};

use super::status::Proofs;

/// A chain is dead if its points belong to the opponent by this much on average, on a scale of
/// -1 to 1. It is above zero because stones in seki and in doubt are better left on the board.
const DEAD: f32 = 0.2;
/// A point is settled if it belongs to its owner by this much.
const SETTLED: f32 = 0.6;
/// It stays so while it belongs to its owner by this much.
const HELD: f32 = 0.4;

/// A judgement of a position, from a search's ownership and from certain life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The dead stones of both colours.
    pub dead: Points,
    /// Whether counting now would give every point to the side that is expected to get it.
    pub settled: bool,
    /// The board without the dead stones.
    pub cleared: Board,
}

impl Verdict {
    /// `ownership` is in reading order, with White positive.
    pub(super) fn new(game: &Game, ownership: &[f32]) -> Verdict {
        let board = game.board();
        let certain = ByColor::from_fn(|color| life::certain(board, color, game.rules.suicide));
        let share = |color: Color, point| match certain {
            _ if certain[color].contains(point) => 1.0,
            _ if certain[color.opponent()].contains(point) => -1.0,
            _ => ownership[game.size().index(point)] * color.white_sign(),
        };
        let dead_chains = |color: Color| {
            board.chains(color).map(|chain| chain.stones).filter(move |stones| {
                let lost: f32 = stones.iter().map(|point| share(color.opponent(), point)).sum();
                lost > DEAD * stones.len() as f32
            })
        };
        let dead = Color::BOTH.into_iter().flat_map(dead_chains).collect();

        let mut cleared = *board;
        cleared.remove(dead);
        let areas = life::areas(&cleared);
        let neutral = cleared.empties() - areas[Color::Black] - areas[Color::White];
        let open_space = neutral - cleared.occupied().adjacent();
        let settled = open_space.is_empty()
            && Color::BOTH.into_iter().all(|color| {
                let agrees =
                    |point| areas[color].contains(point) == (share(color, point) > SETTLED);
                game.size().points().all(agrees)
            });
        Verdict { dead, settled, cleared }
    }

    /// The same, but for the stones whose status has been proven.
    pub(super) fn proven(game: &Game, mut ownership: Vec<f32>, proofs: &Proofs) -> Verdict {
        let give = |ownership: &mut [f32], owned: ByColor<Points>, among: Points| {
            for point in among.iter() {
                let owner = Color::BOTH.into_iter().find(|&color| owned[color].contains(point));
                ownership[game.size().index(point)] = owner.map_or(0.0, Color::white_sign);
            }
        };
        let board = game.board();
        let won = ByColor::from_fn(|color| {
            (proofs.alive & board.stones(color)) | (proofs.dead & board.stones(color.opponent()))
        });
        give(&mut ownership, won, proofs.alive | proofs.dead);
        // Where a status came as a surprise, the empty points' owners were misjudged too.
        let areas = life::areas(&Verdict::new(game, &ownership).cleared);
        give(&mut ownership, areas, proofs.surprises & board.empties());
        Verdict::new(game, &ownership)
    }

    /// Whether `ownership` leaves each side the area that this gives it, seki aside.
    pub(super) fn holds(&self, ownership: &[f32]) -> bool {
        let (areas, seki) = (life::areas(&self.cleared), life::seki(&self.cleared));
        Color::BOTH.into_iter().all(|color| {
            let share = |point| ownership[self.cleared.size().index(point)] * color.white_sign();
            (areas[color] - seki).iter().all(|point| share(point) > HELD)
        })
    }
}
