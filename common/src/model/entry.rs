//! A game's entry in the catalogue, and the choice of its options.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::{Language, Message, Phrasebook, Table, WORDS};
use crate::records::script;

/// All that the programs know of a game.
pub struct Entry {
    /// Its name on command lines and in match folders.
    pub id: &'static str,
    /// Its phrases: `name`, `example` (of a move), `rules`, and `option-NAME` for each option. An
    /// option's value may have one too, `NAME-VALUE`.
    pub words: &'static Phrasebook,
    /// Our engine.
    pub program: &'static str,
    /// What can be chosen.
    pub options: &'static [GameOption],
    /// The length of a match's random openings.
    pub opening_moves: u16,
    /// What its engines may speak besides GTP and the text protocol, such as `nboard`.
    pub protocols: &'static [&'static str],
    /// Sets up a game, or says why the options do not go together.
    pub open: fn(&Variant) -> Result<Box<dyn Table>, Message>,
}

/// An option of a game. It has the same name in `arena` as in the engine.
#[derive(Clone, Copy, Debug)]
pub struct GameOption {
    /// Without its dashes.
    pub name: &'static str,
    /// What it can be.
    pub values: Values,
    /// What it is unless it is chosen.
    pub default: &'static str,
    /// Whether our engine needs it on its command line. If not, the table's set-up tells it.
    pub is_for_engine: bool,
}

impl GameOption {
    /// A switch of the engine's, which is off unless it is chosen.
    pub const fn flag(name: &'static str) -> GameOption {
        GameOption { name, values: Values::Flag, default: "false", is_for_engine: true }
    }
}

/// What an option can be.
#[derive(Clone, Copy, Debug)]
pub enum Values {
    /// `true` or `false`.
    Flag,
    /// One of these words.
    OneOf(&'static [&'static str]),
    /// A whole number from the first to the second.
    Range(usize, usize),
    /// Any text that the game accepts. These are the usual ones.
    Open(&'static [&'static str]),
}

impl Values {
    /// The value in its usual spelling, or what was expected.
    fn read(self, text: &str) -> Result<String, String> {
        let among = |words: &[&str]| {
            let word = words.iter().find(|word| word.eq_ignore_ascii_case(text));
            word.map(ToString::to_string).ok_or_else(|| words.join(", "))
        };
        match self {
            Values::Flag => among(&["true", "false"]),
            Values::OneOf(words) => among(words),
            Values::Range(least, most) => match text.parse() {
                Ok(number) if (least..=most).contains(&number) => Ok(number.to_string()),
                _ => Err(format!("{least}-{most}")),
            },
            Values::Open(_) => Ok(text.to_owned()),
        }
    }

    /// The values to offer or to test: all of a list, and both ends of a range.
    pub fn samples(self) -> Vec<String> {
        match self {
            Values::Flag => vec!["false".to_owned(), "true".to_owned()],
            Values::OneOf(words) | Values::Open(words) => {
                words.iter().map(ToString::to_string).collect()
            }
            Values::Range(least, most) => vec![least.to_string(), most.to_string()],
        }
    }
}

impl Entry {
    /// The game's name.
    pub fn name(&self) -> Message {
        self.words.say("name")
    }

    /// A move, to follow the words "Type a move such as".
    pub fn example(&self) -> Message {
        self.words.say("example")
    }

    /// How it is played. Each line is a paragraph.
    pub fn rules(&self) -> Message {
        self.words.say("rules")
    }

