//! `gtp-go analysis` and `gtp-go gtp`, which take KataGo's command line.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use common::protocol::{print, remark};
use gtp_go::config::Config;
use gtp_go::json::Server;

use crate::gtp;
use crate::options::Options;

/// Lizzie asks for scores, and katagoanal accepts a path, only if the name starts with KataGo's.
const NAME: &str = "KataGo-compatible Boyi";
/// The long options that KataGo writes with one dash.
const ONE_DASH: [&str; 8] = [
    "-model",
    "-config",
    "-override-config",
    "-human-model",
    "-quit-without-waiting",
    "-analysis-threads",
    "-override-version",
    "-help",
];

#[derive(Args)]
pub struct Shared {
    /// One of KataGo's config files; a later one overrides an earlier one
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
    /// Keys that override the files'
    #[arg(long, value_name = "KEY=VALUE,...")]
    override_config: Vec<String>,
    /// Accepted, but not loaded: requests for human-like play get an error
    #[arg(long, value_name = "FILE")]
    human_model: Option<OsString>,
}

#[derive(Args)]
pub struct Analysis {
    #[command(flatten)]
    shared: Shared,
    /// How many positions to search at once, as numAnalysisThreads
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=16_384))]
    analysis_threads: Option<u16>,
    /// When the input ends, leave the open queries unanswered
    #[arg(long)]
    quit_without_waiting: bool,
}

#[derive(Args)]
pub struct Gtp {
    #[command(flatten)]
    shared: Shared,
    /// The reply to `version`
    #[arg(long, value_name = "TEXT")]
    override_version: Option<String>,
}

/// The argument as clap expects it.
pub fn with_two_dashes(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if ONE_DASH.contains(&text) => format!("-{text}").into(),
        _ => argument,
    }
}

pub fn analysis(arguments: &Analysis, options: &Options) -> Result<()> {
    remark("Boyi's analysis engine is starting");
    let start = || -> Result<Server> {
        let mut config = arguments.shared.config()?;
        if let Some(threads) = arguments.analysis_threads {
            config.override_with(&format!("numAnalysisThreads={threads}"))?;
        }
        let network = options.network()?;
        let name = network.name().to_owned();
        let server = Server::new(network, options.settings(), &mut config)?;
        arguments.shared.say_what_is_ignored(&config);
        remark(format_args!("Network {name}; search threads: {}", server.threads()));
        Ok(server)
    };
    // KaTrain shows a line of standard error only if it holds this word.
    let mut server = start().context("error")?;
    server.quits_without_waiting = arguments.quit_without_waiting;
    remark("Started, ready to begin handling requests");
    server.serve(io::stdin(), io::stdout().lock()).context("cannot reply")
}

pub fn gtp(arguments: &Gtp, options: &Options) -> Result<()> {
    let mut config = arguments.shared.config()?;
    let mut engine = config.engine(options.network()?, options.settings())?;
    arguments.shared.say_what_is_ignored(&config);
    engine.manner.name = Some(NAME.to_owned());
    engine.manner.version.clone_from(&arguments.override_version);
    remark("GTP ready, beginning main protocol loop");
    gtp::converse(engine, options)
}

pub fn version() -> Result<()> {
    Ok(print(format_args!("{NAME} v{}\n", env!("CARGO_PKG_VERSION")))?)
}

impl Shared {
    fn config(&self) -> Result<Config> {
        let mut config = Config::default();
        self.config.iter().try_for_each(|path| config.read(path))?;
        self.override_config.iter().try_for_each(|list| config.override_with(list))?;
        Ok(config)
    }

    fn say_what_is_ignored(&self, config: &Config) {
        let ignored = config.ignored();
        if !ignored.is_empty() {
            remark(format_args!("Config keys without effect here: {}", ignored.join(", ")));
        }
        if self.human_model.is_some() {
            remark("The human model is not loaded: gtp-go cannot imitate human players");
        }
    }
}
