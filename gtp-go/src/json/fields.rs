//! Taking a request apart field by field, so that each fault can name its field.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// What is wrong with one field. As an error it ends the request; as a warning it does not.
#[derive(Debug)]
pub struct Fault {
    pub field: String,
    pub cause: String,
}

impl Fault {
    pub fn new(field: &str, cause: impl Display) -> Fault {
        Fault { field: format!("{field:.100}"), cause: format!("{:.500}", cause.to_string()) }
    }
}

/// The fields that have not been taken yet.
pub struct Fields(pub Map<String, Value>);

impl Fields {
    /// Takes a field whose value `check` accepts. `expected` finishes the sentence "Must be".
    pub fn checked<T: DeserializeOwned>(
        &mut self,
        field: &str,
        expected: &str,
        check: impl FnOnce(&T) -> bool,
    ) -> Result<Option<T>, Fault> {
        let Some(value) = self.0.remove(field) else {
            return Ok(None);
        };
        let read = serde_json::from_value(value).ok().filter(check);
        read.map(Some).ok_or_else(|| Fault::new(field, format!("Must be {expected}")))
    }

    pub fn optional<T: DeserializeOwned>(
        &mut self,
        field: &str,
        expected: &str,
    ) -> Result<Option<T>, Fault> {
        self.checked(field, expected, |_| true)
    }

    pub fn required<T: DeserializeOwned>(
        &mut self,
        field: &str,
        expected: &str,
    ) -> Result<T, Fault> {
        let missing = || Fault::new(field, format!("Must be given, as {expected}"));
        self.optional(field, expected)?.ok_or_else(missing)
    }

    /// A switch that is off unless it is given.
    pub fn flag(&mut self, field: &str) -> Result<bool, Fault> {
        Ok(self.optional(field, "true or false")?.unwrap_or(false))
    }
}
