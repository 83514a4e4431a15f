//! Building the programs, and talking to one.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use escargot::format::Message;

/// Only there to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// The path of one of our programs. All are built first, so that none is stale, unless
/// `BOYI_PROGRAMS` names a folder that has them.
pub fn path(name: &str) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        if let Some(folder) = std::env::var_os("BOYI_PROGRAMS") {
            return folder.into();
        }
        // With the tests too, features are the same as for this program and little is built twice.
        let build = escargot::CargoBuild::new()
            .args(["--workspace", "--bins", "--tests"])
            .current_release();
        let programs =
            build.exec().unwrap().filter_map(|message| match message.unwrap().decode().unwrap() {
                Message::CompilerArtifact(built) if !built.profile.test => {
                    built.executable.map(Cow::into_owned)
                }
                _ => None,
            });
        programs.collect::<Vec<_>>()[0].parent().unwrap().to_owned()
    });
    FOLDER.join(name).with_extension(std::env::consts::EXE_EXTENSION)
}

/// A command for one of our programs, to run in this package's folder.
pub fn program(name: &str) -> Command {
    let mut command = Command::new(path(name));
    command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        // A network that the developer has made the default must not take the built-in one's place.
        .env("BOYI_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/empty-home"))
        // The machine's locale must not choose the language.
        .env("BOYI_LANG", "en")
        .env_remove("GTP_GO_MODEL")
        .env_remove("RUST_LOG");
    command
}

/// A running engine.
pub struct Engine {
    child: Child,
    lines: Receiver<String>,
}

impl Engine {
    /// Starts one of our programs with these options.
    pub fn start(name: &str, options: &str) -> Engine {
        Engine::spawn(program(name).args(options.split_whitespace()))
    }

    pub fn spawn(command: &mut Command) -> Engine {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Engine { child, lines }
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn send(&mut self, line: &str) {
        self.send_part(&format!("{line}\n"));
    }

    pub fn send_part(&mut self, text: &str) {
        self.child.stdin.as_ref().unwrap().write_all(text.as_bytes()).unwrap();
    }

    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("no answer from the engine")
    }

    /// The next reply with its `=` or `?`.
    pub fn reply(&mut self) -> String {
        let lines: Vec<String> =
            std::iter::repeat_with(|| self.line()).take_while(|l| !l.is_empty()).collect();
        lines.join("\n")
    }

    /// The text of the reply to a command that must succeed.
    pub fn ask(&mut self, command: &str) -> String {
        self.send(command);
        let reply = self.reply();
        reply.strip_prefix('=').unwrap_or_else(|| panic!("{command}: {reply}")).trim().to_owned()
    }

    /// Closes the input, and gives the lines that are still to come.
    pub fn rest(&mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        std::iter::from_fn(|| match self.lines.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine does not end"),
            line => line.ok(),
        })
        .collect()
    }

    /// Closes the input and says whether the engine then exits with success.
    pub fn exits_cleanly(mut self) -> bool {
        drop(self.child.stdin.take());
        self.child.wait().unwrap().success()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
