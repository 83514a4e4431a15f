//! Rule sets as text: their names, and KataGo's words for each choice.

use std::fmt;
use std::str::FromStr;

use nom::bytes::complete::take_while1;
use nom::character::complete::space0;
use nom::combinator::all_consuming;
use nom::error::{Error, ErrorKind};
use nom::multi::many1;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::{Compensation, Counting, KoRule, Rules, Tax, word_for};

const STONE_SCORING: Rules = Rules { counting: Counting::Area, tax: Tax::All, ..Rules::JAPANESE };

/// Names that KataGo and game records use besides [`Rules::NAMED`].
const ALIASES: &[(&[&str], Rules)] = &[
    (&["chinese-kgs", "chinese-ogs", "cn", "中国", "中國", "중국"], Rules::CHINESE),
    (&["jp", "ko", "kr", "日本", "韩国", "韓國", "韓国", "한국", "일본"], Rules::JAPANESE),
    (&["bga", "french"], Rules::AGA),
    (&["aga-button"], Rules { button: true, ..Rules::AGA }),
    (&["nz"], Rules::NEW_ZEALAND),
    (&["ing", "goe", "ing's", "应氏", "應氏", "응씨"], Rules::ING),
    (&["stone-scoring", "ancient-area"], STONE_SCORING),
    (&["ancient-territory"], Rules { tax: Tax::All, ..Rules::JAPANESE }),
];

const FLAG: &[(&str, bool)] = &[("true", true), ("false", false)];

/// A name that belongs to no rule set.
#[derive(Debug, thiserror::Error)]
#[error("unknown rules {0:.40}; known are {names}, ing", names = Rules::NAMED.map(|(name, _)| name).join(", "))]
pub struct UnknownRules(String);

/// Why some fields make no rule set.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadRule(String);

impl Rules {
    /// These rules with some fields of KataGo's rules object changed, such as `("ko", "SIMPLE")`.
    pub fn with_fields<'a>(
        mut self,
        fields: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Rules, BadRule> {
        fields.into_iter().try_for_each(|field| self.set(field))?;
        if self.button && self.counting == Counting::Territory {
            return Err(BadRule("a button needs area scoring".to_owned()));
        }
        Ok(self)
    }

    fn set(&mut self, field: (&str, &str)) -> Result<(), BadRule> {
        match field.0 {
            // Spight's rule is positional superko whose bans a pass lifts. Networks see no difference.
            "ko" if field.1.eq_ignore_ascii_case("SPIGHT") => self.ko = KoRule::Positional,
            "ko" => self.ko = choose(KoRule::NAMES, field)?,
            "scoring" | "score" => self.counting = choose(Counting::NAMES, field)?,
            "tax" => self.tax = choose(Tax::NAMES, field)?,
            "suicide" => self.suicide = choose(FLAG, field)?,
            "whiteHandicapBonus" => self.compensation = choose(Compensation::NAMES, field)?,
            "friendlyPassOk" => self.friendly_pass = choose(FLAG, field)?,
            "hasButton" => self.button = choose(FLAG, field)?,
            name => return Err(BadRule(format!("unknown field of the rules: {name:.40}"))),
        }
        Ok(())
    }
}

fn choose<T: Copy>(names: &[(&str, T)], (field, value): (&str, &str)) -> Result<T, BadRule> {
    let found = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let known: Vec<&str> = names.iter().map(|&(name, _)| name).collect();
        BadRule(format!("{field} cannot be {value:.40}, only {}", known.join(", ")))
    })
}

/// Rules and a komi, as KataGo's analysis engine takes a name or an object by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Terms {
    /// The rules.
    pub rules: Rules,
    /// The komi that was stated with them, or else the usual one.
    pub komi: f64,
}

impl Terms {
    /// Reads what [`Rules`] parses, but that `chinese` has the simple ko, as KataGo's has.
    pub fn from_name(text: &str) -> Result<Terms, UnknownRules> {
        let terms = match named(text) {
            Some(rules) if squeezed(text) == "chinese" => {
                Some(Terms::usual(Rules { ko: KoRule::Simple, ..rules }))
            }
            Some(Rules::NEW_ZEALAND) => Some(Terms { rules: Rules::NEW_ZEALAND, komi: 7.0 }),
            Some(rules) => Some(Terms::usual(rules)),
            None => spelt_out(text).and_then(|fields| Terms::from_fields(fields).ok()),
        };
        terms.ok_or_else(|| UnknownRules(text.to_owned()))
    }

    /// Reads the fields of a rules object, which may include `komi`. Those left out are
    /// Tromp-Taylor's, but that territory counting has no points in seki.
    pub fn from_fields<'a>(
        fields: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Terms, BadRule> {
        let mut terms = Terms::starting_from(Rules::TROMP_TAYLOR, fields)?;
        // KataGo settles dead stones by further play that costs no points. Here they are removed.
        terms.rules.friendly_pass |= terms.rules.counting == Counting::Territory;
        Ok(terms)
    }

