//! Playing a game and looking at it.

use common::model::{Message, Playable, Record, Refusal, Seat};
use common::protocol::{Args, Command, Failure, Reply};

use super::{Outcome, no_move};
use crate::engine::Engine;
use crate::strategy::{MoveIn, Strategy};

/// Only Nim can have more.
const MAX_LISTED_MOVES: u64 = 100_000;

impl<P: Strategy> Engine<P> {
    pub(super) const PLAY: &'static [Command<Self>] = &[
        Command {
            usage: "clear_board",
            summary: "starts a new game and refills the clocks",
            run: |engine, args, _| args.end().map(|()| engine.restart()),
        },
        Command {
            usage: "set_position POSITION",
            summary: "starts a new game from this position",
            run: |engine, args, _| {
                let position = engine
                    .record()
                    .position()
                    .read_position(args.rest())
                    .map_err(|cause| Failure::new(format!("bad position: {cause}")))?;
                engine.start(Record::new(position));
                Ok(())
            },
        },
        Command {
            usage: "position",
            summary: "the position, in one line",
            run: |engine, args, reply| args.end().map(|()| reply.line(engine.record().position())),
        },
        Command { usage: "showboard", summary: "a diagram of the board", run: showboard },
        Command { usage: "to_move", summary: "the colour whose turn it is", run: to_move },
        Command {
            usage: "legal_moves",
            summary: "the legal moves, sorted; none once the game is over",
            run: |engine, args, reply| {
                args.end().and_then(|()| legal_moves(engine)).map(|moves| reply.words(moves))
            },
        },
        Command { usage: "play [COLOUR] MOVE", summary: "makes a move", run: play },
        Command {
            usage: "check_move [COLOUR] MOVE",
            summary: "fails with the reason if the move is illegal, and does not make it",
            run: |engine, args, _| {
                let illegal = |cause| Failure::new(format!("illegal move: {cause}"));
                let (seat, mv) = read_turn(engine, args, illegal)?;
                engine.record().clone().play_for(seat, mv).map_err(illegal)
            },
        },
        Command {
            usage: "undo",
            summary: "takes back the last move",
            run: |engine, args, _| {
                args.end()?;
                engine.undo().then_some(()).ok_or_else(|| Failure::new("cannot undo"))
            },
        },
        Command {
            usage: "genmove [COLOUR]",
            summary: "chooses a move and makes it",
            run: |engine, args, reply| {
                let mv = engine
                    .generate_for(mover(engine, args)?, reply.stop_on_interrupt())
                    .map_err(Failure::new)?;
                mv.map(|mv| reply.line(mv)).ok_or_else(|| no_move(engine))
            },
        },
        Command {
            usage: "reg_genmove [COLOUR]",
            summary: "chooses a move without chance, and does not make it",
            run: |engine, args, reply| {
                let line = engine
                    .choose_for(mover(engine, args)?, false, reply.stop_on_interrupt())
                    .map_err(Failure::new)?;
                let mv = line.map(|line| line.moves[0]).or(P::Game::SILENT_PASS);
                mv.map(|mv| reply.line(mv)).ok_or_else(|| no_move(engine))
            },
        },
        Command {
            usage: "result",
            summary: "ongoing, the winner's colour or draw; for a puzzle, solved",
            run: |engine, args, reply| {
                let standing = args.end().map(|()| engine.record().standing())?;
                reply.line(standing.map_or("ongoing".to_owned(), |standing| standing.to_string()));
                Ok(())
            },
        },
        Command {
            usage: "final_score",
            summary: "the result of a finished game",
            run: final_score,
        },
    ];
}

fn mover<P: Strategy>(engine: &Engine<P>, mut args: Args<'_>) -> Result<Option<Seat>, Failure> {
    let seats = engine.record().position().seats();
    let seat = (!args.rest().is_empty()).then(|| args.seat(seats)).transpose()?;
    args.end().map(|()| seat)
}

/// Takes `[COLOUR] MOVE`. `illegal` words the failure for a spelling that the rules forbid.
fn read_turn<P: Strategy>(
    engine: &Engine<P>,
    mut args: Args<'_>,
    illegal: impl Fn(Message) -> Failure,
) -> Result<(Option<Seat>, MoveIn<P>), Failure> {
    let position = engine.record().position();
    let seat = args.rest().contains(' ').then(|| args.seat(position.seats())).transpose()?;
    let word: String = args.required("move")?;
    let mv = position.read_move(&word).map_err(|refusal| match refusal {
        Refusal::Unreadable(cause) => Failure::syntax(format!("bad move {word:.40}: {cause}")),
        Refusal::Illegal(cause) => illegal(cause),
    })?;
    args.end().map(|()| (seat, mv))
}

fn play<P: Strategy>(engine: &mut Engine<P>, args: Args<'_>, _: &mut Reply<'_>) -> Outcome {
    let illegal = |cause| Failure::fixed("illegal move", cause);
    let (seat, mv) = read_turn(engine, args, illegal)?;
    engine.play_for(seat, mv).map_err(illegal)
}

pub fn legal_moves<P: Strategy>(engine: &Engine<P>) -> Result<Vec<String>, Failure> {
    let count = engine.record().position().move_count();
    if count > MAX_LISTED_MOVES {
        return Err(Failure::new(format!(
            "too many moves to list: {count}; the limit is {MAX_LISTED_MOVES}"
        )));
    }
    Ok(engine.record().legal_moves())
}

pub fn to_move<P: Strategy>(
    engine: &mut Engine<P>,
    args: Args<'_>,
    reply: &mut Reply<'_>,
) -> Outcome {
    args.end().map(|()| reply.line(engine.record().position().seat_to_move()))
}

fn showboard<P: Strategy>(
    engine: &mut Engine<P>,
    args: Args<'_>,
    reply: &mut Reply<'_>,
) -> Outcome {
    args.end()?;
    let position = engine.record().position();
    reply.line(format_args!("\n{}", engine.record().picture()));
    match engine.record().standing() {
        Some(_) => reply.line(standing(engine.record())),
        None => reply.line(format_args!("To move: {}", position.seat_to_move())),
    }
    Ok(())
}

/// How the game stands, as a sentence.
pub fn standing<G: Playable>(record: &Record<G>) -> String {
    let by = record.position().margin().map(|margin| format!(" by {margin}")).unwrap_or_default();
    match record.standing().map(|standing| standing.winner()) {
        Some(_) if record.position().seats() == 1 => "The puzzle is solved.".to_owned(),
        Some(Some(winner)) => format!("{} wins{by}.", winner.title()),
        Some(None) => "The game is a draw.".to_owned(),
        None => "The game is not over.".to_owned(),
    }
}

fn final_score<P: Strategy>(
    engine: &mut Engine<P>,
    args: Args<'_>,
    reply: &mut Reply<'_>,
) -> Outcome {
    args.end()?;
    let unfinished = || Failure::fixed("cannot score", "the game is not over");
    engine.record().result().map(|result| reply.line(result)).ok_or_else(unfinished)
}
