//! The lines that a Gomocup engine writes.

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_until};
use nom::character::complete::{char, i32 as number, space0, space1};
use nom::combinator::{all_consuming, eof, rest, value};
use nom::multi::separated_list1;
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

/// A column and a row, from 0. They need not be on the board.
pub type Pair = (i32, i32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Ok,
    /// A move, or several stones in Swap2.
    Points(Vec<Pair>),
    /// A move that the engine has not made on its own board.
    Suggestion(Pair),
    /// In Swap2: it takes the black stones.
    Swap,
    /// The answer to `ABOUT`.
    About,
    /// `ERROR` or `UNKNOWN`.
    Refusal,
    /// A line for people, which may come at any time.
    Remark,
}

/// Reads a line in any letter case, if it is one of the protocol's.
pub fn parse(line: &str) -> Option<Reply> {
    let opening = |word| (tag_no_case(word), alt((space1, eof)), rest);
    let mut reply = all_consuming(alt((
        value(Reply::Ok, tag_no_case("OK")),
        value(Reply::Swap, tag_no_case("SWAP")),
        separated_list1(space1, pair).map(Reply::Points),
        preceded(terminated(tag_no_case("SUGGEST"), space1), pair).map(Reply::Suggestion),
        value(Reply::Refusal, alt((opening("ERROR"), opening("UNKNOWN")))),
        value(Reply::Remark, alt((opening("MESSAGE"), opening("DEBUG"), opening("INFO")))),
        value(Reply::About, (take_until("name="), rest)),
    )));
    reply.parse(line.trim()).ok().map(|(_, reply)| reply)
}

fn pair(text: &str) -> IResult<&str, Pair> {
    separated_pair(number, (space0, char(','), space0), number).parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_are_read_as_engines_write_them() {
        for (line, expected) in [
            ("ok", Reply::Ok),
            (" 7 , 08 ", Reply::Points(vec![(7, 8)])),
            ("-1,-1", Reply::Points(vec![(-1, -1)])),
            ("7,7 8,7  9,9", Reply::Points(vec![(7, 7), (8, 7), (9, 9)])),
            ("Suggest 3,4", Reply::Suggestion((3, 4))),
            ("SWAP", Reply::Swap),
            ("UNKNOWN", Reply::Refusal),
            ("ERROR no such size", Reply::Refusal),
            ("MESSAGE 7,7", Reply::Remark),
            ("debug name=\"x\"", Reply::Remark),
            ("author=\"A\", name=\"B\"", Reply::About),
        ] {
            assert_eq!(parse(line), Some(expected), "{line}");
        }
        for line in ["", "7", "7,", "7,7,1", "h8", "OKAY", "ERRORS", "99999999999,1", "7,7 best"] {
            assert_eq!(parse(line), None, "{line}");
        }
    }
}