    /// The option with this name.
    pub fn option(&self, name: &str) -> Option<&'static GameOption> {
        self.options.iter().find(|option| option.name == name)
    }

    /// What an option means.
    pub fn label(&self, option: &GameOption) -> Message {
        self.words.say(format!("option-{}", option.name))
    }

    /// One of an option's values, in words if it has any.
    pub fn value_label(&self, option: &GameOption, value: &str) -> Message {
        let key = format!("{}-{value}", option.name);
        if self.words.has(&key) { self.words.say(key) } else { Message::verbatim(value) }
    }

    /// A value in its usual spelling, or what was expected. Its label in either language will do.
    pub fn read_value(&self, option: &GameOption, text: &str) -> Result<String, String> {
        let text = crate::text::plain(text);
        let is_labelled = |value: &String| {
            let label =
                |language| crate::text::plain(&self.value_label(option, value).text(language));
            Language::ALL.map(label).iter().any(|label| label.eq_ignore_ascii_case(text.trim()))
        };
        let labelled = || option.values.samples().into_iter().find(is_labelled);
        option.values.read(text.trim()).or_else(|expected| labelled().ok_or(expected))
    }

    /// The game as it is by default, and with each sample of each option that it can be opened with.
    pub fn variants(&'static self) -> Vec<Variant> {
        let mut variants = vec![Variant::from(self)];
        for option in self.options {
            let others =
                option.values.samples().into_iter().filter(|value| value != option.default);
            let others =
                others.filter_map(|value| Variant::from(self).with(option.name, &value).ok());
            variants.extend(others.filter(|variant| variant.table().is_ok()));
        }
        variants
    }
}

/// A game with its options chosen. It prints as on a command line.
#[derive(Clone)]
pub struct Variant {
    entry: &'static Entry,
    chosen: BTreeMap<&'static str, String>,
}

impl From<&'static Entry> for Variant {
    fn from(entry: &'static Entry) -> Variant {
        Variant { entry, chosen: BTreeMap::new() }
    }
}

impl Variant {
    /// The game.
    pub fn entry(&self) -> &'static Entry {
        self.entry
    }

    /// The same, with one more option chosen. A flag's value is `true`.
    pub fn with(mut self, name: &str, value: &str) -> Result<Variant, Message> {
        let refusal = |key| WORDS.say(key).with("game", self.entry.id);
        let unknown = || refusal("unknown-option").with("option", format!("{name:.40}"));
        let option = self.entry.option(name).ok_or_else(unknown)?;
        let value = self.entry.read_value(option, value).map_err(|expected| {
            let refusal = refusal("bad-option").with("option", name).with("expected", expected);
            refusal.with("value", format!("{value:.40}"))
        })?;
        self.chosen.insert(option.name, value);
        Ok(self)
    }

    /// An option's value, if it was chosen.
    pub fn chosen(&self, name: &str) -> Option<&str> {
        self.chosen.get(name).map(String::as_str)
    }

    /// The value of one of the game's options, whether chosen or not.
    pub fn value<T: FromStr>(&self, name: &str) -> Result<T, Message> {
        let default = || self.entry.option(name).map_or("", |option| option.default);
        let text = self.chosen(name).unwrap_or_else(default);
        let unreadable = || WORDS.say("unreadable-option").with("option", name);
        text.parse().map_err(|_| unreadable().with("value", format!("{text:.40}")))
    }

    /// A game at its start.
    pub fn table(&self) -> Result<Box<dyn Table>, Message> {
        (self.entry.open)(self)
    }

    /// The game in a file, with the options that the file names in place of these.
    pub fn load(&self, bytes: &[u8]) -> Result<(Variant, Box<dyn Table>), Message> {
        let variant = match script::options(bytes) {
            None => self.clone(),
            Some(options) => {
                options.iter().try_fold(Variant::from(self.entry), |so_far, (name, value)| {
                    so_far.with(name, value)
                })?
            }
        };
        let settled = variant.table()?.options_in(bytes);
        let variant =
            settled.iter().try_fold(variant, |so_far, (name, value)| so_far.with(name, value))?;
        let mut table = variant.table()?;
        table.load(bytes).map(|()| (variant, table))
    }

    /// The options that our engine needs and that are not its defaults, as its command line has them.
    pub fn flags(&self) -> String {
        self.written(|option| option.is_for_engine)
    }

    /// The command that starts our engine for this game.
    pub fn engine_command(&self) -> String {
        format!("{} {}", self.entry.program, self.flags()).trim_end().to_owned()
    }

    fn written(&self, is_wanted: impl Fn(&GameOption) -> bool) -> String {
        let flag = |option: &GameOption| match (self.chosen(option.name)?, option.values) {
            (value, _) if value == option.default || !is_wanted(option) => None,
            (_, Values::Flag) => Some(format!("--{}", option.name)),
            (value, _) => Some(format!("--{} {value}", option.name)),
        };
        self.entry.options.iter().filter_map(flag).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.entry.id, self.written(|_| true)).trim_end())
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
