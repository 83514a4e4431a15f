//! What a file says of a game besides its moves.

use crate::records::sgf::{Node, first_value};
use crate::text::{plain, printable};
use crate::{ByColor, Color};

/// No more of a name or a title is kept.
const MAX_CHARS: usize = 200;
/// What stands between two players in a title.
const VERSUS: [&str; 6] = [" vs. ", " vs ", " v. ", " v ", " 对 ", " 對 "];
/// What ends a part of a title.
const STOPS: [char; 4] = [',', ';', ':', '|'];

/// Who played a game, and where. What the file does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The players' names.
    pub players: ByColor<String>,
    /// The tournament, the server, or a transcript's title.
    pub event: String,
    /// As the file writes it.
    pub date: String,
    /// As the file writes it, which tells of a resignation too.
    pub result: String,
}

impl Header {
    /// The sides whose player has every word of `name` in theirs, in any order and either case.
    pub fn sides_of(&self, name: &str) -> Vec<Color> {
        let words = |name: &str| -> Vec<String> {
            let name = plain(name).to_lowercase();
            let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.map(str::to_owned).collect()
        };
        let wanted = words(name);
        let fits = |&color: &Color| {
            let own = words(&self.players[color]);
            !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
        };
        Color::BOTH.into_iter().filter(fits).collect()
    }

    /// Takes Black's and White's names, the event, the date and the result.
    pub(super) fn new(fields: [&str; 5]) -> Header {
        let [black, white, event, date, result] = fields.map(tidy);
        let players = ByColor::from_fn(|color| [&black, &white][color as usize].clone());
        Header { players, event, date, result }
    }

    /// That of an SGF or GGF game.
    pub(super) fn of_nodes(nodes: &[Node<'_>]) -> Header {
        let fields = [&["PB"][..], &["PW"], &["EV", "GN", "PC"], &["DT"], &["RE"]].map(|names| {
            unescaped(names.iter().find_map(|name| first_value(nodes, name)).unwrap_or_default())
        });
        let [black, white, event, date, result] = fields.each_ref().map(String::as_str);
        // GGS adds the time of day.
        Header::new([black, white, event, date.split('_').next().unwrap_or(date), result])
    }

    /// Adds a transcript's title, which may name the players: `Final: Ann vs Bo`, or `Black: Ann`.
    pub(super) fn read_title(&mut self, title: &str) {
        let title = tidy(title).replace(" -- ", ",");
        let mut event = vec![self.event.clone()];
        let mut parts = title.split_inclusive(STOPS);
        let bare = |part| str::trim_end_matches(part, STOPS).trim();
        while let Some(whole) = parts.next() {
            let (part, has_value) = (bare(whole), whole.ends_with(':'));
            let lower = part.to_ascii_lowercase();
            let versus = VERSUS.iter().find_map(|word| Some((lower.find(word)?, word.len())));
            if let Some((at, length)) = versus {
                self.players[Color::Black] = tidy(&part[..at]);
                self.players[Color::White] = tidy(&part[at + length..]);
            } else if has_value && ["black", "黑", "黑方", "黑棋"].contains(&&*lower) {
                self.players[Color::Black] = tidy(parts.next().map_or("", bare));
            } else if has_value && ["white", "白", "白方", "白棋"].contains(&&*lower) {
                self.players[Color::White] = tidy(parts.next().map_or("", bare));
            } else {
                event.push(part.to_owned());
            }
        }
        event.retain(|part| !part.is_empty());
        self.event = tidy(&event.join(", "));
    }
}

/// The text without the backslashes that SGF and PGN put before their own punctuation.
pub(super) fn unescaped(text: &str) -> String {
    let mut chars = text.chars();
    let next = || chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) });
    std::iter::from_fn(next).take(MAX_CHARS).collect()
}

/// One short line, or nothing for the marks that stand for an unknown value.
fn tidy(text: &str) -> String {
    let text = printable(&format!("{:.MAX_CHARS$}", text.trim()));
    let is_unknown = text.chars().all(|c| "?*.".contains(c));
    if is_unknown { String::new() } else { text.trim().to_owned() }
}
