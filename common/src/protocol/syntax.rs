//! The syntax of a command line: GTP's preprocessing, then `[id] name [arguments]`.

use nom::bytes::complete::take_till;
use nom::character::complete::{digit1, space0, space1};
use nom::combinator::{eof, opt, rest};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser, branch::alt};

/// A command line, split but not yet understood.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Request<'a> {
    /// Echoed as it came; empty if there was none.
    pub id: &'a str,
    pub name: &'a str,
    pub arguments: &'a str,
}

/// Drops control characters and the comment, and turns tabs into spaces.
///
/// A byte-order mark goes too: editors put one at the start of a script.
pub fn preprocess(line: &str) -> String {
    line.chars()
        .take_while(|&c| c != '#')
        .map(|c| if c == '\t' { ' ' } else { c })
        .filter(|&c| !c.is_ascii_control() && c != '\u{feff}')
        .collect()
}

/// Whether a raw line is GoGui's request to stop, which is written as a comment.
pub fn is_interrupt(line: &str) -> bool {
    line.trim().strip_prefix('#').is_some_and(|comment| comment.trim() == "interrupt")
}

/// Splits a preprocessed line; `None` if it is blank.
pub fn parse(line: &str) -> Option<Request<'_>> {
    let id = opt(terminated(digit1, alt((space1, eof))));
    let parsed: IResult<&str, _> =
        (preceded(space0, id), take_till(|c| c == ' '), rest).parse(line);
    let (_, (id, name, arguments)) = parsed.ok()?;
    (id.is_some() || !name.is_empty()).then(|| Request {
        id: id.unwrap_or_default(),
        name,
        arguments: arguments.trim_matches(' '),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_split_into_id_name_and_arguments() {
        for (line, id, name, arguments) in [
            ("name", "", "name", ""),
            ("  12\tplay  b D4 # good\r", "12", "play", "b D4"),
            ("na\0m\x7fe", "", "name", ""),
            ("\u{feff}7", "7", "", ""),
            ("9x9 b", "", "9x9", "b"),
        ] {
            assert_eq!(parse(&preprocess(line)), Some(Request { id, name, arguments }));
        }
    }

    #[test]
    fn blank_lines_and_comments_are_no_requests() {
        for line in ["", " \t\r", "# name", "  # interrupt"] {
            assert_eq!(parse(&preprocess(line)), None);
        }
        assert!(is_interrupt("# interrupt\r"));
        assert!(!is_interrupt("name # interrupt"));
    }
}
