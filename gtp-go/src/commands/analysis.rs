//! Streaming analysis, in Leela Zero's words and in KataGo's.

use std::fmt::{self, Write};
use std::time::Duration;

use common::Color;
use common::go::{Game, Move, Points};
use common::protocol::{Args, Command, Failure, Reply};

use super::Outcome;
use crate::engine::{Engine, Request};
use crate::net::Symmetry;
use crate::search::{Ban, Candidate, Findings, MoveSet, Watch};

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
        run: |engine, args, reply| genmove(engine, args, reply, Dialect::Leela),
    },
    Command {
        usage: "kata-genmove_analyze [COLOUR] [CENTISECONDS] [KEY VALUE]...",
        summary: "genmove with the reports of kata-analyze; ends with `play VERTEX`",
        run: |engine, args, reply| genmove(engine, args, reply, Dialect::Kata),
    },
];

/// The keys that switch a part of a report on.
const SWITCHES: [&str; 7] = [
    "rootInfo",
    "ownership",
    "ownershipStdev",
    "movesOwnership",
    "movesOwnershipStdev",
    "pvVisits",
    "pvEdgeVisits",
];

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
    least_moves: usize,
    most_moves: usize,
    bans: Vec<Ban>,
    /// The moves that the bans leave at the root.
    shown: MoveSet,
    switches: Vec<&'static str>,
}

fn analyze(
    engine: &mut Engine,
    args: Args<'_>,
    reply: &mut Reply<'_>,
    dialect: Dialect,
) -> Outcome {
    let query = Query::read(args, engine.game(), dialect)?;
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
) -> Outcome {
    let query = Query::read(args, engine.game(), dialect)?;
    super::play::check_room(engine, 1)?;
    let (request, stop) =
        (Request { bans: &query.bans, ..Request::default() }, reply.stop_on_interrupt());
    reply.stream("");
    let mut show = |findings: Findings<'_>| reply.stream(query.report(findings));
    let decision =
        engine.generate(query.color, request, stop, &mut Watch::new(query.interval, &mut show));
    reply.line(format_args!("play {decision}"));
    Ok(())
}

