//! A race's board with its camps, and where a piece can go on it.

use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::Point;
use super::slots::{CLASSES, DIRECTIONS, SLOTS, Slot, Slots, rotation};
use crate::model::Seat;
use crate::model::scene::Place;

/// The game stops after this many turns each for every piece of one player.
const TURNS_PER_PIECE: usize = 20;
/// The star's columns.
const LONGEST_SIDE: usize = 25;

/// How the points of a board lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    /// Each has up to six neighbours, and each row uses every other column.
    Triangular,
    /// Each has up to eight.
    Square,
}

impl Lattice {
    /// Coordinates in which every neighbour is one of [`DIRECTIONS`] away.
    fn coordinates(self, point: Point) -> (i32, i32) {
        let (column, row) = (i32::from(point.column), i32::from(point.row));
        match self {
            Lattice::Triangular => ((column - row).div_euclid(2), row),
            Lattice::Square => (column, row),
        }
    }

    fn directions(self) -> usize {
        match self {
            Lattice::Triangular => 6,
            Lattice::Square => 8,
        }
    }

    /// The directions that lead from the first tip towards the second, as a set of bits.
    fn forward(self, tips: [Point; 2]) -> u8 {
        let [(x, y), (goal_x, goal_y)] = tips.map(|tip| self.coordinates(tip));
        let is_forward = |&direction: &usize| {
            let (dx, dy) = DIRECTIONS[direction];
            let (along_x, along_y) = (dx * (goal_x - x), dy * (goal_y - y));
            match self {
                // Twice the dot product, for axes that are 60 degrees apart.
                Lattice::Triangular => {
                    2 * (along_x + along_y) + dx * (goal_y - y) + dy * (goal_x - x) > 0
                }
                Lattice::Square => along_x + along_y > 0,
            }
        };
        (0..self.directions()).filter(is_forward).map(|direction| 1 << direction).sum()
    }

    /// The distance that the rules count: steps on the star, and columns plus rows on squares.
    pub fn way(self, from: Point, to: Point) -> u8 {
        let (across, up) = (from.column.abs_diff(to.column), from.row.abs_diff(to.row));
        match self {
            Lattice::Triangular => up + across.saturating_sub(up) / 2,
            Lattice::Square => across + up,
        }
    }

    /// Where a point is in the plane, with its nearest neighbours one unit away.
    pub fn place(self, point: Point) -> Place {
        let (column, row) = (f32::from(point.column), f32::from(point.row));
        match self {
            Lattice::Triangular => [column / 2.0, row * 3_f32.sqrt() / 2.0],
            Lattice::Square => [column, row],
        }
    }
}

/// What a game says of its board.
pub(crate) struct Plan<'a> {
    pub lattice: Lattice,
    pub points: Vec<Point>,
    /// For each seat, the tip of its camp and the tip of its goal.
    pub courses: Vec<[Point; 2]>,
    /// Whether the camp with the first point for its tip has the second.
    pub is_in_camp: &'a dyn Fn(Point, Point) -> bool,
    pub has_long_hops: bool,
}

/// What one seat has to do.
pub struct Course {
    /// Where its pieces start.
    pub camp: Slots,
    /// Where they must go.
    pub goal: Slots,
    /// The far corners of the camp and of the goal.
    pub tips: [Point; 2],
    /// From each slot to the goal's tip.
    pub way: [u8; SLOTS],
    /// The directions that lead towards the goal, as a set of bits.
    forward: u8,
}

/// The hops of one class in one direction.
#[derive(Clone, Copy, Default)]
struct Lane {
    /// The slots whose hop lands on the board.
    starts: u64,
    /// The class that they hop over.
    over: usize,
    /// The rotation that takes each to the slot that it hops over.
    to_over: u32,
}

