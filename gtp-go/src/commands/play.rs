//! Making moves and choosing them.

use common::Color;
use common::go::sgf::MAX_MOVES;
use common::go::{Move, ParseVertexError};
use common::protocol::{Args, Command, Failure, Reply, Stop};

use super::Outcome;
use super::{chat, gogui};
use crate::engine::{Decision, Engine, Request};
use crate::search::Watch;

pub const COMMANDS: &[Command<Engine>] = &[
    Command {
        usage: "play COLOUR VERTEX",
        summary: "makes a move, such as b D4 or w pass",
        run: play,
    },
    Command {
        usage: "gogui-play_sequence [COLOUR VERTEX]...",
        summary: "makes all these moves, or none",
        run: |engine, args, _| {
            let moves = super::position::read_pairs(args)?;
            check_room(engine, moves.len())?;
            engine.play(&moves).map_err(|cause| Failure::new(format!("illegal move: {cause}")))
        },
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
        usage: "kata-search COLOUR",
        summary: "as genmove, but does not make the move",
        run: |engine, args, reply| search(engine, args, reply, Ending::Proposed),
    },
    Command {
        usage: "kata-search_cancellable COLOUR",
        summary: "the same, or `cancelled` if any input comes first",
        run: |engine, args, reply| search(engine, args, reply, Ending::Cancellable),
    },
    Command {
        usage: "stop",
        summary: "ends an analysis, and the pondering until the next move",
        run: |engine, args, _| args.end().map(|()| engine.rest()),
    },
    Command {
        usage: "cputime",
        summary: "the seconds of CPU time that the program has used",
        run: |_, args, reply| {
            args.end()?;
            let used = cpu_time::ProcessTime::try_now().map_err(Failure::new)?;
            reply.line(format_args!("{:.3}", used.as_duration().as_secs_f64()));
            Ok(())
        },
    },
];

/// Refuses moves that would make the game longer than a record that can be read.
pub fn check_room(engine: &Engine, moves: usize) -> Outcome {
    let has_room = engine.game().move_count() + moves <= MAX_MOVES;
    let full = || Failure::new(format!("a game may have at most {MAX_MOVES} moves"));
    has_room.then_some(()).ok_or_else(full)
}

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
    check_room(engine, 1)?;
    engine.play(&[(color, mv)]).map_err(|cause| Failure::fixed("illegal move", cause))
}

fn genmove(engine: &mut Engine, args: Args<'_>, reply: &mut Reply<'_>, clean_up: bool) -> Outcome {
    let (color, stop) = (args.last("colour")?, reply.stop_on_interrupt());
    check_room(engine, 1)?;
    let request = Request { clean_up, ..Request::default() };
    let decision = gogui::live(engine, color, |engine, watch| {
        chat::around(engine, |engine| engine.generate(color, request, stop, watch))
    });
    match decision {
        Decision::Move(Move::Pass) if engine.manner.like_gnugo => reply.line("PASS"),
        _ => reply.line(decision),
    }
    Ok(())
}

fn search(engine: &mut Engine, args: Args<'_>, reply: &mut Reply<'_>, ending: Ending) -> Outcome {
    let (color, stop) = (args.last("colour")?, ending.stop(reply));
    check_room(engine, 1)?;
    reply.line(gogui::live(engine, color, |engine, watch| {
        ending.decide(engine, color, Request::default(), stop, watch)
    }));
    Ok(())
}

/// What becomes of a move that a command asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Made,
    Proposed,
    /// Proposed, unless any input comes first.
    Cancellable,
}

impl Ending {
    pub fn stop<'a>(self, reply: &Reply<'a>) -> Stop<'a> {
        if self == Ending::Cancellable { reply.stop_on_input() } else { reply.stop_on_interrupt() }
    }

    /// Searches, and words the outcome.
    pub fn decide(
        self,
        engine: &mut Engine,
        color: Color,
        request: Request<'_>,
        stop: Stop<'_>,
        watch: &mut Watch<'_>,
    ) -> String {
        let decision = match self {
            Ending::Made => Some(engine.generate(color, request, stop, watch)),
            _ => engine.propose(color, request, (stop, self == Ending::Cancellable), watch),
        };
        decision.map_or("cancelled".to_owned(), |decision| decision.to_string())
    }
}
