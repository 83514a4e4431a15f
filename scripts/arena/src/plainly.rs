//! Options as a Chinese keyboard types them.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use common::text::plain;

/// A parser that is given its value with full-width letters, digits and marks made plain.
#[derive(Clone)]
pub struct Plainly<P>(pub P);

impl<P: TypedValueParser> TypedValueParser for Plainly<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &Command,
        option: Option<&Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.0.parse_ref(command, option, plain(&value.to_string_lossy()).as_ref())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}
