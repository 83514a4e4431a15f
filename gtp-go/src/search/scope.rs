//! Which moves a search may try.

use common::Color;
use common::go::{Game, Move, Points};

use crate::net::Symmetry;

/// Some of a position's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveSet {
    /// The points to play on.
    pub points: Points,
    /// Whether the pass belongs.
    pub pass: bool,
}

impl MoveSet {
    /// The pass alone.
    pub const PASS: MoveSet = MoveSet { points: Points::NONE, pass: true };

    /// Every move of the game.
    pub fn all(game: &Game) -> MoveSet {
        MoveSet { points: Points::all(game.size()), pass: true }
    }

    /// Whether the move belongs.
    pub fn contains(self, mv: Move) -> bool {
        mv.point().map_or(self.pass, |point| self.points.contains(point))
    }

    /// The moves that are not in `other`.
    pub fn without(self, other: MoveSet) -> MoveSet {
        MoveSet { points: self.points - other.points, pass: self.pass && !other.pass }
    }

    /// The moves that no ban takes from `color`, this many moves below the root.
    pub fn unbanned(self, bans: &[Ban], color: Color, depth: usize) -> MoveSet {
        let holding = bans.iter().filter(|ban| ban.color == color && depth < ban.depth);
        holding.fold(self, |left, ban| left.without(ban.moves))
    }
}

/// Moves that one side may not try near the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ban {
    /// The side.
    pub color: Color,
    /// The moves.
    pub moves: MoveSet,
    /// For how many moves from the root it holds, both sides' counted.
    pub depth: usize,
}

/// Collects a client's lists of moves. Those of one kind, side and depth add up.
#[derive(Default)]
pub struct MoveLists {
    avoided: Vec<Ban>,
    allowed: Vec<Ban>,
}

impl MoveLists {
    /// The side may not try these moves.
    pub fn avoid(&mut self, list: Ban) {
        MoveLists::merge(&mut self.avoided, list);
    }

    /// The side may try only these moves.
    pub fn allow(&mut self, list: Ban) {
        MoveLists::merge(&mut self.allowed, list);
    }

    pub fn into_bans(self, game: &Game) -> Vec<Ban> {
        let rest = |list: Ban| Ban { moves: MoveSet::all(game).without(list.moves), ..list };
        self.avoided.into_iter().chain(self.allowed.into_iter().map(rest)).collect()
    }

    fn merge(lists: &mut Vec<Ban>, new: Ban) {
        match lists.iter_mut().find(|old| (old.color, old.depth) == (new.color, new.depth)) {
            Some(old) => {
                old.moves.points |= new.moves.points;
                old.moves.pass |= new.moves.pass;
            }
            None => lists.push(new),
        }
    }
}

/// All that limits one search's moves.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub root: MoveSet,
    pub bans: &'a [Ban],
}

impl Scope<'_> {
    /// The symmetries, the identity first, that leave the position and these limits as they are.
    pub fn symmetries(self, game: &Game) -> Vec<Symmetry> {
        let stones = Color::BOTH.map(|color| game.board().stones(color));
        let limits = [game.legal_and_ko_points(game.to_move()).0, self.root.points];
        let sets =
            stones.into_iter().chain(limits).chain(self.bans.iter().map(|ban| ban.moves.points));
        let keeps = |symmetry: &Symmetry| {
            sets.clone()
                .all(|set| set.iter().all(|point| set.contains(symmetry.image(game.size(), point))))
        };
        Symmetry::of(game.size()).iter().copied().filter(keeps).collect()
    }
}
