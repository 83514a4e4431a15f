//! One game at a time between a match's engines.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use common::model::{Heading, Language, Seat, Standing};
use common::protocol::remark;
use common::text::printable;

use super::WORDS;
use super::conditions::Conditions;
use super::game::{Forfeit, GameResult, Side, round_of, seating};
use crate::client::{Client, Fault, Launch};
use crate::session::{Concession, Failure, Occupant, Session, Step};

/// After this long, people are told which engine is being waited for.
const SLOW_START: Duration = Duration::from_secs(5);

/// An engine that takes part.
pub struct Entrant {
    /// For records and messages.
    pub name: String,
    pub command: String,
    pub launch: Launch,
}

impl Entrant {
    /// The error that ends a match, which this engine cannot play at all.
    fn unfit(&self, fault: &Fault) -> anyhow::Error {
        anyhow!(
            WORDS
                .say("unfit")
                .with("engine", printable(&self.name))
                .about("fault", fault.message())
        )
    }
}

pub struct Referee<'a> {
    conditions: &'a Conditions<'a>,
    /// A, B and so on.
    entrants: Vec<&'a Entrant>,
    /// In the order of the last game's seats.
    engines: Vec<(Side, Occupant)>,
}

impl<'a> Referee<'a> {
    pub fn new(conditions: &'a Conditions<'a>, entrants: &[&'a Entrant]) -> Referee<'a> {
        let client = |entrant: &&Entrant| Client::new(entrant.launch.clone(), &conditions.watchdog);
        let occupants = entrants.iter().map(client).map(Occupant::Engine);
        let engines = Side::ALL.into_iter().zip(occupants).collect();
        Referee { conditions, entrants: entrants.to_vec(), engines }
    }

    /// Starts each engine and sets it up for the game. One that fails at this would forfeit all.
    pub fn try_engines(&mut self) -> Result<()> {
        let table = self.conditions.variant.table()?;
        for (side, occupant) in &mut self.engines {
            if let Occupant::Engine(client) = occupant {
                let entrant = self.entrants[*side as usize];
                let waiting = WORDS.say("waiting").with("engine", printable(&entrant.name));
                remarking_if_slow(waiting.text(self.conditions.language), || {
                    client.prepare(&*table)
                })
                .map_err(|fault| entrant.unfit(&fault))?;
            }
        }
        Ok(())
    }

    /// Plays the game with this number. Returns its result, and its record with the extension.
    pub fn play(&mut self, number: u32) -> Result<(GameResult, (&'static str, String))> {
        let Conditions { variant, openings, seats, timing, .. } = self.conditions;
        let mut table = variant.table()?;
        for mv in openings.for_round(round_of(number, *seats))? {
            table.play(&mv).map_err(|cause| anyhow!("bad opening: {cause}"))?;
        }

        let seating = seating(number, *seats);
        let seat_of = |side: Side| {
            Seat::new(seating.iter().position(|&seated| seated == side).expect("all are seated"))
        };
        self.engines.sort_by_key(|&(side, _)| seat_of(side));
        let occupants = self.engines.drain(..).map(|(_, occupant)| occupant).collect();
        let mut session = Session::new(table, occupants, *timing);
        let (standing, result, failure) = conduct(&mut session);
        let entrant_in = |seat: Seat| self.entrants[seating[seat.index()] as usize];
        if let Some(Failure { seat, fault }) = &failure
            && fault.is_at_start()
        {
            return Err(entrant_in(*seat).unfit(fault));
        }

        let forfeit = failure
            .map(|Failure { seat, fault }| Forfeit::new(seating[seat.index()], &fault.message()));
        let cause = forfeit.as_ref().map_or("", |forfeit| forfeit.cause(Language::English));
        let players: Vec<_> = Seat::all(*seats).map(|seat| &*entrant_in(seat).name).collect();
        let record = session.table().saved(&Heading {
            players: &players,
            options: &variant.flags(),
            result: &result,
            remark: cause.lines().next().unwrap_or_default(),
        });
        let own_seats = Side::ALL[..*seats].iter().map(|&side| seat_of(side));
        let places = own_seats.clone().map(|seat| standing.place(seat)).collect();
        let seconds = own_seats.map(|seat| session.time_used(seat).as_secs_f64()).collect();
        let moves = session.table().moves().len();
        self.engines = seating.iter().copied().zip(session.into_occupants()).collect();
        Ok((GameResult { number, seating, places, result, forfeit, moves, seconds }, record))
    }
}

fn remarking_if_slow<T>(text: String, work: impl FnOnce() -> T) -> T {
    // Nothing is sent: the channel closes when the work is done.
    let (_working, done) = channel::<()>();
    let remind = move || {
        if done.recv_timeout(SLOW_START) == Err(RecvTimeoutError::Timeout) {
            remark(text);
        }
    };
    thread::Builder::new().spawn(remind).ok();
    work()
}

/// Takes a game to its end. An engine that fails forfeits it, and its failure comes last.
fn conduct(session: &mut Session) -> (Standing, String, Option<Failure>) {
    let (mut failure, mut forfeit) = (session.prepare().err(), None);
    loop {
        if let Some(Failure { seat, fault }) = &failure {
            let is_late = matches!(fault, Fault::OutOfTime);
            session.concede(*seat, if is_late { Concession::Time } else { Concession::Forfeit });
            forfeit = failure;
        }
        failure = match session.step() {
            Ok(Step::Over(standing, result)) => return (standing, result, forfeit),
            step => step.err(),
        };
    }
}
