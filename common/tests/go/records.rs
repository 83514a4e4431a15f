//! Reading and writing SGF.

use common::Color::{Black, White};
use common::go::sgf::Document;
use common::go::{Board, Game, Rules, Tax, sgf};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{list, play, points, size};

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
        RECORD.replacen("(;", "Have fun (;-)\n(", 1).into(),
        RECORD.replace("Japanese", "japanese (1989)").into(),
        RECORD.replace("Japanese", "日本规则").into(),
        format!("\u{feff}{RECORD}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        utf16,
        shift_jis,
    ] {
        assert_eq!(load(&bytes, None), load(RECORD, None), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_rectangle_is_read_and_written_with_its_width_first() {
    let read =
        |text: &str| sgf::read(text.as_bytes(), None, Rules::CHINESE, 7.5).map(|(game, _)| game);
    let game = read("(;SZ[5:9]AW[ea];B[ai];W[ei])").unwrap();
    assert_eq!([Black, White].map(|c| game.board().stones(c)), [points("A1"), points("E1 E9")]);
    assert_eq!(read(&sgf::document(&game).to_string()).unwrap(), game);
    let error = read("(;SZ[5:9];B[fa])").unwrap_err().to_string();
    assert_eq!(error, "line 1: move 1: [fa] is not a point of a 5x9 board");
}

#[test]
fn set_up_stones_make_a_handicap_or_a_position() {
    let handicap = load("(;SZ[9]HA[2]AB[cc][gg];W[ee])", None).unwrap();
    assert_eq!((handicap.handicap(), handicap.komi), (2, 0.5));
    let problem = load("(;SZ[9]AB[aa:bb]AW[ee]PL[W];W[ff];AE[aa]PL[W])", None).unwrap();
    assert_eq!((problem.board().stones(Black), problem.handicap()), (points("A8 B8 B9"), 0));
    assert_eq!((problem.board().stones(White), problem.to_move()), (points("E5 F4"), White));
}

#[test]
fn a_handicap_is_read_however_it_is_written() {
    for (set_up, handicap) in [
        ("HA[2];W[ee]", 2),
        ("AB[cg][gc];W[ee]", 2),
        ("HA[2];AB[cg];AB[gc];W[ee]", 2),
        ("HA[2];B[cg];B[gc];W[ee]", 2),
        ("HA[0]AB[cg][gc];W[ee]", 0),
        ("AB[cg][gc];B[];W[ee]", 0),
    ] {
        let game = load(format!("(;SZ[9]{set_up})"), None).unwrap();
        assert_eq!(
            (game.board().stones(Black), game.handicap()),
            (points("C3 G7"), handicap),
            "{set_up}"
        );
    }
}

#[test]
fn legacy_encodings_lose_no_move_with_a_right_label_or_none() {
    use encoding_rs::{BIG5, EUC_KR, GBK, ISO_2022_JP, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    // The first three end in a byte that is `\\` or `]` by itself; the last would take the `]` after it.
    for (encoding, comment) in [
        (SHIFT_JIS, "この手は黒の作戦を表"),
        (GBK, "这一手棋是黑棋的败着乚"),
        (BIG5, "這一手棋讓黑棋的作戰成功"),
        (EUC_KR, "이 수는 흑의 패착입니다"),
        (ISO_2022_JP, "この手は黒の作戦を表"),
        (WINDOWS_1251, "Этот ход проигрывает партию"),
        (WINDOWS_1252, "Un coup très mal joué"),
    ] {
        for label in [encoding.name(), "", "no such thing"] {
            let text = format!("(;CA[{label}]SZ[9]C[{comment}];B[ee]C[{comment}];W[cc])");
            let (game, document) =
                sgf::replay(&encoding.encode(&text).0, Rules::CHINESE, 7.5, |_| {}).unwrap();
            assert_eq!(game.board().occupied(), points("E5 C7"), "{text}");
            assert_eq!(document.get(1, "C").as_deref(), Some(comment), "{label}");
        }
    }
}

#[test]
fn a_wrong_label_loses_no_move_in_silence() {
    use encoding_rs::{BIG5, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};
    let encodings = [SHIFT_JIS, GBK, BIG5, WINDOWS_1252, UTF_8];
    let mut refused = 0;
    for comment in ["作戦を表", "败着乚", "作戰成功", "mal joué", "评論", "也"] {
        for next in [";B[ee]", "\n(;B[ee]", "AB[ee]"] {
            for (encoding, label) in encodings.iter().flat_map(|a| encodings.map(|b| (a, b.name())))
            {
                let close = if next.contains('(') { "))" } else { ")" };
                let text = format!("(;CA[{label}]SZ[9]C[{comment}]{next};W[cc]{close}");
                let is_sound = encoding.name() == label || *encoding == UTF_8;
                match load(&encoding.encode(&text).0, None) {
                    Ok(game) => assert_eq!(game.board().occupied(), points("E5 C7"), "{text}"),
                    Err(error) if is_sound => panic!("{text}: {error}"),
                    Err(_) => refused += 1,
                }
            }
        }
    }
    assert!(refused > 0);
    let error = load(b"(;CA[ISO-8859-1]SZ[9]C[\x95\x5c];B[ee];W[cc])", None).unwrap_err();
    assert!(error.to_string().ends_with("save it as UTF-8"), "{error}");
}

#[test]
fn a_text_that_looks_like_a_wrong_encoding_is_written_so_that_it_reads_back() {
    for text in ["甲B[1", "表];B[dd", "[é] (;AB[", "\u{fffd}\nW[x\\"] {
        let mut written = sgf::document(&Game::new(size(9), Rules::CHINESE, 7.5));
        written.set(Document::ROOT, "PB", text);
        written.comment(Document::ROOT, text);
        let file = written.to_string();
        let (_, read) = sgf::replay(file.as_bytes(), Rules::CHINESE, 7.5, |_| {}).unwrap();
        for name in ["PB", "C"] {
            assert_eq!(read.get(Document::ROOT, name).as_deref(), Some(text), "{file}");
        }
    }
}

#[test]
fn a_name_cut_in_the_middle_of_a_character_keeps_its_start() {
    let bytes = [b"(;CA[UTF-8]SZ[9]PB[", &"老王".as_bytes()[..5], b"];B[ee])"].concat();
    let (game, document) = sgf::replay(&bytes, Rules::CHINESE, 7.5, |_| {}).unwrap();
    assert_eq!((game.move_count(), document.get(0, "PB").as_deref()), (1, Some("老\u{fffd}")));
}

#[test]
fn a_written_game_reads_back_the_same() {
    let new = |rules, komi| Game::new(size(9), rules, komi);
    let mut games: Vec<Game> = Rules::NAMED.iter().map(|&(_, rules)| new(rules, -3.75)).collect();
    games.push(new(Rules { tax: Tax::All, button: true, friendly_pass: false, ..Rules::AGA }, 7.0));
    games.push(Game::from_position(
        Board::from_diagram("X.. .X. ...").unwrap(),
        White,
        Rules::AGA,
        0.0,
    ));
    games.push(
        load("(;SZ[9]RU[Japanese];B[ab];W[aa];B[ba];AW[ee]AE[ab];W[cc];B[];PL[B])", None).unwrap(),
    );
    let (mut placed, mut played) = (new(Rules::CHINESE, 0.5), new(Rules::CHINESE, 0.5));
    placed.place_handicap(&list("C3 G7 E5")).unwrap();
    games.push(placed.clone());
    play(&mut placed, "wD4 bpass wpass");
    play(&mut played, "bC3 bG7 wD4");
    games.extend([placed, played]);
    for game in games {
        let text = sgf::document(&game).to_string();
        assert_eq!(load(&text, None).as_ref(), Ok(&game), "{text}");
    }
}

#[test]
fn a_changed_record_keeps_its_variations_its_comments_and_the_other_games() {
    let text = format!("{RECORD}\n(;SZ[5])");
    let mut forks = Vec::new();
    let (game, mut document) =
        sgf::replay(text.as_bytes(), Rules::CHINESE, 7.5, |turn| forks.push(turn.fork)).unwrap();
    assert_eq!(forks, [0, 1, 2, 3, 4].map(Some));
    document.comment(Document::ROOT, "C:\\ [new]");
    sgf::add_move(&mut document, 1, game.size(), White, "pass".parse().unwrap());
    assert_eq!(
        document.to_string().replace('\n', ""),
        "(;GM[1]SZ[9]KM[6.5]RU[Japanese]C[a \\] and a (;B[aa\\])C:\\\\ [new\\]]CA[UTF-8];B[ee]\
         (;W[cc](;B[gg];W[];B[tt])(;B[aa]))(;W[]))(;SZ[5])"
    );
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, error) in [
        ("B[aa]", "no SGF game found"),
        ("(;SZ[9]\n;B[aa]\n;W[bb][cc])", "line 3: move 2: it has several values"),
        ("(;SZ[9];B[jk])", "line 1: move 1: [jk] is not a point of a 9x9 board"),
        ("(;SZ[9:13])", "line 1: not a square board from 2 to 19: 9:13"),
        ("(;GM[2])", "line 1: not a game of Go, by its GM: 2"),
        ("(;\nKM[six])", "line 2: not a komi: six"),
        ("(;B[aa]\n", "line 2: the file ends in the middle of the game"),
        ("(;B[aa]);W[bb])", "line 1: the game is closed here, but its moves go on"),
        (
            "(;B[aa](;W[bb])\n;W[cc])",
            "line 2: after a variation, a node needs a variation of its own",
        ),
        ("(;PL[red])", "line 1: not a colour: red"),
        ("(;SZ[8]HA[5];W[aa])", "line 1: invalid number of stones: 5 is not from 2 to 4"),
        ("(;B[aa];W[b", "line 1: expected a property such as B[dd], found W[b"),
    ] {
        assert_eq!(load(text, None), Err(error.to_owned()));
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let text = "(;".repeat(200_000) + "B[aa]" + &")".repeat(200_000);
    let (game, document) = sgf::replay(text.as_bytes(), Rules::CHINESE, 7.5, |_| {}).unwrap();
    assert_eq!(load(document.to_string(), None), Ok(game));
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
