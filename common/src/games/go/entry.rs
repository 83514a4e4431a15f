//! Go in the catalogue.

use super::table::GoTable;
use super::{Game, Rules, Size, handicap};
use crate::model::{Entry, GameOption, Message, Phrasebook, Table, Values, Variant};

const HANDICAP_KOMI: f64 = 0.5;

pub(super) static WORDS: Phrasebook = crate::phrasebook!();

/// The engine is told all of Go's options over GTP.
const fn option(name: &'static str, values: Values, default: &'static str) -> GameOption {
    GameOption { name, values, default, is_for_engine: false }
}

/// The game's entry.
pub static ENTRY: Entry = Entry {
    id: "go",
    words: &WORDS,
    program: "gtp-go",
    options: &[
        option("size", Values::Open(&["9", "13", "19"]), "19"),
        option("komi", Values::Open(&["7.5", "7", "6.5", "0.5", "0"]), "7.5"),
        option(
            "rules",
            Values::Open(&["chinese", "japanese", "aga", "new-zealand", "tromp-taylor"]),
            "chinese",
        ),
        option("handicap", Values::Range(0, 9), "0"),
    ],
    opening_moves: 2,
    protocols: &[],
    open,
};

fn open(variant: &Variant) -> Result<Box<dyn Table>, Message> {
    let size = variant.value("size")?;
    let size = Size::new(size).map_err(|_| WORDS.say("bad-size").with("size", size))?;
    let rules: String = variant.value("rules")?;
    let rules: Rules = rules.parse().map_err(|_| {
        let known = Rules::NAMED.map(|(name, _)| name).join(", ");
        WORDS.say("unknown-rules").with("rules", format!("{rules:.40}")).with("known", known)
    })?;
    let stones: usize = variant.value("handicap")?;
    let komi: f64 = match variant.chosen("komi") {
        None if stones > 0 => HANDICAP_KOMI,
        _ => variant.value("komi")?,
    };
    if !komi.is_finite() {
        return Err(WORDS.say("komi-not-finite"));
    }
    let mut game = Game::new(size, rules, komi);
    // A handicap of one is the first move without komi.
    if stones > 1 {
        let points = handicap::free(size, stones)
            .map_err(|_| WORDS.say("too-many-stones").with("stones", stones).with("size", size))?;
        game.place_handicap(&points).map_err(Message::verbatim)?;
    }
    Ok(Box::new(GoTable::new(game)))
}
