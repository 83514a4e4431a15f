//! The open games, and the loop in which engines move in each.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use common::clock::{Clock, TimeControl};
use common::model::{Language, State, Table};
use tokio::sync::watch;

use super::engines::{Engines, Question};
use super::game::{Chore, Event, Game};
use super::problem::Problem;
use super::store::{Id, Stamp, Store};
use super::terms::TOP_LEVEL;
use crate::client::{Client, Fault, Request};

/// The most games in memory. The others are read again when they are asked for.
const MAX_OPEN: usize = 200;
/// Engines stop playing each other when nobody has looked for this long.
const AUDIENCE_GONE: Duration = Duration::from_secs(10);
/// An engine's move takes at least this part of `--move-time`, so that the eye can follow it.
const PACE_PARTS: u32 = 5;
/// How many more moves an engine's clock is shared between.
const MOVES_TO_BUDGET: u32 = 40;

/// A panic is our own bug, and is no reason to stop every other game.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs work that waits or computes, away from the thread that serves the requests.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}

/// A game in memory.
pub struct Open {
    pub game: Game,
    /// Why the last event could not be written, if it could not. Play goes on regardless.
    pub unsaved: Option<String>,
    /// The file's, when it was last read or written here. Another server may share the folder.
    stamp: Stamp,
}

struct Room {
    id: Id,
    open: Mutex<Option<Open>>,
    seen: Mutex<Instant>,
    changed: watch::Sender<()>,
    /// Held by the one task that has the engines move.
    driver: tokio::sync::Mutex<()>,
}

pub struct Club {
    pub store: Store,
    pub engines: Arc<Engines>,
    rooms: Mutex<HashMap<Id, Arc<Room>>>,
}

impl Club {
    pub fn new(store: Store, engines: Arc<Engines>) -> Club {
        Club { store, engines, rooms: Mutex::default() }
    }

    fn room(&self, id: &Id) -> Arc<Room> {
        let mut rooms = lock(&self.rooms);
        if rooms.len() >= MAX_OPEN && !rooms.contains_key(id) {
            let unused = rooms.values().filter(|room| Arc::strong_count(room) == 1);
            let oldest = unused.min_by_key(|room| *lock(&room.seen)).map(|room| room.id.clone());
            rooms.retain(|id, _| Some(id) != oldest.as_ref());
        }
        let new = || Room {
            id: id.clone(),
            open: Mutex::new(None),
            seen: Mutex::new(Instant::now()),
            changed: watch::Sender::new(()),
            driver: tokio::sync::Mutex::new(()),
        };
        rooms.entry(id.clone()).or_insert_with(|| Arc::new(new())).clone()
    }

    /// Wakes at the game's next change.
    pub fn watch(&self, id: &Id) -> watch::Receiver<()> {
        self.room(id).changed.subscribe()
    }

    /// Does a person's business with a game, and then lets the engines do theirs.
    pub async fn visit<T: Send + 'static>(
        self: &Arc<Club>,
        id: &Id,
        work: impl FnOnce(&mut Open) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let (club, room) = (self.clone(), self.room(id));
        *lock(&room.seen) = Instant::now();
        let outcome = self.enter(&room, work).await;
        tokio::spawn(async move { club.drive(&room).await });
        outcome
    }

    /// Removes a game for good.
    pub async fn remove(self: &Arc<Club>, id: &Id) -> Result<(), Problem> {
        let (club, room) = (self.clone(), self.room(id));
        blocking(move || {
            let mut open = lock(&room.open);
            Ok(club.store.remove(&room.id).map(|()| *open = None)?)
        })
        .await
    }

    /// Brings the game up to date, gives it to `work`, and saves what has changed.
    async fn enter<T: Send + 'static>(
        self: &Arc<Club>,
        room: &Arc<Room>,
        work: impl FnOnce(&mut Open) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let (club, room) = (self.clone(), room.clone());
        blocking(move || {
            let mut slot = lock(&room.open);
            let stamp = club.store.stamp(&room.id)?;
            let open = match &mut *slot {
                Some(open) if open.stamp == stamp => open,
                slot => {
                    let stored = club.store.read(&room.id)?;
                    let game = Game::replay(stored.terms, stored.events)?;
                    slot.insert(Open { game, unsaved: None, stamp })
                }
            };
            let revision = open.game.revision();
            open.game.do_what_is_due().ok();
            let outcome = work(open);
            if open.game.revision() != revision {
                let written = club.store.write(&room.id, &open.game);
                open.unsaved = written.as_ref().err().map(ToString::to_string);
                open.stamp = written.unwrap_or(stamp);
                room.changed.send_replace(());
            }
            outcome
        })
        .await
    }

    /// Has engines move for as long as it is their turn, unless another task does already.
    async fn drive(self: &Arc<Club>, room: &Arc<Room>) -> Result<(), Problem> {
        let Ok(_driver) = room.driver.try_lock() else { return Ok(()) };
        let move_time = self.engines.move_time;
        while lock(&room.seen).elapsed() < AUDIENCE_GONE
            && let Some((chore, question)) =
                self.enter(room, move |open| Ok(next_question(&open.game, move_time))).await?
        {
            let line = question.line;
            let (event, ()) = tokio::join!(
                self.engines.consult(question, move |client, table| perform(chore, client, table)),
                tokio::time::sleep(move_time / PACE_PARTS),
            );
            let event = event.unwrap_or_else(|cause| {
                log::warn!("{cause}");
                Event::EngineFailed { cause: Language::ALL.map(|language| cause.text(language)) }
            });
            self.enter(room, move |open| {
                // Otherwise a person has changed the game meanwhile, and the answer is stale.
                if open.game.line() == line {
                    open.game.record(event)?;
                }
                Ok(())
            })
            .await?;
        }
        Ok(())
    }
}

fn next_question(game: &Game, move_time: Duration) -> Option<(Chore, Question)> {
    let chore = game.chore()?;
    let (level, budget) = match chore {
        Chore::Move { seat, level } => (level, game.session.clock(seat).budget(MOVES_TO_BUDGET)),
        Chore::Count => (TOP_LEVEL, None),
    };
    let time = budget.map_or(move_time, |budget| budget.min(move_time));
    let (variant, table) = (game.variant.clone(), game.session.table().fork());
    Some((chore, Question { variant, level, table, line: game.line(), time }))
}

/// An engine shares the computer with a whole class, so it is never held to its clock.
fn perform(chore: Chore, client: &mut Client, table: &dyn Table) -> Result<Event, Fault> {
    let Chore::Move { seat, .. } = chore else {
        let stones = client.query(table, "final_status_list dead")?.unwrap_or_default();
        return Ok(Event::Dead { stones });
    };
    let request = Request {
        seat,
        clean_up: matches!(table.state(), State::CleanUp(_)),
        control: TimeControl::Unlimited,
        clock: Clock::default(),
        grace: Duration::ZERO,
    };
    let (text, taken) = client.generate(table, request)?;
    if text.eq_ignore_ascii_case("resign") {
        return Ok(Event::Resign { seat: seat.index() });
    }
    table.fork().play(&text).map_err(|cause| Fault::Illegal(text.clone(), cause.into()))?;
    Ok(Event::Move { text, milliseconds: taken.as_millis() as u64 })
}
