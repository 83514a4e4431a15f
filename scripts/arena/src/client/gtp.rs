//! GTP and the text protocol, in the form that all known engines accept: no ids, colours in lower
//! case, no forced passes in Reversi, and no extension that the engine does not list.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use common::clock::TimeControl;
use common::model::{Played, Table};

use super::process::Process;
use super::{Engine, Fault, Request};

pub struct Gtp {
    process: Process,
    /// Empty until the first game.
    commands: HashSet<String>,
    /// Whether it reads fractions of a second, which GTP itself does not have.
    reads_fractions: bool,
    /// Whether it was told this game's byo-yomi or Fischer clock as such.
    knows_overtime: bool,
    /// The moves that the engine has been told or has made, but for the one below.
    known: Vec<Played>,
    /// It has made the next move itself, perhaps in a spelling of its own.
    has_moved: bool,
}

impl Gtp {
    pub fn new(process: Process) -> Gtp {
        Gtp {
            process,
            commands: HashSet::new(),
            reads_fractions: false,
            knows_overtime: false,
            known: Vec::new(),
            has_moved: false,
        }
    }

    /// The text of a reply, as `Err` if it is a refusal. Lines before the reply are skipped.
    fn exchange(
        &mut self,
        command: &str,
        flag: Option<Instant>,
    ) -> Result<Result<String, String>, Fault> {
        self.process.send(command);
        let mut reply = String::new();
        while !reply.starts_with(['=', '?']) {
            reply = self.process.line(flag)?;
        }
        while let line = self.process.line(flag)?
            && !line.is_empty()
        {
            reply.extend(["\n", &line]);
        }
        let text = reply[1..].trim().to_owned();
        Ok(if reply.starts_with('=') { Ok(text) } else { Err(text) })
    }

    fn ask(&mut self, command: &str, flag: Option<Instant>) -> Result<String, Fault> {
        self.exchange(command, flag)?.map_err(|text| Fault::Refused(command.to_owned(), text))
    }

    fn ask_if_listed(&mut self, command: &str) -> Result<Option<String>, Fault> {
        let is_listed = command.split(' ').next().is_some_and(|name| self.commands.contains(name));
        Ok(if is_listed { self.exchange(command, None)?.ok() } else { None })
    }

    fn clear(&mut self, table: &dyn Table) -> Result<(), Fault> {
        (self.known, self.has_moved) = (Vec::new(), false);
        for setup in table.setup() {
            if setup.is_optional {
                self.ask_if_listed(&setup.command)?;
            } else {
                self.ask(&setup.command, None)?;
            }
        }
        Ok(())
    }

    /// Tells the engine the moves that it has missed, starting again if some were taken back.
    fn catch_up(&mut self, table: &dyn Table) -> Result<(), Fault> {
        let moves = table.moves();
        let own = usize::from(std::mem::take(&mut self.has_moved));
        if moves.starts_with(&self.known) && moves.len() >= self.known.len() + own {
            self.known = moves[..self.known.len() + own].to_vec();
        } else {
            self.clear(table)?;
        }
        for mv in moves[self.known.len()..].iter().filter(|mv| !mv.is_silent) {
            self.ask(&format!("play {} {}", mv.seat, mv.text), None)?;
        }
        self.known = moves;
        Ok(())
    }

    /// GTP has only Canadian time. Without an extension, other overtimes are periods of one move.
    fn set_clock(&mut self, control: TimeControl) -> Result<(), Fault> {
        let pair = |main, period| format!("{} {}", self.seconds(main), self.seconds(period));
        let (plain, extended) = match control {
            TimeControl::Unlimited => return Ok(()),
            TimeControl::Absolute(main) => (format!("{} 0", pair(main, Duration::ZERO)), None),
            TimeControl::Canadian { main, period, moves } => {
                (format!("{} {moves}", pair(main, period)), None)
            }
            TimeControl::ByoYomi { main, period, periods } => (
                format!("{} 1", pair(main, period)),
                Some(format!("kgs-time_settings byoyomi {} {periods}", pair(main, period))),
            ),
            TimeControl::Fischer { main, increment }
            | TimeControl::FischerCapped { main, increment, .. } => (
                format!("{} 1", pair(main.saturating_sub(increment), increment)),
                Some(format!("kata-time_settings fischer {}", pair(main, increment))),
            ),
        };
        self.knows_overtime = self.ask_if_listed(&extended.unwrap_or_default())?.is_some();
        if !self.knows_overtime {
            self.ask_if_listed(&format!("time_settings {plain}"))?;
        }
        Ok(())
    }

    fn seconds(&self, time: Duration) -> String {
        if self.reads_fractions {
            format!("{:.3}", time.as_secs_f64())
        } else {
            time.as_secs().to_string()
        }
    }
}

impl Engine for Gtp {
    fn new_game(&mut self, table: &dyn Table, control: TimeControl) -> Result<(), Fault> {
        if self.commands.is_empty() {
            let listed = self.exchange("list_commands", None)?.unwrap_or_default();
            self.commands =
                listed.split_whitespace().chain(["list_commands"]).map(str::to_owned).collect();
            self.reads_fractions = self.commands.contains("kata-time_settings");
        }
        self.clear(table)?;
        self.set_clock(control)
    }

    fn generate(
        &mut self,
        table: &dyn Table,
        request: Request,
    ) -> Result<(String, Duration), Fault> {
        self.catch_up(table)?;
        let color = request.seat;
        if let Some(reading) = request.clock.reading() {
            let (left, due) = match (request.control, reading) {
                (TimeControl::ByoYomi { .. }, (left, 1..)) if self.knows_overtime => {
                    (left, request.clock.spare_periods() + 1)
                }
                _ if self.knows_overtime => reading,
                (TimeControl::Fischer { increment, .. }, (left, _)) if left > increment => {
                    (left - increment, 0)
                }
                (TimeControl::Fischer { .. }, (left, _)) => (left, 1),
                _ => reading,
            };
            self.ask_if_listed(&format!("time_left {color} {} {due}", self.seconds(left)))?;
        }
        let clean_up = Some("kgs-genmove_cleanup")
            .filter(|&name| request.clean_up && self.commands.contains(name));
        let mv =
            self.ask(&format!("{} {color}", clean_up.unwrap_or("genmove")), request.deadline())?;
        self.has_moved = true;
        Ok((mv, self.process.waited()))
    }

    fn query(&mut self, table: &dyn Table, command: &str) -> Result<Option<String>, Fault> {
        self.catch_up(table)?;
        self.ask_if_listed(command)
    }
}
