//! What Reversi's clients need besides: Quarry's and GoGui's commands, and game files.

use std::num::NonZeroUsize;

use common::Color;
use common::game::{Game, Record};
use common::protocol::{Args, Command, Failure, Reply};
use common::reversi::{Position, Square, records};

use super::play::{legal_moves, standing, to_move};
use super::{Outcome, Served};
use crate::engine::Engine;
use crate::reversi::Reversi;

const SIDE: usize = 8;

impl Served for Reversi {
    const NAME: &'static str = "Boyi";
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
            usage: "boardsize 8",
            summary: "starts a new game; there is no other size",
            run: |engine, args, _| {
                if args.board_side()? != SIDE {
                    return Err(Failure::fixed("unacceptable size", "the board is 8x8"));
                }
                engine.start(Record::default());
                Ok(())
            },
        },
        Command {
            usage: "komi POINTS",
            summary: "does nothing; Go's GUIs send it",
            run: |_, args, _| args.last::<f64>("komi").map(drop),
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
        Command { usage: "gogui-rules_game_id", summary: "Othello", run: game_name },
        Command {
            usage: "gogui-rules_board_size",
            summary: "8",
            run: |_, args, reply| args.end().map(|()| reply.line(SIDE)),
        },
        Command { usage: "gogui-rules_board", summary: "the discs, row 8 first", run: board },
        Command { usage: "gogui-rules_side_to_move", summary: "black or white", run: to_move },
        Command {
            usage: "gogui-rules_legal_moves",
            summary: "the legal squares in upper case, or pass",
            run: |engine, args, reply| {
                let for_gogui = |mv: String| if mv == "pass" { mv } else { mv.to_uppercase() };
                args.end().map(|()| reply.words(legal_moves(engine).into_iter().map(for_gogui)))
            },
        },
        Command {
            usage: "gogui-rules_final_result",
            summary: "the result, as a sentence",
            run: |engine, args, reply| {
                let [black, white] =
                    Color::BOTH.map(|c| engine.record().position().discs(c).count_ones());
                let standing = standing(engine.record());
                args.end().map(|()| {
                    reply.line(format_args!("{standing} Black has {black} discs, White {white}."))
                })
            },
        },
    ];
}

fn game_name(_: &mut Engine<Reversi>, args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    args.end().map(|()| reply.line(Position::NAME))
}

/// GoGui draws row 1 at the bottom, so its picture is a mirror image with the usual square names.
fn board(engine: &mut Engine<Reversi>, args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    args.end()?;
    for row in (0..SIDE).rev() {
        let squares = (0..SIDE).filter_map(|column| Square::new(column, row));
        reply.words(squares.map(|square| engine.record().position().mark(square, '.')));
    }
    Ok(())
}
