//! A scene as the page draws it: spots are numbered, and `y` runs down the screen.

use std::collections::HashMap;

use common::model::scene::{Cell, Gesture, Mark, Piece, Place, Scene, Spot, Surface};
use common::model::{Language, Message, Seat};
use serde_json::{Value, json};

/// The distance between rows of holes that lie in equal triangles.
const HOLE_ROWS: f32 = 0.866;

pub struct Drawing<'a> {
    scene: &'a Scene,
    numbers: HashMap<Cell, usize>,
}

/// The name of a plain variant, as the page's classes have it.
fn class(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

impl<'a> Drawing<'a> {
    pub fn new(scene: &'a Scene) -> Drawing<'a> {
        Drawing { scene, numbers: scene.spots.iter().map(|spot| spot.cell).zip(0..).collect() }
    }

    /// The numbers of the spots on these cells.
    pub fn spots(&self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|cell| self.numbers[cell]).collect()
    }

    pub fn gesture(&self, gesture: &Gesture) -> Value {
        json!({"move": gesture.mv, "clicks": self.spots(&gesture.clicks)})
    }

    fn on_screen(&self, [across, up]: Place) -> Place {
        [across, if self.scene.surface.is_downwards() { up } else { -up }]
    }

    fn spot(&self, spot: &Spot) -> Value {
        let (column, row) = (spot.cell.0 as f32, spot.cell.1 as f32);
        let on_lattice = match self.scene.surface {
            Surface::Holes => [column / 2.0, row * HOLE_ROWS],
            _ => [column, row],
        };
        let [x, y] = self.on_screen(spot.place.unwrap_or(on_lattice));
        json!({"name": spot.name, "x": x, "y": y})
    }

    /// Real sets have Chinese characters on their pieces, whoever plays with them.
    fn piece(&self, piece: &Piece, language: Language) -> Value {
        let (width, height) = piece.size;
        let name = |language| piece.name.as_ref().map_or(String::new(), |it| it.drawn(language));
        let [dx, dy] = self.on_screen([width, height].map(|cells| (cells - 1) as f32 / 2.0));
        json!({
            "spot": self.numbers[&piece.cell],
            "width": width,
            "height": height,
            "dx": dx,
            "dy": dy,
            "owner": piece.owner.map(Seat::index),
            "name": name(language),
            "characters": name(Language::Chinese),
        })
    }

    fn mark(&self, (cell, mark): &(Cell, Mark)) -> Value {
        let (kind, owner) = match mark {
            Mark::Territory(owner) => ("territory".to_owned(), Some(owner.index())),
            mark => (class(mark), None),
        };
        json!({"spot": self.numbers[cell], "kind": kind, "owner": owner})
    }

    pub fn json(&self, language: Language) -> Value {
        let Scene { surface, spots, links, regions, pieces, marks, row_labels, captions, .. } =
            self.scene;
        let links = links.iter().map(|link| {
            let centre = link.centre.map(|centre| self.on_screen(centre));
            let centre = centre.map(|[x, y]| json!({"x": x, "y": y}));
            json!({"ends": self.spots(&link.ends), "centre": centre})
        });
        let regions = regions.iter().map(|region| {
            let (terrain, owner) = (class(region.terrain), region.owner.map(Seat::index));
            json!({"terrain": terrain, "owner": owner, "spots": self.spots(&region.cells)})
        });
        let words = |message: &Message| message.drawn(language).trim().to_owned();
        json!({
            "surface": class(surface),
            "spots": Value::from_iter(spots.iter().map(|spot| self.spot(spot))),
            "links": Value::from_iter(links),
            "regions": Value::from_iter(regions),
            "pieces": Value::from_iter(pieces.iter().map(|piece| self.piece(piece, language))),
            "marks": Value::from_iter(marks.iter().map(|mark| self.mark(mark))),
            "rows": Vec::from_iter(row_labels.iter().map(|labels| labels.each_ref().map(words))),
            "captions": Vec::from_iter(captions.iter().map(words).filter(|it| !it.is_empty())),
        })
    }
}
