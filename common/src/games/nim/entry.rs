//! Nim in the catalogue, and as people see it.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Nim, Take, deal};
use crate::game::Game;
use crate::model::scene::{Gesture, Piece, Scene, Spot, Surface};
use crate::model::{
    Entry, GameOption, Message, Phrasebook, Presented, RecordTable, Seat, Table, Values,
};

/// The highest number of a deal.
pub const DEALS: usize = 999;
/// The most stones of a heap that a scene shows.
const DRAWN_STONES: u32 = 30;

pub(super) static WORDS: Phrasebook = crate::phrasebook!();

/// The game's entry.
pub static ENTRY: Entry = Entry {
    id: "nim",
    words: &WORDS,
    program: "nim-proto",
    options: &[
        GameOption::flag("misere"),
        GameOption {
            name: "deal",
            values: Values::Range(0, DEALS),
            default: "0",
            is_for_engine: false,
        },
    ],
    opening_moves: 2,
    protocols: &[],
    open: |variant| match variant.value("misere")? {
        true => open::<true>(variant.value("deal")?),
        false => open::<false>(variant.value("deal")?),
    },
};

/// Deals are numbered, so that a class or a match can play the same one. The number is the seed of
/// the engine's `deal`, and 0 is the usual start.
fn open<const MISERE: bool>(number: u64) -> Result<Box<dyn Table>, Message> {
    let mut table = RecordTable::open(Nim::<MISERE>::default());
    if number > 0 {
        let dealt = deal::<MISERE>(&mut Xoshiro256PlusPlus::seed_from_u64(number));
        table.set_position(&dealt.to_string())?;
    }
    Ok(table)
}

impl<const MISERE: bool> Nim<MISERE> {
    /// Each stone that is drawn, and the move that takes it with those to its right.
    fn stones(&self) -> impl Iterator<Item = ((usize, usize), Take)> {
        self.heaps.iter().enumerate().flat_map(|(row, &stones)| {
            let counts = (1..=stones.min(DRAWN_STONES)).rev().enumerate();
            counts.map(move |(column, count)| ((column, row), Take { heap: row + 1, count }))
        })
    }
}

impl<const MISERE: bool> Presented for Nim<MISERE> {
    fn scene(&self, last: Option<Take>) -> Scene {
        let mut scene = Scene::new(Surface::Heaps, "");
        for (cell, take) in self.stones() {
            scene.spots.push(Spot::new(cell, take));
            scene.pieces.push(Piece { cell, size: (1, 1), owner: None, letter: 'o', name: None });
        }
        for (heap, &stones) in (1..).zip(&self.heaps) {
            let before = WORDS.say("heap").with("heap", format!("{heap:2}"));
            let more = if stones > DRAWN_STONES { " ..." } else { "" };
            let after = match last.filter(|take| take.heap == heap) {
                Some(take) => WORDS.say("taken").with("more", more).with("count", take.count),
                None => Message::verbatim(more),
            };
            scene.row_labels.push([before.with("stones", format!("{stones:2}")), after]);
        }
        scene.with_caption(if MISERE { WORDS.say("last-loses") } else { WORDS.say("last-wins") })
    }

    fn gestures(&self) -> Vec<Gesture> {
        self.stones().map(|(cell, take)| Gesture::new(take, [cell])).collect()
    }

    fn ending(&self) -> Vec<Message> {
        vec![WORDS.say("took-last").about("side", Seat::from(self.to_move().opponent()).title())]
    }

    fn objection(&self, take: Take) -> Option<Message> {
        self.check(take).err()
    }
}
