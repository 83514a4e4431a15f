//! One game in every format and spelling, and what is refused.

use std::time::Duration;

use common::Color::{Black, White};
use common::game::Record;
use common::reversi::records::{self, ggf, transcript};
use common::reversi::{Position, obf};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Black has to pass before the last move.
const GAME: &str = "f5f6d3g5h5h4f7h6c5";
const BOARD: &str =
    "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

fn load(file: impl AsRef<[u8]>, number: usize) -> Result<String, String> {
    let loaded = records::load(file.as_ref(), number.try_into().unwrap());
    loaded.map(|record| transcript(&record)).map_err(|error| error.to_string())
}

fn ggf(kind: &str) -> String {
    format!(
        "1 (;GM[Othello]PB[a b]TI[1:05:00/2/02:00]{kind}{BOARD}B[F5//2.5]W[f6/0.00]B[d3/-1/60]W[g5]B[h5]W[h4]B[f7]W[h6]B[PA]W[c5];)"
    )
}

fn wthor(games: &[&[u8]]) -> Vec<u8> {
    let mut bytes = vec![20, 26, 12, 25, games.len() as u8, 0, 0, 0, 0, 0, 0xea, 7, 8, 0, 22, 0];
    for moves in games {
        bytes.extend([1; 8].iter().chain(*moves).chain(&[0; 60]).take(68));
    }
    bytes
}

