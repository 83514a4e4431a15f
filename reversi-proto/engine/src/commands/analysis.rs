//! Questions about a position: move counts, hints and proofs.

use std::num::NonZeroUsize;

use common::model::{Playable, perft};
use common::protocol::{Args, Command, Failure, Reply};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::{Outcome, no_move};
use crate::engine::Engine;
use crate::player::{Certainty, Limits, Verdict};
use crate::strategy::Strategy;

/// Longer than any game, and shallow enough for the stack.
const MAX_PERFT_DEPTH: u32 = 200;
/// With more moves than this, a count is refused if it would visit more positions than that.
const WIDE: u64 = 200;
const MAX_WIDE_POSITIONS: u64 = 10_000_000;
/// Any other count is refused if it is expected to visit more than this, which takes hours.
const MAX_POSITIONS: f64 = 1e12;
/// The positions of each level that this expectation rests on.
const SAMPLE: usize = 100;

impl<P: Strategy> Engine<P> {
    pub(super) const ANALYSIS: &'static [Command<Self>] = &[
        Command {
            usage: "perft N",
            summary: "the number of sequences of exactly N moves",
            run: count,
        },
        Command { usage: "hint [N]", summary: "the best N moves, with their scores", run: hint },
        Command { usage: "solve", summary: "the proven outcome and a best move", run: solve },
    ];
}

fn count<P: Strategy>(engine: &mut Engine<P>, args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    let (depth, stop) = (args.last::<u32>("depth")?, reply.stop_on_interrupt());
    if depth > MAX_PERFT_DEPTH {
        return Err(Failure::new(format!("the depth is at most {MAX_PERFT_DEPTH}")));
    }
    // With Nim's largest heaps even two moves would take minutes, between looks at the interrupt.
    let position = engine.record().position();
    let width = position.move_count();
    if width > WIDE && width.saturating_pow(depth.saturating_sub(1)) > MAX_WIDE_POSITIONS {
        return Err(Failure::new(format!("too many sequences to count: there are {width} moves")));
    } else if width <= WIDE && expected_positions(position, depth) > MAX_POSITIONS {
        return Err(Failure::new(format!(
            "too many sequences to count: they pass through over {MAX_POSITIONS:e} positions"
        )));
    }
    let count = perft(position, depth, &|| stop.requested());
    count.map(|count| reply.line(count)).ok_or_else(|| Failure::new("interrupted"))
}

/// How many positions a count would visit. A sample of each level shows how much larger the next is.
fn expected_positions<G: Playable>(start: &G, depth: u32) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut sample, mut level, mut sum) = (vec![start.clone()], 1.0, 0.0);
    for _ in 1..depth {
        let mut successors = Vec::new();
        sample.iter().for_each(|position| position.successors(|_, next| successors.push(next)));
        level *= successors.len() as f64 / sample.len().max(1) as f64;
        sum += level;
        sample = successors.sample(&mut rng, SAMPLE).cloned().collect();
    }
    sum
}

fn hint<P: Strategy>(engine: &mut Engine<P>, mut args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    let lines = args.optional("number of moves")?.map_or(1, NonZeroUsize::get);
    args.end()?;
    let limits = Limits { lines, ..engine.limits(engine.record().position()) };
    for line in engine.analyse(None, limits, reply.stop_on_interrupt(), &mut |_| {}).lines {
        let head = [format!("move {} score {}", line.moves[0], line.score_text())];
        let outcome = line.verdict().map(|outcome| format!("outcome {outcome}"));
        let selectivity = match line.certainty {
            Certainty::Probable(percent) => Some(format!("selectivity {percent}")),
            _ => None,
        };
        let plies = line.plies.map(|plies| format!("plies {plies}"));
        let why = P::explain(engine.record().position(), line.moves[0]);
        let words = head
            .into_iter()
            .chain(outcome)
            .chain(selectivity)
            .chain(plies)
            .chain(why)
            .chain([format!("depth {} pv", line.depth)]);
        reply.words(words.chain(line.moves.iter().map(ToString::to_string)));
    }
    Ok(())
}

fn solve<P: Strategy>(engine: &mut Engine<P>, args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    args.end()?;
    if engine.record().standing().is_some() {
        return Err(no_move(engine));
    } else if engine.record().position().move_count() == 0 {
        // Only a puzzle can be stuck without having ended.
        reply.line("outcome loss");
        return Ok(());
    }
    let stop = reply.stop_on_interrupt();
    let proven = engine.solve(stop).and_then(|line| Some((line.verdict()?, line)));
    let cause = if stop.requested() { "interrupted" } else { "out of time" };
    let (outcome, line) = proven.ok_or_else(|| Failure::new(format!("not solved: {cause}")))?;
    if outcome == Verdict::Loss && engine.record().position().seats() == 1 {
        // A puzzle without a solution has no best move.
        reply.line("outcome loss");
        return Ok(());
    }
    let score = engine.record().position().margin().map(|_| format!("score {}", line.score_text()));
    reply.words(
        [format!("outcome {outcome} move {}", line.moves[0])]
            .into_iter()
            .chain(score)
            .chain(line.plies.map(|plies| format!("plies {plies}"))),
    );
    Ok(())
}
