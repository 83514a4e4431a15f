//! A game in progress under the referee's rules, with moves as text, whatever the game.

mod go;
mod text;

use anyhow::{Result, bail};
use clap::ValueEnum;
use common::Color;
use common::cat_mouse::CatMouse;
use common::double_step::DoubleStep;
use common::game::Outcome;
use common::go::{Rules, Size};
use common::nim::Nim;
use common::picture::Picture;
use common::reversi::Position;
use common::wheel::Wheel;
use serde::{Deserialize, Serialize};

use self::go::GoTable;
use self::text::TextTable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Go,
    Reversi,
    Nim,
    Catmouse,
    Wheel,
    Doublestep,
}

impl Kind {
    /// As the command line has it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A game and its options.
#[derive(Clone, Debug, PartialEq, clap::Args, Serialize, Deserialize)]
pub struct Variant {
    /// The game
    pub game: Kind,
    /// Go: the board's size [default: 19]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Go: the komi [default: 7.5]
    #[arg(long, allow_negative_numbers = true)]
    komi: Option<f64>,
    /// Go: the rules [default: chinese]
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    /// Nim: the last stone loses
    #[arg(long)]
    pub misere: bool,
}

impl Variant {
    /// The start of a game, if the options fit it.
    pub fn table(&self) -> Result<Box<dyn Table>> {
        let is_go = self.game == Kind::Go;
        if self.size.is_some_and(|size| !is_go && (self.game, size) != (Kind::Reversi, 8)) {
            bail!("{} has only one size of board", self.game.name());
        } else if !is_go && (self.komi.is_some() || self.rules.is_some()) {
            bail!("--komi and --rules are for go only");
        } else if self.misere && self.game != Kind::Nim {
            bail!("--misere is for nim only");
        } else if self.komi.is_some_and(|komi| !komi.is_finite()) {
            bail!("the komi must be a finite number");
        }
        Ok(match self.game {
            Kind::Go => {
                let rules: Rules = self.rules.as_deref().unwrap_or("chinese").parse()?;
                Box::new(GoTable::new(
                    Size::new(self.size.unwrap_or(19))?,
                    rules,
                    self.komi.unwrap_or(7.5),
                ))
            }
            Kind::Reversi => Box::new(TextTable::<Position>::default()),
            Kind::Nim if self.misere => Box::new(TextTable::<Nim<true>>::default()),
            Kind::Nim => Box::new(TextTable::<Nim<false>>::default()),
            Kind::Catmouse => Box::new(TextTable::<CatMouse>::default()),
            Kind::Wheel => Box::new(TextTable::<Wheel>::default()),
            Kind::Doublestep => Box::new(TextTable::<DoubleStep>::default()),
        })
    }
}

/// What has to happen next.
#[derive(Clone, Debug, PartialEq)]
pub enum State {
    /// This side moves.
    Turn(Color),
    /// The same, in Go, capturing what it thinks dead before it passes.
    CleanUp(Color),
    /// Go's players say which stones are dead.
    Counting,
    /// Nothing; with the result as GTP writes it.
    Over(Outcome, String),
}

/// A move that has been made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    pub color: Color,
    pub text: String,
    /// A forced pass that some engines refuse and all can do without.
    pub is_silent: bool,
}

/// A command that prepares an engine for a game.
pub struct Setup {
    pub command: String,
    /// Whether it is sent only to engines that list it.
    pub is_optional: bool,
}

/// What a saved game says beside its moves.
pub struct Heading<'a> {
    pub players: [&'a str; 2],
    /// As GTP writes it, or with SGF's `R`, `T` or `F` after the plus; `?` while it goes on.
    pub result: &'a str,
    pub remark: &'a str,
}

/// The referee's view of a game. Forced passes that may be silent are made at once.
pub trait Table {
    fn state(&self) -> State;

    /// Makes a move for the side to move, or explains why it cannot be made.
    fn play(&mut self, mv: &str) -> Result<(), String>;

    fn moves(&self) -> Vec<Played>;

    /// Takes back all but the first `moves` moves.
    fn truncate(&mut self, moves: usize);

    fn legal_moves(&self) -> Vec<String>;

    /// The moves that a random opening chooses from.
    fn opening_moves(&self) -> Vec<String> {
        self.legal_moves()
    }

    /// Takes the dead stones by each player who has an opinion, in the state `Counting`.
    fn count(&mut self, _opinions: &[String]) {}

    fn setup(&self) -> Vec<Setup>;

    fn picture(&self) -> Picture;

    /// The extension and the text of a file that holds the game.
    fn saved(&self, heading: &Heading<'_>) -> (&'static str, String);
}

fn required(command: impl ToString) -> Setup {
    Setup { command: command.to_string(), is_optional: false }
}

fn optional(command: impl ToString) -> Setup {
    Setup { command: command.to_string(), is_optional: true }
}
