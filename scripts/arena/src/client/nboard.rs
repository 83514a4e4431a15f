//! NBoard's protocol. Each request carries the whole game, so there is nothing to keep in step.

use std::time::Duration;

use common::clock::TimeControl;
use common::model::Table;

use super::process::Process;
use super::{Engine, Fault, Request};

const START: &str = "BO[8 ---------------------------O*------*O--------------------------- *]";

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
        while !self.process.line(None)?.split_whitespace().eq(["pong", &self.pings.to_string()]) {}
        Ok(())
    }
}

impl Engine for NBoard {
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
        let moves: String = table
            .moves()
            .into_iter()
            .map(|mv| format!("{}[{}]", mv.seat.in_results(), square(mv.text)))
            .collect();
        self.process.send(&format!(
            "set game (;GM[Othello]PC[arena]{}TY[8]{START}{moves};)",
            time.unwrap_or_default()
        ));
        self.synchronise()?;

        self.process.send("go");
        let flag = request.deadline();
        loop {
            // Edax puts spaces where the protocol has slashes.
            if let Some(answer) = self.process.line(flag)?.strip_prefix("===") {
                let mv = answer.trim_start().split(['/', ' ']).next().unwrap_or_default();
                return Ok((mv.to_owned(), self.process.waited()));
            }
        }
    }
}
