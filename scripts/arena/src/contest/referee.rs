//! One game at a time between a pair of engines.

use anyhow::{Result, anyhow};
use common::model::{Heading, Seat, Standing, Variant};

use super::folder::{GameResult, Side, Terms};
use crate::client::watchdog::Watchdog;
use crate::client::{Client, Fault, Launch};
use crate::session::{Concession, Failure, Occupant, Session, Step, Timing};

pub struct Referee<'a> {
    terms: &'a Terms,
    variant: &'a Variant,
    timing: Timing,
    /// A's and B's.
    engines: Vec<Occupant>,
}

impl<'a> Referee<'a> {
    pub fn new(
        terms: &'a Terms,
        variant: &'a Variant,
        launches: &[Launch],
        timing: Timing,
        watchdog: &Watchdog,
    ) -> Referee<'a> {
        let engine = |launch: &Launch| Occupant::Engine(Client::new(launch.clone(), watchdog));
        Referee { terms, variant, timing, engines: launches.iter().map(engine).collect() }
    }

    /// Starts the engines that are not running.
    pub fn start_engines(&mut self) -> Result<()> {
        for occupant in &mut self.engines {
            if let Occupant::Engine(client) = occupant {
                client.start()?;
            }
        }
        Ok(())
    }

    /// Plays a game, with A as Black if its number is odd. Returns its result and its record.
    pub fn play(
        &mut self,
        number: u32,
        opening: &[String],
    ) -> Result<(GameResult, (&'static str, String))> {
        let mut table = self.variant.table()?;
        opening
            .iter()
            .try_for_each(|mv| table.play(mv))
            .map_err(|cause| anyhow!("bad opening: {cause}"))?;
        self.start_engines()?;
        let side =
            |seat| if (seat == Seat::BLACK) == (number % 2 == 1) { Side::A } else { Side::B };
        let black = side(Seat::BLACK);

        self.engines.rotate_left(black as usize);
        let mut session = Session::new(table, std::mem::take(&mut self.engines), self.timing);
        let (standing, result, forfeit) = conduct(&mut session);

        let seats = [Seat::BLACK, Seat::WHITE];
        let record = session.table().saved(&Heading {
            players: &seats.map(|seat| &*self.terms.engines[side(seat) as usize]),
            options: &self.variant.flags(),
            result: &result,
            remark: forfeit.as_deref().unwrap_or_default(),
        });
        let mut seconds = seats.map(|seat| session.time_used(seat).as_secs_f64());
        seconds.rotate_left(black as usize);
        let (winner, moves) = (standing.winner().map(side), session.table().moves().len());
        self.engines = session.into_occupants();
        self.engines.rotate_right(black as usize);
        Ok((GameResult { number, black, winner, result, forfeit, moves, seconds }, record))
    }
}

/// Takes a game to its end. An engine that fails forfeits it, and what it did comes last.
fn conduct(session: &mut Session) -> (Standing, String, Option<String>) {
    let (mut failure, mut forfeit) = (session.prepare().err(), None);
    loop {
        if let Some(Failure { seat, fault }) = failure {
            let is_late = matches!(fault, Fault::OutOfTime);
            session.concede(seat, if is_late { Concession::Time } else { Concession::Forfeit });
            forfeit = Some(fault.to_string());
        }
        failure = match session.step() {
            Ok(Step::Over(standing, result)) => return (standing, result, forfeit),
            step => step.err(),
        };
    }
}
