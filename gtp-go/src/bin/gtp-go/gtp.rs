//! The engine that speaks GTP on standard input and output.

use std::io;

use anyhow::{Context, Result};
use common::protocol::serve;
use gtp_go::engine::Engine;

use crate::options::Options;

pub fn run(options: &Options) -> Result<()> {
    let mut engine = Engine::new(options.network()?, options.settings());
    engine.chat = options.chat;
    serve(&mut engine, io::stdin(), io::stdout().lock()).context("cannot reply")
}
