//! GTP and the text protocol, in the form that all known engines accept: no ids, colours in lower
//! case, no forced passes in Reversi, and no extension that the engine does not list.

use std::collections::HashSet;
use std::time::Duration;

use common::clock::TimeControl;
use common::model::{Played, Table};

use super::clocks::{ClockWords, Dialect, KNOW_NO_OVERTIME};
use super::process::{Heard, Process};
use super::{Engine, Fault, Request, WORDS, is_move};

/// By these a list of commands is known, if it comes without its `=`.
const USUAL_COMMANDS: [&str; 8] =
    ["genmove", "play", "clear_board", "quit", "name", "version", "list_commands", "undo"];

pub struct Gtp {
    process: Process,
    /// Those that it lists.
    commands: HashSet<String>,
    clock_words: ClockWords,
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
            clock_words: ClockWords { dialect: Dialect::Canadian, has_fractions: false },
            known: Vec::new(),
            has_moved: false,
        }
    }

    /// The text of a reply, as `Err` if it is a refusal. Lines before the reply are skipped, but
    /// one that `is_answer` is not waited after for long.
    fn exchange(
        &mut self,
        command: &str,
        clock: Option<Duration>,
        mut is_answer: impl FnMut(&str) -> bool,
    ) -> Result<Result<String, String>, Fault> {
        self.process.send(command);
        let mut reply = String::new();
        self.process.listen(clock, WORDS.say("expected-gtp"), |line| {
            if reply.is_empty() && !line.starts_with(['=', '?']) {
                return if is_answer(line) { Heard::Misshapen } else { Heard::Noise };
            }
            reply.extend([line, "\n"]);
            if line.is_empty() { Heard::Reply(()) } else { Heard::Misshapen }
        })?;
        let text = reply[1..].trim().to_owned();
        Ok(if reply.starts_with('=') { Ok(text) } else { Err(text) })
    }

    /// The same, with a refusal as a fault.
    fn ask(
        &mut self,
        command: &str,
        clock: Option<Duration>,
        is_answer: impl Fn(&str) -> bool,
    ) -> Result<String, Fault> {
        let reply = self.exchange(command, clock, is_answer)?;
        reply.map_err(|text| Fault::Refused(command.to_owned(), text))
    }

    fn ask_if_listed(&mut self, command: &str) -> Result<Option<String>, Fault> {
        let is_listed = command.split(' ').next().is_some_and(|name| self.commands.contains(name));
        Ok(if is_listed { self.exchange(command, None, |_| false)?.ok() } else { None })
    }

    fn clear(&mut self, table: &dyn Table) -> Result<(), Fault> {
        (self.known, self.has_moved) = (Vec::new(), false);
        for setup in table.setup() {
            if setup.is_optional {
                self.ask_if_listed(&setup.command)?;
            } else {
                self.ask(&setup.command, None, |_| false)?;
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
            self.ask(&format!("play {} {}", mv.seat, mv.text), None, |_| true)?;
        }
        self.known = moves;
        Ok(())
    }

    /// Tells the clock in the best dialect that the engine has.
    fn set_clock(&mut self, control: TimeControl) -> Result<(), Fault> {
        if self.tell_clock(control, Dialect::Extended)? {
            return Ok(());
        }
        let has_overtime = !matches!(control, TimeControl::Unlimited | TimeControl::Absolute(_));
        let name = if has_overtime { self.ask_if_listed("name")? } else { None };
        let name = name.unwrap_or_default().to_lowercase();
        let misreads = KNOW_NO_OVERTIME.iter().any(|known| name.starts_with(known));
        let dialect = if misreads { Dialect::Absolute } else { Dialect::Canadian };
        self.tell_clock(control, dialect).map(drop)
    }

    /// Says whether the engine has taken it.
    fn tell_clock(&mut self, control: TimeControl, dialect: Dialect) -> Result<bool, Fault> {
        self.clock_words.dialect = dialect;
        match self.clock_words.settings(control) {
            Some(command) => Ok(self.ask_if_listed(&command)?.is_some()),
            None => Ok(false),
        }
    }
}

impl Engine for Gtp {
    fn greet(&mut self, _: &dyn Table) -> Result<(), Fault> {
        let mut has_begun = false;
        let is_list = |line: &str| {
            has_begun |= line.split(' ').all(|word| USUAL_COMMANDS.contains(&word));
            has_begun
        };
        let listed = self.exchange("list_commands", None, is_list)?.unwrap_or_default();
        self.commands =
            listed.split_whitespace().chain(["list_commands"]).map(str::to_owned).collect();
        self.clock_words.has_fractions = self.commands.contains("kata-time_settings");
        Ok(())
    }

    fn new_game(&mut self, table: &dyn Table, control: TimeControl) -> Result<(), Fault> {
        self.clear(table)?;
        self.set_clock(control)
    }

    fn generate(
        &mut self,
        table: &dyn Table,
        request: Request,
    ) -> Result<(String, Duration), Fault> {
        self.catch_up(table)?;
        let Request { seat, control, clock, .. } = request;
        if let Some(left) = self.clock_words.time_left(control, clock) {
            self.ask_if_listed(&format!("time_left {seat} {left}"))?;
        }
        let can_clean_up = request.clean_up && self.commands.contains("kgs-genmove_cleanup");
        let name = if can_clean_up { "kgs-genmove_cleanup" } else { "genmove" };
        let is_answer = |line: &str| is_move(table, line);
        let mv = self.ask(&format!("{name} {seat}"), request.time_limit(), is_answer)?;
        self.has_moved = true;
        Ok((mv, self.process.waited()))
    }

    fn query(&mut self, table: &dyn Table, command: &str) -> Result<Option<String>, Fault> {
        self.catch_up(table)?;
        // `hint` names no side, so it would be about one that has just had to pass. An engine that
        // knows of the pass already refuses it.
        if command.starts_with("hint")
            && self.commands.contains("hint")
            && let Some(pass) = self.known.last().filter(|mv| mv.is_silent)
        {
            self.ask_if_listed(&format!("play {} {}", pass.seat, pass.text))?;
        }
        self.ask_if_listed(command)
    }
}
