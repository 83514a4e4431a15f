//! An engine's command line, and the protocol that it chooses.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use common::model::Variant;

use super::gtp::Gtp;
use super::nboard::NBoard;
use super::process::Process;
use super::watchdog::Watchdog;
use super::{Engine, Fault};

/// How to start an engine and what to expect of it.
#[derive(Clone, Debug)]
pub struct Launch {
    program: PathBuf,
    arguments: Vec<String>,
    /// The depth to set, if it speaks NBoard's protocol.
    nboard_depth: Option<u32>,
    /// The longest wait for an answer that no clock limits.
    patience: Duration,
}

impl Launch {
    /// Splits a command line as a shell would. `nboard:` before it, or `-nboard` in it, chooses
    /// that protocol. A bare name is first looked for beside this program.
    pub fn new(
        command: &str,
        game: impl Into<Variant>,
        nboard_depth: u32,
        patience: Duration,
    ) -> Result<Launch> {
        let game = game.into().entry();
        let line = command.strip_prefix("nboard:").unwrap_or(command);
        // On Windows a backslash is a part of a path, not an escape.
        let literal = if cfg!(windows) { line.replace('\\', "\\\\") } else { line.to_owned() };
        let words =
            shlex::split(&literal).with_context(|| format!("unbalanced quotes in {command}"))?;
        let [program, arguments @ ..] = &words[..] else { bail!("an engine's command is empty") };
        let is_nboard = line != command
            || arguments.iter().any(|word| word.trim_start_matches('-') == "nboard");
        if is_nboard && !game.protocols.contains(&"nboard") {
            bail!("NBoard's protocol is for reversi only");
        }
        let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
        let beside = std::env::current_exe().ok().map(|own| own.with_file_name(file));
        let beside =
            beside.filter(|path| path.is_file() && !program.contains(std::path::is_separator));
        Ok(Launch {
            program: beside.unwrap_or_else(|| program.into()),
            arguments: arguments.to_vec(),
            nboard_depth: is_nboard.then_some(nboard_depth),
            patience,
        })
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
        let process =
            Process::spawn(command.args(&self.arguments), self.patience, "quit", watchdog)
                .map_err(|cause| Fault::CannotRun(self.program.display().to_string(), cause))?;
        Ok(match self.nboard_depth {
            Some(depth) => Box::new(NBoard::new(process, depth)),
            None => Box::new(Gtp::new(process)),
        })
    }
}
