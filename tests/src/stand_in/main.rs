//! A stand-in engine for the arena's tests. It has no rules: it answers `genmove` as it is told.
//!
//! `stand-in BEHAVIOUR [DEAD_STONES [LOG]]` adds its process id and each command to the file LOG,
//! and holds a lock on LOG.lock while it lives.
//! The behaviour `MOVE/OTHER` plays OTHER, once, when it is asked to clean up. `raw:TEXT` writes
//! just TEXT for a move, with `$` for the end of a line, and `wait` resigns once the file `go` exists.

mod gomocup;

use std::fs::{self, File};
use std::io::{self, Write};
use std::thread::sleep;
use std::time::Duration;

const COMMANDS: &str = "final_status_list\nkgs-genmove_cleanup\nname\ntime_settings\ntime_left";

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments[0] == "gomocup" {
        return gomocup::serve(&arguments[1], &arguments[2], &arguments[3..]);
    }
    let mut log = arguments
        .get(2)
        .map(|path| File::options().create(true).append(true).open(path))
        .transpose()?;
    let _lock = arguments.get(2).map(|log| locked(&format!("{log}.lock"))).transpose()?;
    let (behaviour, mut clean_up) = match arguments[0].split_once('/') {
        Some((behaviour, other)) => (behaviour, Some(other)),
        None => (arguments[0].as_str(), None),
    };
    let is_second_start = behaviour == "crash-for-good" && File::create_new("started").is_err();
    if behaviour == "broken" || is_second_start {
        eprintln!("{}  File \"bot.py\", line 3\n\x1b[31mSyntaxError", "warning\n".repeat(100_000));
        std::process::exit(1);
    }
    let mut thinking = Duration::ZERO;
    for line in io::stdin().lines() {
        let line = line?;
        if let Some(log) = &mut log {
            log.write_all(format!("{} {line}\n", std::process::id()).as_bytes())?;
        }
        let words: Vec<&str> = line.split(' ').collect();
        let reply = match (words[0], behaviour) {
            ("quit", "book") => return fs::write(&arguments[1], std::process::id().to_string()),
            ("quit", _) => break,
            (_, "mute") => continue,
            (_, "bare") => "play\ngenmove\nkomi".to_owned(),
            // It ends its replies with a spare line, and never finds a move.
            ("genmove", "airy") => continue,
            (_, "airy") => "=\n".to_owned(),
            ("list_commands", _) => format!("= {COMMANDS}"),
            ("name", "edax") => "= Edax".to_owned(),
            // With overtime, Edax takes the main time for each move.
            ("time_settings", "edax") if words[3] != "0" => {
                thinking = Duration::from_secs(words[1].parse().unwrap());
                "=".to_owned()
            }
            ("final_status_list", _) => {
                format!("= {}", arguments.get(1).map_or("", String::as_str))
            }
            ("play", "refuse") => "? illegal move".to_owned(),
            ("clear_board", "picky") => "? unknown command".to_owned(),
            ("kgs-genmove_cleanup", _) if let Some(mv) = clean_up.take() => format!("= {mv}"),
            ("genmove", _) if let Some(text) = behaviour.strip_prefix("raw:") => {
                write!(io::stdout(), "{}", text.replace('$', "\n"))?;
                io::stdout().flush()?;
                continue;
            }
            ("genmove" | "kgs-genmove_cleanup", behaviour) => {
                sleep(thinking);
                format!("a line before the reply\r\n= {}\r", generate(behaviour)?)
            }
            _ => "=".to_owned(),
        };
        io::stdout().write_all(format!("{reply}\n\n").as_bytes())?;
    }
    Ok(())
}

fn locked(path: &str) -> io::Result<File> {
    let file = File::options().create(true).append(true).read(true).open(path)?;
    file.lock_shared().map(|()| file)
}

fn generate(behaviour: &str) -> io::Result<&str> {
    match behaviour {
        "crash" | "crash-for-good" => {
            eprintln!("IndexError: no move");
            std::process::exit(3)
        }
        "hang" => loop {
            sleep(Duration::from_secs(1));
        },
        "flood" => loop {
            io::stdout().write_all(b"chatter\n")?;
        },
        "long-line" => loop {
            io::stdout().write_all(&[b'x'; 4096])?;
        },
        "wait" => {
            while !fs::exists("go")? {
                sleep(Duration::from_millis(5));
            }
            Ok("resign")
        }
        "edax" | "book" => Ok("resign"),
        mv => Ok(mv),
    }
}
