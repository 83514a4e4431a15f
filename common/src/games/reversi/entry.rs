//! Reversi in the catalogue, and as people see it.

use std::num::NonZeroUsize;

use super::{Move, Position, Square, records, squares};
use crate::game::{Game, Record};
use crate::model::scene::{Cell, Gesture, Mark, Piece, Scene, Surface};
use crate::model::{
    Entry, GameOption, Message, Phrasebook, Presented, RecordTable, Table, Values, Variant,
};
use crate::records::script;
use crate::{ByColor, Color};

/// The corners that a handicap gives Black, in their order: a1, h8, h1, a8.
const CORNERS: [u64; 4] = [1, 1 << 63, 1 << 7, 1 << 56];

pub(super) static WORDS: Phrasebook = crate::phrasebook!();

/// The game's entry.
pub static ENTRY: Entry = Entry {
    id: "reversi",
    words: &WORDS,
    program: "reversi-proto",
    options: &[
        GameOption {
            name: "size",
            values: Values::OneOf(&["8"]),
            default: "8",
            is_for_engine: false,
        },
        GameOption {
            name: "handicap",
            values: Values::Range(0, 4),
            default: "0",
            is_for_engine: false,
        },
    ],
    opening_moves: 6,
    protocols: &["nboard"],
    open,
};

fn open(variant: &Variant) -> Result<Box<dyn Table>, Message> {
    let (start, handicap) = (Position::default(), variant.value::<usize>("handicap")?);
    let mut table = RecordTable::open(start);
    if handicap > 0 {
        let mut discs = ByColor::from_fn(|color| start.discs(color));
        discs[Color::Black] += CORNERS.iter().take(handicap).sum::<u64>();
        let start = Position::new(discs, Color::White).expect("the corners were empty");
        table.set_position(&start.to_string())?;
    }
    Ok(table)
}

fn cell(square: Square) -> Cell {
    (square.index() % 8, square.index() / 8)
}

fn placed(mv: Move) -> Option<Cell> {
    if let Move::Place(square) = mv { Some(cell(square)) } else { None }
}

impl Position {
    /// Fills in `$black` and `$white` with their discs.
    fn with_discs(&self, message: Message) -> Message {
        let [black, white] = Color::BOTH.map(|color| self.discs(color).count_ones());
        message.with("black", black).with("white", white)
    }
}

impl Presented for Position {
    /// Reversi's engines come from GTP, and expect what its GUIs send.
    const GREETING: &'static [&'static str] = &["set_game Othello", "boardsize 8", "komi 0"];

    fn scene(&self, last: Option<Move>) -> Scene {
        let mut scene = Scene::rectangle(Surface::Cloth, "abcdefgh", 8);
        for color in Color::BOTH {
            let discs = squares(self.discs(color));
            scene.pieces.extend(discs.map(|square| Piece::stone(cell(square), color.into())));
        }
        let moves = squares(self.board().moves());
        scene.marks.extend(moves.map(|square| (cell(square), Mark::Possible)));
        scene.marks.extend(last.and_then(placed).map(|cell| (cell, Mark::Last)));
        scene.with_caption(self.with_discs(WORDS.say("discs")))
    }

    fn gestures(&self) -> Vec<Gesture> {
        self.moves().into_iter().map(|mv| Gesture::new(mv, placed(mv))).collect()
    }

    fn ending(&self) -> Vec<Message> {
        let empties = self.board().empties().count_ones() as usize;
        let mut ending = vec![self.with_discs(WORDS.say("counted"))];
        if empties > 0 && self.board().final_margin() != 0 {
            ending.push(WORDS.say("empties").count("empties", empties));
        }
        ending
    }

    fn objection(&self, mv: Move) -> Option<Message> {
        self.check(mv).err()
    }

    /// Any transcript will do.
    fn split_opening(line: &str) -> Result<Vec<String>, Message> {
        let record =
            records::load(line.as_bytes(), NonZeroUsize::MIN).map_err(Message::verbatim)?;
        if *record.start() != Position::default() {
            return Err(WORDS.say("unusual-start"));
        }
        Ok(record.moves().filter(|&mv| mv != Move::Pass).map(|mv| mv.to_string()).collect())
    }

    fn read_record(&self, bytes: &[u8]) -> Result<Record<Position>, Message> {
        if script::recognise(bytes) {
            return script::read(self, bytes);
        }
        records::load(bytes, NonZeroUsize::MIN).map_err(Message::verbatim)
    }
}
