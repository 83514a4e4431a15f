//! How a game begins: what the page's form sends, and what the store keeps.

use std::collections::BTreeMap;

use common::catalog;
use common::clock::TimeControl;
use common::model::{Heading, Message, Table, Values, Variant};
use common::records::script::MAX_MOVES;
use common::text::{plain, printable};
use serde::{Deserialize, Serialize};

use super::WORDS;
use crate::time_control;

/// The engines' full strength.
pub const TOP_LEVEL: u8 = 10;
const MAX_NAME_CHARS: usize = 40;
const MAX_POSITION_BYTES: usize = 4000;

/// Who sits in a seat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Player {
    /// A person's name, which may be empty.
    pub name: String,
    /// Our engine's level; a person has none.
    pub level: Option<u8>,
}

impl Player {
    pub fn check(&self) -> Result<(), Message> {
        if self.name.chars().count() > MAX_NAME_CHARS {
            return Err(WORDS.say("long-name").count("most", MAX_NAME_CHARS));
        } else if self.level.is_some_and(|level| !(1..=TOP_LEVEL).contains(&level)) {
            return Err(WORDS.say("bad-level").with("most", TOP_LEVEL));
        }
        Ok(())
    }

    /// What to call the player in lists and files.
    pub fn label(&self) -> Message {
        match (self.level, self.name.trim()) {
            (Some(level), _) => WORDS.say("engine-at-level").with("level", level),
            (None, "") => WORDS.say("person"),
            (None, name) => Message::verbatim(printable(name)),
        }
    }
}

/// A game before anything has happened in it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terms {
    /// Its id in the catalogue.
    pub game: String,
    /// The options that were chosen.
    pub options: BTreeMap<String, String>,
    /// A set position, or nothing.
    pub position: String,
    /// A saved game to go on from, or nothing. It names its own options.
    pub record: String,
    /// As `--time` has it, or nothing.
    pub clock: String,
    /// People take any seats that are left.
    pub players: Vec<Player>,
}

impl Terms {
    /// Terms for going on from where `table` is.
    pub fn continuing(variant: &Variant, table: &dyn Table) -> Terms {
        let (_, record) = table.saved(&Heading { options: &variant.flags(), ..Heading::default() });
        Terms { game: variant.entry().id.to_owned(), record, ..Terms::default() }
    }

    /// The game at its start.
    pub fn open(&self) -> Result<(Variant, Box<dyn Table>), Message> {
        let options = self.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let variant = catalog::variant(&self.game, options)?;
        check_engine_options(&variant)?;
        let (variant, mut table) = match self.record.as_str() {
            "" => variant.table().map(|table| (variant, table))?,
            record => variant.load(record.as_bytes())?,
        };
        check_engine_options(&variant)?;
        if self.position.len() > MAX_POSITION_BYTES {
            return Err(WORDS.say("long-position").count("most", MAX_POSITION_BYTES));
        } else if !self.position.trim().is_empty() {
            table.set_position(plain(&self.position).trim())?;
        }
        if table.moves().len() > MAX_MOVES {
            return Err(common::model::WORDS.say("too-many-moves").count("most", MAX_MOVES));
        } else if self.players.len() > table.seats() {
            return Err(WORDS.say("too-many-players").count("seats", table.seats()));
        }
        self.players.iter().try_for_each(Player::check)?;
        Ok((variant, table))
    }

    /// Each seat's time.
    pub fn control(&self) -> Result<TimeControl, Message> {
        match plain(&self.clock).trim() {
            "" => Ok(TimeControl::Unlimited),
            clock => time_control::parse(clock).map_err(|_| WORDS.say("bad-clock")),
        }
    }
}

/// An engine's command line holds only words of the catalogue and numbers, never a visitor's text.
fn check_engine_options(variant: &Variant) -> Result<(), Message> {
    for option in variant.entry().options.iter().filter(|option| option.is_for_engine) {
        if let (Values::Open(usual), Some(value)) = (option.values, variant.chosen(option.name))
            && !usual.contains(&value)
        {
            return Err(WORDS.say("unlisted-value").with("option", option.name));
        }
    }
    Ok(())
}
