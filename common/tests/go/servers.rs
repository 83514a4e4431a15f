//! SGF as servers and old programs write it.

use common::Color::{Black, White};
use common::go::sgf::{self, Notes};
use common::go::{Game, Move, Rules};

use crate::points;

/// Under AGA rules and a komi of 9, which no record here has.
pub fn read(bytes: impl AsRef<[u8]>) -> (Game, Notes) {
    let (game, notes) = sgf::read(bytes.as_ref(), None, Rules::AGA, 9.0).unwrap();
    let written = sgf::document(&game).to_string();
    let (again, _) = sgf::read(written.as_bytes(), None, Rules::AGA, 9.0).unwrap();
    assert_eq!(again, game, "{written}");
    (game, notes)
}

#[test]
fn komi_is_read_as_its_writer_meant_it() {
    const FOX: &str = "AP[GNU Go:3.8]AP[foxwq]";
    for (root, komi, assumed) in [
        (format!("{FOX}KM[50]HA[2];AB[pd][dp]"), 0.5, false),
        (format!("{FOX}KM[375]RU[Chinese]"), 7.5, false),
        (format!("{FOX}KM[650]"), 6.5, false),
        (format!("{FOX}KM[25]"), 0.5, false),
        (format!("{FOX}KM[-550]"), -5.5, false),
        (format!("{FOX}KM[6.5]"), 6.5, false),
        (format!("{FOX}KM[0]HA[0]RU[Japanese]"), 6.5, true),
        (format!("{FOX}KM[0]HA[0]RU[Chinese]"), 7.5, true),
        (format!("{FOX}KM[0]HA[1]RU[Japanese]"), 0.0, false),
        (format!("{FOX}KM[0]HA[0];B[pd];B[dp];W[dd]"), 0.0, false),
        ("GN[]AP[GNU Go:3.8]KM[0]RU[Japanese]".into(), 6.5, true),
        ("AP[GNU Go:3.8]KM[0]".into(), 0.0, false),
        ("KM[50]".into(), 50.0, false),
        ("AP[Boyi]KM[375]".into(), 375.0, false),
        ("KM[]".into(), 9.0, true),
        ("HA[0];B[pd];W[dd]".into(), 9.0, true),
        ("HA[1];B[pd]".into(), 0.5, true),
        ("AB[pd][dp];W[dd]".into(), 0.5, true),
        (";B[pd];W[];B[dp];W[dd]".into(), 0.5, true),
        (";B[pd];B[dp];W[dd];W[pp]".into(), 9.0, true),
    ] {
        let (game, notes) = read(format!("(;{root})"));
        assert_eq!((game.komi, notes.komi_assumed), (komi, assumed), "{root}");
        let early = sgf::read(format!("(;{root})").as_bytes(), Some(1), Rules::AGA, 9.0);
        assert_eq!(early.unwrap().0.komi, komi, "{root}");
    }
    for text in ["6.5目", "6目半", "6집반", "6,5 Points", "3.25子", "3又1/4子", "6 1/2", "6½"]
    {
        assert_eq!(read(format!("(;KM[{text}])")).0.komi, 6.5, "{text}");
    }
    assert_eq!(read("(;KM[-5目半])").0.komi, -5.5);
    for text in ["6.5 apples", "6又1/0子", "6.5.1"] {
        assert!(sgf::read(format!("(;KM[{text}])").as_bytes(), None, Rules::AGA, 9.0).is_err());
    }
}

#[test]
fn rules_are_named_or_said_to_be_assumed() {
    for name in ["GOE", "Ing", "ing sst", "Ing's rules", "应氏规则"] {
        let (game, notes) = read(format!("(;KM[8]RU[{name}])"));
        assert_eq!((game.rules, notes), (Rules::ING, Notes::default()), "{name}");
    }
    let (game, notes) = read("(;KM[8])");
    assert_eq!((game.rules, notes.rules_assumed), (Rules::AGA, true));
}

#[test]
fn every_spelling_of_a_pass_is_one() {
    for pass in ["", " ", "tt", "TT", "Pass", "``", "yy", "zz", "..", "--", "jj"] {
        let (game, _) = read(format!("(;SZ[9];B[ee];W[{pass}])"));
        assert_eq!(game.moves().last(), Some((White, Move::Pass)), "{pass}");
    }
}

#[test]
fn a_move_replaces_the_stone_under_it() {
    let record = "(;SZ[9];B[ba];W[aa];B[ee];W[ab];B[ac];W[ee];B[bb];W[ee])";
    let (game, _) = read(record);
    let stones = [Black, White].map(|color| game.board().stones(color));
    assert_eq!(stones, [points("B9 A7 B8"), points("E5")]);
    assert_eq!([Black, White].map(|color| game.captures(color)), [2, 0]);
    let (before, _) = sgf::read(record.as_bytes(), Some(6), Rules::AGA, 9.0).unwrap();
    assert!(before.board().stones(Black).contains("E5".parse().unwrap()));
    let replay = |turn: sgf::Turn<'_>| {
        turn.game.clone().play_leniently(turn.game.to_move(), turn.mv).unwrap();
    };
    sgf::read_through(record.as_bytes(), Rules::AGA, 9.0, replay).unwrap();
}

#[test]
fn a_suicide_gives_prisoners_in_either_colour() {
    for (own, other, taker) in [("W", "B", Black), ("B", "W", White)] {
        for (moves, prisoners) in [("X[ba];X[ab];O[aa]", 1), ("X[ba];X[bb];X[ac];O[aa];O[ab]", 2)] {
            let moves = moves.replace('X', other).replace('O', own);
            let (game, _) = read(format!("(;SZ[5]KM[0];{moves})"));
            assert!(game.board().stones(taker.opponent()).is_empty());
            assert_eq!((game.captures(taker), game.to_move()), (prisoners, taker));
        }
    }
}

#[test]
fn old_fox_games_have_their_side_stones_at_the_top_and_the_bottom() {
    for (year, sides) in [(2017, "K4 K16"), (2018, "D10 Q10")] {
        let (game, _) = read(format!("(;AP[foxwq]DT[{year}-05-01]HA[6];W[aa])"));
        assert_eq!(game.board().stones(Black), points("D4 D16 Q4 Q16") | points(sides));
    }
}

#[test]
fn whatever_is_not_taken_as_it_stands_is_remarked() {
    for (record, remark) in [
        ("RU[House]", "the record's rules, House, are not known"),
        ("KM[50]", "KM[50] is taken as 50 points"),
        ("HA[2];W[ee]", "HA[2] comes without stones; they are put on the usual points"),
        ("HA[3]AB[cc][gg];W[ee]", "HA[3], but the game is read with 2 handicap stones"),
        ("HA[two]", "HA[two], but the game is read with 0 handicap stones"),
        (";B[jj]", "move 1: [jj] is off the board, and is taken as a pass"),
        (";B[aa];W[aa]", "move 2: A9 is occupied; the new stone replaces the old"),
        (";B[ab];W[];B[ba];W[aa]", "move 4: A9 is suicide, but is played"),
    ] {
        assert_eq!(crate::remarks(&read(format!("(;SZ[9]{record})")).1), [remark]);
    }
    assert!(read("(;SZ[9]HA[2];B[cc];W[];B[gg];W[ee];B[tt])").1.remarks.is_empty());
    assert_eq!(read(format!("(;SZ[9]{})", ";B[jj]".repeat(50))).1.remarks.len(), 11);
}
