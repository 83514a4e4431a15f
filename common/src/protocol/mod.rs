//! GTP's framing and the interruptible command loop that every engine runs.
//!
//! An engine is a [`Service`]: a table of [`Command`]s. [`serve`] reads lines on a second thread,
//! runs the commands in order, and frames what they write to their [`Reply`].

mod args;
mod clocks;
mod console;
mod files;
mod input;
mod reply;
mod serve;
mod syntax;

pub use args::{Args, Failure};
pub use clocks::Timed;
pub use console::{exit_with, print, remark, unless_closed};
pub use files::{check_outputs, data_folder, read_file, read_input, write_file};
pub use input::{Input, Line, MAX_LINE_BYTES, Signals};
pub use reply::Reply;
pub use serve::{Command, Service, serve};

pub use crate::model::Stop;
