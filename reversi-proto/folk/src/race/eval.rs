//! How much an army has still to do, in hundredths of a step.

use std::marker::PhantomData;

use boyi_engine::alpha_beta::{UNIT, hash};
use boyi_engine::best_reply::Rivalry;
use common::games::race::{Board, Hops, Kind, Lattice, Move, Position, Race, SLOTS, Slot};
use common::model::Seat;

/// A step straight towards the goal.
pub const STEP: i32 = UNIT;
/// What having the move is worth.
const TEMPO: i32 = 140;
/// The search cannot tell leads of over 100 steps apart, and would wander. So what a lead has beyond
/// this is divided by that.
const GREAT_LEAD: i32 = 60 * STEP;
const GREAT_LEAD_SHRINK: i32 = 16;
/// From this many seats on, the star has weights of its own.
const CROWD: usize = 4;
/// Later moves lose depth, and more for each time that they fall this short of the best rating. A killer
/// move is rated far above all, so after one they are searched only if their evaluation is good.
const UNREDUCED_MOVES: usize = 3;
const SHORTFALL_PER_REDUCTION: i32 = 2 * STEP;

/// What each feature of an army costs or saves, in hundredths of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weights {
    /// A piece that is not in the goal yet.
    pub outside: i32,
    /// The square of such a piece's distance from the line between the tips.
    pub astray: i32,
    /// The square of a piece's distance ahead of its army's middle, or behind it, per ten pieces.
    pub spread: i32,
    /// Each step that the last piece is behind the middle.
    pub straggler: i32,
    /// A piece of a class that the goal has no room for. It must make a step, sooner or later.
    pub wrong_class: i32,
    /// A piece that can hop forward.
    pub first_rung: i32,
    /// Each further hop that it can make from there.
    pub later_rung: i32,
    /// Each hop of the longest ladder, for the seat to move.
    pub ready_rung: i32,
}

impl Weights {
    const OPEN_STAR: Weights = Weights {
        outside: -47,
        astray: 33,
        spread: 57,
        straggler: 67,
        wrong_class: 10,
        first_rung: 12,
        later_rung: 45,
        ready_rung: 76,
    };
    /// Among many armies, ladders are everywhere, and an army need not keep together.
    const CROWDED_STAR: Weights = Weights {
        outside: 5,
        astray: 11,
        spread: 9,
        straggler: 35,
        wrong_class: 36,
        first_rung: 31,
        later_rung: 65,
        ready_rung: 68,
    };
    const SQUARES: Weights = Weights {
        outside: 9,
        astray: 16,
        spread: 50,
        straggler: 90,
        wrong_class: 20,
        first_rung: 7,
        later_rung: 27,
        ready_rung: 58,
    };

    /// The engine's weights for a board. `boyi-train race` tunes them by matches.
    pub fn tuned(board: &Board) -> Weights {
        match board.lattice() {
            Lattice::Triangular if board.seats() < CROWD => Weights::OPEN_STAR,
            Lattice::Triangular => Weights::CROWDED_STAR,
            Lattice::Square => Weights::SQUARES,
        }
    }

    /// Every weight, in the order of the fields.
    pub fn each_mut(&mut self) -> [&mut i32; 8] {
        [
            &mut self.outside,
            &mut self.astray,
            &mut self.spread,
            &mut self.straggler,
            &mut self.wrong_class,
            &mut self.first_rung,
            &mut self.later_rung,
            &mut self.ready_rung,
        ]
    }
}

/// What one seat's piece costs on a slot, by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Footing {
    /// To the goal's tip.
    distance: i32,
    /// That, and the charges for being outside and astray.
    cost: i32,
}

/// The evaluation for one board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Costs {
    weights: Weights,
    footings: Vec<[Footing; SLOTS]>,
    pieces: i32,
}

impl Costs {
    pub fn new(board: &Board, weights: Weights) -> Costs {
        let footings =
            |seat| std::array::from_fn(|slot| footing(board, seat, Slot(slot as u8), weights));
        let footings = Seat::all(board.seats()).map(footings).collect();
        Costs { weights, footings, pieces: board.pieces() as i32 }
    }

    /// What a seat's army has still to do. `is_ready` says that it moves next.
    #[inline]
    pub fn army(&self, position: &Position, hops: &Hops, seat: Seat, is_ready: bool) -> i32 {
        let (weights, footings) = (&self.weights, &self.footings[seat.index()]);
        let (army, course) = (position.army(seat), position.board().course(seat));
        let (mut total, mut distances, mut squares, mut last) = (0, 0, 0, 0);
        army.iter().for_each(|slot| {
            let Footing { distance, cost } = footings[slot.index()];
            total += cost;
            distances += distance;
            squares += distance * distance;
            last = last.max(distance);
        });
        let middle = distances / self.pieces;
        total += self.spread(squares - middle * (2 * distances - middle * self.pieces));
        total += weights.straggler * (last - middle) / STEP;

        let surplus = |(own, goal): (u64, u64)| own.count_ones().saturating_sub(goal.count_ones());
        total += weights.wrong_class
            * army.0.into_iter().zip(course.goal.0).map(surplus).sum::<u32>() as i32;

        // Each pass keeps the slots from which one more hop forward can be made.
        let (mut starts, mut rung) = (position.board().slots(), weights.first_rung);
        loop {
            starts = hops.onto(starts, course);
            if (starts & army).is_empty() {
                return total;
            }
            total -= rung * (starts & army).len() as i32 + i32::from(is_ready) * weights.ready_rung;
            rung = weights.later_rung;
        }
    }

