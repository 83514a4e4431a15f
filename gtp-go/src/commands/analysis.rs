//! Streaming analysis, in Leela Zero's words and in KataGo's.

use std::fmt::{self, Write};
use std::time::Duration;

use common::Color;
use common::go::{Game, Move, Points};
use common::protocol::{Args, Command, Failure, Reply};

use super::Outcome;
use super::play::Ending;
use crate::engine::{Engine, Request};
use crate::search::{
    Analysis, Ban, Findings, MoveAnalysis, MoveLists, MoveSet, Owners, Values, Wanted,
    WantedOwners, Watch,
};

pub const COMMANDS: &[Command<Engine>] = &[
    Command {
        usage: "lz-analyze [COLOUR] [CENTISECONDS] [KEY VALUE]...",
        summary: "reports on the search until any input; keys: interval, minmoves, maxmoves, avoid, allow",
        run: |engine, args, reply| analyze(engine, args, reply, Dialect::Leela),
    },
    Command {
        usage: "kata-analyze [COLOUR] [CENTISECONDS] [KEY VALUE]...",
        summary: "the same with scores, and further keys such as ownership and rootInfo",
        run: |engine, args, reply| analyze(engine, args, reply, Dialect::Kata),
    },
    Command {
        usage: "lz-genmove_analyze [COLOUR] [CENTISECONDS] [KEY VALUE]...",
        summary: "genmove with the reports of lz-analyze; ends with `play VERTEX`",
        run: |engine, args, reply| genmove(engine, args, reply, Dialect::Leela, Ending::Made),
    },
    Command {
        usage: "kata-genmove_analyze [COLOUR] [CENTISECONDS] [KEY VALUE]...",
        summary: "genmove with the reports of kata-analyze; ends with `play VERTEX`",
        run: |engine, args, reply| genmove(engine, args, reply, Dialect::Kata, Ending::Made),
    },
    Command {
        usage: "kata-search_analyze [COLOUR] [CENTISECONDS] [KEY VALUE]...",
        summary: "the same, but does not make the move",
        run: |engine, args, reply| genmove(engine, args, reply, Dialect::Kata, Ending::Proposed),
    },
    Command {
        usage: "kata-search_analyze_cancellable [COLOUR] [CENTISECONDS] [KEY VALUE]...",
        summary: "as kata-search_analyze, but ends with `play cancelled` if any input comes first",
        run: |engine, args, reply| genmove(engine, args, reply, Dialect::Kata, Ending::Cancellable),
    },
];

/// The keys that switch a part of a report on.
const SWITCHES: [&str; 8] = [
    "rootInfo",
    "ownership",
    "ownershipStdev",
    "movesOwnership",
    "movesOwnershipStdev",
    "pvVisits",
    "pvEdgeVisits",
    "noResultValue",
];

/// Those of them that also head the boards of means and of deviations.
const ROOT_OWNERS: [&str; 2] = ["ownership", "ownershipStdev"];
const MOVE_OWNERS: [&str; 2] = ["movesOwnership", "movesOwnershipStdev"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Leela,
    Kata,
}

/// What a client has asked for.
struct Query {
    dialect: Dialect,
    color: Color,
    interval: Duration,
    bans: Vec<Ban>,
    wanted: Wanted,
    switches: Vec<&'static str>,
}

fn analyze(
    engine: &mut Engine,
    args: Args<'_>,
    reply: &mut Reply<'_>,
    dialect: Dialect,
) -> Outcome {
    let query = Query::read(args, engine, dialect)?;
    let (stop, mut reported) = (reply.stop_on_input(), false);
    reply.stream("");
    let mut show = |findings: Findings<'_>| {
        reply.stream(query.report(findings));
        reported = true;
    };
    let findings =
        engine.analyse(query.color, &query.bans, stop, &mut Watch::new(query.interval, &mut show));
    if !reported {
        reply.stream(query.report(findings));
    }
    Ok(())
}

fn genmove(
    engine: &mut Engine,
    args: Args<'_>,
    reply: &mut Reply<'_>,
    dialect: Dialect,
    ending: Ending,
) -> Outcome {
    let query = Query::read(args, engine, dialect)?;
    super::play::check_room(engine, 1)?;
    let (request, stop) = (Request { bans: &query.bans, ..Request::default() }, ending.stop(reply));
    reply.stream("");
    let mut show = |findings: Findings<'_>| reply.stream(query.report(findings));
    let decision = ending.decide(
        engine,
        query.color,
        request,
        stop,
        &mut Watch::new(query.interval, &mut show),
    );
    reply.line(format_args!("play {decision}"));
    Ok(())
}

