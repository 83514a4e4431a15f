//! Piskvork's `.psq`, in which Gomocup publishes its games.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0      the board, a code for each player, and which of them started
//! 8,8,0                          column, row from the top, and milliseconds
//! 9,7,1500
//! first.zip                      what follows the moves varies
//! second.zip
//! -1
//! 2,Renju
//! ```

use std::num::NonZeroUsize;

use nom::bytes::complete::{is_a, tag_no_case, take_till};
use nom::character::complete::{i64, one_of, space0, usize};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use super::{Sheet, WORDS, from_top, lines, nth, on_line, players, quote, rule_named, to_top};
use crate::Color;
use crate::games::gomoku::{Move, Position, Size};
use crate::model::{Heading, Message, Record};
use crate::text::{plain, printable};

const MARK: &str = "Piskvorky";
/// How far down a file its heading is looked for.
const TITLE_LINES: usize = 20;

fn is_heading(line: &str) -> bool {
    line.get(..MARK.len()).is_some_and(|start| start.eq_ignore_ascii_case(MARK))
}

pub(super) fn recognise(text: &str) -> bool {
    lines(text).take(TITLE_LINES).flatten().any(|(_, line)| is_heading(&line))
}

fn gap(text: &str) -> IResult<&str, &str> {
    is_a(",; \t").parse(text)
}

/// The columns and rows, and which player started.
fn heading(line: &str) -> IResult<&str, ((usize, usize), Option<usize>)> {
    let size = separated_pair(usize, delimited(space0, one_of("xX×"), space0), usize);
    let codes = take_till(|c| ",;\t".contains(c));
    preceded((tag_no_case(MARK), space0), (size, opt(preceded((gap, codes, gap), usize))))
        .parse(line)
}

/// A column and a row, which may be off the board.
fn stone(line: &str) -> Option<(i64, i64)> {
    let time = (opt((gap, i64)), opt(gap));
    let read = all_consuming(terminated(separated_pair(i64, gap, i64), time)).parse(line);
    read.ok().map(|(_, stone)| stone)
}

/// Whether a line is meant as a move, or names a tournament's group.
fn after_number(line: &str) -> Option<&str> {
    let read: IResult<&str, _> = (usize, opt(is_a(" ")), one_of(",;\t")).parse(line);
    read.ok().map(|(rest, _)| rest)
}

/// Files that have been joined hold a game under each heading.
pub(super) fn read(text: &str, number: NonZeroUsize) -> Result<Sheet, Message> {
    let mut lines = lines(text);
    let opens_game = |line: &Result<(usize, String), _>| {
        line.as_ref().map_or(true, |(_, line)| is_heading(line))
    };
    let (place, line) = nth(lines.by_ref().filter(opens_game), number)?;
    let bad_heading = |_| on_line(place, WORDS.say("bad-heading").with("text", quote(&line)));
    let (_, ((columns, rows), starter)) = heading(&line).map_err(bad_heading)?;
    let size = Size::new(columns, rows).map_err(|why| on_line(place, why))?;

    let mut sheet = Sheet { size: Some(size), ..Sheet::default() };
    // The first line that is no move, and the first few names from there on.
    let (mut end, mut names) = (None, Vec::new());
    for line in lines {
        let (place, line) = line?;
        let not_a_move = |(place, line): &(usize, String)| {
            on_line(*place, WORDS.say("bad-stone").with("text", quote(line)))
        };
        match (stone(&line), after_number(&line).map(rule_named)) {
            _ if is_heading(&line) => break,
            _ if all_consuming(gap).parse(&line).is_ok() => continue,
            (Some(_), _) if let Some(end) = &end => return Err(not_a_move(end)),
            (Some((x, y)), _) => {
                let [x, y] = [x, y].map(|line| usize::try_from(line).unwrap_or(0).wrapping_sub(1));
                let outside = || on_line(place, WORDS.say("outside").with("text", quote(&line)));
                sheet.push(Some(Move::Place(from_top(size, x, y).ok_or_else(outside)?)), None)?;
                continue;
            }
            (None, Some(None)) if end.is_none() => return Err(not_a_move(&(place, line))),
            (None, Some(rule)) => sheet.notes.rule = rule,
            (None, None) if line.parse::<i64>().is_ok() || names.len() > 2 => {}
            (None, None) => names.push(line.trim_end_matches(".zip").to_owned()),
        }
        end.get_or_insert((place, line));
    }
    if let Ok([first, second]) = <[String; 2]>::try_from(names) {
        let color = if starter == Some(1) { Color::White } else { Color::Black };
        (sheet.notes.players[color], sheet.notes.players[color.opponent()]) = (first, second);
    }
    Ok(sheet)
}

/// A game as a `.psq` file, which cannot hold a start with stones or with White to move.
pub fn write(record: &Record<Position>, heading: &Heading<'_>) -> Result<String, Message> {
    let (start, size) = (record.start(), record.start().size());
    if start.stone_count() > 0 || start.next_stone() != Color::Black {
        return Err(WORDS.say("psq-has-no-set-up"));
    }
    let mut lines = vec![format!("{MARK} {}x{}, 0:0, 0", size.columns(), size.rows())];
    let stones = record.moves().filter_map(Move::point).map(|point| to_top(size, point));
    lines.extend(stones.map(|(x, y)| format!("{},{},0", x + 1, y + 1)));

    // A name must not be taken for anything else.
    let names = Color::BOTH.map(|color| printable(players(record, heading.players)[color]));
    let is_clear = |name: &String| {
        let name = plain(name);
        name.trim().starts_with(char::is_alphabetic) && !is_heading(name.trim())
    };
    if names.iter().all(is_clear) {
        lines.extend(names.iter().map(|name| format!("{name:.200}")));
    }
    lines.extend(["-1".to_owned(), format!("0,{}", start.rule())]);
    Ok(lines.join("\r\n") + "\r\n")
}
