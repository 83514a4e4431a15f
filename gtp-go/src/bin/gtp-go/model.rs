//! From the `--model` option to a network.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use common::protocol::remark;
use gtp_go::net::{Description, Network, Precision};

use crate::networks::catalogue::{self, BUILT_IN, Entry};
use crate::networks::store::Store;

/// The network that `model` names, or else the default one.
pub fn load(model: Option<&OsStr>, precision: Option<Precision>) -> Result<Network> {
    // An empty variable is how many launchers spell an unset one.
    let description = model.filter(|path| !path.is_empty()).map_or_else(|| Ok(default()), named)?;
    let network = Network::with_precision(description, precision.unwrap_or_default());
    log::info!("network {}", network.name());
    Ok(network)
}

/// A file comes before a name.
fn named(model: &OsStr) -> Result<Description> {
    let path = Path::new(model);
    match catalogue::find(&model.to_string_lossy()) {
        _ if path.is_file() => open(path),
        _ if model == BUILT_IN => Ok(Description::built_in()),
        Ok(entry) => downloaded(&Store::locate()?, entry),
        Err(_) => open(path),
    }
}

/// A default that cannot be loaded must not keep a GUI's engine from playing.
fn default() -> Description {
    let chosen = || match Store::locate() {
        Ok(store) => store.default()?.map(|entry| downloaded(&store, entry)).transpose(),
        Err(_) => Ok(None),
    };
    let chosen = chosen().unwrap_or_else(|error| {
        remark(format_args!("gtp-go: {error:#}; playing with the built-in network"));
        None
    });
    chosen.unwrap_or_else(Description::built_in)
}

pub fn downloaded(store: &Store, entry: &Entry) -> Result<Description> {
    let (path, name) = (store.path(entry), entry.name);
    ensure!(path.exists(), "{name} is not there; `gtp-go networks get {name}` downloads it");
    open(&path).with_context(|| format!("`gtp-go networks get {name}` would repair {name}"))
}

fn open(path: &Path) -> Result<Description> {
    Description::open(path).with_context(|| format!("cannot load {}", path.display()))
}
