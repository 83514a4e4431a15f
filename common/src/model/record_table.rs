//! The table of every game but Go.

use super::scene::{Gesture, Scene};
use super::{Heading, Message, Played, Presented, Record, Refusal, Setup, State, Table, WORDS};

/// A [`Record`] as a [`Table`].
#[derive(Clone, Debug)]
pub struct RecordTable<G: Presented> {
    /// Where the game's engine is after `clear_board`.
    usual_start: G,
    record: Record<G>,
}

impl<G: Presented<Move: Send>> RecordTable<G> {
    /// A table at the position where the game's engine starts.
    pub fn open(start: G) -> Box<dyn Table> {
        Box::new(RecordTable { record: Record::new(start.clone()), usual_start: start })
    }

    fn is_over(&self) -> bool {
        self.record.standing().is_some()
    }

    fn take_up(&mut self, record: Record<G>) {
        self.record = record;
        self.record.pass_if_forced();
    }
}

impl<G: Presented<Move: Send>> Table for RecordTable<G> {
    fn seats(&self) -> usize {
        self.record.position().seats()
    }

    fn state(&self) -> State {
        match self.record.standing().zip(self.record.result()) {
            Some((standing, result)) => State::Over(standing, result),
            None => State::Turn(self.record.position().seat_to_move()),
        }
    }

    fn play(&mut self, mv: &str) -> Result<(), Refusal> {
        let mv = self.record.position().read_move(mv)?;
        if let Err(why) = self.record.push(mv) {
            let objection =
                if self.is_over() { None } else { self.record.position().objection(mv) };
            return Err(Refusal::Illegal(objection.unwrap_or(why)));
        }
        self.record.pass_if_forced();
        Ok(())
    }

    fn moves(&self) -> Vec<Played> {
        let played = |(before, mv): (&G, G::Move)| Played {
            seat: before.seat_to_move(),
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

    /// Sorted, so that a seed's openings do not depend on how moves are generated.
    fn opening_moves(&self) -> Vec<String> {
        let moves =
            if self.is_over() { Vec::new() } else { self.record.position().opening_moves() };
        let mut names: Vec<String> = moves.iter().map(ToString::to_string).collect();
        names.sort();
        names
    }

    fn split_opening(&self, line: &str) -> Result<Vec<String>, Message> {
        G::split_opening(line)
    }

    fn position(&self) -> String {
        self.record.position().to_string()
    }

    fn set_position(&mut self, text: &str) -> Result<(), Message> {
        self.usual_start.read_position(text).map(|start| self.take_up(Record::new(start)))
    }

    fn setup(&self) -> Vec<Setup> {
        let mut setup: Vec<Setup> = G::GREETING.iter().map(Setup::optional).collect();
        setup.push(Setup::required("clear_board"));
        if *self.record.start() != self.usual_start {
            setup.push(Setup::required(format!("set_position {}", self.record.start())));
        }
        setup
    }

    fn scene(&self) -> Scene {
        let scene = self.record.position().scene(self.record.last_move());
        if self.seats() > 1 {
            return scene;
        }
        // A puzzle's score is its number of moves.
        scene.with_caption(WORDS.say("moves-made").count("moves", self.record.moves().len()))
    }

    fn gestures(&self) -> Vec<Gesture> {
        if self.is_over() { Vec::new() } else { self.record.position().gestures() }
    }

    fn ending(&self) -> Vec<Message> {
        match self.record.position().standing() {
            Some(_) => self.record.position().ending(),
            None if self.is_over() => vec![WORDS.say("drawn-by-repetition")],
            None => Vec::new(),
        }
    }

    fn saved(&self, heading: &Heading<'_>) -> (&'static str, String) {
        self.usual_start.write_record(&self.record, heading)
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Message> {
        self.usual_start.read_record(bytes).map(|record| self.take_up(record))
    }

    fn options_in(&self, bytes: &[u8]) -> Vec<(&'static str, String)> {
        self.usual_start.options_in(bytes)
    }

    fn fork(&self) -> Box<dyn Table> {
        Box::new(self.clone())
    }
}
