//! GNU Go's own commands, as far as Kigo sends them.

use common::Color;
use common::go::{Move, Point, Points, life};
use common::protocol::{Args, Command, Failure, Reply};

use super::Outcome;
use crate::engine::Engine;
use crate::search::{MoveSet, Watch};

/// The most moves in a hint.
const TOP_MOVES: usize = 10;

pub const COMMANDS: &[Command<Engine>] = &[
    Command {
        usage: "level 1..10",
        summary: "sets the strength, as --level does",
        run: |engine, args, _| args.last("level").map(|level| engine.settings().level = level),
    },
    Command {
        usage: "top_moves_black",
        summary: "searches, and lists Black's best points, each with its win rate in percent",
        run: |engine, args, reply| top_moves(engine, args, reply, Color::Black),
    },
    Command {
        usage: "top_moves_white",
        summary: "the same for White",
        run: |engine, args, reply| top_moves(engine, args, reply, Color::White),
    },
    Command {
        usage: "estimate_score",
        summary: "searches, and gives the lead, with White's a standard deviation higher and lower",
        run: estimate_score,
    },
    Command {
        usage: "get_handicap",
        summary: "the number of handicap stones",
        run: |engine, args, reply| args.end().map(|()| reply.line(engine.game().handicap())),
    },
    Command {
        usage: "move_history",
        summary: "the moves, one on each line, the last first",
        run: |engine, args, reply| {
            args.end()?;
            for (color, mv) in engine.game().moves().rev() {
                reply.line(format_args!("{color} {}", mv.to_string().to_uppercase()));
            }
            Ok(())
        },
    },
    Command {
        usage: "all_legal COLOUR",
        summary: "the points where that side may play",
        run: |engine, args, reply| {
            let (legal, _) = engine.game().legal_and_ko_points(args.last("colour")?);
            list(engine, legal, reply);
            Ok(())
        },
    },
    Command {
        usage: "findlib VERTEX",
        summary: "the liberties of the chain there",
        run: |engine, args, reply| {
            let (point, board) = (read_point(engine, args)?, engine.game().board());
            let color = board.at(point).ok_or_else(|| Failure::new("vertex must not be empty"))?;
            let chain = Points::from(point).flood(board.stones(color));
            list(engine, chain.adjacent() & board.empties(), reply);
            Ok(())
        },
    },
    Command {
        usage: "final_status VERTEX",
        summary: "alive, dead or seki, or else black_territory, white_territory or dame",
        run: final_status,
    },
];

fn top_moves(engine: &mut Engine, args: Args<'_>, reply: &mut Reply<'_>, color: Color) -> Outcome {
    args.end()?;
    let (turn, all) = (engine.game().to_move(), MoveSet::all(engine.game()));
    engine.set_to_move(color);
    let findings = engine.study(reply.stop_on_interrupt(), &mut Watch::none());
    let candidates = findings.candidates(all);
    // GNU Go lists no point where it would pass, and none with a value of zero.
    let good = candidates.iter().take_while(|c| c.mv != Move::Pass && c.visits > 0);
    let worded = good.flat_map(|candidate| {
        let value = (100.0 * candidate.win_rate).max(0.01);
        findings.twins(candidate.mv).into_iter().map(move |(mv, _)| format!("{mv} {value:.2}"))
    });
    reply.words(worded.take(TOP_MOVES));
    engine.set_to_move(turn);
    Ok(())
}

fn estimate_score(engine: &mut Engine, args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    args.end()?;
    let sign = engine.game().to_move().white_sign();
    let found = engine.study(reply.stop_on_interrupt(), &mut Watch::none()).overall();
    let (lead, doubt) = (sign * found.lead, found.score_deviation);
    let (leader, upper, lower) = (if lead > 0.0 { 'W' } else { 'B' }, lead + doubt, lead - doubt);
    reply.line(format_args!(
        "{leader}+{:.1} (upper bound: {upper:.1}, lower: {lower:.1})",
        lead.abs()
    ));
    Ok(())
}

fn final_status(engine: &mut Engine, args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    let point = read_point(engine, args)?;
    let (dead, mut cleared) = (super::scoring::removed(engine), *engine.game().board());
    cleared.remove(dead);
    let areas = life::areas(&cleared);
    reply.line(match cleared.at(point) {
        _ if dead.contains(point) => "dead",
        Some(_) if life::seki(&cleared).contains(point) => "seki",
        Some(_) => "alive",
        None if areas[Color::Black].contains(point) => "black_territory",
        None if areas[Color::White].contains(point) => "white_territory",
        None => "dame",
    });
    Ok(())
}

fn read_point(engine: &Engine, args: Args<'_>) -> Result<Point, Failure> {
    let point = args.last("vertex")?;
    let on_board = Points::all(engine.game().size()).contains(point);
    on_board.then_some(point).ok_or_else(|| Failure::syntax(format!("{point} is off the board")))
}

fn list(engine: &Engine, points: Points, reply: &mut Reply<'_>) {
    reply.words(engine.game().size().points().filter(|&point| points.contains(point)));
}
