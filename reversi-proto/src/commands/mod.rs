//! The text protocol: GTP's framing with each game's notation.

mod analysis;
mod folk;
mod gogui;
mod play;
mod reversi;

use common::game::Game;
use common::protocol::{Command, Failure, Service, Stop};

use crate::engine::Engine;
use crate::player::Player;

/// A player that the text protocol can serve.
pub trait Served: Player + Sized {
    /// Its commands beyond those that every game has.
    const COMMANDS: &'static [Command<Engine<Self>>] = &[];
    /// Those that let a GUI show the game.
    const GUI_COMMANDS: &'static [Command<Engine<Self>>] = &[];
}

impl<P: Served> Service for Engine<P> {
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

fn game_over() -> Failure {
    Failure::new("game over")
}
