//! Numbers every position, and solves them all by retrograde analysis.
//!
//! Positions are grouped by how many pieces the side to move has, and its opponent. A group has a
//! row for each way to place the mover's pieces, up to the board's eight symmetries, and in it a byte
//! for each way to place the opponent's. The byte is the number of moves to the end: odd for a win,
//! even for a loss, and 0 for a draw. The draws by repetition and by quiet moves are left aside.

use boyi_engine::player::OutOfMemory;
use boyi_engine::retrograde::Value;
use common::games::watermelon::{
    ALL, FEWEST_PIECES, MOST_PIECES, POINTS, bit, bits, each_step, enclosed, point,
};
use common::grid::Point;

const SYMMETRIES: usize = 8;
/// A set is looked up in two parts, of which the lower has this many points.
const LOW: usize = 11;
const PART: usize = 1 << LOW;
const SIZES: usize = MOST_PIECES + 1;

/// The value that a byte stands for.
#[inline]
pub fn value(byte: u8) -> Value {
    match u32::from(byte) {
        0 => Value::Draw,
        plies if plies % 2 == 1 => Value::Win(plies),
        plies => Value::Loss(plies),
    }
}

/// The ways to choose `k` of `n`.
fn binomial(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, i| ways * n.saturating_sub(i) / (i + 1))
}

/// A set, with the points of `gaps` taken out of the numbering.
#[inline]
fn squeeze(set: u32, gaps: u32) -> u32 {
    // Each gap that is closed moves the later ones down.
    let close = |set: u32, (closed, gap): (usize, u32)| {
        let below = (gap >> closed) - 1;
        set & below | set >> 1 & !below
    };
    bits(gaps).enumerate().fold(set, close)
}

/// The inverse of [`squeeze`].
#[inline]
fn spread(set: u32, gaps: u32) -> u32 {
    bits(gaps).fold(set, |set, gap| set & (gap - 1) | (set & !(gap - 1)) << 1)
}

/// The numbering of the positions with up to some number of pieces a side.
pub struct Index {
    /// What each symmetry makes of each part of a set.
    images: Vec<[[u32; PART]; 2]>,
    /// A lower part's rank and size, and for each such size what a higher part adds to the rank.
    low_ranks: Vec<(u16, u8)>,
    high_ranks: Vec<[u16; SIZES]>,
    /// For each size, its sets in order.
    sets: [Vec<u32>; SIZES],
    /// For each of those, its row, and a bit for each symmetry that takes it to that row's set.
    classes: [Vec<(u16, u8)>; SIZES],
    /// For each size, the set of each row: the least of its images.
    rows: [Vec<u32>; SIZES],
    /// Each group's first number, and the width of its rows.
    groups: [[(usize, usize); SIZES]; SIZES],
    /// The most pieces a side, and how many numbers there are with at most so many.
    pub lengths: Vec<(usize, usize)>,
}

/// The sizes of two sides, in an order in which captures lead to earlier ones.
fn materials(most: usize) -> impl Iterator<Item = (usize, usize)> {
    (FEWEST_PIECES..=most).flat_map(|more| (FEWEST_PIECES..=more).map(move |fewer| (more, fewer)))
}

/// The one or two groups that quiet moves go between.
fn groups_of((more, fewer): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    [(more, fewer), (fewer, more)].into_iter().take(if more == fewer { 1 } else { 2 })
}

