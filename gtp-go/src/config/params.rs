//! KataGo's parameters that can change while the engine runs. Config files, `overrideSettings` and
//! `kata-set-param` all go through these tables.

use serde_json::{Value, json};

use super::kinds::{Count, Flag, Kind, LineLength, Real, Side, Threads, Time, TimeLimit, Visits};
use crate::engine::{Preferences, Settings};
use crate::net::Network;

/// The answer to whatever needs KataGo's network that imitates people.
pub const NO_HUMAN_MODEL: &str =
    "humanSLProfile needs a network that imitates human players, which gtp-go cannot run";

/// All that the parameters can change.
#[derive(Clone, Debug)]
pub struct Params {
    pub settings: Settings,
    pub preferences: Preferences,
}

/// One row of a table.
pub struct Param {
    pub name: &'static str,
    pub get: fn(&Params) -> Value,
    /// The error says what was expected.
    pub set: fn(&mut Params, &str) -> Result<(), String>,
}

macro_rules! params {
    ($($name:literal: $kind:expr => $($field:ident).+;)*) => {
        &[$(Param {
            name: $name,
            get: |params| $kind.show(params.$($field).+),
            set: |params, text| $kind.read(text).map(|value| params.$($field).+ = value),
        }),*]
    };
}

/// Those of any search.
pub const SEARCH: &[Param] = params! {
    "maxVisits": Visits => settings.visits;
    "maxPlayouts": Visits => preferences.playouts;
    "maxTime": TimeLimit => settings.move_time;
    "reportAnalysisWinratesAs": Side("SIDETOMOVE") => preferences.view;
    "analysisPVLen": LineLength => preferences.line_length;
    "playoutDoublingAdvantage": Real(-3.0, 3.0) => preferences.tuning.advantage;
    "playoutDoublingAdvantagePla": Side("E") => preferences.tuning.stronger;
    "wideRootNoise": Real(0.0, 5.0) => preferences.tuning.root_noise;
    "ignorePreRootHistory": Flag => preferences.tuning.ignores_history;
    "rootPolicyTemperature": Real(0.01, 100.0) => preferences.tuning.root_temperature;
    "rootNumSymmetriesToSample": Count(1, 8) => preferences.tuning.root_symmetries;
    "rootSymmetryPruning": Flag => preferences.tuning.folds_symmetries;
    "rootFpuReductionMax": Real(0.0, 2.0) => preferences.tuning.root_first_play_reduction;
    "fpuReductionMax": Real(0.0, 2.0) => preferences.tuning.first_play_reduction;
    "cpuctExploration": Real(0.0, 10.0) => preferences.tuning.exploration;
    "cpuctExplorationLog": Real(0.0, 10.0) => preferences.tuning.exploration_growth;
    "winLossUtilityFactor": Real(0.0, 1.0) => preferences.tuning.worth.win;
    "staticScoreUtilityFactor": Real(0.0, 1.0) => preferences.tuning.worth.score;
    "dynamicScoreUtilityFactor": Real(0.0, 1.0) => preferences.tuning.worth.gain;
};

/// Those that only GTP has.
pub const PLAY: &[Param] = params! {
    "numSearchThreads": Threads => settings.threads;
    "analysisWideRootNoise": Real(0.0, 5.0) => preferences.analysis_noise;
    "analysisIgnorePreRootHistory": Flag => preferences.analysis_ignores_history;
    "ponderingEnabled": Flag => settings.ponder;
    "maxVisitsPondering": Visits => preferences.ponder_visits;
    "maxTimePondering": TimeLimit => preferences.ponder_time;
    "allowResignation": Flag => settings.resign;
    "lagBuffer": Time => settings.lag;
};

/// A value as a config file would have it.
pub fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The answer to `kata-get-models` and `query_models`.
pub fn models(network: &Network) -> Value {
    json!([{
        "name": network.name(),
        "internalName": network.name(),
        "maxBatchSize": 1,
        "usesHumanSLProfile": false,
        "version": network.format(),
        "usingFP16": "false",
    }])
}
