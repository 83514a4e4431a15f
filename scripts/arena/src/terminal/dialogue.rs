//! One game's conversation: the board, the engines' moves, and the answers to what people type.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use common::clock::TimeControl;
use common::model::scene::Surface;
use common::model::{Heading, Message, Refusal, Seat, State, Variant};
use common::text::plain;

use super::screen::Screen;
use super::typing::{Command, readings};
use super::wording::{advice, clocks, joined, places, verdict};
use super::{WORDS, board};
use crate::client::{Client, Fault};
use crate::session::{Concession, Failure, Session, Step};

/// What the people want once they are done with a game.
#[derive(Clone, Copy)]
pub enum Next {
    Leave,
    NewGame,
    Deal,
}

/// What a line that was typed leads to.
enum Outcome {
    /// The game is as it was, and this is said.
    Answer(Message),
    /// The game has changed.
    Change,
    Done(Next),
}

pub struct Dialogue<'a> {
    pub variant: &'a Variant,
    /// The seats that people have.
    pub people: &'a [Seat],
    /// The command of the engine in the other seats.
    pub engine: &'a str,
    pub control: TimeControl,
    pub session: Session,
    /// It gives the hints, and is started for the first.
    pub adviser: Client,
    pub screen: &'a mut Screen,
}

impl Dialogue<'_> {
    pub fn run(mut self) -> Result<Next> {
        if let Err(Failure { fault, .. }) = self.session.prepare() {
            bail!(trouble(&fault).text(self.screen.language()));
        }
        self.greet()?;
        loop {
            let next = match self.session.step() {
                Ok(Step::Moved(mv)) => self.tell_move(mv.seat, &mv.text).map(|()| None)?,
                Ok(Step::Counted) => None,
                Ok(Step::AwaitsCount(dead)) => self.agree_on_dead_stones(dead)?,
                Ok(Step::AwaitsMove(_) | Step::Over(..)) => {
                    self.show_game()?;
                    self.listen()?
                }
                Err(Failure { seat, fault: Fault::OutOfTime }) => {
                    self.session.concede(seat, Concession::Time);
                    None
                }
                Err(Failure { fault, .. }) => self.recover(&fault).map(|()| None)?,
            };
            if let Some(next) = next {
                return Ok(next);
            }
        }
    }

    fn seats(&self) -> usize {
        self.session.table().seats()
    }

    /// The person who is "you", in a game of one against an engine.
    fn challenger(&self) -> Option<Seat> {
        if let ([person], 2) = (self.people, self.seats()) { Some(*person) } else { None }
    }

    fn greet(&mut self) -> Result<()> {
        let entry = self.variant.entry();
        let greeting = match self.seats() {
            1 => WORDS.say("alone"),
            seats if seats == self.people.len() => WORDS.say("take-turns"),
            _ => WORDS.say("you-play").about("sides", joined(self.people.iter().map(|s| s.name()))),
        };
        self.screen.say(greeting.about("game", entry.name()))?;
        if let Some(number) = self.variant.chosen("deal") {
            self.screen.say(WORDS.say("dealt").with("number", number))?;
        }
        self.screen.say(WORDS.say("how-to-play").about("example", entry.example()))
    }

    fn tell_move(&mut self, seat: Seat, mv: &str) -> Result<()> {
        let told = match self.challenger() {
            Some(_) => WORDS.say("engine-plays"),
            None => WORDS.say("side-plays").about("side", seat.title()),
        };
        self.screen.say(told.with("move", mv))?;
        self.mention_forced_pass()
    }

    fn mention_forced_pass(&mut self) -> Result<()> {
        let Some(pass) = self.session.table().moves().pop().filter(|mv| mv.is_silent) else {
            return Ok(());
        };
        self.screen.say(match self.challenger() {
            Some(person) if person == pass.seat => WORDS.say("you-pass"),
            Some(_) => WORDS.say("engine-passes"),
            None => WORDS.say("side-passes").about("side", pass.seat.title()),
        })
    }

    /// The board and the clocks, and how the game ended if it has.
    fn show_game(&mut self) -> Result<()> {
        let (table, state) = (self.session.table(), self.session.state());
        let mut scene = table.scene();
        scene.captions.extend(clocks(&self.session, self.control));
        board::show(self.screen, &scene, state.mover())?;
        let State::Over(standing, result) = state else { return Ok(()) };
        table.ending().into_iter().try_for_each(|why| self.screen.say(why))?;
        if self.seats() > 2 && self.session.conceded().is_none() {
            self.screen.say(places(standing))?;
        }
        self.screen.announce(verdict(&self.session, standing, &result, self.challenger()))?;
        self.screen.say(WORDS.say("after-the-game"))
    }

    /// Lets the game be saved, and the engine be started again. Leaving is then a failure.
    fn recover(&mut self, fault: &Fault) -> Result<()> {
        self.screen.say(WORDS.say("interrupted").about("why", trouble(fault)))?;
        while let Some(line) = self.screen.ask(WORDS.say("retry-prompt"))? {
            match Command::read(&line) {
                Some((Command::Retry, _)) => return Ok(()),
                Some((Command::Save, name)) => self.screen.say(self.save(name))?,
                Some((Command::Quit, _)) => break,
                _ => {}
            }
        }
        bail!(trouble(fault).text(self.screen.language()))
    }

    /// Answers commands until one changes the game, or ends it for good.
    fn listen(&mut self) -> Result<Option<Next>> {
        let mover = self.session.state().mover();
        let prompt = match mover {
            Some(seat) if self.seats() > 1 => WORDS.say("prompt").about("side", seat.name()),
            _ => Message::verbatim(">"),
        };
        while let Some(line) = self.screen.ask(prompt.clone())? {
            self.session.watch_clock();
            let command = Command::read(&line);
            let is_late = mover != self.session.state().mover();
            if is_late && !matches!(command, Some((Command::Quit, _))) {
                return Ok(None);
            } else if line.is_empty() {
                continue;
            }
            match self.obey(command, &line, mover)? {
                Outcome::Answer(answer) => self.screen.say(answer)?,
                Outcome::Change => return Ok(None),
                Outcome::Done(next) => return Ok(Some(next)),
            }
        }
        Ok(Some(Next::Leave))
    }

    fn obey(
        &mut self,
        command: Option<(Command, &str)>,
        line: &str,
        mover: Option<Seat>,
    ) -> Result<Outcome> {
        let entry = self.variant.entry();
        let has_deals = entry.option("deal").is_some();
        Ok(Outcome::Answer(match (command, mover) {
            (Some((Command::Quit, _)), _) => return Ok(Outcome::Done(Next::Leave)),
            (Some((Command::New, _)), _) => return Ok(Outcome::Done(Next::NewGame)),
            (Some((Command::Deal, _)), _) if has_deals => return Ok(Outcome::Done(Next::Deal)),
            (Some((Command::Help, _)), _) => {
                let help = if has_deals { WORDS.say("help-with-deal") } else { WORDS.say("help") };
                help.about("example", entry.example())
            }
            (Some((Command::Rules, _)), _) => self.screen.wrapped(&entry.rules()),
            (Some((Command::Position, _)), _) => {
                // It is there to be copied, so it stays on one line.
                self.screen.print(&self.session.table().position())?;
                WORDS.say("about-position")
            }
            (Some((Command::Save, name)), _) => self.save(name),
            (Some((Command::Undo, _)), _) if self.session.undo() => return Ok(Outcome::Change),
            (Some((Command::Undo, _)), _) => WORDS.say("nothing-to-undo"),
            (_, None) => WORDS.say("game-is-over"),
            (Some((Command::Moves, start)), _) => {
                self.moves_from(start).unwrap_or_else(|| WORDS.say("no-such-moves"))
            }
            (Some((Command::Hint, _)), Some(seat)) => self.hint(seat),
            (Some((Command::Resign, _)), Some(seat)) => {
                self.session.concede(seat, Concession::Resignation);
                return Ok(Outcome::Change);
            }
            (Some((Command::Pass, _)), _) => return self.play("pass"),
            _ => return self.play(&plain(line)),
        }))
    }

    /// The legal moves that begin with a point or a heap, or all of them; `None` if there are none.
    fn moves_from(&self, start: &str) -> Option<Message> {
        let (start, table) = (plain(start), self.session.table());
        // Heaps can have millions of moves, so only those of the stones that are drawn are listed.
        let mut moves = match table.scene().surface {
            Surface::Heaps => table.gestures().into_iter().map(|gesture| gesture.mv).collect(),
            _ => table.legal_moves(),
        };
        moves.sort_by_key(|mv| in_reading_order(mv));
        let first = |mv: &str| mv.split(['-', ':']).next().unwrap_or(mv).to_owned();
        moves.retain(|mv| start.is_empty() || first(mv).eq_ignore_ascii_case(&start));
        (!moves.is_empty()).then(|| self.screen.wrapped(&Message::verbatim(moves.join("  "))))
    }

    /// Plays the first reading of a line that is in the game's notation.
    fn play(&mut self, line: &str) -> Result<Outcome> {
        let mut outcome = self.session.play(line);
        for reading in readings(line) {
            if let Err(Refusal::Unreadable(_)) = outcome {
                outcome = self.session.play(&reading);
            }
        }
        let Err(refusal) = outcome else {
            return self.mention_forced_pass().map(|()| Outcome::Change);
        };
        Ok(Outcome::Answer(match (&refusal, self.moves_from(line)) {
            (Refusal::Unreadable(_), Some(moves)) => {
                WORDS.say("moves-from").with("start", line).about("moves", moves)
            }
            _ => {
                let answer = WORDS.say("cannot-play").with("move", format!("{line:.40}"));
                answer.about("why", refusal.into())
            }
        }))
    }

    fn hint(&mut self, seat: Seat) -> Message {
        let table = self.session.table();
        let mut ask = |command: &str| self.adviser.query(table, command);
        let hint = ask("hint").and_then(|hint| match hint {
            Some(hint) => Ok(advice(&hint, table.seats())),
            None => ask(&format!("reg_genmove {seat}")).map(|mv| match mv {
                Some(mv) if mv.eq_ignore_ascii_case("resign") => WORDS.say("would-resign"),
                Some(mv) => WORDS.say("try").with("move", mv),
                None => WORDS.say("no-hints"),
            }),
        });
        hint.unwrap_or_else(|fault| WORDS.say("hint-failed").about("why", trouble(&fault)))
    }

    /// Never overwrites a file.
    pub fn save(&self, name: &str) -> Message {
        let table = self.session.table();
        let player = |seat| if self.session.is_person(seat) { "Human" } else { self.engine };
        let players: Vec<&str> = Seat::all(table.seats()).map(player).collect();
        let result =
            if let State::Over(_, result) = self.session.state() { result } else { "?".to_owned() };
        let options = &self.variant.flags();
        let (extension, text) =
            table.saved(&Heading { players: &players, options, result: &result, remark: "" });
        let numbered = |number| format!("{}-{number}.{extension}", self.variant.entry().id);
        let name = match name.trim_matches(['"', '“', '”']) {
            "" => (1..).map(numbered).find(|name| !Path::new(name).exists()).unwrap_or_default(),
            name => name.to_owned(),
        };
        match File::create_new(&name).and_then(|mut file| file.write_all(text.as_bytes())) {
            Ok(()) => WORDS.say("saved"),
            Err(cause) => WORDS.say("not-saved").about("why", Message::of_error(&cause)),
        }
        .with("file", name)
    }
}

/// A key that sorts `a2` before `a10`.
fn in_reading_order(mv: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = mv.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (run.len(), run.to_vec())).collect()
}

fn trouble(fault: &Fault) -> Message {
    let trouble = match fault {
        Fault::CannotRun(..) => WORDS.say("no-engine"),
        _ => WORDS.say("engine-failed"),
    };
    trouble.about("fault", fault.message())
}
