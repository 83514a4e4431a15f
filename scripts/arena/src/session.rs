//! One game, whose seats are people or engines. Matches, the terminal and the browser all drive it.
//!
//! [`Session::step`] has the engines do one thing, and says what. When it is a person's turn it says
//! so, and the driver calls [`Session::play`] once the person has chosen.

use std::time::Duration;

use common::clock::{Clock, TimeControl};
use common::model::{Played, Refusal, Seat, Standing, State, Table};

use crate::client::{Client, Fault, Moment, Request};

/// Who sits in a seat.
pub enum Occupant {
    /// Its moves come through [`Session::play`].
    Person,
    /// It is asked for them.
    Engine(Client),
    /// An engine that several games share. The driver asks it, and calls [`Session::play_timed`].
    Pooled,
}

/// The clocks of a game.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// Each seat's time.
    pub control: TimeControl,
    /// What an engine's move may take beyond its clock, for the pipes and the scheduler.
    pub grace: Duration,
}

impl Timing {
    /// No clocks.
    pub const UNLIMITED: Timing = Timing { control: TimeControl::Unlimited, grace: Duration::ZERO };
}

/// How a seat lost a game that the board had not decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concession {
    /// It gave up.
    Resignation,
    /// Its clock ran out.
    Time,
    /// Its engine failed.
    Forfeit,
}

/// What [`Session::step`] did or found.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// An engine made this move.
    Moved(Played),
    /// Go's engines have said which stones are dead.
    Counted,
    /// It is the turn of this person, or pooled engine.
    AwaitsMove(Seat),
    /// People must [settle](Session::settle) which stones are dead. An engine at the table names these.
    AwaitsCount(Option<String>),
    /// The game has ended; with the result as SGF writes it.
    Over(Standing, String),
}

/// An engine's failure. The game is as it was, and the next step starts that engine again, unless
/// the driver makes it [concede](Session::concede).
#[derive(Debug)]
pub struct Failure {
    /// Whose engine it is.
    pub seat: Seat,
    /// What it did.
    pub fault: Fault,
}

/// A game with its players and their clocks.
pub struct Session {
    table: Box<dyn Table>,
    occupants: Vec<Occupant>,
    timing: Timing,
    clocks: Vec<Clock>,
    used: Vec<Duration>,
    turn_began: Moment,
    conceded: Option<(Seat, Concession)>,
}

impl Session {
    /// Takes up the game on `table`, with an occupant for each of its seats.
    pub fn new(table: Box<dyn Table>, mut occupants: Vec<Occupant>, timing: Timing) -> Session {
        assert_eq!(occupants.len(), table.seats());
        for occupant in &mut occupants {
            if let Occupant::Engine(client) = occupant {
                client.forget_game(timing.control);
            }
        }
        Session {
            clocks: vec![Clock::new(timing.control); occupants.len()],
            used: vec![Duration::ZERO; occupants.len()],
            table,
            occupants,
            timing,
            turn_began: Moment::now(),
            conceded: None,
        }
    }

    /// The game.
    pub fn table(&self) -> &dyn Table {
        &*self.table
    }

    /// The players, whose engines can go on to another game.
    pub fn into_occupants(self) -> Vec<Occupant> {
        self.occupants
    }

    /// Whether a person sits here.
    pub fn is_person(&self, seat: Seat) -> bool {
        matches!(self.occupants[seat.index()], Occupant::Person)
    }

    /// A seat's clock, as it was when the turn began.
    pub fn clock(&self, seat: Seat) -> Clock {
        self.clocks[seat.index()]
    }

    /// How long the turn has lasted.
    pub fn turn_time(&self) -> Duration {
        self.turn_began.elapsed()
    }

    /// The time that a seat has taken for its moves.
    pub fn time_used(&self, seat: Seat) -> Duration {
        self.used[seat.index()]
    }

    /// Who has conceded, and how.
    pub fn conceded(&self) -> Option<(Seat, Concession)> {
        self.conceded
    }

    /// The table's state, unless a seat has conceded.
    pub fn state(&self) -> State {
        let Some((loser, concession)) = self.conceded else { return self.table.state() };
        let standing = Standing::lost_by(loser, self.table.seats());
        let how = match concession {
            Concession::Resignation => "R",
            Concession::Time => "T",
            Concession::Forfeit => "F",
        };
        let result = match self.table.seats() {
            2 => standing.result(how),
            _ => format!("{loser}-{how}"),
        };
        State::Over(standing, result)
    }

    /// Tells every engine of the game, so that one which cannot play it is found at once.
    pub fn prepare(&mut self) -> Result<(), Failure> {
        for (seat, occupant) in Seat::all(self.occupants.len()).zip(&mut self.occupants) {
            if let Occupant::Engine(client) = occupant {
                client.prepare(&*self.table).map_err(|fault| Failure { seat, fault })?;
            }
        }
        self.turn_began = Moment::now();
        Ok(())
    }

