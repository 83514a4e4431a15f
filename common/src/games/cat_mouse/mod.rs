//! Cat and mouse (猫捉老鼠棋): the cat, Black, has ten steps to catch the mouse.

mod entry;

use std::fmt;
use std::str::FromStr;

pub use self::entry::ENTRY;
use self::entry::WORDS;
use crate::Color;
use crate::game::{Game, IllegalMove, NotationError, Outcome, fields};
use crate::grid::{GridGame, Point, Step, points, read_point, read_step};
use crate::model::{self, Language, Message, Presented};
use crate::picture::{Glyph, Ink, Picture};

/// The mouse wins if it is free after this many steps of both together.
const STEPS: u8 = 20;
/// The line across the missing corner. Without it every round trip has an even length, and the
/// cat could never gain the move.
const CUT: u64 = Point::new(0, 3).bit() | Point::new(1, 4).bit();

/// A position, written `c3 e1 0`: the cat, the mouse, and the steps made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CatMouse {
    cat: Point,
    mouse: Point,
    steps: u8,
}

fn joined(a: Point, b: Point) -> bool {
    let on_board = (a.bit() | b.bit()) & !CatMouse::POINTS == 0;
    on_board && (matches!(a.distance(b), (0, 1) | (1, 0)) || a.bit() | b.bit() == CUT)
}

impl CatMouse {
    fn mover(&self) -> Point {
        if self.to_move() == Color::Black { self.cat } else { self.mouse }
    }

    fn check(&self, Step { from, to }: Step) -> Result<(), Message> {
        let own = self.mover();
        Err(match () {
            () if self.outcome().is_some() => model::WORDS.say("game-over"),
            () if from != own => {
                let refusal = WORDS.say("not-its-point").with("side", self.to_move());
                refusal.with("own", own).with("from", from)
            }
            () if Self::POINTS & to.bit() == 0 => model::WORDS.say("off-board").with("point", to),
            () if !joined(from, to) => {
                model::WORDS.say("not-one-step").with("from", from).with("to", to)
            }
            () if to == self.cat => WORDS.say("onto-the-cat").with("point", to),
            () => return Ok(()),
        })
    }

    fn after(&self, to: Point) -> CatMouse {
        let (cat, mouse) =
            if self.to_move() == Color::Black { (to, self.mouse) } else { (self.cat, to) };
        CatMouse { cat, mouse, steps: self.steps + 1 }
    }
}

impl Default for CatMouse {
    fn default() -> CatMouse {
        CatMouse { cat: Point::new(2, 2), mouse: Point::new(4, 0), steps: 0 }
    }
}

impl Game for CatMouse {
    type Move = Step;

    const NAME: &'static str = "CatMouse";
    const NOTATION: &'static str = "a move is a step such as c3-b3; \
        a position is the cat, the mouse and the steps made, such as c3 e1 0";

    fn to_move(&self) -> Color {
        Color::BOTH[usize::from(self.steps % 2)]
    }

    fn successors(&self, mut visit: impl FnMut(Step, CatMouse)) {
        let from = self.mover();
        for to in points(Self::POINTS)
            .filter(|&to| self.outcome().is_none() && joined(from, to) && to != self.cat)
        {
            visit(Step { from, to }, self.after(to));
        }
    }

    fn play(&self, step: Step) -> Result<CatMouse, IllegalMove> {
        self.check(step)?;
        Ok(self.after(step.to))
    }

    fn outcome(&self) -> Option<Outcome> {
        let escaped = (self.steps == STEPS).then_some(Outcome::Win(Color::White));
        if self.cat == self.mouse { Some(Outcome::Win(Color::Black)) } else { escaped }
    }

    fn picture(&self, last: Option<Step>) -> Picture {
        self.scene(last).picture(Language::English)
    }

    fn from_text(text: &str) -> Result<CatMouse, Message> {
        let [cat, mouse, steps] = fields(text, "c3 e1 0")?;
        let (cat, mouse) = (read_point(cat)?, read_point(mouse)?);
        let off_board = points((cat.bit() | mouse.bit()) & !Self::POINTS).next();
        Err(match (off_board, steps.parse()) {
            (Some(point), _) => model::WORDS.say("off-board").with("point", point),
            (_, Ok(steps @ 0..=STEPS)) if cat != mouse || steps % 2 == 1 => {
                return Ok(CatMouse { cat, mouse, steps });
            }
            (_, Ok(0..=STEPS)) => WORDS.say("caught-out-of-turn"),
            _ => WORDS.say("bad-steps").with("most", STEPS).with("text", format!("{steps:.20}")),
        })
    }

    fn move_from_text(text: &str) -> Result<Step, Message> {
        read_step(text)
    }
}

impl GridGame for CatMouse {
    const SIDE: usize = 5;
    const POINTS: u64 = 0x1f_1f1f_1f0f;

    fn pieces(&self, color: Color) -> u64 {
        if color == Color::Black { self.cat.bit() } else { self.mouse.bit() & !self.cat.bit() }
    }

    fn touched(step: Step) -> Vec<Point> {
        vec![step.from, step.to]
    }

    fn labels(&self) -> Vec<(Point, Glyph)> {
        let mouse =
            (self.mouse != self.cat).then_some((self.mouse, ('M', Ink::Side(Color::White))));
        [(self.cat, ('C', Ink::Side(Color::Black)))].into_iter().chain(mouse).collect()
    }
}

impl fmt::Display for CatMouse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.cat, self.mouse, self.steps)
    }
}

impl FromStr for CatMouse {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<CatMouse, NotationError> {
        Ok(CatMouse::from_text(text)?)
    }
}
