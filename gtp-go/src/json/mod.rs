//! KataGo's analysis engine: queries and replies as lines of JSON.
//!
//! One thread reads requests into a queue, the search threads take turns from it, and the caller's
//! thread writes what they all have to say. Every search shares one cache of evaluations.
//!
//! ```
//! use gtp_go::config::Config;
//! use gtp_go::engine::Settings;
//! use gtp_go::json::Server;
//! use gtp_go::net::{Description, Network};
//!
//! let network = Network::new(Description::built_in());
//! let server = Server::new(network, Settings::default(), &mut Config::default())?;
//! let query = r#"{"id":"a","moves":[],"rules":"aga","boardXSize":9,"boardYSize":9,"maxVisits":9}"#;
//! let mut replies = Vec::new();
//! server.serve(query.as_bytes(), &mut replies)?;
//! assert!(replies.starts_with(br#"{"id":"a","isDuringSearch":false,"moveInfos":[{"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fields;
mod query;
mod queue;
mod record;
mod reply;
mod requests;
mod shifts;

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use common::protocol::{Input, unless_closed};

use self::queue::Queue;
use crate::config::{Config, ConfigError, Count, Flag, Params, SEARCH};
use crate::engine::{Preferences, Settings};
use crate::net::Network;
use crate::search::{Cache, Memory, Tuning};

/// The replies that may wait to be written. Then their senders wait too.
const OUTPUT_PLACES: usize = 16;
/// KataGo's default for `analysisPVLen`.
const LINE_LENGTH: usize = 15;

/// The analysis engine.
pub struct Server {
    /// Whether the end of input also ends the work, with the open queries left unanswered.
    pub quits_without_waiting: bool,
    network: Arc<Network>,
    /// The parameters of a query that overrides none.
    defaults: Params,
    warns_of_unused: bool,
    threads: usize,
    seed: u64,
    cache: Cache,
    queue: Queue,
}

impl Server {
    /// An engine that obeys the keys that it takes out of `config`. Of the `settings`, the limits
    /// and the seed go before the config's, and the threads and the memory are the most it uses.
    pub fn new(
        network: Network,
        settings: Settings,
        config: &mut Config,
    ) -> Result<Server, ConfigError> {
        let tuning = Tuning {
            root_noise: Preferences::KATAGO_NOISE,
            ignores_history: true,
            whole_policy: true,
            ..Tuning::default()
        };
        let preferences =
            Preferences { tuning, line_length: Some(LINE_LENGTH), ..Default::default() };
        let mut defaults = Params { settings, preferences };
        config.take_params(SEARCH, &mut defaults)?;

        let cores = defaults.settings.usable_threads();
        let at_once = config.take("numAnalysisThreads", Count(1, 16_384))?.unwrap_or(usize::MAX);
        let each = config.take("numSearchThreads", Count(1, 16_384))?.unwrap_or(cores);
        // Even on one core, a search without end must not hold up all the others.
        let places = at_once.min(cores.max(2));
        let memory = Memory::new(defaults.settings.memory, defaults.preferences.cache_entries);
        Ok(Server {
            quits_without_waiting: false,
            network: Arc::new(network),
            warns_of_unused: config.take("warnUnusedFields", Flag)?.unwrap_or(true),
            threads: at_once.saturating_mul(each).min(cores),
            seed: defaults.settings.seed.unwrap_or_else(rand::random),
            cache: Cache::new(memory.cache),
            queue: Queue::new(places, memory.trees),
            defaults,
        })
    }

    /// How many threads search.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Answers the requests of `source` until it has ended and every query has had its last reply.
    ///
    /// A closed `out` ends the work quietly; any other failure to write is returned.
    pub fn serve(self, source: impl Read + Send + 'static, mut out: impl Write) -> io::Result<()> {
        let (server, input) = (Arc::new(self), Input::spawn(source, |_| false)?);
        let (sender, replies) = sync_channel(OUTPUT_PLACES);

        // This thread is never joined: it may be waiting for input when the output closes.
        let (reader, output) = (Arc::clone(&server), Output(sender.clone()));
        thread::Builder::new().name("requests".into()).spawn(move || {
            let _ending = InputEnding(&reader);
            input.lines().for_each(|line| reader.answer(&line, &output));
        })?;
        thread::scope(|threads| {
            let mut working = 0;
            for _ in 0..server.threads {
                let (server, output) = (&server, LastWord(Output(sender.clone())));
                match thread::Builder::new()
                    .spawn_scoped(threads, move || server.work(output.get()))
                {
                    Err(error) if working == 0 => return Err(error),
                    Err(error) => log::warn!("searching with fewer threads: {error}"),
                    Ok(_) => {}
                }
                working += 1;
            }
            let mut written = Ok(());
            while working > 0 && written.is_ok() {
                match replies.recv() {
                    Ok(Some(line)) => {
                        written = out.write_all(line.as_bytes()).and_then(|()| out.flush())
                    }
                    _ => working -= 1,
                }
            }
            server.queue.abandon();
            drop(replies);
            unless_closed(written)
        })
    }
}

/// Where a thread puts its replies. `None` says that a search thread has ended.
struct Output(SyncSender<Option<String>>);

impl Output {
    /// Once nobody listens, the line is dropped.
    fn send(&self, line: String) {
        self.0.send(Some(line + "\n")).ok();
    }
}

/// A search thread's output, which tells the writer when the thread ends, even by a panic.
struct LastWord(Output);

impl LastWord {
    fn get(&self) -> &Output {
        &self.0
    }
}

impl Drop for LastWord {
    fn drop(&mut self) {
        self.0.0.send(None).ok();
    }
}

/// Tells the queue when no more requests will come, even after a panic.
struct InputEnding<'a>(&'a Server);

impl Drop for InputEnding<'_> {
    fn drop(&mut self) {
        if self.0.quits_without_waiting { self.0.queue.abandon() } else { self.0.queue.finish() }
    }
}
