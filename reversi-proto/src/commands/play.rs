//! Playing a game and looking at it.

use common::Color;
use common::game::{self, Game, Record};
use common::protocol::{Args, Command, Failure, Reply};

use super::{Outcome, game_over};
use crate::engine::{Engine, MoveOf};
use crate::player::Player;

/// Only Nim can have more.
const MAX_LISTED_MOVES: u64 = 100_000;

impl<P: Player> Engine<P> {
    pub(super) const PLAY: &'static [Command<Self>] = &[
        Command {
            usage: "clear_board",
            summary: "starts a new game and refills the clocks",
            run: |engine, args, _| args.end().map(|()| engine.start(Record::default())),
        },
        Command {
            usage: "set_position POSITION",
            summary: "starts a new game from this position",
            run: |engine, args, _| {
                let position = args
                    .rest()
                    .parse()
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
        Command { usage: "to_move", summary: "black or white", run: to_move },
        Command {
            usage: "legal_moves",
            summary: "the legal moves, sorted; none once the game is over",
            run: |engine, args, reply| {
                args.end().and_then(|()| legal_moves(engine)).map(|moves| reply.words(moves))
            },
        },
        Command { usage: "play [COLOUR] MOVE", summary: "makes a move", run: play },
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
                    .generate(mover(args)?, reply.stop_on_interrupt())
                    .map_err(Failure::new)?;
                mv.map(|mv| reply.line(mv)).ok_or_else(game_over)
            },
        },
        Command {
            usage: "reg_genmove [COLOUR]",
            summary: "chooses a move without chance, and does not make it",
            run: |engine, args, reply| {
                let line = engine
                    .choose(mover(args)?, false, reply.stop_on_interrupt())
                    .map_err(Failure::new)?;
                let mv = line.map(|line| line.moves[0]).or(P::Game::SILENT_PASS);
                mv.map(|mv| reply.line(mv)).ok_or_else(game_over)
            },
        },
        Command {
            usage: "result",
            summary: "ongoing, black, white or draw",
            run: |engine, args, reply| {
                let outcome = args.end().map(|()| engine.record().outcome())?;
                reply.line(outcome.map_or("ongoing".to_owned(), |outcome| outcome.to_string()));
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

fn mover(mut args: Args<'_>) -> Result<Option<Color>, Failure> {
    let color = args.optional("colour")?;
    args.end().map(|()| color)
}

fn play<P: Player>(engine: &mut Engine<P>, mut args: Args<'_>, _: &mut Reply<'_>) -> Outcome {
    let color = if args.rest().contains(' ') { Some(args.required("colour")?) } else { None };
    let mv: MoveOf<P> = args.last("move")?;
    engine.play(color, mv).map_err(|cause| Failure::fixed("illegal move", cause))
}

pub fn legal_moves<P: Player>(engine: &Engine<P>) -> Result<Vec<String>, Failure> {
    let count = engine.record().position().move_count();
    if count > MAX_LISTED_MOVES {
        return Err(Failure::new(format!(
            "too many moves to list: {count}; the limit is {MAX_LISTED_MOVES}"
        )));
    }
    Ok(engine.record().legal_moves())
}

pub fn to_move<P: Player>(
    engine: &mut Engine<P>,
    args: Args<'_>,
    reply: &mut Reply<'_>,
) -> Outcome {
    args.end().map(|()| reply.line(engine.record().position().to_move()))
}

fn showboard<P: Player>(engine: &mut Engine<P>, args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    args.end()?;
    let position = engine.record().position();
    reply.line(format_args!("\n{}", engine.record().picture()));
    match engine.record().outcome() {
        Some(_) => reply.line(standing(engine.record())),
        None => reply.line(format_args!("To move: {}", position.to_move())),
    }
    Ok(())
}

/// How the game stands, as a sentence.
pub fn standing<G: Game>(record: &Record<G>) -> String {
    let by = record.position().margin().map(|margin| format!(" by {margin}")).unwrap_or_default();
    match record.outcome() {
        Some(game::Outcome::Win(Color::Black)) => format!("Black wins{by}."),
        Some(game::Outcome::Win(Color::White)) => format!("White wins{by}."),
        Some(game::Outcome::Draw) => "The game is a draw.".to_owned(),
        None => "The game is not over.".to_owned(),
    }
}

fn final_score<P: Player>(
    engine: &mut Engine<P>,
    args: Args<'_>,
    reply: &mut Reply<'_>,
) -> Outcome {
    args.end()?;
    let unfinished = || Failure::fixed("cannot score", "the game is not over");
    engine.record().result().map(|result| reply.line(result)).ok_or_else(unfinished)
}
