//! SGF's brackets, nodes and properties. Nesting is counted, not recursed into, so its depth
//! cannot overflow the stack.

use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{alpha1, anychar, char, multispace0};
use nom::combinator::recognize;
use nom::multi::{many0_count, many1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::SgfError;
use crate::Color;

/// A property. Its parts are slices of the record's text, escapes and all.
pub struct Property<'a> {
    pub written_name: &'a str,
    pub values: Vec<&'a str>,
}

impl Property<'_> {
    /// The identifier. Old versions allow lower-case letters in it, as in `AddBlack`, which do
    /// not count.
    pub fn name(&self) -> String {
        let capitals: String = self.written_name.matches(char::is_uppercase).collect();
        if capitals.is_empty() { self.written_name.to_ascii_uppercase() } else { capitals }
    }

    /// Whose move this is, if it is one.
    pub fn mover(&self) -> Option<Color> {
        match self.name().as_str() {
            "B" => Some(Color::Black),
            "W" => Some(Color::White),
            _ => None,
        }
    }

    /// If this sets up pieces, whose they are; `Some(None)` if it clears points.
    pub fn set_up(&self) -> Option<Option<Color>> {
        match self.name().as_str() {
            "AB" => Some(Some(Color::Black)),
            "AW" => Some(Some(Color::White)),
            "AE" => Some(None),
            _ => None,
        }
    }
}

pub type Node<'a> = Vec<Property<'a>>;

/// The value of the first property of this name, unless it is blank.
pub fn first_value<'a>(nodes: &[Node<'a>], name: &str) -> Option<&'a str> {
    let property = nodes.iter().flatten().find(|property| property.name() == name)?;
    Some(property.values[0].trim()).filter(|value| !value.is_empty())
}

/// The nodes of each game's main line. Text between games is skipped, and an error ends the list.
pub fn games(text: &str) -> impl Iterator<Item = Result<Vec<Node<'_>>, SgfError>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let unread = std::mem::take(&mut rest);
        let mut openings = unread.match_indices('(').map(|(offset, _)| &unread[offset..]);
        let start = openings.find(|opening| opening[1..].trim_start().starts_with(';'))?;
        Some(main_line(text, start).map(|(after, nodes)| {
            rest = after;
            nodes
        }))
    })
}

/// Reads the game that `rest` starts with. Its variations are checked for syntax only.
fn main_line<'a>(text: &str, mut rest: &'a str) -> Result<(&'a str, Vec<Node<'a>>), SgfError> {
    let mut nodes: Vec<Node<'_>> = Vec::new();
    let (mut depth, mut on_main_line) = (0_usize, true);
    loop {
        rest = rest.trim_start();
        match rest.chars().next() {
            Some('(') => depth += 1,
            Some(')') if depth == 1 => return Ok((&rest[1..], nodes)),
            Some(')') => (depth, on_main_line) = (depth - 1, false),
            Some(';') if on_main_line => nodes.push(Node::new()),
            Some(';') => {}
            Some(_) => {
                let (after, property) = property(rest).map_err(|_| {
                    let found = rest.lines().next().unwrap_or_default();
                    let cause = format!("expected a property such as B[dd], found {found:.20}");
                    SgfError::at(text, rest, cause)
                })?;
                if on_main_line && let Some(node) = nodes.last_mut() {
                    node.push(property);
                }
                rest = after;
                continue;
            }
            None => {
                return Err(SgfError::at(text, rest, "the file ends in the middle of the game"));
            }
        }
        rest = &rest[1..];
    }
}

fn property(input: &str) -> IResult<&str, Property<'_>> {
    let escape = recognize((char('\\'), anychar));
    let content = recognize(many0_count(alt((is_not("\\]"), escape))));
    let value = preceded(multispace0, delimited(char('['), content, char(']')));
    (alpha1, many1(value))
        .map(|(written_name, values)| Property { written_name, values })
        .parse(input)
}