    #[inline]
    fn spread(&self, squares: i32) -> i32 {
        squares / STEP * self.weights.spread / (10 * STEP)
    }

    /// Shows `visit` each move of the seat to move, with a quick guess at what it saves.
    #[inline]
    pub fn each_gain(&self, position: &Position, mut visit: impl FnMut(Slot, Slot, i32)) {
        let (seat, footings) = (position.mover(), &self.footings[position.mover().index()]);
        let distances = position.army(seat).iter().map(|slot| footings[slot.index()].distance);
        let middle = distances.sum::<i32>() / self.pieces;
        let cost = |slot: Slot| {
            let Footing { distance, cost } = footings[slot.index()];
            cost + self.spread((distance - middle).pow(2))
        };
        position.each_reach(seat, |from, reach| {
            let before = cost(from);
            reach.iter().for_each(|to| visit(from, to, before - cost(to)));
        });
    }
}

fn footing(board: &Board, seat: Seat, slot: Slot, weights: Weights) -> Footing {
    let (course, lattice) = (board.course(seat), board.lattice());
    // On squares, a step straight towards the goal is a column and a row.
    let per_way = if lattice == Lattice::Square { STEP / 2 } else { STEP };
    let distance = i32::from(course.way[slot.index()]) * per_way;
    if course.goal.contains(slot) {
        return Footing { distance, cost: distance };
    }
    let [start, end, here] =
        [course.tips[0], course.tips[1], board.point(slot)].map(|p| lattice.place(p));
    let [line, offset] = [end, here].map(|[x, y]| [x - start[0], y - start[1]]);
    let astray =
        (line[0] * offset[1] - line[1] * offset[0]).powi(2) / (line[0].powi(2) + line[1].powi(2));
    // Rounded first, so that mirror images cost the same.
    let astray = (4.0 * astray).round() as i32 * weights.astray / 4;
    Footing { distance, cost: distance + weights.outside + astray }
}

/// What the search for several seats knows of the race `K`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Racing<K>(pub Costs, pub PhantomData<K>);

impl<K: Kind> Rivalry for Racing<K> {
    type Game = Race<K>;

    const FUTILITY: Option<i32> = Some(6 * STEP);
    const RIVALS_LATITUDE: i32 = 30;

    /// The lead over the average rival.
    #[inline]
    fn evaluate(&self, race: &Race<K>, seat: Seat) -> i32 {
        let (position, board) = (race.position(), race.position().board());
        let hops = board.hops(position.occupied());
        let cost = |seat| self.0.army(position, &hops, seat, seat == position.mover());
        let rivals: i32 = Seat::all(board.seats()).filter(|&rival| rival != seat).map(cost).sum();
        let tempo = if seat == position.mover() { TEMPO } else { -TEMPO };
        let lead = rivals / (board.seats() as i32 - 1) - cost(seat) + tempo;
        let counted = lead.clamp(-GREAT_LEAD, GREAT_LEAD);
        counted + (lead - counted) / GREAT_LEAD_SHRINK
    }

    #[inline]
    fn key(race: &Race<K>) -> u64 {
        let position = race.position();
        let armies = Seat::all(position.board().seats()).flat_map(|seat| position.army(seat).0);
        hash(armies.chain([position.turns().into()]))
    }

    #[inline]
    fn code(mv: Move) -> u16 {
        let Move::Go { from, to } = mv else { return 0 };
        let cells = [from.cell(), to.cell()].into_iter();
        hash([cells.fold(0, |code, (column, row)| code << 16 | column << 8 | row) as u64]) as u16
    }

    #[inline]
    fn rate_moves(&self, race: &Race<K>, mut visit: impl FnMut(Move, i32)) {
        let mut is_stuck = true;
        self.0.each_gain(race.position(), |from, to, gain| {
            is_stuck = false;
            visit(race.position().named(from, to), gain);
        });
        if is_stuck {
            visit(Move::Pass, 0);
        }
    }

    /// The longest move forward, by the piece that is furthest back.
    #[inline]
    fn usual_move(race: &Race<K>) -> Move {
        let position = race.position();
        let way =
            |slot: Slot| i32::from(position.board().course(position.mover()).way[slot.index()]);
        let mut best = None;
        position.each_reach(position.mover(), |from, reach| {
            reach
                .iter()
                .for_each(|to| best = best.max(Some((way(from) - way(to), way(from), from, to))));
        });
        best.map_or(Move::Pass, |(.., from, to)| position.named(from, to))
    }

    #[inline]
    fn reduction(_: u32, rank: usize, shortfall: i32) -> u32 {
        if rank < UNREDUCED_MOVES { 0 } else { 1 + (shortfall / SHORTFALL_PER_REDUCTION) as u32 }
    }

    #[inline]
    fn moves_left(race: &Race<K>) -> u32 {
        (race.position().board().turn_limit() - race.position().turns()).into()
    }
}
