//! The kinds of value that KataGo's parameters have: how each is read, and how it is shown.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::time::Duration;

use common::{Color, Seconds};
use serde_json::Value;

/// What KataGo shows for no limit on visits and on time.
const ENDLESS_VISITS: u64 = 1 << 50;
const ENDLESS_TIME: f64 = 1e20;

pub trait Kind {
    type Value;

    /// The error says what was expected.
    fn read(&self, text: &str) -> Result<Self::Value, String>;
    fn show(&self, value: Self::Value) -> Value;
}

/// A number from the first to the second.
pub struct Real(pub f32, pub f32);

impl Kind for Real {
    type Value = f32;

    fn read(&self, text: &str) -> Result<f32, String> {
        let number = text.parse().ok().filter(|number| (self.0..=self.1).contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", self.0, self.1))
    }

    fn show(&self, value: f32) -> Value {
        // Through text, so that 0.04 does not become 0.03999999910593033.
        value.to_string().parse::<f64>().map_or(Value::Null, Value::from)
    }
}

/// A whole number from the first to the second.
pub struct Count<T>(pub T, pub T);

impl<T: TryFrom<i64> + Into<Value> + PartialOrd + Display> Kind for Count<T> {
    type Value = T;

    fn read(&self, text: &str) -> Result<T, String> {
        let number = whole(text).and_then(|number| T::try_from(number).ok());
        let number = number.filter(|number| (&self.0..=&self.1).contains(&number));
        number.ok_or_else(|| format!("expected a whole number from {} to {}", self.0, self.1))
    }

    fn show(&self, value: T) -> Value {
        value.into()
    }
}

/// Scripts write some whole numbers as `500.0` or `1e6`.
fn whole(text: &str) -> Option<i64> {
    // In `1.000` the point may be meant to separate thousands.
    let is_ambiguous = text.rsplit_once('.').is_some_and(|(_, after)| after == "000");
    let number: f64 = text.parse().ok()?;
    (number.fract() == 0.0 && !is_ambiguous).then_some(number as i64)
}

pub struct Flag;

impl Kind for Flag {
    type Value = bool;

    fn read(&self, text: &str) -> Result<bool, String> {
        text.to_ascii_lowercase().parse().map_err(|_| "expected true or false".to_owned())
    }

    fn show(&self, value: bool) -> Value {
        value.into()
    }
}

/// A colour, or for none the side to move, which is shown by this word.
pub struct Side(pub &'static str);

impl Kind for Side {
    type Value = Option<Color>;

    fn read(&self, text: &str) -> Result<Option<Color>, String> {
        match text.parse() {
            Ok(color) => Ok(Some(color)),
            Err(_) if ["SIDETOMOVE", self.0].iter().any(|w| w.eq_ignore_ascii_case(text)) => {
                Ok(None)
            }
            Err(_) => Err("expected BLACK, WHITE or SIDETOMOVE".to_owned()),
        }
    }

    fn show(&self, value: Option<Color>) -> Value {
        value.map_or(self.0.to_owned(), |color| color.to_string().to_uppercase()).into()
    }
}

/// A limit on visits. One that no search could reach is none.
pub struct Visits;

impl Kind for Visits {
    type Value = Option<u32>;

    fn read(&self, text: &str) -> Result<Option<u32>, String> {
        let visits = whole(text).filter(|&visits| visits >= 1);
        let visits = visits.ok_or("expected a whole number of 1 or more")?;
        Ok(u32::try_from(visits).ok())
    }

    fn show(&self, value: Option<u32>) -> Value {
        value.map_or(ENDLESS_VISITS, u64::from).into()
    }
}

/// The most moves in a line, after its first.
pub struct LineLength;

impl Kind for LineLength {
    type Value = Option<usize>;

    fn read(&self, text: &str) -> Result<Option<usize>, String> {
        Count(1, 1000).read(text).map(Some)
    }

    fn show(&self, value: Option<usize>) -> Value {
        value.unwrap_or(1000).into()
    }
}

/// A number of threads. A search uses no more of them than there are cores.
pub struct Threads;

impl Kind for Threads {
    type Value = NonZeroUsize;

    fn read(&self, text: &str) -> Result<NonZeroUsize, String> {
        Ok(NonZeroUsize::new(Count(1, 16_384).read(text)?).unwrap_or(NonZeroUsize::MIN))
    }

    fn show(&self, value: NonZeroUsize) -> Value {
        value.get().into()
    }
}

/// Seconds.
pub struct Time;

impl Kind for Time {
    type Value = Duration;

    fn read(&self, text: &str) -> Result<Duration, String> {
        match text.parse() {
            Ok(Seconds(time)) if !text.starts_with('-') => Ok(time),
            _ => Err("expected a number of seconds, 0 or more".to_owned()),
        }
    }

    fn show(&self, value: Duration) -> Value {
        value.as_secs_f64().into()
    }
}

/// A limit in seconds. One of years is none.
pub struct TimeLimit;

impl Kind for TimeLimit {
    type Value = Option<Duration>;

    fn read(&self, text: &str) -> Result<Option<Duration>, String> {
        Ok(Some(Time.read(text)?).filter(|time| time.as_secs_f64() < 1e8))
    }

    fn show(&self, value: Option<Duration>) -> Value {
        value.map_or(ENDLESS_TIME.into(), |time| Time.show(time))
    }
}
