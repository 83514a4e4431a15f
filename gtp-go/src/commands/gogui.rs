//! GoGui's analyze commands and live graphics.

use std::io::{self, Write};
use std::time::Duration;

use common::Color;
use common::go::Points;
use common::protocol::{Args, Command, Reply};

use super::Outcome;
use crate::engine::Engine;
use crate::review::Standing;
use crate::search::{Candidate, Findings, MoveSet, Watch};

const MENU: &str = "\
gfx/Candidate moves/boyi-candidates
gfx/Main line/boyi-main_line
dboard/Ownership/boyi-ownership
gfx/Analyze until interrupted/boyi-analyze
plist/Dead stones/final_status_list dead
plist/Stones in seki/final_status_list seki
string/Final score/final_score
param/Settings/boyi-param
none/Clear cache/clear_cache";

const LIVE_INTERVAL: Duration = Duration::from_millis(300);
const CANDIDATES: usize = 8;
const LINE_MOVES: usize = 12;

pub const COMMANDS: &[Command<Engine>] = &[
    Command {
        usage: "gogui-analyze_commands",
        summary: "GoGui's menu; from now on searches are drawn on its board, through standard error",
        run: |engine, args, reply| {
            args.end()?;
            engine.settings().live_graphics.get_or_insert(true);
            reply.line(MENU);
            Ok(())
        },
    },
    Command {
        usage: "boyi-candidates",
        summary: "searches, and draws the best moves with the mover's win rate",
        run: |engine, args, reply| study(engine, args, reply, draw_candidates),
    },
    Command {
        usage: "boyi-main_line",
        summary: "searches, and draws the expected moves",
        run: |engine, args, reply| study(engine, args, reply, draw_line),
    },
    Command {
        usage: "boyi-ownership",
        summary: "searches, and gives each point's owner from 1 for Black to -1 for White",
        run: |engine, args, reply| study(engine, args, reply, ownership_rows),
    },
    Command {
        usage: "boyi-analyze",
        summary: "as boyi-candidates with ownership, but searches until any input",
        run: |engine, args, reply| {
            let (color, stop) = (engine.game().to_move(), reply.stop_on_input());
            args.end()?;
            reply.line(live(engine, color, |engine, watch| {
                draw_all(engine.analyse(color, &[], stop, watch), color)
            }));
            Ok(())
        },
    },
];

/// Runs a search for `color`, and draws it on the way if live graphics are on.
pub fn live<T>(
    engine: &mut Engine,
    color: Color,
    search: impl FnOnce(&mut Engine, &mut Watch<'_>) -> T,
) -> T {
    if engine.settings().live_graphics != Some(true) {
        return search(engine, &mut Watch::none());
    }
    // Without a reader, the pictures are simply not seen.
    let send = |text: String| drop(io::stderr().write_all(text.as_bytes()));
    let mut show =
        |findings: Findings<'_>| send(format!("gogui-gfx:\n{}\n", draw_all(findings, color)));
    let result = search(engine, &mut Watch::new(LIVE_INTERVAL, &mut show));
    send("gogui-gfx: CLEAR\n".to_owned());
    result
}

fn study(
    engine: &mut Engine,
    args: Args<'_>,
    reply: &mut Reply<'_>,
    draw: fn(Findings<'_>, Color) -> String,
) -> Outcome {
    let (color, stop) = (engine.game().to_move(), reply.stop_on_interrupt());
    args.end()?;
    reply.line(live(engine, color, |engine, watch| draw(engine.study(stop, watch), color)));
    Ok(())
}

/// The visited moves, best first, and at least one.
fn best_moves(findings: Findings<'_>) -> Vec<Candidate> {
    let mut candidates =
        findings.candidates(MoveSet { points: Points::all(findings.size()), pass: true });
    let least = (candidates[0].visits / 50).max(1);
    candidates
        .truncate(candidates.iter().take_while(|c| c.visits >= least).count().clamp(1, CANDIDATES));
    candidates
}

fn status(findings: Findings<'_>, best: &Candidate, color: Color) -> String {
    format!("TEXT Best {}: {}, {} visits\n", best.mv, Standing::new(best, color), findings.visits())
}

fn draw_candidates(findings: Findings<'_>, color: Color) -> String {
    let candidates = best_moves(findings);
    let mut text = String::new();
    for (rank, candidate) in candidates.iter().enumerate() {
        let shade = if rank == 0 { "#5ad0ff" } else { "#a5e6a0" };
        for point in findings.twins(candidate.mv).iter().filter_map(|(mv, _)| mv.point()) {
            text += &format!(
                "COLOR {shade} {point}\nLABEL {point} {:.0}\n",
                100.0 * candidate.win_rate
            );
        }
    }
    text + &status(findings, &candidates[0], color)
}

fn draw_line(findings: Findings<'_>, color: Color) -> String {
    let best = best_moves(findings)[0];
    let moves = findings.line(best.mv).into_iter().zip(color.by_turns()).take(LINE_MOVES);
    let words: String =
        moves.map(|((mv, _), mover)| format!(" {} {mv}", mover.initial())).collect();
    format!("VAR{words}\n{}", status(findings, &best, color))
}

fn draw_all(findings: Findings<'_>, color: Color) -> String {
    let owners = findings.size().points().zip(findings.ownership(None).means);
    let influence: String =
        owners.map(|(point, owner)| format!(" {point} {:.2}", -owner)).collect();
    format!("INFLUENCE{influence}\n{}", draw_candidates(findings, color))
}

fn ownership_rows(findings: Findings<'_>, _: Color) -> String {
    let row =
        |owners: &[f32]| owners.iter().map(|owner| format!("{:5.2} ", -owner)).collect::<String>();
    findings
        .ownership(None)
        .means
        .chunks(findings.size().width())
        .map(|owners| format!("\n{}", row(owners)))
        .collect()
}
