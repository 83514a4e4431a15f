//! Double-step in the catalogue, and as people see it.

use super::position::joined;
use super::{DoubleStep, TURNS, Turn, ends};
use crate::Color;
use crate::game::Game;
use crate::grid::{self, GridGame, Point, points};
use crate::model::scene::{Gesture, Region, Scene, Terrain};
use crate::model::{Entry, Message, Phrasebook, Presented, RecordTable, Seat};

pub(super) static WORDS: Phrasebook = crate::phrasebook!();

/// The game's entry.
pub static ENTRY: Entry = Entry {
    id: "doublestep",
    words: &WORDS,
    program: "doublestep-proto",
    options: &[],
    opening_moves: 2,
    protocols: &[],
    open: |_| Ok(RecordTable::open(DoubleStep::default())),
};

impl DoubleStep {
    /// Fills in `$black` and `$white` with what decides the game if it reaches its last turn.
    fn with_ways_left(&self, message: Message) -> Message {
        let board = self.board();
        let mut ways = [board.way_left(), board.after(board.own).way_left()];
        ways.rotate_left(board.color as usize);
        message.with("black", ways[0]).with("white", ways[1])
    }
}

impl Presented for DoubleStep {
    fn scene(&self, last: Option<Turn>) -> Scene {
        let goal = |(color, letter): (Color, char)| Region {
            terrain: Terrain::Goal,
            owner: Some(color.into()),
            cells: points(ends(color)).map(Point::cell).collect(),
            letter,
        };
        let regions = [(Color::Black, 'b'), (Color::White, 'w')].map(goal).into();
        Scene { regions, ..grid::scene(self, last, joined) }
            .with_caption(WORDS.say("turns-left").with("left", TURNS - self.turns()))
            .with_caption(self.with_ways_left(WORDS.say("ways-left")))
    }

    fn gestures(&self) -> Vec<Gesture> {
        grid::gestures(self)
    }

    fn ending(&self) -> Vec<Message> {
        vec![match Color::BOTH.into_iter().find(|&color| self.pieces(color) == ends(color)) {
            Some(winner) => WORDS.say("all-home").about("side", Seat::from(winner).title()),
            None => self.with_ways_left(WORDS.say("out-of-turns")),
        }]
    }

    fn objection(&self, turn: Turn) -> Option<Message> {
        self.play(turn).is_err().then(|| self.fault(turn))
    }
}
