//! What a program says outside its protocol. Nothing here panics when a reader has gone away.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// Writes to standard output. A reader that has gone away is no error.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut out = io::stdout().lock();
    unless_closed(write!(out, "{text}").and_then(|()| out.flush()))
}

/// Writes a line to standard error, if that is still open.
pub fn remark(text: impl Display) {
    writeln!(io::stderr(), "{text}").ok();
}

/// The outcome of a write, with a closed pipe counted as a success.
pub fn unless_closed(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// Says why `program` ends, with every cause, and gives `code`. A closed pipe ends it quietly.
pub fn exit_with(program: &str, error: &(dyn Error + 'static), code: u8) -> ExitCode {
    let causes = || std::iter::successors(Some(error), |&error| error.source());
    if causes().filter_map(|cause| cause.downcast_ref()).any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    remark(causes().fold(program.to_owned(), |text, cause| format!("{text}: {cause}")));
    ExitCode::from(code)
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
