//! Relevance zones (Shih, Wu, Wei and Wu, "A novel approach to solving goal-achieving problems for
//! board games", 2022).
//!
//! A proof's zone is a set of nodes such that the same proof wins every position that agrees with
//! this one there. So once a pass has been refuted, only the moves inside that zone need reading.

use super::fight::{Fight, Nodes, Position, each};

/// The zone of a proof that says nothing about other positions: one that rests on a seki or on a
/// repetition.
pub(super) const EVERYWHERE: Nodes = Nodes::MAX;

impl Fight {
    /// Widens a zone until each stone in it has a liberty there, so that no move outside changes it.
    pub(super) fn sealed(&self, position: &Position, zone: Nodes) -> Nodes {
        (0..2).fold(zone, |zone, side| self.sealed_for(position, side, zone))
    }

    fn sealed_for(&self, position: &Position, side: usize, mut zone: Nodes) -> Nodes {
        let own = position.stones[side];
        let short = own & zone & !self.breathing(position, side, zone);
        if short == 0 {
            return zone;
        }
        for (chain, around) in self.parts(self.flood(short, own)) {
            let liberties = around & self.empties(position);
            zone |= chain;
            if chain & self.havens[side] == 0 && liberties & zone == 0 {
                zone |= each(liberties).next().unwrap_or(0);
            }
        }
        zone
    }

    /// The zone that makes the step from `before` to `after` the same, and so leads into `zone`.
    pub(super) fn zone_before(&self, before: &Position, after: &Position, zone: Nodes) -> Nodes {
        let changed = before.occupied() ^ after.occupied();
        if zone == EVERYWHERE || changed == 0 {
            zone
        } else if changed & before.occupied() == 0 {
            self.sealed(after, zone | changed)
        } else {
            self.sealed(before, self.sealed(after, zone | changed | self.adjacent(changed)))
        }
    }

    /// Widens a zone until a stone on `node` is a suicide whatever lies outside.
    pub(super) fn zone_of_suicide(&self, position: &Position, node: Nodes, zone: Nodes) -> Nodes {
        let tried = self.place(position, node);
        let (chain, around) = self.spread(node, tried.stones[position.mover]);
        self.sealed(position, self.sealed_for(&tried, tried.mover, zone | chain | around))
    }
}
