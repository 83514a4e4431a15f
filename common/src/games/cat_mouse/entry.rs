//! Cat and mouse in the catalogue, and as people see it.

use super::{CatMouse, STEPS, joined};
use crate::grid::{self, Step};
use crate::model::scene::{Gesture, Scene};
use crate::model::{Entry, Message, Phrasebook, Presented, RecordTable, Seat};

pub(super) static WORDS: Phrasebook = crate::phrasebook!();

/// The game's entry.
pub static ENTRY: Entry = Entry {
    id: "catmouse",
    words: &WORDS,
    program: "catmouse-proto",
    options: &[],
    opening_moves: 2,
    protocols: &[],
    open: |_| Ok(RecordTable::open(CatMouse::default())),
};

impl Presented for CatMouse {
    fn scene(&self, last: Option<Step>) -> Scene {
        let mut scene = grid::scene(self, last, joined);
        for piece in &mut scene.pieces {
            let is_cat = piece.owner == Some(Seat::BLACK);
            piece.name = Some(if is_cat { WORDS.say("cat") } else { WORDS.say("mouse") });
        }
        scene.with_caption(WORDS.say("steps-left").with("left", (STEPS - self.steps) / 2))
    }

    fn gestures(&self) -> Vec<Gesture> {
        grid::gestures(self)
    }

    fn ending(&self) -> Vec<Message> {
        let caught = WORDS.say("caught").with("point", self.cat);
        vec![if self.cat == self.mouse { caught } else { WORDS.say("escaped") }]
    }

    fn objection(&self, step: Step) -> Option<Message> {
        self.check(step).err()
    }
}
