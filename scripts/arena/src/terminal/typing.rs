//! What people type: commands in either language, and moves spelt loosely.

use common::text::plain;

/// Anything that is typed but a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Help,
    Rules,
    Moves,
    Hint,
    Undo,
    Pass,
    Position,
    Save,
    Resign,
    New,
    Deal,
    Retry,
    Yes,
    No,
    Quit,
}

const NAMES: [(Command, &[&str]); 15] = [
    (Command::Help, &["help", "?", "帮助"]),
    (Command::Rules, &["rules", "规则"]),
    (Command::Moves, &["moves", "着法", "走法"]),
    (Command::Hint, &["hint", "提示"]),
    (Command::Undo, &["undo", "悔棋"]),
    (Command::Pass, &["pass", "停一手", "停着", "虚着"]),
    (Command::Position, &["position", "局面"]),
    (Command::Save, &["save", "保存"]),
    (Command::Resign, &["resign", "认输"]),
    (Command::New, &["new", "重来"]),
    (Command::Deal, &["deal", "重摆"]),
    (Command::Retry, &["retry", "重试"]),
    (Command::Yes, &["yes", "y", "ok", "同意", "是", "好"]),
    (Command::No, &["no", "n", "不同意", "不", "否"]),
    (Command::Quit, &["quit", "exit", "q", "退出"]),
];

impl Command {
    /// The command that a line starts with, and the rest as it was typed, since it may name a file.
    pub fn read(line: &str) -> Option<(Command, &str)> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = plain(word).to_lowercase();
        let (command, _) = NAMES.iter().find(|(_, names)| names.contains(&word.as_str()))?;
        // With more after it, one letter is the start of a move, as in Go's `q 16`.
        (word.len() > 1 || rest.is_empty()).then_some((*command, rest.trim()))
    }
}

/// What else a move may mean. People write `c3 b3` or `c3b3` for a step, `2 3` in Nim, spaces around
/// the marks, and the dashes and commas of a Chinese keyboard.
pub fn readings(line: &str) -> Vec<String> {
    let line = line.replace("——", "-").replace(['—', '–', '−'], "-").replace('、', ",");
    if line.contains(['-', ':', ',']) {
        let words: Vec<&str> = line.split_whitespace().collect();
        return vec![words.concat(), words.join(",")];
    }
    let starts_anew =
        |before: &u8, after: &u8| before.is_ascii_digit() && after.is_ascii_alphabetic();
    let words = line
        .split_whitespace()
        .flat_map(|word| word.as_bytes().chunk_by(|a, b| !starts_anew(a, b)));
    let words: Vec<_> = words.map(String::from_utf8_lossy).collect();
    let steps: Vec<String> = words.chunks(2).map(|ends| ends.join("-")).collect();
    vec![words.join("-"), words.join(":"), steps.join(","), words.concat()]
}
