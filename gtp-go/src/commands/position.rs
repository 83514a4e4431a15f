//! Setting up a position and looking at it.

use std::fmt::Display;
use std::str::FromStr;

use common::Color;
use common::go::handicap::{self, HandicapError};
use common::go::{Board, Point, Size, sgf};
use common::protocol::{Args, Command, Failure, Reply, remark};

use super::Outcome;
use crate::engine::Engine;

pub const COMMANDS: &[Command<Engine>] = &[
    Command {
        usage: "boardsize SIZE",
        summary: "starts on an empty board of 2 to 19; WIDTH:HEIGHT makes a rectangle",
        run: boardsize,
    },
    Command {
        usage: "rectangular_boardsize WIDTH HEIGHT",
        summary: "starts on an empty board of that many columns and rows",
        run: boardsize,
    },
    Command {
        usage: "query_boardsize",
        summary: "the board's size",
        run: |engine, args, reply| args.end().map(|()| reply.line(engine.game().size())),
    },
    Command {
        usage: "clear_board",
        summary: "starts a new game; size, komi, rules and time settings stay",
        run: |engine, args, _| {
            args.end().map(|()| engine.start_from(Board::new(engine.game().size())))
        },
    },
    Command {
        usage: "fixed_handicap STONES",
        summary: "places a handicap on the star points and lists them",
        run: |engine, args, reply| choose_handicap(engine, args, reply, handicap::fixed),
    },
    Command {
        usage: "place_free_handicap STONES",
        summary: "places a handicap of any size and lists its points",
        run: |engine, args, reply| choose_handicap(engine, args, reply, handicap::free),
    },
    Command {
        usage: "set_free_handicap VERTEX...",
        summary: "places a handicap on these points",
        run: set_free_handicap,
    },
    Command {
        usage: "set_position [COLOUR VERTEX]...",
        summary: "starts from these stones, with no history; black ones alone are a handicap",
        run: |engine, args, reply| {
            set_position(engine, args, reply)?;
            let mut game = engine.game().clone();
            game.take_start_as_handicap();
            engine.start(game);
            Ok(())
        },
    },
    Command {
        usage: "gogui-setup [COLOUR VERTEX]...",
        summary: "as set_position, on an empty board only, and never a handicap",
        run: |engine, args, reply| {
            if !engine.game().board().occupied().is_empty() {
                return Err(Failure::new(HandicapError::NotEmpty));
            }
            set_position(engine, args, reply)
        },
    },
    Command {
        usage: "gogui-setup_player COLOUR",
        summary: "gives the turn to that side",
        run: |engine, args, _| args.last("colour").map(|color| engine.set_to_move(color)),
    },
    Command {
        usage: "printsgf [FILE]",
        summary: "the game as SGF, in the reply or written to the file",
        run: |engine, args, reply| {
            let record = sgf::document(engine.game()).to_string();
            match args.rest() {
                "" | "-" => reply.line(record),
                _ => args.save_file(record.as_bytes())?,
            }
            Ok(())
        },
    },
    Command {
        usage: "loadsgf FILE [MOVE]",
        summary: "loads the main line of an SGF, GIB or NGF file, up to but not including that move",
        run: loadsgf,
    },
    Command { usage: "showboard", summary: "a diagram of the board", run: showboard },
    Command {
        usage: "list_stones COLOUR",
        summary: "the points with that colour's stones",
        run: |engine, args, reply| {
            let (color, game) = (args.last("colour")?, engine.game());
            reply
                .words(game.size().points().filter(|&point| game.board().at(point) == Some(color)));
            Ok(())
        },
    },
    Command {
        usage: "captures COLOUR",
        summary: "how many stones that colour has captured",
        run: |engine, args, reply| {
            args.last("colour").map(|color| reply.line(engine.game().captures(color)))
        },
    },
];

fn boardsize(engine: &mut Engine, args: Args<'_>, _: &mut Reply<'_>) -> Outcome {
    let [width, height] = args.board_sides()?;
    let size = Size::rectangle(width, height)
        .map_err(|cause| Failure::fixed("unacceptable size", cause))?;
    engine.start_from(Board::new(size));
    Ok(())
}

fn choose_handicap(
    engine: &mut Engine,
    args: Args<'_>,
    reply: &mut Reply<'_>,
    choose: fn(Size, usize) -> Result<Vec<Point>, HandicapError>,
) -> Outcome {
    let stones =
        choose(engine.game().size(), args.last("number of stones")?).map_err(Failure::new)?;
    place_handicap(engine, &stones).map_err(Failure::new)?;
    reply.words(stones);
    Ok(())
}

fn set_free_handicap(engine: &mut Engine, mut args: Args<'_>, _: &mut Reply<'_>) -> Outcome {
    let bad_list = |cause: String| Failure::new(format!("bad vertex list: {cause}"));
    let mut stones = Vec::new();
    while let Some(word) = args.word() {
        stones.push(word.parse().map_err(|cause| bad_list(format!("{word:.40}: {cause}")))?);
    }
    place_handicap(engine, &stones).map_err(|error| match error {
        HandicapError::Count { .. } => bad_list(error.to_string()),
        _ => Failure::new(error),
    })
}

fn place_handicap(engine: &mut Engine, stones: &[Point]) -> Result<(), HandicapError> {
    let mut game = engine.game().clone();
    game.place_handicap(stones).map(|()| engine.start(game))
}

/// Reads colours and vertices by turns.
pub fn read_pairs<T: FromStr<Err: Display>>(
    mut args: Args<'_>,
) -> Result<Vec<(Color, T)>, Failure> {
    let mut pairs = Vec::new();
    while let Some(color) = args.optional("colour")? {
        pairs.push((color, args.required("vertex")?));
    }
    Ok(pairs)
}

fn set_position(engine: &mut Engine, args: Args<'_>, _: &mut Reply<'_>) -> Outcome {
    let stones = read_pairs(args)?;
    engine.start_from(Board::with_stones(engine.game().size(), stones).map_err(Failure::new)?);
    Ok(())
}

fn loadsgf(engine: &mut Engine, args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    let (rules, komi) = (engine.game().rules, engine.game().komi);
    let (game, notes) = args.load_file(|bytes, before| match before {
        Some(0) if engine.manner.like_gnugo => sgf::read(bytes, None, rules, komi),
        _ => sgf::read(bytes, before, rules, komi),
    })?;
    notes.remarks.iter().for_each(remark);
    if notes.komi_assumed && game.komi != komi {
        remark(format_args!("the record gives no komi; {} is assumed", game.komi));
    }
    if notes.rules_assumed && game.rules != rules {
        remark(format_args!("the record gives no rules; {} is assumed", game.rules));
    }
    if engine.manner.like_gnugo {
        reply.line(game.to_move());
    }
    engine.start(game);
    Ok(())
}

fn showboard(engine: &mut Engine, args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    args.end()?;
    let game = engine.game();
    let [black, white] = Color::BOTH.map(|color| game.captures(color));
    reply.line(format_args!("\n{}", game.board()));
    reply.line(format_args!("Black (X) has captured {black}, White (O) {white}"));
    reply.line(format_args!("Komi {}, {} to move", game.komi, game.to_move()));
    Ok(())
}
