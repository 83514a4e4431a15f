//! One game at a time between a pair of engines.

use std::time::Duration;

use anyhow::{Result, anyhow};
use common::clock::{Clock, TimeControl};
use common::game::Outcome;
use common::{ByColor, Color};

use super::folder::{GameResult, Side, Terms};
use crate::engine::watchdog::Watchdog;
use crate::engine::{Engine, Fault, Launch, Request};
use crate::table::{Heading, State, Table};

pub struct Referee<'a> {
    terms: &'a Terms,
    launches: &'a [Launch; 2],
    control: TimeControl,
    grace: Duration,
    watchdog: &'a Watchdog,
    /// A's and B's; `None` until it is needed, and again after a forfeit.
    engines: [Option<Box<dyn Engine>>; 2],
}

/// A side's forfeit.
type Forfeit = (Color, Fault);

impl<'a> Referee<'a> {
    pub fn new(
        terms: &'a Terms,
        launches: &'a [Launch; 2],
        control: TimeControl,
        grace: Duration,
        watchdog: &'a Watchdog,
    ) -> Referee<'a> {
        Referee { terms, launches, control, grace, watchdog, engines: [None, None] }
    }

    /// Starts the engines that are not running.
    pub fn start_engines(&mut self) -> Result<()> {
        for (engine, launch) in
            self.engines.iter_mut().zip(self.launches).filter(|(engine, _)| engine.is_none())
        {
            *engine = Some(launch.start(self.watchdog)?);
        }
        Ok(())
    }

    /// Plays a game, with A as Black if its number is odd. Returns its result and its record.
    pub fn play(
        &mut self,
        number: u32,
        opening: &[String],
    ) -> Result<(GameResult, (&'static str, String))> {
        let mut table = self.terms.variant.table()?;
        opening
            .iter()
            .try_for_each(|mv| table.play(mv))
            .map_err(|cause| anyhow!("bad opening: {cause}"))?;
        self.start_engines()?;
        let side =
            |color| if (color == Color::Black) == (number % 2 == 1) { Side::A } else { Side::B };

        let mut engines: Vec<&mut dyn Engine> =
            self.engines.iter_mut().flatten().map(|engine| &mut **engine as _).collect();
        engines.rotate_left(side(Color::Black) as usize);
        let mut used = ByColor::default();
        let (outcome, result, forfeit) =
            match conduct(&mut *table, &mut engines, self.control, self.grace, &mut used) {
                Ok((outcome, result)) => (outcome, result, None),
                Err((loser, fault)) => {
                    self.engines[side(loser) as usize] = None;
                    let kind = if matches!(fault, Fault::OutOfTime) { 'T' } else { 'F' };
                    let winner = loser.opponent();
                    (
                        Outcome::Win(winner),
                        format!("{}+{kind}", winner.initial()),
                        Some(fault.to_string()),
                    )
                }
            };

        let players = Color::BOTH.map(|color| &*self.terms.engines[side(color) as usize]);
        let record = table.saved(&Heading {
            players,
            result: &result,
            remark: forfeit.as_deref().unwrap_or_default(),
        });
        let mut seconds = Color::BOTH.map(|color| used[color].as_secs_f64());
        seconds.rotate_left(side(Color::Black) as usize);
        let winner = if let Outcome::Win(color) = outcome { Some(side(color)) } else { None };
        Ok((
            GameResult {
                number,
                black: side(Color::Black),
                winner,
                result,
                forfeit,
                moves: table.moves().len(),
                seconds,
            },
            record,
        ))
    }
}

/// Takes a game to its end, and adds each move's time to `used`. Black's engine comes first.
fn conduct(
    table: &mut dyn Table,
    engines: &mut [&mut dyn Engine],
    control: TimeControl,
    grace: Duration,
    used: &mut ByColor<Duration>,
) -> Result<(Outcome, String), Forfeit> {
    for color in Color::BOTH {
        engines[color as usize].new_game(table, control).map_err(|fault| (color, fault))?;
    }
    let mut clocks = ByColor::from_fn(|_| Clock::new(control));
    loop {
        let (color, clean_up) = match table.state() {
            State::Over(outcome, result) => return Ok((outcome, result)),
            State::Turn(color) => (color, false),
            State::CleanUp(color) => (color, true),
            State::Counting => {
                let mut opinions = Vec::new();
                for color in Color::BOTH {
                    opinions.extend(
                        engines[color as usize]
                            .query(table, "final_status_list dead")
                            .map_err(|fault| (color, fault))?,
                    );
                }
                table.count(&opinions);
                continue;
            }
        };
        let request = Request { color, clean_up, control, clock: clocks[color], grace };
        let (mv, taken) =
            engines[color as usize].generate(table, request).map_err(|fault| (color, fault))?;
        used[color] += taken;
        if mv.eq_ignore_ascii_case("resign") {
            return Ok((
                Outcome::Win(color.opponent()),
                format!("{}+R", color.opponent().initial()),
            ));
        }
        clocks[color].spend(taken);
        table.play(&mv).map_err(|cause| (color, Fault::Illegal(mv, cause)))?;
    }
}
