//! Bitboards against a walk over the squares, and passes.

use common::Color::{Black, White};
use common::game::{Game, Outcome, Record};
use common::reversi::{Board, Move, Position, Square, squares};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn walked_flips(board: Board, square: Square) -> u64 {
    let mut flips = 0;
    for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
        let (x, y) = (square.index() % 8, square.index() / 8);
        let at =
            |n: isize| Square::new(x.wrapping_add_signed(n * dx), y.wrapping_add_signed(n * dy));
        let run: Vec<Square> =
            (1..8).map_while(at).take_while(|s| board.other & s.bit() != 0).collect();
        if at(run.len() as isize + 1).is_some_and(|end| board.own & end.bit() != 0) {
            flips |= run.iter().map(|square| square.bit()).sum::<u64>();
        }
    }
    flips
}

fn after(moves: &str) -> Record<Position> {
    let mut record = Record::default();
    moves.split(' ').for_each(|mv| record.play(mv.parse().unwrap()).unwrap());
    record
}

#[test]
fn moves_and_flips_equal_a_walk_in_every_direction() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..20_000 {
        let [a, b, c, d]: [u64; 4] = rng.random();
        let board = Board { own: (a | b) & c & d, other: (a | b) & !(c & d) };
        let mut moves = 0;
        for square in squares(board.empties()) {
            assert_eq!(board.flips(square), walked_flips(board, square));
            moves |= if board.flips(square) == 0 { 0 } else { square.bit() };
        }
        assert_eq!(board.moves(), moves);
    }
}

#[test]
fn a_forced_pass_may_be_sent_or_left_out() {
    let blocked = after("f5 f6 d3 g5 h5 h4 f7 h6");
    assert_eq!(blocked.position().moves(), [Move::Pass]);
    for color in [None, Some(White)] {
        let mut record = blocked.clone();
        assert!(record.play_as(color, "a1".parse().unwrap()).is_err());
        assert_eq!(record, blocked);
        record.play_as(color, "C5".parse().unwrap()).unwrap();
        assert_eq!(record, after("f5 f6 d3 g5 h5 h4 f7 h6 pass c5"));
    }
    assert!(blocked.clone().play_as(Some(Black), "c5".parse().unwrap()).is_err());
    assert!(blocked.clone().play_as(Some(White), Move::Pass).is_err());
    assert_eq!(after("f5").play(Move::Pass).unwrap_err().0, "white has a move, so may not pass");
}

#[test]
fn empty_squares_go_to_the_winner() {
    let record = after("d3 c3 b3 d2 e1 d6 d7 e3 f4");
    assert_eq!(
        (record.outcome(), record.position().margin()),
        (Some(Outcome::Win(Black)), Some(64))
    );
}

#[test]
fn positions_are_read_in_other_programs_marks_and_refused_with_a_reason() {
    let start = Position::default().to_string();
    assert_eq!(start, format!("{0}OX------XO{0} X", "-".repeat(27)));
    assert_eq!(
        start.replace('X', " *").replace('O', "w").replace('-', ".").parse(),
        Ok(Position::default())
    );
    let error = |text: &str| text.parse::<Position>().unwrap_err().0;
    assert_eq!(error(&start[1..]), "expected 64 cells and the side to move, found 64 marks");
    assert_eq!(error(&start[..64]), "expected 64 cells, then X or O for the side to move");
    assert_eq!(error(&start.replace('O', "0")), "'0' is not X, O or -");
}

#[test]
fn as_many_discs_each_is_a_draw() {
    let corners: Position = format!("X{}O X", "-".repeat(62)).parse().unwrap();
    assert_eq!(corners.outcome(), Some(Outcome::Draw));
}
