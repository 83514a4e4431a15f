//! GGF, the format of the GGS server and of NBoard. Its brackets are SGF's, with a single node.

use std::time::Duration;

use super::{RecordError, append, check_standard};
use crate::Seconds;
use crate::game::Record;
use crate::records::sgf::{Node, first_value, games};
use crate::reversi::{Move, Position};
use crate::{ByColor, Color};

/// A game with its clocks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TimedGame {
    /// The moves.
    pub record: Record<Position>,
    /// Each side's time at the start, and what it gains with every move, if there is a clock.
    pub time: ByColor<Option<(Duration, Duration)>>,
    /// Each move's player and the time that it took.
    pub times_taken: Vec<(Color, Duration)>,
}

/// Reads the first game of a text.
pub fn parse(text: &str) -> Result<TimedGame, RecordError> {
    replay(&games(text).next().ok_or(RecordError::NoSuchGame { games: 0 })??)
}

/// Splits `MOVE[/EVALUATION[/SECONDS]]` into the move, or its text if it is none, and the time.
pub fn timed_move(text: &str) -> (Result<Move, &str>, Duration) {
    let mut fields = text.split('/').map(str::trim);
    let mv = fields.next().unwrap_or_default();
    (mv.parse().map_err(|_| mv), fields.nth(1).and_then(clock_time).unwrap_or_default())
}

pub(super) fn recognise(nodes: &[Node<'_>]) -> bool {
    let named = first_value(nodes, "GM").is_some_and(|game| game.parse::<u32>().is_err());
    named || first_value(nodes, "BO").is_some()
}

pub(super) fn replay(nodes: &[Node<'_>]) -> Result<TimedGame, RecordError> {
    let value = |name| first_value(nodes, name);
    let is_reversi = |game: &str| ["othello", "reversi"].contains(&&*game.to_ascii_lowercase());
    if let Some(game) = value("GM").filter(|game| !is_reversi(game)) {
        return Err(RecordError::Variant(format!("the game {game:.20}")));
    }
    // The type is the size with letters around it, such as `s8r20`.
    let kind = value("TY").unwrap_or("8").to_ascii_lowercase();
    let size = kind.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    check_standard(size, value("KM").or(kind.contains('k').then_some("by bidding")))?;
    if kind.contains('a') {
        return Err(RecordError::Variant("anti-Reversi".into()));
    }

    let mut game = TimedGame::default();
    if let Some(board) = value("BO") {
        let (size, cells) = board.split_once(char::is_whitespace).unwrap_or((board, ""));
        check_standard(Some(size), None)?;
        let start = cells.parse().map_err(|cause| RecordError::Damaged(format!("BO: {cause}")))?;
        game.record = Record::new(start);
    }
    let own_clock = |color| value(if color == Color::Black { "TB" } else { "TW" });
    game.time = ByColor::from_fn(|color| own_clock(color).or(value("TI")).and_then(clock));
    for property in nodes.iter().flatten() {
        if let Some(color) = property.mover() {
            let (mv, taken) = timed_move(property.values[0]);
            append(&mut game.record, Some(color), mv)?;
            game.times_taken.push((color, taken));
        }
    }
    Ok(game)
}

/// `MAIN[/INCREMENT[/EXTENSION]]`. Using the extension forfeits a win, so it is not counted on.
fn clock(text: &str) -> Option<(Duration, Duration)> {
    let mut fields = text.split('/').map(clock_time);
    let (main, increment) = (fields.next()??, fields.next().flatten().unwrap_or_default());
    (!main.is_zero() || !increment.is_zero()).then_some((main, increment))
}

/// `[[HOURS:]MINUTES:]SECONDS`, perhaps with options after a comma.
fn clock_time(text: &str) -> Option<Duration> {
    let fields = text.split(',').next()?.rsplit(':').map(|field| field.trim().parse::<Seconds>());
    fields.zip([1, 60, 3600]).map(|(field, unit)| Some(field.ok()?.0 * unit)).sum()
}