impl Query {
    fn read(mut args: Args<'_>, engine: &Engine, dialect: Dialect) -> Result<Query, Failure> {
        let game = engine.game();
        let color = args.next_if_parsed().unwrap_or(game.to_move());
        let mut centiseconds: f64 = args.next_if_parsed().unwrap_or(0.0);
        let (mut least_moves, mut most_moves) = (1, usize::MAX);
        let (mut lists, mut switches) = (MoveLists::default(), Vec::new());
        while let Some(key) = args.word() {
            match key {
                "interval" => centiseconds = args.required("interval")?,
                "minmoves" => least_moves = args.required::<usize>("number of moves")?.max(1),
                "maxmoves" => most_moves = args.required("number of moves")?,
                "avoid" => lists.avoid(read_ban(&mut args, game)?),
                "allow" => lists.allow(read_ban(&mut args, game)?),
                _ => {
                    let known = SWITCHES
                        .into_iter()
                        .find(|&switch| switch == key && dialect == Dialect::Kata);
                    let switch = known
                        .ok_or_else(|| Failure::syntax(format!("unexpected argument {key:.40}")))?;
                    switches.retain(|&other| other != switch);
                    switches.extend(args.required::<bool>(switch)?.then_some(switch));
                }
            }
        }
        let interval = match centiseconds {
            0.0 => Duration::MAX,
            0.0.. => {
                Duration::try_from_secs_f64(centiseconds.max(1.0) / 100.0).unwrap_or(Duration::MAX)
            }
            _ => return Err(Failure::syntax(format!("bad interval {centiseconds}"))),
        };
        let bans = lists.into_bans(game);
        let owners = |[means, deviations]: [&str; 2]| WantedOwners {
            means: switches.contains(&means),
            deviations: switches.contains(&deviations),
        };
        let wanted = Wanted {
            moves: MoveSet::all(game).unbanned(&bans, color, 0),
            least_moves,
            most_moves,
            line_length: engine.preferences().line_length,
            view: engine.preferences().view,
            root_owners: owners(ROOT_OWNERS),
            move_owners: owners(MOVE_OWNERS),
        };
        Ok(Query { dialect, color, interval, bans, wanted, switches })
    }

    fn wants(&self, switch: &str) -> bool {
        self.switches.contains(&switch)
    }

    /// One line with all the candidates.
    fn report(&self, findings: Findings<'_>) -> String {
        let mut line = String::new();
        self.write(&mut line, &Analysis::new(findings, &self.wanted))
            .expect("writing to a string cannot fail");
        line.trim_start().to_owned()
    }

    fn write(&self, line: &mut String, analysis: &Analysis) -> fmt::Result {
        for (order, info) in analysis.moves.iter().enumerate() {
            write!(line, " info move {} visits {}", info.mv, info.values.visits)?;
            self.write_move_values(line, info)?;
            write!(line, " order {order} pv")?;
            info.line.iter().try_for_each(|(mv, _)| write!(line, " {mv}"))?;
            for switch in ["pvVisits", "pvEdgeVisits"].into_iter().filter(|key| self.wants(key)) {
                write!(line, " {switch}")?;
                info.line.iter().try_for_each(|(_, visits)| write!(line, " {visits}"))?;
            }
            write_owners(line, MOVE_OWNERS, &info.owners)?;
        }
        if self.wants("rootInfo") {
            write!(line, " rootInfo visits {}", analysis.root.visits)?;
            write_values(line, &analysis.root)?;
        }
        write_owners(line, ROOT_OWNERS, &analysis.owners)
    }

    fn write_move_values(&self, line: &mut String, info: &MoveAnalysis) -> fmt::Result {
        let &MoveAnalysis { prior, values, cautious_win_rate: lcb, cautious_utility, .. } = info;
        if self.dialect == Dialect::Leela {
            let [win_rate, prior, lcb] = [values.win_rate, prior, lcb].map(|x| (x * 1e4).round());
            return write!(line, " winrate {win_rate} prior {prior} lcb {lcb}");
        }
        write_values(line, &values)?;
        if self.wants("noResultValue") {
            write!(line, " noResultValue {:.6}", values.no_result)?;
        }
        write!(line, " prior {prior:.6} lcb {lcb:.6} utilityLcb {cautious_utility:.6}")?;
        info.twin_of.map_or(Ok(()), |searched| write!(line, " isSymmetryOf {searched}"))
    }
}

fn write_values(line: &mut String, values: &Values) -> fmt::Result {
    let Values { utility, win_rate, lead, score, score_deviation, .. } = values;
    write!(line, " utility {utility:.6} winrate {win_rate:.6} scoreMean {lead:.3}")?;
    write!(line, " scoreStdev {score_deviation:.3} scoreLead {lead:.3} scoreSelfplay {score:.3}")
}

fn write_owners(line: &mut String, keys: [&str; 2], owners: &Owners) -> fmt::Result {
    for (key, board) in keys.into_iter().zip([&owners.means, &owners.deviations]) {
        if let Some(values) = board {
            write!(line, " {key}")?;
            values.iter().try_for_each(|value| write!(line, " {value:.4}"))?;
        }
    }
    Ok(())
}

/// Reads `COLOUR VERTEX,VERTEX,... DEPTH`.
fn read_ban(args: &mut Args<'_>, game: &Game) -> Result<Ban, Failure> {
    let (color, list): (Color, String) =
        (args.required("colour")?, args.required("list of moves")?);
    let mut moves = MoveSet { points: Points::NONE, pass: false };
    for word in
        list.split(',').filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("resign"))
    {
        let bad =
            |cause: &dyn fmt::Display| Failure::syntax(format!("bad vertex {word:.40}: {cause}"));
        match word.parse().map_err(|cause| bad(&cause))? {
            mv if !MoveSet::all(game).contains(mv) => return Err(bad(&"it is off the board")),
            Move::Play(point) => moves.points |= point.into(),
            Move::Pass => moves.pass = true,
        }
    }
    Ok(Ban { color, moves, depth: args.required("depth")? })
}
