//! Writing a game so that it reads back the same.

use super::coordinates::letters;
use super::{APPLICATION, Document};
use crate::Color;
use crate::go::{Board, Event, Game, Move, Points, Size};

/// The game's record: size, komi, rules, handicap, set-up stones, moves and the side to move.
pub fn document(game: &Game) -> Document {
    let (mut document, size) = (Document::default(), game.size());
    let mut rules = game.rules.to_string();
    // These are SGF's own spellings.
    match rules.as_str() {
        "aga" => rules.make_ascii_uppercase(),
        "new-zealand" => rules = "NZ".to_owned(),
        "ing" => rules = "GOE".to_owned(),
        _ if game.rules.name().is_some() => rules[..1].make_ascii_uppercase(),
        _ => {}
    }
    let mut node = Document::ROOT;
    for (name, text) in [("FF", "4"), ("GM", "1"), ("CA", "UTF-8"), ("AP", APPLICATION)] {
        document.set(node, name, text);
    }
    document.set(node, "SZ", size);
    document.set(node, "KM", game.komi);
    document.set(node, "RU", rules);

    // The game as a reader sees it, so that only what it would get wrong is written.
    let mut read = Game::new(size, game.rules, game.komi);
    for (number, event) in game.events().enumerate() {
        match event {
            Event::Move(color, mv) => {
                node = add_move(&mut document, node, size, color, mv);
                read.play_leniently(color, mv).expect("the move has been made before");
            }
            Event::SetUp(board) => {
                if number > 0 {
                    node = document.add_node(node);
                }
                set_up(&mut document, node, read.board(), &board);
                read.rearrange(board);
                if number == 0 && game.handicap() > 0 {
                    read.set_to_move(Color::White);
                    document.set(node, "HA", game.handicap());
                } else if number == 0 && !board.occupied().is_empty() {
                    // Without this, black stones alone would be read as a handicap.
                    document.set(node, "HA", 0);
                }
            }
        }
    }
    let plain = read.to_move() == game.to_move() && (game.move_count() > 0 || game.handicap() == 0);
    if !plain {
        if game.move_count() > 0 {
            node = document.add_node(node);
        }
        document.set(node, "PL", game.to_move().initial());
    }
    document
}

/// Adds a move after the node `parent`, as its last variation, and returns the move's node.
pub fn add_move(
    document: &mut Document,
    parent: usize,
    size: Size,
    color: Color,
    mv: Move,
) -> usize {
    let node = document.add_node(parent);
    let place = mv.point().map(|point| letters(size, point)).unwrap_or_default();
    document.set(node, &color.initial().to_string(), place);
    node
}

fn set_up(document: &mut Document, node: usize, old: &Board, new: &Board) {
    let added = |color| new.stones(color) - old.stones(color);
    let changes: [(_, Points); 3] = [
        ("AB", added(Color::Black)),
        ("AW", added(Color::White)),
        ("AE", old.occupied() - new.occupied()),
    ];
    for (name, points) in changes {
        document.set_all(node, name, points.iter().map(|point| letters(new.size(), point)));
    }
}
