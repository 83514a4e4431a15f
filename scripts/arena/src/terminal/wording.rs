//! Between a person's words and an engine's: moves as typed, and hints and results as sentences.

use common::model::{Seat, Standing};

pub const HELP: &str = "\
rules        how the game is played
moves        your legal moves
hint         the engine's advice
undo         take back your last move and the reply
save [FILE]  save the game
resign       give up
quit         leave";

/// What a typed line may mean. People write `c3 b3` for a step, `2 3` in Nim, and spaces around the marks.
pub fn readings(line: &str) -> Vec<String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    match words.iter().any(|word| word.contains(['-', ':', ','])) {
        true => vec![words.concat(), words.join(",")],
        false => vec![words.join("-"), words.join(":")],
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

pub fn verdict(standing: Standing, result: &str, side: Seat) -> String {
    let how = match result.split_once('+').map_or("", |(_, how)| how) {
        "" => String::new(),
        "R" => " by resignation".to_owned(),
        margin => format!(" by {margin}"),
    };
    match standing.winner() {
        None => "The game is a draw.".to_owned(),
        Some(winner) if winner == side => format!("You win{how}!"),
        Some(_) => format!("The engine wins{how}."),
    }
}
