//! Dead stones and the result.

use common::Color;
use common::go::{Points, life, score};
use common::protocol::{Args, Command, Failure, Reply};

use super::Outcome;
use crate::engine::Engine;

pub const COMMANDS: &[Command<Engine>] = &[
    Command {
        usage: "final_score",
        summary: "the result in points, such as B+1.5",
        run: |engine, args, reply| {
            let dead = args.end().map(|()| removed(engine))?;
            reply.line(score::points(engine.game(), dead));
            Ok(())
        },
    },
    Command {
        usage: "final_score_stones",
        summary: "the area result in stones, as the Chinese rules state it, such as B+0.75",
        run: |engine, args, reply| {
            let dead = args.end().map(|()| removed(engine))?;
            reply.line(score::stones(engine.game(), dead));
            Ok(())
        },
    },
    Command {
        usage: "final_status_list alive|dead|seki",
        summary: "the chains with that status, one on each line",
        run: final_status_list,
    },
];

/// The stones that come off before counting: none under rules that count the board as it stands.
pub fn removed(engine: &mut Engine) -> Points {
    if engine.game().rules.friendly_pass { engine.verdict().dead } else { Points::NONE }
}

fn final_status_list(engine: &mut Engine, args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    let pick: fn(Points, Points, Points) -> Points =
        match args.last::<String>("status")?.to_ascii_lowercase().as_str() {
            "alive" => |living, seki, _| living - seki,
            "seki" => |_, seki, _| seki,
            "dead" => |_, _, dead| dead,
            other => {
                return Err(Failure::syntax(format!("{other:.40} is not alive, dead or seki")));
            }
        };
    let (dead, board) = (removed(engine), *engine.game().board());
    let mut cleared = board;
    cleared.remove(dead);
    let listed = pick(cleared.occupied(), life::seki(&cleared), dead);
    for color in Color::BOTH {
        (board.stones(color) & listed).components().for_each(|chain| reply.words(chain.iter()));
    }
    Ok(())
}
