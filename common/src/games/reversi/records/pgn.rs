//! PGN: tags such as `[Black "Name"]`, then numbered moves.

use nom::bytes::complete::{take_till, take_while1};
use nom::character::complete::{char, space0, space1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::{RecordError, append, check_standard, transcript};
use crate::game::Record;
use crate::reversi::Position;

/// Far more than any game has; it keeps the search for a repeated tag short.
const MAX_TAGS: usize = 200;

#[derive(Default)]
pub struct Game<'a> {
    tags: Vec<(&'a str, &'a str)>,
    moves: String,
}

pub fn recognise(text: &str) -> bool {
    text.lines().any(|line| tag(line).is_ok())
}

/// A game starts at a tag that follows moves, or that repeats one of the game before.
pub fn games(text: &str) -> impl Iterator<Item = Game<'_>> {
    let mut lines = text.lines().peekable();
    std::iter::from_fn(move || {
        let mut game = Game::default();
        while let Some(line) = lines.peek_mut() {
            if let Ok((rest, (name, value))) = tag(line) {
                let repeats = game.tags.iter().any(|tag| tag.0 == name);
                if repeats || !game.moves.is_empty() || game.tags.len() == MAX_TAGS {
                    break;
                }
                game.tags.push((name, value));
                *line = rest;
            } else {
                if !game.tags.is_empty() && !line.trim().is_empty() {
                    game.moves.extend([*line, "\n"]);
                }
                lines.next();
            }
        }
        Some(game).filter(|game| !game.tags.is_empty())
    })
}

pub fn replay(game: &Game<'_>) -> Result<Record<Position>, RecordError> {
    let value =
        |name: &str| game.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1);
    check_standard(value("Size").or(value("BoardSize")), value("Komi"))?;
    if value("Variant").is_some_and(|variant| variant.to_ascii_lowercase().contains("anti")) {
        return Err(RecordError::Variant("anti-Reversi".into()));
    }
    let start = value("FEN").map(from_fen).transpose()?;
    let mut record = Record::new(start.unwrap_or_default());
    for mv in without_comments(&game.moves).lines().flat_map(transcript::moves) {
        append(&mut record, None, mv)?;
    }
    Ok(record)
}

/// Rows from the eighth with `/` between them, `p` for Black, `P` for White and digits for empty
/// squares, then `b` or `w`, as Edax writes it; or our own notation.
fn from_fen(fen: &str) -> Result<Position, RecordError> {
    let mut fields = fen.split_whitespace();
    let rows = fields.next().unwrap_or_default().rsplit('/');
    let cells = rows.flat_map(str::chars).take(100).map(|mark| match mark {
        'p' => "X".to_owned(),
        'P' => "O".to_owned(),
        _ => mark.to_digit(10).map_or(mark.to_string(), |count| "-".repeat(count as usize)),
    });
    let text = cells.collect::<String>() + fields.next().unwrap_or_default();
    text.parse().map_err(|cause| RecordError::Damaged(format!("FEN: {cause}")))
}

/// Drops `{comments}`, `(variations)`, `;` to the end of the line, and marks such as `!?` or `$3`.
fn without_comments(text: &str) -> String {
    let (mut depth, mut until) = (0_usize, None);
    let keep = |c: char| {
        match (until, c) {
            (Some(end), _) if c == end => until = None,
            (Some(_), _) => {}
            (None, '{') => until = Some('}'),
            (None, ';') => until = Some('\n'),
            (None, '(') => depth += 1,
            (None, ')') if depth > 0 => depth -= 1,
            (None, _) if depth == 0 && !"!?$".contains(c) => return c,
            (None, _) => {}
        }
        ' '
    };
    text.chars().map(keep).collect()
}

fn tag(line: &str) -> IResult<&str, (&str, &str)> {
    let name = preceded(
        (space0, char('['), space0),
        take_while1(|c: char| c.is_alphanumeric() || c == '_'),
    );
    let value = delimited(
        (space1, char('"')),
        take_till(|c| c == '"'),
        (take_till(|c| c == ']'), char(']')),
    );
    (name, value).parse(line)
}
