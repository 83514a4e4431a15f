//! The engine that speaks GTP on standard input and output.

use std::io;

use anyhow::{Context, Result};
use common::protocol::serve;
use gtp_go::engine::Engine;

use crate::options::Options;

pub fn run(options: &Options) -> Result<()> {
    converse(Engine::new(options.network()?, options.settings()), options)
}

/// Gives the engine the options that are no settings, and answers commands until they end.
pub fn converse(mut engine: Engine, options: &Options) -> Result<()> {
    engine.chat |= options.chat;
    engine.manner.name = options.name.clone().or(engine.manner.name);
    engine.manner.like_gnugo = options.gnugo;
    serve(&mut engine, io::stdin(), io::stdout().lock()).context("cannot reply")
}
