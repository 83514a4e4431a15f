//! An engine's command line, and the protocol that it chooses.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};
use common::catalog::GAMES;
use common::games::gomoku::{Position, Size};
use common::model::Variant;

use super::gomocup::Gomocup;
use super::gtp::Gtp;
use super::nboard::NBoard;
use super::process::Process;
use super::watchdog::Watchdog;
use super::{Engine, Fault, WORDS};

#[derive(Clone, Debug)]
enum Protocol {
    /// Also the text protocol.
    Gtp,
    /// With the depth to set.
    NBoard(u32),
    /// With an empty board of the game.
    Gomocup(Box<Position>),
}

/// How to start an engine and what to expect of it.
#[derive(Clone, Debug)]
pub struct Launch {
    program: PathBuf,
    arguments: Vec<String>,
    protocol: Protocol,
    /// The longest wait for an answer that no clock limits.
    patience: Duration,
}

impl Launch {
    /// Splits a command line as a shell would. `nboard:` or `gomocup:` before it chooses that
    /// protocol, as do the argument `-nboard` and a program named `pbrain-...`. A bare name is first
    /// looked for beside this program. Our own engine is given the game's options that it lacks.
    pub fn new(
        command: &str,
        game: &Variant,
        nboard_depth: u32,
        patience: Duration,
    ) -> Result<Launch> {
        let (prefix, line) = match command.split_once(':') {
            Some((prefix @ ("nboard" | "gomocup"), line)) => (Some(prefix), line),
            _ => (None, command),
        };
        // On Windows a backslash is a part of a path, not an escape.
        let literal = if cfg!(windows) { line.replace('\\', "\\\\") } else { line.to_owned() };
        let unbalanced = || WORDS.say("unbalanced-quotes").with("command", command);
        let words = shlex::split(&literal).ok_or_else(unbalanced)?;
        let [program, arguments @ ..] = &words[..] else { bail!(WORDS.say("empty-command")) };
        let name = prefix.or_else(|| implied_protocol(program, arguments));
        if let Some(name) = name.filter(|name| !game.entry().protocols.contains(name)) {
            let title = if name == "nboard" { "NBoard" } else { "Gomocup" };
            let games = GAMES.iter().filter(|entry| entry.protocols.contains(&name));
            let games: Vec<&str> = games.map(|entry| entry.id).collect();
            bail!(
                WORDS.say("protocol-of-others").with("name", title).with("games", games.join(", "))
            );
        }
        let protocol = match name {
            None => Protocol::Gtp,
            Some("nboard") => Protocol::NBoard(nboard_depth),
            Some(_) => {
                let (rule, size) = (game.value("rule")?, Size::square(game.value("size")?)?);
                Protocol::Gomocup(Box::new(Position::new(rule, size)))
            }
        };
        let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
        let beside = std::env::current_exe().ok().map(|own| own.with_file_name(file));
        let beside =
            beside.filter(|path| path.is_file() && !program.contains(std::path::is_separator));
        let program = beside.unwrap_or_else(|| program.into());
        let mut arguments = arguments.to_vec();
        if program.file_stem() == Some(game.entry().program.as_ref()) {
            add_missing_options(&mut arguments, game);
        }
        Ok(Launch { program, arguments, protocol, patience })
    }

    /// The program's file, if it can be found.
    pub fn program_file(&self) -> Option<PathBuf> {
        let search_path = std::env::var_os("PATH").unwrap_or_default();
        let is_bare = self.program.parent() == Some(Path::new(""));
        let folders = if is_bare {
            std::env::split_paths(&search_path).collect()
        } else {
            vec![PathBuf::new()]
        };
        let paths = folders.into_iter().map(|folder| folder.join(&self.program));
        let extension = std::env::consts::EXE_EXTENSION;
        paths
            .flat_map(|path| [path.with_added_extension(extension), path])
            .find(|path| path.is_file())
    }

    /// The words after the program.
    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    /// Starts the program. Only one that cannot be run at all is an error here.
    pub(super) fn start(&self, watchdog: &Watchdog) -> Result<Box<dyn Engine>, Fault> {
        let mut command = Command::new(&self.program);
        let quit = if let Protocol::Gomocup(_) = self.protocol { "END" } else { "quit" };
        let process = Process::spawn(command.args(&self.arguments), self.patience, quit, watchdog)
            .map_err(|cause| Fault::CannotRun(self.program.display().to_string(), cause))?;
        Ok(match &self.protocol {
            Protocol::Gtp => Box::new(Gtp::new(process)),
            Protocol::NBoard(depth) => Box::new(NBoard::new(process, *depth)),
            Protocol::Gomocup(start) => Box::new(Gomocup::new(process, (**start).clone())),
        })
    }
}

/// The text protocol has no command for a game's options, so they must be on the command line.
fn add_missing_options(arguments: &mut Vec<String>, game: &Variant) {
    let mut is_missing = false;
    for word in game.flags().split_whitespace() {
        if word.starts_with("--") {
            is_missing = !arguments.iter().any(|given| given.split('=').next() == Some(word));
        }
        if is_missing {
            arguments.push(word.to_owned());
        }
    }
}

/// The protocol that a command line shows without a prefix, unless it is GTP.
fn implied_protocol(program: &str, arguments: &[String]) -> Option<&'static str> {
    let file = program.rsplit(std::path::is_separator).next().unwrap_or(program);
    if arguments.iter().any(|word| word.trim_start_matches('-') == "nboard") {
        Some("nboard")
    } else {
        file.starts_with("pbrain-").then_some("gomocup")
    }
}
