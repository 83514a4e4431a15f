//! Many reviewed games, summed up by game and by player.

use askama::Template;
use console::{Alignment, pad_str};
use serde::{Serialize, Serializer};

use super::{Report, Tally, Voice, WORDS};
use crate::model::{Language, Message, Seat};
use crate::text::printable;
use crate::{ByColor, Color};

/// The summary of several reviews.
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
    #[serde(serialize_with = "in_english")]
    pub cause: Message,
}

fn in_english<S: Serializer>(message: &Message, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(message)
}

/// What stands for a name that the record leaves out.
fn unnamed(color: Color) -> Message {
    WORDS.say("unnamed").about("side", Seat::from(color).name())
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
    voice: Voice,
}

impl Page<'_> {
    fn name(&self, name: &str) -> String {
        let stand_in = Color::BOTH.map(unnamed).into_iter().find(|text| text.to_string() == name);
        stand_in.map_or_else(|| name.to_owned(), |stand_in| self.voice.text(stand_in))
    }

    fn player(&self, game: &Entry, tally: &Tally) -> String {
        let player = WORDS.say("name-and-side").with("name", self.name(&game.names[tally.color]));
        self.voice.text(player.with("side", self.voice.side(&tally.color)))
    }

    fn cause(&self, Skipped { file, cause }: &Skipped) -> String {
        printable(&self.voice.labelled(file, &cause.text(self.voice.0)))
    }
}

impl Overview {
    /// Adds the game of `file`, whose page is the file `page` beside this one's. The `names` are
    /// without ranks, which change from game to game.
    pub fn add(&mut self, file: String, page: &str, names: &ByColor<String>, report: &Report) {
        let name = |color: Color| match names[color].trim() {
            "" => unnamed(color).to_string(),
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
    pub fn skip(&mut self, file: String, cause: Message) {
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
    pub fn html(&self, language: Language) -> String {
        let page = Page { overview: self, voice: Voice(language) };
        page.render().expect("writing to a string cannot fail")
    }

    /// The same for a terminal.
    pub fn text(&self, language: Language) -> String {
        let (voice, count) = (Voice(language), self.games.len().to_string());
        let page = Page { overview: self, voice };
        let mut text = voice.labelled(&voice.say("games-reviewed"), &count) + "\n";
        for skipped in &self.skipped {
            text += &(voice.labelled(&voice.say("not-reviewed"), &page.cause(skipped)) + "\n");
        }
        if self.games.is_empty() {
            return text;
        }
        let headings = ["moves", "mistakes", "mean-loss"].map(|key| voice.say(key));
        text += &format!("\n{}", row([5, 8, 9], headings, &voice.say("player-and-game")));
        for game in &self.games {
            for tally @ Tally { moves, mistakes, mean_loss, .. } in &game.tallies {
                let figures = [moves.to_string(), mistakes.to_string(), format!("{mean_loss:.1}")];
                let who = WORDS.say("in-file").with("player", page.player(game, tally));
                text +=
                    &row([5, 8, 9], figures, &voice.text(who.with("file", printable(&game.file))));
            }
        }
        let headings = ["games", "moves", "mistakes", "mean-loss"].map(|key| voice.say(key));
        text += &format!("\n{}", row([5, 5, 8, 9], headings, &voice.say("player")));
        for Player { name, games, moves, mistakes, mean_loss } in self.players() {
            let [games, moves, mistakes] = [games, moves, mistakes].map(|count| count.to_string());
            let figures = [games, moves, mistakes, format!("{mean_loss:.1}")];
            text += &row([5, 5, 8, 9], figures, &page.name(&name));
        }
        text
    }
}

/// A line of figures in columns of these widths, and then some words.
fn row<const N: usize>(widths: [usize; N], figures: [String; N], words: &str) -> String {
    let cell = |(figure, width): (&String, usize)| {
        format!("{}  ", pad_str(figure, width, Alignment::Right, None))
    };
    format!("{}{words}\n", figures.iter().zip(widths).map(cell).collect::<String>())
}
