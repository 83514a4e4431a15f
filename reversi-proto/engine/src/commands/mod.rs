//! The text protocol: GTP's framing with each game's notation.

mod analysis;
mod gogui;
mod play;

use common::model::{Playable, Stop};
use common::protocol::{Command, Failure, Service};

pub use self::gogui::{OnGoGui, game_name};
use crate::engine::Engine;
use crate::player::Player;
use crate::strategy::Strategy;

/// A strategy that the text protocol can serve.
pub trait Hosted: Strategy {
    /// Its commands beyond those that every game has.
    const COMMANDS: &'static [Command<Engine<Self>>] = &[];
    /// Those that let a GUI show the game.
    const GUI_COMMANDS: &'static [Command<Engine<Self>>] = &[];
}

/// As [`Hosted`], for a player.
pub trait Served: Player + Sized {
    /// Its commands beyond those that every game has.
    const COMMANDS: &'static [Command<Engine<Self>>] = &[];
    /// Those that let a GUI show the game.
    const GUI_COMMANDS: &'static [Command<Engine<Self>>] = &[];
}

impl<P: Served> Hosted for P {
    const COMMANDS: &'static [Command<Engine<P>>] = P::COMMANDS;
    const GUI_COMMANDS: &'static [Command<Engine<P>>] = P::GUI_COMMANDS;
}

impl<P: Hosted> Service for Engine<P> {
    const NAME: &'static str = "Boyi";
    const VERSION: &'static str = env!("CARGO_PKG_VERSION");
    const NOTATION: &'static str = P::Game::NOTATION;
    const COMMANDS: &'static [&'static [Command<Self>]] =
        &[Self::PLAY, Self::ANALYSIS, Command::CLOCKS, P::COMMANDS, P::GUI_COMMANDS];

    fn idle(&mut self, stop: Stop<'_>) {
        self.ponder(stop);
    }
}

type Outcome = Result<(), Failure>;

/// Why there is no move: the game has ended, or a puzzle is stuck.
fn no_move<P: Strategy>(engine: &Engine<P>) -> Failure {
    Failure::new(if engine.record().standing().is_some() { "game over" } else { "no legal move" })
}
