//! Tygem's GIB and WBaduk's NGF.

use common::Color::{Black, White};
use common::go::sgf::{self, Document};
use common::go::{Move, Rules};

use crate::points;
use crate::servers::read;

const GIB: &str = r"\HS
\[GAMEGONGJE=65\]
\[GAMENAME=승강급 대국\]
\[GAMEWHITENAME=흰돌 (1급)\]
\[GAMEBLACKNAME=a(;b]\c (2D)\]
\[GAMEINFOMAIN=GBKIND:3,GRLT:1,ZIPSU:35,DUM:0,GONGJE:65,TCNT:3\]
\[GAMEINFOSUB=GNAMEF:0,GDATE:2016- 3-26-17-29-25,GCMT:\]
\HE
\GS
2 1 0
5 0 &4
INI 0 1 0 &4
STO 0 2 1 16 3
STO 0 3 2 2 15
SKI 0 4
STO 0 5 2 0 18
\GE
";

const NGF: &str = "Rated game
19
White one   7D*
黑方        5D*
www.cyberoro.com
0
0
6
20170316 [09:51]
5
Black loses by  3.5!
4
PMABBREER
PMACWDQQD
PMADBAAAA
PMAEWBTTB
";

fn facts(bytes: &[u8]) -> String {
    let (_, document, _) = sgf::read_through(bytes, Rules::AGA, 9.0, |_| {}).unwrap();
    let fact = |name| document.get(Document::ROOT, name).unwrap_or_default();
    ["PB", "BR", "PW", "WR", "EV", "DT", "RE"].map(fact).join("|")
}

fn error(text: &str) -> String {
    sgf::read(text.as_bytes(), None, Rules::AGA, 9.0).unwrap_err().to_string()
}

#[test]
fn both_give_the_game_that_sgf_would() {
    let (expected, _) = read("(;KM[6.5]RU[Korean];B[qd];W[cp];B[];W[as])");
    let old_ngf = "GITitle\nGIOne 1p\nGITwo 5p\nGI\nGI\nGI2006-9-5\nGI19\nGI0\nGI0\nGI6\nGI4\n"
        .to_owned()
        + &NGF[NGF.find("PM").unwrap()..]
        + "GI1\nIDB[4] A comment[EndTxt]";
    let with_commentary = format!("{GIB}\\RS\nSTO 0 2 1 9 9\n\\RE\n");
    for text in [GIB, NGF, &old_ngf, &with_commentary] {
        for saved in
            [text.to_owned(), text.replace('\n', " \r\r\n"), format!("\u{feff}A title\n\n{text}")]
        {
            let (game, notes) = read(&saved);
            assert_eq!(game, expected, "{saved}");
            assert!(notes.rules_assumed && !notes.komi_assumed && notes.remarks.is_empty());
        }
    }
}

#[test]
fn players_date_and_result_are_kept() {
    let korean = encoding_rs::EUC_KR.encode(GIB).0;
    assert_eq!(facts(&korean), r"a(;b]\c|2D|흰돌|1급|승강급 대국|2016-03-26|W+3.5");
    assert_eq!(facts(NGF.as_bytes()), "黑方|5D*|White one|7D*|Rated game|2017-03-16|W+3.5");
}

#[test]
fn size_komi_and_handicap_are_read() {
    let gib = |info: &str, body: &str| {
        read(format!("\\HS\n\\[GAMEINFOMAIN={info}\\]\n\\HE\n\\GS\n{body}\n\\GE"))
    };
    let (game, _) = gib("LINE:9,GONGJE:75", "STO 0 2 1 8 0");
    assert_eq!((game.board().stones(Black), game.rules), (points("J9"), Rules::CHINESE));
    let (game, notes) = gib("DUM:5,GONGJE:0", "INI 0 1 3 &4\nSKI 0 2");
    assert_eq!((game.board().stones(Black), game.handicap()), (points("D4 Q16 D16"), 3));
    assert_eq!((game.komi, notes.remarks.len()), (-5.0, 1));
    assert_eq!(game.moves().next(), Some((White, Move::Pass)));
    let (game, notes) = gib("TCNT:0", "INI 0 1 2 &4\nXYZ 0 2");
    assert_eq!((game.komi, notes.komi_assumed), (0.5, true));
    assert_eq!(crate::remarks(&notes), ["line 6 is not known, and is left out: XYZ 0 2"]);

    for (first, stones) in [("QQQQ", "D4 Q16 D16"), ("DEED", "D4 Q16 Q4")] {
        let (game, _) = read(format!("T\n19\nW\nB\nS\n3\n0\n0\n20170316\n5\n\n1\nPMABW{first}"));
        assert_eq!((game.board().stones(Black), game.komi), (points(stones), 0.0));
    }
}

#[test]
fn damage_is_named_with_its_line() {
    for (text, from, to, message) in [
        (GIB, "\\GE\n", "", "line 16: the file ends in the middle of the game"),
        (GIB, "2 2 15", "2 2", "line 14: not a move such as STO 0 2 1 15 3: STO 0 3 2 2"),
        (GIB, "2 2 15", "2 19 15", "line 14: move 2: it is off the 19x19 board"),
        (GIB, "1 0 &4", "1 12 &4", "line 12: invalid number of stones: 12 is not from 2 to 9"),
        (GIB, "SKI 0 4", "INI 0 1 0", "line 15: the game starts again here"),
        (GIB, "GONGJE:65", "GONGJE:6.5", "line 6: not a number for GONGJE: 6.5"),
        (NGF, "PMACWDQQD\n", "", "line 14: move 3 stands where move 2 is due"),
        (NGF, "DQQD", "DQQE", "line 14: not a move such as PMABBREER: PMACWDQQE"),
        (NGF, "DQQD", "AQQA", "line 14: move 2: it is off the 19x19 board"),
        (NGF, "\n19\n", "\n21\n", "line 2: not a board of 2 to 19 lines: 21"),
        (NGF, "\n6\n", "\nsix\n", "line 8: not a number: six"),
        (NGF, "\n6\n", "\n\n", "line 6: a handicap, a zero and a komi must come before the date"),
    ] {
        assert_eq!(error(&text.replace(from, to)), message);
    }
    let (_, notes) = read(NGF.replace("PMAEWBTTB\n", ""));
    assert_eq!(crate::remarks(&notes), ["the file announces 4 moves, but has 3"]);
    let endless = GIB.replace("SKI 0 4\n", &"SKI 0 4\n".repeat(20_000));
    assert!(error(&endless).ends_with("move 10001: a record may have at most 10000 moves"));
}
