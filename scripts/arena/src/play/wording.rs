//! Between a person's words and an engine's: moves as typed, and hints and results as sentences.

use common::Color;
use common::game::Outcome;

use crate::table::Kind;

pub const HELP: &str = "\
rules        how the game is played
moves        your legal moves
hint         the engine's advice
undo         take back your last move and the reply
save [FILE]  save the game
resign       give up
quit         leave";

/// A game's name, a move to show as an example, and its rules.
pub fn about(game: Kind) -> (&'static str, &'static str, &'static str) {
    match game {
        Kind::Go => ("Go", "D4, or pass", include_str!("rules/go.txt")),
        Kind::Reversi => ("Reversi", "f5", include_str!("rules/reversi.txt")),
        Kind::Nim => {
            ("Nim", "2:3, which takes three stones from heap 2", include_str!("rules/nim.txt"))
        }
        Kind::Catmouse => {
            ("Cat and mouse", "c3-b3, from c3 to b3", include_str!("rules/catmouse.txt"))
        }
        Kind::Wheel => (
            "Wheel",
            "b2 to place a piece, later a1-b2 to move one",
            include_str!("rules/wheel.txt"),
        ),
        Kind::Doublestep => (
            "Double-step",
            "a2-b2 for one step, a2-b2,a3-b3 or a2-b2-c2 for two",
            include_str!("rules/doublestep.txt"),
        ),
    }
}

/// Lets people write `c3 b3` for a step, `2 3` in Nim, and spaces around the marks.
pub fn as_move(line: &str, game: Kind) -> String {
    let words: Vec<&str> = line.split_whitespace().collect();
    let has_marks = |word: &&str| word.contains(['-', ':', ',']);
    match words[..] {
        _ if !words.iter().any(has_marks) => words.join(if game == Kind::Nim { ":" } else { "-" }),
        [first, second] if words.iter().all(|word| word.len() >= 5) => {
            format!("{},{second}", first.trim_end_matches(','))
        }
        _ => words.concat(),
    }
}

/// A line of the text protocol's `hint`, in words.
pub fn advice(hint: &str) -> String {
    let words: Vec<&str> = hint.split_whitespace().collect();
    let value = |key: &str| words.chunks_exact(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
    let within =
        value("plies").and_then(|plies| plies.parse::<u32>().ok()).map(|plies| plies.div_ceil(2));
    let prospect = match (value("outcome"), within) {
        (Some("win"), Some(1)) => "It wins at once.".to_owned(),
        (Some("win"), Some(moves)) => format!("With best play you win in {moves} moves."),
        (Some("win"), None) => "With best play you win.".to_owned(),
        (Some("draw"), _) => "With best play the game is drawn.".to_owned(),
        (Some(_), _) => "Against best play you lose, so hope for a mistake.".to_owned(),
        (None, _) => format!("The engine puts your lead at {}.", value("score").unwrap_or("0")),
    };
    let sums = value("nim-sum").zip(value("nim-sum-after"));
    let why = sums.map(|(now, after)| {
        format!("\nThe nim-sum is {now}, and this makes it {after}; `rules` says why that matters.")
    });
    format!("Try {}. {prospect}{}", value("move").unwrap_or(hint), why.unwrap_or_default())
}

pub fn verdict(outcome: Outcome, result: &str, side: Color) -> String {
    let how = match result.get(2..).unwrap_or_default() {
        "" => String::new(),
        "R" => " by resignation".to_owned(),
        margin => format!(" by {margin}"),
    };
    match outcome {
        Outcome::Draw => "The game is a draw.".to_owned(),
        Outcome::Win(winner) if winner == side => format!("You win{how}!"),
        Outcome::Win(_) => format!("The engine wins{how}."),
    }
}
