//! Solving the problem on the board.

use common::protocol::{Command, Failure};

use crate::engine::Engine;

pub const COMMANDS: &[Command<Engine>] = &[Command {
    usage: "boyi-problem COLOUR",
    summary: "the first move in the board's fight, then its result, group, proven and line",
    run: |engine, args, reply| {
        let (color, stop) = (args.last("colour")?, reply.stop_on_interrupt());
        let solution = engine.solve(color, stop).map_err(Failure::new)?;
        let line: Vec<String> = solution.line.iter().map(ToString::to_string).collect();
        reply.line(format_args!(
            "{} result {} group {} proven {} line {}",
            line[0],
            solution.fate,
            solution.stone,
            solution.proven,
            line.join(",")
        ));
        Ok(())
    },
}];
