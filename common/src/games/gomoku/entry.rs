//! Gomoku in the catalogue, and as people see it.

use super::notation::{COLUMNS, RULES};
use super::{Move, Phase, Point, Position, Rule, Size, read_points, records};
use crate::Color;
use crate::model::scene::{Cell, Gesture, Mark, Piece, Region, Scene, Surface, Terrain};
use crate::model::{
    Entry, GameOption, Heading, Message, Phrasebook, Playable, Presented, Record, RecordTable,
    Seat, Table, Values, Variant,
};

/// A random opening stays within this many lines of the centre.
const OPENING_REACH: usize = 3;

/// The game's phrases.
pub static WORDS: Phrasebook = crate::phrasebook!();

const fn option(name: &'static str, values: Values, default: &'static str) -> GameOption {
    GameOption { name, values, default, is_for_engine: true }
}

/// The game's entry.
pub static ENTRY: Entry = Entry {
    id: "gomoku",
    words: &WORDS,
    program: "gomoku-proto",
    options: &[
        option("rule", Values::OneOf(&[RULES[0], RULES[1], RULES[2], RULES[3]]), RULES[0]),
        option("size", Values::Range(Size::LEAST, Size::MOST), "15"),
        GameOption::flag("swap2"),
    ],
    opening_moves: 4,
    protocols: &["gomocup"],
    open,
};

fn open(variant: &Variant) -> Result<Box<dyn Table>, Message> {
    let (rule, size) = (variant.value("rule")?, Size::square(variant.value("size")?)?);
    let is_swap2 = variant.value("swap2")?;
    Ok(RecordTable::open(if is_swap2 {
        Position::swap2(rule, size)?
    } else {
        Position::new(rule, size)
    }))
}

/// The centre, and on a large board a point near each corner.
fn stars(size: Size) -> Vec<Cell> {
    let (right, top) = (size.columns() - 4, size.rows() - 4);
    let corners = [(3, 3), (3, top), (right, 3), (right, top)];
    let corners = corners.into_iter().filter(|_| right.min(top) > 6);
    corners.chain([size.centre().cell()]).collect()
}

impl Presented for Position {
    fn scene(&self, last: Option<Move>) -> Scene {
        let (board, size) = (self.board(), self.size());
        let mut scene =
            Scene::rectangle(Surface::Crossings, &COLUMNS[..size.columns()], size.rows());
        let cells = stars(size);
        scene.regions.push(Region { terrain: Terrain::Star, owner: None, cells, letter: '+' });
        for color in Color::BOTH {
            let piece = |point: Point| Piece::stone(point.cell(), color.into());
            scene.pieces.extend(board.stones(color).map(piece));
        }
        scene.marks.extend(last.and_then(Move::point).map(|point| (point.cell(), Mark::Last)));
        if let Some(winner) = self.winner() {
            let run = board.stones(winner).filter(|&point| board.wins(self.rule(), point, winner));
            scene.marks.extend(run.map(|point| (point.cell(), Mark::Winning)));
        } else {
            let forbidden = board.empties().filter(|&point| self.foul(point).is_some());
            scene.marks.extend(forbidden.map(|point| (point.cell(), Mark::Forbidden)));
        }
        let caption = match (self.phase(), self.choices().len()) {
            (Phase::Settled, _) if self.rule() == Rule::Renju => WORDS.say("sides-in-renju"),
            (Phase::Settled, _) => WORDS.say("sides"),
            (_, 0) => WORDS.say("placing").about("side", Seat::from(self.next_stone()).name()),
            (_, choices) => WORDS.say("choosing").count("choices", choices),
        };
        scene.with_caption(caption)
    }

    fn gestures(&self) -> Vec<Gesture> {
        self.moves().into_iter().map(|mv| Gesture::new(mv, mv.point().map(Point::cell))).collect()
    }

    fn ending(&self) -> Vec<Message> {
        vec![match self.winner() {
            Some(winner) => WORDS.say("five").about("side", Seat::from(winner).title()),
            None if self.board().empties().next().is_some() => WORDS.say("all-forbidden"),
            None => WORDS.say("full"),
        }]
    }

    fn opening_moves(&self) -> Vec<Move> {
        let (x, y) = self.size().centre().cell();
        let is_far = |(column, row): Cell| column.abs_diff(x).max(row.abs_diff(y)) > OPENING_REACH;
        let (far, near): (Vec<Move>, Vec<Move>) =
            self.moves().iter().partition(|mv| mv.point().map(Point::cell).is_some_and(is_far));
        if near.is_empty() { far } else { near }
    }

    fn write_record(&self, record: &Record<Self>, heading: &Heading<'_>) -> (&'static str, String) {
        ("sgf", records::sgf::write(record, heading))
    }

    fn read_record(&self, bytes: &[u8]) -> Result<Record<Self>, Message> {
        records::load_like(self, bytes)
    }

    fn options_in(&self, bytes: &[u8]) -> Vec<(&'static str, String)> {
        records::options(self, bytes)
    }

    fn split_opening(line: &str) -> Result<Vec<String>, Message> {
        let split = |word: &str| match word.parse::<Move>() {
            Ok(mv) => Ok(vec![mv.to_string()]),
            Err(_) => Ok(read_points(word)?.iter().map(ToString::to_string).collect()),
        };
        let words: Result<Vec<Vec<String>>, Message> = line.split_whitespace().map(split).collect();
        Ok(words?.concat())
    }
}
