//! Times as text.

use std::str::FromStr;
use std::time::Duration;

/// Why text is no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SecondsError {
    /// It is no finite number.
    #[error("expected a number of seconds")]
    NotANumber,
    /// It is none, where some is needed.
    #[error("expected more than 0 seconds")]
    Zero,
}

/// A time as controllers write it: fractions are allowed, and a negative one means none left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seconds(pub Duration);

impl Seconds {
    /// Longer times are cut to this, about 30 years, so that deadlines cannot overflow.
    const MOST: f64 = 1e9;

    /// Reads a time that must be more than none, as an option gives it.
    pub fn positive(text: &str) -> Result<Duration, SecondsError> {
        let Seconds(time) = text.parse()?;
        if time.is_zero() { Err(SecondsError::Zero) } else { Ok(time) }
    }
}

impl FromStr for Seconds {
    type Err = SecondsError;

    fn from_str(text: &str) -> Result<Seconds, SecondsError> {
        match text.parse::<f64>() {
            Ok(seconds) if seconds.is_finite() => {
                Ok(Seconds(Duration::from_secs_f64(seconds.clamp(0.0, Seconds::MOST))))
            }
            _ => Err(SecondsError::NotANumber),
        }
    }
}
