//! Setting up a position and looking at it.

use std::fs::File;
use std::io::{self, Read};
use std::num::IntErrorKind;

use common::Color;
use common::go::handicap::{self, HandicapError};
use common::go::{Board, Point, Size, sgf};
use common::protocol::{Args, Command, Failure, Reply};

use super::Outcome;
use crate::engine::Engine;

const MAX_RECORD_BYTES: u64 = 64 << 20;

pub const COMMANDS: &[Command<Engine>] = &[
    Command {
        usage: "boardsize SIZE",
        summary: "starts on an empty board of 2 to 19",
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
        summary: "starts from these stones, with no history",
        run: set_position,
    },
    Command {
        usage: "loadsgf FILE [MOVE]",
        summary: "loads a game's main line, up to but not including that move",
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
    let unacceptable = || Failure::fixed("unacceptable size", "boards are from 2 to 19 and square");
    let mut sides = args.rest().split_whitespace().map(|word| word.parse::<i64>());
    // Some clients send a width and a height.
    let side = match (sides.next(), sides.next(), sides.next()) {
        (Some(Ok(side)), None, _) => side,
        (Some(Ok(width)), Some(Ok(height)), None) if width == height => width,
        (Some(Ok(_)), Some(Ok(_)), None) => return Err(unacceptable()),
        (Some(Err(error)), ..) if *error.kind() == IntErrorKind::PosOverflow => {
            return Err(unacceptable());
        }
        _ => return Err(Failure::syntax("expected the board's size, such as 19")),
    };
    let size =
        side.try_into().ok().and_then(|side| Size::new(side).ok()).ok_or_else(unacceptable)?;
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

fn set_position(engine: &mut Engine, mut args: Args<'_>, _: &mut Reply<'_>) -> Outcome {
    let mut stones = Vec::new();
    while let Some(color) = args.optional("colour")? {
        stones.push((color, args.required("vertex")?));
    }
    engine.start_from(Board::with_stones(engine.game().size(), stones).map_err(Failure::new)?);
    Ok(())
}

fn loadsgf(engine: &mut Engine, args: Args<'_>, _: &mut Reply<'_>) -> Outcome {
    // A file's name may hold spaces, with or without the double quotes that GoGui adds.
    let (path, before) = match args.rest().rsplit_once(' ') {
        Some((path, number)) if number.bytes().all(|byte| byte.is_ascii_digit()) => {
            (path.trim_end(), number.parse().ok())
        }
        _ => (args.rest(), None),
    };
    let path = path.strip_prefix('"').and_then(|path| path.strip_suffix('"')).unwrap_or(path);
    if path.is_empty() {
        return Err(Failure::syntax("missing file name"));
    }
    let cannot = |cause: String| Failure::new(format!("cannot load file: {path:.200}: {cause}"));
    let bytes = read_record(path).map_err(|cause| cannot(cause.to_string()))?;
    let game = sgf::load(&bytes, before, engine.game().rules, engine.game().komi)
        .map_err(|cause| cannot(cause.to_string()))?;
    engine.start(game);
    Ok(())
}

fn read_record(path: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_RECORD_BYTES + 1).read_to_end(&mut bytes)? as u64
        > MAX_RECORD_BYTES
    {
        return Err(io::Error::other(format!("larger than {} MB", MAX_RECORD_BYTES >> 20)));
    }
    Ok(bytes)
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
