//! One line of moves as people type it: `f5d6c3`, `1. F5 D6 2. C3`, or `第一局：f5、d6`.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{digit1, one_of};
use nom::combinator::{all_consuming, not, value};
use nom::multi::many0;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::game::Game;
use crate::reversi::diagram::CUT;
use crate::reversi::{Move, Position, Square};

/// No more of a line is read. Its game has ended long before.
const MAX_MOVES: usize = 1000;
/// This many squares run together are moves, wherever they stand; and this many legal moves from
/// the start are the start of a game.
pub const RUN: usize = 3;
/// Words that may stand among the moves.
const FILLERS: [&str; 14] = [
    "b",
    "w",
    "black",
    "white",
    "黑",
    "白",
    "黑方",
    "白方",
    "黑棋",
    "白棋",
    "停",
    "停着",
    "停一手",
    "跳过",
];

/// A move, or the text that stands where one should.
pub type Written<'a> = Result<Move, &'a str>;

/// A line's moves and what stands around them.
#[derive(Default)]
pub struct Line<'a> {
    /// The text before the moves.
    pub label: &'a str,
    pub moves: Vec<Written<'a>>,
    /// Whether words come before the moves.
    pub is_labelled: bool,
    /// Whether there are words anywhere.
    pub has_words: bool,
}

impl<'a> Line<'a> {
    /// Words before the first move and after the last are a label and a remark, unless they look
    /// like mistyped moves. Before the start of a game even those are a label, as in `R1: f5d6c3`.
    pub fn read(text: &'a str) -> Line<'a> {
        let is_word_start = |&at: &usize| !text[..at].ends_with(|c: char| c.is_ascii_alphabetic());
        let mut starts = Square::find(text).filter(|at| is_word_start(at) || is_run(&text[*at..]));
        let Some(first) = starts.next().filter(|&at| at > 0 || text[2..].starts_with(':')) else {
            return Line::unlabelled(text);
        };
        let whole = Line { label: &text[..first], ..Line::unlabelled(text) };
        let from = |at: usize| {
            let (label, moves) = (&text[..at], Line::unlabelled(&text[at..]).moves);
            Line { label, moves, is_labelled: true, has_words: true }
        };
        let is_set_off = |at: usize| text[..at].trim_end().ends_with(':') || is_run(&text[at..]);
        if whole.opens() {
            return whole;
        } else if (whole.is_labelled || is_set_off(first)) && from(first).opens() {
            return from(first);
        }
        // The label itself may have a square, as `Table A1` does.
        let has_colon = text[first + 2..].starts_with(':');
        let second =
            starts.next().filter(|&at| has_colon || (whole.is_labelled && is_run(&text[at..])));
        second.map(from).filter(|line| line.squares() > 1 && line.opens()).unwrap_or(whole)
    }

    fn unlabelled(text: &'a str) -> Line<'a> {
        let (mut line, mut remark, mut after_run) = (Line::default(), None, false);
        let mut words = words(text).peekable();
        while let Some(word) = words.next() {
            let is_cut_short = || {
                let is_column = matches!(word.as_bytes(), [b'a'..=b'h' | b'A'..=b'H']);
                is_column && remark.is_none() && !line.moves.is_empty()
            };
            if word == CUT || line.moves.len() >= MAX_MOVES {
                line.moves.push(Err("the rest of the line"));
                break;
            } else if let Ok((_, tokens)) = all_consuming(many0(token)).parse(word) {
                for mv in tokens.into_iter().flatten().take(MAX_MOVES) {
                    line.moves.extend(remark.take().map(Err).into_iter().chain([Ok(mv)]));
                    after_run = is_run(word);
                }
            } else if FILLERS.iter().any(|filler| word.eq_ignore_ascii_case(filler)) {
            } else if looks_like_moves(word) && !(after_run && remark.is_some()) {
                line.push_slip(word);
            } else if is_cut_short() && words.peek().is_none() {
                line.moves.push(Err(word));
            } else {
                line.has_words = true;
                line.is_labelled |= line.moves.is_empty();
                remark = remark.or(Some(word).filter(|_| !line.moves.is_empty()));
            }
        }
        line
    }

    /// Adds the moves that a mistyped word starts with, and then what is wrong in it.
    fn push_slip(&mut self, word: &'a str) {
        let (rest, tokens) = many0(token).parse(word).unwrap_or((word, Vec::new()));
        let moves: Vec<_> = tokens.into_iter().flatten().take(MAX_MOVES).map(Ok).collect();
        let slip = if moves.is_empty() && word.len() <= 3 { word } else { rest };
        self.moves.extend(moves);
        self.moves.push(Err(slip.get(..2).filter(|_| slip.len() > 3).unwrap_or(slip)));
    }

    /// How many of the moves are squares.
    pub fn squares(&self) -> usize {
        self.moves.iter().filter(|mv| matches!(mv, Ok(Move::Place(_)))).count()
    }

    /// Whether there is nothing but passes, which may as well be the dashes of a title.
    pub fn is_blank(&self) -> bool {
        self.moves.iter().all(|&mv| mv == Ok(Move::Pass))
    }

    /// Whether the moves begin as a game can.
    pub fn opens(&self) -> bool {
        self.opens_for(RUN)
    }

    /// The same, going by no more than this many moves.
    pub fn opens_for(&self, moves: usize) -> bool {
        let play = |position: Position, mv: &Written<'_>| position.play(mv.ok()?).ok();
        !self.moves.is_empty()
            && self.moves.iter().take(moves).try_fold(Position::default(), play).is_some()
    }
}

fn is_run(text: &str) -> bool {
    let numbered = text.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
    (0..RUN).try_fold(numbered, |rest, _| Square::parse(rest).ok().map(|(rest, _)| rest)).is_some()
}

/// Splits at spaces and punctuation, where Chinese or Japanese begins or ends, and before moves
/// that are run together with their label.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| {
        c.is_whitespace() || ",;:|\"'`=[]{}<>".contains(c) || !(c.is_ascii() || c.is_alphanumeric())
    };
    let is_ideograph = |c: char| c >= '\u{2e80}';
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_gap);
        let kind = is_ideograph(text.chars().next()?);
        let word = text.split(|c| is_gap(c) || is_ideograph(c) != kind).next()?;
        let glued = Square::find(word).next().filter(|&at| at > 0 && is_run(&word[at..]));
        let (word, rest) = text.split_at(glued.unwrap_or(word.len()));
        text = rest;
        Some(word)
    })
}

/// Whether a word, after any move number, starts with a letter and a digit, or is a short mix of
/// the two.
fn looks_like_moves(word: &str) -> bool {
    let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit() || ".()".contains(c));
    let mut start = unnumbered.chars();
    let starts = start.next().is_some_and(char::is_alphabetic)
        && start.next().is_some_and(|second| second.is_ascii_digit());
    let has = |kind: fn(&u8) -> bool| word.as_bytes().iter().any(kind);
    let short = word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let ordinal = ["st", "nd", "rd", "th"].iter().any(|ending| word.ends_with(ending));
    let is_time = word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(['.', ')']);
    (starts && !is_time)
        || (short && !ordinal && has(u8::is_ascii_alphabetic) && has(u8::is_ascii_digit))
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
        value(None, one_of(".()-+*/!?")),
    ))
    .parse(input)
}
