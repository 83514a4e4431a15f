//! Reading SGF.

use common::Color::{Black, White};
use common::go::{Game, Rules, sgf};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::points;

const RECORD: &str = "(;GM[1]SZ[9]KM[6.5]RU[Japanese]C[a \\] and a (;B[aa\\])]\n\
    ;B[ee];W[cc]\n(;B[gg];W[];B[tt])(;B[aa]))";

fn load(text: impl AsRef<[u8]>, before: Option<usize>) -> Result<Game, String> {
    sgf::load(text.as_ref(), before, Rules::CHINESE, 7.5).map_err(|error| error.to_string())
}

#[test]
fn the_main_line_is_replayed_up_to_a_move() {
    let game = load(RECORD, None).unwrap();
    assert_eq!((game.size().side(), game.komi, game.rules), (9, 6.5, Rules::JAPANESE));
    assert_eq!((game.board().stones(Black), game.move_count()), (points("E5 G3"), 5));
    let early = load(RECORD, Some(2)).unwrap();
    assert_eq!((early.board().occupied(), early.to_move()), (points("E5"), White));
    assert_eq!(load(RECORD, Some(99)), Ok(game));
}

#[test]
fn other_ways_of_saving_give_the_same_game() {
    let utf16: Vec<u8> =
        format!("\u{feff}{RECORD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    // The second byte of this Shift-JIS character is a backslash.
    let shift_jis = [b"(;CA[Shift_JIS]PB[\x95\x5c]", &RECORD.as_bytes()[2..]].concat();
    for bytes in [
        format!("\u{feff}A title (round 1)\r\n\r\n{}\r\n(;SZ[5])", RECORD.replace('\n', "\r\n"))
            .into(),
        RECORD.replace("SZ[9]KM[6.5]", "SiZe [9:9] KoMi[325]").into(),
        RECORD.replace("KM[6.5]", "KM[3.25]").into(),
        utf16,
        shift_jis,
    ] {
        assert_eq!(load(&bytes, None), load(RECORD, None), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn set_up_stones_make_a_handicap_or_a_position() {
    let handicap = load("(;SZ[9]HA[2]AB[cc][gg];W[ee])", None).unwrap();
    assert_eq!((handicap.handicap(), handicap.komi), (2, 7.5));
    let problem = load("(;SZ[9]AB[aa:bb]AW[ee]PL[W];W[ff];AE[aa]PL[W])", None).unwrap();
    assert_eq!((problem.board().stones(Black), problem.handicap()), (points("A8 B8 B9"), 0));
    assert_eq!((problem.board().stones(White), problem.to_move()), (points("E5 F4"), White));
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, error) in [
        ("B[aa]", "no SGF game found"),
        ("(;SZ[9]\n;B[aa]\n;W[aa])", "line 3: move 2: A9 is occupied"),
        ("(;SZ[9];B[jj])", "line 1: move 1: [jj] is not a point of a 9x9 board"),
        ("(;SZ[9:13])", "line 1: not a square board from 2 to 19: 9:13"),
        ("(;GM[2])", "line 1: not a game of Go, by its GM: 2"),
        ("(;\nKM[six])", "line 2: not a komi: six"),
        ("(;B[aa]\n", "line 2: the file ends in the middle of the game"),
        ("(;B[aa];W[b", "line 1: expected a property such as B[dd], found W[b"),
    ] {
        assert_eq!(load(text, None), Err(error.to_owned()));
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let text = "(;".repeat(200_000) + "B[aa]" + &")".repeat(200_000);
    assert_eq!(load(text, None).unwrap().move_count(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_record_gives_a_game_or_one_line_of_error(
        damage in prop::collection::vec((0..RECORD.len(), any::<u8>()), 1..5),
    ) {
        let mut bytes = RECORD.as_bytes().to_vec();
        damage.into_iter().for_each(|(place, byte)| bytes[place] = byte);
        if let Err(error) = load(bytes, None) {
            prop_assert_eq!(error.lines().count(), 1);
        }
    }
}
