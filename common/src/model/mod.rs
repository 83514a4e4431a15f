//! What all the games are made of.
//!
//! A game's position is [`Playable`], and [`Presented`] to people as a [`scene`] and as
//! [`Message`]s. A [`Table`] hides its type. An [`Entry`] names the game and its options, and a
//! [`Variant`] is an entry with those chosen.

pub mod clock;
pub(crate) mod color;
mod entry;
pub mod game;
pub mod grid;
pub mod picture;
mod playable;
pub mod quiet;
mod record;
mod record_table;
pub mod scene;
mod seat;
mod stop;
mod table;
mod words;

pub use entry::{Entry, GameOption, Values, Variant};
pub use playable::{Playable, Presented, Refusal, perft};
pub use record::Record;
pub use record_table::RecordTable;
pub use seat::{Seat, Standing};
pub use stop::Stop;
pub use table::{Heading, Played, Setup, State, Table};
#[cfg(feature = "cli")]
pub use words::LanguageOption;
pub use words::{Language, Message, Phrasebook};

/// The phrases that several games share.
pub static WORDS: Phrasebook = crate::phrasebook!();
