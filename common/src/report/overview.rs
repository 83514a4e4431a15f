//! Many reviewed games, summed up by game and by player.

use std::fmt;

use askama::Template;
use serde::Serialize;

use super::{Report, Tally};
use crate::text::printable;
use crate::{ByColor, Color};

/// The summary of several reviews. It prints as text for a terminal.
#[derive(Clone, Debug, Default)]
pub struct Overview {
    unit: &'static str,
    games: Vec<Entry>,
    skipped: Vec<Skipped>,
}

#[derive(Clone, Debug)]
struct Entry {
    file: String,
    /// The address of the game's own page.
    link: String,
    names: ByColor<String>,
    tallies: Vec<Tally>,
}

/// A file that was not reviewed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// Its name.
    pub file: String,
    /// Why not.
    pub cause: String,
}

/// One player's moves in all the games.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// As the records have it.
    pub name: String,
    /// The games reviewed.
    pub games: usize,
    /// The moves in them.
    pub moves: usize,
    /// The mistakes among those.
    pub mistakes: usize,
    /// What a move lost on average.
    pub mean_loss: f32,
}

#[derive(Template)]
#[template(path = "overview.html")]
struct Page<'a> {
    overview: &'a Overview,
}

impl Overview {
    /// Adds the game of `file`, whose page is the file `page` beside this one's. The `names` are
    /// without ranks, which change from game to game.
    pub fn add(&mut self, file: String, page: &str, names: &ByColor<String>, report: &Report) {
        let name = |color: Color| match names[color].trim() {
            "" => format!("(unnamed {color})"),
            name => format!("{:.80}", printable(name)),
        };
        // These mean something else in an address.
        let escape = |link: String, c: char| link.replace(c, &format!("%{:02X}", u32::from(c)));
        let link = "%#?\\".chars().fold(format!("./{page}"), escape);
        self.unit = report.unit;
        self.games.push(Entry {
            file,
            link,
            names: ByColor::from_fn(name),
            tallies: report.tallies(),
        });
    }

    /// Notes a file that was not reviewed.
    pub fn skip(&mut self, file: String, cause: String) {
        self.skipped.push(Skipped { file, cause });
    }

    /// The files that were not reviewed.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// Each player's totals, by name.
    pub fn players(&self) -> Vec<Player> {
        let mut players = std::collections::BTreeMap::<String, Player>::new();
        for Entry { names, tallies, .. } in &self.games {
            for tally in tallies {
                let name = &names[tally.color];
                let new = || Player { name: name.clone(), ..Player::default() };
                let player = players.entry(name.to_lowercase()).or_insert_with(new);
                player.games += 1;
                player.moves += tally.moves;
                player.mistakes += tally.mistakes;
                let share = tally.moves as f32 / player.moves.max(1) as f32;
                player.mean_loss += share * (tally.mean_loss - player.mean_loss);
            }
        }
        players.into_values().collect()
    }

    /// A page that links to those of the games.
    pub fn html(&self) -> String {
        Page { overview: self }.render().expect("writing to a string cannot fail")
    }
}

impl fmt::Display for Overview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Games reviewed: {}", self.games.len())?;
        for Skipped { file, cause } in &self.skipped {
            writeln!(f, "Not reviewed: {}: {}", printable(file), printable(cause))?;
        }
        if self.games.is_empty() {
            return Ok(());
        }
        writeln!(f, "\nMoves  Mistakes  Mean loss  Player and game")?;
        for Entry { file, names, tallies, .. } in &self.games {
            for Tally { color, moves, mistakes, mean_loss, .. } in tallies {
                let (name, file) = (&names[*color], printable(file));
                writeln!(f, "{moves:5}  {mistakes:8}  {mean_loss:9.1}  {name}, {color} in {file}")?;
            }
        }
        writeln!(f, "\nGames  Moves  Mistakes  Mean loss  Player")?;
        self.players().into_iter().try_for_each(
            |Player { name, games, moves, mistakes, mean_loss }| {
                writeln!(f, "{games:5}  {moves:5}  {mistakes:8}  {mean_loss:9.1}  {name}")
            },
        )
    }
}
