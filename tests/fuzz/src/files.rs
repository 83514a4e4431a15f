//! Game records and networks: each is refused in a line, or can be used.

use std::num::NonZeroUsize;
use std::sync::Arc;

use common::games::gomoku::records as gomoku;
use common::go::{self, Game, Rules, Size};
use common::model::{Heading, Language};
use common::reversi::records::{self as reversi, ggf};
use gtp_go::net::{Description, Evaluator, Network, Passes, Precision, Runner};
use reversi_proto::reversi::Weights;

use crate::check_error;

/// A Go record in SGF, GIB or NGF reads back the same, both as the document that it gave and as a
/// game that we write.
pub fn sgf(bytes: &[u8]) {
    let load = |bytes: &[u8], before| {
        go::sgf::read(bytes, before, Rules::CHINESE, 7.5).map(|(game, _)| game)
    };
    load(bytes, Some(2)).err().into_iter().for_each(check_error);
    // A review plays each move that it is shown.
    let play = |turn: go::sgf::Turn<'_>| {
        assert_eq!(turn.game.clone().play_leniently(turn.game.to_move(), turn.mv), Ok(()));
    };
    let (game, document, notes) = match go::sgf::read_through(bytes, Rules::CHINESE, 7.5, play) {
        Ok(read) => read,
        Err(error) => return check_error(error),
    };
    notes.remarks.into_iter().for_each(check_error);
    assert_eq!(load(document.to_string().as_bytes(), None).as_ref(), Ok(&game));

    let written = go::sgf::document(&game).to_string();
    let again = load(written.as_bytes(), None).expect("what we write can be read");
    let facts = |game: &Game| {
        let captures = common::Color::BOTH.map(|color| game.captures(color));
        (game.board().to_string(), game.to_move(), game.rules, game.komi, captures)
    };
    assert_eq!(facts(&again), facts(&game), "{written}");
}

/// A Reversi game, in any of the formats, reads back the same from its transcript.
pub fn records(bytes: &[u8]) {
    ggf::parse(&String::from_utf8_lossy(bytes)).err().into_iter().for_each(check_error);
    for number in [1, 2].into_iter().filter_map(NonZeroUsize::new) {
        match reversi::load(bytes, number).map(|record| reversi::transcript(&record)) {
            Ok(game) if game.is_empty() => {}
            Ok(game) => {
                let again = reversi::load(game.as_bytes(), NonZeroUsize::MIN);
                assert_eq!(again.map(|record| reversi::transcript(&record)), Ok(game));
            }
            Err(error) => check_error(error),
        }
    }
}

/// A Gomoku game, in any of the formats, reads back the same from the two that we write.
pub fn gomoku_records(bytes: &[u8]) {
    let usual = gomoku::Reading::default();
    let reread = |text: String| gomoku::load(text.as_bytes(), &usual).map(|game| game.record);
    for number in [1, 2].into_iter().filter_map(NonZeroUsize::new) {
        let gomoku::Game { record, notes } =
            match gomoku::load(bytes, &gomoku::Reading { number, ..usual }) {
                Ok(game) => game,
                Err(why) => {
                    return Language::ALL.map(|l| why.text(l)).into_iter().for_each(check_error);
                }
            };
        let players = common::Color::BOTH.map(|color| notes.players[color].as_str());
        let heading = Heading { players: &players, result: &notes.result, ..Heading::default() };
        if let Ok(text) = gomoku::psq::write(&record, &heading) {
            assert_eq!(reread(text), Ok(gomoku::without_swap2(&record)));
        }
        assert_eq!(reread(gomoku::sgf::write(&record, &heading)), Ok(record));
    }
}

/// A Go network gives a win rate in both precisions. The bytes are tried as Reversi weights too.
pub fn network(bytes: &[u8]) {
    Weights::from_bytes(bytes).err().into_iter().for_each(check_error);
    for precision in ["f32", "i16"] {
        let description = match Description::read(bytes) {
            Ok(description) => description,
            Err(error) => return check_error(error),
        };
        let precision: Precision = precision.parse().expect("it is one of the two");
        let network = Network::with_precision(description, precision);
        let game = Game::new(Size::new(3).expect("it is a size"), Rules::CHINESE, 7.5);
        let features = network.encoder().encode(&game, Passes::AsPlayed);
        let prediction = Runner::new(Arc::new(network)).evaluate(&features);
        assert!((0.0..=1.0).contains(&prediction.win));
    }
}
