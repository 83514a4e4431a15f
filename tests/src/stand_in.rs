//! A stand-in engine for the arena's tests. It has no rules: it answers `genmove` as it is told.
//!
//! `stand-in BEHAVIOUR [DEAD_STONES [LOG]]` adds its process id and each command to the file LOG.
//! The behaviour `MOVE/OTHER` plays OTHER, once, when it is asked to clean up.

use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut log = arguments
        .get(2)
        .map(|path| File::options().create(true).append(true).open(path))
        .transpose()?;
    let (behaviour, mut clean_up) = match arguments[0].split_once('/') {
        Some((behaviour, other)) => (behaviour, Some(other)),
        None => (arguments[0].as_str(), None),
    };
    for line in io::stdin().lines() {
        let line = line?;
        if let Some(log) = &mut log {
            log.write_all(format!("{} {line}\n", std::process::id()).as_bytes())?;
        }
        let reply = match (line.split(' ').next().unwrap_or_default(), behaviour) {
            ("list_commands", _) => {
                "= final_status_list\nkgs-genmove_cleanup\ntime_settings\ntime_left".to_owned()
            }
            ("final_status_list", _) => {
                format!("= {}", arguments.get(1).map_or("", String::as_str))
            }
            ("play", "refuse") => "? illegal move".to_owned(),
            ("quit", _) => break,
            ("kgs-genmove_cleanup", _) if let Some(mv) = clean_up.take() => format!("= {mv}"),
            ("genmove" | "kgs-genmove_cleanup", behaviour) => match behaviour {
                "crash" => std::process::exit(3),
                "hang" => loop {
                    std::thread::sleep(Duration::from_secs(1));
                },
                "flood" => loop {
                    io::stdout().write_all(b"chatter\n")?;
                },
                "long-line" => loop {
                    io::stdout().write_all(&[b'x'; 4096])?;
                },
                mv => format!("a line before the reply\r\n= {mv}\r"),
            },
            _ => "=".to_owned(),
        };
        writeln!(io::stdout(), "{reply}\n")?;
    }
    Ok(())
}
