//! Gomoku games as files hold them: Piskvork's `.psq`, SGF, RenLib's libraries, and typed moves.
//!
//! ```
//! use common::games::gomoku::records::{self, Reading};
//!
//! let game = records::load(b"1. H8 I9  2. J8", &Reading::default())?;
//! assert_eq!(game.record.position().to_string(), "h8,j8 i9 white");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod list;
pub mod psq;
mod renlib;
pub mod sgf;
mod sheet;

use std::num::NonZeroUsize;

use self::sheet::Sheet;
use super::{Move, Phase, Point, Position, Rule, Size};
use crate::model::{self, Message, Phrasebook, Record};
use crate::records::script;
use crate::text::printable;
use crate::{ByColor, Color};

static WORDS: Phrasebook = crate::phrasebook!();

/// The most moves that a game's record may list, about twice what the largest board holds.
pub const MAX_MOVES: usize = 1000;
/// The longest line of a `.psq` file or a list of moves.
pub const MAX_LINE_BYTES: usize = 16_384;

/// Which game of a file to read, and how to take what the file leaves out.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// Counted from 1. Each line of a RenLib library is a game.
    pub number: NonZeroUsize,
    /// The rule, if the file names none.
    pub rule: Rule,
    /// Whether that rule holds even if the file names another.
    pub overrules: bool,
    /// The board, if the file names none.
    pub size: Size,
}

impl Default for Reading {
    fn default() -> Reading {
        let number = NonZeroUsize::MIN;
        Reading { number, rule: Rule::default(), overrules: false, size: Size::USUAL }
    }
}

impl Reading {
    /// The first game, by default with the rule and the board of `position`.
    pub fn like(position: &Position) -> Reading {
        Reading { rule: position.rule(), size: position.size(), ..Reading::default() }
    }
}

/// A game that has been read.
#[derive(Clone, Debug)]
pub struct Game {
    /// Its moves.
    pub record: Record<Position>,
    /// What the file says beside them.
    pub notes: Notes,
}

/// What a file says of a game beside its moves. What it leaves out is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The players, by the colours that they have in [`without_swap2`].
    pub players: ByColor<String>,
    /// The tournament.
    pub event: String,
    /// When it was played.
    pub date: String,
    /// As the file writes it.
    pub result: String,
    /// The rule that the file names.
    pub rule: Option<Rule>,
    /// On the start, and on each stone in turn. The last ones may be missing.
    pub comments: Vec<String>,
    /// A forbidden point that Black played as the last move, and so lost. The record stops before it.
    pub foul: Option<Point>,
}

/// Reads a game from a file, whose format is told from its content.
pub fn load(bytes: &[u8], reading: &Reading) -> Result<Game, Message> {
    if renlib::recognise(bytes) {
        return renlib::read(bytes, reading.number)?.replay(reading);
    }
    let text = crate::text::decode(bytes);
    let sheet = if crate::records::sgf::trees(&text).next().is_some() {
        sgf::read(&text, reading)?
    } else if psq::recognise(&text) {
        psq::read(&text, reading.number)?
    } else if script::recognise(bytes) {
        return read_script(bytes, reading);
    } else {
        list::read(&text, reading.number)?
    };
    sheet.replay(reading)
}

/// The first game of a file, which must have the rule and the board of `usual`.
pub(super) fn load_like(usual: &Position, bytes: &[u8]) -> Result<Record<Position>, Message> {
    let record = load(bytes, &Reading::like(usual))?.record;
    let (rule, size) = (record.start().rule(), record.start().size());
    if (rule, size) != (usual.rule(), usual.size()) {
        let refusal = WORDS.say("other-set-up").with("rule", rule);
        return Err(refusal.count("columns", size.columns()).count("rows", size.rows()));
    }
    Ok(record)
}

/// The catalogue's options for the first game of a file, or none if it cannot be read.
pub(super) fn options(usual: &Position, bytes: &[u8]) -> Vec<(&'static str, String)> {
    let Ok(Game { record, .. }) = load(bytes, &Reading::like(usual)) else { return Vec::new() };
    let start = record.start();
    vec![
        ("rule", start.rule().to_string()),
        ("size", start.size().columns().to_string()),
        ("swap2", (start.phase() != Phase::Settled).to_string()),
    ]
}

