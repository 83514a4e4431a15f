//! GTP: each command reads its arguments, asks the [`Engine`], and words the answer.

mod analysis;
mod chat;
mod gnugo;
mod gogui;
mod network;
mod params;
mod play;
mod position;
mod problem;
mod rules;
mod scoring;
mod settings;

use common::protocol::{Command, Service, Stop};

use crate::engine::{Engine, Manner};

impl Service for Engine {
    const NAME: &'static str = "Boyi";
    const VERSION: &'static str = env!("CARGO_PKG_VERSION");
    const NOTATION: &'static str =
        "a vertex is a column from A to T without I and a row, such as D4, or pass";
    const COMMANDS: &'static [&'static [Command<Engine>]] = &[
        position::COMMANDS,
        play::COMMANDS,
        Command::CLOCKS,
        scoring::COMMANDS,
        problem::COMMANDS,
        rules::COMMANDS,
        analysis::COMMANDS,
        gogui::COMMANDS,
        settings::COMMANDS,
        params::COMMANDS,
        network::COMMANDS,
        gnugo::COMMANDS,
    ];

    fn identity(&self) -> [&str; 2] {
        let Manner { name, version, .. } = &self.manner;
        [name.as_deref().unwrap_or(Self::NAME), version.as_deref().unwrap_or(Self::VERSION)]
    }

    fn idle(&mut self, stop: Stop<'_>) {
        self.ponder(stop);
    }
}

type Outcome = Result<(), common::protocol::Failure>;
