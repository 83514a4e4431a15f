//! Building the programs, and talking to one.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::Duration;

/// Only there to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// A command for one of our programs, which is built first so that it is never stale.
pub fn program(name: &'static str) -> Command {
    static BUILT: LazyLock<Mutex<HashMap<&str, PathBuf>>> = LazyLock::new(Mutex::default);
    let mut built = BUILT.lock().unwrap();
    let path = built.entry(name).or_insert_with(|| {
        let build = escargot::CargoBuild::new().arg("--workspace").bin(name).current_release();
        build.run().unwrap().path().to_owned()
    });
    let mut command = Command::new(path);
    command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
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
    pub fn start(name: &'static str, options: &str) -> Engine {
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

    pub fn send(&mut self, line: &str) {
        self.child.stdin.as_ref().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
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
