//! Life and death: the solver against its plain twin, counting, and problems.

mod counting;
mod plain;
mod problems;
mod twin;

use common::Color;
use common::go::{Board, Point, Points, Size};
use gtp_go::engine::{Engine, Settings};
use gtp_go::net::{Description, Network, Symmetry};

fn engine(visits: u32) -> Engine {
    let threads = std::num::NonZeroUsize::MIN;
    let settings = Settings { visits: Some(visits), threads, seed: Some(1), ..Settings::default() };
    Engine::new(Network::new(Description::built_in()), settings)
}

/// A diagram in one of the eight orientations, perhaps with the colours exchanged.
struct View {
    board: Board,
    symmetry: Symmetry,
    swapped: bool,
}

impl View {
    /// All sixteen. The diagram's rows are the bottom left corner of a board with this side.
    fn all(side: usize, diagram: &str) -> impl Iterator<Item = View> {
        let size = Size::new(side).unwrap();
        let rows = diagram.trim().lines().rev().enumerate();
        let marks = rows.flat_map(|(row, text)| {
            text.split_whitespace()
                .enumerate()
                .map(move |(column, mark)| (mark, Point::new(column, row)))
        });
        let stones: Vec<(bool, Point)> = marks
            .filter(|(mark, _)| *mark != ".")
            .map(|(mark, point)| (mark == "X", point))
            .collect();
        let kinds =
            Symmetry::ALL.into_iter().flat_map(|symmetry| [(symmetry, false), (symmetry, true)]);
        kinds.map(move |(symmetry, swapped)| {
            let placed = stones.iter().map(|&(is_black, point)| {
                let color = if is_black != swapped { Color::Black } else { Color::White };
                (color, symmetry.image(size, point))
            });
            View { board: Board::with_stones(size, placed).unwrap(), symmetry, swapped }
        })
    }

    fn color(&self, drawn: Color) -> Color {
        if self.swapped { drawn.opponent() } else { drawn }
    }

    fn points(&self, drawn: &str) -> Points {
        let image = |text: &str| self.symmetry.image(self.board.size(), text.parse().unwrap());
        drawn.split_whitespace().map(image).collect()
    }

    /// The whole chains that have a stone on one of these points.
    fn chains(&self, drawn: &str) -> Points {
        let chains =
            |color| (self.points(drawn) & self.board.stones(color)).flood(self.board.stones(color));
        Color::BOTH.into_iter().map(chains).collect()
    }
}
