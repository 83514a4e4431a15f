//! From the `--model` option to a network.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result};
use gtp_go::net::{Description, Network, Precision};

/// The network that `model` names, or else the default one.
pub fn load(model: Option<&OsStr>, precision: Option<Precision>) -> Result<Network> {
    // An empty variable is how many launchers spell an unset one.
    let description = match model.filter(|path| !path.is_empty()).map(Path::new) {
        Some(path) => {
            Description::open(path).with_context(|| format!("cannot load {}", path.display()))?
        }
        None => Description::built_in(),
    };
    let network = Network::with_precision(description, precision.unwrap_or_default());
    log::info!("network {}", network.name());
    Ok(network)
}
