//! The ways in which an engine fails.

use std::time::Duration;
use std::{fmt, io};

use common::model::Message;
use common::text::printable;

use super::WORDS;
use super::process::MAX_OUTPUT_BYTES;

/// What an engine did wrong. It prints in English, as the rest of a sentence about the engine, and
/// with the last that the engine printed on further lines.
#[derive(Debug)]
pub enum Fault {
    /// The program, and why the system would not start it.
    CannotRun(String, io::Error),
    /// It ran, but failed in this way before it had answered anything.
    CannotStart(Box<Fault>),
    /// Its output ended.
    Crashed {
        /// The last command.
        command: String,
        /// How the system says that it ended.
        status: String,
        /// The last that it printed.
        printed: String,
    },
    /// It gave no answer.
    Hung {
        /// The last command.
        command: String,
        /// How long it was waited for.
        waited: Duration,
        /// The end of its standard error.
        printed: String,
    },
    /// It answered, but not in the protocol's form.
    Misshapen {
        /// The last command.
        command: String,
        /// The end of what it wrote.
        reply: String,
        /// What the protocol asks for.
        expected: Message,
    },
    /// Its clock ran out.
    OutOfTime,
    /// With the last command.
    Flooded(String),
    /// The command and the answer.
    Refused(String, String),
    /// The move and why it is illegal.
    Illegal(String, Message),
}

impl Fault {
    /// Whether the engine never came to play, so that trying it again is of no use.
    pub fn is_at_start(&self) -> bool {
        matches!(self, Fault::CannotRun(..) | Fault::CannotStart(_))
    }

    /// The fault, to be worded in any language.
    pub fn message(&self) -> Message {
        let about = |key, command| WORDS.say(key).with("command", command);
        match self {
            Fault::CannotRun(program, cause) => {
                let cannot = WORDS.say("cannot-run").with("program", program);
                cannot.about("cause", Message::of_error(cause))
            }
            Fault::CannotStart(fault) => WORDS.say("cannot-start").about("fault", fault.message()),
            Fault::Crashed { command, status, printed } => {
                with_printed(about("crashed", command).with("status", status), printed)
            }
            Fault::Hung { command, waited, printed } => {
                with_printed(about("hung", command).with("time", format!("{waited:?}")), printed)
            }
            Fault::Misshapen { command, reply, expected } => {
                let key = if reply.is_empty() { "empty-reply" } else { "misshapen" };
                about(key, command).with("reply", reply).about("expected", expected.clone())
            }
            Fault::OutOfTime => WORDS.say("out-of-time"),
            Fault::Flooded(command) => {
                about("flooded", command).with("most", MAX_OUTPUT_BYTES >> 20)
            }
            Fault::Refused(command, answer) => {
                about("refused", command).with("answer", printable(&format!("{answer:.200}")))
            }
            Fault::Illegal(mv, why) => {
                let illegal = WORDS.say("illegal").with("move", printable(&format!("{mv:.40}")));
                illegal.about("why", why.clone())
            }
        }
    }
}

fn with_printed(fault: Message, printed: &str) -> Message {
    if printed.is_empty() {
        return fault;
    }
    let lines: String = printed.lines().map(|line| format!("\n    {}", printable(line))).collect();
    WORDS.say("printed").about("fault", fault).with("lines", lines)
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Fault {}
