//! Rule sets: the choices on which Go's traditions differ.

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KoRule {
    /// Only taking back a ko at once.
    Simple,
    /// Any earlier position.
    Positional,
    /// Any earlier position with the same side to move.
    Situational,
}

/// What counts as a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counting {
    /// Stones and surrounded points (数子法).
    Area,
    /// Surrounded points and prisoners (数目法).
    Territory,
}

/// Which surrounded points do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tax {
    /// All count.
    None,
    /// Those in seki do not.
    Seki,
    /// Those in seki do not, nor two of every other group.
    All,
}

/// White's extra points for Black's handicap stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compensation {
    /// None.
    Zero,
    /// One for each stone but the first.
    AllButOne,
    /// One for each stone.
    All,
}

impl KoRule {
    /// KataGo's words.
    pub const NAMES: &[(&str, KoRule)] = &[
        ("SIMPLE", KoRule::Simple),
        ("POSITIONAL", KoRule::Positional),
        ("SITUATIONAL", KoRule::Situational),
    ];
}

impl Counting {
    /// KataGo's words.
    pub const NAMES: &[(&str, Counting)] =
        &[("AREA", Counting::Area), ("TERRITORY", Counting::Territory)];
}

impl Tax {
    /// KataGo's words.
    pub const NAMES: &[(&str, Tax)] =
        &[("NONE", Tax::None), ("SEKI", Tax::Seki), ("ALL", Tax::All)];
}

impl Compensation {
    /// KataGo's words.
    pub const NAMES: &[(&str, Compensation)] =
        &[("0", Compensation::Zero), ("N-1", Compensation::AllButOne), ("N", Compensation::All)];
}

/// The word that a table such as [`KoRule::NAMES`] has for `wanted`; empty if it has none.
pub fn word_for<T: PartialEq>(names: &[(&'static str, T)], wanted: T) -> &'static str {
    names.iter().find(|(_, meaning)| *meaning == wanted).map_or("", |&(name, _)| name)
}

/// A rule set. Komi belongs to the [`Game`](super::Game).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// Which repetitions are forbidden.
    pub ko: KoRule,
    /// What counts as a point.
    pub counting: Counting,
    /// Which surrounded points do not count.
    pub tax: Tax,
    /// Whether a chain of several stones may take its own last liberty.
    pub suicide: bool,
    /// White's extra points in a handicap game.
    pub compensation: Compensation,
    /// Whether dead stones are removed by agreement; if not, they must be captured.
    pub friendly_pass: bool,
    /// Whether the first pass of the game earns half a point and does not help to end it.
    pub button: bool,
}

impl Rules {
    /// Area counting and positional superko, as Go servers read the Chinese rules.
    pub const CHINESE: Rules = Rules {
        ko: KoRule::Positional,
        counting: Counting::Area,
        tax: Tax::None,
        suicide: false,
        compensation: Compensation::All,
        friendly_pass: true,
        button: false,
    };
    /// Territory counting with no points in seki. The Korean rules are the same here.
    pub const JAPANESE: Rules = Rules {
        ko: KoRule::Simple,
        counting: Counting::Territory,
        tax: Tax::Seki,
        compensation: Compensation::Zero,
        ..Rules::CHINESE
    };
    /// The American and British rules.
    pub const AGA: Rules =
        Rules { ko: KoRule::Situational, compensation: Compensation::AllButOne, ..Rules::CHINESE };
    /// Area counting with suicide.
    pub const NEW_ZEALAND: Rules =
        Rules { suicide: true, compensation: Compensation::Zero, ..Rules::AGA };
    /// The board counts as it stands.
    pub const TROMP_TAYLOR: Rules =
        Rules { ko: KoRule::Positional, friendly_pass: false, ..Rules::NEW_ZEALAND };
    /// Ing's rules, with positional superko in place of their own ko rule.
    pub const ING: Rules = Rules { friendly_pass: true, ..Rules::TROMP_TAYLOR };

    /// The six rule sets that menus offer, by name.
    pub const NAMED: [(&'static str, Rules); 6] = [
        ("chinese", Rules::CHINESE),
        ("japanese", Rules::JAPANESE),
        ("korean", Rules::JAPANESE),
        ("aga", Rules::AGA),
        ("new-zealand", Rules::NEW_ZEALAND),
        ("tromp-taylor", Rules::TROMP_TAYLOR),
    ];

    /// The first of its names in [`Rules::NAMED`], if it has one.
    pub fn name(self) -> Option<&'static str> {
        Some(word_for(&Rules::NAMED, self)).filter(|name| !name.is_empty())
    }
}

/// Reads a komi: any finite number, at face value but for Fox's hundredths.
///
/// Those are the multiples of 25 from 250 up. Below 500 they count stones, which are worth two
/// points each, so that 375 and 750 both mean 7.5.
pub fn read_komi(text: &str) -> Option<f64> {
    let komi = text.parse().ok().filter(|komi: &f64| komi.is_finite())?;
    Some(match komi {
        _ if komi < 250.0 || komi % 25.0 != 0.0 => komi + 0.0, // adding zero turns -0 into 0
        ..500.0 => komi / 50.0,
        _ => komi / 100.0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn komi_is_finite_and_hundredths_are_converted() {
        let texts = ["375", "750", "650", "3.75", "-375", "260", "nan", "inf", "7,5"];
        let komis = [7.5, 7.5, 6.5, 3.75, -375.0, 260.0].map(Some);
        assert_eq!(texts.map(read_komi)[..], [&komis[..], &[None; 3]].concat());
    }
}