impl Index {
    pub fn new() -> Index {
        let turned = |symmetry: usize, point: Point| {
            let flip = |at, flag| if symmetry & flag != 0 { 6 - at } else { at };
            let (column, row) = (flip(point.cell().0, 1), flip(point.cell().1, 2));
            bit(if symmetry & 4 != 0 { Point::new(row, column) } else { Point::new(column, row) })
        };
        let images = |symmetry| {
            let image = |set| bits(set as u32 & ALL).map(|one| turned(symmetry, point(one))).sum();
            [0, LOW].map(|shift| std::array::from_fn(|part| image(part << shift)))
        };
        // In the combinatorial number system, the kth point adds the ways to choose k below it.
        let rank = |set: usize, before: usize| {
            let add =
                |(k, one): (usize, u32)| binomial(one.trailing_zeros() as usize, before + k + 1);
            bits(set as u32).take(MOST_PIECES - before).enumerate().map(add).sum::<usize>() as u16
        };
        let mut index = Index {
            images: (0..SYMMETRIES).map(images).collect(),
            low_ranks: (0..PART).map(|low| (rank(low, 0), low.count_ones() as u8)).collect(),
            high_ranks: (0..PART)
                .map(|high| std::array::from_fn(|before| rank(high << LOW, before)))
                .collect(),
            sets: Default::default(),
            classes: Default::default(),
            rows: Default::default(),
            groups: Default::default(),
            lengths: Vec::new(),
        };
        (0..=ALL)
            .filter(|set| set.count_ones() as usize <= MOST_PIECES)
            .for_each(|set| index.add(set));
        let mut length = 0;
        for material @ (more, fewer) in materials(MOST_PIECES) {
            for (own, other) in groups_of(material) {
                let width = binomial(POINTS.len() - own, other);
                index.groups[own][other] = (length, width);
                length += index.rows[own].len() * width;
            }
            index.lengths.extend((more == fewer).then_some((more, length)));
        }
        index
    }

    /// Takes in the next set.
    fn add(&mut self, set: u32) {
        let size = set.count_ones() as usize;
        let images: [u32; SYMMETRIES] = std::array::from_fn(|symmetry| self.image(symmetry, set));
        let least = images.into_iter().fold(set, u32::min);
        if least == set {
            self.rows[size].push(set);
        }
        let row = self.rows[size].partition_point(|&other| other < least);
        let symmetries =
            images.iter().rfold(0, |flags, &image| flags << 1 | u8::from(image == least));
        self.sets[size].push(set);
        self.classes[size].push((row as u16, symmetries));
    }

    #[inline]
    fn image(&self, symmetry: usize, set: u32) -> u32 {
        let [low, high] = &self.images[symmetry];
        low[set as usize % PART] | high[(set as usize >> LOW) % PART]
    }

    /// A set's place among those of its size.
    #[inline]
    fn rank(&self, set: u32) -> usize {
        let (rank, size) = self.low_ranks[set as usize % PART];
        usize::from(rank + self.high_ranks[set as usize >> LOW][usize::from(size)])
    }

    /// A position's numbers: more than one if the mover's pieces are symmetrical.
    #[inline]
    pub fn numbers(&self, own: u32, other: u32) -> impl Iterator<Item = usize> {
        let size = own.count_ones() as usize;
        let (row, symmetries) = self.classes[size][self.rank(own)];
        let (start, width) = self.groups[size][other.count_ones() as usize];
        let (first, own) = (start + usize::from(row) * width, self.rows[size][usize::from(row)]);
        bits(symmetries.into()).map(move |symmetry| {
            first + self.rank(squeeze(self.image(symmetry.trailing_zeros() as usize, other), own))
        })
    }

    /// Each row of a material: its first number, its set, and the squeezed sets along it.
    fn rows_of(&self, material: (usize, usize)) -> impl Iterator<Item = (usize, u32, &[u32])> {
        groups_of(material).flat_map(move |(own, other)| {
            let (start, width) = self.groups[own][other];
            let rows = self.rows[own].iter().enumerate();
            rows.map(move |(row, &set)| (start + row * width, set, &self.sets[other][..width]))
        })
    }
}

/// Set in a count of open moves if the side can also capture.
const CAN_CAPTURE: u8 = 0x80;

struct Solver<'a> {
    index: &'a Index,
    values: Vec<u8>,
    /// For the same pieces with the other side to move: how many of its moves are not yet known to
    /// lose, or 0 if it is settled or impossible. So a position's predecessors are all in its row.
    open: Vec<u8>,
    /// The greatest value so far in this material.
    longest: u8,
}

