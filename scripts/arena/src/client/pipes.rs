//! A thread for each of an engine's pipes, so that whatever it does with them blocks nothing.

use std::io::{self, Read, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// These threads need little, and there may be thousands.
const STACK_BYTES: usize = 128 << 10;
const CHUNK_BYTES: usize = 8 << 10;
/// The chunks of output that may wait before the engine has to.
const CHUNKS_AHEAD: usize = 16;
/// How much is kept of the end of standard error.
const ERROR_BYTES: usize = 4 << 10;

pub struct Pipes {
    pub input: Sender<String>,
    pub output: Receiver<Vec<u8>>,
    errors: Arc<Mutex<Vec<u8>>>,
    /// Nothing is sent on this. It is disconnected when standard error ends.
    errors_open: Receiver<()>,
}

impl Pipes {
    /// Takes the child's input and output, and its standard error if that is piped too.
    pub fn open(child: &mut Child) -> io::Result<Pipes> {
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (input, queued) = channel::<String>();
        start(move || drop(queued.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))))?;
        let (chunks, output) = sync_channel(CHUNKS_AHEAD);
        start(move || read_chunks(stdout, |chunk| chunks.send(chunk.to_vec()).is_ok()))?;

        let (errors, (is_open, errors_open)) = (Arc::<Mutex<Vec<u8>>>::default(), channel());
        if let Some(stderr) = child.stderr.take() {
            let errors = Arc::clone(&errors);
            start(move || {
                read_chunks(stderr, |chunk| {
                    let mut errors = errors.lock().unwrap_or_else(PoisonError::into_inner);
                    keep_end(&mut errors, chunk, ERROR_BYTES);
                    true
                });
                drop(is_open);
            })?;
        }
        Ok(Pipes { input, output, errors, errors_open })
    }

    /// The end of standard error, after waiting at most this long for it to close.
    pub fn errors(&self, wait: Duration) -> Vec<u8> {
        self.errors_open.recv_timeout(wait).ok();
        self.errors.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

fn start(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    started.map(drop).map_err(|cause| io::Error::other(format!("cannot start a thread: {cause}")))
}

/// Reads until the pipe ends, or `take` wants no more.
fn read_chunks(mut pipe: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut chunk = [0; CHUNK_BYTES];
    loop {
        match pipe.read(&mut chunk) {
            Ok(length @ 1..) if take(&chunk[..length]) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

/// Adds to a text, and keeps at most `most` bytes of its end: whole lines, if there are any.
pub fn keep_end(text: &mut Vec<u8>, more: &[u8], most: usize) {
    text.extend_from_slice(more);
    if let Some(excess @ 1..) = text.len().checked_sub(most) {
        let line_end = text[excess..].trim_ascii_end().iter().position(|&byte| byte == b'\n');
        text.drain(..excess + line_end.map_or(0, |end| end + 1));
    }
}
