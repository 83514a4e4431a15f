//! Watermelon in the catalogue, and as people see it: the board, the notation, and why a move is illegal.

use std::fmt;
use std::str::FromStr;

use super::{FEWEST_PIECES, MOST_PIECES, POINTS, Watermelon};
use super::{bit, bits, enclosed, neighbours, point};
use crate::Color;
use crate::game::{fields, side_to_move};
use crate::grid::{self, Point, Step};
use crate::model::scene::{Gesture, Link, Mark, Piece, Place, Scene, Spot, Surface};
use crate::model::{
    self, Entry, Message, Phrasebook, Playable, Presented, RecordTable, Seat, quiet,
};

const START: &str = "a3,c1,d1,d2,e1,g3 a5,c7,d6,d7,e7,g5 black 0";
/// The column and the row of the centre, and so the rim's radius.
const MIDDLE: usize = 3;
const RADIUS: f32 = MIDDLE as f32;

static WORDS: Phrasebook = crate::phrasebook!();

/// The game's entry.
pub static ENTRY: Entry = Entry {
    id: "watermelon",
    words: &WORDS,
    program: "watermelon-proto",
    options: &[],
    opening_moves: 4,
    protocols: &[],
    open: |_| Ok(RecordTable::open(Watermelon::default())),
};

/// How many columns or rows a point is from the centre: 1 on the inner circle, and 3 on the rim.
fn ring(point: Point) -> usize {
    let (across, up) = point.distance(Point::new(MIDDLE, MIDDLE));
    across.max(up)
}

/// A point's cell, but for an end of an arc, which is moved onto the rim at 1 from the arc's centre.
fn place(point: Point) -> Place {
    let (column, row) = point.cell();
    let offsets = [column as f32 - RADIUS, row as f32 - RADIUS];
    if offsets.contains(&0.0) {
        return offsets.map(|offset| RADIUS + offset);
    }
    let (sin, cos) = (2.0 * (0.5 / RADIUS).asin()).sin_cos();
    offsets.map(|offset| RADIUS + offset * if offset.abs() == RADIUS { cos } else { RADIUS * sin })
}

fn link(a: Point, b: Point) -> Link {
    let (across, up) = a.distance(b);
    let centre = if ring(a) == ring(b) {
        Some([RADIUS; 2])
    } else if across == 0 || up == 0 {
        None
    } else {
        // An arc's centre is where the cross meets the rim, beyond the arc's middle point.
        let middle = if ring(a) < ring(b) { a } else { b };
        Some(place(middle).map(|at| RADIUS + (at - RADIUS) * RADIUS / (RADIUS - 1.0)))
    };
    Link { ends: [a.cell(), b.cell()], centre }
}

/// The points as a set of the grid's.
fn on_grid(points: impl IntoIterator<Item = Point>) -> u64 {
    points.into_iter().map(Point::bit).sum()
}

impl Watermelon {
    fn points_of(&self, color: Color) -> impl Iterator<Item = Point> {
        bits(self.pieces[usize::from(color != self.to_move)]).map(point)
    }

    pub(super) fn check(&self, Step { from, to }: Step) -> Result<(), Message> {
        let [own, other] = self.pieces;
        Err(match [from, to].into_iter().find(|&point| bit(point) == 0) {
            _ if self.standing().is_some() => model::WORDS.say("game-over"),
            Some(point) => model::WORDS.say("off-board").with("point", point),
            _ if own & bit(from) == 0 => {
                let side = self.seat_to_move().name();
                model::WORDS.say("no-piece").about("side", side).with("point", from)
            }
            _ if neighbours(bit(from)) & bit(to) == 0 => {
                model::WORDS.say("not-one-step").with("from", from).with("to", to)
            }
            _ if (own | other) & bit(to) != 0 => model::WORDS.say("occupied").with("point", to),
            _ => return Ok(()),
        })
    }
}

impl Presented for Watermelon {
    fn scene(&self, last: Option<Step>) -> Scene {
        let mut scene = Scene::new(Surface::Links, "abcdefg");
        for from in POINTS {
            scene.spots.push(Spot { place: Some(place(from)), ..Spot::new(from.cell(), from) });
            let later = bits(neighbours(bit(from))).map(point).filter(|&to| to > from);
            scene.links.extend(later.map(|to| link(from, to)));
        }
        for color in Color::BOTH {
            let stone = |point: Point| Piece::stone(point.cell(), color.into());
            scene.pieces.extend(self.points_of(color).map(stone));
        }
        if let Some(Step { from, to }) = last {
            scene.marks.extend([(from.cell(), Mark::Left), (to.cell(), Mark::Last)]);
        }
        let [black, white] = Color::BOTH.map(|color| self.points_of(color).count());
        scene.captions.push(WORDS.say("pieces-left").with("black", black).with("white", white));
        scene.with_caption(quiet::caption(self.quiet_moves))
    }

    fn gestures(&self) -> Vec<Gesture> {
        let gesture = |step: Step| Gesture::new(step, [step.from.cell(), step.to.cell()]);
        self.moves().into_iter().map(gesture).collect()
    }

    fn ending(&self) -> Vec<Message> {
        vec![if self.is_lost() {
            WORDS.say("too-few").about("side", self.seat_to_move().title())
        } else {
            quiet::ending()
        }]
    }
}

impl Default for Watermelon {
    fn default() -> Watermelon {
        START.parse().expect("the start is a position")
    }
}

impl fmt::Display for Watermelon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [black, white] =
            Color::BOTH.map(|color| grid::write_pieces(on_grid(self.points_of(color))));
        write!(f, "{black} {white} {} {}", self.to_move, self.quiet_moves)
    }
}

impl FromStr for Watermelon {
    type Err = Message;

    fn from_str(text: &str) -> Result<Watermelon, Message> {
        let [black, white, to_move, quiet_moves] = fields(text, START)?;
        let sets = grid::read_pieces([black, white], [on_grid(POINTS); 2])?;
        let sets = sets.map(|set| grid::points(set).map(bit).sum::<u32>());
        let (to_move, quiet_moves) = (side_to_move(to_move)?, quiet::read(quiet_moves)?);
        for color in Color::BOTH {
            let (own, other) = (sets[color as usize], sets[color.opponent() as usize]);
            let count = own.count_ones() as usize;
            let why = match bits(enclosed(own, other)).next() {
                _ if count > MOST_PIECES => WORDS.say("too-many"),
                _ if count < FEWEST_PIECES && color != to_move => WORDS.say("too-few-before"),
                Some(piece) => WORDS.say("enclosed").with("point", point(piece)),
                None => continue,
            };
            return Err(why.about("side", Seat::from(color).name()));
        }
        let pieces = [to_move, to_move.opponent()].map(|color| sets[color as usize]);
        Ok(Watermelon { pieces, to_move, quiet_moves })
    }
}