    /// Has the engines do the next thing, if it is theirs to do.
    pub fn step(&mut self) -> Result<Step, Failure> {
        self.watch_clock();
        let (seat, clean_up) = match self.state() {
            State::Over(standing, result) => return Ok(Step::Over(standing, result)),
            State::Counting => return self.count(),
            State::Turn(seat) => (seat, false),
            State::CleanUp(seat) => (seat, true),
        };
        let Occupant::Engine(client) = &mut self.occupants[seat.index()] else {
            return Ok(Step::AwaitsMove(seat));
        };
        let Timing { control, grace } = self.timing;
        let request = Request { seat, clean_up, control, clock: self.clocks[seat.index()], grace };
        let failure = |fault| Failure { seat, fault };
        let (text, taken) = client.generate(&*self.table, request).map_err(failure)?;
        if text.eq_ignore_ascii_case("resign") {
            // It has made no move, so it must be told the game afresh if this is undone.
            client.forget_game(control);
            self.concede(seat, Concession::Resignation);
        } else if let Err(cause) = self.table.play(&text) {
            client.stop();
            self.used[seat.index()] += taken;
            return Err(failure(Fault::Illegal(text, cause.into())));
        }
        self.charge(seat, taken);
        match self.conceded {
            Some(_) => self.step(),
            None => Ok(Step::Moved(Played { seat, text, is_silent: false })),
        }
    }

    fn count(&mut self) -> Result<Step, Failure> {
        let (seats, mut opinions) = (Seat::all(self.occupants.len()), Vec::new());
        for seat in seats.clone() {
            opinions.extend(self.ask(seat, "final_status_list dead")?);
        }
        if seats.into_iter().any(|seat| self.is_person(seat)) {
            return Ok(Step::AwaitsCount(opinions.pop()));
        }
        self.table.count(&opinions);
        Ok(Step::Counted)
    }

    /// Takes the dead stones that all agree on. Without them, play goes on.
    pub fn settle(&mut self, dead: Option<&str>) {
        if self.state() == State::Counting {
            self.table.count(&dead.map_or_else(Vec::new, |dead| vec![dead.to_owned(); 2]));
            self.turn_began = Moment::now();
        }
    }

    /// Makes the move of the person whose turn it is.
    pub fn play(&mut self, mv: &str) -> Result<(), Refusal> {
        self.watch_clock();
        self.play_timed(mv, self.turn_time())
    }

    /// Makes a move whose time was measured elsewhere.
    pub fn play_timed(&mut self, mv: &str, taken: Duration) -> Result<(), Refusal> {
        let over = || Refusal::Illegal(common::model::WORDS.say("game-over"));
        let seat = self.state().mover().ok_or_else(over)?;
        self.table.play(mv).map(|()| self.charge(seat, taken))
    }

    /// The person to move, if that person has run out of time.
    pub fn overdue(&self) -> Option<Seat> {
        let seat = self.state().mover().filter(|&seat| self.is_person(seat))?;
        (self.turn_time() > self.clock(seat).allowance()?).then_some(seat)
    }

    /// Ends the game if the person to move has run out of time.
    pub fn watch_clock(&mut self) {
        if let Some(seat) = self.overdue() {
            self.concede(seat, Concession::Time);
        }
    }

    /// Gives a seat to another. A person who takes an engine's turn has the whole of it.
    pub fn reseat(&mut self, seat: Seat, mut occupant: Occupant) {
        if let Occupant::Engine(client) = &mut occupant {
            client.forget_game(self.timing.control);
        }
        if self.state().mover() == Some(seat) && !self.is_person(seat) {
            self.turn_began = Moment::now();
        }
        self.occupants[seat.index()] = occupant;
    }

    fn charge(&mut self, seat: Seat, taken: Duration) {
        self.used[seat.index()] += taken;
        self.clocks[seat.index()].spend(taken);
        self.turn_began = Moment::now();
    }

    /// Ends the game as a loss for one seat.
    pub fn concede(&mut self, seat: Seat, concession: Concession) {
        self.conceded = Some((seat, concession));
    }

    /// Takes back a person's concession, or else the last move by a person and all since. Says
    /// whether there was anything to take back. The time that was spent stays spent.
    pub fn undo(&mut self) -> bool {
        match self.last_move_by_person() {
            _ if self.has_person_conceded() => {}
            Some(moves) => self.table.truncate(moves),
            None => return false,
        }
        (self.conceded, self.turn_began) = (None, Moment::now());
        true
    }

    /// Whether there is anything for [`Session::undo`] to take back.
    pub fn can_undo(&self) -> bool {
        self.has_person_conceded() || self.last_move_by_person().is_some()
    }

    fn has_person_conceded(&self) -> bool {
        self.conceded.is_some_and(|(seat, _)| self.is_person(seat))
    }

    fn last_move_by_person(&self) -> Option<usize> {
        self.table.moves().iter().rposition(|mv| self.is_person(mv.seat) && !mv.is_silent)
    }

    /// The answer of a seat's engine to a command about the position, if it has one.
    pub fn ask(&mut self, seat: Seat, command: &str) -> Result<Option<String>, Failure> {
        match &mut self.occupants[seat.index()] {
            Occupant::Person | Occupant::Pooled => Ok(None),
            Occupant::Engine(client) => {
                client.query(&*self.table, command).map_err(|fault| Failure { seat, fault })
            }
        }
    }
}
