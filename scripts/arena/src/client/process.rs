//! An engine's pipes, with limits on how long it may be silent and how much it may say.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::watchdog::Watchdog;

/// The most output between two commands.
const MAX_OUTPUT_BYTES: usize = 4 << 20;
/// The time to exit after `quit`.
const FAREWELL: Duration = Duration::from_millis(500);

/// What an engine did to forfeit a game.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The program, and why the system would not start it.
    #[error("cannot run {0}: {1}")]
    CannotRun(String, io::Error),
    /// With the last command.
    #[error("crashed: its output ended during `{0}`")]
    Crashed(String),
    /// With the last command, and how long it was waited for.
    #[error("hung: no answer to `{0}` in {1:?}")]
    Hung(String, Duration),
    /// Its clock ran out.
    #[error("lost on time")]
    OutOfTime,
    /// With the last command.
    #[error("flooded its output: over {} MB in answer to `{}`", MAX_OUTPUT_BYTES >> 20, .0)]
    Flooded(String),
    /// The command and the answer.
    #[error("refused `{0}`: {1:.200}")]
    Refused(String, String),
    /// The move and why it is illegal.
    #[error("illegal move {0:.40}: {1}")]
    Illegal(String, String),
}

pub struct Process {
    child: Child,
    watchdog: Watchdog,
    /// Both pipes have threads, so that an engine which stops reading blocks nothing.
    commands: Sender<String>,
    lines: Receiver<Vec<u8>>,
    patience: Duration,
    last_command: String,
    sent_at: Instant,
    bytes_since: usize,
}

impl Process {
    pub fn spawn(
        program: &Path,
        arguments: &[String],
        patience: Duration,
        watchdog: &Watchdog,
    ) -> io::Result<Process> {
        let errors =
            if log::log_enabled!(log::Level::Info) { Stdio::inherit() } else { Stdio::null() };
        let mut command = Command::new(program);
        let mut child = watchdog.spawn(
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors),
        )?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");

        let (commands, queued) = channel::<String>();
        thread::spawn(move || queued.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        let (sender, lines) = sync_channel(16);
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output
                .by_ref()
                .take(MAX_OUTPUT_BYTES as u64 + 1)
                .read_until(b'\n', &mut line)
                .is_ok_and(|n| n > 0)
                && sender.send(std::mem::take(&mut line)).is_ok()
            {}
        });
        let (watchdog, last_command, sent_at) = (watchdog.clone(), String::new(), Instant::now());
        Ok(Process {
            child,
            watchdog,
            commands,
            lines,
            patience,
            last_command,
            sent_at,
            bytes_since: 0,
        })
    }

    /// If the engine has gone, the next read says so.
    pub fn send(&mut self, command: &str) {
        log::debug!("to {}: {command}", self.child.id());
        (self.last_command, self.sent_at, self.bytes_since) =
            (format!("{command:.60}"), Instant::now(), 0);
        self.commands.send(format!("{command}\n")).ok();
    }

    /// The next line, without its end. `flag` is when the engine's clock runs out, if one runs.
    pub fn line(&mut self, flag: Option<Instant>) -> Result<String, Fault> {
        let deadline = flag.unwrap_or(self.sent_at + self.patience);
        let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
        let command = || self.last_command.clone();
        let line =
            left.and_then(|left| self.lines.recv_timeout(left)).map_err(|error| match error {
                RecvTimeoutError::Disconnected => Fault::Crashed(command()),
                RecvTimeoutError::Timeout if flag.is_some() => Fault::OutOfTime,
                RecvTimeoutError::Timeout => Fault::Hung(command(), self.patience),
            })?;
        self.bytes_since += line.len();
        if self.bytes_since > MAX_OUTPUT_BYTES {
            return Err(Fault::Flooded(self.last_command.clone()));
        }
        let line = String::from_utf8_lossy(&line).trim_end().to_owned();
        log::debug!("from {}: {line:.200}", self.child.id());
        Ok(line)
    }

    /// The time since the last command.
    pub fn waited(&self) -> Duration {
        self.sent_at.elapsed()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        let deadline = Instant::now() + FAREWELL;
        while self.line(Some(deadline)).is_ok() {}
        self.watchdog.end(&mut self.child).ok();
    }
}
