//! The options that KataGo's users expect beyond [`Settings`], and changing them in mid-game.

use std::sync::Arc;
use std::time::{Duration, Instant};

use common::Color;

use super::{Engine, Settings};
use crate::net::{Network, Runner};
use crate::search::{Limits, Memory, Search, Tuning};

/// The defaults leave the engine as it is without a config file.
#[derive(Clone, Debug, Default)]
pub struct Preferences {
    pub tuning: Tuning,
    /// What an analysis has in place of the tuning's `root_noise` and `ignores_history`.
    pub analysis_noise: f32,
    pub analysis_ignores_history: bool,
    /// A second limit on visits.
    pub playouts: Option<u32>,
    pub ponder_visits: Option<u32>,
    pub ponder_time: Option<Duration>,
    /// Whose view an analysis takes; without one, that of the side to move.
    pub view: Option<Color>,
    /// The most moves in an analysis's lines, after the first.
    pub line_length: Option<usize>,
    /// The komi of every game, whatever the controller says.
    pub forced_komi: Option<f64>,
    /// The cache's size, if it is not to be a part of the settings' memory.
    pub cache_entries: Option<usize>,
}

impl Preferences {
    /// The root noise with which KataGo analyses.
    pub const KATAGO_NOISE: f32 = 0.04;

    /// The tuning for an analysis over GTP.
    pub(super) fn for_analysis(&self) -> Tuning {
        Tuning {
            root_noise: self.analysis_noise,
            ignores_history: self.analysis_ignores_history,
            whole_policy: true,
            ..self.tuning
        }
    }

    /// The lower of the two limits on visits.
    pub fn visits(&self, settings: &Settings) -> Option<u32> {
        settings.visits.into_iter().chain(self.playouts).min()
    }

    /// The limits of pondering that starts now.
    pub(super) fn for_pondering(&self) -> Limits {
        let deadline = self.ponder_time.map(|time| Instant::now() + time);
        Limits { visits: self.ponder_visits, deadline, ..Limits::default() }
    }

    /// A search with the threads and the memory that are asked for.
    pub(super) fn search(&self, network: &Arc<Network>, settings: &Settings) -> Search {
        let runners = (0..settings.usable_threads()).map(|_| Runner::new(Arc::clone(network)));
        let memory = Memory::new(settings.memory, self.cache_entries);
        Search::with_memory(runners, &network.encoder(), memory)
    }
}

impl Engine {
    pub(crate) fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub(crate) fn network(&self) -> &Network {
        &self.network
    }

    /// Replaces all options. Another number of threads means a new search, with nothing kept.
    pub(crate) fn reconfigure(&mut self, settings: Settings, preferences: Preferences) {
        if settings.threads != self.settings.threads {
            let seed = self.search.seed;
            self.search = preferences.search(&self.network, &settings);
            self.search.seed = seed;
        }
        (self.settings, self.preferences) = (settings, preferences);
    }
}
