//! Making moves, choosing them, and the clocks that they are chosen by.

use common::Color;
use common::clock::TimeControl;
use common::go::{Move, ParseVertexError};
use common::protocol::{Args, Command, Failure, Reply, Seconds};

use super::Outcome;
use crate::engine::{Decision, Engine};

pub const COMMANDS: &[Command<Engine>] = &[
    Command {
        usage: "play COLOUR VERTEX",
        summary: "makes a move, such as b D4 or w pass",
        run: play,
    },
    Command {
        usage: "is_legal COLOUR VERTEX",
        summary: "1 if the rules allow the move, else 0",
        run: |engine, args, reply| {
            let (color, mv) = read_move(args)?;
            reply.line(u8::from(mv.is_some_and(|mv| engine.game().check(color, mv).is_ok())));
            Ok(())
        },
    },
    Command {
        usage: "undo",
        summary: "takes back the last move",
        run: |engine, args, _| {
            args.end()?;
            engine.undo().map(drop).ok_or_else(|| Failure::new("cannot undo"))
        },
    },
    Command {
        usage: "genmove COLOUR",
        summary: "chooses a move and makes it, or resigns",
        run: |engine, args, reply| genmove(engine, args, reply, false),
    },
    Command {
        usage: "kgs-genmove_cleanup COLOUR",
        summary: "as genmove, but captures every dead stone before it passes",
        run: |engine, args, reply| genmove(engine, args, reply, true),
    },
    Command {
        usage: "reg_genmove COLOUR",
        summary: "chooses a move without chance, and does not make it",
        run: |engine, args, reply| {
            let stop = reply.stop_on_interrupt();
            args.last("colour").map(|color| reply.line(engine.suggest(color, stop)))
        },
    },
    Command {
        usage: "time_settings MAIN PERIOD STONES",
        summary: "main time in seconds, then that many stones in every period",
        run: |engine, mut args, _| {
            let (Seconds(main), Seconds(period)) =
                (args.required("time")?, args.required("period")?);
            engine.set_time_control(TimeControl::from_gtp(
                main,
                period,
                args.last("number of stones")?,
            ));
            Ok(())
        },
    },
    Command {
        usage: "time_left COLOUR SECONDS STONES",
        summary: "corrects a clock; STONES is 0 in main time",
        run: |engine, mut args, _| {
            let (color, Seconds(left)) = (args.required("colour")?, args.required("time")?);
            engine.correct_clock(color, left, args.last("number of stones")?);
            Ok(())
        },
    },
];

/// A colour and its move, which is `None` for a vertex that only a larger board than ours has.
fn read_move(mut args: Args<'_>) -> Result<(Color, Option<Move>), Failure> {
    let color = args.required("colour")?;
    match args.rest().parse::<Move>() {
        Err(ParseVertexError::OffBoard) => Ok((color, None)),
        _ => Ok((color, Some(args.last("vertex")?))),
    }
}

fn play(engine: &mut Engine, args: Args<'_>, _: &mut Reply<'_>) -> Outcome {
    let (color, mv) = read_move(args)?;
    let mv = mv.ok_or_else(|| Failure::fixed("illegal move", ParseVertexError::OffBoard))?;
    engine.play(color, mv).map_err(|cause| Failure::fixed("illegal move", cause))
}

fn genmove(engine: &mut Engine, args: Args<'_>, reply: &mut Reply<'_>, clean_up: bool) -> Outcome {
    match engine.generate(args.last("colour")?, clean_up, reply.stop_on_interrupt()) {
        Decision::Move(mv) => reply.line(mv),
        Decision::Resign => reply.line("resign"),
    }
    Ok(())
}
