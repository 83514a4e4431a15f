//! A tray of sliding blocks, drawn as boxes.

use common::model::scene::{Cell, Mark, Piece, Scene, Terrain};
use common::model::{Language, Seat};

use super::WORDS;
use super::canvas::{Canvas, Paint};

/// A cell's size in characters. The smallest block has room for one word.
const WIDTH: usize = 9;
const HEIGHT: usize = 3;
const WALL: &str = "##";

/// Each block and each empty cell bears the name that a move gives it.
pub fn draw(scene: &Scene, language: Language) -> Canvas {
    let (mut canvas, rows) = (Canvas::default(), scene.rows());
    let top_left =
        |(column, row): Cell| (WALL.len() + column * WIDTH, 1 + (rows - 1 - row) * HEIGHT);
    let (right, floor) = (top_left((scene.columns.len(), 0)).0, rows * HEIGHT + 1);
    for y in 0..=floor {
        let between = if y == 0 || y == floor { "#" } else { " " }.repeat(right - WALL.len());
        canvas.write((0, y), &format!("{WALL}{between}{WALL}"), Paint::Board);
    }
    for exit in scene.regions.iter().filter(|region| region.terrain == Terrain::Exit) {
        let gap = exit.cells.iter().filter(|&&(_, row)| row == 0).map(|&cell| top_left(cell).0);
        let (start, width) = ((gap.clone().min().unwrap_or(0), floor), gap.count() * WIDTH);
        canvas.write(start, &" ".repeat(width), Paint::Text);
        canvas.centre(start, width, &WORDS.say("exit").text(language), Paint::Mark);
    }
    for spot in &scene.spots {
        let (x, y) = top_left(spot.cell);
        match scene.piece_on(spot.cell) {
            None => canvas.centre((x, y + HEIGHT / 2), WIDTH, &spot.name, Paint::Board),
            Some(block) if block.cell == spot.cell => {
                let is_last = scene.marks.contains(&(block.cell, Mark::Last));
                let label =
                    if is_last { format!("({})", spot.name) } else { format!(" {} ", spot.name) };
                draw_block(&mut canvas, block, (x, y + HEIGHT - 1), &label, language);
            }
            Some(_) => {}
        }
    }
    canvas
}

/// A box with the block's name in it, and `label` in its lower edge.
fn draw_block(
    canvas: &mut Canvas,
    block: &Piece,
    (left, bottom): (usize, usize),
    label: &str,
    language: Language,
) {
    let (inside, top) = (block.size.0 * WIDTH - 2, bottom + 1 - block.size.1 * HEIGHT);
    // Each shape borrows a seat's colour: the square red, the smallest yellow.
    let paint = Paint::Ground(Seat::new(match block.size {
        (1, 1) => 5,
        (1, _) => 1,
        (_, 1) => 3,
        _ => 2,
    }));
    for y in top..=bottom {
        let (end, middle) = if y == top || y == bottom { ("+", "-") } else { ("|", " ") };
        canvas.write((left, y), &format!("{end}{}{end}", middle.repeat(inside)), paint);
    }
    canvas.write((left + 1, bottom), label, Paint::Text);
    let name = block.name.as_ref().map_or(block.letter.to_string(), |name| name.text(language));
    canvas.centre((left + 1, top.midpoint(bottom)), inside, &name, paint);
}
