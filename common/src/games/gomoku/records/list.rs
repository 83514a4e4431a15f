//! Moves as people type them: `h8 i9 j8`, `h8i9j8`, `1. H8 I9 2. J8`, or `1、黑H8 2、白I9`.
//!
//! A game may run over many lines. The next begins after a result, with a line that is numbered 1, or
//! with one of three moves or more that opens on the same point or is run together as the last was.
//! Titles may stand between games, and `#` starts a comment.

use std::num::NonZeroUsize;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{alpha1, digit1, one_of, satisfy, usize};
use nom::combinator::{not, opt, recognize};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::{Sheet, WORDS, lines, nth, on_line, quote};
use crate::Color;
use crate::games::gomoku::Move;
use crate::model::Message;

/// What may stand between moves, besides white space.
const MARKS: &str = ",;.:-()[]|>→、。\"";
/// The fewest moves on a line that can begin another game without a number.
const LEAST_OPENING: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Move(Move),
    Number(usize),
    Side(Color),
    Result,
}

fn token(text: &str) -> IResult<&str, Token> {
    let result = terminated(alt((tag("1-0"), tag("0-1"), tag("1/2-1/2"))), not(digit1));
    let point = recognize((satisfy(|c| c.is_ascii_alphabetic()), digit1));
    let chinese = |c| if c == '黑' { Color::Black } else { Color::White };
    alt((
        result.map(|_| Token::Result),
        point.map_res(str::parse).map(Token::Move),
        terminated(alpha1, not(digit1)).map_res(str::parse).map(Token::Side),
        alpha1.map_res(str::parse).map(Token::Move),
        terminated(one_of("黑白"), opt(one_of("方棋子"))).map(chinese).map(Token::Side),
        preceded(opt(tag("第")), terminated(usize, opt(one_of("手步")))).map(Token::Number),
    ))
    .parse(text)
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || MARKS.contains(c)
}

/// A line's tokens, or `None` if it is prose.
fn tokens(line: &str) -> Result<Option<Vec<Token>>, Message> {
    let gap = || take_while(is_gap);
    let (rest, tokens) =
        preceded(gap(), many0(terminated(token, gap()))).parse(line).unwrap_or((line, Vec::new()));
    // Such as `z9`, `h88` or `8h`.
    let is_like_a_move = |word: &str| {
        let letters = word.chars().filter(char::is_ascii_alphabetic).count();
        letters == 1 && (2..=4).contains(&word.len())
    };
    let has_move = tokens.iter().any(|token| matches!(token, Token::Move(Move::Place(_))));
    if rest.is_empty() {
        Ok(Some(tokens))
    } else if has_move || line.split(|c: char| !c.is_ascii_alphanumeric()).any(is_like_a_move) {
        Err(not_a_move(rest))
    } else {
        Ok(None)
    }
}

fn not_a_move(text: &str) -> Message {
    WORDS.say("not-a-move").with("text", quote(text))
}

/// Whether a line that is no move is more likely a slip for one than a title: `jj8`, `h 7` or `8,8`.
fn is_slip(line: &str) -> bool {
    let count = |is_wanted: fn(&char) -> bool| line.chars().filter(is_wanted).count();
    line.is_ascii()
        && count(char::is_ascii_alphabetic) <= 2
        && (1..=4).contains(&count(char::is_ascii_digit))
}

/// Whether a line is like `h8h9i8`, as files with a game on each line have them.
fn is_run_together(line: &str, tokens: &[Token]) -> bool {
    let moves = tokens.iter().filter(|token| matches!(token, Token::Move(_)));
    moves.count() >= LEAST_OPENING
        && line.split(is_gap).filter(|word| !word.is_empty()).count() == 1
}

fn opens_another(sheet: &Sheet, tokens: &[Token]) -> bool {
    let moves = tokens.iter().filter(|token| matches!(token, Token::Move(_)));
    let first = sheet.moves.first().and_then(|first| first.mv);
    let is_same_opening = moves.clone().next().copied() == first.map(Token::Move);
    tokens.first() == Some(&Token::Number(1)) || is_same_opening && moves.count() >= LEAST_OPENING
}

fn append(sheet: &mut Sheet, tokens: &[Token]) -> Result<(), Message> {
    let (mut color, mut previous) = (None, None);
    for &token in tokens {
        let made = sheet.moves.len();
        match token {
            Token::Move(mv) => sheet.push(Some(mv), color.take())?,
            Token::Side(side) => color = Some(side),
            // Moves are numbered singly or in pairs.
            Token::Number(n) if n == made + 1 || made.is_multiple_of(2) && n == made / 2 + 1 => {}
            Token::Number(n) => {
                return Err(WORDS.say("misnumbered").count("number", n).count("made", made));
            }
            Token::Result => {}
        }
        previous = Some(token);
    }
    match previous {
        Some(Token::Number(_) | Token::Side(_)) => Err(WORDS.say("move-missing")),
        _ => Ok(()),
    }
}

pub fn read(text: &str, number: NonZeroUsize) -> Result<Sheet, Message> {
    let mut lines = lines(text);
    // The game so far, and the complaint about any prose since its last move.
    let (mut sheet, mut prose) = (Sheet::default(), None);
    // What the last line of moves was like.
    let (mut had_result, mut was_run_together) = (false, false);
    let mut next_game = || {
        for line in lines.by_ref() {
            let (place, line) = line?;
            let (line, located) =
                (line.split('#').next().unwrap_or(&line), |why| on_line(place, why));
            let has_move = |tokens: &Vec<_>| tokens.iter().any(|t| matches!(t, Token::Move(_)));
            let tokens = match tokens(line).map_err(located)? {
                Some(tokens) if has_move(&tokens) => tokens,
                Some(tokens) if tokens.iter().all(|&token| token == Token::Result) => {
                    had_result |= !tokens.is_empty();
                    continue;
                }
                _ if !sheet.moves.is_empty() && is_slip(line) => {
                    return Err(located(not_a_move(line)));
                }
                _ => {
                    prose.get_or_insert_with(|| located(not_a_move(line)));
                    continue;
                }
            };
            let is_run = is_run_together(line, &tokens);
            let is_new = had_result || was_run_together && is_run || opens_another(&sheet, &tokens);
            (had_result, was_run_together) = (tokens.last() == Some(&Token::Result), is_run);
            let finished = (is_new && !sheet.moves.is_empty()).then(|| std::mem::take(&mut sheet));
            if let Some(complaint) = prose.take().filter(|_| !sheet.moves.is_empty()) {
                return Err(complaint);
            }
            append(&mut sheet, &tokens).map_err(located)?;
            if finished.is_some() {
                return Ok(finished);
            }
        }
        Ok((!sheet.moves.is_empty()).then(|| std::mem::take(&mut sheet)))
    };
    nth(std::iter::from_fn(|| next_game().transpose()), number)
}
