//! A command's arguments, and the ways in which a command fails.

use std::fmt::Display;
use std::str::FromStr;

use crate::model::Seat;

/// Why a command was refused: the text after the `?`.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Failure(String);

impl Failure {
    /// A failure with this text.
    pub fn new(text: impl Display) -> Failure {
        Failure(text.to_string())
    }

    /// A failure whose text the protocol fixes. The cause goes to the log.
    pub fn fixed(text: &'static str, cause: impl Display) -> Failure {
        log::info!("{text}: {cause}");
        Failure::new(text)
    }

    /// Arguments that do not fit the command.
    pub fn syntax(cause: impl Display) -> Failure {
        Failure(format!("syntax error: {cause}"))
    }
}

/// The words after a command's name, taken from left to right.
#[derive(Clone, Copy, Debug)]
pub struct Args<'a>(&'a str);

impl<'a> Args<'a> {
    pub(super) fn new(text: &'a str) -> Args<'a> {
        Args(text)
    }

    /// All that has not been taken yet, as it was written.
    pub fn rest(&self) -> &'a str {
        self.0
    }

    /// Takes the next word, if there is one.
    pub fn word(&mut self) -> Option<&'a str> {
        let (word, rest) = self.0.split_once(' ').unwrap_or((self.0, ""));
        self.0 = rest.trim_start_matches(' ');
        (!word.is_empty()).then_some(word)
    }

    /// Takes and parses the next word, if there is one. `what` names it in an error.
    pub fn optional<T: FromStr<Err: Display>>(&mut self, what: &str) -> Result<Option<T>, Failure> {
        let parse = |word: &str| {
            word.parse().map_err(|cause| Failure::syntax(format!("bad {what} {word:.40}: {cause}")))
        };
        self.word().map(parse).transpose()
    }

    /// Takes the next word if it can be read as a `T`, and leaves it if not.
    pub fn next_if_parsed<T: FromStr>(&mut self) -> Option<T> {
        let mut rest = *self;
        rest.word()?.parse().ok().inspect(|_| *self = rest)
    }

    /// Takes and parses the next word.
    pub fn required<T: FromStr<Err: Display>>(&mut self, what: &str) -> Result<T, Failure> {
        self.optional(what)?.ok_or_else(|| Failure::syntax(format!("missing {what}")))
    }

    /// Takes and parses the next word, which must be the last.
    pub fn last<T: FromStr<Err: Display>>(mut self, what: &str) -> Result<T, Failure> {
        let value = self.required(what)?;
        self.end().map(|()| value)
    }

    /// Takes the colour of one of the first `seats` seats.
    pub fn seat(&mut self, seats: usize) -> Result<Seat, Failure> {
        let word = self.word().ok_or_else(|| Failure::syntax("missing colour"))?;
        Seat::read(word, seats)
            .map_err(|cause| Failure::syntax(format!("bad colour {word:.40}: {cause}")))
    }

    /// Takes the arguments of `boardsize`: a side, or an equal width and height. Numbers that fit
    /// no square board give 0, so that they are refused as a size and not as syntax.
    pub fn board_side(self) -> Result<usize, Failure> {
        self.board_sides().map(|[width, height]| if width == height { width } else { 0 })
    }

    /// Takes a board's width and height: `SIDE`, `WIDTH HEIGHT` or `WIDTH:HEIGHT`. A number that
    /// is negative or huge gives 0.
    pub fn board_sides(mut self) -> Result<[usize; 2], Failure> {
        let side = |word: &str| {
            let digits = word.strip_prefix('-').unwrap_or(word);
            let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| word.parse().unwrap_or(0))
        };
        let (width, height) = match [self.word(), self.word(), self.word()] {
            [Some(both), None, None] => both.split_once(':').unwrap_or((both, both)),
            [Some(width), Some(height), None] => (width, height),
            _ => ("", ""),
        };
        let sides = side(width).zip(side(height)).map(Into::into);
        sides.ok_or_else(|| Failure::syntax("expected the board's size, as a number"))
    }

    /// Checks that no word is left.
    pub fn end(mut self) -> Result<(), Failure> {
        match self.word() {
            Some(word) => Err(Failure::syntax(format!("unexpected argument {word:.40}"))),
            None => Ok(()),
        }
    }
}
