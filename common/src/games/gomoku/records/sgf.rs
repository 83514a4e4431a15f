//! SGF, in which `hh` is the column and the row from the top left.
//!
//! Two properties of our own keep Swap2: `XP`, the phase that the game starts in, and `XC`, a choice
//! that follows the node's stone. To other programs the game is [one of stones alone](super::without_swap2).

use super::{Reading, Sheet, WORDS, from_top, is_swapped, nth, players, quote, rule_named, to_top};
use crate::Color;
use crate::games::gomoku::{Board, Move, Phase, Point, Position, Rule, Size};
use crate::model::{Heading, Message, Record};
use crate::records::sgf::{Document, Node, Property, first_value, games, unescape};

const GO: &str = "1";
const GOMOKU: &str = "4";
/// Some Renju programs write this.
const MISLABELLED: &str = "5";
const PHASES: [(Phase, &str); 2] = [(Phase::Opening, "opening"), (Phase::Adding, "adding")];

/// Reads a game's main line.
pub(super) fn read(text: &str, reading: &Reading) -> Result<Sheet, Message> {
    let nodes = nth(games(text).map(|game| game.map_err(|why| why.message())), reading.number)?;
    let size = size(&nodes, reading.size)?;
    let mut sheet = Sheet { size: Some(size), ..Sheet::default() };

    let field = |name| first_value(&nodes, name).map(unescape).unwrap_or_default();
    let (notes, rule) = (&mut sheet.notes, field("RU"));
    (notes.players[Color::Black], notes.players[Color::White]) = (field("PB"), field("PW"));
    (notes.event, notes.date, notes.result) = (field("EV"), field("DT"), field("RE"));
    notes.rule = Rule::ALL.into_iter().find(|known| known.code().to_string() == rule);
    notes.rule = notes.rule.or_else(|| rule_named(&rule));
    sheet.to_move = field("PL").parse().ok();
    sheet.phase = PHASES.iter().find(|(_, name)| field("XP") == *name).map(|&(phase, _)| phase);

    for node in &nodes {
        // A node's properties come in any order, and its comment is about its move.
        for property in node {
            if let Some(color) = property.mover() {
                sheet.push(stone(size, property)?.map(Move::Place), Some(color))?;
            } else if let Some(owner) = property.set_up() {
                set_up(&mut sheet, size, property, owner)?;
            }
        }
        let value = |name| first_value(std::slice::from_ref(node), name);
        if let Some(choice) = value("XC") {
            sheet.push(Some(choice.parse()?), None)?;
        }
        if let Some(comment) = value("C") {
            sheet.comment(&unescape(comment));
        }
    }
    Ok(sheet)
}

fn size(nodes: &[Node<'_>], usual: Size) -> Result<Size, Message> {
    let usual = match first_value(nodes, "GM") {
        None | Some(GOMOKU | MISLABELLED) => usual,
        // Renju is often recorded with an editor for Go.
        Some(GO) => Size::square(19)?,
        Some(game) => return Err(WORDS.say("other-game").with("number", quote(game))),
    };
    let Some(text) = first_value(nodes, "SZ") else { return Ok(usual) };
    let (columns, rows) = text.split_once(':').unwrap_or((text, text));
    let [columns, rows] = [columns, rows].map(|side| side.trim().parse().unwrap_or(0));
    Size::new(columns, rows)
        .map_err(|why| WORDS.say("bad-size").with("text", quote(text)).about("why", why))
}

fn point(size: Size, text: &str) -> Result<Point, Message> {
    let line = |letter: u8| usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
    let point = match *text.trim().as_bytes() {
        [column, row] => from_top(size, line(column), line(row)),
        _ => None,
    };
    point.ok_or_else(|| WORDS.say("outside").with("text", format!("[{}]", quote(text))))
}

/// `None` is a pass.
fn stone(size: Size, property: &Property<'_>) -> Result<Option<Point>, Message> {
    match property.values[..] {
        [text] if text.trim().is_empty() => Ok(None),
        [text] if text == "tt" => Ok(point(size, text).ok()),
        [text] => point(size, text).map(Some),
        _ => Err(WORDS.say("several-points").with("text", quote(&property.values.join("][")))),
    }
}

/// A value is a point, or two corners of a rectangle.
fn set_up(
    sheet: &mut Sheet,
    size: Size,
    property: &Property<'_>,
    owner: Option<Color>,
) -> Result<(), Message> {
    for text in property.values.iter().filter(|text| !text.trim().is_empty()) {
        if !sheet.moves.is_empty() {
            return Err(WORDS.say("late-set-up").count("number", sheet.moves.len()));
        }
        let (first, second) = text.split_once(':').unwrap_or((text, text));
        let [(x, y), (other_x, other_y)] =
            [point(size, first)?.cell(), point(size, second)?.cell()];
        let board = sheet.board.get_or_insert_with(|| Board::new(size));
        for column in x.min(other_x)..=x.max(other_x) {
            (y.min(other_y)..=y.max(other_y))
                .for_each(|row| board.set(Point::new(column, row), owner));
        }
    }
    Ok(())
}

/// A game as SGF.
pub fn write(record: &Record<Position>, heading: &Heading<'_>) -> String {
    let (start, size) = (record.start(), record.start().size());
    let name = |point| {
        let (column, row) = to_top(size, point);
        String::from_iter([column, row].map(|line| char::from(b'a' + line as u8)))
    };
    let mut document = root(record, heading);
    for color in Color::BOTH {
        let property = format!("A{}", color.initial());
        document.set_all(Document::ROOT, &property, start.board().stones(color).map(name));
    }
    if start.stone_count() > 0 || start.next_stone() == Color::White {
        document.set(Document::ROOT, "PL", start.next_stone().initial());
    }
    let phase = PHASES.iter().filter(|&&(phase, _)| phase == start.phase());
    document.set_all(Document::ROOT, "XP", phase.map(|(_, name)| name));

    let (mut node, mut color) = (Document::ROOT, start.next_stone());
    for mv in record.moves() {
        match mv.point() {
            Some(point) => {
                node = document.add_node(node);
                document.set(node, &color.initial().to_string(), name(point));
                color = color.opponent();
            }
            None => document.set(node, "XC", mv),
        }
    }
    document.to_string()
}

fn root(record: &Record<Position>, heading: &Heading<'_>) -> Document {
    let (size, names) = (record.start().size(), players(record, heading.players));
    let size = match (size.columns(), size.rows()) {
        (columns, rows) if columns == rows => columns.to_string(),
        (columns, rows) => format!("{columns}:{rows}"),
    };
    let result = match heading.result.split_once('+') {
        Some(("B", how)) if is_swapped(record) => format!("W+{how}"),
        Some(("W", how)) if is_swapped(record) => format!("B+{how}"),
        _ => heading.result.to_owned(),
    };
    let mut document = Document::default();
    for (name, text) in [
        ("FF", "4"),
        ("GM", GOMOKU),
        ("CA", "UTF-8"),
        ("AP", concat!("Boyi:", env!("CARGO_PKG_VERSION"))),
        ("SZ", &size),
        ("RU", &record.start().rule().to_string()),
        ("PB", names[Color::Black]),
        ("PW", names[Color::White]),
        ("RE", &result),
        ("GC", heading.remark),
    ] {
        document.set_all(Document::ROOT, name, (!text.is_empty()).then_some(text));
    }
    document
}