/// All that stays the same during a game. Each is made once, so two are equal if they are one.
pub struct Board {
    lattice: Lattice,
    has_long_hops: bool,
    courses: Vec<Course>,
    /// By column and row.
    slots: [[Option<Slot>; LONGEST_SIDE]; LONGEST_SIDE],
    points: [Point; SLOTS],
    all: Slots,
    next: [[Option<Slot>; DIRECTIONS.len()]; SLOTS],
    neighbours: [Slots; SLOTS],
    lanes: [[Lane; DIRECTIONS.len()]; CLASSES],
    goal_owners: [Option<Seat>; SLOTS],
    turn_limit: u16,
}

impl Board {
    pub(crate) fn new(plan: Plan<'_>) -> Board {
        let Plan { lattice, points, courses, is_in_camp, has_long_hops } = plan;
        let slot = |point| Slot::at(lattice.coordinates(point));
        let mut by_slot = [Point::default(); SLOTS];
        let mut slots = [[None; LONGEST_SIDE]; LONGEST_SIDE];
        for &point in &points {
            by_slot[slot(point).index()] = point;
            slots[point.cell().0][point.cell().1] = Some(slot(point));
        }
        let camp = |tip| points.iter().filter(|&&p| is_in_camp(tip, p)).map(|&p| slot(p)).collect();
        let course = |tips: [Point; 2]| Course {
            camp: camp(tips[0]),
            goal: camp(tips[1]),
            tips,
            way: by_slot.map(|point| lattice.way(point, tips[1])),
            forward: lattice.forward(tips),
        };
        let courses: Vec<Course> = courses.into_iter().map(course).collect();
        let owner = |index: usize| {
            let is_there = |course: &Course| course.goal.contains(Slot(index as u8));
            courses.iter().position(is_there).map(Seat::new)
        };
        let mut board = Board {
            lattice,
            has_long_hops,
            slots,
            points: by_slot,
            all: points.iter().map(|&point| slot(point)).collect(),
            next: [[None; DIRECTIONS.len()]; SLOTS],
            neighbours: [Slots::default(); SLOTS],
            lanes: Default::default(),
            goal_owners: std::array::from_fn(owner),
            turn_limit: (TURNS_PER_PIECE * courses[0].camp.len() * courses.len()) as u16,
            courses,
        };
        assert_eq!(board.all.len(), points.len(), "every point has a slot of its own");
        board.join_points();
        board
    }

    fn join_points(&mut self) {
        let placed = |slot| (self.lattice.coordinates(self.point(slot)), slot);
        let slots: HashMap<(i32, i32), Slot> = self.all.iter().map(placed).collect();
        for (&(x, y), &from) in &slots {
            for (direction, (dx, dy)) in (0..self.lattice.directions()).zip(DIRECTIONS) {
                let Some(&over) = slots.get(&(x + dx, y + dy)) else { continue };
                self.next[from.index()][direction] = Some(over);
                self.neighbours[from.index()].toggle(over);
                if slots.contains_key(&(x + 2 * dx, y + 2 * dy)) {
                    let lane = &mut self.lanes[from.class()][direction];
                    lane.starts |= from.bit();
                    lane.over = over.class();
                    lane.to_over = u32::from(over.0.wrapping_sub(from.0) % 64);
                }
            }
        }
    }

    /// How its points lie.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Whether the piece that is hopped over may be any distance away.
    pub fn has_long_hops(&self) -> bool {
        self.has_long_hops
    }

    /// How many play.
    #[inline]
    pub fn seats(&self) -> usize {
        self.courses.len()
    }

    /// How many pieces each has.
    pub fn pieces(&self) -> usize {
        self.courses[0].camp.len()
    }

    /// The turns, of all seats together, after which the game stops.
    #[inline]
    pub fn turn_limit(&self) -> u16 {
        self.turn_limit
    }

    /// What a seat has to do.
    #[inline]
    pub fn course(&self, seat: Seat) -> &Course {
        &self.courses[seat.index()]
    }

    /// The slots of all its points.
    #[inline]
    pub fn slots(&self) -> Slots {
        self.all
    }

    /// A point's slot, if it is on the board.
    #[inline]
    pub fn slot(&self, point: Point) -> Option<Slot> {
        *self.slots.get(point.cell().0)?.get(point.cell().1)?
    }

