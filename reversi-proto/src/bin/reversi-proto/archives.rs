//! Where games come from, and which of them are wanted.

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use common::Color;
use common::protocol::read_input;
use common::reversi::Move;
use common::reversi::records::{Archive, Header, Stored};

/// The argument that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

/// The games of a file, or of standard input.
pub fn open(path: &Path) -> io::Result<Archive> {
    if path == Path::new(STANDARD_INPUT) {
        Ok(Archive::new(&read_input()?))
    } else {
        Archive::open(path)
    }
}

/// The game that an argument spells out, unless it names a file or is meant to.
pub fn moves(argument: &Path) -> Option<Archive> {
    let text = argument.to_str().filter(|_| !argument.exists())?;
    let is_word =
        |ending: &str| !ending.is_empty() && ending.chars().all(|c| c.is_ascii_alphabetic());
    let has_extension = text.rsplit_once('.').is_some_and(|(_, ending)| is_word(ending));
    let archive = Archive::new(text.as_bytes());
    let has_game = archive.games().next().is_some();
    (has_game && !has_extension && !text.contains(['/', '\\'])).then_some(archive)
}

/// The arguments as one, if they are the moves of one game that were typed without quotes. They are
/// if they make a legal game, or if none has more than one move.
pub fn joined(arguments: &[PathBuf]) -> Option<PathBuf> {
    let word = |argument| Path::to_str(argument).filter(|_| !argument.exists());
    let words: Vec<_> = arguments.iter().map(|argument| word(argument)).collect::<Option<_>>()?;
    let whole = PathBuf::from(words.join(" "));
    let is_legal = moves(&whole)?.games().all(|game| game.and_then(Stored::record).is_ok());
    let is_typed = |word: &&str| {
        let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
        let is_short = word.len() <= 3 || word.parse::<Move>().is_ok();
        (is_short || is_legal) && (word.contains(char::is_numeric) || word.parse::<Move>().is_ok())
    };
    words.iter().all(is_typed).then_some(whole)
}

/// Reads `N`, `N-M`, or `N-` for all games from the Nth.
pub fn numbers(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let text = common::text::plain(text);
    let (first, last) = text.split_once('-').unwrap_or((&text, &text));
    let last = if last.trim().is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
    match (first.trim().parse(), last) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a number from 1, or a range such as 3-7 or 3-"),
    }
}

/// The sides that `--player` names in a game. Unless a player is called so, `black` and `white` are
/// the colours.
pub fn sides(header: &Header, player: Option<&str>) -> Vec<Color> {
    let Some(name) = player else { return Color::BOTH.to_vec() };
    let named = header.sides_of(name);
    let is_colour = |color: &Color| name.trim().eq_ignore_ascii_case(&color.to_string());
    if named.is_empty() { Color::BOTH.into_iter().filter(is_colour).collect() } else { named }
}