/// The commands of the text protocol, as the other games are saved.
fn read_script(bytes: &[u8], reading: &Reading) -> Result<Game, Message> {
    nth([Ok(())], reading.number)?;
    let mut sheet = Sheet::default();
    for (name, value) in script::options(bytes).unwrap_or_default() {
        match name.as_str() {
            "rule" => sheet.notes.rule = Some(value.parse()?),
            "size" => sheet.size = Some(Size::square(value.parse().unwrap_or(0))?),
            "swap2" => sheet.phase = Some(Phase::Opening),
            _ => {}
        }
    }
    let Game { record, notes } = sheet.replay(reading)?;
    Ok(Game { record: script::read(record.start(), bytes)?, notes })
}

/// The game with this number. The games after a broken one cannot be counted.
fn nth<T>(
    games: impl IntoIterator<Item = Result<T, Message>>,
    number: NonZeroUsize,
) -> Result<T, Message> {
    let mut count = 0;
    for game in games {
        count += 1;
        if game.is_err() || count == number.get() {
            return game;
        }
    }
    Err(WORDS.say("no-such-game").count("games", count))
}

/// The lines that are not blank, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = Result<(usize, String), Message>> {
    let filled = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    filled.map(|(number, line)| match line.len() {
        ..=MAX_LINE_BYTES => Ok((number, crate::text::plain(line).trim().to_owned())),
        _ => Err(on_line(number, WORDS.say("long-line").count("most", MAX_LINE_BYTES))),
    })
}

fn on_line(number: usize, why: Message) -> Message {
    model::WORDS.say("on-line").count("line", number).about("why", why)
}

/// The start of some text from a file, fit for a message.
fn quote(text: &str) -> String {
    printable(&format!("{text:.30}"))
}

/// The rule that a name such as `Freestyle15` or `Soosyrv-8` stands for.
fn rule_named(name: &str) -> Option<Rule> {
    const PARTS: [(&str, Rule); 10] = [
        ("freestyle", Rule::Freestyle),
        ("fastgame", Rule::Freestyle),
        ("standard", Rule::Standard),
        ("caro", Rule::Caro),
        ("renju", Rule::Renju),
        ("rif", Rule::Renju),
        ("soosyrv", Rule::Renju),
        ("taraguchi", Rule::Renju),
        ("yamaguchi", Rule::Renju),
        ("连珠", Rule::Renju),
    ];
    let name = name.trim().to_lowercase();
    let by_part = || PARTS.iter().find(|(part, _)| name.starts_with(part)).map(|&(_, rule)| rule);
    name.parse().ok().or_else(by_part)
}

/// The point in a column and a row that are counted from 0 at the top left, as files count them.
fn from_top(size: Size, column: usize, row: usize) -> Option<Point> {
    size.point(column, size.rows().checked_sub(row.checked_add(1)?)?)
}

/// The inverse of [`from_top`].
fn to_top(size: Size, point: Point) -> (usize, usize) {
    let (column, row) = point.cell();
    (column, size.rows() - 1 - row)
}

/// The game as other programs know it: only its stones, which keep the colours that they were
/// placed with. A swap exchanges the players instead.
pub fn without_swap2(record: &Record<Position>) -> Record<Position> {
    let start = record.start();
    let start = Position::set_up(start.rule(), start.board().clone(), start.next_stone());
    let mut plain = Record::new(start.expect("it is the start of a game"));
    for point in record.moves().filter_map(Move::point) {
        plain.push(Move::Place(point)).expect("Swap2's rules are alike for both colours");
    }
    plain
}

/// The names in a heading, which go by seat, by their colours in [`without_swap2`].
fn players<'a>(record: &Record<Position>, names: &[&'a str]) -> ByColor<&'a str> {
    let name = |color: Color| if is_swapped(record) { color.opponent() } else { color };
    ByColor::from_fn(|color| names.get(name(color) as usize).copied().unwrap_or_default())
}

fn is_swapped(record: &Record<Position>) -> bool {
    record.moves().any(|mv| mv == Move::Swap)
}
