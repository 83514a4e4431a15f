//! One game in the browser: its terms, and the events since. Replaying them gives the game back.

use std::collections::BTreeSet;
use std::time::Duration;

use common::model::scene::Mark;
use common::model::{Heading, Language, Message, Refusal, Seat, State, Table, Variant};
use common::text::plain;
use serde::{Deserialize, Serialize};

use super::WORDS;
use super::terms::{Player, Terms};
use crate::session::{Concession, Occupant, Session, Timing};

/// The most that can happen in a game, with moves that were taken back.
const MAX_EVENTS: usize = 10_000;
/// An engine that fails this often in a row is left alone until a person asks for it again.
const MAX_FAILURES: usize = 3;

/// Something that has happened. Seats are counted from 0.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Move {
        text: String,
        milliseconds: u64,
    },
    Undo,
    Resign {
        seat: usize,
    },
    OutOfTime {
        seat: usize,
    },
    Sit {
        seat: usize,
        player: Player,
    },
    /// These Go stones are proposed as dead.
    Dead {
        stones: String,
    },
    /// The proposal is taken, or else play goes on.
    Settle {
        agreed: bool,
    },
    /// With the cause in English and in Chinese.
    EngineFailed {
        cause: [String; 2],
    },
    Retry,
}

/// What a person asks for.
#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    /// A move, chosen on the board as it was at `revision`.
    Move {
        text: String,
        revision: usize,
    },
    /// Clicks that make no move, to learn why.
    Explain {
        spots: Vec<String>,
    },
    Undo,
    Resign,
    Sit {
        seat: usize,
        player: Player,
    },
    /// Changes a Go chain from living to dead, or back.
    Toggle {
        spot: String,
    },
    Settle {
        agreed: bool,
        revision: usize,
    },
    Retry,
}

/// What an engine is needed for.
#[derive(Clone, Copy)]
pub enum Chore {
    Move { seat: Seat, level: u8 },
    Count,
}

pub struct Game {
    pub terms: Terms,
    pub events: Vec<Event>,
    pub variant: Variant,
    pub session: Session,
    pub players: Vec<Player>,
    /// The stones that are proposed as dead, while Go is counted.
    dead: Option<String>,
    /// Changes whenever the game does anything but go on, so that old work can be told from new.
    line: u64,
}

fn occupant(player: &Player) -> Occupant {
    if player.level.is_some() { Occupant::Pooled } else { Occupant::Person }
}

impl Game {
    /// The game after these events.
    pub fn replay(terms: Terms, events: Vec<Event>) -> Result<Game, Message> {
        let (variant, table) = terms.open()?;
        let mut players = terms.players.clone();
        players.resize_with(table.seats(), Player::default);
        let timing = Timing { control: terms.control()?, ..Timing::UNLIMITED };
        let session = Session::new(table, players.iter().map(occupant).collect(), timing);
        let (dead, line) = (None, rand::random());
        let mut game = Game { terms, events: Vec::new(), variant, session, players, dead, line };
        events.into_iter().try_for_each(|event| game.record(event))?;
        Ok(game)
    }

    /// Grows with every change.
    pub fn revision(&self) -> usize {
        self.events.len()
    }

    /// Stays the same for as long as moves are only added.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Makes an event happen. One that is refused changes nothing.
    pub fn record(&mut self, event: Event) -> Result<(), Message> {
        if self.events.len() >= MAX_EVENTS {
            return Err(WORDS.say("too-many-events").count("most", MAX_EVENTS));
        }
        match &event {
            Event::Move { text, milliseconds } => {
                self.session.play_timed(text, Duration::from_millis(*milliseconds))?;
            }
            Event::Undo if self.session.undo() => self.dead = None,
            Event::Undo => return Err(WORDS.say("nothing-to-undo")),
            Event::Resign { seat } => {
                self.session.concede(self.seat(*seat)?, Concession::Resignation);
            }
            Event::OutOfTime { seat } => self.session.concede(self.seat(*seat)?, Concession::Time),
            Event::Sit { seat, player } => {
                player.check()?;
                self.session.reseat(self.seat(*seat)?, occupant(player));
                self.players[*seat] = player.clone();
            }
            Event::Dead { stones } => self.dead = Some(stones.clone()),
            Event::Settle { agreed } => {
                let dead = self.dead.take().unwrap_or_default();
                self.session.settle(agreed.then_some(&dead));
            }
            Event::EngineFailed { .. } | Event::Retry => {}
        }
        if !matches!(event, Event::Move { .. }) {
            self.line = rand::random();
        }
        self.events.push(event);
        Ok(())
    }

    fn seat(&self, index: usize) -> Result<Seat, Message> {
        Seat::all(self.players.len()).nth(index).ok_or_else(|| WORDS.say("no-such-seat"))
    }

