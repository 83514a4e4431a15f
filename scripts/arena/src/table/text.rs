//! The referee for the games of the text protocol.

use common::game::{Game, Record};
use common::picture::Picture;

use super::{Heading, Played, Setup, State, Table, optional, required};

#[derive(Default)]
pub struct TextTable<G: Game> {
    record: Record<G>,
}

impl<G: Game> Table for TextTable<G> {
    fn state(&self) -> State {
        match self.record.outcome().zip(self.record.result()) {
            Some((outcome, result)) => State::Over(outcome, result),
            None => State::Turn(self.record.position().to_move()),
        }
    }

    fn play(&mut self, mv: &str) -> Result<(), String> {
        let mv = mv.parse().map_err(|cause| format!("{cause}"))?;
        self.record.play(mv).map_err(|cause| cause.0)?;
        self.record.pass_if_forced();
        Ok(())
    }

    fn moves(&self) -> Vec<Played> {
        let played = |(before, mv): (&G, G::Move)| Played {
            color: before.to_move(),
            text: mv.to_string(),
            is_silent: Some(mv) == G::SILENT_PASS,
        };
        self.record.positions().zip(self.record.moves()).map(played).collect()
    }

    fn truncate(&mut self, moves: usize) {
        self.record.truncate(moves);
        self.record.pass_if_forced();
    }

    fn legal_moves(&self) -> Vec<String> {
        self.record.legal_moves()
    }

    fn setup(&self) -> Vec<Setup> {
        // Reversi's engines come from GTP, and expect what its GUIs send.
        let from_gtp = [
            optional(format!("set_game {}", G::NAME)),
            optional("boardsize 8"),
            optional("komi 0"),
        ];
        from_gtp
            .into_iter()
            .filter(|_| G::NAME == "Othello")
            .chain([required("clear_board")])
            .collect()
    }

    fn picture(&self) -> Picture {
        self.record.picture()
    }

    /// A script for the game's engine, with the heading in comments.
    fn saved(
        &self,
        &Heading { players: [black, white], result, remark }: &Heading<'_>,
    ) -> (&'static str, String) {
        let fields = [
            ("Game", G::NAME),
            ("Black", black),
            ("White", white),
            ("Result", result),
            ("Remark", remark),
        ];
        let comments = fields.iter().filter(|(_, value)| !value.is_empty());
        let comments = comments
            .map(|(name, value)| format!("# {name}: {}\n", value.replace(char::is_control, " ")));
        let moves = self.moves().into_iter().map(|mv| format!("play {} {}\n", mv.color, mv.text));
        ("txt", comments.chain(["clear_board\n".to_owned()]).chain(moves).collect())
    }
}
