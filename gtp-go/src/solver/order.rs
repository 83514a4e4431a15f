//! Which moves to read first: a guess from each move's kind, corrected by what has won so far.

use super::eyes::Room;
use super::fight::{DEFENDER, Fight, Nodes, Position, each, index, several};
use super::table::mix;

/// A move's first weight, by the number of possible eye points beside it.
const BY_EYES_BESIDE: [f32; 4] = [1.0, 2.5, 5.0, 8.0];
/// The factors on that for a move of each kind.
const CAPTURE: f32 = 4.0;
const RESCUE: f32 = 2.5;
const ATARI: f32 = 2.0;
const APPROACH: f32 = 1.3;
const CONTACT: f32 = 1.5;
const SELF_ATARI: f32 = 0.5;
const INTO_OWN_EYE: f32 = 0.15;
/// For the attacker, and for the defender.
const ON_EYE_POINT: [f32; 2] = [1.5, 0.8];

/// The numbers of learnt factors: for a move's kind, for the move before it, and for the stones
/// around it. Each sort learns at its own rate, and stays within the bounds.
const KINDS: usize = 1 << 11;
const REPLIES: usize = 2 * 65 * 64;
const PATTERNS: usize = 1 << 14;
const LEARNING_RATES: [f32; 3] = [0.05, 0.3, 0.6];
const BOUNDS: (f32, f32) = (0.02, 50.0);

/// The mover's choices, as sets of nodes.
pub(super) struct Choices {
    /// No suicides, though one may be a ko.
    pub playable: Nodes,
    pub captures: Nodes,
    rescues: Nodes,
    ataris: Nodes,
    /// Those that surely leave the new stone's chain two liberties.
    roomy: Nodes,
    /// The liberties of the opponent's chains that can be captured.
    approaches: Nodes,
}

impl Choices {
    pub fn new(fight: &Fight, position: &Position, room: Room) -> Choices {
        let (us, them, empties) = (position.mover, 1 - position.mover, fight.empties(position));
        let (mut captures, mut ataris, mut approaches, mut rescues) = (0, 0, 0, 0);
        for (_, around) in fight.parts(position.stones[them] & !room.safe[them]) {
            let liberties = around & empties;
            approaches |= liberties;
            if !several(liberties) {
                captures |= liberties;
            } else if !several(liberties & (liberties - 1)) {
                ataris |= liberties;
            }
        }
        let mut roomy = fight.havens[us] | fight.adjacent(room.safe[us]);
        let mut playable = roomy | captures | fight.adjacent(empties);
        for (_, around) in fight.parts(position.stones[us] & !room.safe[us]) {
            let liberties = around & empties;
            if several(liberties) {
                playable |= liberties;
                roomy |= if several(liberties & (liberties - 1)) { liberties } else { 0 };
            } else {
                rescues |= liberties;
            }
        }
        Choices { playable: playable & empties, captures, rescues, ataris, roomy, approaches }
    }
}

/// Where the learnt factors of one move are kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits([u32; 3]);

pub(super) struct Order {
    /// For each node, the nodes of the 3x3 square around it.
    nearby: [Nodes; 64],
    /// For a move by its kind, by the move before it, and by the stones around it.
    factors: Vec<f32>,
}

impl Order {
    pub fn new(fight: &Fight) -> Order {
        let nearby = std::array::from_fn(|node| {
            let around = fight.adjacent(1 << node);
            let diagonal = |&other: &Nodes| several(fight.beside(other) & around);
            each(fight.adjacent(around)).filter(diagonal).fold(around | 1 << node, |a, b| a | b)
        });
        Order { nearby, factors: vec![1.0; KINDS + REPLIES + PATTERNS] }
    }

    /// How promising a stone on `node` is, after the opponent's move on `last`.
    #[inline]
    pub fn weigh(
        &self,
        fight: &Fight,
        position: &Position,
        (room, choices): (Room, &Choices),
        node: Nodes,
        last: Nodes,
    ) -> (f32, Traits) {
        let (us, around) = (position.mover, fight.beside(node));
        let is = |set: Nodes| set & node != 0;
        let cramped = !is(choices.roomy) && !several(around & !position.occupied());
        let eyes_beside = ((around & room.inner).count_ones() as usize).min(3);
        let fills_eye = around & !position.stones[us] == 0;
        let flags = [
            (is(choices.captures), CAPTURE),
            (is(choices.rescues), RESCUE),
            (is(choices.ataris), ATARI),
            (is(choices.approaches), APPROACH),
            (is(room.inner), ON_EYE_POINT[us]),
            (cramped, SELF_ATARI),
            (fills_eye, INTO_OWN_EYE),
            (around & position.stones[DEFENDER] != 0, CONTACT),
        ];
        let (mut weight, mut kind) = (BY_EYES_BESIDE[eyes_beside], us * 4 + eyes_beside);
        for (holds, factor) in flags {
            weight *= if holds { factor } else { 1.0 };
            kind = kind * 2 + usize::from(holds);
        }

        let nearby = self.nearby[index(node)];
        let [attackers, defenders] = position.stones.map(|stones| stones & nearby);
        let pattern = mix(mix(attackers) ^ defenders ^ (index(node) * KINDS + kind) as u64);
        let reply = (us * 65 + last.trailing_zeros() as usize) * 64 + index(node);
        let places = [kind, KINDS + reply, KINDS + REPLIES + pattern as usize % PATTERNS];
        let learnt: f32 = places.iter().map(|&place| self.factors[place]).product();
        (weight * learnt, Traits(places.map(|place| place as u32)))
    }

    /// Moves a move's factors by `surprise`: 1 if it won, or else 0, less the chance it was given.
    pub fn learn(&mut self, Traits(places): Traits, surprise: f32) {
        for (place, rate) in places.into_iter().zip(LEARNING_RATES) {
            let factor = &mut self.factors[place as usize];
            *factor = (*factor * (1.0 + rate * surprise)).clamp(BOUNDS.0, BOUNDS.1);
        }
    }
}
