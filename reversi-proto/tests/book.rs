//! The opening book.

use common::game::Game;
use common::reversi::Position;
use reversi_proto::reversi::{Book, BookError};

fn after(moves: &str) -> Position {
    moves
        .split_whitespace()
        .fold(Position::default(), |position, mv| position.play(mv.parse().unwrap()).unwrap())
}

fn moves(book: &Book, line: &str) -> Vec<(String, f32)> {
    book.moves(&after(line)).into_iter().map(|(mv, _, score)| (mv.to_string(), score)).collect()
}

#[test]
fn scores_are_backed_up_and_found_in_every_image() {
    let mut book = Book::default();
    book.add(&after(""), [(after("f5"), 5.0)]);
    book.add(&after("f5"), [(after("f5 f6"), 1.0), (after("f5 d6"), 2.0)]);
    assert_eq!(moves(&book, "").into_iter().map(|(_, score)| score).collect::<Vec<_>>(), [-2.0; 4]);
    assert_eq!(moves(&book, "d3"), [("c5".to_owned(), 2.0), ("c3".to_owned(), 1.0)]);
    assert_eq!(moves(&book, "f5 d6"), []);
    assert_eq!(book.to_string().parse(), Ok(book));
}

#[test]
fn the_built_in_book_knows_that_the_parallel_opening_is_the_worst() {
    let replies = moves(&Book::built_in(), "f5");
    assert!(!replies.is_empty() && replies.iter().take(2).all(|(mv, _)| mv != "f4"), "{replies:?}");
}

#[test]
fn a_damaged_book_is_refused() {
    assert_eq!("Boyi Reversi book 2\n".parse::<Book>(), Err(BookError::Header));
    for line in ["1 2", "1 1 0", "1 2 NaN", "1 2 0 +", "x 2 0"] {
        assert_eq!(format!("Boyi Reversi book 1\n{line}").parse::<Book>(), Err(BookError::Line(2)));
    }
}
