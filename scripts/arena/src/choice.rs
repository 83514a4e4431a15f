//! A game and its options, as a command line gives them and as a match folder keeps them.

use std::collections::BTreeMap;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command};
use common::catalog::{self, GAMES};
use common::model::{Message, Values, Variant};
use common::protocol::print;
use serde::{Deserialize, Serialize};

use crate::plainly::Plainly;

/// What was chosen, not yet checked. Its JSON names a match's folder, so the first five fields keep
/// their order and their types.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// The game's id in the catalogue.
    pub game: String,
    size: Option<usize>,
    komi: Option<f64>,
    rules: Option<String>,
    misere: bool,
    /// Every other option.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    options: BTreeMap<String, String>,
}

impl Choice {
    /// The game, if the options fit it.
    pub fn variant(&self) -> Result<Variant> {
        let fields = [
            ("size", self.size.map(|size| size.to_string())),
            ("komi", self.komi.map(|komi| komi.to_string())),
            ("rules", self.rules.clone()),
            ("misere", self.misere.then(|| "true".to_owned())),
        ];
        let given = fields.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?)));
        let others = self.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let variant = catalog::variant(&self.game, given.chain(others))?;
        variant.table()?;
        Ok(variant)
    }

    /// A warning about an option that is allowed but looks like a slip.
    pub fn doubt(&self) -> Option<Message> {
        common::go::doubt_about_komi(self.komi?)
    }
}

/// Each option of any game, once, with a line of help for each game that has it.
fn options() -> BTreeMap<&'static str, (Values, Vec<String>)> {
    let mut options = BTreeMap::new();
    for (entry, option) in GAMES.iter().flat_map(|&e| e.options.iter().map(move |o| (e, o))) {
        let values = match option.values {
            Values::Flag => String::new(),
            Values::OneOf(words) => format!(": {} [default: {}]", words.join(", "), option.default),
            Values::Range(least, most) => {
                format!(": {least} to {most} [default: {}]", option.default)
            }
            Values::Open(_) => format!(" [default: {}]", option.default),
        };
        let (_, help) = options.entry(option.name).or_insert((option.values, Vec::new()));
        help.push(format!("{}: {}{values}", entry.name(), entry.label(option)));
    }
    options
}

impl clap::Args for Choice {
    fn augment_args(command: Command) -> Command {
        let games = Plainly(PossibleValuesParser::new(GAMES.iter().map(|entry| entry.id)));
        let game = Arg::new("game").value_name("GAME").required(true).value_parser(games);
        let option = |(name, (values, help)): (&'static str, (Values, Vec<String>))| {
            let option = Arg::new(name).long(name).help(help.join("\n"));
            let option = option.help_heading("The game's options").value_name(name.to_uppercase());
            match (name, values) {
                ("size", _) => option.value_parser(Plainly(str::parse::<usize>)),
                ("komi", _) => {
                    option.value_parser(Plainly(str::parse::<f64>)).allow_negative_numbers(true)
                }
                (_, Values::Flag) => option.action(ArgAction::SetTrue),
                _ => option,
            }
        };
        command.arg(game.help("The game")).args(options().into_iter().map(option))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Choice::augment_args(command)
    }
}

impl clap::FromArgMatches for Choice {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Choice, clap::Error> {
        let given = |(name, (values, _)): (&str, (Values, _))| {
            let value = match (name, values) {
                ("size" | "komi" | "rules" | "misere", _) => None,
                (_, Values::Flag) => matches.get_flag(name).then(|| "true".to_owned()),
                _ => matches.get_one::<String>(name).cloned(),
            };
            Some((name.to_owned(), value?))
        };
        Ok(Choice {
            game: matches.get_one::<String>("game").cloned().unwrap_or_default(),
            size: matches.get_one("size").copied(),
            komi: matches.get_one("komi").copied(),
            rules: matches.get_one("rules").cloned(),
            misere: matches.get_flag("misere"),
            options: options().into_iter().filter_map(given).collect(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Choice::from_arg_matches(matches).map(|choice| *self = choice)
    }
}

/// Prints a line for each game: its id, its number of seats, and our engine.
pub fn list_games() -> Result<()> {
    for &entry in GAMES {
        let seats = Variant::from(entry).table()?.seats();
        print(format_args!("{} {seats} {}\n", entry.id, entry.program))?;
    }
    Ok(())
}
