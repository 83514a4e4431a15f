//! What Reversi adds to the commands that every game has: game files, openings, and Quarry's commands.

use std::num::NonZeroUsize;

use common::model::Language::English;
use common::protocol::{Args, Command, Failure, Reply};
use common::reversi::records;

use super::{Opening, Reversi};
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
        Command {
            usage: "opening",
            summary: "the name of the game's opening, if it has one",
            run: |engine, args, reply| {
                let opening = Opening::of_game(engine.record());
                args.end().map(|()| reply.words(opening.map(|opening| opening.name(English))))
            },
        },
        Command {
            usage: "book",
            summary: "the opening book's moves here, with their scores",
            run: book,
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

fn book(
    engine: &mut Engine<Reversi>,
    args: Args<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Failure> {
    args.end()?;
    let position = *engine.record().position();
    for (mv, after, score) in engine.player().book.moves(&position) {
        let opening =
            Opening::at(&after).map(|opening| format!("opening {}", opening.name(English)));
        reply.words([format!("move {mv} score {:.2}", score + 0.0)].into_iter().chain(opening));
    }
    Ok(())
}
