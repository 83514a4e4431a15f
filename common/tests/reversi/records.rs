//! One game in every format and spelling, and what is refused.

use std::time::Duration;

use common::Color::{Black, White};
use common::game::Record;
use common::reversi::records::{self, Archive, ggf, transcript};
use common::reversi::{Position, obf};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Black has to pass before the last move.
const GAME: &str = "f5f6d3g5h5h4f7h6c5";
const BOARD: &str =
    "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

/// The end of [`GAME`] but for its last move.
const GAME_BOARD: &str = "\
1 - - - - - - - -\n2 - - - - - - - -\n3 - - - X - - - -\n4 - - - X X - - O\n\
5 - - - X X X O O\n6 - - - - - X - O\n7 - - - - - X - -\n8 - - - - - - - -\nO to move";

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
        "第一局：ｆ５ｆ６ｄ３ｇ５ｈ５ｈ４ｆ７ｈ６ｃ５。".to_owned(),
        "1、黑f5，白f6\n2、黑d3；白g5\n3.h5，h4→f7、h6\n5.（c5）".to_owned(),
        "['f5', 'f6', 'd3', 'g5', 'h5', 'h4', 'f7', 'h6', 'c5']".to_owned(),
        "Move 1: f5\nMove 2: f6\nMove 3: d3\nMove 4: g5\nand h5h4f7h6\nthen c5".to_owned(),
        format!("{GAME},Ann,Bo,R1\nWOC 2019 R2"),
        format!("{GAME}\n{}", GAME_BOARD.replace("O to move", "")),
        format!("[Date \"2026\"]\n[Date \"0.0.0\"]\n[Site \"\"]\n[Site \"\"]\n{GAME} *"),
        format!("[Event “a”]\n[Black Ann]\n% a note\n[White \"Bo\n[Round \"1\"]\n{GAME}"),
        "[Event \"\"]\n1．f5，f6 {a\nb1} d3 ; c4\n2. g5 (h6 {)}\n(a1)) h5h4f7h6c5".to_owned(),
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
fn no_label_or_title_is_taken_for_a_move_and_no_move_for_one() {
    let headings = [
        "第一局：",
        "第1局",
        "Game1:",
        "Game #1: ",
        "Ann-Bo-",
        "R1: ",
        "R1 ",
        "G1: ",
        "Table A1: ",
        "Group C4 ",
        "Ann,Bo,A1,",
        "https://example.org/?moves=",
        "WOC 2019 R1\n",
        "R1\n",
        "Table A1\n",
        "Group C4\n",
        "U12 final\nBoard B2\n\nAnn - Bo\n",
    ];
    for heading in headings {
        let file = format!("{heading}f5d6c3d3\n{heading}{GAME}\n{heading}d3c3b3");
        let games = [1, 2, 3].map(|number| load(&file, number));
        assert_eq!(games, ["f5d6c3d3", GAME, "d3c3b3"].map(|game| Ok(game.to_owned())), "{file}");
        assert!(load(&file, 4).is_err());
    }
    assert_eq!(load("R1\nf5 d6\nc3\nRound R2\nf5 f6\ne6", 2).as_deref(), Ok("f5f6e6"));
}

#[test]
fn every_format_gives_the_players() {
    for (file, black, white) in [
        ("Final: Ann Lee vs. Bo\nf5d6c3", "Ann Lee", "Bo"),
        ("黑方：张三，白方：李四\nf5", "张三", "李四"),
        ("Ann v Bo: f5d6c3", "Ann", "Bo"),
        ("Club night\nf5d6c3", "", ""),
        ("Black, White\n1. f5, d6\n2. c3, d3", "", ""),
        ("White,Black,Moves\nBo,\"Lee, Ann\",f5d6c3", "Lee, Ann", "Bo"),
        ("棋谱\t黑方\t白方\nf5d6c3\t\t李四", "", "李四"),
        ("| Black | White | Moves |\n|---|---|---|\n| Ann | Bo | f5 d6 c3 |", "Ann", "Bo"),
        ("[Black \"Ann \\\"A\\\" Lee\"] [White \"?\"]\nf5", "Ann \"A\" Lee", ""),
        ("(;GM[Othello]PB[ann]PW[bo]B[f5];)", "ann", "bo"),
        ("(;GM[2]PB[Ann [1d\\]]PW[B\u{1b}o];B[f5])", "Ann [1d]", "B o"),
    ] {
        let header = Archive::new(file.as_bytes()).games().next().unwrap().unwrap().header();
        assert_eq!([&header.players[Black], &header.players[White]], [black, white]);
    }
    let header = Archive::new(b"Ann Lee v Bo Lee\nf5").games().next().unwrap().unwrap().header();
    let sides = ["lee, ＡＮＮ", "Lee", "An", " "].map(|name| header.sides_of(name));
    assert_eq!(sides, [vec![Black], vec![Black, White], vec![], vec![]]);
}

