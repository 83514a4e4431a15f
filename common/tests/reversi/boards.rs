//! One position as each program prints it.

use std::num::NonZeroUsize;

use common::game::Game;
use common::reversi::{Position, obf, records};

const GGS: &str = "\
/os: update .1.0 s8r14 K?
|  1: F5/0.50/0.30
|r2d2     (1720.0 *) 00:59,1:0//02:00,1:0
|alice    (1720.0 O) 00:59,1:0//02:00,1:0
|
|   A B C D E F G H
| 1 - - - - - - - - 1
| 2 - - - - - - - - 2
| 3 - - - - - - - - 3
| 4 - - - O * - - - 4
| 5 - - - * * * - - 5
| 6 - - - - - - - - 6
| 7 - - - - - - - - 7
| 8 - - - - - - - - 8
|   A B C D E F G H
|
|O to move
";

const EDAX: &str = "  \
  A B C D E F G H            BLACK            A  B  C  D  E  F  G  H
1 - - - - - - - - 1         0:01.308       1 |  |  |  |  |  |  |  |  | 1
2 - - - - - - - - 2    4 discs   3 moves   2 |  |  |  |  |  |  |  |  | 2
3 - - - - - - - - 3                        3 |  |  |  |  |  |  |  |  | 3
4 - - - O * . - - 4  ply  2 (59 empties)   4 |  |  |  |()|##|  |  |  | 4
5 - - - * * * - - 5    White's turn (O)    5 |  |  |  |##|()| 1|  |  | 5
6 - - - . - . - - 6                        6 |  |  |  |  |  |  |  |  | 6
7 - - - - - - - - 7    1 discs   3 moves   7 |  |  |  |  |  |  |  |  | 7
8 - - - - - - - - 8         0:00.000       8 |  |  |  |  |  |  |  |  | 8
  A B C D E F G H            WHITE            A  B  C  D  E  F  G  H
";

const TURNED: &str = "白先
  ｈｇｆｅｄｃｂａ
8 ........\n7 ........\n6 ........\n5 ..●●●...\n4 ...●○...\n3 ........\n2 ........\n1 ........";

fn after_f5() -> Position {
    Position::default().play("f5".parse().unwrap()).unwrap()
}

fn boards() -> Vec<String> {
    let ours = format!("{}\nTo move: white", after_f5().picture("f5".parse().ok()));
    let bare = GGS[GGS.find("|   A").unwrap()..].replace("|O to move", "O");
    vec![GGS.to_owned(), EDAX.to_owned(), TURNED.to_owned(), format!("= \n{ours}"), ours, bare]
}

#[test]
fn a_board_is_a_position_with_or_without_its_line_breaks() {
    let line = after_f5().to_string();
    let lines = [format!("{line};"), format!("{line}; D6:+0;"), line.replace('X', "Ｘ")];
    for text in boards().into_iter().chain(lines) {
        assert_eq!(text.parse(), Ok(after_f5()), "{text}");
        assert_eq!(text.replace('\n', " ").parse(), Ok(after_f5()), "{text}");
    }
}

#[test]
fn a_board_starts_a_game_and_stands_for_a_problem() {
    for board in boards() {
        let record = records::load(format!("{board}\n1. d6 c3").as_bytes(), NonZeroUsize::MIN);
        let record = record.unwrap();
        assert_eq!((*record.start(), record.moves().len()), (after_f5(), 2), "{board}");
        let problems = obf::parse(format!("{board}\n{board}\n{}", Position::default()).as_bytes());
        let positions: Vec<_> = problems.unwrap().iter().map(|problem| problem.position).collect();
        assert_eq!(positions, [after_f5(), after_f5(), Position::default()], "{board}");
    }
}

#[test]
fn a_board_that_lacks_something_is_refused() {
    for (board, cause) in [
        (GGS.replace("|O to move", ""), "the board does not say who is to move: add X or O"),
        (GGS.replace("4 - - - O", "4 - - O"), "the board has no row 4 of 8 cells"),
        (GGS.replace("4 - - - O", "4 - - - - O"), "the board has no row 4 of 8 cells"),
        (GGS.replace("| 4 -", "| 3 -"), "the board has row 3 twice"),
    ] {
        assert_eq!(board.parse::<Position>().unwrap_err().to_string(), cause);
        let loaded = records::load(board.as_bytes(), NonZeroUsize::MIN);
        assert_eq!(loaded.unwrap_err().to_string(), cause);
    }
}
