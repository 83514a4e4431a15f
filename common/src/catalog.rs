//! Every game, once. `arena`, the conformance suite, the fuzz targets and the install check walk
//! this list.
//!
//! ```
//! use common::catalog;
//!
//! let nim = catalog::variant("nim", [("misere", "true")])?;
//! assert_eq!(nim.engine_command(), "nim-proto --misere");
//! let mut table = nim.table()?;
//! table.play("5:9")?;
//! assert_eq!(table.position(), "2,4,5,7,0 white");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::games;
use crate::model::{Entry, Message, Variant, WORDS};

/// The games, in the order in which they are offered.
pub static GAMES: &[&Entry] = &[
    &games::go::ENTRY,
    &games::reversi::ENTRY,
    &games::nim::ENTRY,
    &games::cat_mouse::ENTRY,
    &games::wheel::ENTRY,
    &games::double_step::ENTRY,
    &games::jungle::ENTRY,
    &games::watermelon::ENTRY,
    &games::chinese_checkers::ENTRY,
    &games::halma::ENTRY,
    &games::klotski::ENTRY,
    &games::gomoku::ENTRY,
];

/// The game with this id.
pub fn find(id: &str) -> Result<&'static Entry, Message> {
    GAMES.iter().copied().find(|entry| entry.id == id).ok_or_else(|| {
        let known: Vec<&str> = GAMES.iter().map(|entry| entry.id).collect();
        WORDS.say("unknown-game").with("game", format!("{id:.40}")).with("known", known.join(", "))
    })
}

/// A game with some of its options, by name. One that belongs to other games is refused with theirs.
pub fn variant<'a>(
    id: &str,
    options: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<Variant, Message> {
    options.into_iter().try_fold(Variant::from(find(id)?), |variant, (name, value)| {
        let owners = GAMES.iter().filter(|entry| entry.option(name).is_some());
        let owners: Vec<&str> = owners.map(|entry| entry.id).collect();
        if owners.is_empty() || owners.contains(&id) {
            return variant.with(name, value);
        }
        Err(WORDS.say("option-of-others").with("option", name).with("games", owners.join(", ")))
    })
}