#[test]
fn a_tables_heading_and_a_code_fence_are_no_titles() {
    let file = "```csv\nEvent;Black;Moves;Date\nOpen;Ann;f5d6c3;2026-01-02\n;Cy;f5f6e6;\n```";
    let facts = |file: &str| -> Vec<String> {
        let facts = |game: records::Stored<'_>| {
            let (header, moves) = (game.header(), transcript(&game.record().unwrap()));
            format!("{}|{}|{}|{moves}", header.event, header.players[Black], header.date)
        };
        Archive::new(file.as_bytes()).games().map(|game| facts(game.unwrap())).collect()
    };
    assert_eq!(facts(file), ["Open|Ann|2026-01-02|f5d6c3", "|Cy||f5f6e6"]);
    assert_eq!(facts("```text\nf5d6c3\n```"), ["|||f5d6c3"]);
}

#[test]
fn wthors_names_come_from_the_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut games = wthor(&[&[56]]);
    games[16..24].copy_from_slice(&[1, 0, 2, 0, 0, 0, 40, 40]);
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let names = |length: usize, names: &[&[u8]]| -> Vec<u8> {
        let padded = names.iter().flat_map(|name| name.iter().chain(&[0; 26]).take(length));
        wthor(&[]).iter().chain(padded).copied().collect()
    };
    let facts = || {
        let archive = Archive::open(&folder.path().join("WTH_2026.wtb"));
        let header = archive.map_err(|e| e.to_string())?.games().next().unwrap().unwrap().header();
        let [black, white] = [Black, White].map(|color| &header.players[color]);
        Ok(format!("{black}|{white}|{}|{}|{}", header.event, header.date, header.result))
    };
    write("WTH_2026.wtb", &games);
    assert_eq!(facts(), Ok("player 2|player 0|tournament 1|2026|40-24".to_owned()));
    write("WTHOR.JOU", &names(20, &[b"Bo", b"Cy", b"Ren\xe9e"]));
    write("wthor.trn", &names(26, &[b"", b"Paris"]));
    assert_eq!(facts(), Ok("Renée|Bo|Paris|2026|40-24".to_owned()));
    write("WTHOR.JOU", b"<html>not found</html>");
    assert_eq!(facts(), Err("WTHOR.JOU: not a WTHOR file of names".to_owned()));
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
        ("f5 f6 3.d3x".into(), "move 4: x is not a square from a1 to h8"),
        ("f5 f6 d".into(), "move 3: d is not a square from a1 to h8"),
        ("f5 d6 с3".into(), "move 3: с3 is not a square from a1 to h8"),
        ("f5d6c3\nj9\nf5f6e6".into(), "move 4: j9 is not a square from a1 to h8"),
        ("f5d6c3\na1\nf5f6e6".into(), "move 4: a1 flips nothing for white"),
        (
            "F5D6C3D3\nGroup C4\nF5F6E6".into(),
            "Group C4 may be a move or a title; put # before a title",
        ),
        ("[Event \"\"]\nf5 {d6\n[Event \"\"]\nf5 {}".into(), "a comment's { is never closed"),
        ("[Event \"\"]\nf5 (f6 d6 c3".into(), "a variation's ( is never closed"),
        ("[Event \"\"]\nf5 d6} f6".into(), "a } closes no comment"),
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
