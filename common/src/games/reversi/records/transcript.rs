//! Transcripts as people type them: games on one line or several, with titles and boards between.
//!
//! Nothing marks where a game ends, so a line goes on with the game before it unless it can only
//! be a new one: it gives a position or the number 1, or it opens a game and cannot continue.

use super::columns::Columns;
use super::line::{Line, RUN};
use super::{Header, RecordError, append};
use crate::game::Record;
use crate::model::Message;
use crate::reversi::diagram::{Part, Parts};
use crate::reversi::{Move, Position, Square};

/// A title is at most this many lines above its game.
const TITLE_LINES: usize = 8;

type Replayed = Result<Record<Position>, RecordError>;

/// A game as one line: its squares run together, without passes. A start other than the usual
/// one comes first.
pub fn transcript(record: &Record<Position>) -> String {
    let squares = record.moves().filter(|&mv| mv != Move::Pass).map(|mv| mv.to_string());
    let squares: String = squares.collect();
    match record.start() {
        start if *start == Position::default() => squares,
        start => format!("{start} {squares}").trim_end().to_owned(),
    }
}

/// The games of a text, each with what its titles say.
pub(super) fn games(text: &str) -> impl Iterator<Item = (Header, Replayed)> {
    let (parts, titles, layout) = (Parts::new(text), None, Layout::default());
    let mut reader = Reader { parts, open: None, titles, columns: None, layout };
    std::iter::from_fn(move || {
        while let Some((_, part)) = reader.parts.next() {
            let finished = match part {
                Part::Line(text) => reader.read_line(without_comment(&text)),
                Part::Board(board) => reader.read_board(board),
            };
            if finished.is_some() {
                return finished;
            }
        }
        reader.open.take()
    })
}

/// How a line is written. The lines of one game are alike.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Layout {
    is_short: bool,
    is_labelled: bool,
    in_capitals: bool,
}

impl Layout {
    fn of(text: &str, line: &Line<'_>) -> Layout {
        let slip = || line.moves.iter().find_map(|mv| mv.err());
        let first = Square::find(&text[line.label.len()..]).next();
        let first = first.map(|at| &text[line.label.len() + at..]).or_else(slip);
        Layout {
            is_short: line.moves.len() < RUN,
            is_labelled: line.is_labelled,
            in_capitals: first.is_some_and(|first| first.starts_with(char::is_uppercase)),
        }
    }
}

/// What a line with at most one square is.
enum Role {
    Moves,
    Title,
    Unclear,
}

struct Reader<'a> {
    parts: Parts<'a>,
    /// The game that the next line may go on with.
    open: Option<(Header, Replayed)>,
    /// What the titles since the last move say.
    titles: Option<Header>,
    /// Those of the table that the games stand in, if they do.
    columns: Option<Columns>,
    /// That of the last line of moves.
    layout: Layout,
}

