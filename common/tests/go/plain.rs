//! The rules written as they are stated: a map of stones, and a list of every earlier position.

use std::collections::{BTreeMap, BTreeSet};

use common::Color;
use common::go::{KoRule, Move, Point, Rules, Size};

pub type Stones = BTreeMap<Point, Color>;

#[derive(Clone)]
pub struct PlainGame {
    pub size: Size,
    pub rules: Rules,
    /// Each position with its side to move, and the prisoners of Black and White.
    pub history: Vec<(Stones, Color, [usize; 2])>,
}

impl PlainGame {
    pub fn new(size: Size, rules: Rules) -> PlainGame {
        PlainGame { size, rules, history: vec![(Stones::new(), Color::Black, [0, 0])] }
    }

    pub fn stones(&self) -> &Stones {
        &self.history.last().unwrap().0
    }

    pub fn captures(&self) -> [usize; 2] {
        self.history.last().unwrap().2
    }

    /// The entry that a move adds to the history, if it is legal.
    pub fn after(&self, color: Color, mv: Move) -> Option<(Stones, Color, [usize; 2])> {
        let (mut stones, mut captures) = (self.stones().clone(), self.captures());
        let Move::Play(point) = mv else { return Some((stones, color.opponent(), captures)) };
        if stones.insert(point, color).is_some() {
            return None;
        }
        for neighbour in neighbours(self.size, point) {
            if stones.get(&neighbour) == Some(&color.opponent()) {
                captures[color as usize] += self.clear_if_smothered(&mut stones, neighbour);
            }
        }
        let lost = self.clear_if_smothered(&mut stones, point);
        captures[color.opponent() as usize] += lost;
        if lost == 1 || (lost > 1 && !self.rules.suicide) {
            return None;
        }
        let mut earlier = self.history.iter().rev();
        let repeats = match self.rules.ko {
            KoRule::Simple => false,
            KoRule::Positional => earlier.clone().any(|past| past.0 == stones),
            KoRule::Situational => {
                earlier.clone().any(|past| past.0 == stones && past.1 == color.opponent())
            }
        };
        let captured = captures[color as usize] > self.captures()[color as usize];
        let retakes = captured && earlier.nth(1).is_some_and(|past| past.0 == stones);
        (!repeats && !retakes).then_some((stones, color.opponent(), captures))
    }

    /// A side's stones, and the empty points that reach its stones and no others.
    pub fn area(&self, color: Color) -> usize {
        let owned = |&point: &Point| match self.stones().get(&point) {
            Some(&stone) => stone == color,
            None => {
                let (_, reached) = region(self.size, self.stones(), point);
                reached.contains(&Some(color)) && !reached.contains(&Some(color.opponent()))
            }
        };
        self.size.points().filter(owned).count()
    }

    /// The stones of `color` that survive however many moves in a row the opponent makes.
    pub fn uncapturable(&self, color: Color) -> BTreeSet<Point> {
        let own = |stones: &Stones| -> BTreeSet<Point> {
            stones.iter().filter(|&(_, &stone)| stone == color).map(|(&point, _)| point).collect()
        };
        let key =
            |stones: &Stones| -> Vec<_> { stones.iter().map(|(&p, &c)| (p, c as u8)).collect() };
        let mut safe = own(self.stones());
        let (mut open, mut seen) = (vec![self.stones().clone()], BTreeSet::new());
        while let Some(stones) = open.pop().filter(|_| !safe.is_empty()) {
            safe = &safe & &own(&stones);
            let game = PlainGame { history: vec![(stones, color, [0, 0])], ..self.clone() };
            let next =
                self.size.points().filter_map(|p| game.after(color.opponent(), Move::Play(p)));
            open.extend(next.map(|entry| entry.0).filter(|stones| seen.insert(key(stones))));
        }
        safe
    }

    fn clear_if_smothered(&self, stones: &mut Stones, point: Point) -> usize {
        let (chain, reached) = region(self.size, stones, point);
        if reached.contains(&None) {
            return 0;
        }
        stones.retain(|point, _| !chain.contains(point));
        chain.len()
    }
}

fn neighbours(size: Size, point: Point) -> impl Iterator<Item = Point> {
    let (x, y) = (point.column(), point.row());
    [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]
        .into_iter()
        .filter(move |&(x, y)| x < size.width() && y < size.height())
        .map(|(x, y)| Point::new(x, y))
}

/// The points joined to `start` that hold what it holds, and what borders them.
fn region(size: Size, stones: &Stones, start: Point) -> (Vec<Point>, Vec<Option<Color>>) {
    let (mut inside, mut reached, mut next) = (vec![start], Vec::new(), 0);
    while let Some(&point) = inside.get(next) {
        for neighbour in neighbours(size, point) {
            if stones.get(&neighbour) != stones.get(&start) {
                reached.push(stones.get(&neighbour).copied());
            } else if !inside.contains(&neighbour) {
                inside.push(neighbour);
            }
        }
        next += 1;
    }
    (inside, reached)
}
