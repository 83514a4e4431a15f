//! Each illegal move and impossible position is refused for its own reason.

use common::catalog;
use common::model::Refusal;

/// Each case is a position, a move, and the reason.
fn check_moves(game: &str, cases: &[(&str, &str, &str)]) {
    let mut table = catalog::variant(game, []).unwrap().table().unwrap();
    for (position, mv, reason) in cases {
        table.set_position(position).unwrap();
        let before = table.position();
        let Err(Refusal::Illegal(why)) = table.play(mv) else { panic!("{mv} in {position}") };
        assert!(why.to_string().contains(reason), "{mv} in {position}: {why}");
        assert_eq!(table.position(), before);
    }
}

#[test]
fn cat_and_mouse() {
    check_moves(
        "catmouse",
        &[
            ("c3 e1 20", "c3-b3", "the game is over"),
            ("c3 e1 0", "e1-d1", "c3"),
            ("c3 e1 0", "b2-b3", "c3"),
            ("b5 e1 0", "b5-a5", "a5 is not on the board"),
            ("c3 e1 0", "c3-d4", "d4 is not one step"),
            ("d1 e1 1", "e1-d1", "the cat is on d1"),
        ],
    );
}

#[test]
fn wheel() {
    let all_placed = "a1,b1,a2 c1,b3,c3 black";
    check_moves(
        "wheel",
        &[
            ("a1,b2,c3 b1,c1 white", "a2", "the game is over"),
            ("a1 b1 black", "a1-a2", "has a piece to place first"),
            ("a1 b1 black", "d1", "d1 is not on the board"),
            (all_placed, "b2", "pieces are placed"),
            (all_placed, "c1-c2", "has no piece on c1"),
            (all_placed, "b1-c1", "c1 is occupied"),
            (all_placed, "b1-c2", "c2 is not one step"),
        ],
    );
}

#[test]
fn double_step() {
    let start = "a2,a3,a4,a5,a6 b1,c1,d1,e1,f1 0";
    let late = "f2,g3,g4,g5,g6 b1,c1,d1,e1,f1 30";
    check_moves(
        "doublestep",
        &[
            (start, "b1-b2", "has no piece on b1"),
            (start, "a2-a3", "a3 is occupied"),
            (start, "a2-b3", "b3 is not one step"),
            (start, "a6-a7", "a7 is not on the board"),
            (start, "a2-b2-c2", "the first turn of the game is a single step"),
            (start, "PASS", "may not pass"),
            (late, "f2-g2,g3-f3", "the first step wins"),
            (late, "g3-f3,f2-e2", "the piece on g3 is on an end point"),
            (late, "f2-f1,f1-e1", "f1 is occupied"),
            (late, "f2-e2", "a turn is two steps"),
            (late, "f2-e2-f2", "there and back"),
            ("a2,a3,a4,a5,b6 b1,c1,d1,e1,f1 2", "b6-b7,a2-b2", "one of the opponent's end points"),
            ("g2,g3,g4,g5,g6 b1,c1,d1,e1,f1 30", "pass", "the game is over"),
        ],
    );
}

#[test]
fn gomoku() {
    check_moves("gomoku", &[("a1,b1,c1,d1,e1 a2,b2,c2,d2 white", "h8", "the game is over")]);
}

#[test]
fn positions_that_no_game_reaches() {
    let long = "h8 ".repeat(6000);
    for (game, position, reason) in [
        ("catmouse", "c3 e1 0 0", "expected 3 words"),
        ("doublestep", "g2,g3,g4,g5,g6 b7,c7,d7,e7,f7 60", "both sides have won"),
        ("gomoku", "", "expected Black's stones"),
        ("gomoku", "h8 h9 black soon", "expected Black's stones"),
        ("gomoku", "h8,i8 - black opening", "Swap2 cannot lead to"),
        ("gomoku", "h8,i8 h9,i9 black opening", "Swap2 cannot lead to"),
        ("gomoku", &long, "longer than"),
    ] {
        let mut table = catalog::variant(game, []).unwrap().table().unwrap();
        let why = table.set_position(position).unwrap_err().to_string();
        assert!(why.contains(reason), "{position:.40}: {why}");
    }
}
