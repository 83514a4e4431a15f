//! The frame around a command's answer.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use super::input::Signals;
use super::{Failure, Stop};

/// Where a command writes its answer, and how it learns that it should stop.
///
/// An empty line would end the frame, so none is ever written, whatever the text holds.
pub struct Reply<'a> {
    out: &'a mut dyn Write,
    id: &'a str,
    signals: &'a Signals,
    line_number: u64,
    text: String,
    /// `Some` once streaming has written the `=`; holds the first failed write.
    streamed: Option<io::Result<()>>,
}

impl<'a> Reply<'a> {
    pub(super) fn new(
        out: &'a mut dyn Write,
        id: &'a str,
        signals: &'a Signals,
        line_number: u64,
    ) -> Reply<'a> {
        Reply { out, id, signals, line_number, text: String::new(), streamed: None }
    }

    /// Adds a line to the answer. It is sent when the command has succeeded.
    pub fn line(&mut self, text: impl Display) {
        writeln!(self.text, "{text}").expect("writing to a string cannot fail");
    }

    /// Adds a line of words with spaces between them.
    pub fn words(&mut self, words: impl IntoIterator<Item: Display>) {
        self.line(words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(" "));
    }

    /// Sends a line at once, after an `=` on a line of its own. The command can no longer fail.
    ///
    /// If the line cannot be written, both kinds of stop fire.
    pub fn stream(&mut self, text: impl Display) {
        let head = if self.streamed.is_none() { format!("={}\n", self.id) } else { String::new() };
        let earlier = self.streamed.take().unwrap_or(Ok(()));
        let written = earlier.and_then(|()| self.send(&(head + &body(&text.to_string()))));
        self.streamed = Some(written.inspect_err(|_| self.signals.hang_up()));
    }

    /// Fires on `# interrupt`, but not on a queued command or the end of input. For `genmove`.
    pub fn stop_on_interrupt(&self) -> Stop<'a> {
        self.signals.on_interrupt(self.line_number)
    }

    /// Fires on any later line, even a blank one, and at the end of input. For open-ended work.
    pub fn stop_on_input(&self) -> Stop<'a> {
        self.signals.on_input(self.line_number)
    }

    /// Closes the frame.
    pub(super) fn finish(mut self, outcome: Result<(), Failure>) -> io::Result<()> {
        let (mark, text) = match outcome {
            Ok(()) => ('=', std::mem::take(&mut self.text)),
            Err(failure) => ('?', failure.to_string()),
        };
        let lines = body(&text);
        let frame = match self.streamed.take() {
            Some(written) => written.map(|()| lines + "\n")?,
            // A leading line break is kept: it starts a diagram on a line of its own.
            None if lines.is_empty() || text.starts_with('\n') => {
                format!("{mark}{} \n{lines}\n", self.id)
            }
            None => format!("{mark}{} {lines}\n", self.id),
        };
        self.send(&frame)
    }

    fn send(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())?;
        self.out.flush()
    }
}

/// The lines of `text` that are not blank, each with its line break.
fn body(text: &str) -> String {
    text.lines().filter(|line| !line.trim().is_empty()).flat_map(|line| [line, "\n"]).collect()
}
