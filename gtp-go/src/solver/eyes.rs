//! Fights that need no more reading: the target has two eyes, has got out, or has no room to live.

use super::fight::{ATTACKER, DEFENDER, Fight, Nodes, Position, each, several};

/// What the stones alone say.
pub(super) enum Standing {
    /// This side has won, because of what is on these nodes.
    Won(usize, Nodes),
    Open(Room),
}

/// Where the defender may yet make eyes.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// The nodes without a stone of the defender's that no safe attacker touches.
    pub inner: Nodes,
    /// Each side's stones that can never be captured.
    pub safe: [Nodes; 2],
}

impl Fight {
    pub(super) fn standing(&self, position: &Position) -> Standing {
        let [attackers, defenders] = position.stones;
        for side in [ATTACKER, DEFENDER] {
            if self.decisive[side] & !position.stones[side] != 0 {
                return Standing::Won(1 - side, self.decisive[side]);
            }
        }
        if defenders & self.target == 0 {
            return Standing::Won(ATTACKER, self.target);
        }
        let escaped = self.flood(self.havens[DEFENDER], defenders);
        if escaped & self.target != 0 {
            return Standing::Won(DEFENDER, self.flood(escaped & self.target, escaped));
        } else if let Some(zone) = self.two_eyes(position) {
            return Standing::Won(DEFENDER, zone);
        }

        let (wall, beside_wall) = self.spread(self.havens[ATTACKER], attackers);
        let reach = self.flood(self.target, self.all & !wall);
        let sheltered = reach & !beside_wall & !self.havens[ATTACKER];
        let inner = sheltered & !defenders;
        if reach & self.havens[DEFENDER] == 0
            && reach & self.decisive[ATTACKER] == 0
            && self.is_one_eye_at_most(inner, reach, attackers)
        {
            return Standing::Won(
                ATTACKER,
                sheltered | (wall & (self.adjacent(reach) | self.target)),
            );
        }
        Standing::Open(Room { inner, safe: [wall, escaped] })
    }

    /// The chains that Benson's algorithm finds alive and their eyes, if the target is among them.
    fn two_eyes(&self, position: &Position) -> Option<Nodes> {
        let (mut alive, empties) = (position.stones[DEFENDER], self.empties(position));
        let others = self.all & !alive;
        let exposed = (empties & !self.adjacent(alive)) | self.havens[ATTACKER];
        let mut eyes = others & !self.flood(exposed, others);
        while several(eyes) && alive & self.target != 0 {
            let mut beside_mortal = 0;
            for (chain, around) in self.parts(alive) {
                let vital = eyes & !self.flood(eyes & empties & !around, eyes);
                if self.parts(vital).nth(1).is_none() {
                    alive &= !chain;
                    beside_mortal |= around;
                }
            }
            if beside_mortal & eyes == 0 {
                return (alive & self.target != 0).then_some(alive | eyes);
            }
            eyes &= !self.flood(beside_mortal, eyes);
        }
        None
    }

    /// Whether `inner` gives neither two eyes nor a seki, even if the defender gets all the rest
    /// of `reach`. The attacker can fill that rest at no risk.
    fn is_one_eye_at_most(&self, mut inner: Nodes, reach: Nodes, attackers: Nodes) -> bool {
        let joined = inner & self.adjacent(inner);
        let is_small = match joined.count_ones() {
            0 | 2 => true,
            3 => each(joined & attackers).any(|stone| several(self.beside(stone) & joined)),
            _ => false,
        };
        if !is_small {
            return false;
        }
        // A lone point is a false eye if it is the last liberty of some of the stones around it.
        while inner != joined && several(inner) {
            let last_liberties = self.parts(reach & !inner).map(|(_, around)| around & inner);
            let false_eyes = last_liberties.filter(|&left| !several(left)).fold(0, |a, b| a | b);
            if false_eyes & !joined == 0 {
                return false;
            }
            inner &= !false_eyes | joined;
        }
        true
    }
}
