//! What Reversi adds to the commands that every game has: game files, and Quarry's commands.

use std::num::NonZeroUsize;

use common::protocol::{Command, Failure};
use common::reversi::records;

use super::Reversi;
use crate::commands::{Served, game_name};
use crate::engine::Engine;

impl Served for Reversi {
    const GUI_COMMANDS: &'static [Command<Engine<Reversi>>] = Engine::GOGUI;
    const COMMANDS: &'static [Command<Engine<Reversi>>] = &[
        Command {
            usage: "loadgame FILE [N]",
            summary: "loads the Nth game of a transcript, GGF, PGN, WTHOR or SGF file",
            run: |engine, args, _| {
                let number = |n| NonZeroUsize::new(n).ok_or("games are counted from 1".to_owned());
                let record = args.load_file(|bytes, n| {
                    records::load(bytes, number(n.unwrap_or(1))?).map_err(|cause| cause.to_string())
                })?;
                engine.start(record);
                Ok(())
            },
        },
        Command {
            usage: "transcript",
            summary: "the game so far, such as f5d6c3",
            run: |engine, args, reply| {
                args.end().map(|()| reply.line(records::transcript(engine.record())))
            },
        },
        Command { usage: "list_games", summary: "Othello", run: game_name },
        Command {
            usage: "set_game Othello",
            summary: "does nothing; there is no other game",
            run: |_, args, _| match args.rest().to_ascii_lowercase().as_str() {
                "othello" | "reversi" => Ok(()),
                _ => Err(Failure::fixed("unsupported game", args.rest())),
            },
        },
    ];
}
