//! The lines of a KataGo config file.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while, take_while1};
use nom::character::complete::{anychar, char, none_of, one_of};
use nom::combinator::{all_consuming, not, opt, rest};
use nom::multi::many1;
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

/// A line that says something.
#[derive(Debug, PartialEq, Eq)]
pub enum Statement<'a> {
    /// `key = value`
    Set(&'a str, String),
    /// `@include file`
    Include(&'a str),
}

/// Text that is no statement, comment or blank line.
#[derive(Debug, PartialEq, Eq)]
pub struct Malformed;

/// The line's statement, unless it is blank or only a comment.
pub fn parse(line: &str) -> Result<Option<Statement<'_>>, Malformed> {
    let comment = opt(preceded(char('#'), rest));
    let statement = delimited(blanks, opt(alt((include, setting))), (blanks, comment));
    all_consuming(statement).parse(line).map(|(_, statement)| statement).map_err(|_| Malformed)
}

fn blanks(text: &str) -> IResult<&str, &str> {
    take_while(char::is_whitespace).parse(text)
}

fn setting(text: &str) -> IResult<&str, Statement<'_>> {
    let key = take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    let quoted_character = alt((preceded(char('\\'), anychar), none_of("\"\\")));
    let quoted = delimited(char('"'), many1(quoted_character), char('"')).map(String::from_iter);
    let plain = preceded(not(char('"')), up_to_comment).map(str::to_owned);
    separated_pair(key, (blanks, char('='), blanks), alt((quoted, plain)))
        .map(|(key, value)| Statement::Set(key, value))
        .parse(text)
}

fn include(text: &str) -> IResult<&str, Statement<'_>> {
    preceded((tag("@include"), many1(one_of(" \t="))), up_to_comment)
        .map(|name| Statement::Include(name.trim_matches(['"', '\''])))
        .parse(text)
}

fn up_to_comment(text: &str) -> IResult<&str, &str> {
    take_till1(|c| c == '#').map(str::trim_end).parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_end_at_a_comment_unless_quoted() {
        for (line, key, value) in [
            ("maxVisits=5", "maxVisits", "5"),
            ("\tlogDir = my logs  # where", "logDir", "my logs"),
            (r#"a-b = "x # \"y\"" # z"#, "a-b", r#"x # "y""#),
            ("path = C:\\KataGo\\logs\u{a0}", "path", "C:\\KataGo\\logs"),
        ] {
            assert_eq!(parse(line), Ok(Some(Statement::Set(key, value.to_owned()))));
        }
        assert_eq!(parse("@include 'a b.cfg' # c"), Ok(Some(Statement::Include("a b.cfg"))));
        assert_eq!([parse(""), parse("  # a = b")], [Ok(None), Ok(None)]);
    }

    #[test]
    fn anything_else_is_malformed() {
        for line in
            ["a", "a =", "a = # b", "= b", "a b = c", "a: b", "a = \"b", "a = \"b\" c", "@x y"]
        {
            assert_eq!(parse(line), Err(Malformed), "{line}");
        }
    }
}
