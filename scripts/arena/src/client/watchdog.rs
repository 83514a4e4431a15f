//! Leaves no engine and no temporary file behind, however the arena ends.
//!
//! A killed process cannot tidy up, so a second copy of this program keeps the list of engines.
//! When the arena dies its pipe closes, and the copy ends them all. Engines run in process groups
//! of their own: their children then go with them, and Ctrl-C does not look like their crash.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

/// The second copy, which lives as long as any clone of this.
#[derive(Clone)]
pub struct Watchdog(Arc<Mutex<Reaped>>);

/// What the arena tells it, as a line of JSON.
#[derive(Serialize, Deserialize)]
enum Notice {
    Started(u32),
    Ended(u32),
    Temporary(PathBuf),
}

struct Reaped(Child);

impl Drop for Reaped {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        self.0.wait().ok();
    }
}

impl Watchdog {
    /// Runs this program again, with the argument `watchdog`. From now on a [`Moment`](super::Moment)
    /// leaves out the time for which the arena is suspended.
    pub fn start() -> io::Result<Watchdog> {
        super::awake::start_beating()
            .map_err(|cause| io::Error::other(format!("cannot start a thread: {cause}")))?;
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("watchdog").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Watchdog(Arc::new(Mutex::new(Reaped(in_own_group(&mut command).spawn()?)))))
    }

    /// Starts an engine, and watches it until [`Watchdog::end`].
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        in_own_group(command).spawn().inspect(|child| self.tell(&Notice::Started(child.id())))
    }

    /// Ends an engine and all that it has started.
    pub fn end(&self, child: &mut Child) -> io::Result<std::process::ExitStatus> {
        end_group(child.id());
        self.tell(&Notice::Ended(child.id()));
        child.wait()
    }

    /// Has a folder of temporary files removed, with all that is in it, when the arena ends.
    pub fn remove_at_end(&self, folder: &Path) {
        self.tell(&Notice::Temporary(folder.to_owned()));
    }

    fn tell(&self, notice: &Notice) {
        // Only a path that is no text cannot be written.
        let Ok(line) = serde_json::to_string(notice).map(|line| line + "\n") else { return };
        let mut watchdog = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(Err(error)) =
            watchdog.0.stdin.as_mut().map(|pipe| pipe.write_all(line.as_bytes()))
        {
            log::warn!("the watchdog has gone: {error}");
        }
    }
}

/// The watchdog's own work.
pub fn serve() {
    let (mut engines, mut folders) = (HashSet::new(), HashSet::new());
    for line in io::stdin().lines().map_while(Result::ok) {
        match serde_json::from_str(&line) {
            Ok(Notice::Started(id)) => engines.insert(id),
            Ok(Notice::Ended(id)) => engines.remove(&id),
            Ok(Notice::Temporary(folder)) => folders.insert(folder),
            Err(_) => continue,
        };
    }
    engines.into_iter().for_each(end_group);
    for folder in folders {
        std::fs::remove_dir_all(folder).ok();
    }
}

#[cfg(unix)]
fn in_own_group(command: &mut Command) -> &mut Command {
    std::os::unix::process::CommandExt::process_group(command, 0)
}

#[cfg(unix)]
fn end_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    // To the system, group 1 would mean every process. An error means that the group is gone.
    if let Some(group) = i32::try_from(id).ok().filter(|&id| id > 1).and_then(Pid::from_raw) {
        kill_process_group(group, Signal::KILL).ok();
    }
}

#[cfg(windows)]
fn in_own_group(command: &mut Command) -> &mut Command {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP)
}

#[cfg(windows)]
fn end_group(id: u32) {
    let ends = |options: &[&str]| {
        let ended = Command::new("taskkill").args(options).args(["/PID", &id.to_string()]).output();
        ended.is_ok_and(|ended| ended.status.success())
    };
    // Wine 8 refuses /T, which takes the children too.
    if !ends(&["/F", "/T"]) {
        ends(&["/F"]);
    }
}
