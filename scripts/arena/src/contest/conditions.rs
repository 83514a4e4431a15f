//! What all the games of a match or a tournament have in common.

use anyhow::{Context, Result, ensure};
use common::clock::TimeControl;
use common::model::{Language, Variant};
use common::protocol::remark;

use super::WORDS;
use super::folder::Terms;
use super::openings::Openings;
use super::options::PlayOptions;
use super::referee::Entrant;
use crate::choice::Choice;
use crate::client::Launch;
use crate::client::watchdog::Watchdog;
use crate::session::Timing;
use crate::time_control;

/// The game, its clocks and its openings, checked and ready.
pub struct Conditions<'a> {
    choice: &'a Choice,
    options: &'a PlayOptions,
    pub variant: Variant,
    pub seats: usize,
    pub timing: Timing,
    pub openings: Openings,
    pub watchdog: Watchdog,
    pub language: Language,
}

impl<'a> Conditions<'a> {
    pub fn new(
        choice: &'a Choice,
        options: &'a PlayOptions,
        language: Language,
    ) -> Result<Conditions<'a>> {
        let variant = choice.variant()?;
        let seats = variant.table()?.seats();
        ensure!(seats > 1, WORDS.say("puzzle").with("game", &choice.game));
        if let Some(doubt) = choice.doubt() {
            remark(doubt.text(language));
        }
        let PlayOptions { time, grace, openings, opening_moves, seed, .. } = options;
        let control = time.as_deref().map_or(Ok(TimeControl::Unlimited), time_control::parse);
        Ok(Conditions {
            choice,
            options,
            seats,
            timing: Timing { control: control.map_err(anyhow::Error::msg)?, grace: grace.0 },
            openings: Openings::new(&variant, openings.as_deref(), *opening_moves, *seed)?,
            variant,
            language,
            watchdog: Watchdog::start().context("cannot start the watchdog")?,
        })
    }

    /// The engine with this command line, under a name for records and messages.
    pub fn entrant(&self, name: &str, command: &str) -> Result<Entrant> {
        let PlayOptions { nboard_depth, timeout, .. } = *self.options;
        let launch = Launch::new(command, &self.variant, nboard_depth, timeout)?;
        Ok(Entrant { name: name.to_owned(), command: command.to_owned(), launch })
    }

    /// The terms of a match between these engines.
    pub fn terms(&self, entrants: &[&Entrant]) -> Terms {
        Terms {
            choice: self.choice.clone(),
            engines: entrants.iter().map(|entrant| entrant.command.clone()).collect(),
            time: self.options.time.clone(),
            nboard_depth: self.options.nboard_depth,
            openings: self.openings.fingerprint().to_owned(),
        }
    }

    /// At least this many games, in whole rounds.
    pub fn whole_rounds(&self, games: u32) -> u32 {
        games.next_multiple_of(self.seats as u32)
    }
}