impl Solver<'_> {
    /// Notes an end after this many moves, unless a quicker win is known.
    #[inline]
    fn decide(&mut self, own: u32, other: u32, plies: u8) {
        self.longest = self.longest.max(plies);
        for number in self.index.numbers(own, other) {
            let old = self.values[number];
            self.values[number] = if old == 0 { plies } else { plies.min(old) };
        }
    }

    /// The number of quiet moves, and the value of the best capture, which is solved already.
    #[inline]
    fn survey(&self, own: u32, other: u32) -> (u8, Option<Value>) {
        let (mut quiet_moves, mut best) = (0, None);
        each_step(own, other, |from, to| match enclosed(other, own ^ from ^ to) {
            0 => quiet_moves += 1,
            captured if ((other ^ captured).count_ones() as usize) < FEWEST_PIECES => {
                best = Some(Value::Win(1))
            }
            captured => {
                let number = self.index.numbers(other ^ captured, own ^ from ^ to).next();
                best = best.max(number.map(|number| value(self.values[number]).before()));
            }
        });
        (quiet_moves, best)
    }

    /// Counts the open moves of `own` against `other`, and notes what its captures achieve.
    #[inline]
    fn begin(&mut self, own: u32, other: u32) -> u8 {
        if enclosed(own, other) | enclosed(other, own) != 0 {
            return 0;
        }
        match self.survey(own, other) {
            (quiet_moves, None) => quiet_moves,
            (quiet_moves, Some(Value::Draw)) => quiet_moves + 1,
            (quiet_moves, Some(Value::Win(plies))) => {
                self.decide(own, other, plies as u8);
                quiet_moves + 1
            }
            (0, Some(Value::Loss(plies))) => {
                self.decide(own, other, plies as u8);
                0
            }
            (quiet_moves, Some(Value::Loss(_))) => quiet_moves | CAN_CAPTURE,
        }
    }

    /// Tells the predecessors of a position in the row that starts at `first` that it ends after `plies`.
    #[inline]
    fn step_back(&mut self, first: usize, own: u32, other: u32, plies: u8) {
        each_step(other, own, |to, from| {
            let earlier = other ^ to ^ from;
            let number = first + self.index.rank(squeeze(earlier, own));
            let (open, mut end) = (self.open[number], plies + 1);
            if open == 0 {
                return;
            } else if plies % 2 == 1 && open & !CAN_CAPTURE > 1 {
                self.open[number] -= 1;
                return;
            } else if plies % 2 == 1 && open & CAN_CAPTURE != 0 {
                let by_capture = self.survey(earlier, own).1.and_then(Value::plies);
                end = end.max(by_capture.unwrap_or(0) as u8);
            }
            self.open[number] = 0;
            self.decide(earlier, own, end);
        });
    }
}

/// The byte of every position with up to `most` pieces a side, which is from 3 to 6. `progress` is
/// told how much of how much work is done.
pub fn solve(most: usize, progress: &mut dyn FnMut(u64, u64)) -> Result<Vec<u8>, OutOfMemory> {
    let index = &Index::new();
    let length = index.lengths[most - FEWEST_PIECES].1;
    let zeroes = || bytemuck::try_zeroed_vec(length).map_err(|()| OutOfMemory(2 * length));
    let mut solver = Solver { index, values: zeroes()?, open: zeroes()?, longest: 0 };
    // A position is work once at the beginning, and once more if it is decided.
    let (mut done, all, mut decided) = (0, 2 * length as u64, Vec::new());
    for material in materials(most) {
        let start = done;
        solver.longest = 0;
        for (first, set, along) in index.rows_of(material) {
            for (number, &squeezed) in (first..).zip(along) {
                solver.open[number] = solver.begin(spread(squeezed, set), set);
            }
            done += along.len() as u64;
            progress(done, all);
        }
        let (end, mut plies) = (2 * done - start, 0);
        // Taken in order of distance, the first win found is the shortest and the last loss the longest.
        while plies < solver.longest {
            plies += 1;
            for (first, set, along) in index.rows_of(material) {
                decided.extend(memchr::memchr_iter(plies, &solver.values[first..][..along.len()]));
                done += decided.len() as u64;
                for column in decided.drain(..) {
                    solver.step_back(first, set, spread(along[column], set), plies);
                }
            }
            progress(done, all);
        }
        done = end;
    }
    progress(done, all);
    Ok(solver.values)
}