    /// Does what a person asks.
    pub fn act(&mut self, action: Action) -> Result<(), Message> {
        let not_now = || WORDS.say("not-now");
        let is_counting = self.session.state() == State::Counting;
        let event = match action {
            Action::Move { revision, .. } | Action::Settle { revision, .. }
                if revision != self.revision() =>
            {
                return Err(WORDS.say("game-has-changed"));
            }
            Action::Move { text, .. } if self.person_to_move().is_some() => Event::Move {
                text: plain(&text).split_whitespace().collect(),
                milliseconds: self.session.turn_time().as_millis() as u64,
            },
            Action::Explain { spots } => return Err(self.objection(&spots)),
            Action::Undo => Event::Undo,
            Action::Resign => Event::Resign { seat: self.resigner().ok_or_else(not_now)?.index() },
            Action::Sit { seat, player } => Event::Sit { seat, player },
            Action::Toggle { spot } if is_counting => Event::Dead { stones: self.toggled(&spot) },
            Action::Settle { agreed, .. } if is_counting => Event::Settle { agreed },
            Action::Retry => Event::Retry,
            Action::Move { .. } | Action::Toggle { .. } | Action::Settle { .. } => {
                return Err(not_now());
            }
        };
        self.record(event)
    }

    fn objection(&self, spots: &[String]) -> Message {
        match self.session.table().fork().play(&spots.join("-")) {
            Err(Refusal::Illegal(why)) => why,
            _ => WORDS.say("no-such-move"),
        }
    }

    /// Ends the game if the person to move is out of time, and takes a count that no person is
    /// there to dispute.
    pub fn do_what_is_due(&mut self) -> Result<(), Message> {
        if let Some(seat) = self.session.overdue() {
            return self.record(Event::OutOfTime { seat: seat.index() });
        } else if self.dead.is_some() && self.people().next().is_none() {
            return self.record(Event::Settle { agreed: true });
        }
        Ok(())
    }

    fn people(&self) -> impl Iterator<Item = Seat> {
        Seat::all(self.players.len()).filter(|&seat| self.session.is_person(seat))
    }

    pub fn person_to_move(&self) -> Option<Seat> {
        self.session.state().mover().filter(|&seat| self.session.is_person(seat))
    }

    /// Whom the button for resigning is for. A puzzle has no opponent to resign to.
    pub fn resigner(&self) -> Option<Seat> {
        if self.players.len() == 1 || matches!(self.session.state(), State::Over(..)) {
            return None;
        }
        self.person_to_move().or_else(|| self.people().next())
    }

    /// What the game is waiting for an engine to do.
    pub fn chore(&self) -> Option<Chore> {
        match self.session.state() {
            _ if self.is_stalled() || self.events.len() >= MAX_EVENTS => None,
            State::Counting => self.dead.is_none().then_some(Chore::Count),
            state => {
                let seat = state.mover()?;
                Some(Chore::Move { seat, level: self.players[seat.index()].level? })
            }
        }
    }

    /// Whether the engine has failed too often to be started again unasked.
    pub fn is_stalled(&self) -> bool {
        let is_failure = |event: &Event| matches!(event, Event::EngineFailed { .. });
        self.events.last_chunk::<MAX_FAILURES>().is_some_and(|last| last.iter().all(is_failure))
    }

    /// Why an engine failed, if one has in the last round of moves.
    pub fn recent_failure(&self, language: Language) -> Option<&str> {
        self.events.iter().rev().take(self.players.len()).find_map(|event| match event {
            Event::EngineFailed { cause } => Some(cause[language as usize].as_str()),
            _ => None,
        })
    }

    /// The game as it would end if these stones were dead.
    fn counted(&self, dead: &str) -> Box<dyn Table> {
        let mut table = self.session.table().fork();
        table.count(&vec![dead.to_owned(); table.seats()]);
        table
    }

    fn toggled(&self, spot: &str) -> String {
        let chains = |stones: &str| -> BTreeSet<String> {
            let scene = self.counted(stones).scene();
            let dead: Vec<_> = scene.marked(Mark::Dead).collect();
            let spots = scene.spots.into_iter().filter(|spot| dead.contains(&spot.cell));
            spots.map(|spot| spot.name).collect()
        };
        let dead = &chains(self.dead.as_deref().unwrap_or_default()) ^ &chains(spot);
        Vec::from_iter(dead).join(" ")
    }

    /// The table after `ply` moves, or now. While people count, it shows their proposal.
    pub fn table_at(&self, ply: Option<usize>) -> Box<dyn Table> {
        let mut table = self.session.table().fork();
        match ply.filter(|&ply| ply < table.moves().len()) {
            Some(ply) => table.truncate(ply),
            None if self.session.state() == State::Counting && self.chore().is_none() => {
                table = self.counted(self.dead.as_deref().unwrap_or_default());
            }
            None => {}
        }
        table
    }

    /// Terms for a new game between the same players, from the position after `ply` moves.
    pub fn branch(&self, ply: usize) -> Terms {
        let (players, clock) = (self.players.clone(), self.terms.clock.clone());
        Terms { players, clock, ..Terms::continuing(&self.variant, &*self.table_at(Some(ply))) }
    }

    /// The extension and the text of the game's file.
    pub fn saved(&self, language: Language) -> (&'static str, String) {
        let names: Vec<_> = self.players.iter().map(|each| each.label().text(language)).collect();
        let result = match self.session.state() {
            State::Over(_, result) => result,
            _ => "?".to_owned(),
        };
        self.session.table().saved(&Heading {
            players: &names.iter().map(String::as_str).collect::<Vec<_>>(),
            options: &self.variant.flags(),
            result: &result,
            ..Heading::default()
        })
    }
}
