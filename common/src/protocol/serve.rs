//! The command table and the loop that runs it.

use std::io::{self, Read, Write};

use super::syntax::{self, Request};
use super::{Args, Failure, Input, MAX_LINE_BYTES, Reply, Stop, unless_closed};

/// An engine, as the command loop sees it.
pub trait Service: Sized + 'static {
    /// The answer to `name`.
    const NAME: &'static str;
    /// The answer to `version`.
    const VERSION: &'static str;
    /// How moves are written, for the last line of `help`.
    const NOTATION: &'static str = "";
    /// The engine's commands, in groups. The loop adds the administrative ones.
    const COMMANDS: &'static [&'static [Command<Self>]];

    /// The answers to `name` and `version`, for an engine that can be told to give others.
    fn identity(&self) -> [&str; 2] {
        [Self::NAME, Self::VERSION]
    }

    /// Runs between commands, for pondering. It must return soon after `stop` fires.
    fn idle(&mut self, _stop: Stop<'_>) {}
}

/// One row of a command table.
pub struct Command<S> {
    /// The name, then the arguments as `help` shows them.
    pub usage: &'static str,
    /// What the command does, for `help`.
    pub summary: &'static str,
    /// Checks everything before it changes anything, so that a refusal leaves no trace.
    pub run: fn(&mut S, Args<'_>, &mut Reply<'_>) -> Result<(), Failure>,
}

impl<S: Service> Command<S> {
    const ADMINISTRATIVE: &'static [Command<S>] = &[
        Command {
            usage: "protocol_version",
            summary: "the version of the protocol",
            run: |_, args, reply| args.end().map(|()| reply.line(2)),
        },
        Command {
            usage: "name",
            summary: "the engine's name",
            run: |service, args, reply| args.end().map(|()| reply.line(service.identity()[0])),
        },
        Command {
            usage: "version",
            summary: "the engine's version",
            run: |service, args, reply| args.end().map(|()| reply.line(service.identity()[1])),
        },
        Command {
            usage: "known_command NAME",
            summary: "whether there is such a command",
            run: |_, args, reply| {
                args.last("command name").map(|name: String| reply.line(Self::find(&name).is_ok()))
            },
        },
        Command {
            usage: "list_commands",
            summary: "the name of every command",
            run: |_, args, reply| {
                args.end().map(|()| Self::all().for_each(|command| reply.line(command.name())))
            },
        },
        Command { usage: "help [NAME]", summary: "a line about each command", run: Self::help },
        Command {
            usage: "gogui-interrupt",
            summary: "says that the line `# interrupt` ends a search early",
            run: |_, args, _| args.end(),
        },
        Command { usage: "quit", summary: "ends the program", run: |_, _, _| Ok(()) },
    ];

    fn name(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
    }

    fn all() -> impl Iterator<Item = &'static Command<S>> {
        Self::ADMINISTRATIVE.iter().chain(S::COMMANDS.iter().copied().flatten())
    }

    fn find(name: &str) -> Result<&'static Command<S>, Failure> {
        Self::all().find(|command| command.name() == name).ok_or(Failure::new("unknown command"))
    }

    fn help(_: &mut S, mut args: Args<'_>, reply: &mut Reply<'_>) -> Result<(), Failure> {
        let only = args.word().map(Self::find).transpose()?;
        args.end()?;
        for command in Self::all().filter(|c| only.is_none_or(|only| only.usage == c.usage)) {
            reply.line(format_args!("{}: {}", command.usage, command.summary));
        }
        if !S::NOTATION.is_empty() && only.is_none() {
            reply.line(format_args!("Notation: {}", S::NOTATION));
        }
        Ok(())
    }
}

/// Answers the commands of `source` in order, until `quit` or the end of input.
///
/// A closed `out` ends the loop quietly; any other failure to write is returned.
pub fn serve<S: Service>(
    service: &mut S,
    source: impl Read + Send + 'static,
    mut out: impl Write,
) -> io::Result<()> {
    let input = Input::spawn(source, syntax::is_interrupt)?;
    for line in input.lines() {
        let text = syntax::preprocess(&line.text);
        let request = syntax::parse(&text).or(line.cut.then(Request::default));
        if let Some(Request { id, name, arguments }) = request {
            log::debug!("command: {text:.200}");
            let mut reply = Reply::new(&mut out, id, &input.signals, line.number);
            let outcome = if line.cut {
                Err(Failure::new(format!("line longer than {MAX_LINE_BYTES} bytes")))
            } else {
                Command::<S>::find(name)
                    .and_then(|command| (command.run)(service, Args::new(arguments), &mut reply))
            };
            let quit = name == "quit" && outcome.is_ok();
            let written = reply.finish(outcome);
            if quit || written.is_err() {
                return unless_closed(written);
            }
        }
        let stop = input.signals.on_input(line.number);
        if !stop.requested() {
            service.idle(stop);
        }
    }
    Ok(())
}
