//! PGN: tags such as `[Black "Name"]`, then numbered moves.

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while1};
use nom::character::complete::{anychar, char, none_of, one_of, space0};
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::header::unescaped;
use super::line::Line;
use super::{Header, RecordError, append, check_standard};
use crate::game::Record;
use crate::reversi::Position;
use crate::reversi::diagram::plain_line;
use crate::text::plain;

/// Far more than any game has; it keeps the search for a repeated tag short.
const MAX_TAGS: usize = 200;
/// The tags that no game has twice. Others may be: Edax writes two dates.
const UNIQUE_TAGS: [&str; 3] = ["Event", "Black", "White"];
/// As a word processor or a Chinese keyboard writes them, too.
const QUOTES: &str = "\"“”＂";

#[derive(Default)]
pub struct Game<'a> {
    tags: Vec<(&'a str, &'a str)>,
    moves: &'a str,
}

pub fn recognise(text: &str) -> bool {
    text.lines().any(|line| tag(line).is_ok())
}

/// A game starts at a tag that follows moves, or that the game before cannot have again.
pub fn games(mut text: &str) -> impl Iterator<Item = Game<'_>> {
    std::iter::from_fn(move || {
        let (mut game, mut from_moves) = (Game::default(), None);
        while !text.is_empty() {
            let line = text.split_inclusive('\n').next().unwrap_or(text);
            let mut taken = line.len();
            if let Ok((rest, (name, value))) = tag(line) {
                if from_moves.is_some() || !game.admits(name) {
                    break;
                }
                game.tags.push((name, value));
                taken -= rest.len();
            } else if !game.tags.is_empty() && !is_skipped(line) {
                from_moves.get_or_insert(text);
            }
            text = &text[taken..];
        }
        game.moves = from_moves.map_or("", |all| &all[..all.len() - text.len()]);
        Some(game).filter(|game| !game.tags.is_empty())
    })
}

/// Whether a line among the tags is blank, a comment or a broken tag, and so does not end them.
fn is_skipped(line: &str) -> bool {
    let line = line.trim();
    let is_tag = line.starts_with('[') && line[1..].starts_with(char::is_uppercase);
    line.is_empty() || line.starts_with(['%', ';']) || (is_tag && !Line::read(line).opens())
}

impl Game<'_> {
    fn admits(&self, name: &str) -> bool {
        let earlier = self.tags.iter().position(|tag| tag.0.eq_ignore_ascii_case(name));
        let is_unique = UNIQUE_TAGS.iter().any(|unique| unique.eq_ignore_ascii_case(name));
        let starts_again = earlier == Some(0) && self.tags.len() > 1;
        self.tags.len() < MAX_TAGS && !starts_again && !(is_unique && earlier.is_some())
    }

    fn value(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1)
    }

    pub fn header(&self) -> Header {
        let names = ["Black", "White", "Event", "Date", "Result"];
        let fields = names.map(|name| unescaped(self.value(name).unwrap_or_default()));
        Header::new(fields.each_ref().map(String::as_str))
    }

    pub fn replay(&self) -> Result<Record<Position>, RecordError> {
        check_standard(self.value("Size").or(self.value("BoardSize")), self.value("Komi"))?;
        let variant = unescaped(self.value("Variant").unwrap_or_default());
        if variant.to_ascii_lowercase().contains("anti") {
            return Err(RecordError::Variant("anti-Reversi".into()));
        }
        let start = self.value("FEN").map(from_fen).transpose()?;
        let (mut record, mut asides) = (Record::new(start.unwrap_or_default()), Asides::default());
        for line in self.moves.lines().filter(|line| !line.starts_with('%')) {
            let line = asides.remove(&plain_line(line))?;
            Line::read(&line).moves.into_iter().try_for_each(|mv| append(&mut record, None, mv))?;
        }
        match asides {
            Asides { in_comment: true, .. } => Err(damaged("a comment's { is never closed")),
            Asides { variations: 1.., .. } => Err(damaged("a variation's ( is never closed")),
            _ => Ok(record),
        }
    }
}

fn damaged(cause: &str) -> RecordError {
    RecordError::Damaged(cause.to_owned())
}

/// Rows from the eighth with `/` between them, `p` for Black, `P` for White and digits for empty
/// squares, then `b` or `w`, as Edax writes it; or our own notation.
fn from_fen(fen: &str) -> Result<Position, RecordError> {
    let fen = plain(&unescaped(fen));
    let mut fields = fen.split_whitespace();
    let rows = fields.next().unwrap_or_default().rsplit('/');
    let cells = rows.flat_map(str::chars).map(|mark| match mark {
        'p' => "X".to_owned(),
        'P' => "O".to_owned(),
        _ => mark.to_digit(10).map_or(mark.to_string(), |count| "-".repeat(count as usize)),
    });
    let text = cells.collect::<String>() + fields.next().unwrap_or_default();
    text.parse().map_err(|cause| RecordError::Damaged(format!("FEN: {cause}")))
}

/// The `{comment}` and the `(variations)` that are open.
#[derive(Default)]
struct Asides {
    in_comment: bool,
    variations: usize,
}

impl Asides {
    /// The next line without them, without all after `;`, and without marks such as `!?` or `$3`.
    fn remove(&mut self, line: &str) -> Result<String, RecordError> {
        let mut kept = String::new();
        for c in line.chars() {
            let was_hidden = self.in_comment || self.variations > 0;
            match c {
                _ if self.in_comment => self.in_comment = c != '}',
                ';' => break,
                '{' => self.in_comment = true,
                '}' => return Err(damaged("a } closes no comment")),
                '(' => self.variations += 1,
                ')' => self.variations = self.variations.saturating_sub(1),
                _ => {}
            }
            kept.push(if was_hidden || "{(!?$".contains(c) { ' ' } else { c });
        }
        Ok(kept)
    }
}

fn tag(line: &str) -> IResult<&str, (&str, &str)> {
    let name = delimited(
        (space0, one_of("[［"), space0),
        take_while1(|c: char| c.is_alphanumeric() || c == '_'),
        take_while1(char::is_whitespace),
    );
    let mark = alt((preceded(char('\\'), anychar), none_of("\"”＂\n")));
    let value = delimited(
        one_of(QUOTES),
        recognize(many0_count(mark)),
        (take_till(|c| "]］\n".contains(c)), opt(one_of("]］"))),
    );
    (name, value).parse(line)
}
