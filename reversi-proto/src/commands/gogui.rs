//! GoGui's `gogui-rules_*`, with which an engine tells it the rules of a game other than Go.

use common::Color;
use common::game::{Game, Record};
use common::grid::{GridGame, Point};
use common::picture::{Cell, piece};
use common::protocol::{Args, Command, Failure, Reply};
use common::reversi::{Position, Square};

use super::Outcome;
use super::play::{legal_moves, standing, to_move};
use crate::engine::Engine;
use crate::folk::clicks::Clicked;
use crate::player::Player;

/// A game that GoGui can show: stones on a square board, and moves that are single points.
pub trait Shown: Game {
    /// The board's side.
    const SIDE: usize;

    /// `X`, `O`, `.` for an empty point, or `?` off the board.
    fn mark(&self, cell: Cell) -> char;

    /// Lines of GoGui's `gfx` language, drawn over the board.
    fn overlay(&self) -> Vec<String> {
        Vec::new()
    }
}

/// GoGui draws row 1 at the bottom, so its picture is a mirror image with the usual square names.
impl Shown for Position {
    const SIDE: usize = 8;

    fn mark(&self, (column, row): Cell) -> char {
        Square::new(column, row).map_or('?', |square| Position::mark(self, square, '.'))
    }
}

impl<G: GridGame> Shown for Clicked<G> {
    const SIDE: usize = G::SIDE;

    fn mark(&self, (column, row): Cell) -> char {
        let bit = Point::new(column, row).bit();
        let owner = Color::BOTH.into_iter().find(|&color| self.pieces(color) & bit != 0);
        owner.map_or(if G::POINTS & bit == 0 { '?' } else { '.' }, |color| piece(color).0)
    }

    fn overlay(&self) -> Vec<String> {
        let vertex = |point: Point| point.to_string().to_uppercase();
        let labels = self
            .position
            .labels()
            .into_iter()
            .map(|(point, (letter, _))| format!("LABEL {} {letter}", vertex(point)));
        labels
            .chain(self.lifted().map(|point| format!("COLOR #80c0ff {}", vertex(point))))
            .collect()
    }
}

impl<P: Player<Game: Shown>> Engine<P> {
    pub(super) const GOGUI: &'static [Command<Self>] = &[
        Command {
            usage: "boardsize SIZE",
            summary: "starts a new game; there is only one size",
            run: |engine, args, _| {
                if args.board_side()? != P::Game::SIDE {
                    return Err(Failure::fixed("unacceptable size", "there is only one"));
                }
                engine.start(Record::default());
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
            run: |_, args, reply| args.end().map(|()| reply.line(P::Game::SIDE)),
        },
        Command {
            usage: "gogui-rules_board",
            summary: "the pieces, row by row from the highest",
            run: |engine, args, reply| {
                args.end()?;
                for row in (0..P::Game::SIDE).rev() {
                    reply.words(
                        (0..P::Game::SIDE)
                            .map(|column| engine.record().position().mark((column, row))),
                    );
                }
                Ok(())
            },
        },
        Command {
            usage: "gogui-rules_board_gfx",
            summary: "labels to draw over the board",
            run: |engine, args, reply| {
                args.end().map(|()| reply.line(engine.record().position().overlay().join("\n")))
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

pub fn game_name<P: Player>(_: &mut Engine<P>, args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    args.end().map(|()| reply.line(P::Game::NAME))
}
