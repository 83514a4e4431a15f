//! The reader thread: numbers and queues input lines, so that a search can see that more came.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use crate::model::Stop;

/// The longest input line. A longer one gets a single error.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The queue of lines that are read ahead of the running command has this many places. When it is
/// full the writer waits; nothing is dropped.
const PLACES: usize = 4096;
/// A line takes one more place for each time that it is this long, which bounds the queue's memory.
const PLACE_BYTES: usize = 4096;

/// One line of input, decoded lossily.
pub struct Line {
    /// Counted from 1, blank lines included.
    pub number: u64,
    /// With its line break.
    pub text: String,
    /// The line was too long, and `text` is only its start.
    pub cut: bool,
}

/// The numbers of the last line and of the last interrupt. They only ever grow, so a stop can
/// neither be lost nor hit a later command.
#[derive(Debug, Default)]
pub struct Signals {
    last_line: AtomicU64,
    last_interrupt: AtomicU64,
}

impl Signals {
    /// Fires on an interrupt that follows line `number`.
    pub fn on_interrupt(&self, number: u64) -> Stop<'_> {
        Stop::once_above(&self.last_interrupt, number)
    }

    /// Fires on any line that follows line `number`, and at the end of input.
    pub fn on_input(&self, number: u64) -> Stop<'_> {
        Stop::once_above(&self.last_line, number)
    }

    /// Fires every stop for good, because no answer can be delivered any more.
    pub fn hang_up(&self) {
        self.last_line.store(u64::MAX, Relaxed);
        self.last_interrupt.store(u64::MAX, Relaxed);
    }
}

/// Lines as they come, and the signals that run ahead of them.
pub struct Input {
    /// `None` only fills a place.
    queue: Receiver<Option<Line>>,
    /// Where a command gets its [`Stop`].
    pub signals: Arc<Signals>,
}

impl Input {
    /// Starts reading. The thread is never joined: it may be blocked in a read at exit.
    pub fn spawn(
        source: impl Read + Send + 'static,
        is_interrupt: fn(&str) -> bool,
    ) -> io::Result<Input> {
        let (sender, queue) = sync_channel(PLACES);
        let signals = Arc::new(Signals::default());
        let published = Arc::clone(&signals);
        thread::Builder::new().name("input".into()).spawn(move || {
            let mut source: Box<dyn BufRead> = Box::new(BufReader::new(source));
            for number in 1.. {
                let line = read_line(&mut source, number).unwrap_or_else(|error| {
                    log::warn!("cannot read input: {error}");
                    None
                });
                published.last_line.fetch_max(number, Relaxed);
                let Some(line) = line else { break };
                if is_interrupt(&line.text) {
                    published.last_interrupt.fetch_max(number, Relaxed);
                }
                let fillers = (0..line.text.len() / PLACE_BYTES).map(|_| None);
                if fillers.chain([Some(line)]).any(|place| sender.send(place).is_err()) {
                    break;
                }
            }
        })?;
        Ok(Input { queue, signals })
    }

    /// Waits for each line in turn, and ends with the input.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        self.queue.iter().flatten()
    }
}

fn read_line(source: &mut Box<dyn BufRead>, number: u64) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    if source.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let cut = bytes.len() > MAX_LINE_BYTES && bytes.last() != Some(&b'\n');
    if cut {
        source.skip_until(b'\n')?;
    } else if bytes.last() != Some(&b'\n') && bytes.contains(&b'\r') {
        // GTP drops carriage returns, but a script that has no line feed was saved with those alone.
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        *source = Box::new(Cursor::new(bytes));
        return read_line(source, number);
    }
    Ok(Some(Line { number, text: String::from_utf8_lossy(&bytes).into_owned(), cut }))
}
