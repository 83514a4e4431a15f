//! Positions, moves and other short texts: what is accepted prints as something that means the same.

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use common::cat_mouse::CatMouse;
use common::catalog::GAMES;
use common::double_step::DoubleStep;
use common::game::Game;
use common::model::{Language, Variant};
use common::nim::Nim;
use common::wheel::Wheel;
use common::{go, reversi};
use reversi_proto::folk::clicks::Clicked;
use reversi_proto::reversi::Book;

use crate::check_error;

/// Only Nim has more, and they are all alike.
const MOST_MOVES: u64 = 500;

static VARIANTS: LazyLock<Vec<Variant>> =
    LazyLock::new(|| GAMES.iter().flat_map(|entry| entry.variants()).collect());

/// The first line is tried as a position of each game and the second as a move in it. The whole is
/// tried as a saved game of each, as rules of Go, an `.obf` file and an opening book.
pub fn positions(bytes: &[u8]) {
    let text = &*String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let [position, mv] = [(); 2].map(|()| lines.next().unwrap_or_default());
    for check in [
        game::<reversi::Position>,
        game::<Nim<false>>,
        game::<Nim<true>>,
        game::<CatMouse>,
        game::<Wheel>,
        game::<DoubleStep>,
        game::<Clicked<CatMouse>>,
        game::<Clicked<Wheel>>,
        game::<Clicked<DoubleStep>>,
    ] {
        check(position, mv);
    }
    for variant in VARIANTS.iter() {
        table(variant, position, mv);
        variant.load(bytes).err().into_iter().for_each(check_error);
    }
    round_trip::<go::Move>(mv);
    round_trip::<go::Rules>(position);
    round_trip::<Book>(text);
    reversi::obf::parse(bytes).err().into_iter().for_each(check_error);
}

fn table(variant: &Variant, position: &str, mv: &str) {
    let mut table = variant.table().expect("the catalogue has opened it");
    match table.set_position(position) {
        Err(error) => check_error(error),
        Ok(()) => assert!(!table.scene().picture(Language::Chinese).to_string().is_empty()),
    }
    let before = table.position();
    if let Err(error) = table.play(mv) {
        check_error(error);
        assert_eq!(table.position(), before);
    }
    let written = table.position();
    table.set_position(&written).expect("what is written can be read");
    assert_eq!(table.position(), written);
}

fn game<G: Game>(position: &str, mv: &str) {
    let (position, mv) = (round_trip::<G>(position), round_trip::<G::Move>(mv));
    let Some(position) = position else { return };
    assert_eq!(position.outcome().is_some(), position.move_count() == 0);
    assert!(!position.picture(None).to_string().is_empty());
    if position.move_count() <= MOST_MOVES {
        let mut results = Vec::new();
        position.successors(|_, next| results.push(next));
        results.iter().for_each(|next| assert_eq!(next.to_string().parse().as_ref(), Ok(next)));
        match mv.map(|mv| position.play(mv)) {
            Some(Ok(next)) => assert!(results.contains(&next)),
            Some(Err(error)) => check_error(error),
            None => {}
        }
    }
}

fn round_trip<T: FromStr<Err: Display> + Display + Debug + PartialEq>(text: &str) -> Option<T> {
    let value = text.parse::<T>().map_err(check_error).ok()?;
    assert_eq!(value.to_string().parse::<T>().ok().as_ref(), Some(&value));
    Some(value)
}
