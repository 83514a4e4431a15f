//! Time that passes only while this program runs, so that no clock suffers from Ctrl-Z or from a
//! laptop's sleep.
//!
//! A stopped process is not told so. Instead a thread looks at the time at every beat, and a gap far
//! longer than a beat is left out.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

const BEAT: Duration = Duration::from_millis(25);
/// A busy machine delays a beat by less than this.
const LONGEST_GAP: Duration = Duration::from_millis(200);

/// There is one for the process, as it is the process that gets suspended.
static HEART: Mutex<Heart> = Mutex::new(Heart { last: None, awake: Duration::ZERO, beats: false });

struct Heart {
    last: Option<Instant>,
    awake: Duration,
    /// Without the thread a gap means nothing, and all time counts.
    beats: bool,
}

impl Heart {
    fn lock() -> MutexGuard<'static, Heart> {
        HEART.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn advance(&mut self, now: Instant) -> Duration {
        let gap = self.last.replace(now).map_or(Duration::ZERO, |last| now - last);
        if !self.beats || gap <= LONGEST_GAP {
            self.awake += gap;
        }
        self.awake
    }
}

/// Starts the thread, unless it is running.
pub(super) fn start_beating() -> io::Result<()> {
    let mut heart = Heart::lock();
    if !heart.beats {
        thread::Builder::new().spawn(|| {
            loop {
                Moment::now();
                thread::sleep(BEAT);
            }
        })?;
        heart.advance(Instant::now());
        heart.beats = true;
    }
    Ok(())
}

/// An [`Instant`] for a game's clocks. Once a [`Watchdog`](super::watchdog::Watchdog) has been
/// started, the time for which the program is suspended does not count.
#[derive(Clone, Copy, Debug)]
pub struct Moment(Duration);

impl Moment {
    /// The present.
    pub fn now() -> Moment {
        let mut heart = Heart::lock();
        Moment(heart.advance(Instant::now()))
    }

    /// How long the program has run since.
    pub fn elapsed(self) -> Duration {
        Moment::now().0 - self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_gap_is_left_out_only_while_the_heart_beats() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        for (beats, expected) in [(true, [0, 25, 150, 150, 175]), (false, [0, 25, 150, 900, 925])] {
            let mut heart = Heart { last: None, awake: Duration::ZERO, beats };
            let awake = [0, 25, 150, 900, 925].map(|time| heart.advance(start + ms(time)));
            assert_eq!(awake, expected.map(ms));
        }
    }
}
