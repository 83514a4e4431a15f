//! Rules, points, moves and positions as text.

use std::fmt;
use std::str::FromStr;

use nom::bytes::complete::take_while;
use nom::character::complete::{satisfy, usize};
use nom::combinator::all_consuming;
use nom::multi::many0;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::{Board, Move, Phase, Point, Position, Rule, Size, WORDS};
use crate::Color;
use crate::model::{Message, Playable, Seat};
use crate::text::{plain, printable};

/// Unlike Go's, they include `i`.
pub(super) const COLUMNS: &str = "abcdefghijklmnopqrstuv";
/// In the order of [`Rule::ALL`].
pub(super) const RULES: [&str; 5] = ["freestyle", "standard", "renju", "caro", "caro-overlines"];
const CHOICES: [(Move, &str); 3] = [(Move::Keep, "keep"), (Move::Swap, "swap"), (Move::Add, "add")];
const PHASES: [(Phase, &str); 2] = [(Phase::Opening, "opening"), (Phase::Adding, "adding")];
/// Far more than a full board needs.
const LONGEST_TEXT: usize = 16_384;

fn point(text: &str) -> IResult<&str, Point> {
    let place = |(letter, row): (char, usize)| {
        let column = COLUMNS.find(letter.to_ascii_lowercase())?;
        (1..=Size::MOST).contains(&row).then(|| Point::new(column, row - 1))
    };
    (satisfy(|c| c.is_ascii_alphabetic()), usize).map_opt(place).parse(text)
}

/// Reads points that are run together, or have spaces or commas between them.
pub fn read_points(text: &str) -> Result<Vec<Point>, Message> {
    if text.len() > LONGEST_TEXT {
        return Err(WORDS.say("too-long").count("most", LONGEST_TEXT));
    }
    let (text, gap) = (plain(text), || take_while(|c: char| c.is_whitespace() || c == ','));
    let rest = match preceded(gap(), many0(terminated(point, gap()))).parse(&text) {
        Ok(("", points)) => return Ok(points),
        Ok((rest, _)) => rest,
        Err(_) => &text,
    };
    Err(WORDS.say("not-a-point").with("text", printable(&format!("{rest:.20}"))))
}

/// Reads what [`Position`] prints, or the moves of a game without Swap2.
pub(super) fn read_position(rule: Rule, size: Size, text: &str) -> Result<Position, Message> {
    if text.len() > LONGEST_TEXT {
        return Err(WORDS.say("too-long").count("most", LONGEST_TEXT));
    }
    let text = plain(text).to_ascii_lowercase();
    let words: Vec<&str> = text.split_whitespace().collect();
    let (stones, to_move, rest) = match words[..] {
        [] => return Err(WORDS.say("not-a-position")),
        [black, white, side, ref rest @ ..] if let Ok(side) = side.parse::<Color>() => {
            ([black, white], side, rest)
        }
        _ => {
            let play = |position: Position, point| position.play(Move::Place(point));
            return read_points(&text)?.into_iter().try_fold(Position::new(rule, size), play);
        }
    };
    let mut board = Board::new(size);
    for (color, list) in Color::BOTH.into_iter().zip(stones).filter(|&(_, list)| list != "-") {
        read_points(list)?.into_iter().try_for_each(|point| board.place(point, color))?;
    }
    let position = Position::set_up(rule, board, to_move)?;
    let position = match PHASES.iter().find(|&&(_, name)| rest == [name]) {
        Some(&(phase, _)) => position.in_phase(phase)?,
        None if rest.is_empty() => position,
        None => return Err(WORDS.say("not-a-position")),
    };
    let is_turn = position.seat_to_move() == Seat::from(to_move);
    if is_turn { Ok(position) } else { Err(WORDS.say("not-swap2")) }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for color in Color::BOTH {
            let names: Vec<_> = self.board().stones(color).map(|point| point.to_string()).collect();
            write!(f, "{} ", if names.is_empty() { "-".to_owned() } else { names.join(",") })?;
        }
        write!(f, "{}", self.seat_to_move())?;
        let mut phase = PHASES.iter().filter(|&&(phase, _)| phase == self.phase());
        phase.try_for_each(|(_, name)| write!(f, " {name}"))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (column, row) = self.cell();
        f.pad(&format!("{}{}", &COLUMNS[column..=column], row + 1))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = Message;

    fn from_str(text: &str) -> Result<Point, Message> {
        let read = all_consuming(point).parse(text);
        read.map(|(_, point)| point).map_err(|_| WORDS.say("not-a-move"))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => point.fmt(f),
            _ => CHOICES.iter().filter(|(mv, _)| mv == self).try_for_each(|(_, name)| f.pad(name)),
        }
    }
}

impl FromStr for Move {
    type Err = Message;

    fn from_str(text: &str) -> Result<Move, Message> {
        match CHOICES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)) {
            Some(&(choice, _)) => Ok(choice),
            None => text.parse().map(Move::Place),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(RULES[*self as usize])
    }
}

impl FromStr for Rule {
    type Err = Message;

    fn from_str(text: &str) -> Result<Rule, Message> {
        let index = RULES.iter().position(|name| name.eq_ignore_ascii_case(text));
        index.map(|index| Rule::ALL[index]).ok_or_else(|| WORDS.say("not-a-rule"))
    }
}
