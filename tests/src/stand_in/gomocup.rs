//! `stand-in gomocup MANNER LOG ANSWER...` speaks Gomocup's protocol, and gives each request for a
//! move the next of its answers, in which `$` ends a line. It writes what it is sent to the file LOG.

use std::fs::File;
use std::io::{self, Write};

pub fn serve(manner: &str, log: &str, answers: &[String]) -> io::Result<()> {
    let (mut log, mut answers) = (File::create(log)?, answers.iter());
    let (mut has_just_moved, mut previous) = (false, String::new());
    println!("Stand-in 1.0, a banner");
    for line in io::stdin().lines() {
        let line = line?;
        writeln!(log, "{line}")?;
        if std::mem::take(&mut has_just_moved) && manner == "deaf" {
            continue;
        }
        let lacks_owner = std::mem::replace(&mut previous, line.clone()).split(',').count() == 2;
        let reply = match (line.split(' ').next().unwrap_or_default(), manner) {
            ("END", _) => break,
            ("ABOUT" | "INFO", "terse") => "UNKNOWN command".to_owned(),
            ("ABOUT", _) => "name=\"stand-in\", version=\"1\"".to_owned(),
            ("START", "picky") => "ERROR unsupported size".to_owned(),
            ("START", _) => "MESSAGE ready\r\nok".to_owned(),
            ("PLAY", _) => line["PLAY ".len()..].to_owned(),
            ("DONE", "rapfi") if lacks_owner => {
                "ERROR Color is not a valid value\r\n0,0 2,1 2,4".to_owned()
            }
            ("BEGIN" | "TURN" | "DONE", _) => {
                let answer = answers.next().map_or("-1,-1", String::as_str);
                has_just_moved = !answer.starts_with("SUGGEST");
                answer.replace('$', "\r\n")
            }
            _ => continue,
        };
        write!(io::stdout(), "{reply}\r\n")?;
    }
    Ok(())
}
