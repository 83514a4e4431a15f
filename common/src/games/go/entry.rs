//! Go in the catalogue.

use super::table::GoTable;
use super::{Game, Rules, Size, handicap, read_komi};
use crate::model::{Entry, GameOption, Message, Phrasebook, Table, Values, Variant};

const HANDICAP_KOMI: f64 = 0.5;
/// A larger komi is more often a slip, such as 75 for 7.5, than meant.
const LARGEST_USUAL_KOMI: f64 = 15.0;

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

/// Refuses a komi that engines would read as another, or that no board could make up for.
fn check_komi(komi: f64) -> Result<(), Message> {
    let refusal = match read_komi(&komi.to_string()) {
        None => WORDS.say("komi-not-finite"),
        Some(meant) if meant != komi => WORDS.say("komi-of-fox").with("meant", meant),
        _ if komi.abs() > Size::MAX.area() as f64 => WORDS.say("komi-too-large"),
        _ => return Ok(()),
    };
    Err(refusal.with("komi", format!("{:.20}", komi.to_string())))
}

/// A warning, if a komi can be played with but is probably not the one that was meant.
pub fn doubt_about_komi(komi: f64) -> Option<Message> {
    let doubt = match komi {
        _ if komi.abs() > LARGEST_USUAL_KOMI => WORDS.say("komi-unusual"),
        _ if komi.abs() % 0.5 == 0.25 => WORDS.say("komi-in-stones").with("meant", 2.0 * komi),
        _ => return None,
    };
    Some(doubt.with("komi", komi))
}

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
    check_komi(komi)?;
    let mut game = Game::new(size, rules, komi);
    // A handicap of one is the first move without komi.
    if stones > 1 {
        let points = handicap::free(size, stones)
            .map_err(|_| WORDS.say("too-many-stones").with("stones", stones).with("size", size))?;
        game.place_handicap(&points).map_err(Message::verbatim)?;
    }
    Ok(Box::new(GoTable::new(game)))
}
