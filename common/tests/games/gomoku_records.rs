//! Gomoku's records: every format gives the same game, and a damaged file names its fault.

use common::Color::{Black, White};
use common::catalog;
use common::games::gomoku::records::{self, Game, MAX_LINE_BYTES, Reading, psq, sgf};
use common::games::gomoku::{Position, Rule, Size, read_points};
use common::model::{Heading, Language, Playable, Record};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const MOVES: &str = "h8 i9 j8 a15";
const PSQ: &str = "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,120\r\n10,8\r\n1,1,5\r\n";
const HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

fn nth(bytes: impl AsRef<[u8]>, number: usize) -> Result<Game, String> {
    let reading = Reading { number: number.try_into().unwrap(), ..Reading::default() };
    records::load(bytes.as_ref(), &reading).map_err(|why| why.to_string())
}

fn names(record: &Record<Position>) -> String {
    record.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

fn moves(bytes: impl AsRef<[u8]>, number: usize) -> String {
    nth(bytes, number).map_or_else(|why| why, |game| names(&game.record))
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_format_and_spelling_gives_the_same_game() {
    let texts = [
        PSQ,
        "五子棋比赛第二轮\n\npiskvorky 15X15;0:0;0\n8; 8; 0\n\n;;\n9\t7\n１０，８，０\n 1,1,0 \nme\nyou\n-1",
        "(;FF[4]GM[4]SZ[15];B[hh];W[ig];B[jh];W[aa])",
        "(;GM[1]SZ[15]KM[6.5];;B[hh]LB[ih:x](;W[ig];C[a \\] b];B[JH];W[aa];B[];W[tt])(;W[ih]))",
        "(;GM[5]C[\nplay here];B[hh];W[ig];B[jh];W[aa])",
        "h8i9j8a15",
        "H8, I9, J8, A15\n",
        "Club night\n1. h8 i9\n2. j8 a15  1-0 # resigned\nBlack wins",
        "1.h8 2.i9 3.j8 4.a15",
        "1、黑Ｈ８　2、白Ｉ９\n\n第3手 黑方：j8\n第4手 白方：a15。",
        "black h8\nwhite i9\nB j8\nW a15",
        "clear_board\nplay b h8\nplay i9\nj8\nplay white a15",
    ];
    for text in texts {
        let (gbk, _, _) = encoding_rs::GBK.encode(text);
        for bytes in [text.as_bytes(), &utf16(text), format!("\u{feff}{text}").as_bytes(), &gbk] {
            assert_eq!(moves(bytes, 1), MOVES, "{text}");
        }
    }
    assert_eq!(moves([HEADER, b"\x78\0\x69\0\x7a\0\x01\x40"].concat(), 1), MOVES);
}

#[test]
fn psq_has_its_board_and_may_have_players_and_a_rule() {
    let Game { record, notes } =
        nth(format!("{PSQ}ONE.zip\r\nTWO.zip\r\n-1\r\n2,Renju\r\n"), 1).unwrap();
    assert_eq!((record.start().rule(), &*notes.players[Black]), (Rule::Renju, "ONE"));
    let Game { record, notes } =
        nth("Piskvorky 20x12, 0:11, 1\n20,1\none\ntwo\n1,Standard_2", 1).unwrap();
    assert_eq!((names(&record), &*notes.players[White]), ("t12".into(), "one"));
    assert_eq!(*record.start(), Position::new(Rule::Standard, Size::new(20, 12).unwrap()));
    assert_eq!(nth(format!("{PSQ}-1\n2\tRenju"), 1).unwrap().notes.rule, Some(Rule::Renju));
    assert_eq!(moves(format!("{PSQ}-1\nPiskvorky 9x9\n1,9"), 2), "a1");
}

#[test]
fn sgf_has_many_games_with_set_up_stones_and_notes_in_gb2312() {
    let text =
        "(;GM[4]RU[1];B[aa])\n(;GM[4]RU[4]SZ[9]PB[老王]AB[aa:ab]AW[ii]C[黑先];C[好棋，活三]W[ee])";
    let (bytes, _, _) = encoding_rs::GBK.encode(text);
    assert_eq!(nth(&bytes, 1).unwrap().record.start().rule(), Rule::Standard);
    let Game { record, notes } = nth(&bytes, 2).unwrap();
    assert_eq!(
        (record.position().to_string(), notes.rule),
        ("a8,a9 e5,i1 black".into(), Some(Rule::Renju))
    );
    assert_eq!(
        (&*notes.players[Black], notes.comments),
        ("老王", vec!["黑先".into(), "好棋，活三".into()])
    );
    assert_eq!(moves(&bytes, 3), "the file holds only 2 games");
}

#[test]
fn each_line_of_a_library_is_a_game() {
    let (comment, _, _) = encoding_rs::GBK.encode("花月开局\x08黑方必胜。");
    // An empty root; h8 with a comment; h9 with a label and a sibling; i9 twice below it; then i9.
    let nodes = [b"\0\0\x78\x08", &*comment, b"\0\x68\x81\0\x01AB\0\0\x69\xc0\x79\x40\x69\x40"];
    let library = [HEADER, &nodes.concat()].concat();
    let lines = ["h8 h9 i9", "h8 h9 i8", "h8 i9", "the file holds only 3 games"];
    assert_eq!([1, 2, 3, 4].map(|number| moves(&library, number)), lines);
    assert_eq!(nth(&library, 3).unwrap().notes.comments, ["", "花月开局\n黑方必胜。"]);
    for length in (8..library.len()).filter(|&length| length != HEADER.len()) {
        assert_eq!(moves(&library[..length], 3), "the RenLib library is cut short");
    }
}

#[test]
fn a_list_holds_several_games_only_if_they_start_afresh() {
    let text = "h8 i9 j8\ng7 f6 e5\n\nh8h9i8\nThe third\n1. a1 b2";
    assert_eq!(
        [1, 2, 3].map(|number| moves(text, number)),
        ["h8 i9 j8 g7 f6 e5", "h8 h9 i8", "a1 b2"]
    );
    for text in
        ["h8i9j8\ng7f6e5", "h8 i9 j8 1-0\ng7 f6\ne5", "1-0\nh8\ni9 j8\n0-1\nGame 2\ng7 f6 e5"]
    {
        assert_eq!([1, 2].map(|number| moves(text, number)), ["h8 i9 j8", "g7 f6 e5"], "{text}");
    }
}

#[test]
fn a_fault_is_named_in_both_languages() {
    let long_game = "a1 ".repeat(1001);
    let long_line = " ".repeat(MAX_LINE_BYTES) + "h8";
    let faults = [
        ("", "no Gomoku game found"),
        ("8,8\n9,9", "no Gomoku game found"),
        ("h8 i9 h8", "move 3: h8 is occupied"),
        ("h8 p9", "move 2: p9 is not on the board"),
        ("h8 i9\nj88", "line 2: expected a move such as h8, found j88"),
        ("h8 i9\nhh\nj8", "line 2: expected a move such as h8, found hh"),
        ("h8 i9\njj8", "line 2: expected a move such as h8, found jj8"),
        ("h8 i9\n8,8", "line 2: expected a move such as h8, found 8,8"),
        ("1. h8 2. i9 4. j8", "line 1: the number 4 does not fit after 2 moves"),
        ("h8,i8 h9 white", "line 1: a number or a colour has no move after it"),
        ("black h8 black i9", "move 2: a white stone is due"),
        (&long_game, "line 1: a game may have at most 1000 moves"),
        (&long_line, "line 1: a line may have at most 16384 bytes"),
        ("Piskvorky\n8,8", "line 1: expected a heading such as Piskvorky 15x15"),
        ("Piskvorky 30x30", "line 1: a board has from 5 to 22 lines each way"),
        ("Piskvorky 15x15\n8,8\n16,1,0", "line 3: 16,1,0 is not a point of the board"),
        ("Piskvorky 15x15\n0,8", "line 2: 0,8 is not a point of the board"),
        ("Piskvorky 15x15\n8,8\n9,", "line 3: expected a move such as 8,8,0, found 9,"),
        ("Piskvorky 15x15\n8,8\nx,9\n7,7", "line 3: expected a move such as 8,8,0, found x,9"),
        ("(;GM[2];B[dd])", "GM[2] says that this is a record of another game"),
        ("(;SZ[40])", "SZ[40]: a board has from 5 to 22 lines each way"),
        ("(;B[hh];W[zz])", "[zz] is not a point of the board"),
        ("(;B[hh][ii])", "a move has several points"),
        ("(;B[hh];B[ii])", "move 2: a white stone is due"),
        ("(;B[hh];W[];B[ii])", "move 2: it is a pass"),
        ("(;B[hh];AW[ii])", "stones are added or removed after move 1"),
        ("(;B[hh];W[ig]", "line 1: the file ends in the middle of the game"),
    ];
    for (text, expected) in faults {
        let why = records::load(text.as_bytes(), &Reading::default()).unwrap_err();
        assert!(why.to_string().starts_with(expected), "{text:.40}: {why}");
        assert!(!why.text(Language::Chinese).is_ascii(), "{why}");
    }
    let deep = [HEADER, &b"\x78\0".repeat(1001)].concat();
    assert_eq!(moves(deep, 1), "a game may have at most 1000 moves");
    assert_eq!(moves([HEADER, b"\x10\x40"].concat(), 1), "0x10 is not a point of the board");
}

/// Filling the gap of `XXX.XX` makes six.
#[test]
fn whether_six_end_a_game_depends_on_the_rule() {
    let six = "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1";
    let under =
        |rule, text: &str| records::load(text.as_bytes(), &Reading { rule, ..Reading::default() });
    assert_eq!(under(Rule::Freestyle, six).unwrap().record.result().unwrap(), "B+");
    assert_eq!(under(Rule::Standard, &format!("{six} k3")).unwrap().record.result(), None);
    let refusal = under(Rule::Freestyle, &format!("{six} k3")).unwrap_err().to_string();
    assert!(refusal.starts_with("move 12: Black has already won under the rule Freestyle"));

    let Game { record, notes } = under(Rule::Renju, six).unwrap();
    assert_eq!((record.moves().len(), notes.foul), (10, "d1".parse().ok()));
    assert!(under(Rule::Renju, &format!("{six} k3")).is_err());

    let reading = Reading { rule: Rule::Caro, overrules: true, ..Reading::default() };
    assert_eq!(records::load(b"(;RU[4])", &reading).unwrap().record.start().rule(), Rule::Caro);
}

/// Black's only block of a four is forbidden.
#[test]
fn a_lost_renju_position_loads_with_its_forbidden_point() {
    let reading = Reading { rule: Rule::Renju, ..Reading::default() };
    let Game { record, .. } = records::load(b"h8g6f6g5f7g4h7g3g2a1", &reading).unwrap();
    let forbidden = Vec::from_iter(record.position().forbidden().iter().map(|found| found.0));
    assert!(forbidden.contains(&read_points("g7").unwrap()[0]) && record.standing().is_none());
}

#[test]
fn random_games_are_read_as_they_were_written() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..200 {
        let rule = *Rule::ALL.choose(&mut rng).unwrap();
        let size = Size::new(rng.random_range(5..=22), rng.random_range(5..=22)).unwrap();
        let swap2 = Position::swap2(rule, size).ok().filter(|_| rng.random());
        let mut record = Record::new(swap2.unwrap_or(Position::new(rule, size)));
        for _ in 0..rng.random_range(0..40) {
            let Some(&mv) = record.position().moves().choose(&mut rng) else { break };
            record.push(mv).unwrap();
        }
        let heading = Heading { players: &["3,4", "a]\n7,7"], ..Heading::default() };
        let read = |text: String| nth(text, 1).unwrap().record;
        assert_eq!(read(sgf::write(&record, &heading)), record);
        assert_eq!(read(psq::write(&record, &heading).unwrap()), records::without_swap2(&record));

        let set_up = Record::new(record.position().clone());
        assert_eq!(read(sgf::write(&set_up, &heading)), set_up);
        assert_eq!(psq::write(&set_up, &heading).is_ok(), set_up.start().stone_count() == 0);
    }
}

#[test]
fn a_swap_is_written_as_an_exchange_of_players() {
    let record = nth("h8 i9 j8 swap a15", 1).unwrap().record;
    let heading = Heading { players: &["Opener", "Chooser"], result: "B+R", ..Heading::default() };
    let text = sgf::write(&record, &heading).replace('\n', "");
    assert!(
        text.ends_with("PB[Chooser]PW[Opener]RE[W+R]XP[opening];B[hh];W[ig];B[jh]XC[swap];W[aa])"),
        "{text}"
    );
    let lines = "Piskvorky 15x15, 0:0, 0|8,8,0|9,7,0|10,8,0|1,1,0|Chooser|Opener|-1|0,freestyle|";
    assert_eq!(psq::write(&record, &heading).unwrap(), lines.replace('|', "\r\n"));
}

#[test]
fn a_file_brings_its_rule_and_its_board_to_the_catalogue() {
    let chosen = catalog::variant("gomoku", [("rule", "caro"), ("size", "9")]).unwrap();
    let options = |text: &str| chosen.load(text.as_bytes()).map(|(variant, _)| variant.to_string());
    assert_eq!(options("e5 f6").unwrap(), "gomoku --rule caro --size 9");
    assert_eq!(options(PSQ).unwrap(), "gomoku --rule caro");
    assert_eq!(options("(;RU[Soosyrv-8]SZ[19])").unwrap(), "gomoku --rule renju --size 19");
    assert!(options("Piskvorky 20x12").unwrap_err().to_string().contains("20x12"));
}