    /// The point in one of [`Board::slots`].
    #[inline]
    pub fn point(&self, slot: Slot) -> Point {
        self.points[slot.index()]
    }

    /// The slots that are one step away.
    #[inline]
    pub fn neighbours(&self, slot: Slot) -> Slots {
        self.neighbours[slot.index()]
    }

    /// The seat whose goal a slot is in.
    #[inline]
    pub fn goal_owner(&self, slot: Slot) -> Option<Seat> {
        self.goal_owners[slot.index()]
    }

    /// The short hops that can be made while these slots are occupied.
    #[inline]
    pub fn hops(&self, occupied: Slots) -> Hops {
        Hops(std::array::from_fn(|class| {
            std::array::from_fn(|direction| {
                let lane = self.lanes[class][direction];
                let blocked = occupied.0[class].rotate_right(rotation(DIRECTIONS[direction]));
                lane.starts & occupied.0[lane.over % CLASSES].rotate_right(lane.to_over) & !blocked
            })
        }))
    }

    /// Shows `visit` where each single hop from a slot lands. The hopping piece must be lifted out of
    /// `occupied`.
    #[inline]
    pub fn each_hop(&self, from: Slot, occupied: &Slots, long: bool, mut visit: impl FnMut(Slot)) {
        for direction in 0..self.lattice.directions() {
            self.hop(from, direction, occupied, long).into_iter().for_each(&mut visit);
        }
    }

    #[inline]
    fn hop(&self, from: Slot, direction: usize, occupied: &Slots, long: bool) -> Option<Slot> {
        let next = |slot: Slot| self.next[slot.index()][direction];
        let (mut at, mut distance) = (next(from)?, 1);
        while !occupied.contains(at) {
            if !long {
                return None;
            }
            (at, distance) = (next(at)?, distance + 1);
        }
        (0..distance).try_fold(at, |at, _| next(at).filter(|&slot| !occupied.contains(slot)))
    }

    /// Where chains of long and short hops can take the piece on a slot, as a word of its class.
    pub(super) fn long_chains(&self, from: Slot, mut occupied: Slots) -> u64 {
        occupied.toggle(from);
        let (mut reached, mut waiting) = (from.bit(), from.bit());
        while waiting != 0 {
            let at = Slot(from.class() as u8 * 64 + waiting.trailing_zeros() as u8);
            waiting ^= at.bit();
            self.each_hop(at, &occupied, true, |landing| {
                waiting |= landing.bit() & !reached;
                reached |= landing.bit();
            });
        }
        reached ^ from.bit()
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.turn_limit.hash(state);
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} points for {} seats", self.all.len(), self.seats())
    }
}

/// For each class and direction, the slots from which a short hop can be made.
pub struct Hops([[u64; DIRECTIONS.len()]; CLASSES]);

impl Hops {
    /// Where chains of short hops can take the piece on a slot, as a word of its class.
    ///
    /// The piece need not be lifted: it could only hop over another class, and coming back to its
    /// own point would open nothing new.
    #[inline]
    pub fn chains(&self, from: Slot) -> u64 {
        let lanes = &self.0[from.class()];
        let (mut reached, mut front) = (0, from.bit());
        while front != 0 {
            let hop = |lane: usize| (front & lanes[lane]).rotate_left(rotation(DIRECTIONS[lane]));
            front = (0..DIRECTIONS.len()).map(hop).fold(0, |all, word| all | word) & !reached;
            reached |= front;
        }
        reached
    }

    /// The slots from which a short hop towards a goal lands in `landings`.
    #[inline]
    pub fn onto(&self, landings: Slots, course: &Course) -> Slots {
        let mut starts = Slots::default();
        for (lane, direction) in DIRECTIONS.into_iter().enumerate() {
            if course.forward & 1 << lane != 0 {
                for class in 0..CLASSES {
                    let before = landings.0[class].rotate_right(rotation(direction));
                    starts.0[class] |= self.0[class][lane] & before;
                }
            }
        }
        starts
    }
}
