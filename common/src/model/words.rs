//! Messages for people: a key with arguments, worded in a language only when it is shown.
//!
//! A folder keeps its phrases in `en.ftl` and `zh.ftl`, in [Fluent's](https://projectfluent.org)
//! syntax. A paragraph is one line there, and is wrapped where it is shown.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::game::{IllegalMove, NotationError};

/// A language that the programs speak to people. Protocols are in English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    /// `en`
    #[default]
    English,
    /// `zh`, in simplified characters
    Chinese,
}

impl Language {
    /// English, then Chinese.
    pub const ALL: [Language; 2] = [Language::English, Language::Chinese];

    /// `en` or `zh`.
    pub const fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Chinese => "zh",
        }
    }

    /// The language of the user's locale, or English if that is none of ours.
    pub fn of_locale() -> Language {
        sys_locale::get_locale().and_then(|locale| locale.parse().ok()).unwrap_or_default()
    }
}

impl FromStr for Language {
    type Err = String;

    /// Reads a code, which may go on to name a region, as `zh-CN` and `zh_TW.UTF-8` do.
    fn from_str(text: &str) -> Result<Language, String> {
        let text = crate::text::plain(text);
        let code = text.split(['-', '_', '.']).next().unwrap_or(&text);
        let found = Language::ALL.into_iter().find(|known| known.code().eq_ignore_ascii_case(code));
        found.ok_or_else(|| "the languages are en and zh".to_owned())
    }
}

/// `--lang`, to flatten into a command's arguments.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct LanguageOption {
    /// The language (语言): en for English, zh for 中文 [default: the locale's]
    #[arg(long, value_name = "en|zh", env = "BOYI_LANG")]
    lang: Option<Language>,
}

#[cfg(feature = "cli")]
impl LanguageOption {
    /// The language that was asked for, if one was.
    pub fn chosen(self) -> Option<Language> {
        self.lang
    }

    /// The language that was asked for, or else the locale's.
    pub fn get(self) -> Language {
        self.lang.unwrap_or_else(Language::of_locale)
    }
}

/// The [`Phrasebook`] of `en.ftl` and `zh.ftl` beside the calling file.
#[macro_export]
macro_rules! phrasebook {
    () => {
        $crate::model::Phrasebook::new([include_str!("en.ftl"), include_str!("zh.ftl")])
    };
}

/// The same phrases in each language.
pub struct Phrasebook {
    sources: [&'static str; 2],
    bundles: [OnceLock<FluentBundle<FluentResource>>; 2],
}

impl Phrasebook {
    /// Takes the Fluent text for each of [`Language::ALL`].
    pub const fn new(sources: [&'static str; 2]) -> Phrasebook {
        Phrasebook { sources, bundles: [const { OnceLock::new() }; 2] }
    }

    /// The phrase with this key.
    pub fn say(&'static self, key: impl Into<String>) -> Message {
        Message(Wording::Phrase { book: self, key: key.into(), arguments: Vec::new() })
    }

    /// Whether there is a phrase with this key.
    pub fn has(&self, key: &str) -> bool {
        self.bundle(Language::English).has_message(key)
    }

    fn bundle(&self, language: Language) -> &FluentBundle<FluentResource> {
        self.bundles[language as usize].get_or_init(|| {
            let locale = language.code().parse().expect("the codes are valid");
            let mut bundle = FluentBundle::new_concurrent(vec![locale]);
            // The marks for mixed directions of writing would show in a terminal.
            bundle.set_use_isolating(false);
            let resource = FluentResource::try_new(self.sources[language as usize].to_owned());
            let resource = resource.unwrap_or_else(|(_, errors)| panic!("bad phrases: {errors:?}"));
            bundle.add_resource(resource).expect("no key is used twice");
            bundle
        })
    }
}

/// Something to tell a person. It prints in English.
#[derive(Clone)]
pub struct Message(Wording);

#[derive(Clone)]
enum Wording {
    Phrase { book: &'static Phrasebook, key: String, arguments: Vec<(&'static str, Argument)> },
    Verbatim(String),
}

#[derive(Clone)]
enum Argument {
    Count(usize),
    Words(Message),
}

impl Message {
    /// Text that is the same in every language.
    pub fn verbatim(text: impl Display) -> Message {
        Message(Wording::Verbatim(text.to_string()))
    }

    /// An error's own message if it is one, and otherwise its words.
    pub fn of_error(error: &(dyn std::error::Error + 'static)) -> Message {
        match (error.downcast_ref::<Message>(), error.downcast_ref::<std::io::Error>()) {
            (Some(message), _) => message.clone(),
            (_, Some(error)) => {
                let key = format!("io-{:?}", error.kind());
                let is_known = error.raw_os_error().is_some() && super::WORDS.has(&key);
                let explained = || super::WORDS.say(key).with("error", error);
                if is_known { explained() } else { Message::verbatim(error) }
            }
            _ => Message::verbatim(error),
        }
    }

    /// Fills in `$name` with text that needs no translation, such as a point.
    pub fn with(self, name: &'static str, text: impl Display) -> Message {
        self.about(name, Message::verbatim(text))
    }

    /// Fills in `$name` with a number, which may choose between singular and plural.
    pub fn count(self, name: &'static str, count: usize) -> Message {
        self.filled(name, Argument::Count(count))
    }

    /// Fills in `$name` with another message.
    pub fn about(self, name: &'static str, message: Message) -> Message {
        self.filled(name, Argument::Words(message))
    }

    fn filled(mut self, name: &'static str, argument: Argument) -> Message {
        if let Wording::Phrase { arguments, .. } = &mut self.0 {
            arguments.push((name, argument));
        }
        self
    }

    /// The message in a language.
    pub fn text(&self, language: Language) -> String {
        self.worded(language, None)
    }

    /// The message as it goes beside a drawing. A phrase that explains the letters of a board in
    /// text has other words for that, or none, in its attribute `.drawn`.
    pub fn drawn(&self, language: Language) -> String {
        self.worded(language, Some("drawn"))
    }

    fn worded(&self, language: Language, attribute: Option<&str>) -> String {
        let (bundle, key, arguments) = match &self.0 {
            Wording::Verbatim(text) => return text.clone(),
            Wording::Phrase { book, key, arguments } => (book.bundle(language), key, arguments),
        };
        let mut values = FluentArgs::new();
        for (name, argument) in arguments {
            match argument {
                Argument::Count(count) => values.set(*name, *count),
                Argument::Words(message) => values.set(*name, message.text(language)),
            }
        }
        let mut errors = Vec::new();
        let pattern = bundle.get_message(key).and_then(|message| {
            let special = attribute.and_then(|name| message.get_attribute(name));
            special.map(|special| special.value()).or(message.value())
        });
        let text =
            pattern.map(|pattern| bundle.format_pattern(pattern, Some(&values), &mut errors));
        debug_assert!(text.is_some() && errors.is_empty(), "{key} in {language:?}: {errors:?}");
        text.map_or_else(|| key.clone(), Into::into)
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(Language::English))
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.text(Language::English), f)
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Message) -> bool {
        Language::ALL.into_iter().all(|language| self.text(language) == other.text(language))
    }
}

impl Eq for Message {}

impl std::error::Error for Message {}

impl From<Message> for IllegalMove {
    fn from(message: Message) -> IllegalMove {
        IllegalMove(message.to_string())
    }
}

impl From<Message> for NotationError {
    fn from(message: Message) -> NotationError {
        NotationError(message.to_string())
    }
}
