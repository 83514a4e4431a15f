//! The lines of Gomocup's protocol, with Yixin-Board's extensions. Words match in any case.

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till, take_till1};
use nom::character::complete::{char, i32, i64, space0, space1, usize};
use nom::combinator::{all_consuming, opt, rest, success};
use nom::multi::many0;
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

/// A column and a row, from 0.
pub type Pair = (usize, usize);

/// A line that is not part of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    About,
    End,
    /// Columns and rows.
    Start(Pair),
    Restart,
    Begin,
    Turn(Pair),
    Play(Pair),
    TakeBack(Pair),
    /// A key and its value.
    Info(&'a str, &'a str),
    /// Points follow up to `DONE`, from the rest of this line on.
    List(List, &'a str),
    Stop,
    ShowForbidden,
    ShowInfo,
    ClearTable,
    UnbarAll,
    /// The number of lines wanted.
    Best(usize),
    /// Whether two moves are wanted, and the score to aim at.
    Balance(bool, i32),
    Swap2Step,
    /// A command that we lack, and whether a file's name follows on the next line.
    Unknown(bool),
}

/// What a list of points is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    /// `BOARD`
    BoardAndMove,
    /// `yxboard`
    Board,
    Swap2,
    Bar,
    Unbar,
    /// A command that we lack.
    Unknown,
}

/// A point of a list, and the field after it if there is one.
pub type Item = (Pair, Option<usize>);

/// The starts of the names of commands that we lack, and that points follow.
const WITH_POINTS: [&str; 5] =
    ["yxquerydatabase", "yxedit", "yxdeletedatabase", "yxblockpath", "yxsoosorvstep"];
const WITHOUT_POINTS: [&str; 2] = ["yxblockpathreset", "yxsoosorvstep1"];
/// Those that a file's name follows.
const WITH_FILE: [&str; 11] = [
    "yxhashdump",
    "yxhashload",
    "yxsetdatabase",
    "yxdbtopos",
    "yxdbtotxt",
    "yxdbtotxtall",
    "yxdbtolib",
    "yxlibtodb",
    "yxtxttodb",
    "yxdbmerge",
    "yxdbsplit",
];

fn comma(text: &str) -> IResult<&str, ()> {
    (space0, char(','), space0).map(|_| ()).parse(text)
}

fn pair(text: &str) -> IResult<&str, Pair> {
    separated_pair(usize, comma, usize).parse(text)
}

/// One side, or two with a comma or a space between them.
fn size(text: &str) -> IResult<&str, Pair> {
    let second = preceded(alt((comma, space1.map(|_| ()))), usize);
    (usize, opt(second)).map(|(columns, rows)| (columns, rows.unwrap_or(columns))).parse(text)
}

/// The first word, and the rest after its spaces.
fn split(text: &str) -> (&str, &str) {
    let split: IResult<_, _> =
        separated_pair(take_till(char::is_whitespace), space0, rest).parse(text);
    split.map_or((text, ""), |(_, parts)| parts)
}

fn whole<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    text: &'a str,
    expected: &'static str,
) -> Result<T, &'static str> {
    all_consuming(parser).parse(text).map(|(_, value)| value).map_err(|_| expected)
}

/// Reads a trimmed line, or says what its command expected.
pub fn request(line: &str) -> Result<Request<'_>, &'static str> {
    let (name, arguments) = split(line);
    let bare = |request| whole(success(request), arguments, "no argument");
    let point = || whole(pair, arguments, "x,y");
    let list = |list| Ok(Request::List(list, arguments));
    let balance = |is_pair| {
        whole(opt(i32), arguments, "a score")
            .map(|score| Request::Balance(is_pair, score.unwrap_or(0)))
    };
    match name.to_ascii_lowercase().as_str() {
        "about" => bare(Request::About),
        "end" => Ok(Request::End),
        "start" | "rectstart" => whole(size, arguments, "the board's size").map(Request::Start),
        "restart" => bare(Request::Restart),
        "begin" => bare(Request::Begin),
        "turn" => point().map(Request::Turn),
        "play" => point().map(Request::Play),
        "takeback" => point().map(Request::TakeBack),
        "info" => Ok(split(arguments)).map(|(key, value)| Request::Info(key, value)),
        "board" => list(List::BoardAndMove),
        "swap2board" => list(List::Swap2),
        "yxboard" => list(List::Board),
        "yxblock" => list(List::Bar),
        "yxblockundo" => list(List::Unbar),
        "yxblockreset" => bare(Request::UnbarAll),
        "yxstop" => Ok(Request::Stop),
        "yxshowforbid" => bare(Request::ShowForbidden),
        "yxshowinfo" => bare(Request::ShowInfo),
        "yxhashclear" => bare(Request::ClearTable),
        "yxnbest" => whole(usize, arguments, "the number of moves").map(Request::Best),
        "yxbalanceone" => balance(false),
        "yxbalancetwo" => balance(true),
        "yxswap2step1" | "yxswap2step2" | "yxswap2step3" => bare(Request::Swap2Step),
        name if WITH_POINTS.iter().any(|start| name.starts_with(start))
            && !WITHOUT_POINTS.contains(&name) =>
        {
            list(List::Unknown)
        }
        name => Ok(Request::Unknown(WITH_FILE.contains(&name) && arguments.is_empty())),
    }
}

/// Reads a trimmed line of a list: its items if it is well-formed, and whether it ends with `DONE`.
pub fn items(line: &str) -> (Option<Vec<Item>>, bool) {
    let item = terminated((pair, opt(preceded(comma, usize))), space0);
    let items = whole(terminated(many0(item), opt(tag_no_case("done"))), line, "x,y");
    let last = line.rsplit(char::is_whitespace).next();
    (items.ok(), last.is_some_and(|word| word.eq_ignore_ascii_case("done")))
}

/// Reads the value of an `INFO` key. A number too large for 64 bits counts as the largest.
pub fn number(text: &str) -> Option<i64> {
    let huge = take_till1(|c: char| !c.is_ascii_digit()).map(|_| i64::MAX);
    whole(alt((i64, huge)), text, "a number").ok()
}

/// A line as it is parsed: trimmed, and without the mark that may start a file.
pub fn trim(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

/// Whether a line ends the search that is running.
pub fn is_interrupt(line: &str) -> bool {
    matches!(request(trim(line)), Ok(Request::Stop | Request::End))
}
