//! A game as a script that its engine replays, with a heading in comments.
//!
//! ```text
//! # Game: Nim
//! # Options: --misere
//! # Black: Human
//! clear_board
//! play black 5:5
//! ```

use crate::model::{Heading, Message, Playable, Record, Seat, WORDS};
use crate::text::{decode, plain, printable};

/// The most moves that a script may hold.
pub const MAX_MOVES: usize = 10_000;
/// Either starts a comment.
const COMMENT: [char; 2] = ['#', '＃'];

/// The script of a game. `usual_start` is where the engine is after `clear_board`.
pub fn write<G: Playable>(usual_start: &G, record: &Record<G>, heading: &Heading<'_>) -> String {
    let field = |(name, value): (&str, _)| (name.to_owned(), value);
    let seats = Seat::all(usual_start.seats()).map(|seat| seat.title().to_string());
    let fields = [("Game", G::NAME), ("Options", heading.options)].map(field).into_iter();
    let fields = fields.chain(seats.zip(heading.players.iter().copied()));
    let fields = fields.chain([("Result", heading.result), ("Remark", heading.remark)].map(field));

    let given = fields.filter(|(_, value)| !value.is_empty());
    let mut lines: Vec<_> =
        given.map(|(name, value)| format!("# {name}: {}", printable(value))).collect();
    lines.push("clear_board".to_owned());
    if record.start() != usual_start {
        lines.push(format!("set_position {}", record.start()));
    }
    let moves = record.positions().zip(record.moves());
    lines.extend(moves.map(|(before, mv)| format!("play {} {mv}", before.seat_to_move())));
    lines.join("\n") + "\n"
}

/// Whether a file holds commands, and so is meant as a script.
pub fn recognise(bytes: &[u8]) -> bool {
    let is_command = |word: &str| ["clear_board", "set_position", "play"].contains(&word);
    decode(bytes).lines().filter_map(|line| line.split_whitespace().next()).any(is_command)
}

/// The options that the heading names, each with its value.
pub fn options(bytes: &[u8]) -> Option<Vec<(String, String)>> {
    let text = decode(bytes);
    let option = |flag: &str| {
        let (name, value) = flag.trim().split_once(' ').unwrap_or((flag.trim(), "true"));
        (name.to_owned(), value.trim().to_owned())
    };
    Some(field(&text, "Options")?.split("--").skip(1).map(option).collect())
}

fn field(text: &str, name: &str) -> Option<String> {
    let comments = text.lines().filter_map(|line| line.trim().strip_prefix(COMMENT));
    let mut fields = comments.filter_map(|comment| comment.split_once([':', '：']));
    let (_, value) = fields.find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?;
    Some(plain(value).trim().to_owned())
}

/// Replays a script. A line may also be a bare move.
pub fn read<G: Playable>(usual_start: &G, bytes: &[u8]) -> Result<Record<G>, Message> {
    let text = decode(bytes);
    if let Some(game) = field(&text, "Game").filter(|game| !game.eq_ignore_ascii_case(G::NAME)) {
        return Err(WORDS.say("another-game").with("game", printable(&format!("{game:.40}"))));
    }
    let lines = text.lines().map(|line| line.split(COMMENT).next().unwrap_or(line).trim());
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).peekable();
    lines.peek().ok_or_else(|| WORDS.say("no-game"))?;
    let mut record = Record::new(usual_start.clone());
    for (number, line) in lines {
        let located = |why| WORDS.say("on-line").count("line", number).about("why", why);
        obey(&mut record, &plain(&printable(line))).map_err(located)?;
    }
    Ok(record)
}

fn obey<G: Playable>(record: &mut Record<G>, line: &str) -> Result<(), Message> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let position = record.position();
    let (seat, mv) = match words[..] {
        ["clear_board" | "set_position", ..] if record.moves().len() > 0 => {
            return Err(WORDS.say("second-game"));
        }
        ["clear_board"] => return Ok(()),
        ["set_position", ref rest @ ..] => {
            return position
                .read_position(&rest.join(" "))
                .map(|start| *record = Record::new(start));
        }
        ["play", seat, mv] => (Some(Seat::read(seat, position.seats())?), mv),
        ["play", mv] | [mv] => (None, mv),
        _ => return Err(WORDS.say("not-in-script").with("text", format!("{line:.40}"))),
    };
    if record.moves().len() >= MAX_MOVES {
        return Err(WORDS.say("too-many-moves").count("most", MAX_MOVES));
    }
    record.play_for(seat, position.read_move(mv)?)
}
