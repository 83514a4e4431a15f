//! GoGui's `gogui-rules_*`, with which an engine tells it the rules of a game other than Go.

use common::grid::{self, GridGame};
use common::model::scene::{Cell, Mark, Scene, Spot};
use common::model::{Playable, Presented, Seat};
use common::protocol::{Args, Command, Failure, Reply};
use common::reversi::Position;

use super::Served;
use super::play::{legal_moves, standing, to_move};
use crate::clicks::{Clicked, Clicking};
use crate::engine::Engine;
use crate::player::Player;
use crate::strategy::Strategy;

/// A game that GoGui can show: stones on a square board, and moves that are single points.
pub trait OnGoGui: Playable {
    /// What it is to show.
    fn shown(&self) -> Scene;
}

/// GoGui draws row 1 at the bottom, so its picture is a mirror image with the usual square names.
impl OnGoGui for Position {
    fn shown(&self) -> Scene {
        self.scene(None)
    }
}

impl<G: GridGame> OnGoGui for Clicked<G> {
    fn shown(&self) -> Scene {
        let mut scene = grid::scene(&self.position, None, |_, _| false);
        for (from, to) in self.steps() {
            let piece = scene.pieces.iter_mut().find(|piece| piece.cell == from.cell());
            piece.into_iter().for_each(|piece| piece.cell = to.cell());
        }
        scene.marks.extend(self.lifted().map(|point| (point.cell(), Mark::Lifted)));
        scene
    }
}

impl<P: Player<Game: GridGame>> Served for Clicking<P> {
    const GUI_COMMANDS: &'static [Command<Engine<Self>>] = Engine::GOGUI;
}

/// `X`, `O`, `.` for an empty point, or `?` off the board.
fn mark(scene: &Scene, cell: Cell) -> char {
    let empty = if scene.spots.iter().any(|spot| spot.cell == cell) { '.' } else { '?' };
    scene.piece_on(cell).and_then(|piece| piece.owner).map_or(empty, Seat::letter)
}

/// Lines of GoGui's `gfx` language, drawn over the board.
fn overlay(scene: &Scene) -> Vec<String> {
    let vertex = |cell| {
        let spot = scene.spots.iter().find(|spot| spot.cell == cell);
        spot.map(|Spot { name, .. }| name.to_uppercase()).unwrap_or_default()
    };
    let unusual = scene.pieces.iter().filter(|piece| piece.letter != mark(scene, piece.cell));
    let pieces = unusual.map(|piece| (piece.cell, piece.letter));
    let regions = scene.regions.iter().flat_map(|r| r.cells.iter().map(|&cell| (cell, r.letter)));
    let labels = pieces.chain(regions).map(|(cell, text)| format!("LABEL {} {text}", vertex(cell)));
    let lifted = scene.marked(Mark::Lifted).map(|cell| format!("COLOR #80c0ff {}", vertex(cell)));
    labels.chain(lifted).collect()
}

impl<P: Strategy<Game: OnGoGui>> Engine<P> {
    fn side(&self) -> usize {
        self.record().position().shown().columns.len()
    }

    /// GoGui's commands, for a game's `GUI_COMMANDS`.
    pub const GOGUI: &'static [Command<Self>] = &[
        Command {
            usage: "boardsize SIZE",
            summary: "starts a new game; there is only one size",
            run: |engine, args, _| {
                if args.board_side()? != engine.side() {
                    return Err(Failure::fixed("unacceptable size", "there is only one"));
                }
                engine.restart();
                Ok(())
            },
        },
        Command {
            usage: "komi POINTS",
            summary: "does nothing; Go's GUIs send it",
            run: |_, args, _| args.last::<f64>("komi").map(drop),
        },
        Command { usage: "gogui-rules_game_id", summary: "the game's name", run: game_name },
        Command {
            usage: "gogui-rules_board_size",
            summary: "the board's side",
            run: |engine, args, reply| args.end().map(|()| reply.line(engine.side())),
        },
        Command {
            usage: "gogui-rules_board",
            summary: "the pieces, row by row from the highest",
            run: |engine, args, reply| {
                args.end()?;
                let (scene, side) = (engine.record().position().shown(), engine.side());
                for row in (0..side).rev() {
                    reply.words((0..side).map(|column| mark(&scene, (column, row))));
                }
                Ok(())
            },
        },
        Command {
            usage: "gogui-rules_board_gfx",
            summary: "labels to draw over the board",
            run: |engine, args, reply| {
                args.end()
                    .map(|()| reply.line(overlay(&engine.record().position().shown()).join("\n")))
            },
        },
        Command { usage: "gogui-rules_side_to_move", summary: "black or white", run: to_move },
        Command {
            usage: "gogui-rules_legal_moves",
            summary: "the legal points in upper case, or pass",
            run: |engine, args, reply| {
                let for_gogui = |mv: String| if mv == "pass" { mv } else { mv.to_uppercase() };
                args.end()?;
                legal_moves(engine).map(|moves| reply.words(moves.into_iter().map(for_gogui)))
            },
        },
        Command {
            usage: "gogui-rules_final_result",
            summary: "the result, as a sentence",
            run: |engine, args, reply| args.end().map(|()| reply.line(standing(engine.record()))),
        },
    ];
}

/// The command that gives the game's name.
pub fn game_name<P: Strategy>(
    _: &mut Engine<P>,
    args: Args<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Failure> {
    args.end().map(|()| reply.line(P::Game::NAME))
}
