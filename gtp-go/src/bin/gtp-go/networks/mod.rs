//! `gtp-go networks`: getting larger networks, and choosing the default.

pub mod catalogue;
#[cfg(feature = "download")]
mod download;
pub mod store;

use std::fs;

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use common::protocol::{print, remark};

use self::catalogue::{BUILT_IN, Entry};
use self::store::Store;
use crate::model;
use crate::options::Options;

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Download a network and make it the default
    Get {
        /// A name from the list [default: the one that suits this CPU]
        name: Option<String>,
        /// A mirror's folder that holds files of the same names
        #[arg(long, value_name = "URL")]
        from: Option<String>,
    },
    /// Make a downloaded network, or `builtin`, the default
    Use {
        /// A name from the list
        name: String,
    },
    /// Delete a downloaded network
    Remove {
        /// A name from the list
        name: String,
    },
}

pub fn run(Arguments { action }: &Arguments, options: &Options) -> Result<()> {
    let store = &Store::locate()?;
    let suitable = || catalogue::suitable(options.settings().threads);
    let report = match action {
        None => list(store, suitable()),
        Some(Action::Get { name: Some(name), .. } | Action::Use { name }) if name == BUILT_IN => {
            choose(store, BUILT_IN)?
        }
        Some(Action::Get { name, from }) => {
            let entry = name.as_deref().map_or_else(|| Ok(suitable()), catalogue::find)?;
            remark(format_args!("getting {}, {} MB", entry.name, megabytes(entry)));
            download::get(store, entry, from.as_deref())?;
            choose(store, entry.name)?
        }
        Some(Action::Use { name }) => {
            let entry = catalogue::find(name)?;
            model::downloaded(store, entry)?;
            choose(store, entry.name)?
        }
        Some(Action::Remove { name }) => remove(store, name)?,
    };
    Ok(print(report)?)
}

#[cfg(not(feature = "download"))]
mod download {
    pub fn get(_: &super::Store, _: &super::Entry, _: Option<&str>) -> anyhow::Result<()> {
        anyhow::bail!("this program was built without the feature `download`")
    }
}

fn choose(store: &Store, name: &str) -> Result<String> {
    store.set_default(name)?;
    Ok(format!("{name} is now the default\n"))
}

fn remove(store: &Store, name: &str) -> Result<String> {
    ensure!(name != BUILT_IN, "the built-in network is part of the program");
    let entry = catalogue::find(name)?;
    let path = store.path(entry);
    let was_default = matches!(store.default(), Ok(Some(default)) if default.name == entry.name);
    ensure!(path.exists() || was_default, "{} has not been downloaded", entry.name);
    if path.exists() {
        fs::remove_file(&path).with_context(|| format!("cannot delete {}", path.display()))?;
    }
    let change = if was_default { choose(store, BUILT_IN)? } else { String::new() };
    Ok(format!("removed {}\n{change}", entry.name))
}

fn list(store: &Store, suitable: &Entry) -> String {
    let default = store.default().unwrap_or_else(|error| {
        remark(format_args!("gtp-go: {error:#}"));
        None
    });
    let default = default.map_or(BUILT_IN, |entry| entry.name);
    let row = |name: &str, size: &str, state: &str, about: &str| {
        let mark = if name == default { '*' } else { ' ' };
        format!("{mark} {name:<17} {size:>6}  {state:<10}  {about}\n")
    };
    let mut text = row(BUILT_IN, "", "", "inside the program");
    for entry in catalogue::ALL {
        let state = if store.path(entry).exists() { "downloaded" } else { "" };
        text += &row(entry.name, &format!("{} MB", megabytes(entry)), state, entry.about);
    }
    let (name, folder) = (suitable.name, store.folder.display());
    text + &format!(
        "\n* marks the default. `gtp-go networks get` chooses {name} for this CPU.\n\
         Downloads are kept in {folder}\n"
    )
}

fn megabytes(entry: &Entry) -> u64 {
    (entry.bytes + 500_000) / 1_000_000
}
