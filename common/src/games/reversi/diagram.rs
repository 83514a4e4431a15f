//! A board drawn with its coordinates, as GGS, Edax and `showboard` print it, and the texts that
//! hold such boards among their lines.

use std::borrow::Cow;

use super::entry::WORDS;
use super::{Position, Square};
use crate::game::Game;
use crate::model::Message;
use crate::text::plain;
use crate::{ByColor, Color};

const BLACK: &str = "Xx●⚫";
const WHITE: &str = "Oo○⚪";
/// Black's discs, unless the board has other marks for those: then it marks the moves.
const STAR: char = '*';
const EMPTY: &str = "-.+_·・";
/// The letters along a board, and along one that is turned round.
const COLUMNS: [&str; 2] = ["abcdefgh", "hgfedcba"];
/// A board with rules between its rows and a caption has fewer lines than this.
const MAX_LINES: usize = 24;
/// No more of a line is read.
const MAX_LINE_BYTES: usize = 1 << 20;
/// Stands for the part of a line that was not read, so that it is not overlooked.
pub(super) const CUT: &str = "\0";

/// Whether the text has a numbered row.
pub(super) fn recognise(text: &str) -> bool {
    rows(text).next().is_some()
}

/// Reads a board, whose line breaks may have become spaces. Whatever stands beside it is skipped.
pub(super) fn parse(text: &str) -> Result<Position, Message> {
    let (mut found, mut tail) = ([None; 8], "");
    for (number, cells, rest) in rows(text) {
        if found[number].replace(cells).is_some() {
            return Err(WORDS.say("row-twice").count("row", number + 1));
        }
        tail = rest;
    }
    if let Some(missing) = found.iter().position(Option::is_none) {
        return Err(WORDS.say("no-row").count("row", missing + 1));
    }
    let mut found = found.map(Option::unwrap_or_default);
    if letters(text).contains(COLUMNS[1]) {
        found.iter_mut().for_each(|cells| cells.reverse());
    }
    let marked = |is_mark: &dyn Fn(char) -> bool| -> u64 {
        (0..64).filter(|&index| is_mark(found[index / 8][index % 8])).map(|index| 1 << index).sum()
    };
    let discs = ByColor::from_fn(|color| match (color, marked(&|mark| BLACK.contains(mark))) {
        (Color::Black, 0) => marked(&|mark| mark == STAR),
        (Color::Black, discs) => discs,
        (Color::White, _) => marked(&|mark| WHITE.contains(mark)),
    });
    let with = |side| Position::new(discs, side).expect("a cell has one mark");
    match stated_side(text).or_else(|| side(tail.split_whitespace().next_back()?)) {
        Some(side) => Ok(with(side)),
        None if with(Color::Black).outcome().is_some() => Ok(with(Color::Black)),
        None => Err(WORDS.say("no-mover")),
    }
}

/// Each row's index and cells, with the text after it.
fn rows(mut text: &str) -> impl Iterator<Item = (usize, [char; 8], &str)> {
    std::iter::from_fn(move || {
        let found = text.char_indices().find_map(|(at, _)| row(&text[at..]))?;
        text = found.2;
        Some(found)
    })
}

/// The row whose number `text` starts with.
fn row(text: &str) -> Option<(usize, [char; 8], &str)> {
    let index = text.bytes().next().filter(|label| (b'1'..=b'8').contains(label))? - b'1';
    let is_cell =
        |mark: char| mark == STAR || [BLACK, WHITE, EMPTY].iter().any(|s| s.contains(mark));
    let is_frame = |mark: char| mark.is_whitespace() || "|│()".contains(mark);
    let mut marks = text.char_indices().skip(1).filter(|&(_, mark)| !is_frame(mark));
    let (mut cells, mut end) = ([' '; 8], 0);
    for cell in &mut cells {
        let (at, mark) = marks.next().filter(|&(_, mark)| is_cell(mark))?;
        (*cell, end) = (mark, at + mark.len_utf8());
    }
    // One mark more may be the side to move, unless the board goes on after it.
    let mut beyond = marks.take_while(|&(at, _)| !text[end..at].contains('\n')).map(|(_, c)| c);
    let is_too_long = beyond.next().is_some_and(is_cell)
        && beyond
            .next()
            .map_or(text[end..].trim_end().contains('\n'), |c| is_cell(c) || c.is_ascii_digit());
    (!is_too_long).then_some((index.into(), cells, &text[end..]))
}

fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

fn side(word: &str) -> Option<Color> {
    match word.to_lowercase().trim_end_matches([';', '.']) {
        "x" | "*" | "b" | "black" | "●" | "黑" => Some(Color::Black),
        "o" | "w" | "white" | "○" | "白" => Some(Color::White),
        _ => None,
    }
}

/// The side of `To move: white`, `* to move`, `Black's turn` or `黑先`.
fn stated_side(text: &str) -> Option<Color> {
    let text = text.to_lowercase().replace(['|', '(', ')'], " ");
    let after = |phrase| side(text.split_once(phrase)?.1.split_whitespace().next()?);
    let before = |phrase| side(text.split_once(phrase)?.0.split_whitespace().next_back()?);
    let is_named =
        |name: &&str| [format!("{name}先"), format!("轮到{name}")].iter().any(|s| text.contains(s));
    after("to move:")
        .or_else(|| [" to move", " to play", "'s turn"].into_iter().find_map(before))
        .or_else(|| side(["黑", "白"].into_iter().find(is_named)?))
}

/// A part of a text.
pub(super) enum Part<'a> {
    /// A line, with full-width characters made plain.
    Line(Cow<'a, str>),
    /// The lines of a board.
    Board(Result<Position, Message>),
}

/// The parts of a text, each with the number of its first line.
#[derive(Clone)]
pub(super) struct Parts<'a> {
    lines: std::iter::Zip<std::ops::RangeFrom<usize>, std::str::Lines<'a>>,
}

impl<'a> Parts<'a> {
    pub fn new(text: &'a str) -> Parts<'a> {
        Parts { lines: (1..).zip(text.lines()) }
    }

    /// The board that starts with the line `first`, if one does. Its other lines are then taken.
    fn board(&mut self, first: &str) -> Option<Result<Position, Message>> {
        let is_row = |line: &str| row(line.trim_start_matches([' ', '\t', '|', '='])).is_some();
        let is_edge = |line: &str| COLUMNS.iter().any(|columns| letters(line).contains(columns));
        let says_side = |line: &str| stated_side(line).or(side(line.trim())).is_some();
        // GGS heads a board with its last move and its players.
        let is_from_ggs = first.starts_with("/os:");
        let has_move = |line: &str| {
            let is_head = is_from_ggs && line.starts_with(['/', '|']);
            Square::find(line).next().is_some() && !is_row(line) && !is_head
        };
        let may_start = |line: &str| {
            is_row(line)
                || is_edge(line)
                || line.starts_with(['/', '|', '='])
                || stated_side(line).is_some()
        };
        if has_move(first) || !may_start(first) {
            return None;
        }

        let (mut text, mut unread) = (first.to_owned(), self.lines.clone());
        let (mut rows, mut has_side) = (usize::from(is_row(first)), says_side(first));
        for _ in 1..MAX_LINES {
            let Some((_, line)) = unread.clone().next() else { break };
            let line = plain_line(line);
            let is_beyond = match rows {
                0 => !may_start(&line) && line.contains(char::is_alphanumeric),
                8 => is_row(&line) || (has_side && !is_edge(&line)),
                _ => false,
            };
            if is_beyond || has_move(&line) {
                break;
            }
            (rows, has_side) = (rows + usize::from(is_row(&line)), has_side || says_side(&line));
            text.extend(["\n", &line]);
            unread.next();
        }
        (rows > 1).then(|| {
            self.lines = unread;
            parse(&text)
        })
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = (usize, Part<'a>);

    fn next(&mut self) -> Option<(usize, Part<'a>)> {
        let (number, line) = self.lines.next()?;
        let line = plain_line(line);
        Some((number, self.board(&line).map_or(Part::Line(line), Part::Board)))
    }
}

/// The line with full-width characters made plain. One that is too long ends in [`CUT`].
pub(super) fn plain_line(line: &str) -> Cow<'_, str> {
    if line.len() > MAX_LINE_BYTES {
        format!("{} {CUT}", plain(&line[..line.floor_char_boundary(MAX_LINE_BYTES)])).into()
    } else if line.is_ascii() {
        line.into()
    } else {
        plain(line).into()
    }
}
