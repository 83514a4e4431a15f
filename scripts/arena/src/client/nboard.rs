//! NBoard's protocol. Each request carries the whole game, so there is nothing to keep in step.

use std::time::Duration;

use common::clock::TimeControl;
use common::model::Table;

use super::process::{Heard, Process};
use super::{Engine, Fault, Request, expected_line, is_move};

/// The first words of the lines that an engine may send at any time.
const REMARKS: [&str; 6] = ["status", "set", "nodestats", "search", "book", "pong"];

pub struct NBoard {
    process: Process,
    pings: u64,
}

impl NBoard {
    pub fn new(mut process: Process, depth: u32) -> NBoard {
        process.send("nboard 2");
        process.send(&format!("set depth {depth}"));
        NBoard { process, pings: 0 }
    }

    /// Waits until the engine has dealt with all that was sent, whatever else it prints.
    fn synchronise(&mut self) -> Result<(), Fault> {
        self.pings += 1;
        self.process.send(&format!("ping {}", self.pings));
        let pong = format!("pong {}", self.pings);
        self.process.listen(None, expected_line(&pong), |line| {
            if line.split_whitespace().eq(pong.split(' ')) { Heard::Reply(()) } else { other(line) }
        })
    }
}

/// A line that is not the awaited one.
fn other<T>(line: &str) -> Heard<T> {
    let is_known = line.split(' ').next().is_some_and(|word| REMARKS.contains(&word));
    if is_known || line.is_empty() { Heard::Remark } else { Heard::Noise }
}

impl Engine for NBoard {
    fn greet(&mut self, _: &dyn Table) -> Result<(), Fault> {
        self.synchronise()
    }

    fn new_game(&mut self, _: &dyn Table, _: TimeControl) -> Result<(), Fault> {
        self.synchronise()
    }

    fn generate(
        &mut self,
        table: &dyn Table,
        request: Request,
    ) -> Result<(String, Duration), Fault> {
        // The moves carry no times, so the game's time is what the engine has left. GGF has no
        // periods: the time is cut to one move's share of one.
        let time = request
            .clock
            .reading()
            .map(|(left, due)| format!("TI[{:.3}]", (left / due.max(1)).as_secs_f64().max(0.001)));
        let square =
            |text: String| if text == "pass" { "PA".to_owned() } else { text.to_uppercase() };
        let mut start = table.fork();
        start.truncate(0);
        // A pass that is forced at the start has been made already.
        let (board, made) = (start.position().replace('X', "*"), start.moves().len());
        let moves: String = table
            .moves()
            .into_iter()
            .skip(made)
            .map(|mv| format!("{}[{}]", mv.seat.in_results(), square(mv.text)))
            .collect();
        self.process.send(&format!(
            "set game (;GM[Othello]PC[arena]{}TY[8]BO[8 {board}]{moves};)",
            time.unwrap_or_default()
        ));
        self.synchronise()?;

        self.process.send("go");
        // Edax puts spaces where the protocol has slashes.
        let first =
            |text: &str| text.trim_start().split(['/', ' ']).next().unwrap_or("").to_owned();
        let sift = |line: &str| match line.strip_prefix("===") {
            Some(answer) => Heard::Reply(first(answer)),
            None if is_move(table, &first(line.trim_start_matches('='))) => Heard::Misshapen,
            None => other(line),
        };
        let mv = self.process.listen(request.time_limit(), expected_line("=== F5"), sift)?;
        Ok((mv, self.process.waited()))
    }
}