fn spellings() -> Vec<Vec<u8>> {
    let texts = [
        GAME.to_owned(),
        "\u{feff}F5 F6 D3 G5 H5 H4 F7 H6 PASS C5\r\n".to_owned(),
        "Club night, 3rd round -- Ann v Bo\n\n1. f5 f6\n2. d3 g5\n\n3. h5 h4\n4. f7 h6\n5. -- c5  (unfinished)".to_owned(),
        "1.f5 2.f6 3.d3 4.g5 5.h5 6.h4 7.f7 8.h6 9.c5".to_owned(),
        "Game 1: f5-f6-d3-g5, h5;h4 f7h6pac5 # a remark about a1".to_owned(),
        "f5\nf6\nd3\ng5\nh5\nh4\nf7\nh6\nps\nc5\n".to_owned(),
        format!("transcript\tdiscs\n{GAME}\t5\tno\n"),
        "[Event \"A1 [open]\"]\n[Result \"*\"]\n\n1. F5 F6 {or d6} 2. D3!? (2. e6 f4) G5\n3. H5 H4 4. F7 H6 5. C5 34-30".to_owned(),
        ggf("TY[8]"),
        ggf("TY[s8r4]").replace("B[PA]", "B[pass]"),
        "(;GM[2]AB[e4][d5]AW[d4][e5]PL[B]B[f5];W[f6];B[d3];W[g5];B[h5];W[h4];B[f7];W[h6];B[PA];W[c5])".to_owned(),
        "(;GM[2]SZ[8]AB[ed][de]AW[dd][ee];B[fe];W[ff];B[dc];W[ge];B[he];W[hd];B[fg];W[hf];W[ce])".to_owned(),
        "(;FF[4]SZ[8]KM[0];B[fd];W[fc];B[df];W[gd];B[hd];W[he];B[fb];W[hc];B[];W[cd])".to_owned(),
    ];
    let utf16 = format!("\u{feff}{GAME}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts
        .map(Vec::from)
        .into_iter()
        .chain([utf16, wthor(&[&[56, 66, 34, 57, 58, 48, 76, 68, 53]])])
        .collect()
}

#[test]
fn every_spelling_gives_the_same_game() {
    for file in spellings() {
        assert_eq!(load(&file, 1).as_deref(), Ok(GAME), "{}", String::from_utf8_lossy(&file));
        assert_eq!(load(&file, 2).unwrap_err(), "the file holds only 1 game");
    }
}

#[test]
fn the_nth_game_is_found_even_after_a_bad_one() {
    for file in [
        format!("f5d6c3a1\n{GAME}\nd3c3b3").into(),
        format!("1. f5 a1\n2. c3\n1. {GAME}").into(),
        format!("[Event \"\"]\n1. a1\n[Event \"\"]\n{GAME}").into(),
        format!("{}\n{}", ggf("TY[8a]"), ggf("TY[8]")).into(),
        wthor(&[&[11], &[56, 66, 34, 57, 58, 48, 76, 68, 53]]),
    ] {
        assert!(load(&file, 1).is_err());
        assert_eq!(load(&file, 2).as_deref(), Ok(GAME), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_bad_move_is_named_with_its_number() {
    for (file, error) in [
        (format!("{GAME}a1").into(), "move 10: a1 flips nothing for black"),
        (Vec::from("f5 f6\nf5"), "move 3: f5 is occupied"),
        ("f5 pass d6".into(), "move 2: white has a move, so may not pass"),
        ("f5f6j9g5".into(), "move 3: j9 is not a square from a1 to h8"),
        ("f5 f6 d33".into(), "move 3: d33 is not a square from a1 to h8"),
        ("f5 ff d3".into(), "move 2: ff is not a square from a1 to h8"),
        ("(;GM[2];B[f5];B[f6])".into(), "move 2: it is white's turn"),
        ("(;SZ[8];B[fd];W[fc];B[aa])".into(), "move 3: a8 flips nothing for black"),
        (wthor(&[&[56, 0, 66]]), "move 2: the code 0 is not a square from a1 to h8"),
        (wthor(&[&[56]])[..50].into(), "the file ends before game 1 does"),
        ("no moves here".into(), "no Reversi game found"),
    ] {
        assert_eq!(load(&file, 1), Err(error.to_owned()));
    }
}

#[test]
fn other_kinds_of_game_are_refused() {
    for (file, kind) in [
        (ggf("TY[10]"), "a board of size 10"),
        (ggf("TY[8a]"), "anti-Reversi"),
        (ggf("TY[8k]KM[-3.1]"), "a game with komi (-3.1)"),
        (ggf("").replace("Othello", "Amazons"), "the game Amazons"),
        ("(;GM[1];B[dd])".to_owned(), "a board of size 19"),
        ("(;GM[2]KM[2])".to_owned(), "a game with komi (2)"),
    ] {
        assert_eq!(
            load(file, 1),
            Err(format!("{kind} is not supported; only standard 8x8 Reversi is"))
        );
    }
}

#[test]
fn a_game_from_a_set_up_position_round_trips() {
    let mut record =
        Record::new(Position::default().to_string().replace(" X", " O").parse().unwrap());
    record.play("f4".parse().unwrap()).unwrap();
    assert_eq!(
        records::load(transcript(&record).as_bytes(), 1.try_into().unwrap()),
        Ok(record.clone())
    );
    assert_eq!(
        load("[FEN \"8/8/8/3pP3/3Pp3/8/8/8 w - - 0 1\"]\n1. f4", 1),
        Ok(transcript(&record))
    );
}

#[test]
fn ggf_gives_the_clocks() {
    let game = ggf::parse(&ggf("TY[8]TW[30]")).unwrap();
    let seconds = Duration::from_secs_f64;
    assert_eq!(game.time[Black], Some((seconds(3900.0), seconds(2.0))));
    assert_eq!(game.time[White], Some((seconds(30.0), seconds(0.0))));
    assert_eq!(
        game.times_taken[..3],
        [(Black, seconds(2.5)), (White, seconds(0.0)), (Black, seconds(60.0))]
    );
}

#[test]
fn problems_are_read_with_or_without_scores() {
    let start = Position::default();
    let problems =
        obf::parse(format!("% title\n\n{start}; D3:+0; c4:-2; --:-127;\r{start}").as_bytes())
            .unwrap();
    assert_eq!(problems.iter().map(|problem| problem.score()).collect::<Vec<_>>(), [Some(0), None]);
    let error = obf::parse(format!("\n{start}; D3=4").as_bytes()).unwrap_err().to_string();
    assert_eq!(error, "line 2: expected a move and its score, such as A2:+38, found D3=4");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_gives_an_error_or_a_game_that_round_trips(
        mut file in prop::sample::select(spellings()),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut file) = byte);
        if let Some(game) = load(&file, 1).ok().filter(|game| !game.is_empty()) {
            prop_assert_eq!(load(&game, 1), Ok(game));
        }
    }
}
