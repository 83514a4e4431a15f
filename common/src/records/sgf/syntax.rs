//! SGF's brackets, nodes and properties. Nesting is counted, not recursed into, so its depth
//! cannot overflow the stack.

use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{alpha1, anychar, char, multispace0};
use nom::combinator::recognize;
use nom::multi::{fold_many_m_n, many0_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::SgfError;
use crate::Color;

/// The most nodes, variations and values of one game together, which bounds its memory and depth.
const MAX_PARTS: usize = 1_000_000;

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

/// One game with all its variations.
pub struct Tree<'a> {
    /// In the order of the file, so the main line comes first.
    pub nodes: Vec<Node<'a>>,
    /// Of each node but the root.
    pub parents: Vec<usize>,
    /// The length of the main line.
    pub main_line: usize,
    /// The text after the game.
    pub rest: &'a str,
}

/// Each game of a file. Text between games is skipped, and an error ends the list.
pub fn trees(text: &str) -> impl Iterator<Item = Result<Tree<'_>, SgfError>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let unread = std::mem::take(&mut rest);
        let mut openings = unread.match_indices('(').map(|(offset, _)| &unread[offset..]);
        let start = openings.find(|opening| opens_game(&opening[1..]))?;
        Some(tree(text, start).inspect(|tree| rest = tree.rest))
    })
}

/// The nodes of each game's main line.
pub fn games(text: &str) -> impl Iterator<Item = Result<Vec<Node<'_>>, SgfError>> {
    trees(text).map(|tree| {
        tree.map(|mut tree| {
            tree.nodes.truncate(tree.main_line);
            tree.nodes
        })
    })
}

/// Whether this follows a game's `(`, and not one in prose or a smiley. Some writers leave out the
/// first `;`.
fn opens_game(text: &str) -> bool {
    match text.trim_start().strip_prefix(';').map(str::trim_start) {
        Some(node) => !node.starts_with(|c: char| !c.is_ascii_alphabetic() && !";()".contains(c)),
        None => opens_property(text),
    }
}

fn opens_property(text: &str) -> bool {
    matches!(
        text.trim_start().as_bytes(),
        [b'A'..=b'Z', b'[', ..] | [b'A'..=b'Z', b'A'..=b'Z', b'[', ..]
    )
}

/// Reads the game that `rest` starts with.
fn tree<'a>(text: &str, mut rest: &'a str) -> Result<Tree<'a>, SgfError> {
    let (mut nodes, mut parents, mut main_line) = (Vec::<Node<'_>>::new(), Vec::new(), None);
    // The node that the next one follows, and the same for each variation that is open.
    let (mut last, mut forks) = (0, Vec::new());
    let (mut previous, mut parts) = (' ', 0);
    loop {
        rest = rest.trim_start();
        let fail = |cause: &str| Err(SgfError::at(text, rest, cause));
        let Some(next) = rest.chars().next() else {
            return fail("the file ends in the middle of the game");
        };
        parts += usize::from(matches!(next, '(' | ';'));
        if parts > MAX_PARTS {
            return fail(&format!(
                "a game may have at most {MAX_PARTS} nodes, variations and values"
            ));
        }
        match (std::mem::replace(&mut previous, next), next) {
            (_, '(') => forks.push(last),
            (_, ')') => {
                last = forks.pop().unwrap_or_default();
                let main_line = *main_line.get_or_insert(nodes.len());
                if forks.is_empty() {
                    let after = rest[1..].trim_start();
                    if after.strip_prefix(';').is_some_and(opens_property) {
                        return fail("the game is closed here, but its moves go on");
                    }
                    return Ok(Tree { nodes, parents, main_line, rest: after });
                }
            }
            (')', ';') => return fail("after a variation, a node needs a variation of its own"),
            (before, _) => {
                if next == ';' || before == '(' {
                    parents.extend((!nodes.is_empty()).then_some(last));
                    last = nodes.len();
                    nodes.push(Node::new());
                }
                if next != ';' {
                    let Some((after, property)) = property(rest).ok().filter(|_| before != ')')
                    else {
                        let found = rest.lines().next().unwrap_or_default();
                        return fail(&format!(
                            "expected a property such as B[dd], found {found:.20}"
                        ));
                    };
                    if property.values.iter().any(|value| runs_on(value)) {
                        return fail(
                            "a text runs into the next property, so the file's encoding is not \
                             the one that CA names or that it seems to have; save it as UTF-8",
                        );
                    }
                    parts += property.values.len();
                    nodes[last].push(property);
                    rest = after;
                    continue;
                }
            }
        }
        rest = &rest[1..];
    }
}

/// Whether a value ends like `表\];B[dd` or `表;B[dd`. In Shift-JIS, GBK and Big5 a character's
/// second byte can be `\` or `]`, so a wrong encoding can hide a value's end, and with it a move.
pub(super) fn runs_on(value: &str) -> bool {
    let Some((before, inside)) = value.rsplit_once('[') else { return false };
    let unnamed = before.trim_end_matches(|c: char| c.is_ascii_uppercase());
    let text = unnamed.trim_end_matches(['(', ')', ';', ' ', '\t', '\n']);
    let is_legacy = |text: &str| text.ends_with(|c: char| !c.is_ascii());
    !inside.contains(']')
        && (1..=2).contains(&(before.len() - unnamed.len()))
        && is_legacy(text.strip_suffix("\\]").unwrap_or(text))
}

fn property(input: &str) -> IResult<&str, Property<'_>> {
    let escape = recognize((char('\\'), anychar));
    let content = recognize(many0_count(alt((is_not("\\]"), escape))));
    let value = preceded(multispace0, delimited(char('['), content, char(']')));
    let push = |mut values: Vec<_>, value| {
        values.push(value);
        values
    };
    (alpha1, fold_many_m_n(1, MAX_PARTS, value, Vec::new, push))
        .map(|(written_name, values)| Property { written_name, values })
        .parse(input)
}
