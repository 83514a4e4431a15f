//! What the threats on the board prove without a search, and which moves can answer them.

use common::Color;
use common::games::gomoku::{DIRECTIONS, Point, Rule};

use crate::shapes::Shape;
use crate::shapes::threat::{DOUBLE_THREE, FIVE, FOUR, FOUR_THREE, OPEN_FOUR, SUSPECT};
use crate::state::State;

/// What the side to move has to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    /// Nothing.
    None,
    /// The opponent could make an open four, or two fours.
    Three,
    /// The opponent could make five.
    Four,
}

impl Danger {
    /// The plies to the opponent's five, if the mover has no answer.
    pub fn plies(self) -> usize {
        if self == Danger::Three { 4 } else { 2 }
    }
}

impl State {
    /// What the mover has to answer.
    #[inline]
    pub fn danger(&self) -> Danger {
        match self.threats(self.mover().opponent()) {
            threats if threats & FIVE != 0 => Danger::Four,
            threats if threats & OPEN_FOUR != 0 => Danger::Three,
            _ => Danger::None,
        }
    }

    /// The threat with which the mover is sure to win, and the plies to the five.
    #[inline]
    pub fn sure_win(&self) -> Option<(u8, usize)> {
        let (own, other) = (self.threats(self.mover()), self.threats(self.mover().opponent()));
        if own & FIVE != 0 {
            Some((FIVE, 1))
        } else if own & (OPEN_FOUR | FOUR_THREE | DOUBLE_THREE) == 0 || other & FIVE != 0 {
            None
        } else if own & OPEN_FOUR != 0 {
            Some((OPEN_FOUR, 3))
        } else {
            // The opponent must have no four to hit back with, and the three must be real.
            let has_fouls = (self.rule(), self.mover()) == (Rule::Renju, Color::Black);
            (other & (FOUR | SUSPECT) == 0 && !has_fouls).then_some((FOUR_THREE | DOUBLE_THREE, 5))
        }
    }

    /// A point where a side has one of these threats.
    #[inline]
    pub fn find(&self, color: Color, threats: u8) -> Option<Point> {
        let mut found = None;
        self.each_threat(color, threats, |point| found = Some(point));
        found
    }

    /// Adds the moves worth a look. In danger, every other move loses in [`Danger::plies`].
    /// Otherwise they are the points near a stone. Some may be forbidden.
    pub fn candidates(&self, moves: &mut Vec<Point>) {
        let (start, mover) = (moves.len(), self.mover());
        match self.danger() {
            Danger::None => self.each_empty(true, |point| moves.push(point)),
            Danger::Four => self.blocks(FIVE, moves),
            Danger::Three => {
                self.blocks(OPEN_FOUR, moves);
                self.each_threat(mover, FOUR, |point| {
                    if !moves[start..].contains(&point) {
                        moves.push(point);
                    }
                });
            }
        }
    }

    /// Adds the points where one stone takes this threat from all the opponent's points.
    fn blocks(&self, threat: u8, moves: &mut Vec<Point>) {
        let (start, mut is_first) = (moves.len(), true);
        self.each_threat(self.mover().opponent(), threat, |point| {
            let common = moves.len();
            moves.push(point);
            self.other_blocks(point, threat, moves);
            if !std::mem::take(&mut is_first) {
                let mut kept = start;
                for index in start..common {
                    if moves[common..].contains(&moves[index]) {
                        moves[kept] = moves[index];
                        kept += 1;
                    }
                }
                moves.truncate(kept);
            }
        });
    }

    /// Adds the other points where a stone takes the opponent's threat from `point`.
    fn other_blocks(&self, point: Point, threat: u8, moves: &mut Vec<Point>) {
        // Only in Caro can a five be spoilt from beyond its end.
        if threat == FIVE && !matches!(self.rule(), Rule::Caro | Rule::CaroWithOverlines) {
            return;
        }
        let enemy = self.mover().opponent();
        let weight = |shape: Shape| match threat {
            FIVE => 2 * u8::from(shape == Shape::Five),
            _ => shape.fours(),
        };
        let weights = self.shapes_at(point, enemy).map(weight);
        for way in (0..4).filter(|&way| weights[way] > 0) {
            let elsewhere = weights.iter().sum::<u8>() - weights[way];
            for steps in self.empties_along(point, way) {
                if elsewhere + weight(self.shape_if_blocked(point, enemy, way, steps)) < 2 {
                    moves.push(point.step(steps * DIRECTIONS[way]));
                }
            }
        }
    }
}
