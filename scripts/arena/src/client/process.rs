//! A running engine, with limits on how long it may be silent and how much it may say.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use common::model::Message;
use common::text::{decode, printable};

use super::pipes::{Pipes, keep_end};
use super::watchdog::Watchdog;
use super::{Fault, Moment};

/// The most output between two commands.
pub const MAX_OUTPUT_BYTES: usize = 4 << 20;
/// The time to exit, once it has been told to or has closed its output.
const FAREWELL: Duration = Duration::from_millis(500);
/// An engine that is silent for this long after a misshapen reply has no other to give.
const LAST_WORD: Duration = Duration::from_secs(5);
/// How much of a reply that was not understood is shown.
const SHOWN_BYTES: usize = 400;
/// How many lines are shown of what a failed engine printed.
const SHOWN_LINES: usize = 20;

/// What a protocol makes of a line.
pub enum Heard<T> {
    /// It completes the reply.
    Reply(T),
    /// The protocol allows it before a reply.
    Remark,
    /// It is no part of the protocol, and is skipped.
    Noise,
    /// It looks like all of the answer, but the protocol needs more or another form.
    Misshapen,
}

pub struct Process {
    child: Child,
    has_ended: bool,
    watchdog: Watchdog,
    pipes: Pipes,
    /// Output that has come but has not been read.
    unread: VecDeque<u8>,
    /// The start of a line whose end has not come.
    line: Vec<u8>,
    patience: Duration,
    quit: &'static str,
    last_command: String,
    sent_at: Moment,
    bytes_since: usize,
}

impl Process {
    /// `patience` is the longest wait that no clock limits, and `quit` the command that ends it.
    pub fn spawn(
        command: &mut Command,
        patience: Duration,
        quit: &'static str,
        watchdog: &Watchdog,
    ) -> io::Result<Process> {
        let errors =
            if log::log_enabled!(log::Level::Info) { Stdio::inherit() } else { Stdio::piped() };
        let mut child =
            watchdog.spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors))?;
        let pipes = Pipes::open(&mut child).inspect_err(|_| drop(watchdog.end(&mut child)))?;
        Ok(Process {
            child,
            has_ended: false,
            watchdog: watchdog.clone(),
            pipes,
            unread: VecDeque::new(),
            line: Vec::new(),
            patience,
            quit,
            last_command: String::new(),
            sent_at: Moment::now(),
            bytes_since: 0,
        })
    }

    /// If the engine has gone, the next read says so.
    pub fn send(&mut self, command: &str) {
        log::debug!("to {}: {command}", self.child.id());
        let name = command.lines().next().unwrap_or_default();
        (self.last_command, self.sent_at, self.bytes_since) =
            (format!("{name:.60}"), Moment::now(), 0);
        self.pipes.input.send(format!("{command}\n")).ok();
    }

    /// The time since the last command.
    pub fn waited(&self) -> Duration {
        self.sent_at.elapsed()
    }

    /// Shows `sift` each line until it has the reply to the last command. `clock` is the time that
    /// the reply may take, if a clock runs, and `expected` says what one looks like.
    pub fn listen<T>(
        &mut self,
        clock: Option<Duration>,
        expected: Message,
        mut sift: impl FnMut(&str) -> Heard<T>,
    ) -> Result<T, Fault> {
        let limit = clock.unwrap_or(self.patience);
        let (mut unheeded, mut misshapen_at) = (Vec::new(), None);
        // Empty lines that came before the command are the end of an earlier reply.
        let earlier_bytes = self.unread.len();
        let silence = loop {
            let until = misshapen_at.map_or(limit, |at| limit.min(at + LAST_WORD));
            let line = match self.next_line(until) {
                _ if self.bytes_since > MAX_OUTPUT_BYTES => {
                    return Err(Fault::Flooded(self.last_command.clone()));
                }
                Ok(line) => line,
                Err(silence) => break silence,
            };
            match sift(&line) {
                Heard::Reply(reply) => return Ok(reply),
                Heard::Remark => continue,
                _ if line.is_empty() && self.bytes_since <= earlier_bytes => continue,
                Heard::Noise if line.is_empty() => {}
                Heard::Noise => misshapen_at = None,
                Heard::Misshapen => misshapen_at = Some(self.waited()),
            }
            keep_end(&mut unheeded, (line + "\n").as_bytes(), SHOWN_BYTES);
        };

        // Other output is taken for the chatter of an engine that was still thinking.
        let has_answered = misshapen_at.is_some()
            || !self.line.trim_ascii().is_empty()
            || unheeded == b"\n"
            || unheeded.ends_with(b"\n\n");
        keep_end(&mut unheeded, self.line.trim_ascii(), SHOWN_BYTES);
        let (command, unheeded) = (self.last_command.clone(), String::from_utf8_lossy(&unheeded));
        Err(if silence == RecvTimeoutError::Disconnected {
            let printed = self.printed(&unheeded, FAREWELL);
            Fault::Crashed { command, status: self.end(), printed }
        } else if clock.is_some() && !has_answered {
            Fault::OutOfTime
        } else if unheeded.is_empty() {
            Fault::Hung { command, waited: limit, printed: self.printed("", Duration::ZERO) }
        } else {
            Fault::Misshapen { command, reply: printable(unheeded.trim()), expected }
        })
    }

    /// The next line, without its end, if it comes within this time of the last command. A line
    /// is cut short where the output passes its limit.
    fn next_line(&mut self, limit: Duration) -> Result<String, RecvTimeoutError> {
        while self.line.last() != Some(&b'\n') && self.bytes_since <= MAX_OUTPUT_BYTES {
            if self.unread.is_empty() {
                self.unread = self.next_chunk(limit)?.into();
            }
            self.bytes_since += self.unread.read_until(b'\n', &mut self.line).unwrap_or_default();
        }
        let line = std::mem::take(&mut self.line);
        let line = String::from_utf8_lossy(&line);
        log::debug!("from {}: {:.200}", self.child.id(), line.trim_end());
        // Some Windows runtimes begin their output with a byte-order mark.
        Ok(line.trim_start_matches('\u{feff}').trim_end().to_owned())
    }

    fn next_chunk(&self, limit: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        // A wait during which this program was suspended has used up less than it was given.
        while let Some(left) = limit.checked_sub(self.waited()) {
            match self.pipes.output.recv_timeout(left) {
                Err(RecvTimeoutError::Timeout) => {}
                chunk => return chunk,
            }
        }
        Err(RecvTimeoutError::Timeout)
    }

    /// The last lines of this output and of standard error, which gets some time to close.
    fn printed(&self, output: &str, wait: Duration) -> String {
        let errors = decode(&self.pipes.errors(wait));
        let lines: Vec<&str> =
            output.lines().chain(errors.lines()).filter(|line| !line.trim().is_empty()).collect();
        lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n")
    }

    /// Ends the program, and says how it ended.
    fn end(&mut self) -> String {
        self.has_ended = true;
        let status = self.watchdog.end(&mut self.child);
        status.map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.has_ended {
            self.send(self.quit);
            while self.next_chunk(FAREWELL).is_ok() {}
            self.end();
        }
    }
}
