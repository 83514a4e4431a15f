//! A scene on the terminal: its plain picture, with every seat's colour and some help in reading it.

use anyhow::Result;
use common::model::scene::{Cell, Mark, Scene, Surface, Terrain};
use common::model::{Language, Message, Seat};
use common::picture::Frame;

use super::canvas::{Canvas, Paint};
use super::screen::Screen;
use super::wording::joined;
use super::{WORDS, tray};

/// A board with more rows than this has its column letters above it too.
const TALL: usize = 9;
/// The columns that a letter and a Chinese character take together.
const NAMED_WIDTH: usize = 3;

/// Shows the board and its captions. `mover` is the seat that has to find a move on it.
pub fn show(screen: &mut Screen, scene: &Scene, mover: Option<Seat>) -> Result<()> {
    let canvas = draw(scene, mover, screen.language());
    screen.draw(&canvas, key(scene).into_iter().chain(scene.captions.iter().cloned()))
}

/// What the board's signs mean, where the game's own captions do not say.
fn key(scene: &Scene) -> Option<Message> {
    if scene.marks.iter().any(|(_, mark)| matches!(mark, Mark::Dead | Mark::Territory(_))) {
        return Some(WORDS.say("count-key"));
    }
    let explained = |(terrain, phrase)| {
        let region = scene.regions.iter().find(|region| region.terrain == terrain)?;
        Some(WORDS.say(phrase).with("sign", region.letter))
    };
    let terrains = [(Terrain::Water, "water"), (Terrain::Trap, "trap"), (Terrain::Den, "den")];
    let signs: Vec<Message> = terrains.into_iter().filter_map(explained).collect();
    (!signs.is_empty()).then(|| joined(signs.into_iter()))
}

fn draw(scene: &Scene, mover: Option<Seat>, language: Language) -> Canvas {
    let has_names = scene.pieces.iter().any(|piece| piece.name.is_some());
    match scene.surface {
        Surface::Tray => tray::draw(scene, language),
        Surface::Heaps => Scene { captions: Vec::new(), ..scene.clone() }.picture(language).into(),
        Surface::Squares if has_names && language == Language::Chinese => named(scene, language),
        _ => lettered(scene, mover),
    }
}

/// The paint of a spot that has an owner or is water.
fn paint(scene: &Scene, cell: Cell) -> Option<Paint> {
    let has = |mark| scene.marks.contains(&(cell, mark));
    let region = || scene.regions.iter().find(|region| region.cells.contains(&cell));
    let counts_for = Seat::all(2).find(|&seat| has(Mark::Territory(seat)));
    match scene.piece_on(cell) {
        Some(_) if has(Mark::Dead) => None,
        Some(piece) if has(Mark::Winning) => piece.owner.map(Paint::Winner),
        Some(piece) => piece.owner.map(Paint::Piece),
        None if counts_for.is_some() => counts_for.map(Paint::Ground),
        None if region()?.terrain == Terrain::Water => Some(Paint::Water),
        None => region()?.owner.map(Paint::Ground),
    }
}

/// A letter for each piece.
fn lettered(scene: &Scene, mover: Option<Seat>) -> Canvas {
    let frame = scene.frame();
    let mut canvas = Canvas::from(scene.board(frame));
    for spot in &scene.spots {
        if let Some(paint) = paint(scene, spot.cell) {
            canvas.repaint(frame.place(spot.cell), paint);
        }
    }
    if scene.surface == Surface::Holes
        && let Some(mover) = mover
    {
        name_marbles(&mut canvas, scene, mover);
    }
    if frame.rows > TALL && !frame.downwards {
        canvas.rows.insert(0, canvas.rows[canvas.rows.len() - 1].clone());
    }
    canvas
}

/// Names the mover's marbles beside their rows, since the columns of a star are hard to follow.
fn name_marbles(canvas: &mut Canvas, scene: &Scene, mover: Seat) {
    let is_own = |cell| scene.piece_on(cell).is_some_and(|piece| piece.owner == Some(mover));
    for row in 0..scene.rows() {
        let own = scene.spots.iter().filter(|spot| spot.cell.1 == row && is_own(spot.cell));
        let names: Vec<&str> = own.map(|spot| spot.name.as_str()).collect();
        let beside = scene.frame().place((scene.columns.len() + 2, row));
        canvas.write(beside, &names.join(" "), Paint::Ground(mover));
    }
}

/// Wide squares, with each piece's name after its letter, which still tells whose it is.
fn named(scene: &Scene, language: Language) -> Canvas {
    let frame = Frame { spacing: (NAMED_WIDTH + 1, 1), ..scene.frame() };
    let bare = Scene { marks: Vec::new(), ..scene.clone() };
    let mut canvas = Canvas::from(bare.board(frame));
    // What stood at the left of a square moves to its middle.
    canvas.rows.iter_mut().for_each(|row| row.insert(2, (' ', Paint::Text)));
    for cell in scene.spots.iter().map(|spot| spot.cell) {
        let region = scene.regions.iter().find(|region| region.cells.contains(&cell));
        let text = match (scene.piece_on(cell), region) {
            (Some(piece), _) => {
                let name = piece.name.as_ref().map(|name| name.text(language)).unwrap_or_default();
                format!("{}{name:.1}", piece.letter)
            }
            (None, Some(region)) => region.letter.to_string().repeat(NAMED_WIDTH),
            (None, None) => continue,
        };
        canvas.write(frame.place(cell), &text, paint(scene, cell).unwrap_or(Paint::Board));
    }
    for (x, y) in scene.marked(Mark::Last).map(|cell| frame.place(cell)) {
        canvas.write((x - 1, y), "(", Paint::Mark);
        canvas.write((x + NAMED_WIDTH, y), ")", Paint::Mark);
    }
    canvas
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_of_six_seats_has_a_colour_of_its_own() {
        let variant = common::catalog::variant("chinesecheckers", [("players", "6")]).unwrap();
        let text = draw(&variant.table().unwrap().scene(), None, Language::English).text(true);
        let colour = |seat: Seat| {
            let (before, _) = text.split_once(seat.letter()).unwrap();
            let mut codes = before.rsplit('\x1b');
            assert_eq!(codes.next(), Some("[1m"), "a piece is bold");
            codes.next().unwrap()
        };
        assert_eq!(Seat::all(6).map(colour).collect::<HashSet<_>>().len(), 6);
    }
}