impl Reader<'_> {
    /// Adds a line to the open game, or begins a new one with it and returns the old.
    fn read_line(&mut self, row: &str) -> Option<(Header, Replayed)> {
        let (start, text) = split_position(row.trim());
        let line = Line::read(text);
        let layout = Layout::of(text, &line);
        match self.role(&line, layout) {
            Role::Title if start.is_none() => {
                if let Some(columns) = Columns::named_by(row) {
                    (self.columns, self.titles) = (Some(columns), Some(Header::default()));
                } else if text.contains(char::is_alphabetic) && !text.starts_with("```") {
                    self.titles.get_or_insert_default().read_title(text);
                }
                return None;
            }
            Role::Unclear if start.is_none() => {
                let cause = format!("{text:.40} may be a move or a title; put # before a title");
                self.open.as_mut()?.1 = Err(RecordError::Damaged(cause));
                return None;
            }
            _ => self.layout = layout,
        }

        let continued = self.record().map(|record| extend(record.clone(), &line));
        let is_first =
            text.strip_prefix('1').is_some_and(|s| s.starts_with(['.', ')', ' ', ':', '、']));
        let is_long = line.moves.len() >= RUN;
        // One or two moves that could open a game are more likely a slip within this one.
        let is_set_apart = self.titles.is_some() || (line.is_labelled && line.squares() > 1);
        let opens = if is_set_apart { line.opens_for(1) } else { is_long && line.opens() };
        let is_new = match (self.record(), &continued) {
            _ if start.is_some() || self.open.is_none() => true,
            (Some(record), Some(Ok(_))) if record.moves().len() == 0 => false,
            (_, Some(Ok(_))) => is_first || (is_set_apart && is_long && line.opens()),
            (record, _) => is_first || opens || (is_long && record.is_some_and(is_over)),
        };
        if is_new {
            if let Some(header) = self.columns.as_ref().and_then(|columns| columns.header(row)) {
                self.titles = Some(header);
            } else if line.is_labelled {
                self.titles.get_or_insert_default().read_title(line.label);
            }
            return self.begin(extend(Record::new(start.unwrap_or_default()), &line));
        }
        self.titles = None;
        self.open.as_mut()?.1 = continued?;
        None
    }

    /// Begins a game with a board, unless that only illustrates the open one.
    fn read_board(&mut self, board: Result<Position, Message>) -> Option<(Header, Replayed)> {
        let played = self.record().filter(|record| record.moves().len() > 0);
        let shows = |record: &Record<Position>| match &board {
            Ok(board) => {
                is_over(record) && is_same(board, record.position())
                    || record.positions().any(|position| position == board)
            }
            Err(_) => true,
        };
        if played.is_some_and(shows) {
            return None;
        }
        self.begin(board.map(Record::new).map_err(|cause| RecordError::Damaged(cause.to_string())))
    }

    fn begin(&mut self, game: Replayed) -> Option<(Header, Replayed)> {
        self.open.replace((self.titles.take().unwrap_or_default(), game))
    }

    /// The open game, unless it has gone wrong.
    fn record(&self) -> Option<&Record<Position>> {
        self.open.as_ref()?.1.as_ref().ok()
    }

    /// A title may look like a move, as `WOC 2019 R1` and `Table A1` do. It is then told by the
    /// start of a game below it, and by being unlike the lines above.
    fn role(&self, line: &Line<'_>, layout: Layout) -> Role {
        let unfinished = self.record().filter(|record| !is_over(record));
        let follows = unfinished.is_some() && layout.in_capitals == self.layout.in_capitals;
        if line.is_blank() {
            return Role::Title;
        } else if line.squares() > 1 || (follows && (!line.has_words || layout == self.layout)) {
            return Role::Moves;
        } else if line.squares() == 0 && line.is_labelled {
            return Role::Title;
        }
        let continues = unfinished.is_some_and(|record| extend(record.clone(), line).is_ok());
        let is_bare = !line.has_words || line.label.trim_end().ends_with(':');
        match self.next_start() {
            Some(Part::Board(_)) if !continues => Role::Title,
            Some(Part::Line(_)) if continues && (is_bare || !line.is_labelled) => Role::Moves,
            Some(Part::Line(_)) if continues && follows => Role::Unclear,
            Some(Part::Line(_)) if !(is_bare && line.opens()) => Role::Title,
            _ => Role::Moves,
        }
    }

    /// The start of a game, if nothing but titles come before one.
    fn next_start(&self) -> Option<Part<'_>> {
        for (_, part) in self.parts.clone().take(TITLE_LINES) {
            let Part::Line(text) = &part else { return Some(part) };
            let (start, text) = split_position(without_comment(text).trim());
            let line = Line::read(text);
            if start.is_some() || !(line.is_blank() || (line.has_words && line.squares() <= 1)) {
                return (start.is_some() || line.opens()).then_some(part);
            }
        }
        None
    }
}

fn extend(mut record: Record<Position>, line: &Line<'_>) -> Replayed {
    line.moves.iter().try_for_each(|&mv| append(&mut record, None, mv)).map(|()| record)
}

fn is_over(record: &Record<Position>) -> bool {
    record.outcome().is_some()
}

/// Whether the discs are the same, whoever is to move.
fn is_same(a: &Position, b: &Position) -> bool {
    crate::Color::BOTH.into_iter().all(|color| a.discs(color) == b.discs(color))
}

/// `#` and `%` start a comment, but not in `Game #2` or `60%`.
fn without_comment(line: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    let starts_comment = |&(at, mark): &(usize, &str)| match mark {
        "#" => !line[at + 1..].starts_with(is_digit),
        _ => !line[..at].ends_with(is_digit) || Square::find(&line[..at]).next().is_some(),
    };
    line.match_indices(['#', '%']).find(starts_comment).map_or(line, |(at, _)| &line[..at])
}

/// Takes off the position that a line starts with, and the scores that an `.obf` file gives it.
fn split_position(line: &str) -> (Option<Position>, &str) {
    const MARKS: usize = 65;
    let marks = line.char_indices().filter(|(_, mark)| !mark.is_whitespace());
    let mut marks = marks.take_while(|(_, mark)| Position::cell(*mark).is_ok());
    let parsed = marks.nth(MARKS - 1).and_then(|(last, _)| {
        let (position, rest) = line.split_at(last + 1);
        let has_scores = rest.trim_start().starts_with(';') && rest.contains(':');
        Some((Some(position.parse().ok()?), if has_scores { "" } else { rest }))
    });
    parsed.unwrap_or((None, line))
}
