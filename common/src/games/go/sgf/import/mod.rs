//! Other formats of game records, rewritten as SGF.

mod gib;
mod ngf;

use super::coordinates::letters;
use super::{Document, MAX_MOVES, Notes, SgfError};
use crate::Color;
use crate::go::{Move, Point, Size};

/// How far into a file its format must show.
const OPENING_LINES: usize = 40;

/// The record as SGF. The format is told from the content, and SGF stays as it is.
pub fn as_sgf(text: String, notes: &mut Notes) -> Result<String, SgfError> {
    let opening = lines(&text).take(OPENING_LINES).take_while(|line| !line.text.starts_with("(;"));
    for line in opening {
        if gib::opens(line.text) {
            return Ok(gib::read(&text, notes)?.to_sgf(notes));
        } else if ngf::is_move(line.text) {
            return Ok(ngf::read(&text, notes)?.to_sgf(notes));
        }
    }
    Ok(text)
}

/// A line that is not blank, without the spaces around it.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn error(self, cause: impl ToString) -> SgfError {
        SgfError::At { line: self.number, cause: crate::text::printable(&cause.to_string()) }
    }

    /// An error that quotes the line.
    fn is_not(self, what: &str) -> SgfError {
        self.error(format!("not {what}: {:.40}", self.text))
    }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let all = text.lines().zip(1..).map(|(text, number)| Line { number, text: text.trim() });
    all.filter(|line| !line.text.is_empty())
}

/// A game as the simpler formats give it.
struct Imported {
    size: Size,
    komi: Option<f64>,
    /// The handicap as it is stated: 1 for a game without komi.
    handicap: usize,
    stones: Vec<Point>,
    /// SGF's properties for the players, the date and so on.
    facts: Vec<(&'static str, String)>,
    moves: Vec<(Color, Move)>,
}

impl Imported {
    fn on(size: Size) -> Imported {
        Imported {
            size,
            komi: None,
            handicap: 0,
            stones: Vec::new(),
            facts: Vec::new(),
            moves: Vec::new(),
        }
    }

    fn add_fact(&mut self, name: &'static str, text: Option<impl ToString>) {
        let text = text.map(|text| text.to_string()).filter(|text| !text.is_empty());
        self.facts.extend(text.map(|text| (name, text)));
    }

    fn add_player(&mut self, color: Color, name: &str, rank: Option<&str>) {
        let [name_key, rank_key] = if color == Color::Black { ["PB", "BR"] } else { ["PW", "WR"] };
        self.add_fact(name_key, Some(name.trim()));
        self.add_fact(rank_key, rank);
    }

    /// Adds the move of `line`, on a column and a row that count from 0 at the top left.
    fn add_move(
        &mut self,
        line: Line<'_>,
        color: Color,
        place: Option<(usize, usize)>,
    ) -> Result<(), SgfError> {
        let (number, side) = (self.moves.len() + 1, self.size.side());
        let fail = |cause: String| Err(line.error(format!("move {number}: {cause}")));
        let mv = match place {
            _ if number > MAX_MOVES => {
                return fail(format!("a record may have at most {MAX_MOVES} moves"));
            }
            Some((x, y)) if x.max(y) >= side => {
                return fail(format!("it is off the {side}x{side} board"));
            }
            Some((x, y)) => Move::Play(Point::new(x, side - 1 - y)),
            None => Move::Pass,
        };
        self.moves.push((color, mv));
        Ok(())
    }

    fn to_sgf(&self, notes: &mut Notes) -> String {
        // Neither format names its rules. The servers are Korean, and 7.5 is China's komi.
        let rules = if self.komi == Some(7.5) { "Chinese" } else { "Korean" };
        notes.rules_assumed = true;

        let (mut document, mut node) = (Document::default(), Document::ROOT);
        for (name, text) in [("FF", "4"), ("GM", "1"), ("AP", super::APPLICATION), ("RU", rules)] {
            document.set(node, name, text);
        }
        document.set(node, "SZ", self.size);
        document.set_all(node, "KM", self.komi);
        document.set_all(node, "HA", (self.handicap > 0).then_some(self.handicap));
        document.set_all(node, "AB", self.stones.iter().map(|&stone| letters(self.size, stone)));
        self.facts.iter().for_each(|(name, text)| document.set(node, name, text));
        for &(color, mv) in &self.moves {
            node = super::add_move(&mut document, node, self.size, color, mv);
        }
        document.to_string()
    }
}

/// SGF's form of a date that opens with a year, a month and a day, such as `2016- 3-26-17-29-25`.
fn date(text: &str) -> Option<String> {
    let mut numbers = text.split('-').map(|number| number.trim().parse::<u16>().ok());
    let [year, month, day] = [numbers.next()??, numbers.next()??, numbers.next()??];
    Some(format!("{year}-{month:02}-{day:02}"))
}