    fn starting_from<'a>(
        mut rules: Rules,
        fields: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Terms, BadRule> {
        let (mut komi, mut names_tax) = (None, false);
        for (field, value) in fields {
            if field == "komi" {
                let bad = || BadRule(format!("komi cannot be {value:.40}, only -400 to 400"));
                komi = Some(value.parse().ok().filter(|k: &f64| k.abs() <= 400.0).ok_or_else(bad)?);
            } else {
                rules.set((field, value))?;
                names_tax |= field == "tax";
            }
        }
        if rules.counting == Counting::Territory {
            rules.button = false;
            rules.tax = if names_tax { rules.tax } else { Tax::Seki };
        }
        Ok(Terms { rules, komi: komi.unwrap_or(Terms::usual(rules).komi) })
    }

    pub(super) fn usual(rules: Rules) -> Terms {
        let komi = match rules.counting {
            Counting::Territory => 6.5,
            Counting::Area if rules.button => 7.0,
            Counting::Area => 7.5,
        };
        Terms { rules, komi }
    }
}

/// A name, or KataGo's `koSIMPLEscoreAREA...`. Letter case is ignored, and so are `-`, `_` and
/// spaces in a name.
impl FromStr for Rules {
    type Err = UnknownRules;

    fn from_str(text: &str) -> Result<Rules, UnknownRules> {
        let spelt = || {
            let fields = spelt_out(text)?;
            // A komi here would be lost.
            let has_komi = fields.iter().any(|&(field, _)| field == "komi");
            let terms = Terms::starting_from(Rules::ING, fields).ok()?;
            (!has_komi).then_some(terms.rules)
        };
        named(text).or_else(spelt).ok_or_else(|| UnknownRules(text.to_owned()))
    }
}

/// The name, or for a set without one, each choice as KataGo's game records spell them out.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name().or((*self == Rules::ING).then_some("ing")) {
            return f.write_str(name);
        }
        let [suicide, button, friendly] =
            [self.suicide, self.button, self.friendly_pass].map(u8::from);
        write!(
            f,
            "ko{}score{}tax{}sui{suicide}button{button}whb{}fpok{friendly}",
            word_for(KoRule::NAMES, self.ko),
            word_for(Counting::NAMES, self.counting),
            word_for(Tax::NAMES, self.tax),
            word_for(Compensation::NAMES, self.compensation),
        )
    }
}

fn squeezed(name: &str) -> String {
    name.trim().to_ascii_lowercase().replace(['-', '_', ' '], "")
}

fn named(text: &str) -> Option<Rules> {
    let aliases =
        ALIASES.iter().flat_map(|&(names, rules)| names.iter().map(move |&name| (name, rules)));
    let wanted = squeezed(text);
    let mut all = Rules::NAMED.into_iter().chain(aliases);
    all.find(|(name, _)| squeezed(name) == wanted).map(|(_, rules)| rules)
}

/// The fields of a text such as `koSIMPLEscoreAREAsui0`, as a rules object would have them.
fn spelt_out(text: &str) -> Option<Vec<(&str, &str)>> {
    // Where one word begins another, the longer comes first.
    const FIELDS: &[(&str, &str)] = &[
        ("komi", "komi"),
        ("ko", "ko"),
        ("scoring", "scoring"),
        ("score", "scoring"),
        ("tax", "tax"),
        ("sui", "suicide"),
        ("button", "hasButton"),
        ("whb", "whiteHandicapBonus"),
        ("fpok", "friendlyPassOk"),
    ];
    fn word(
        text: &str,
        words: impl IntoIterator<Item = (&'static str, &'static str)>,
    ) -> IResult<&str, &str> {
        let found = words.into_iter().find_map(|(word, meaning)| {
            let (start, rest) = text.split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then_some((rest, meaning))
        });
        found.ok_or(nom::Err::Error(Error::new(text, ErrorKind::Tag)))
    }
    fn as_they_are<T>(
        names: &'static [(&'static str, T)],
    ) -> impl Iterator<Item = (&'static str, &'static str)> {
        names.iter().map(|&(name, _)| (name, name))
    }
    fn value<'a>(field: &str, text: &'a str) -> IResult<&'a str, &'a str> {
        match field {
            "komi" => take_while1(|c: char| !c.is_alphabetic() && c != ' ').parse(text),
            "ko" => word(text, as_they_are(KoRule::NAMES).chain([("SPIGHT", "SPIGHT")])),
            "scoring" => word(text, as_they_are(Counting::NAMES)),
            "tax" => word(text, as_they_are(Tax::NAMES)),
            "whiteHandicapBonus" => word(text, as_they_are(Compensation::NAMES)),
            _ => word(text, [("0", "false"), ("1", "true")]),
        }
    }
    fn field(text: &str) -> IResult<&str, (&str, &str)> {
        let (rest, name) = word(text, FIELDS.iter().copied())?;
        preceded(space0, |text| value(name, text)).map(|value| (name, value)).parse(rest)
    }
    all_consuming(many1(terminated(field, space0))).parse(text.trim()).ok().map(|(_, all)| all)
}
