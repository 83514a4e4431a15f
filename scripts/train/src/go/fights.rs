//! Generated positions in which life and death decides: enclosed groups and capturing races, on a
//! board that is otherwise settled. No shape is listed; dead shapes and sekis arise by chance.

use common::go::{Board, Point, Points, Size};
use common::{ByColor, Color};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

/// A smaller board has no room for a fight and its walls.
pub const LEAST_SIDE: usize = 7;
/// From this side on, each quarter of the board may have a fight of its own.
const QUARTERED_SIDE: usize = 16;
const RACES: f64 = 0.3;

/// A board with at least one fight.
pub fn board(size: Size, rng: &mut impl Rng) -> Board {
    loop {
        let mut plot = Plot { all: Points::all(size), stones: ByColor::default() };
        let (side, owner) = (size.side(), Color::BOTH[rng.random_range(0..2)]);
        let cut = rng.random_range(side / 2..=side / 2 + 1);
        if side < QUARTERED_SIDE {
            let attackers = plot.those(|point| point.row() < cut + 2);
            plot.settle(plot.all - attackers, owner.opponent(), rng);
            plot.fight(attackers, owner, rng);
        } else {
            for (left, low) in [(true, true), (false, true), (true, false), (false, false)] {
                let quarter = plot.those(|p| (p.column() < cut) == left && (p.row() < cut) == low);
                let owner = if left { owner } else { owner.opponent() };
                if (left && low) || rng.random_bool(0.6) {
                    plot.fight(quarter, owner, rng);
                } else {
                    plot.settle(quarter, owner, rng);
                }
            }
        }
        let stones = Color::BOTH.map(|color| plot.stones[color].iter().map(move |p| (color, p)));
        if let Ok(board) = Board::with_stones(size, stones.into_iter().flatten()) {
            return board;
        }
    }
}

/// Each corner of a board with the rest cleared, as problems are shown, and the points near it.
pub fn corners(board: &Board, rng: &mut impl Rng) -> [(Board, Points); 4] {
    let (size, last) = (board.size(), board.size().side() - 1);
    [(0, 0), (0, last), (last, 0), (last, last)].map(|(column, row)| {
        let [width, height] = [(); 2].map(|()| rng.random_range(last / 2..=last - 2));
        let inside =
            |p: &Point| p.column().abs_diff(column) < width && p.row().abs_diff(row) < height;
        let kept: Points = size.points().filter(inside).collect();
        let stones = Color::BOTH.map(|c| (board.stones(c) & kept).iter().map(move |p| (c, p)));
        let corner = Board::with_stones(size, stones.into_iter().flatten());
        (corner.expect("clearing stones takes no liberty"), kept | kept.adjacent())
    })
}

/// Stones as they are laid out, with or without liberties.
struct Plot {
    all: Points,
    stones: ByColor<Points>,
}

impl Plot {
    fn those(&self, wanted: impl Fn(&Point) -> bool) -> Points {
        self.all.iter().filter(wanted).collect()
    }

    /// The points that touch `points`, also by a corner.
    fn ring(&self, points: Points) -> Points {
        let near = |a: Point, b: &Point| {
            a.row().abs_diff(b.row()) <= 1 && a.column().abs_diff(b.column()) <= 1
        };
        self.those(|point| points.iter().any(|own| near(own, point))) - points
    }

    /// Gives an area to one side: a wall around it, and inside nothing or a lattice of stones.
    fn settle(&mut self, area: Points, owner: Color, rng: &mut impl Rng) {
        let mut stones = self.ring(self.all - area);
        if rng.random_bool(0.5) {
            stones |= area & self.those(|p| (p.row() + p.column()) % 2 == 0);
        }
        self.stones[owner] |= stones;
    }

    /// Starts a fight at the board's edge, inside an area that is otherwise the attacker's.
    fn fight(&mut self, area: Points, attacker: Color, rng: &mut impl Rng) {
        let wall = self.ring(self.all - area);
        let room = area - wall - self.ring(wall);
        // The fewer neighbours a point has, the likelier the start: corners most of all.
        let starts = room.iter().sample(rng, 12).into_iter();
        let Some(start) = starts.min_by_key(|&p| (Points::from(p).adjacent() & self.all).len())
        else {
            return;
        };
        let inside = if rng.random_bool(RACES) {
            self.race(start, room, attacker, rng)
        } else {
            self.enclosure(start, room, attacker, rng)
        };
        // Points left between the two sides are the defender's outside liberties.
        let inside = inside | some(inside.adjacent() & room, rng.random_range(0..4), rng);
        self.settle(area - inside, attacker, rng);
    }

    /// An eye space with a wall that may have flaws, and perhaps stones of both sides in it.
    fn enclosure(
        &mut self,
        at: Point,
        room: Points,
        attacker: Color,
        rng: &mut impl Rng,
    ) -> Points {
        let space = blob(at, room, rng.random_range(3..=12), rng);
        let wall = self.ring(space) & room;
        let flaws = some(wall, rng.random_range(0..=space.len() / 2), rng);
        let inside = some(space, rng.random_range(0..space.len().min(6)), rng);
        let own = some(space - inside, rng.random_range(0..=space.len() / 5), rng);
        self.stones[attacker.opponent()] |= (wall - flaws) | own;
        self.stones[attacker] |= inside | some(flaws, flaws.len() / 2, rng);
        space | wall
    }

    /// A chain of the attacker's with some liberties, inside an enclosed chain of the defender's.
    fn race(&mut self, at: Point, room: Points, attacker: Color, rng: &mut impl Rng) -> Points {
        let inner = blob(at, room, rng.random_range(3..=9), rng);
        let eye = some(inner, rng.random_range(0..3), rng);
        let liberties = some((inner.adjacent() & room) - inner, rng.random_range(1..6), rng);
        let wall = self.ring(inner | liberties) & room;
        self.stones[attacker] |= inner - eye;
        self.stones[attacker.opponent()] |= wall;
        inner | liberties | wall
    }
}

/// A connected set of up to `count` points, grown at random.
fn blob(start: Point, room: Points, count: usize, rng: &mut impl Rng) -> Points {
    (1..count)
        .fold(start.into(), |blob: Points, _| blob | some((blob.adjacent() & room) - blob, 1, rng))
}

fn some(points: Points, count: usize, rng: &mut impl Rng) -> Points {
    points.iter().sample(rng, count).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn a_corner_keeps_its_own_stones_and_no_others() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let size = Size::new(13).unwrap();
        let lattice = size.points().filter(|p| (p.row() + p.column()) % 2 == 0);
        let whole = Board::with_stones(size, lattice.map(|p| (Color::White, p))).unwrap();
        let tips = [(0, 0), (0, 12), (12, 0), (12, 12)].map(|(x, y)| Point::new(x, y));
        for ((corner, near), own) in corners(&whole, &mut rng).into_iter().zip(tips) {
            let stones = corner.stones(Color::White);
            assert_eq!(tips.map(|tip| stones.contains(tip)), tips.map(|tip| tip == own));
            assert_eq!(stones & whole.occupied() & near, corner.occupied());
            assert!((18..=50).contains(&stones.len()));
        }
    }

    #[test]
    fn fights_differ_and_have_both_colours_on_every_size() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for side in LEAST_SIDE..=19 {
            let boards = [(); 20].map(|()| board(Size::new(side).unwrap(), &mut rng));
            for board in &boards {
                assert!(Color::BOTH.iter().all(|&color| !board.stones(color).is_empty()));
            }
            assert!(boards.iter().map(Board::key).collect::<HashSet<_>>().len() >= 18, "{side}");
        }
    }
}
