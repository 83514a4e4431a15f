//! Transcripts as people type them: `f5d6c3`, or `1. F5 D6 2. C3`, on one line or several.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{digit1, one_of};
use nom::combinator::{all_consuming, not, value};
use nom::multi::many0;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::{RecordError, append};
use crate::game::Record;
use crate::reversi::{Move, Position, Square};

/// No more of a line is read. Its game has ended long before.
const MAX_MOVES: usize = 1000;

type Replayed = Result<Record<Position>, RecordError>;

/// A game as one line: its squares run together, without passes. A start other than the usual
/// one comes first.
pub fn transcript(record: &Record<Position>) -> String {
    let squares = record.moves().filter(|&mv| mv != Move::Pass).map(|mv| mv.to_string());
    let squares: String = squares.collect();
    match record.start() {
        start if *start == Position::default() => squares,
        start => format!("{start} {squares}").trim_end().to_owned(),
    }
}

/// The games of a text. Lines without moves are titles.
///
/// Nothing marks where a game ends, so a line goes on with the game before it unless it can only
/// be a new one: it gives a position or the number 1, or it opens a game and cannot continue.
pub fn games(text: &str) -> impl Iterator<Item = Replayed> {
    let mut lines = text.lines().map(|line| line.split(['#', '%']).next().unwrap_or(line));
    let mut open = None;
    std::iter::from_fn(move || {
        lines.find_map(|line| read_line(&mut open, line)).or_else(|| open.take())
    })
}

/// Adds a line to the `open` game, or begins a new one with it and returns the old.
fn read_line(open: &mut Option<Replayed>, line: &str) -> Option<Replayed> {
    let (start, line) = split_position(line.trim());
    let moves = moves(line);
    // A pass may be left out, so one with no disc beside it can be a dash in a title.
    if start.is_none() && moves.iter().all(|&mv| mv == Ok(Move::Pass)) {
        return None;
    }
    let extend = |mut record| {
        moves.iter().try_for_each(|&mv| append(&mut record, None, mv)).map(|()| record)
    };
    let fresh = extend(Record::new(start.unwrap_or_default()));
    let numbered_first =
        line.strip_prefix('1').is_some_and(|rest| rest.starts_with(['.', ')', ' ', ':']));
    let Some(last) = open.as_mut().filter(|_| start.is_none() && !numbered_first) else {
        return open.replace(fresh);
    };
    // One or two moves that could open a game are more likely a slip within this one.
    let opens = !matches!(fresh, Err(RecordError::Move { number: ..=3, .. })) && moves.len() > 2;
    match last {
        Ok(record) => match extend(record.clone()) {
            Err(_) if opens || (record.outcome().is_some() && moves.len() > 2) => {
                return open.replace(fresh);
            }
            continued => *last = continued,
        },
        Err(_) if opens => return open.replace(fresh),
        Err(_) => {}
    }
    None
}

fn split_position(line: &str) -> (Option<Position>, &str) {
    const LENGTH: usize = 66;
    let parsed =
        line.split_at_checked(LENGTH).and_then(|(head, rest)| Some((head.parse().ok()?, rest)));
    parsed.map_or((None, line), |(position, rest)| (Some(position), rest))
}

/// The moves of a line, with `Err` for a word that stands where a move should.
///
/// Words before the first move and after the last are a label and a remark, unless they look like
/// mistyped moves.
pub fn moves(line: &str) -> Vec<Result<Move, &str>> {
    let (mut moves, mut remark) = (Vec::new(), None);
    for word in line.split(|c: char| c.is_whitespace() || ",;|\"".contains(c)) {
        match all_consuming(many0(token)).parse(word) {
            Ok((_, tokens)) => {
                for mv in tokens.into_iter().flatten().take(MAX_MOVES) {
                    moves.extend(remark.take().map(Err).into_iter().chain([Ok(mv)]));
                }
            }
            Err(_) if looks_like_moves(word) => {
                let (rest, tokens) = many0(token).parse(word).unwrap_or((word, Vec::new()));
                moves.extend(tokens.into_iter().flatten().take(MAX_MOVES).map(Ok));
                moves.push(Err(rest.get(..2).filter(|_| rest.len() > 3).unwrap_or(rest)));
            }
            Err(_) if !moves.is_empty() => remark = remark.or(Some(word)),
            Err(_) => {}
        }
        if moves.len() >= MAX_MOVES {
            moves.push(Err("the rest of the line"));
            break;
        }
    }
    moves
}

/// Whether a word starts with a letter and a digit, or is a short mix of the two.
fn looks_like_moves(word: &str) -> bool {
    let has = |kind: fn(&u8) -> bool| word.as_bytes().iter().any(kind);
    let short = word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let starts =
        matches!(word.as_bytes(), [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic());
    let ordinal = ["st", "nd", "rd", "th"].iter().any(|ending| word.ends_with(ending));
    starts || (short && !ordinal && has(u8::is_ascii_alphabetic) && has(u8::is_ascii_digit))
}

/// A move, or `None` for a number or punctuation.
fn token(input: &str) -> IResult<&str, Option<Move>> {
    let [pass, pa, ps, dashes] = Move::PASSES.map(tag_no_case);
    let rule = (tag_no_case("---"), many0(one_of("-")));
    // In `f5d62.c3` the 2 is a move number, but in `f55` the second 5 is a slip.
    let slip = (digit1, not(one_of(".)0123456789")));
    alt((
        terminated(Square::parse, not(slip)).map(|square| Some(Move::Place(square))),
        value(None, rule),
        value(Some(Move::Pass), alt((pass, pa, ps, dashes))),
        value(None, digit1),
        value(None, one_of(".:()-+*/!?")),
    ))
    .parse(input)
}
