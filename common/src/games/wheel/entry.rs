//! Wheel in the catalogue, and as people see it.

use super::{DIAMETERS, HUB, Move, PIECES, Wheel, joined};
use crate::Color;
use crate::grid::{self, points};
use crate::model::scene::{Gesture, Mark, Place, Scene};
use crate::model::{Entry, Message, Phrasebook, Presented, RecordTable, Seat};

const CENTRE: Place = [1.0, 1.0];
const RADIUS: f32 = 1.4;

pub(super) static WORDS: Phrasebook = crate::phrasebook!();

/// The game's entry.
pub static ENTRY: Entry = Entry {
    id: "wheel",
    words: &WORDS,
    program: "wheel-proto",
    options: &[],
    opening_moves: 2,
    protocols: &[],
    open: |_| Ok(RecordTable::open(Wheel::default())),
};

impl Wheel {
    fn on_a_diameter(&self) -> impl Iterator<Item = Color> {
        Color::BOTH.into_iter().filter(|&color| DIAMETERS.contains(&self.pieces[color]))
    }
}

impl Presented for Wheel {
    fn scene(&self, last: Option<Move>) -> Scene {
        let mut scene = grid::scene(self, last, joined);
        for spot in scene.spots.iter_mut().filter(|spot| spot.cell != HUB.cell()) {
            let [x, y] = [spot.cell.0 as f32 - CENTRE[0], spot.cell.1 as f32 - CENTRE[1]];
            let scale = RADIUS / x.hypot(y);
            spot.place = Some([CENTRE[0] + x * scale, CENTRE[1] + y * scale]);
        }
        for link in scene.links.iter_mut().filter(|link| !link.ends.contains(&HUB.cell())) {
            link.centre = Some(CENTRE);
        }
        let winning = self.on_a_diameter().flat_map(|color| points(self.pieces[color]));
        scene.marks.extend(winning.map(|point| (point.cell(), Mark::Winning)));
        scene.with_caption(
            match Color::BOTH.map(|color| PIECES - self.pieces[color].count_ones()) {
                [0, 0] => WORDS.say("sides"),
                [black, white] => WORDS.say("to-place").with("black", black).with("white", white),
            },
        )
    }

    fn gestures(&self) -> Vec<Gesture> {
        grid::gestures(self)
    }

    fn ending(&self) -> Vec<Message> {
        let three = |color| WORDS.say("three").about("side", Seat::from(color).title());
        self.on_a_diameter().map(three).collect()
    }

    fn objection(&self, mv: Move) -> Option<Message> {
        self.check(mv).err()
    }
}
