//! The rules of Go.

mod counting;
mod games;
mod imports;
mod plain;
mod playouts;
mod records;
mod rule_words;
mod servers;
mod twin;

use common::Color;
use common::go::{Board, Game, Point, Points, Rules, Size};

fn size(side: usize) -> Size {
    Size::new(side).unwrap()
}

fn list(text: &str) -> Vec<Point> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn points(text: &str) -> Points {
    list(text).into_iter().collect()
}

fn position(diagram: &str, rules: Rules, komi: f64) -> Game {
    Game::from_position(Board::from_diagram(diagram).unwrap(), Color::Black, rules, komi)
}

/// Plays moves such as `bD4 wpass`.
fn play(game: &mut Game, moves: &str) {
    for (color, mv) in moves.split_whitespace().map(|word| word.split_at(1)) {
        game.play(color.parse().unwrap(), mv.parse().unwrap()).unwrap();
    }
}

/// A reader's remarks, in English.
fn remarks(notes: &common::go::sgf::Notes) -> Vec<String> {
    notes.remarks.iter().map(ToString::to_string).collect()
}