impl Query {
    fn read(mut args: Args<'_>, game: &Game, dialect: Dialect) -> Result<Query, Failure> {
        let color = args.next_if_parsed().unwrap_or(game.to_move());
        let mut centiseconds: f64 = args.next_if_parsed().unwrap_or(0.0);
        let (mut least_moves, mut most_moves) = (1, usize::MAX);
        let (mut bans, mut switches) = (Vec::new(), Vec::new());
        let mut allowances: Vec<Ban> = Vec::new();
        while let Some(key) = args.word() {
            match key {
                "interval" => centiseconds = args.required("interval")?,
                "minmoves" => least_moves = args.required::<usize>("number of moves")?.max(1),
                "maxmoves" => most_moves = args.required("number of moves")?,
                "avoid" => bans.push(read_ban(&mut args, game)?),
                "allow" => {
                    // Several for one side and depth add up.
                    let allowed = read_ban(&mut args, game)?;
                    let same = |ban: &Ban| (ban.color, ban.depth) == (allowed.color, allowed.depth);
                    let earlier =
                        allowances.iter().position(same).map(|at| allowances.remove(at).moves);
                    let moves = earlier.unwrap_or(MoveSet::all(game)).without(allowed.moves);
                    allowances.push(Ban { moves, ..allowed });
                }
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
        bans.extend(allowances);
        let shown = MoveSet::all(game).unbanned(&bans, color, 0);
        Ok(Query { dialect, color, interval, least_moves, most_moves, bans, shown, switches })
    }

    fn wants(&self, switch: &str) -> bool {
        self.switches.contains(&switch)
    }

    /// One line with all the candidates.
    fn report(&self, findings: Findings<'_>) -> String {
        let mut line = String::new();
        self.write(&mut line, findings).expect("writing to a string cannot fail");
        line.trim_start().to_owned()
    }

    fn write(&self, line: &mut String, findings: Findings<'_>) -> fmt::Result {
        let (mut listed, mut order) = (Points::NONE, 0);
        for candidate in findings.candidates(self.shown) {
            for (twin, symmetry) in findings.twins(candidate.mv) {
                let wanted =
                    order < self.most_moves && (candidate.visits > 0 || order < self.least_moves);
                if wanted && twin.point().is_none_or(|point| !listed.contains(point)) {
                    write!(line, " info move {twin} visits {}", candidate.visits)?;
                    self.write_values(line, &candidate)?;
                    if twin != candidate.mv && self.dialect == Dialect::Kata {
                        write!(line, " isSymmetryOf {}", candidate.mv)?;
                    }
                    write!(line, " order {order}")?;
                    self.write_line(line, findings, candidate.mv, symmetry)?;
                    listed |= twin.point().into_iter().collect();
                    order += 1;
                }
            }
        }
        if self.wants("rootInfo") {
            write!(line, " rootInfo visits {}", findings.visits())?;
            write_results(line, &findings.overall())?;
        }
        self.write_ownership(
            line,
            findings,
            ["ownership", "ownershipStdev"],
            None,
            Symmetry::ALL[0],
        )
    }

    fn write_values(&self, line: &mut String, candidate: &Candidate) -> fmt::Result {
        let &Candidate { visits, prior, win_rate, utility, doubt, .. } = candidate;
        // A utility's range is twice a win rate's.
        let lcb = if visits == 0 { 0.0 } else { (win_rate - doubt / 2.0).max(0.0) };
        if self.dialect == Dialect::Leela {
            let [win_rate, prior, lcb] = [win_rate, prior, lcb].map(|x| (x * 1e4).round());
            return write!(line, " winrate {win_rate} prior {prior} lcb {lcb}");
        }
        write_results(line, candidate)?;
        write!(line, " prior {prior:.6} lcb {lcb:.6} utilityLcb {:.6}", utility - doubt)
    }

    fn write_line(
        &self,
        line: &mut String,
        findings: Findings<'_>,
        mv: Move,
        symmetry: Symmetry,
    ) -> fmt::Result {
        let moves = findings.line(mv);
        write!(line, " pv")?;
        moves.iter().try_for_each(|&(mv, _)| {
            write!(line, " {}", symmetry.move_image(findings.size(), mv))
        })?;
        for switch in ["pvVisits", "pvEdgeVisits"].into_iter().filter(|switch| self.wants(switch)) {
            write!(line, " {switch}")?;
            moves.iter().try_for_each(|(_, visits)| write!(line, " {visits}"))?;
        }
        self.write_ownership(
            line,
            findings,
            ["movesOwnership", "movesOwnershipStdev"],
            Some(mv),
            symmetry,
        )
    }

    fn write_ownership(
        &self,
        line: &mut String,
        findings: Findings<'_>,
        switches: [&str; 2],
        mv: Option<Move>,
        symmetry: Symmetry,
    ) -> fmt::Result {
        if !switches.iter().any(|switch| self.wants(switch)) {
            return Ok(());
        }
        let ownership = findings.ownership(mv);
        let boards = [(ownership.means, self.color.white_sign()), (ownership.deviations, 1.0)];
        for (switch, (values, sign)) in
            switches.into_iter().zip(boards).filter(|(s, _)| self.wants(s))
        {
            write!(line, " {switch}")?;
            let values = symmetry.apply(findings.size(), &values);
            values.iter().try_for_each(|value| write!(line, " {:.4}", value * sign))?;
        }
        Ok(())
    }
}

fn write_results(line: &mut String, candidate: &Candidate) -> fmt::Result {
    let Candidate { utility, win_rate, lead, score, score_deviation, .. } = candidate;
    write!(line, " utility {utility:.6} winrate {win_rate:.6} scoreMean {lead:.3}")?;
    write!(line, " scoreStdev {score_deviation:.3} scoreLead {lead:.3} scoreSelfplay {score:.3}")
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
