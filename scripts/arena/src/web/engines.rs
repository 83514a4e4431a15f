//! A few engine processes that all the games share.
//!
//! An engine is lent for one question, and told whatever moves it has missed. When many wait, each
//! gets less time, so that a full classroom is answered about as soon as one pupil.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use common::model::{Message, Table, Variant};
use tokio::sync::Semaphore;

use super::WORDS;
use super::club::{blocking, lock};
use crate::client::watchdog::Watchdog;
use crate::client::{Client, Fault, Launch};

/// The most engines that run, and the most of them that think at once.
const MAX_PROCESSES: usize = 10;
const MAX_THINKING: u32 = 4;
/// Hints and analysis leave the rest of the thinking to moves.
const MAX_ADVISING: usize = 2;
/// The most hints and analyses that may wait.
const MAX_WAITING_ADVICE: usize = 64;
/// What `--move-time` can be.
pub const LONGEST_THOUGHT: Duration = Duration::from_secs(30);
const SHORTEST_THOUGHT: Duration = Duration::from_millis(50);
/// An engine that is silent for this long has hung.
const PATIENCE: Duration = Duration::from_secs(60);

/// A position to ask about, and whom to ask.
pub struct Question {
    pub variant: Variant,
    pub level: u8,
    pub table: Box<dyn Table>,
    /// An engine that was last asked about the same line of play need only be told the newer moves.
    pub line: u64,
    /// The time to think, when few are waiting.
    pub time: Duration,
}

struct Idle {
    command: String,
    line: u64,
    client: Client,
}

pub struct Engines {
    pub move_time: Duration,
    watchdog: Watchdog,
    /// The longest unused first.
    idle: Mutex<Vec<Idle>>,
    thinking: Semaphore,
    advising: Semaphore,
    waiting_advice: Arc<Semaphore>,
    /// The questions that are being answered, or wait to be.
    demand: AtomicU32,
}

impl Engines {
    pub fn new(watchdog: Watchdog, move_time: Duration) -> Arc<Engines> {
        Arc::new(Engines {
            move_time,
            watchdog,
            idle: Mutex::default(),
            thinking: Semaphore::new(MAX_THINKING as usize),
            advising: Semaphore::new(MAX_ADVISING),
            waiting_advice: Arc::new(Semaphore::new(MAX_WAITING_ADVICE)),
            demand: AtomicU32::new(0),
        })
    }

    /// Waits for a turn, and has `ask` talk to an engine. The future must be run to its end.
    pub async fn consult<T: Send + 'static>(
        self: &Arc<Engines>,
        question: Question,
        ask: impl FnOnce(&mut Client, &dyn Table) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Message> {
        self.demand.fetch_add(1, Ordering::Relaxed);
        let (_turn, engines) = (self.thinking.acquire().await, self.clone());
        let answer = blocking(move || engines.converse(&question, ask)).await;
        self.demand.fetch_sub(1, Ordering::Relaxed);
        answer
    }

    /// As [`Engines::consult`], behind the moves. `None` means that too many are waiting.
    pub async fn advise<T: Send + 'static>(
        self: &Arc<Engines>,
        mut question: Question,
        ask: impl FnOnce(&mut Client, &dyn Table) -> Result<T, Fault> + Send + 'static,
    ) -> Option<Result<T, Message>> {
        let (place, engines) =
            (self.waiting_advice.clone().try_acquire_owned().ok()?, self.clone());
        // A task of its own, because a request is dropped when its page is closed.
        let task = tokio::spawn(async move {
            let (_place, _turn) = (place, engines.advising.acquire().await);
            let waiting = MAX_WAITING_ADVICE - engines.waiting_advice.available_permits();
            question.time /= waiting.div_ceil(MAX_ADVISING) as u32;
            engines.consult(question, ask).await
        });
        Some(task.await.unwrap_or_else(|cause| Err(Message::verbatim(cause))))
    }

    fn converse<T>(
        &self,
        question: &Question,
        ask: impl FnOnce(&mut Client, &dyn Table) -> Result<T, Fault>,
    ) -> Result<T, Message> {
        let mut engine = self.borrow(question).map_err(Message::verbatim)?;
        let demand = self.demand.load(Ordering::Relaxed).max(MAX_THINKING);
        let time = (question.time * MAX_THINKING / demand).max(SHORTEST_THOUGHT);
        let limit = format!("time_settings 0 {:.3} 1", time.as_secs_f64());
        let (client, table) = (&mut engine.client, &*question.table);
        let answer = client.query(table, &limit).and_then(|_| ask(client, table));
        if answer.is_ok() {
            lock(&self.idle).push(engine);
        }
        let failure = WORDS.say("engine-fault").with("program", question.variant.entry().program);
        answer.map_err(|fault| failure.about("fault", fault.message()))
    }

    /// The engine that knows the game, or else the longest unused of its kind, or else a new one.
    fn borrow(&self, question: &Question) -> anyhow::Result<Idle> {
        let Question { variant, level, line, .. } = question;
        let command = format!("{} --level {level}", variant.engine_command());
        let mut idle = lock(&self.idle);
        let fitting = idle.iter().enumerate().filter(|(_, engine)| engine.command == command);
        if let Some((index, _)) = fitting.min_by_key(|(_, engine)| engine.line != *line) {
            let mut engine = idle.remove(index);
            if std::mem::replace(&mut engine.line, *line) != *line {
                engine.client.forget_game(Default::default());
            }
            return Ok(engine);
        }
        let thinking = MAX_THINKING as usize - self.thinking.available_permits();
        let surplus = (idle.len() + thinking).saturating_sub(MAX_PROCESSES);
        // Ending a process takes a moment, which the others need not wait for.
        let retired: Vec<Idle> = idle.drain(..surplus).collect();
        drop((idle, retired));
        let launch = Launch::new(&command, variant, 0, PATIENCE)?;
        Ok(Idle { command, line: *line, client: Client::new(launch, &self.watchdog) })
    }
}
